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
    /// @range(0.03, 1) @default(0.12) @log
    scale: f32,
    /// How fast the two copies slide.
    /// @range(0, 4) @default(1)
    speed: f32,
    /// How far red and blue part, as in a prism.
    /// @range(0, 0.02) @default(0.002)
    fringe: f32,
    /// The colour of the light that reaches the floor.
    /// @color @default(#ffffff)
    tint: vec3f,
}

// Two copies slide past each other, and flare where
// their threads cross.
fn projected(entry: vec3f, p: Params) -> vec3f {
    let pace = max(p.speed, 1e-3);
    let slide = cycle(70.0 / pace);
    let uv = p.scale * entry.xz;
    // A slow wriggle keeps the cells from looking rigid.
    let beat = 6.2832 * cycle(4.0 / pace);
    let at = uv + 0.012 * sin(21.0 * uv.yx + beat);
    let a = vec3f(
        sample_sharp(net, at + slide + p.fringe).r,
        sample_sharp(net, at + slide).r,
        sample_sharp(net, at + slide - p.fringe).r,
    );
    let across = vec2f(slide, -slide) - 0.71 * at.yx;
    let b = sample_sharp(net, across).r;
    return a * a * (0.2 + 0.8 * b) + 0.07 * b * b;
}

// How much more light arrives than under calm water.
// Three taps smooth away the triangles that drew it.
fn gain_at(entry: vec3f) -> f32 {
    let d = 0.8 * field_width() / 512.0;
    let sum = field_at(focused, entry + vec3f(d, 0.0, 0.0))
        + field_at(focused, entry + d * vec3f(-0.5, 0.0, 0.9))
        + field_at(focused, entry - d * vec3f(0.5, 0.0, 0.9));
    return sum.r / 3.0 - 1.0;
}

fn surface(s: Surface, p: Params) -> Surface {
    let floor = position_at(s.behind);
    let depth = s.position.y - floor.y;
    let reach = saturate(4.0 * depth)
        * saturate(1.3 - depth / 3.0);
    // Most of a sea is too deep or too far, and is skipped.
    if reach <= 0.0 || distance(floor, s.position) > 40.0 {
        return s;
    }

    // Back up the sun's bent ray, to where it came in.
    let up = vec3f(0.0, 1.0, 0.0);
    let ray = refract(-sun_direction(), up, 0.75);
    let entry = floor - ray * depth / max(-ray.y, 0.2);

    var glow = vec3f(0.0);
    if p.mode != 1u {
        glow = projected(entry, p);
    }
    let is_known = has_field(focused)
        && field_margin(entry) > 0.0;
    if p.mode != 0u && is_known {
        let gain = gain_at(entry);
        // What gathers in a ring is missing beside it.
        glow *= saturate(1.0 + 3.0 * gain);
        glow += 0.8 * smoothstep(0.06, 0.8, gain);
    }

    let lit = reach * sunlight_at(floor, up);
    var out = s;
    out.emission += p.strength * lit * glow * p.tint;
    return out;
}
