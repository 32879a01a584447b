// The sun's shadow map, and the blurred map of what is close to the ground.

@group(0) @binding(4) var engine_shadow_map: texture_depth_2d;
@group(0) @binding(5) var engine_shadow_sampler: sampler_comparison;
@group(0) @binding(6) var engine_contact_map: texture_2d<f32>;

/// How much sun reaches a point of a surface, 0 to 1, counting cast shadows only.
fn sunlight_at(position: vec3f, normal: vec3f) -> f32 {
    let texel = engine_frame.shadow_texel;
    let margin = min(texel.x, texel.y);
    let facing = (engine_frame.sun_from_world * vec4f(normal, 0.0)).xyz;
    let metres = (engine_frame.sun_from_world * vec4f(position, 1.0)).xyz + 1.5 * margin * facing;
    let point = metres.xy / texel;

    // Each tap compares against the surface's own plane, so a wide filter brings no acne.
    let slope = texel * facing.xy / max(-facing.z, 0.1);
    let bias = 0.5 * margin + 0.6 * (abs(slope.x) + abs(slope.y));
    // Beyond the map, whatever reaches its edge shades everything.
    let is_beyond = any(point < vec2f(0.0)) || any(point > vec2f(engine_frame.shadow_map_size));
    let plane = select(vec3f(slope, metres.z - bias) / engine_frame.shadow_depth, vec3f(0.0, 0.0, 1.0), is_beyond);

    // A tent six texels wide, from nine bilinear taps that each weigh two texels a side.
    let f = fract(point - 0.5);
    let x = engine_tent(f.x);
    let y = engine_tent(f.y);
    let rows = vec3f(
        engine_shadow_row(point, x[0], y[0].x, plane, x[1]),
        engine_shadow_row(point, x[0], y[0].y, plane, x[1]),
        engine_shadow_row(point, x[0], y[0].z, plane, x[1]),
    );
    return saturate(dot(rows, y[1]));
}

fn engine_sunlight_tap(position: vec3f) -> f32 {
    let metres = (engine_frame.sun_from_world * vec4f(position, 1.0)).xyz;
    let uv = metres.xy / (engine_frame.shadow_texel * engine_frame.shadow_map_size);
    let depth = min((metres.z - 2.0 * length(engine_frame.shadow_texel)) / engine_frame.shadow_depth, 1.0);
    return textureSampleCompareLevel(engine_shadow_map, engine_shadow_sampler, uv, depth);
}

// The offsets of three taps from the point, and their weights.
fn engine_tent(f: f32) -> mat2x3f {
    let weights = vec3f(3.0 - 2.0 * f, 5.0, 1.0 + 2.0 * f);
    return mat2x3f(vec3f(2.0 - f, 2.0 + f, f) / weights + vec3f(-2.0, 0.0, 2.0) - f, weights / 9.0);
}

fn engine_shadow_row(center: vec2f, x: vec3f, y: f32, plane: vec3f, weights: vec3f) -> f32 {
    let u = (center.x + x) / engine_frame.shadow_map_size;
    let v = (center.y + y) / engine_frame.shadow_map_size;
    let depth = min(plane.x * x + plane.y * y + plane.z, vec3f(1.0));
    return dot(weights, vec3f(
        textureSampleCompareLevel(engine_shadow_map, engine_shadow_sampler, vec2f(u.x, v), depth.x),
        textureSampleCompareLevel(engine_shadow_map, engine_shadow_sampler, vec2f(u.y, v), depth.y),
        textureSampleCompareLevel(engine_shadow_map, engine_shadow_sampler, vec2f(u.z, v), depth.z),
    ));
}

// The ground takes all of the contact map, and so do the feet of things that stand on it.
// What faces up from even a little higher is the top of something thin, and takes none.
fn engine_contact(position: vec3f, normal: vec3f) -> f32 {
    let point = (engine_frame.contact_from_world * vec4f(position, 1.0)).xyz;
    let is_top = saturate(1.5 * normal.y) * saturate(80.0 * position.y);
    var contact = (1.0 - is_top) * (1.0 - smoothstep(0.0, 0.5, point.z));
    if contact > 0.0 {
        contact *= saturate(1.6 * textureSampleLevel(engine_contact_map, engine_edge_sampler, point.xy, 0.0).r);
    }
    return contact;
}
