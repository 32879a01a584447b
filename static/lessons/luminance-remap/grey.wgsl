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
    // Your turn: fade the colour towards its own grey.
    let faded = color;

    // A part gets its colour back as it is lifted.
    return mix(faded, color, s.focus);
}
