// The entry point of one screen technique. The linker writes `engine_screen_hook`.

@fragment
fn engine_screen(in: EngineCover) -> @location(0) vec4f {
    let uv = in.at.xy / picture_size();
    return vec4f(engine_finite(engine_screen_hook(Pixel(picture_at(uv), uv))), 1.0);
}
