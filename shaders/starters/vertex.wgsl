//! My vertex
//! Moves each vertex, in the picture and in its shadow alike.
//! @applies(!ground)

struct Params {
    /// How far things lean for each metre of height.
    /// @range(-1, 1) @default(0.3)
    lean: f32,
}

fn vertex(v: Vertex, p: Params) -> Vertex {
    var out = v;
    out.position.x += p.lean * (v.position.y - v.pivot.y);
    return out;
}
