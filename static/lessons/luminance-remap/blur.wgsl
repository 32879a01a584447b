//! Depth of field
//! Blurs what lies near the table, as a lens would.

struct Params {
    /// The blur's radius, as a share of the picture.
    /// @range(0, 0.02) @default(0.01) @step(0.001)
    blur: f32,
}

fn screen(pixel: Pixel, p: Params) -> vec3f {
    let height = position_at(pixel.uv).y;
    let low = 1.0 - smoothstep(0.7, 1.1, height);
    let size = picture_size();
    let reach = p.blur * low * size.y / size;

    // Average 24 points on a spiral round the pixel.
    var sum = vec3f(0.0);
    for (var i = 0; i < 24; i++) {
        let turn = 2.4 * f32(i);
        let far = sqrt((f32(i) + 0.5) / 24.0);
        let at = far * vec2f(cos(turn), sin(turn));
        sum += picture_at(pixel.uv + reach * at);
    }
    return sum / 24.0;
}
