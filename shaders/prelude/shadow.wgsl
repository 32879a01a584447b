// The sun's shadow map, and the blurred map of what is close to the ground.

@group(0) @binding(4) var engine_shadow_map: texture_depth_2d;
@group(0) @binding(5) var engine_shadow_sampler: sampler_comparison;
@group(0) @binding(6) var engine_contact_map: texture_2d<f32>;

/// How much sun reaches a point of a surface, 0 to 1, counting cast shadows only.
fn sunlight_at(position: vec3f, normal: vec3f) -> f32 {
    let size = engine_frame.shadow_map_size;
    let facing = normalize((engine_frame.sun_from_world * vec4f(normal, 0.0)).xyz);
    let point = (engine_frame.sun_from_world * vec4f(position, 1.0)).xyz + 1.5 * facing;
    if any(point.xy < vec2f(0.0)) || any(point.xy > vec2f(size)) {
        return 1.0;
    }
    // Each tap compares against the surface's own plane, so a wide filter brings no acne.
    let slope = facing.xy / max(-facing.z, 0.2);
    let bias = 0.5 + 0.75 * (abs(slope.x) + abs(slope.y));

    // A tent six texels wide, from nine bilinear taps that each weigh two texels a side.
    let base = floor(point.xy - 0.5) + 0.5;
    let f = point.xy - base;
    var weights = array(3.0 - 2.0 * f, vec2f(5.0), 1.0 + 2.0 * f);
    var offsets = array((2.0 - f) / weights[0] - 2.0, (2.0 + f) / 5.0, f / weights[2] + 2.0);
    var lit = 0.0;
    for (var y = 0; y < 3; y++) {
        for (var x = 0; x < 3; x++) {
            let tap = base + vec2f(offsets[x].x, offsets[y].y);
            let depth = (point.z + dot(slope, tap - point.xy) - bias) * engine_frame.shadow_depth_per_texel;
            lit += weights[x].x * weights[y].y
                * textureSampleCompareLevel(engine_shadow_map, engine_shadow_sampler, tap / size, min(depth, 1.0));
        }
    }
    return saturate(lit / 81.0);
}

// The ground takes all of the contact map, and so do the feet of things that stand on it.
// What faces up from even a little higher is the top of something thin, and takes none.
fn engine_contact(position: vec3f, normal: vec3f) -> f32 {
    let point = (engine_frame.contact_from_world * vec4f(position, 1.0)).xyz;
    let around = textureSampleLevel(engine_contact_map, engine_edge_sampler, point.xy, 0.0).r;
    let is_top = saturate(1.5 * normal.y) * saturate(80.0 * position.y);
    return saturate(1.6 * around) * (1.0 - is_top) * (1.0 - smoothstep(0.0, 0.5, point.z));
}
