//! Wipe
//! Covers the picture from corner to corner, by cutting off
//! a diagonal ramp as if it were alpha.
//! @credit(Trouble on Beryl Isle, by VGDev)

struct Params {
    /// The cutoff: 0 covers nothing, and 1 everything.
    /// @range(0, 1) @default(0.3)
    progress: f32,
    /// How often it wipes in and out by itself. At 0 it
    /// stays where `progress` puts it.
    /// @range(0, 0.5) @default(0) @unit(Hz)
    speed: f32,
    /// How deep the edge's trim is. At 0 the cut is straight.
    /// @range(0, 1) @default(0.6)
    edge: f32,
    /// The shape of the trim.
    /// @enum(Streaks, Waves, Zigzag) @default(Streaks)
    style: u32,
    /// The colour that is left once the edge has passed.
    /// @color @default(#4630b8)
    cover: vec3f,
    /// The colour of the band just ahead of it.
    /// @color @default(#ff6fa8)
    trim: vec3f,
}

const CREAM = vec3f(1.0, 0.9, 0.75);
const YELLOW = vec3f(1.0, 0.64, 0.05);
const LANE = 0.07;

// How far a band's edge sticks out at a point along it, in
// picture heights. The answer is within 0.2 of 0.
fn bulge(along: f32, band: f32, p: Params) -> f32 {
    let turn = 6.2832 * cycle(6.0);
    if p.style == 1u {
        return 0.07 * sin(9.0 * along + turn + 0.9 * band)
            + 0.03 * sin(17.0 * along - turn + 1.7 * band);
    }
    if p.style == 2u {
        let tooth = fract(5.0 * along + cycle(6.0));
        return 0.3 * abs(tooth - 0.5) - 0.075;
    }
    // Lanes take turns to lead and to lag, so their round
    // ends join into one line.
    let lane = floor(along / LANE);
    let side = 4.0 * fract(0.5 * lane) - 1.0;
    let own = hash3_at(vec3f(lane, 0.0, 0.0));
    let phase = turn + 6.2832 * own.y + 0.7 * band;
    let sway = 0.5 + 0.5 * sin(phase);
    let x = 2.0 * fract(along / LANE) - 1.0;
    let tip = 0.8 * LANE * sqrt(saturate(1.0 - x * x));
    return side * (tip + 0.14 * sqrt(own.x) * sway);
}

// How much of a pixel a band covers. The sides of streaks are
// steps, so it takes three samples to smooth them.
fn covered(at: vec2f, band: f32, p: Params) -> f32 {
    let pixel = 1.0 / picture_size().y;
    let lead = 0.2 - 0.11 * band;
    var sum = 0.0;
    for (var i = 0; i < 3; i++) {
        let along = at.x + f32(i - 1) * pixel / 3.0;
        let trim = p.edge * (lead + bulge(along, band, p));
        sum += saturate((at.y + trim) / pixel + 0.5);
    }
    return sum / 3.0;
}

fn screen(pixel: Pixel, p: Params) -> vec3f {
    let size = picture_size();
    let at = pixel.uv * size / size.y;
    let slope = 0.5 * vec2f(size.y / size.x, 1.0);
    let along = dot(at, normalize(vec2f(slope.y, -slope.x)));

    // From 1 to 2 the cover leaves the way that it was going.
    var time = p.progress;
    if p.speed > 0.0 {
        time = (time + 2.0 * cycle(1.0 / p.speed)) % 2.0;
    }
    let ramp = 0.5 * (pixel.uv.x + pixel.uv.y);
    // The trim needs room to start and end out of sight.
    let room = 0.4 * p.edge * length(slope);
    let cutoff = mix(-room, 1.0 + room, time - f32(time > 1));
    let side = select(1.0, -1.0, time > 1.0);
    let depth = side * (cutoff - ramp) / length(slope);

    // Halftone dots shrink away behind the edge, and are gone
    // by the time that the cover is complete.
    let grid = 30.0 * vec2f(along, dot(at, normalize(slope)));
    let fade = p.edge * saturate(6.0 * abs(time - 1.0));
    let radius = fade * (0.66 - 1.2 * max(depth, 0.0));
    let spot = length(fract(grid) - 0.5);
    let dots = saturate((radius - spot) * size.y / 30.0);
    let cover = mix(p.cover, p.trim, 0.22 * dots);

    // Light to dark, so that a passing edge does not flicker.
    var inks = array(CREAM, YELLOW, p.trim, cover);
    var color = pixel.color;
    for (var i = 0; i < 4; i++) {
        let alpha = covered(vec2f(along, depth), f32(i), p);
        let is_drawn = i == 3 || p.edge > 0.0;
        color = mix(color, inks[i], alpha * f32(is_drawn));
    }
    return color;
}
