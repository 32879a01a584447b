//! Shadow texture
//! Gives shadows a colour of their own.

struct Params {
    /// How fully a shadow takes the shadow colour.
    /// @range(0, 1) @default(1)
    strength: f32,
}

fn light(l: Light, s: Surface, p: Params) -> vec3f {
    let change = s.shadow_albedo - s.albedo;
    let shaded = s.albedo + change * p.strength;
    return mix(shaded, s.albedo, s.sunlight);
}
