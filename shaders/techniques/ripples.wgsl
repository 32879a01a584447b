//! Ripples
//! Treats the water as a sheet of tiny springs, each
//! pulled towards its neighbours. Drag in it to stir.
//! @credit(Trouble on Beryl Isle, by VGDev)
//! @field(ripples, size = 256, replay = 240, range = 0.05)
//! @channels(Height, Velocity, Foam, Water)
//! @texture(gusts, simplex) The breeze that ruffles the water.

struct Params {
    /// How hard neighbours pull. Waves travel at its square
    /// root, and past 2 the springs would fly apart.
    /// @range(0.02, 1.5) @default(0.25) @log
    stiffness: f32,
    /// The share of its speed that water keeps each tick.
    /// @range(0.95, 0.999) @default(0.991) @step(0.001)
    damping: f32,
    /// A weak pull back to the resting level.
    /// @range(0, 0.01) @default(0.0005)
    settle: f32,
    /// How hard the breeze pushes.
    /// @range(0, 3) @default(1)
    breeze: f32,
    /// How hard the pointer pushes.
    /// @range(0, 3) @default(1)
    push: f32,
    /// How much that push beats, which makes a train of rings.
    /// @range(0, 2) @default(1.3)
    throb: f32,
}

// A neighbour's height. A wall stands as high as the
// water beside it, which is what turns a wave back.
fn beside(cell: Cell, x: i32, y: i32) -> f32 {
    let texel = cell.texel + vec2i(x, y);
    let other = field_texel(ripples, texel);
    return mix(cell.value.r, other.r, other.a);
}

fn simulate(cell: Cell, p: Params) -> vec4f {
    let ground = ground_at(cell.position);
    if ground.water_depth < 0.02 {
        return vec4f(0.0);
    }
    let height = cell.value.r;
    let around = 0.25 * (beside(cell, 1, 0)
        + beside(cell, -1, 0)
        + beside(cell, 0, 1)
        + beside(cell, 0, -1));

    // Hooke's law: the pull grows with the stretch.
    var force = p.stiffness * (around - height);
    force -= p.settle * height;

    // Two gusts slide over each other.
    let at = cell.position.xz / 9.0;
    let gust = sample_sharp(gusts, at + cycle(11.0)).r
        - sample_sharp(gusts, 1.3 * at.yx - cycle(9.0)).g;
    // The breeze rocks floats too, and they send out rings.
    let beat = sin(6.2832 * cycle(0.42));
    let rim = 6.0 * distance_to_floats(cell.position);
    let rocking = beat * max(1.0 - rim * rim, 0.0);
    force += p.breeze * (0.0002 * gust + 0.0009 * rocking);

    // A dent with a raised rim, which adds no water.
    var churn = 0.0;
    let brush = cell.brush;
    if brush.is_down {
        let offset = cell.position.xz - brush.position.xz;
        let r2 = 2.0 * dot(offset, offset)
            / (brush.radius * brush.radius);
        // A quick drag has less time, so it presses harder.
        let moved = distance(brush.position, brush.previous);
        let haste = 1.0 + min(35.0 * moved, 6.0);
        let press = p.push * (haste + 1.6 * p.throb * beat);
        force -= 0.0037 * press * (1.0 - r2) * exp(-r2);
        churn = p.push * exp(-0.5 * r2);
    }

    // The open sea swallows waves before the field ends.
    let shore = saturate(field_margin(cell.position) / 1.5);
    let kept = p.damping * mix(0.85, 1.0, shore);
    let velocity = kept * (cell.value.g + force);
    let foam = max(0.985 * cell.value.b, churn);
    return vec4f(height + velocity, velocity, foam, 1.0);
}
