//! Shadow texture
//! Gives shadows a colour of their own.

struct Params {
    /// How fully a shadow takes the shadow colour.
    /// @range(0, 1) @default(1)
    strength: f32,
}

fn light(l: Light, s: Surface, p: Params) -> vec3f {
    let lit = l.visibility;
    let shadow = p.strength * (1.0 - lit);
    return mix(s.albedo, s.shadow_albedo, shadow);
}
