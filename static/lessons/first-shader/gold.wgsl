//! My first shader
//! Bathes the picture in golden light.

struct Params {
    /// 0 is black, and 1 changes nothing.
    /// @range(0, 2) @default(1.1)
    brightness: f32,
}

fn screen(pixel: Pixel, p: Params) -> vec3f {
    // Your turn: name a colour, then multiply by it.

    return pixel.color * p.brightness;
}
