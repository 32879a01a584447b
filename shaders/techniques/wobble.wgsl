//! Wobble
//! Nudges every vertex on each held frame, so that a
//! still object boils like a drawing.
//! @credit(Assemble With Care, by ustwo games)
//! @applies(!ground)
//! @nudges(amount)
//! @checksum(250b3680)
//! @texture(tile, simplex) The texture that Baked noise reads.

struct Params {
    /// Random tears a shape apart and Sine looks like water.
    /// Simplex keeps the shape and hides its pattern. Baked is
    /// simplex read from a texture, which costs less.
    /// @enum(Random, Sine, Simplex, Baked) @default(Simplex)
    noise: u32,
    /// How far a vertex may move along each axis.
    /// @range(0, 0.1) @default(0.015) @unit(m)
    amount: f32,
    /// How many bumps fit in a metre.
    /// @range(0.2, 8) @default(1.4) @log
    frequency: f32,
    /// How much of the wobble goes up and down. Keep it low,
    /// or thin things sink into what they lie on.
    /// @range(0, 1) @default(0.25)
    vertical: f32,
}

fn vertex(v: Vertex, p: Params) -> Vertex {
    // A new patch of noise for each frame and object.
    let jump = hash3(held_frame() + 16u * v.seed) * 16.0;
    // Only position goes in: the two sides of a hard edge
    // differ in normal and uv, and would crack apart.
    let at = v.local_position * p.frequency + jump;

    var push: vec3f;
    if p.noise == 0u { // Every vertex goes its own way.
        push = 2.0 * hash3_at(at) - 1.0;
    } else if p.noise == 1u { // Waves along each axis.
        push = 0.5 * (sin(at.yzx * 5) + sin(at.zxy * 3));
    } else if p.noise == 2u { // Smooth, with no pattern.
        push = simplex3(at);
    } else { // The same, read from a tile 8 bumps wide.
        let uv = (at.xz + at.y * vec2f(0.6, 0.8)) / 8.0;
        push = 2.0 * sample_sharp(tile, uv).rgb - 1.0;
    }
    push.y *= p.vertical;

    var out = v;
    out.position += p.amount * push;
    return out;
}
