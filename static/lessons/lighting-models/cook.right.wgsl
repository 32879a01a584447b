//! Lighting
//! Decides how the sun colours paper and lacquer.

struct Params {
    /// Makes everything glossy, even the paper.
    /// @range(0, 1) @default(0)
    polish: f32,
}

fn cook(l: Light, s: Surface, gloss: f32) -> f32 {
    let halfway = normalize(l.direction + s.to_eye);
    let nh = max(dot(s.normal, halfway), 0.0);
    let lh = dot(l.direction, halfway);
    let rough = (1.0 - gloss) * (1.0 - gloss);
    let r2 = rough * rough;
    let spread = max(0.1, lh * lh) * (4.0 * rough + 2.0);

    let d = 1.00001 - (1.0 - r2) * nh * nh;
    let highlight = r2 / d / d / spread;
    return highlight;
}

fn light(l: Light, s: Surface, p: Params) -> vec3f {
    let gloss = mix(s.gloss, 0.7, p.polish);
    let facing = max(dot(s.normal, l.direction), 0.0);
    let sun = l.color * l.visibility * facing;

    // Paint and paper mirror about 4% of the light.
    let shine = 0.04 * cook(l, s, gloss);
    return (s.albedo + shine) * sun + sky_light(l, s);
}

// What lights the shadows. Most of it comes from above.
fn sky_light(l: Light, s: Surface) -> vec3f {
    let open = (0.85 + 0.25 * s.normal.y)
        * (1.0 - 0.6 * s.contact);
    return s.shadow_albedo * l.ambient * open;
}
