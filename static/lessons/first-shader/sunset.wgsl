//! My first shader
//! Fades the light from gold to violet.

struct Params {
    /// 0 is black, and 1 changes nothing.
    /// @range(0, 2) @default(1.1)
    brightness: f32,
}

fn screen(pixel: Pixel, p: Params) -> vec3f {
    let gold = vec3f(1.0, 0.7, 0.3);
    // Your turn: add violet, and blend down to it.

    let tint = gold;
    return pixel.color * tint * p.brightness;
}
