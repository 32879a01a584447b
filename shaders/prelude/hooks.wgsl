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
    /// The point that its part grows from, in the world: a leaf's twig, or the origin of one scattered copy.
    anchor: vec3f,
    /// On an instance, what `place` left in `data`. It goes on to the `Surface`.
    data: vec4f,
    /// On a room's tile, the way that its hinge runs through `anchor`, of length 1. Otherwise 0.
    /// The tile faces along `cross(hinge, vec3f(0, 1, 0))`.
    hinge: vec3f,
    /// The number of its room, from 1. Anything else has 0.
    room: u32,
    /// How far its room has opened: 0 lying flat, 1 standing. Anything else has 1.
    opened: f32,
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
    /// The mesh's vertex paint: 1 along a path, and 0 where there is none.
    paint: f32,
    /// The `data` of its vertices.
    data: vec4f,
    /// On water, the point of the picture that shows through. It starts straight behind; move it to refract.
    behind: vec2f,
    /// The number of its room, from 1. Anything else has 0.
    room: u32,
    /// How far its room has opened: 0 lying flat, 1 standing. Anything else has 1.
    opened: f32,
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

/// The pointer on the world, for one tick.
struct Brush {
    /// Where it is, on the ground or the water.
    position: vec3f,
    /// Where it was a tick before.
    previous: vec3f,
    /// In metres.
    radius: f32,
    /// The share of the radius that gets full strength, 0 to 1.
    hardness: f32,
    /// How fast it paints: the higher, the sooner a channel fills.
    strength: f32,
    /// How much of red, green and blue it paints, 0 to 1. All are 0 when it only stirs.
    channels: vec3f,
    /// Whether a stroke is being made.
    is_down: bool,
    /// Whether it is over the world at all, down or not.
    is_over: bool,
    /// Whether it takes paint away.
    erases: bool,
    /// How many seconds ago this was.
    age: f32,
    /// A different whole number for each tick.
    seed: u32,
}

/// One texel of a field, about to take a step.
struct Cell {
    /// What it held after the last step. A field starts at 0.
    value: vec4f,
    /// Where it is: (0, 0) at the least X and Z, (1, 1) at the greatest.
    uv: vec2f,
    /// The same in whole texels, for `field_texel`.
    texel: vec2i,
    /// Where its middle is in the world, at height 0.
    position: vec3f,
    /// The length of this step in seconds: 1/60, except between the strokes of a painted field.
    dt: f32,
    /// Whether this is the field's first step.
    is_first: bool,
    /// The pointer during this step.
    brush: Brush,
}

/// One copy of the mesh that a file draws.
struct Instance {
    /// Which copy it is, from 0.
    index: u32,
    /// How many copies there are.
    count: u32,
    /// A whole number that stays with it when the count changes.
    seed: u32,
    /// Three random numbers from 0 to 1, from the seed.
    random: vec3f,
    /// Where it is in the world. With `scatter` it starts on the ground, and otherwise at the origin.
    position: vec3f,
    /// Its size, which starts at 1. All of it must stay within this distance of `position`. At 0 it is hidden.
    radius: f32,
    /// Yours, for the file's other hooks.
    data: vec4f,
}
