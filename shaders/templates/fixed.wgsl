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

// A field's mean is the mean of its rows, and then of that one column.
@fragment
fn engine_mean_across(in: EngineCover) -> @location(0) vec4f {
    return engine_mean(vec2i(0, i32(in.at.y)), vec2i(1, 0), textureDimensions(engine_source).x);
}

@fragment
fn engine_mean_down(in: EngineCover) -> @location(0) vec4f {
    return engine_mean(vec2i(0), vec2i(0, 1), textureDimensions(engine_source).y);
}

fn engine_mean(start: vec2i, along: vec2i, count: u32) -> vec4f {
    var sum = vec4f(0.0);
    for (var i = 0; i < i32(count); i++) {
        sum += engine_load(start + i * along);
    }
    return sum / f32(count);
}

struct EngineFieldView {
    // Picks one channel. With none, red, green and blue show together.
    channel: vec4f,
    picture_size: vec2f,
    range: f32,
    padding: f32,
}

@group(1) @binding(0) var<uniform> engine_field_view: EngineFieldView;

// The field fills the largest square that fits. One channel is orange above 0 and blue below it.
@fragment
fn engine_display_field(in: EngineCover) -> @location(0) vec4f {
    let view = engine_field_view;
    let uv = (in.at.xy - 0.5 * view.picture_size) / min(view.picture_size.x, view.picture_size.y) + 0.5;
    if any(uv != saturate(uv)) {
        return vec4f(0.11, 0.095, 0.135, 1.0);
    }
    let side = f32(textureDimensions(engine_source).x);
    let value = engine_load(vec2i(min(uv * side, vec2f(side - 1.0)))) / view.range;
    if all(view.channel == vec4f(0.0)) {
        return vec4f(abs(value.rgb), 1.0);
    }
    let chosen = dot(value, view.channel);
    return vec4f(select(vec3f(0.2, 0.6, 1.0), vec3f(1.0, 0.6, 0.2), chosen > 0.0) * saturate(abs(chosen)), 1.0);
}

@fragment
fn engine_copy(in: EngineCover) -> @location(0) vec4f {
    return engine_load(vec2i(in.at.xy));
}

// An image as the start of a painted field, whose sampler cannot blend. Where it is clear, the field is 0.
@fragment
fn engine_stretch(in: EngineCover) -> @location(0) vec4f {
    let size = vec2f(textureDimensions(engine_source));
    let point = clamp(in.uv * size - 0.5, vec2f(0.0), size - 1.0);
    var sum = vec4f(0.0);
    for (var corner = 0; corner < 4; corner++) {
        let step = vec2i(corner & 1, corner >> 1u);
        let share = mix(1.0 - fract(point), fract(point), vec2f(step));
        let texel = engine_load(vec2i(point) + step);
        sum += share.x * share.y * vec4f(texel.rgb * texel.a, texel.a);
    }
    return sum;
}
