//! My light
//! Decides how one light colours a surface. Only the last light technique
//! in the stack runs.

struct Params {
    /// How many bands of light there are.
    /// @range(1, 8) @step(1) @default(3)
    bands: f32,
}

fn light(l: Light, s: Surface, p: Params) -> vec3f {
    let facing = max(dot(s.normal, l.direction), 0.0);
    let amount = facing * l.visibility;
    let band = round(amount * p.bands) / p.bands;
    return s.albedo * (l.color * band + l.ambient);
}
