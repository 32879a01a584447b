// From a surface to its colour, for objects and instances alike.

fn engine_default_light(l: Light, s: Surface) -> vec3f {
    let direct = l.color * l.visibility * max(dot(s.normal, l.direction), 0.0);
    return s.albedo * (direct + l.ambient * (1.0 - 0.6 * s.contact));
}

// The cases follow the renderer's `View`.
fn engine_view(color: vec3f, s: Surface) -> vec3f {
    switch engine_frame.view {
        case 1u: { return s.albedo; }
        case 2u: { return s.shadow_albedo; }
        case 3u: { return s.normal * 0.5 + 0.5; }
        case 4u: { return vec3f(0.5 * distance(s.position, engine_frame.eye) / engine_frame.eye_distance); }
        case 5u: { return vec3f(s.sunlight); }
        case 6u: { return vec3f(s.contact); }
        default: { return color; }
    }
}

fn engine_lit(s: Surface) -> vec3f {
    let sun = Light(sun_direction(), engine_frame.sun_color, s.sunlight, engine_frame.ambient);
    return engine_view(engine_shade_chain(engine_light(sun, s) + s.emission, s), s);
}
