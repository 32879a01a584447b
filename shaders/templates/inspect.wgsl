// The passes that show and read back what a probe or the pixel inspector looks at.

struct EngineInspection {
    // The point to read, from 0 to 1.
    at: vec2f,
    // The value that a probe shows at full brightness.
    range: f32,
    // A probe's element: 0 for floats, 1 for signed and 2 for unsigned whole numbers.
    element: u32,
    components: u32,
    // 1 if the probed picture holds places on the probed field, and not values.
    is_on_field: u32,
    // 1 if the source is a field, which fills the largest square that fits the picture.
    source_is_field: u32,
    aspect: f32,
}

@group(0) @binding(0) var engine_source: texture_2d<f32>;
@group(0) @binding(1) var engine_nearest: sampler;
@group(1) @binding(0) var<uniform> engine_inspection: EngineInspection;
@group(1) @binding(1) var engine_probed_picture: texture_2d<u32>;
@group(1) @binding(2) var engine_probed_field: texture_2d<u32>;

const engine_scrambling = vec4u(0x7fd5aa5au, 0u, 0u, 0u);

fn engine_source_at(uv: vec2f) -> vec4f {
    var at = uv;
    if engine_inspection.source_is_field == 1u {
        let size = vec2f(textureDimensions(engine_source));
        let square = (uv - 0.5) * vec2f(engine_inspection.aspect, 1.0) / min(engine_inspection.aspect, 1.0) + 0.5;
        if any(square != saturate(square)) {
            return vec4f(0.0);
        }
        // Its last row holds its mean.
        at = min(square * size.x, vec2f(size.x - 0.5)) / size;
    }
    return textureSampleLevel(engine_source, engine_nearest, at, 0.0);
}

fn engine_texel(probed: texture_2d<u32>, uv: vec2f) -> vec4u {
    let size = vec2f(textureDimensions(probed));
    return textureLoad(probed, vec2i(min(uv * size, size - 1.0)), 0);
}

// Still scrambled, so a first component of 0 means that nothing was recorded.
fn engine_probed_at(uv: vec2f) -> vec4u {
    let bits = engine_texel(engine_probed_picture, uv);
    if engine_inspection.is_on_field == 0u || bits.x == 0u {
        return bits;
    }
    let place = bitcast<vec4f>(bits ^ engine_scrambling).xy;
    return select(vec4u(0u), engine_texel(engine_probed_field, saturate(place)), all(place == saturate(place)));
}

fn engine_hatching(at: vec2f) -> vec4f {
    return select(vec4f(1.0, 0.1, 0.85, 1.0), vec4f(0.3, 0.0, 0.3, 1.0), fract((at.x + at.y) / 10.0) < 0.3);
}

// Where the variable has no value, the picture shows dimly. One number runs from black to white, is blue
// below 0 and turns orange past the range. More are red, green and blue, without their signs.
@fragment
fn engine_display_probe(in: EngineCover) -> @location(0) vec4f {
    let found = engine_probed_at(in.uv);
    if found.x == 0u {
        let grey = luminance(srgb_from_linear(saturate(engine_source_at(in.uv).rgb)));
        return vec4f(mix(vec3f(0.11, 0.095, 0.135), vec3f(0.4, 0.35, 0.5), grey), 1.0);
    }
    let bits = found ^ engine_scrambling;
    var value = vec4f(bits);
    if engine_inspection.element == 1u {
        value = vec4f(bitcast<vec4i>(bits));
    } else if engine_inspection.element == 0u {
        if any((bits & vec4u(0x7f800000u)) == vec4u(0x7f800000u)) {
            return engine_hatching(in.at.xy);
        }
        value = bitcast<vec4f>(bits);
    }
    value /= engine_inspection.range;
    if engine_inspection.components > 1u {
        return vec4f(srgb_from_linear(saturate(abs(value.rgb))), 1.0);
    }
    let tint = select(mix(vec3f(1.0), vec3f(1.0, 0.55, 0.15), saturate(value.x - 1.0)), vec3f(0.2, 0.6, 1.0), value.x < 0.0);
    return vec4f(tint * saturate(abs(value.x)), 1.0);
}

// Drawn over the picture: it keeps only the pixels that were NaN or infinite.
@fragment
fn engine_mark_not_finite(in: EngineCover) -> @location(0) vec4f {
    let value = engine_source_at(in.uv);
    let in_field = any(value == vec4f(engine_was_not_finite));
    if !select(value.a < 0.5, in_field, engine_inspection.source_is_field == 1u) {
        discard;
    }
    return engine_hatching(in.at.xy);
}

// Every back end can read whole numbers back exactly.
@fragment
fn engine_read_source() -> @location(0) vec4u {
    return bitcast<vec4u>(engine_source_at(engine_inspection.at));
}

@fragment
fn engine_read_probe() -> @location(0) vec4u {
    return engine_probed_at(engine_inspection.at);
}

@fragment
fn engine_sample_probe(in: EngineCover) -> @location(0) vec4u {
    return engine_probed_at(in.uv);
}
