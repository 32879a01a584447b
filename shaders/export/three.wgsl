// What the three.js page has in place of those parts of the scene's template that it has no use for.

fn engine_clip_of(position: vec3f) -> vec4f {
    return engine_frame.clip_from_world * vec4f(position, 1.0);
}

// This page draws nothing through water.
fn engine_behind(position: vec3f) -> vec2f {
    return vec2f(0.5);
}
