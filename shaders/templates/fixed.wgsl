// The passes that hold no technique. Each reads one texture.

@group(0) @binding(0) var engine_source: texture_2d<f32>;
@group(0) @binding(1) var engine_nearest: sampler;

// Not `textureLoad`: on WebGL2 a depth texture reads as 0 unless a nearest sampler is bound.
fn engine_load(at: vec2i) -> vec4f {
    let uv = (vec2f(at) + 0.5) / vec2f(textureDimensions(engine_source));
    return textureSampleLevel(engine_source, engine_nearest, uv, 0.0);
}

// Rounding here, not in the hardware, gives the same bytes on every back end. Linear 0.5 is
// 187.516, so the rounding leans up by more than a GPU's `pow` may be out.
@fragment
fn engine_display(in: EngineCover) -> @location(0) vec4f {
    let encoded = srgb_from_linear(saturate(engine_load(vec2i(in.at.xy)).rgb));
    return vec4f(floor(encoded * 255.0 + 0.505) / 255.0, 1.0);
}

// For views of numbers, which are not light and so are not encoded.
@fragment
fn engine_display_data(in: EngineCover) -> @location(0) vec4f {
    return vec4f(engine_load(vec2i(in.at.xy)).rgb, 1.0);
}

@fragment
fn engine_display_depth(in: EngineCover) -> @location(0) vec4f {
    return vec4f(textureSampleLevel(engine_source, engine_nearest, in.uv, 0.0).rrr, 1.0);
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
