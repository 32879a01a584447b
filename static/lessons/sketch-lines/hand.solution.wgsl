//! Sketch lines
//! Finds edges in the finished picture, and inks them.

struct Params {
    /// How readily a change of colour makes a line.
    /// @range(0, 6) @default(1.5)
    colors: f32,
    /// How readily a jump in depth makes a line.
    /// @range(0, 60) @default(30)
    outlines: f32,
    /// How far the pen strays, as a share of the picture.
    /// @range(0, 0.015) @default(0.004) @step(0.001)
    jitter: f32,
    /// The colour of the pen.
    /// @color @default(#3b3436)
    ink: vec3f,
    /// Hides the paint, and leaves the lines.
    /// @toggle @default(false)
    lines_only: u32,
}

fn screen(pixel: Pixel, p: Params) -> vec3f {
    let drawing = f32(held_frame());
    let point = vec3f(pixel.uv * 13.0, drawing);
    let stray = simplex3(point).xy;
    let uv = pixel.uv + p.jitter * stray;

    let edge = max(
        p.colors * color_edge(uv),
        p.outlines * depth_edge(uv));

    // Weak edges, such as brush marks, get no ink.
    let line = smoothstep(0.4, 1.0, edge);
    let bare = f32(p.lines_only);
    let paper = mix(pixel.color, vec3f(1.0), bare);
    return mix(paper, p.ink, line);
}

fn depth_edge(uv: vec2f) -> f32 {
    let here = depth_at(uv);

    let sum = depth_at(beside(uv, 1, 0))
        + depth_at(beside(uv, -1, 0))
        + depth_at(beside(uv, 0, 1))
        + depth_at(beside(uv, 0, -1));
    let gap = sum / 4.0 - here;
    return gap;
}

fn color_edge(uv: vec2f) -> f32 {
    let a = picture_at(beside(uv, 0, 0));
    let b = picture_at(beside(uv, 1, 0));
    let c = picture_at(beside(uv, 0, 1));
    let d = picture_at(beside(uv, 1, 1));

    let falling = distance(a, d);
    let rising = distance(b, c);
    let change = length(vec2f(falling, rising));
    return change;
}

// A neighbour. In a large picture it is further off, so
// that the lines keep their weight.
fn beside(uv: vec2f, x: f32, y: f32) -> vec2f {
    let size = picture_size();
    let pixels = ceil(size.y / 720.0);
    return uv + vec2f(x, y) * pixels / size;
}
