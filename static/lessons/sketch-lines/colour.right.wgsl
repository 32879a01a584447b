//! Sketch lines
//! Finds edges in the finished picture, and inks them.

struct Params {
    /// How readily a change of colour makes a line.
    /// @range(0, 6) @default(1.5)
    colors: f32,
    /// The colour of the pen.
    /// @color @default(#3b3436)
    ink: vec3f,
    /// Hides the paint, and leaves the lines.
    /// @toggle @default(false)
    lines_only: u32,
}

fn color_edge(uv: vec2f) -> f32 {
    let a = picture_at(beside(uv, 0, 0));
    let b = picture_at(beside(uv, 1, 0));
    let c = picture_at(beside(uv, 0, 1));
    let d = picture_at(beside(uv, 1, 1));

    let change = sqrt(dot(d - a, d - a) + dot(c - b, c - b));
    return change;
}

fn screen(pixel: Pixel, p: Params) -> vec3f {
    let uv = pixel.uv;
    let edge = p.colors * color_edge(uv);

    // Weak edges, such as brush marks, get no ink.
    let line = smoothstep(0.4, 1.0, edge);
    let bare = f32(p.lines_only);
    let paper = mix(pixel.color, vec3f(1.0), bare);
    return mix(paper, p.ink, line);
}

// A neighbour. In a large picture it is further off, so
// that the lines keep their weight.
fn beside(uv: vec2f, x: f32, y: f32) -> vec2f {
    let size = picture_size();
    let pixels = ceil(size.y / 720.0);
    return uv + vec2f(x, y) * pixels / size;
}
