//! Wobble
//! Bends every object with smooth noise.
//! @applies(!ground)

struct Params {
    /// How far a vertex may move.
    /// @range(0, 0.1) @default(0.05) @unit(m)
    amount: f32,
    /// How many bumps fit in a metre.
    /// @range(0.2, 8) @default(1.4) @log
    frequency: f32,
}

fn vertex(v: Vertex, p: Params) -> Vertex {
    let at = v.local_position / (1.0 / p.frequency);
    let goal = simplex3(at);
    let push = mix(vec3f(0.0), goal, p.amount);

    // Little goes up or down, or thin things would
    // sink into the table.
    let flatten = vec3f(1.0, 0.25, 1.0);
    var out = v;
    out.position += push * flatten;
    return out;
}
