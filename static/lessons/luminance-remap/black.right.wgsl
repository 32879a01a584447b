//! Luminance remap
//! Quietens what lies on the table, so that the part
//! you hold stands out.
//! @applies(!ground)

struct Params {
    /// How far colours move towards grey.
    /// @range(0, 1) @default(0.6)
    desaturation: f32,
    /// The darkest that a part on the table may be.
    /// @range(0, 0.3) @default(0.1)
    minimum_black: f32,
}

fn shade(color: vec3f, s: Surface, p: Params) -> vec3f {
    let grey = vec3f(luminance(color));
    let faded = mix(color, grey, p.desaturation);

    let lifted = mix(faded, vec3f(1.0), p.minimum_black);

    // A part gets its colour back as it is lifted.
    return mix(lifted, color, s.focus);
}
