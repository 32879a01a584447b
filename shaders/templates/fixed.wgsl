// The passes that hold no technique. Each reads one texture.

@group(0) @binding(0) var engine_source: texture_2d<f32>;

fn engine_load(at: vec2i) -> vec4f {
    return textureLoad(engine_source, clamp(at, vec2i(0), vec2i(textureDimensions(engine_source)) - 1), 0);
}

// Rounding here, not in the hardware, gives the same bytes on every back end.
fn engine_display_bytes(at: vec4f) -> vec3f {
    return floor(srgb_from_linear(saturate(engine_load(vec2i(at.xy)).rgb)) * 255.0 + 0.505) / 255.0;
}

@fragment
fn engine_display(in: EngineCover) -> @location(0) vec4f {
    return vec4f(engine_display_bytes(in.at), 1.0);
}

// For a target that encodes to sRGB by itself.
@fragment
fn engine_display_linear(in: EngineCover) -> @location(0) vec4f {
    return vec4f(linear_from_srgb(engine_display_bytes(in.at)), 1.0);
}

// Stretches the shadow map over a target of any size.
@fragment
fn engine_show_depth(in: EngineCover) -> @location(0) vec4f {
    let depth = engine_load(vec2i(in.uv * vec2f(textureDimensions(engine_source)))).r;
    return vec4f(linear_from_srgb(vec3f(depth)), 1.0);
}

fn engine_blur(at: vec4f, along: vec2i) -> f32 {
    var sum = 0.0;
    for (var i = -6; i <= 6; i++) {
        sum += f32(7 - abs(i)) * engine_load(vec2i(at.xy) + i * along).r;
    }
    return sum / 49.0;
}

// The first half of the blur also turns height above the ground into closeness to it.
@fragment
fn engine_blur_across(in: EngineCover) -> @location(0) vec4f {
    return vec4f(1.0 - engine_blur(in.at, vec2i(1, 0)));
}

@fragment
fn engine_blur_down(in: EngineCover) -> @location(0) vec4f {
    return vec4f(engine_blur(in.at, vec2i(0, 1)));
}
