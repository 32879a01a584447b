// Reading fields. Each is a square of texels over the same part of the world, with its mean in one more row.
// They hold 32-bit floats, which not every GPU can filter, so blending is done here.

/// The width of the square that fields cover, in metres.
fn field_width() -> f32 {
    return engine_frame.area.z;
}

/// Where a point of the world falls on a field: 0 to 1 inside it.
fn field_uv(position: vec3f) -> vec2f {
    return (position.xz - engine_frame.area.xy) / field_width();
}

/// The point of the world, at height 0, that is at a place on a field.
fn field_position(uv: vec2f) -> vec3f {
    let flat = engine_frame.area.xy + uv * field_width();
    return vec3f(flat.x, 0.0, flat.y);
}

/// How far a point is inside the edge of the fields, in metres. Outside, it is negative.
fn field_margin(position: vec3f) -> f32 {
    let offset = abs(field_uv(position) - 0.5);
    return (0.5 - max(offset.x, offset.y)) * field_width();
}

/// How many texels a field has along a side.
fn field_size(field: texture_2d<f32>) -> i32 {
    return i32(textureDimensions(field).x);
}

/// Whether a technique that is running makes this field. If none does, it reads as 0.
fn has_field(field: texture_2d<f32>) -> bool {
    return field_size(field) > 1;
}

/// One texel of a field. Beyond the edge, the edge goes on.
fn field_texel(field: texture_2d<f32>, texel: vec2i) -> vec4f {
    return textureLoad(field, clamp(texel, vec2i(0), vec2i(field_size(field) - 1)), 0);
}

/// A field above or below a point of the world, blended between four texels.
fn field_at(field: texture_2d<f32>, position: vec3f) -> vec4f {
    let last = f32(field_size(field) - 1);
    let point = clamp(field_uv(position) * (last + 1.0) - 0.5, vec2f(0.0), vec2f(last));
    let low = vec2i(point);
    let high = vec2i(min(point + 1.0, vec2f(last)));
    let blend = fract(point);
    let near = mix(textureLoad(field, low, 0), textureLoad(field, vec2i(high.x, low.y), 0), blend.x);
    let far = mix(textureLoad(field, vec2i(low.x, high.y), 0), textureLoad(field, high, 0), blend.x);
    return mix(near, far, blend.y);
}

/// The mean of all a field's texels. A simulate hook gets the mean as it was in the last frame.
fn field_mean(field: texture_2d<f32>) -> vec4f {
    return textureLoad(field, vec2i(0, i32(textureDimensions(field).y) - 1), 0);
}
