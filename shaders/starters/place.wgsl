//! My instances
//! Draws many copies of a small mesh, and says where each goes.
//! @draw(ball, count = beads, scatter = 1)

struct Params {
    /// How many are strewn over the scene.
    /// @range(256, 10240) @default(768) @step(256)
    beads: u32,
    /// The radius of the largest.
    /// @range(0.02, 0.4) @default(0.14) @unit(m)
    size: f32,
}

fn place(i: Instance, p: Params) -> Instance {
    var out = i;
    out.radius = p.size * (0.4 + 0.6 * i.random.x);
    out.position.y += out.radius;
    return out;
}

// In a file that draws, this runs on its own copies only.
fn vertex(v: Vertex, p: Params) -> Vertex {
    var out = v;
    let dye = hash3(v.seed + 1u);
    out.color = vec4f(0.1 + 0.9 * dye * dye, 1.0);
    return out;
}
