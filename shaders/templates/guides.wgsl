// What the set-building tools draw with no technique: ghosts, and the picking and zones views.

struct EngineMarked {
    world_from_local: mat4x4f,
    unused: vec4u,
    more_unused: vec3u,
    // 1 if it is paintable, 2 for an area's detail, 3 for its proxy, and otherwise 0.
    mark: u32,
}

@group(1) @binding(0) var<uniform> engine_object: EngineMarked;

struct EngineGuide {
    @builtin(position) clip: vec4f,
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
}

@vertex
fn engine_vertex(
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(5) place: vec4f,
    @location(6) turn: vec4f,
) -> EngineGuide {
    let at = engine_object.world_from_local * vec4f(place.xyz + place.w * engine_turned(turn, position), 1.0);
    let facing = engine_object.world_from_local * vec4f(engine_turned(turn, normal), 0.0);
    return EngineGuide(engine_clip_of(at.xyz), at.xyz, facing.xyz);
}

fn engine_clay(normal: vec3f) -> f32 {
    return 0.55 + 0.3 * dot(normal, sun_direction()) + 0.15 * normal.y;
}

@fragment
fn engine_ghost(in: EngineGuide) -> @location(0) vec4f {
    let normal = normalize(in.normal);
    let rim = 1.0 - abs(dot(normal, normalize(eye_position() - in.position)));
    let lit = engine_clay(normal);
    let green = mix(vec3f(0.0, 0.16, 0.12), vec3f(0.107, 1.0, 0.337), lit * lit) + 0.3 * rim * rim * rim;
    return vec4f(green, 1.0) * (0.72 + 0.2 * rim);
}

// A paintable surface has its normal for a colour, and a line at each metre of X, Y and Z in red, green and blue.
@fragment
fn engine_marks(in: EngineGuide) -> @location(0) vec4f {
    let normal = normalize(in.normal);
    let pixel = fwidth(in.position) + 1e-6;
    let near_line = saturate(1.2 - abs(fract(in.position + 0.5) - 0.5) / pixel);
    let lines = near_line * saturate(1.5 - 6.0 * pixel) * step(abs(normal), vec3f(0.98));
    let facing = 0.5 + 0.5 * normal;
    let ruled = mix(facing * facing, 0.35 * lines, 0.8 * max(lines.x, max(lines.y, lines.z)));
    switch engine_object.mark {
        case 1u: { return vec4f(ruled, 1.0); }
        case 2u: { return vec4f(vec3f(0.16, 0.85, 0.4) * engine_clay(normal), 1.0); }
        case 3u: { return vec4f(vec3f(1.0, 0.42, 0.1) * engine_clay(normal), 1.0); }
        default: { return vec4f(vec3f(0.17, 0.155, 0.22) * engine_clay(normal), 1.0); }
    }
}
