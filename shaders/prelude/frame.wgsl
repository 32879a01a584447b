// What is the same for everything in a frame. Names that start with `engine_` or
// `Engine` are private: techniques reach them through the functions below.

struct EngineFrame {
    clip_from_world: mat4x4f,
    // In metres from the shadow map's top left corner and near plane.
    sun_from_world: mat4x4f,
    // x and y are coordinates on the contact map; z rises from 0 on the ground to 1 where contact ends.
    contact_from_world: mat4x4f,
    eye: vec3f,
    held_frame: u32,
    sun_direction: vec3f,
    shadow_depth: f32,
    sun_color: vec3f,
    shadow_map_size: f32,
    ambient: vec3f,
    view: u32,
    shadow_tint: vec3f,
    eye_distance: f32,
    picture_size: vec2f,
    // The width and height of one texel of the shadow map, in metres.
    shadow_texel: vec2f,
    world_from_clip: mat4x4f,
    // The least X and Z of the square that fields cover, and its width.
    area: vec3f,
    float_count: u32,
    // The middle and the radius of each.
    floats: array<vec4f, 8>,
}

@group(0) @binding(0) var<uniform> engine_frame: EngineFrame;

/// Where the camera is in the world.
fn eye_position() -> vec3f {
    return engine_frame.eye;
}

/// The direction towards the sun, of length 1.
fn sun_direction() -> vec3f {
    return engine_frame.sun_direction;
}

/// The width and height of the picture, in pixels.
fn picture_size() -> vec2f {
    return engine_frame.picture_size;
}

/// The sun's colour and strength, linear.
fn sun_color() -> vec3f {
    return engine_frame.sun_color;
}

/// A point moved right and up as the camera sees it, in metres. This is how a particle faces the eye.
fn facing_eye(position: vec3f, offset: vec2f) -> vec3f {
    let rows = transpose(engine_frame.clip_from_world);
    return position + normalize(rows[0].xyz) * offset.x + normalize(rows[1].xyz) * offset.y;
}
