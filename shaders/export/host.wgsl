// What an export has in place of the prelude's parts of the same names, which only Scumble's engine can feed.

/// The time in seconds. Wrap it at 3600, or it loses precision as hours pass.
@group(0) @binding(1) var<uniform> engine_seconds: f32;

/// The held frame: at 5 fps it counts 0, 1, 2, 3, 4 each second, then starts again.
fn held_frame() -> u32 {
    return u32(fract(engine_seconds + 1e-4) * engine_held_rate);
}

/// Continuous time in seconds. It returns to 0 each hour; `cycle` hides that jump.
fn seconds() -> f32 {
    return engine_seconds;
}

/// Rises from 0 to 1 about once in `period` seconds, for ever, at a steady pace.
fn cycle(period: f32) -> f32 {
    let turns = max(round(3600.0 / period), 1.0);
    return fract(engine_seconds * (turns / 3600.0));
}

/// Where to read the picture and its depth. If your render targets start at the bottom, flip Y here.
fn engine_uv_on_tile(uv: vec2f) -> vec2f {
    return uv;
}

/// What the pass before this one gave. For the first, bind the picture.
fn pass_at(uv: vec2f) -> vec4f {
    return textureSampleLevel(engine_pass, engine_edge_sampler, engine_uv_on_tile(uv), 0.0);
}

/// The width and height of what `pass_at` reads, in texels.
fn pass_size() -> vec2f {
    return vec2f(textureDimensions(engine_pass));
}

/// How much sun reaches a point, 0 to 1, counting cast shadows only. Read your own shadow map here.
fn sunlight_at(position: vec3f, normal: vec3f) -> f32 {
    return 1.0;
}

/// The mean of a field, from 16 by 16 of its texels.
fn field_mean(field: texture_2d<f32>) -> vec4f {
    var sum = vec4f(0.0);
    for (var i = 0; i < 256; i++) {
        sum += field_texel(field, (2 * vec2i(i & 15, i >> 4u) + 1) * field_size(field) / 32);
    }
    return sum / 256.0;
}

/// The set of lamps that may reach a point. This is all of them; put your own culling here.
fn lamps_near(position: vec3f) -> vec4u {
    return all_lamps();
}
