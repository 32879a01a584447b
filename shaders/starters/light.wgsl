//! My light
//! Decides how one light colours a surface. Only the last light technique
//! in the stack runs.

struct Params {
    /// How many bands of light there are.
    /// @range(1, 8) @step(1) @default(4)
    bands: f32,
}

fn light(l: Light, s: Surface, p: Params) -> vec3f {
    let facing = max(dot(s.normal, l.direction), 0.0);
    let amount = facing * l.visibility;
    let band = round(amount * p.bands) / p.bands;
    let lit = s.albedo * (l.color + 0.5 * l.ambient);
    return mix(s.shadow_albedo, lit, band);
}
