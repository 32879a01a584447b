//! Sketch lines
//! Finds outlines, folds and changes of colour, and goes
//! over them twice with an unsteady pen.
//! @credit(Origami Ninja Star, by DKNazar)
//! @pass(find_edges)

struct Params {
    /// How wide the lines are, on a picture 720 high.
    /// @range(1, 6) @default(1.3) @unit(px)
    width: f32,
    /// How far the pen strays.
    /// @range(0, 6) @default(1.6) @unit(px)
    jitter: f32,
    /// How dark the lines along folds are.
    /// @range(0, 1) @default(0.4)
    folds: f32,
    /// How readily a change of colour makes a line.
    /// @range(0, 10) @default(1.5)
    colors: f32,
    /// Draws the lines afresh for each held frame.
    /// @toggle @default(true)
    boil: u32,
    /// The colour of the pen.
    /// @color @default(#3b3436)
    ink: vec3f,
}

// Across a plane 1 / depth changes evenly, however steep
// the plane is. So a pixel that is nearer than the mean of
// its neighbours is on the edge of something.
fn outline(uv: vec2f, reach: vec2f) -> f32 {
    let x = vec2f(reach.x, 0.0);
    let y = vec2f(0.0, reach.y);
    let around = 1.0 / vec4f(
        depth_at(uv - x), depth_at(uv + x),
        depth_at(uv - y), depth_at(uv + y));
    let nearer = 4.0 - dot(around, vec4f(depth_at(uv)));
    return smoothstep(1.5, 3.0, nearer / reach.y);
}

// The Roberts cross: the change along both diagonals.
fn roberts(a: vec3f, b: vec3f, c: vec3f, d: vec3f) -> f32 {
    return sqrt(dot(d - a, d - a) + dot(c - b, c - b));
}

// Outlines in red, folds in green and colour in blue.
fn find_edges(pixel: Pixel, p: Params) -> vec4f {
    let size = picture_size();
    let pixels = max(round(p.width * size.y / 720.0), 1.0);
    let reach = pixels / size;
    let a = pixel.uv - floor(pixels / 2.0) / size;
    let d = a + reach;
    let b = vec2f(d.x, a.y);
    let c = vec2f(a.x, d.y);

    let bend = roberts(
        normal_at(a), normal_at(b),
        normal_at(c), normal_at(d));
    let change = roberts(
        picture_at(a), picture_at(b),
        picture_at(c), picture_at(d));

    // Where the picture ends, nothing else does.
    let inset = min(pixel.uv, 1.0 - pixel.uv);
    let is_inside = f32(all(inset > reach));
    let edge = outline(pixel.uv, reach) * is_inside;

    // A fold of 30 degrees gives 0.73.
    let fold = smoothstep(0.7, 1.1, bend);
    return vec4f(edge, fold, change, 1.0);
}

// One trip over the edges. Each seed strays its own way.
fn stroke(uv: vec2f, seed: f32, p: Params) -> f32 {
    let shape = picture_size() / picture_size().y;
    let hand = simplex3(vec3f(uv * shape * 13.0, seed));
    let stray = hand.xy * p.jitter / 720.0 / shape;
    let edges = pass_at(uv + stray);
    let painted = smoothstep(0.5, 1.5, p.colors * edges.b);
    let inner = max(p.folds * edges.g, 0.6 * painted);
    let pressure = 0.8 + 0.35 * hand.z;
    return saturate(max(edges.r, inner) * pressure);
}

fn screen(pixel: Pixel, p: Params) -> vec3f {
    let drawing = select(-1.0, f32(held_frame()), p.boil != 0u);
    let seed = 7.3 * drawing;
    let firm = stroke(pixel.uv, seed, p);
    let faint = 0.45 * stroke(pixel.uv, seed + 51.0, p);
    let bare = (1.0 - firm) * (1.0 - faint);

    // Squaring makes half a line look half as dark.
    return mix(p.ink, pixel.color, bare * bare);
}
