//! Confetti
//! Sets paper shapes adrift in an unseen fluid. Where they
//! cross the ribbon, they punch holes in it.
//! @credit(Trouble on Beryl Isle, by VGDev)

struct Params {
    /// How thickly it falls.
    /// @range(0, 1) @default(0.75)
    amount: f32,
    /// The largest piece's radius, in picture heights.
    /// @range(0.02, 0.1) @default(0.052)
    size: f32,
    /// How fast the fluid moves.
    /// @range(0.2, 3) @default(1)
    speed: f32,
    /// How far eddies push the pieces off a straight fall.
    /// @range(0, 1) @default(0.8)
    swirl: f32,
    /// The ribbon's height, in picture heights. 0 removes it.
    /// @range(0, 0.5) @default(0.24)
    ribbon: f32,
    /// How far the picture sinks into violet behind it all.
    /// @range(0, 1) @default(0.92)
    veil: f32,
}

const TAU = 6.2831853;
const PINK = vec3f(1.0, 0.16, 0.4);
const MINT = vec3f(0.11, 0.8, 0.56);
const YELLOW = vec3f(1.0, 0.64, 0.05);
const VIOLET = vec3f(0.12, 0.045, 0.68);
const PLUM = vec3f(0.42, 0.03, 0.27);
const CREAM = vec3f(1.0, 0.9, 0.75);

// The stream function is a sum of waves, each of them
// psi = sin(k . at + phase). Its curl, (d/dy, -d/dx), is a
// velocity with no divergence, so pieces never bunch up.
fn curl(at: vec2f, wave: i32, p: Params) -> vec2f {
    let n = f32(wave);
    let k = (4.0 + 1.5 * n) * cos(2.1 * n - vec2f(1.3, 2.87));
    let phase = TAU * cycle((17.0 - 3.0 * n) / p.speed) + n;
    let slope = k * cos(dot(k, at) + phase);
    return 0.55 * p.swirl * vec2f(slope.y, -slope.x)
        / dot(k, k);
}

// A wave moves things along its own crests, where its curl
// is constant. So one step is exact, and can be undone:
// `way` is 1 to go with the flow and -1 to trace it back.
fn carried(start: vec2f, way: i32, p: Params) -> vec2f {
    var at = start;
    for (var i = 0; i < 3; i++) {
        at += f32(way) * curl(at, 1 + way * (i - 1), p);
    }
    return at;
}

// How much of a pixel lies inside an edge `depth` away.
fn fill(depth: f32) -> f32 {
    return saturate(depth * picture_size().y + 0.5);
}

// A point's depth in a triangle, ring, squiggle or slip.
fn piece(at: vec2f, own: vec3f, spin: f32) -> f32 {
    // Squashing a piece as it spins makes it tumble.
    let way = cos(spin * sign(own.y - 0.5) - vec2f(0, 1.571));
    let tilt = 0.78 + 0.22 * sin(3.0 * spin + 40.0 * own.y);
    let x = dot(at, way);
    let y = (at.y * way.x - at.x * way.y) / tilt;
    let wiggle = (y - 0.22 * sin(5.5 * x))
        / length(vec2f(1.0, 1.1 * cos(5.5 * x)));
    var shapes = array(
        0.42 - max(0.866 * abs(x) + 0.5 * y, -y),
        0.17 - abs(length(vec2f(x, y)) - 0.48),
        0.18 - length(vec2f(max(abs(x) - 0.75, 0.0), wiggle)),
        min(0.62 - abs(x), 0.28 - abs(y + 0.25 * x * x)));
    return shapes[i32(4.0 * own.x)];
}

// The ribbon's colour and alpha: a face and two folded tails.
fn banner(at: vec2f, p: Params) -> vec4f {
    let sway = sin(4.5 * at.x + TAU * cycle(9.0 / p.speed));
    let y = at.y - 0.12 + 0.13 * at.x + 0.022 * sway;
    let h = 0.5 * p.ribbon;
    let x = abs(at.x - 0.13 * y)
        - 0.32 * picture_size().x / picture_size().y;
    let low = abs(y - 0.6 * h);
    let notch = 1.2 * h + 0.6 * low - x;
    let tail = fill(min(min(h - low, x + 0.9 * h), notch));
    let fold = fill(min(-x, 0.55 * (h - y) - 0.83 * x));
    let face = fill(min(h - abs(y), -x));
    let stripe = fill(0.05 * h - abs(abs(y) - 0.8 * h));
    let front = mix(CREAM, PINK, stripe);
    let color = mix(mix(PINK, PLUM, fold), front, face);
    return vec4f(color, max(face, tail) * sign(h));
}

fn screen(pixel: Pixel, p: Params) -> vec3f {
    let at = (pixel.uv - 0.5) * picture_size()
        / picture_size().y;
    let source = carried(at, -1, p);
    let dusk = VIOLET * (0.15 + luminance(pixel.color));
    let backdrop = mix(pixel.color, dusk, p.veil);
    var inks = array(PINK, MINT, YELLOW, CREAM);
    var color = backdrop;
    var stencil = 0.0;
    // Each layer is a falling grid with a piece in each cell.
    for (var layer = 0; layer < 5; layer++) {
        let n = f32(layer);
        let radius = p.size * (0.4 + 0.15 * n);
        let side = p.size * (2.8 + 0.55 * n);
        let fall = 32.0 * cycle((130.0 - 9.0 * n) / p.speed);
        let column = floor(source.x / side - 0.37 * n);
        let shift = vec2f(0.37 * n, fall + 0.38 * column);
        let cell = floor(source / side - shift);
        let id = vec3f(cell.x, f32(i32(cell.y) & 31), n);
        let own = hash3_at(id);
        let look = hash3_at(id + 0.5);
        let home = cell + shift + 0.35 + 0.3 * own.xy;
        let to = (at - carried(home * side, 1, p)) / radius;
        let spin = TAU * (cycle(14.0 / p.speed) + 9 * own.x);
        let alpha = fill(piece(to, look, spin) * radius)
            * f32(own.z < p.amount);
        color = mix(color, inks[i32(4.0 * look.z)], alpha);
        stencil = max(stencil, alpha);
    }
    let ribbon = banner(at, p);
    let punched = mix(ribbon.rgb, backdrop, stencil);
    return mix(color, punched, ribbon.a);
}
