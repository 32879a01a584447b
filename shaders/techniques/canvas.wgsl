//! Canvas
//! Lays the picture on woven cloth, whose threads catch
//! the light.

struct Params {
    /// How deep the weave is.
    /// @range(0, 1) @default(0.35)
    depth: f32,
    /// How many threads run across the picture's height.
    /// @range(40, 400) @default(170) @log
    threads: f32,
}

// Real threads run thick and thin along their length.
fn thickness(at: vec2f, thread: f32) -> f32 {
    let along = at * vec2f(0.7, 0.05);
    return 1.0 + 0.7 * simplex(vec3f(along, thread));
}

fn screen(pixel: Pixel, p: Params) -> vec3f {
    let size = picture_size();
    var at = pixel.uv * size / size.y * p.threads;
    // They wander a little, too.
    at += 0.35 * simplex3(vec3f(at * 0.12, 0.0)).xy;

    // Each thread goes over one and under the next.
    let wave = sin(at * 3.14159);
    let warp = abs(wave.x) * thickness(at, 3.0);
    let weft = abs(wave.y) * thickness(at.yx, 9.0);
    let over = 0.5 + 0.5 * wave.x * wave.y;

    // The weave averages 0.64, so the picture is no darker.
    let ridge = mix(warp, weft, over) - 0.64;
    return pixel.color * (1.0 + 0.6 * p.depth * ridge);
}
