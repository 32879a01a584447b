//! Posterize
//! Flattens the picture to a few levels of brightness, like a screen print.

struct Params {
    /// How many levels remain.
    /// @range(2, 16) @step(1) @default(7)
    levels: f32,
    /// The colour of the paper under the ink.
    /// @color @default(#fff4e4)
    paper: vec3f,
}

fn screen(pixel: Pixel, p: Params) -> vec3f {
    // Steps look even in sRGB, not in linear light.
    let color = srgb_from_linear(pixel.color);
    let value = max(luminance(color), 0.001);
    let level = round(value * p.levels) / p.levels;

    // Scaling all three channels alike keeps the hue.
    let ink = linear_from_srgb(color * level / value);
    return ink * p.paper;
}
