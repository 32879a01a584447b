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
    /// How far colours move towards the tone colour.
    /// @range(0, 0.6) @default(0.25)
    tone: f32,
    /// Take it from the table, so parts settle into it.
    /// @color @default(#e9a9a0)
    tone_color: vec3f,
}

fn shade(color: vec3f, s: Surface, p: Params) -> vec3f {
    let grey = vec3f(luminance(color));
    let faded = mix(color, grey, p.desaturation);

    let black = p.minimum_black;
    let lifted = black + (1.0 - black) * faded;

    let toned = mix(faded, p.tone_color, p.tone);

    // A part gets its colour back as it is lifted.
    return mix(toned, color, s.focus);
}
