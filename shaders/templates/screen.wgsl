// The entry point of one screen technique. The linker writes `engine_screen_hook`.

fn engine_screen_color(in: EngineCover) -> vec4f {
    let corner = round(-engine_frame.tile.zw / engine_frame.tile.xy * picture_size());
    let uv = (in.at.xy + corner) / picture_size();
    let mark = textureLoad(engine_picture, vec2i(in.at.xy), 0).a;
    return engine_marked(engine_screen_hook(Pixel(picture_at(uv), uv)), mark);
}

@fragment
fn engine_screen(in: EngineCover) -> @location(0) vec4f {
    return engine_screen_color(in);
}
