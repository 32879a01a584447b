// The entry point of one screen technique. The linker writes `engine_screen_hook`, and an entry point for its passes.

fn engine_pixel_uv(in: EngineCover) -> vec2f {
    let corner = round(-engine_frame.tile.zw / engine_frame.tile.xy * picture_size());
    return (in.at.xy + corner) / picture_size();
}

// One NaN would spread through every pass that blurs it.
fn engine_kept(value: vec4f) -> vec4f {
    return vec4f(engine_finite(value.rgb), engine_finite(value.aaa).x);
}

fn engine_screen_color(in: EngineCover) -> vec4f {
    engine_pass_is_sized = engine_last_pass_is_sized;
    let uv = engine_pixel_uv(in);
    let mark = textureLoad(engine_picture, vec2i(in.at.xy), 0).a;
    return engine_marked(engine_screen_hook(Pixel(picture_at(uv), uv)), mark);
}

@fragment
fn engine_screen(in: EngineCover) -> @location(0) vec4f {
    return engine_screen_color(in);
}
