//! Shadow texture
//! Gives shadows a colour of their own.

struct Params {
    /// How fully a shadow takes the shadow colour.
    /// @range(0, 1) @default(1)
    strength: f32,
    /// How much sun a point needs to count as lit.
    /// @range(0.05, 0.95) @default(0.5)
    edge: f32,
}

fn light(l: Light, s: Surface, p: Params) -> vec3f {
    let seen = l.visibility;
    let lit = crisp_step(seen, p.edge);

    let shadow = p.strength * (1.0 - lit);
    return mix(s.albedo, s.shadow_albedo, shadow);
}
