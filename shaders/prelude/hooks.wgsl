// What the hooks are given. Copy one and change its fields; never build one by
// position, because these structs gain fields over time.

/// One corner of a triangle, on its way into the picture or a shadow map.
struct Vertex {
    /// Where it is in the world. Y is up.
    position: vec3f,
    /// Which way it faces in the world.
    normal: vec3f,
    /// The mesh's own texture coordinates.
    uv: vec2f,
    /// Where it is on its object. This stays put when the object moves.
    local_position: vec3f,
    /// The origin of its object, in the world.
    pivot: vec3f,
    /// The mesh's vertex colour: linear, white where it has none.
    color: vec4f,
    /// A different whole number for each object.
    seed: u32,
}

/// One pixel's worth of an object.
struct Surface {
    /// Its colour in the light, linear.
    albedo: vec3f,
    /// Its colour in shadow, linear.
    shadow_albedo: vec3f,
    /// Light of its own, added after lighting.
    emission: vec3f,
    /// Below 0.5 the pixel is cut away, from the picture and from shadows.
    alpha: f32,
    /// The brush stroke here, about -0.5 to 0.5. Add it to a threshold to roughen an edge.
    stroke: f32,
    /// 0 for a prop lying on the ground, rising to 1 as it is lifted. A dropped model rests at 0.6.
    focus: f32,
    /// Where it is in the world.
    position: vec3f,
    /// Which way it faces in the world, of length 1.
    normal: vec3f,
    /// The mesh's own texture coordinates.
    uv: vec2f,
    /// 0 in shadow or facing away from the sun, 1 in light, with a soft edge between.
    sunlight: f32,
    /// 0 in the open, rising towards 1 where an object meets the ground.
    contact: f32,
    /// How shiny the material is, 0 to 1.
    gloss: f32,
    /// The direction from here to the eye, of length 1.
    to_eye: vec3f,
    /// Where it is on its object. This stays put when the object moves.
    local_position: vec3f,
    /// Which way it faces on its object, of length 1.
    local_normal: vec3f,
    /// A different whole number for each object.
    seed: u32,
}

/// One light, as a surface sees it.
struct Light {
    /// The direction from the surface to the light, of length 1.
    direction: vec3f,
    /// Its colour and strength, linear.
    color: vec3f,
    /// How much of it arrives, 0 to 1. For the sun this is the surface's `sunlight`.
    visibility: f32,
    /// Light from the sky, which reaches shadows too.
    ambient: vec3f,
}

/// One pixel of the whole picture.
struct Pixel {
    /// Its colour so far, linear.
    color: vec3f,
    /// Where it is: (0, 0) at the top left, (1, 1) at the bottom right.
    uv: vec2f,
}
