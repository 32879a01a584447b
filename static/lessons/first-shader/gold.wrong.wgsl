//! My first shader
//! Bathes the picture in golden light.

struct Params {
    /// 0 is black, and 1 changes nothing.
    /// @range(0, 2) @default(1.1)
    brightness: f32,
}

fn screen(pixel: Pixel, p: Params) -> vec3f {
    let gold = vec3f(1.0, 0.7, 0.3);
    return pixel.color * gold;
}
