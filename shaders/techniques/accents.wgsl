//! Painted accents
//! Adds the last touches a painter would: half-tones, dark where things meet
//! the table, light bounced into shadows and a dab of highlight.

struct Params {
    /// How dark the band is where a form turns from the sun.
    /// @range(0, 1) @default(0.35)
    half_tone: f32,
    /// How much darker it is where things meet the table.
    /// @range(0, 1) @default(0.6)
    contact: f32,
    /// How much the table lights the shadowed sides of things.
    /// @range(0, 1) @default(0.4)
    bounce: f32,
    /// How strongly the edges of shadows glow with colour.
    /// @range(0, 1) @default(0.5)
    fringe: f32,
    /// How bright the highlight on shiny materials is.
    /// @range(0, 1) @default(0.9)
    highlight: f32,
    /// The colour of highlights and bounced light.
    /// @color @default(#fff6e0)
    glow: vec3f,
}

// 1 where the value passes the edge. The stroke moves the edge,
// so each accent is a flat shape with a brushed outline.
fn band(edge: f32, value: f32, rough: f32, s: Surface) -> f32 {
    let beyond = value - edge + rough * s.stroke;
    // Far from the edge, a step in the stroke must not leak in.
    let soft = clamp(fwidth(beyond), 1e-4, 0.15 * rough);
    return saturate(beyond / soft + 0.5);
}

fn shade(color: vec3f, s: Surface, p: Params) -> vec3f {
    let sun = sun_direction();
    let facing = dot(s.normal, sun);
    let lit = smoothstep(0.3, 0.7, s.sunlight);
    // Level surfaces would change all over at once: skip them.
    let tilted = saturate(30.0 * (1.0 - s.normal.y));
    // Paint mixed with itself gets richer; black would dull it.
    let rich = s.albedo * mix(s.shadow_albedo, p.glow, 0.25);
    var c = color;

    let turning = 1.0 - band(0.45, facing, 0.6, s);
    let half = mix(rich, s.shadow_albedo, 0.5);
    c = mix(c, half, p.half_tone * turning * lit * tilted);

    // The sunlit table shines on whatever faces down or away.
    let low = band(0.3, -facing, 0.9, s) * (1.0 - lit);
    c = mix(c, s.albedo * p.glow, 0.5 * p.bounce * low * tilted);

    let edge = 4.0 * s.sunlight * (1.0 - s.sunlight);
    c = mix(c, rich, p.fringe * edge * edge);

    // Two coats: a wide thin one, then a narrow dark one.
    let near = s.contact * (1.0 + 2.0 * s.stroke);
    let coats = 0.4 * smoothstep(0.15, 0.3, near)
        + 0.6 * smoothstep(0.5, 0.65, near);
    let dark = s.shadow_albedo * mix(c, p.glow, 0.3);
    c = mix(c, min(c, dark), p.contact * coats);

    // A broad sheen, with a hard dab inside it.
    let mirror = dot(s.normal, normalize(sun + s.to_eye));
    let shine = 0.2 * band(0.93, mirror, 0.2, s)
        + 0.8 * band(0.975, mirror, 0.08, s);
    let curved = saturate(60.0 * (1.0 - abs(s.local_normal.y)));
    let dab = p.highlight * s.gloss * shine * lit * curved;
    return mix(c, p.glow, dab);
}
