//! Wobble
//! Bends every object afresh on each held frame.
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
    let jump = hash3(held_frame()) * 16.0;
    let at = (v.local_position + jump) * p.frequency;
    let push = simplex3(at) * p.amount;

    // Little goes up or down, or thin things would
    // sink into the table.
    let flatten = vec3f(1.0, 0.25, 1.0);
    var out = v;
    out.position += push * flatten;
    return out;
}
