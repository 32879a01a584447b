//! Vignette
//! Glazes the corners with colour, which draws the eye to the middle.

struct Params {
    /// How strong the glaze is in the corners.
    /// @range(0, 1) @default(0.55)
    amount: f32,
    /// How much of the middle stays clear.
    /// @range(0, 0.95) @default(0.4)
    clear: f32,
    /// The colour of the glaze.
    /// @color @default(#b070b8)
    glaze: vec3f,
}

fn screen(pixel: Pixel, p: Params) -> vec3f {
    // 0 in the middle, 1 in the corners.
    let radius = length(pixel.uv - 0.5) / sqrt(0.5);
    let cover = smoothstep(p.clear, 1.0, radius);

    // A glaze is transparent paint, so it multiplies.
    let glaze = mix(vec3f(1.0), p.glaze, p.amount * cover);
    return pixel.color * glaze;
}
