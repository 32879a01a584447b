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
    let frame = held_frame();
    var at = hash3(frame) / 0.0625;
    at += p.frequency * v.local_position;
    let push = p.amount * simplex3(at);

    // Little goes up or down, or thin things would
    // sink into the table.
    let flatten = vec3f(1.0, 0.25, 1.0);
    var out = v;
    out.position += push * flatten;
    return out;
}
