//! Caustics
//! Finds the floor under each pixel from the depth
//! buffer, and throws a net of sunlight on it.
//! @credit(Trouble on Beryl Isle, by VGDev)
//! @applies(water)
//! @reads(focused)
//! @texture(net, caustic_net) The pattern that is projected.

struct Params {
    /// Projected slides two copies of a texture past each
    /// other. Focused is the light that ripples really bend.
    /// @enum(Projected, Focused, Both) @default(Both)
    mode: u32,
    /// How bright the caustics are.
    /// @range(0, 3) @default(1)
    strength: f32,
    /// How often the pattern repeats in a metre.
    /// @range(0.03, 1) @default(0.2) @log
    scale: f32,
    /// How fast the two copies slide.
    /// @range(0, 4) @default(1)
    speed: f32,
    /// How far red and blue part, as in a prism.
    /// @range(0, 0.02) @default(0.003)
    fringe: f32,
}

// Two copies slide past each other, and flare where
// their threads cross.
fn layers(uv: vec2f, p: Params) -> f32 {
    let pace = max(p.speed, 1e-3);
    let slide = cycle(70.0 / pace);
    // A slow wriggle keeps the cells from looking rigid.
    let beat = 6.2832 * cycle(4.0 / pace);
    let at = uv + 0.012 * sin(21.0 * uv.yx + beat);
    let a = sample_sharp(net, at + slide).r;
    let b = sample_sharp(net, vec2f(slide, -slide) - 0.71 * at.yx).r;
    return a * a * (0.25 + 1.1 * b) + 0.1 * b * b;
}

fn surface(s: Surface, p: Params) -> Surface {
    let floor = position_at(s.behind);
    let depth = s.position.y - floor.y;
    let reach = saturate(4.0 * depth) * saturate(1.3 - depth / 3.0);
    let away = distance(floor, s.position);
    if reach <= 0.0 || away > 40.0 {
        return s;
    }

    // Back up the sun's bent ray, to where it came in.
    let up = vec3f(0.0, 1.0, 0.0);
    let ray = refract(-sun_direction(), up, 0.75);
    let entry = floor + ray * depth / -max(-ray.y, 0.2);

    var glow = vec3f(0.0);
    if p.mode != 1u {
        let uv = p.scale * entry.xz;
        let red = layers(uv + p.fringe, p);
        let blue = layers(uv - p.fringe, p);
        glow += vec3f(red, layers(uv, p), blue);
    }
    if p.mode != 0u && field_margin(entry) > 0.0 {
        let gain = max(field_at(focused, entry).r - 1.0, 0.0);
        glow += 1.2 * gain / (1.0 + gain);
    }
    var out = s;
    out.emission += p.strength * reach * glow * sunlight_at(floor, up);
    return out;
}
