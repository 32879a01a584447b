//! My screen
//! Changes the whole picture, one pixel at a time.

struct Params {
    /// How far the red and blue plates slip.
    /// @range(0, 0.02) @default(0.005)
    slip: f32,
}

fn screen(pixel: Pixel, p: Params) -> vec3f {
    let offset = vec2f(p.slip, 0.0);
    let red = picture_at(pixel.uv + offset).r;
    let blue = picture_at(pixel.uv - offset).b;
    return vec3f(red, pixel.color.g, blue);
}
