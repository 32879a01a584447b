// One triangle that covers the whole target.

struct EngineCover {
    @builtin(position) at: vec4f,
    @location(0) uv: vec2f,
}

@vertex
fn engine_cover(@builtin(vertex_index) corner: u32) -> EngineCover {
    let uv = 2.0 * vec2f(f32(corner & 1u), f32(corner >> 1u));
    return EngineCover(vec4f(2.0 * uv.x - 1.0, 1.0 - 2.0 * uv.y, 0.0, 1.0), uv);
}
