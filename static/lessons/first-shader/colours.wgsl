//! My first shader
//! Keeps a share of the red, green and blue.

struct Params {
    /// How much of the red light is kept.
    /// @range(0, 1) @default(1)
    red: f32,
    /// How much of the green light is kept.
    /// @range(0, 1) @default(1)
    green: f32,
    /// How much of the blue light is kept.
    /// @range(0, 1) @default(1)
    blue: f32,
}

fn screen(pixel: Pixel, p: Params) -> vec3f {
    let tint = vec3f(p.red, p.green, p.blue);
    return pixel.color * tint;
}
