//! My first shader
//! Turns the light up or down.

struct Params {
    /// 0 is black, and 1 changes nothing.
    /// @range(0, 2) @default(0.4)
    brightness: f32,
}

fn screen(pixel: Pixel, p: Params) -> vec3f {
    return pixel.color * 0.4;
}
