// What is the same for everything in a frame. Names that start with `engine_` or
// `Engine` are private: techniques reach them through the functions below.

struct EngineFrame {
    // The camera's projection, times its view.
    clip_from_world: mat4x4f,
    // In metres from the shadow map's top left corner and near plane.
    sun_from_world: mat4x4f,
    // x and y are coordinates on the contact map; z rises from 0 on the ground to 1 where contact ends.
    contact_from_world: mat4x4f,
    // Where the camera is in the world.
    eye: vec3f,
    held_frame: u32,
    // The direction towards the sun, of length 1.
    sun_direction: vec3f,
    // How deep the shadow map's view is, in metres.
    shadow_depth: f32,
    // The sun's colour and strength, linear.
    sun_color: vec3f,
    // The shadow map's side, in texels.
    shadow_map_size: f32,
    // Light from the sky, which reaches shadows too.
    ambient: vec3f,
    view: u32,
    // The hue that shadows lean to, linear.
    shadow_tint: vec3f,
    eye_distance: f32,
    // The width and height of the picture, in pixels.
    picture_size: vec2f,
    // The width and height of one texel of the shadow map, in metres.
    shadow_texel: vec2f,
    // The inverse of the camera's projection times its view, for depths from 0 at the near plane to 1 at the far one.
    world_from_clip: mat4x4f,
    // The least X and Z of the square that fields cover, and its width.
    area: vec3f,
    // How many things float on the water.
    float_count: u32,
    // The middle and the radius of each.
    floats: array<vec4f, 8>,
    // A picture too large for the device is drawn in tiles. A point's place on this one is uv * xy + zw.
    tile: vec4f,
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

fn engine_uv_on_tile(uv: vec2f) -> vec2f {
    return uv * engine_frame.tile.xy + engine_frame.tile.zw;
}

fn engine_clip_of(position: vec3f) -> vec4f {
    let clip = engine_frame.clip_from_world * vec4f(position, 1.0);
    let shift = (engine_frame.tile.xy + 2.0 * engine_frame.tile.zw - 1.0) * vec2f(1.0, -1.0);
    return vec4f(clip.xy * engine_frame.tile.xy + shift * clip.w, clip.zw);
}
