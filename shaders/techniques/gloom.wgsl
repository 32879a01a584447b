//! Gloom
//! Drains the picture of colour and contrast and darkens
//! its corners, less and less as the world is restored.
//! @credit(Adapta Solva, by Para Fauna)
//! @reads(mask)

struct Params {
    /// The weight of the grade when nothing is restored.
    /// @range(0, 1) @default(0.36)
    amount: f32,
    /// How much must be restored for it to lift altogether.
    /// @range(0.1, 1) @default(0.45)
    lifts_at: f32,
}

fn screen(pixel: Pixel, p: Params) -> vec3f {
    let restored = field_mean(mask).r / p.lifts_at;
    let weight = p.amount * saturate(1.0 - restored);

    let grey = vec3f(luminance(pixel.color));
    var c = mix(pixel.color, grey, 0.7 * weight);
    c = mix(c, vec3f(0.18), 0.25 * weight);

    // 0 in the middle, 1 in the corners.
    let radius = length(pixel.uv - 0.5) / sqrt(0.5);
    let corner = smoothstep(0.4, 1.0, radius);
    return c * (1.0 - 0.6 * weight * corner);
}
