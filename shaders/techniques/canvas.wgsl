//! Canvas
//! Lays the picture on woven cloth, whose threads catch the light.

struct Params {
    /// How deep the weave is.
    /// @range(0, 1) @default(0.35)
    depth: f32,
    /// How many threads run across the picture's height.
    /// @range(40, 400) @default(170) @log
    threads: f32,
}

fn screen(pixel: Pixel, p: Params) -> vec3f {
    let size = picture_size();
    var at = pixel.uv * vec2f(size.x / size.y, 1.0) * p.threads;
    // Real threads wander, and run thick and thin.
    at += 0.35 * simplex3(vec3f(at * 0.12, 0.0)).xy;
    let warp = 1.0 + 0.7 * simplex(vec3f(at * vec2f(0.7, 0.05), 3.0));
    let weft = 1.0 + 0.7 * simplex(vec3f(at * vec2f(0.05, 0.7), 9.0));

    // Each thread goes over one and under the next.
    let wave = sin(at * 3.14159);
    let over = 0.5 + 0.5 * wave.x * wave.y;
    let ridge = mix(abs(wave.x) * warp, abs(wave.y) * weft, over);

    return pixel.color * (1.0 + 0.6 * p.depth * (ridge - 0.64));
}
