//! My first shader
//! Fades the light from gold to violet.

struct Params {
    /// 0 is black, and 1 changes nothing.
    /// @range(0, 2) @default(1.1)
    brightness: f32,
}

fn screen(pixel: Pixel, p: Params) -> vec3f {
    let y = pixel.uv.y;
    let top = vec3f(1.0, 0.7, 0.3) * (1.0 - y);
    let bottom = vec3f(0.4, 0.3, 0.9) * y;
    return (top + bottom) * p.brightness * pixel.color;
}
