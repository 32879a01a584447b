//! Ripples
//! Treats the water as a sheet of tiny springs.
//! @field(ripples, replay = 150, range = 0.04)
//! @channels(Height, Velocity)

struct Params {
    /// How hard the pointer presses.
    /// @range(0, 3) @default(1)
    push: f32,
    /// How hard a cell is pulled to its neighbours.
    /// @range(0.02, 1) @default(0.4) @log
    stiffness: f32,
    /// The share of its velocity lost in each tick.
    /// @range(0, 0.1) @default(0.015) @step(0.001)
    damping: f32,
}

fn simulate(cell: Cell, p: Params) -> vec4f {
    // Dry land stays at 0, so waves bounce off it.
    if ground_at(cell.position).water_depth < 0.02 {
        return vec4f(0.0);
    }
    var height = cell.value.r;
    var velocity = cell.value.g;

    let sum = beside(cell, 1, 0) + beside(cell, -1, 0)
        + beside(cell, 0, 1) + beside(cell, 0, -1);
    let pull = p.stiffness * (sum / 4.0 - height);

    velocity += pull;
    velocity *= 1.0 - p.damping;
    height += velocity;

    height -= p.push * finger(cell);
    return vec4f(height, velocity, 0.0, 0.0);
}

// The height of a cell at an offset from this one.
fn beside(cell: Cell, x: i32, y: i32) -> f32 {
    let texel = cell.texel + vec2i(x, y);
    return field_texel(ripples, texel).r;
}

// The pointer dabs at the water like a fingertip.
fn finger(cell: Cell) -> f32 {
    let b = cell.brush;
    let away = distance_to_brush(b, cell.position);
    let dent = 1.0 - smoothstep(0.0, 0.5, away);
    let dab = 0.3 + sin(6.2832 * cycle(0.5));
    return 0.03 * dent * dab * f32(b.is_down);
}
