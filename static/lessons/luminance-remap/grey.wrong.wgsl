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
    let grey = vec3f((color.r + color.g + color.b) / 3.0);
    let faded = mix(color, grey, p.desaturation);
    return mix(faded, color, s.focus);
}
