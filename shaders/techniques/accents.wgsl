//! Painted accents
//! The last touches a painter adds: a half-tone where a form turns away, dark
//! where it meets the table, a bounce of light in the shadow and a dab of highlight.

struct Params {
    /// How dark the band between light and shadow is.
    /// @range(0, 1) @default(0.3)
    half_tone: f32,
    /// How much darker it is where things meet the table.
    /// @range(0, 1) @default(0.5)
    contact: f32,
    /// How much the ground lights the shadowed sides of things.
    /// @range(0, 1) @default(0.3)
    bounce: f32,
    /// How bright the highlight on shiny materials is.
    /// @range(0, 1) @default(0.9)
    highlight: f32,
    /// The colour of highlights and bounced light.
    /// @color @default(#fff6e0)
    glow: vec3f,
}

// Each accent is a flat shape cut at a threshold, and the
// brush stroke shifts every threshold.
fn shade(color: vec3f, s: Surface, p: Params) -> vec3f {
    let sun = sun_direction();
    let facing = dot(s.normal, sun);
    let lit = smoothstep(0.2, 0.8, s.sunlight);
    let upright = saturate(4.0 * (1.0 - s.normal.y));
    var c = color;

    let turning = 1.0 - crisp_step(0.48, facing + 0.6 * s.stroke);
    c = mix(c, s.shadow_albedo, p.half_tone * turning * lit * upright);

    let away = crisp_step(0.3, 0.7 * s.stroke - facing);
    c = mix(c, s.albedo * p.glow, 0.5 * p.bounce * away * upright);

    let crease = s.contact * (1.0 + 2.5 * s.stroke);
    let steps = 0.4 * crisp_step(0.2, crease) + 0.6 * crisp_step(0.5, crease);
    let dark = mix(c * s.shadow_albedo, s.shadow_albedo, 0.55);
    c = mix(c, min(c, dark), p.contact * mix(crease, steps, 0.6));

    let mirror = dot(s.normal, normalize(sun + s.to_eye));
    let dab = crisp_step(0.972, mirror + 0.1 * s.stroke);
    // A flat top would flash all over at once, so it gets none.
    let curved = saturate(40.0 * (1.0 - abs(s.local_normal.y)));
    return mix(c, p.glow, p.highlight * s.gloss * dab * lit * curved);
}
