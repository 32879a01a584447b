//! Painted accents
//! Adds a painter's last touches: half-tones, dark where
//! things meet the table, bounced light and highlights.

struct Params {
    /// How dark the band is where a form turns from the sun.
    /// @range(0, 1) @default(0.35)
    half_tone: f32,
    /// How much brighter it is where a form faces the sun.
    /// @range(0, 1) @default(0.4)
    sunlit: f32,
    /// How much darker it is where things meet the table.
    /// @range(0, 1) @default(0.65)
    contact: f32,
    /// How much the table lights the shadowed sides of things.
    /// @range(0, 1) @default(0.5)
    bounce: f32,
    /// How much dry paint is dragged over the top: rich colour
    /// across the light, and light across the shadow.
    /// @range(0, 1) @default(0.3)
    scumble: f32,
    /// How darkly shiny things mirror the room around them.
    /// @range(0, 1) @default(0.6)
    reflection: f32,
    /// How bright the highlight on shiny materials is.
    /// @range(0, 1) @default(0.9)
    highlight: f32,
    /// The colour of highlights, which tints every accent.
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
    // A level surface would change all over at once: skip it.
    let tilted = saturate(30.0 * (1.0 - s.normal.y));
    // Paint over paint grows richer, where black would dull it.
    let peak = max(max(s.albedo.r, s.albedo.g), s.albedo.b);
    let glaze = p.glow * (s.albedo + 0.01) / (peak + 0.01);
    let rich = s.albedo * glaze;
    let deep = s.shadow_albedo * (0.1 + 0.4 * glaze);
    var c = color;

    // A third value between light and shadow makes forms round.
    let turning = 1.0 - band(0.45, facing, 0.6, s);
    let half = mix(rich, s.shadow_albedo, 0.8);
    c = mix(c, half, p.half_tone * turning * lit * tilted);

    // And a fourth, where they face the sun squarely.
    let square = band(0.72, facing, 0.5, s) * lit * tilted;
    c = mix(c, max(c, glaze * sqrt(peak)), p.sunlit * square);

    // The sunlit table shines back on what faces from the sun.
    let away = band(0.3, -facing, 0.9, s);
    c = mix(c, rich, 0.5 * p.bounce * away * tilted);

    // Dry paint catches on the dark strokes in the light, and
    // on the pale ones in the shade.
    let tooth = saturate(s.stroke * mix(6.0, -6.0, lit));
    let dry = mix(c * (1.0 + rich), rich, lit);
    c = mix(c, dry, p.scumble * tooth);

    // Metal reads as metal by a dark band beside a bright one.
    let skyward = reflect(-s.to_eye, s.normal).y;
    let room = 1.0 - band(0.3, abs(skyward - 0.1), 0.5, s);
    let dark = mix(deep, s.shadow_albedo, lit);
    c = mix(c, dark, p.reflection * s.gloss * s.gloss * room);

    // Two coats: a wide warm one, then a narrow dark one.
    let near = s.contact * (1.0 + 2.0 * s.stroke);
    let wash = c * mix(vec3f(0.7), 0.9 * glaze, lit);
    c = mix(c, wash, p.contact * smoothstep(0.2, 0.45, near));
    c = mix(c, deep, p.contact * smoothstep(0.5, 0.8, near));

    // A broad sheen, with a hard dab inside it. Only what bends
    // gets one, because a flat face would flash whole.
    let mirror = dot(s.normal, normalize(sun + s.to_eye));
    let shine = 0.12 * band(0.93, mirror, 0.2, s)
        + 0.88 * band(0.975, mirror, 0.08, s);
    let pixel = length(fwidth(s.position)) + 1e-6;
    let bend = saturate(4.0 * length(fwidth(s.normal)) / pixel);
    let dab = s.gloss * shine * lit * bend;
    return mix(c, p.glow, p.highlight * dab);
}
