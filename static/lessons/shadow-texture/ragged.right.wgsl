//! Shadow texture
//! Gives shadows a colour of their own.

struct Params {
    /// How fully a shadow takes the shadow colour.
    /// @range(0, 1) @default(1)
    strength: f32,
    /// How much sun a point needs to count as lit.
    /// @range(0.05, 0.95) @default(0.5)
    edge: f32,
    /// How far brush strokes push the edge about.
    /// @range(0, 10) @default(4)
    ragged: f32,
}

fn light(l: Light, s: Surface, p: Params) -> vec3f {
    let away = 2.0 * l.visibility - 1.0;
    var sun = l.visibility;
    sun += (1.0 - away * away) * s.stroke * p.ragged;
    let lit = crisp_step(p.edge, sun);

    let shadow = p.strength * (1.0 - lit);
    return mix(s.albedo, s.shadow_albedo, shadow);
}
