//! My simulation
//! Keeps a field of values from tick to tick. Here it is
//! heat, which spreads and cools. Drag with Stir to add some.
//! @field(heat, size = 128, replay = 120)
//! @channels(Heat)

struct Params {
    /// The share of its heat that is kept each tick.
    /// @range(0.9, 1) @default(0.985) @step(0.001)
    kept: f32,
}

fn simulate(cell: Cell, p: Params) -> vec4f {
    let around = field_texel(heat, cell.texel + vec2i(1, 0))
        + field_texel(heat, cell.texel - vec2i(1, 0))
        + field_texel(heat, cell.texel + vec2i(0, 1))
        + field_texel(heat, cell.texel - vec2i(0, 1));
    let spread = p.kept * (cell.value + around) / 5.0;

    // An ember circles the middle, and the pointer is another.
    let turn = 6.283 * cycle(4.0);
    let ember = 0.5 + 0.15 * vec2f(cos(turn), sin(turn));
    let touch = distance_to_brush(cell.brush, cell.position);
    let is_hot = distance(cell.uv, ember) < 0.03
        || (cell.brush.is_down && touch < cell.brush.radius);
    return max(spread, vec4f(f32(is_hot), 0.0, 0.0, 0.0));
}

fn shade(color: vec3f, s: Surface, p: Params) -> vec3f {
    let glow = field_at(heat, s.position).r;
    return mix(color, vec3f(1.5, 0.15, 0.02), glow);
}
