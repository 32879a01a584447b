//! Glaze
//! Lays a thin coat of colour over the picture.

struct Params {
    /// How thick the coat is.
    /// @range(0, 1) @default(0.7)
    amount: f32,
    /// @color @default(#ffb070)
    tint: vec3f,
}

fn screen(pixel: Pixel, p: Params) -> vec3f {
    // Your turn: blend towards the glazed colour.
    return pixel.color;
}
