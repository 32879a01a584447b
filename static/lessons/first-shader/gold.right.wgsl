//! My first shader
//! Bathes the picture in golden light.

struct Params {
    /// 0 is black, and 1 changes nothing.
    /// @range(0, 2) @default(1.1)
    brightness: f32,
}

fn screen(pixel: Pixel, p: Params) -> vec3f {
    var c = p.brightness * pixel.color;
    c.g *= 0.7;
    c.b *= 0.3;
    return c;
}
