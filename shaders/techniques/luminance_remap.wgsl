//! Luminance remap
//! Quietens what lies on the table, so that the part you
//! hold stands out. Click a part to lift it.
//! @credit(Assemble With Care, by ustwo games)
//! @applies(!ground)

struct Params {
    /// How far colours move towards grey of the same brightness.
    /// @range(0, 1) @default(0.2)
    desaturation: f32,
    /// The darkest that anything on the table may be.
    /// @range(0, 0.3) @default(0.016)
    minimum_black: f32,
    /// How far colours move towards the tone colour.
    /// @range(0, 0.6) @default(0.04)
    tone: f32,
    /// Take it from the table, so that parts settle into it.
    /// @color @default(#e9a9a0)
    tone_color: vec3f,
}

fn shade(color: vec3f, s: Surface, p: Params) -> vec3f {
    let grey = vec3f(luminance(color));
    let faded = mix(color, grey, p.desaturation);

    // Squeeze black-to-white into grey-to-white.
    let black = p.minimum_black;
    let lifted = black + (1.0 - black) * faded;

    let toned = mix(lifted, p.tone_color, p.tone);

    // Focus rises with the part, and its colour returns.
    return mix(toned, color, s.focus);
}
