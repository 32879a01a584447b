//! Luminance remap
//! Quietens what lies on the table, so that the part
//! you hold stands out.
//! @applies(!ground)

struct Params {
    /// How far colours move towards grey.
    /// @range(0, 1) @default(0.6)
    desaturation: f32,
}

fn shade(color: vec3f, s: Surface, p: Params) -> vec3f {
    let y = dot(color, vec3f(0.2126, 0.7152, 0.0722));
    let loss = p.desaturation * (1.0 - s.focus);
    return color + loss * (y - color);
}
