//! Graffiti
//! Throws splats of paint that drip, then evaporate. Each is
//! a window on one scrolling Memphis pattern.
//! @credit(Trouble on Beryl Isle, by VGDev)

struct Params {
    /// How many splats take turns.
    /// @range(1, 8) @default(5)
    count: u32,
    /// A splat's radius, in picture heights.
    /// @range(0.05, 0.3) @default(0.15)
    size: f32,
    /// How long each one lasts.
    /// @range(3, 15) @default(7) @unit(s)
    life: f32,
    /// How far the paint runs.
    /// @range(0, 1) @default(0.8)
    drips: f32,
    /// The width of the line round the paint.
    /// @range(0, 1) @default(0.3)
    outline: f32,
    /// The darkest of the four paints.
    /// @color @default(#3b2a9c)
    paint: vec3f,
}

const TAU = 6.2831853;
const PINK = vec3f(1.0, 0.16, 0.4);
const MINT = vec3f(0.11, 0.75, 0.53);
const YELLOW = vec3f(1.0, 0.64, 0.05);
const CREAM = vec3f(1.0, 0.9, 0.75);

// The larger of two fields, with a fillet where they meet.
fn melt(a: f32, b: f32, fillet: f32) -> f32 {
    let near = max(fillet - abs(a - b), 0.0);
    return max(a, b) + 0.25 * near * near / fillet;
}

// A thread of paint along X, with a drop at its end.
fn thread(at: vec2f, reach: f32, drop: f32) -> f32 {
    let x = clamp(at.x, 0.0, reach);
    let swell = smoothstep(reach - 4.0 * drop, reach, x);
    let root = 0.13 * saturate(1.6 - 1.3 * x);
    let width = mix(root + 0.5 * drop, drop, swell);
    return width - distance(at, vec2f(x, 0.0));
}

fn turned(at: vec2f, turns: f32) -> vec2f {
    let way = vec2f(cos(TAU * turns), sin(TAU * turns));
    return vec2f(dot(at, way), at.y * way.x - at.x * way.y);
}

// How far inside a splat a point is, in the splat's radii.
fn splat(at: vec2f, seed: f32, run: f32) -> f32 {
    var field = 0.72 - length(at);
    let sector = floor(atan2(at.y, at.x) / TAU * 11.0);
    // Only the two nearest arms and drips can reach a point.
    for (var i = 0; i < 2; i++) {
        let arm = (sector + f32(i) + 11.0) % 11.0;
        let own = hash3_at(vec3f(arm, seed, 0.0));
        let q = turned(at, (arm + 0.5 * own.z - 0.25) / 11.0);
        // Arms 2 and 3 point down, where the drips need room.
        let room = f32(abs(arm - 2.5) > 1.0);
        let reach = 0.7 + room * (0.1 + 0.8 * own.x * own.x);
        let drop = 0.07 + 0.09 * own.y;
        field = melt(field, thread(q, reach, drop), 0.12);
        let flung = q - vec2f(reach + 0.3 + 0.25 * own.z, 0);
        field = max(field, 0.2 - 1.2 * drop - length(flung));

        let lane = clamp(floor(at.x / 0.36) + f32(i), -1, 1);
        let wet = hash3_at(vec3f(lane, seed, 1.0));
        let down = vec2f(at.y, at.x - 0.36 * lane);
        let fall = 0.7 + run * 3.0 * wet.x;
        field = melt(field, thread(down, fall, 0.085), 0.08);
    }
    // A flat top lets holes open in the middle as it dries.
    return min(field, 0.22);
}

// A brick grid of motifs: their alpha, and their paint.
fn memphis(point: vec2f) -> vec2f {
    var grid = 15.0 * point + 16.0 * cycle(40.0);
    grid.x += 0.5 * floor(grid.y);
    let cell = floor(grid) - 8.0 * floor(grid / 8.0);
    let own = hash3_at(vec3f(cell, 2.0));
    let at = turned(fract(grid) - 0.5, own.x);
    let end = max(abs(at.x) - 0.38, 0.0);
    let squiggle = 0.7 * at.y - 0.075 * sin(14.0 * at.x);
    let zigzag = at.y - 0.5 * abs(fract(at.x * 2.6) - 0.5);
    var motifs = array(
        length(vec2f(end, squiggle)) - 0.06,
        max(0.866 * abs(at.x) + 0.5 * at.y, -at.y) - 0.19,
        length(abs(at) - 0.16) - 0.09,
        max(0.7 * abs(zigzag + 0.125), end + 0.03) - 0.055,
        abs(length(at) - 0.21) - 0.065);
    let gap = motifs[i32(cell.x + 2.0 * cell.y) % 5] / 15.0;
    let ink = saturate(0.5 - gap * picture_size().y);
    return vec2f(ink, floor(4.0 * own.y));
}

fn screen(pixel: Pixel, p: Params) -> vec3f {
    let size = picture_size();
    let point = (pixel.uv - 0.5) * size / size.y;
    let noise = simplex(vec3f(point * 1.3 / p.size, 0.5));
    let pattern = memphis(point);
    var paints = array(p.paint, YELLOW, PINK, MINT);
    var color = pixel.color;
    for (var i = 0u; i < 8u; i++) {
        let stagger = (f32(i) + 0.1) / f32(p.count);
        let time = 8.0 * cycle(8.0 * p.life) + stagger;
        let age = fract(time);
        let seed = floor(time) % 8.0 + 8.0 * f32(i);
        let own = hash3(u32(seed));
        // They land round the rim, clear of the subject.
        let turns = 0.382 * f32(i) + 0.06 * own.x + 0.4;
        let rim = turned(vec2f(0.39, 0.0), turns);
        let burst = 1.001 - exp(-14.0 * age * p.life);
        let radius = p.size * (0.8 + 0.4 * own.y) * burst;
        let at = (point - rim * size / size.y) / radius;
        if i >= p.count || length(at) > 4.0 { continue; }
        let run = p.drips * sqrt(age);
        let field = splat(at + 0.008 * noise, seed, run);
        // Alpha is field > threshold. Raising the threshold
        // unevenly makes the paint evaporate.
        let dry = saturate(3.5 * age - 2.5);
        let threshold = max(0.3 * noise + dry - 0.3, 0.0);
        let depth = (field - threshold) * radius * size.y;
        let line = 0.12 * p.outline * radius * size.y;
        // A motif in the splat's own paint would not show.
        let k = u32(pattern.y);
        let ink = select(paints[k], CREAM, k == i % 4u);
        let paint = mix(paints[i % 4u], ink, pattern.x);
        let edge = select(p.paint, CREAM, i % 4u == 0u);
        color = mix(color, edge, saturate(depth + line));
        color = mix(color, paint, saturate(depth));
    }
    return color;
}
