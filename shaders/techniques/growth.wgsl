//! Growth
//! Shrinks foliage to nothing where the mask is dark, and
//! lets it overshoot inside the ring of overgrowth.
//! @credit(Adapta Solva, by Para Fauna)
//! @applies(foliage)
//! @reads(mask)

struct Params {
    /// Pivot grows a whole plant at once, by the mask at its
    /// root. Vertex grows a wide patch bit by bit.
    /// @enum(Pivot, Vertex) @default(Pivot)
    sample_at: u32,
    /// How late it starts, after the grass and the flowers.
    /// @range(0, 0.9) @default(0.64)
    delay: f32,
    /// How much larger it is inside the ring.
    /// @range(0, 1) @default(0.4)
    overgrowth: f32,
}

fn vertex(v: Vertex, p: Params) -> Vertex {
    if !has_field(mask) {
        return v;
    }
    let at = select(v.position, v.pivot, p.sample_at == 0u);
    var m = field_at(mask, at);
    // Nobody can paint past the mask's edge, so what
    // stands there waits for most of the rest.
    if field_margin(at) < 0.0 {
        let rest = smoothstep(0.5, 0.9, field_mean(mask).a);
        m = vec4f(0.0, 0.0, 0.0, rest);
    }

    // Alpha trails blue, so a higher threshold is a later
    // start. Each clump of leaves picks its own.
    let late = 0.4 * hash3_at(v.anchor).x;
    let start = mix(p.delay, 0.98, late);
    let grown = smoothstep(start, 0.98, m.a);

    // With no size, a triangle has no pixels and no shadow.
    let size = grown * (1.0 + p.overgrowth * m.g);
    var out = v;
    out.position = v.anchor + size * (v.position - v.anchor);
    return out;
}
