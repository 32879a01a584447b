//! Lighting
//! Decides how the sun colours paper and lacquer.

struct Params {
    /// Makes everything glossy, even the paper.
    /// @range(0, 1) @default(0)
    polish: f32,
}

fn light(l: Light, s: Surface, p: Params) -> vec3f {
    let gloss = mix(s.gloss, 0.7, p.polish);

    // Your turn: how squarely does the sun strike?
    let facing = 1.0;

    // Your turn: how nearly is it mirrored into the eye?
    let highlight = 0.0;

    let sun = l.color * l.visibility * facing;
    let shine = gloss * gloss * highlight;
    return (s.albedo + shine) * sun + sky_light(l, s);
}

// What lights the shadows. Most of it comes from above.
fn sky_light(l: Light, s: Surface) -> vec3f {
    let open = (0.85 + 0.25 * s.normal.y)
        * (1.0 - 0.6 * s.contact);
    return s.shadow_albedo * l.ambient * open;
}
