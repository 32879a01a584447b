// The lie of the land, what floats on its water, and what the pointer has done to it.

// The map of the scene: the fields of `Ground`, in order.
@group(0) @binding(8) var engine_survey: texture_2d<f32>;
// The pointer at each of the last 256 ticks.
@group(0) @binding(9) var<uniform> engine_recent_dabs: array<EngineDab, 256>;

/// The scene at one point of its map, with everything at rest.
struct Ground {
    /// The height of the ground.
    height: f32,
    /// The top of whatever stands here, such as a rock, a trunk or the floor of a pool. Otherwise `height`.
    top: f32,
    /// How deep the water over `top` is. On dry land it is 0.
    water_depth: f32,
    /// The ground's vertex paint: 1 along a path.
    paint: f32,
}

/// The scene above or below a point. The map covers what fields do, and beyond that its edge goes on.
fn ground_at(position: vec3f) -> Ground {
    let spot = field_at(engine_survey, position);
    return Ground(spot.x, spot.y, spot.z, spot.w);
}

/// How far a point is from the rim of the nearest float, seen from above. Inside the rim it is negative.
fn distance_to_floats(position: vec3f) -> f32 {
    var nearest = 1e6;
    for (var i = 0u; i < engine_frame.float_count; i++) {
        let floating = engine_frame.floats[i];
        nearest = min(nearest, distance(position.xz, floating.xz) - floating.w);
    }
    return nearest;
}

struct EngineDab {
    position: vec3f,
    radius: f32,
    previous: vec3f,
    hardness: f32,
    channels: vec3f,
    strength: f32,
    // For a step of a field, the time and the step's length. For a recent dab, only its age.
    seconds: f32,
    dt: f32,
    seed: u32,
    // From the lowest bit: over, down, erases, first step of the field, last step of the pass.
    flags: u32,
}

fn engine_brush(dab: EngineDab, age: f32) -> Brush {
    let is_set = (vec3u(dab.flags) & vec3u(1u, 2u, 4u)) != vec3u(0u);
    return Brush(
        dab.position, dab.previous, dab.radius, dab.hardness, dab.strength, dab.channels,
        is_set.y, is_set.x, is_set.z, age, dab.seed,
    );
}

/// The brush at one of the last 256 ticks, which are 4.27 seconds. A slot keeps its tick for that long,
/// so a particle can be worked out from its birth and its age alone. Slots repeat after 255.
fn recent_brush(slot: u32) -> Brush {
    // Field by field: on Windows, WebGL2 copies a whole uniform array for anything that loads a struct from it.
    let i = slot % 256u;
    let dab = EngineDab(
        engine_recent_dabs[i].position, engine_recent_dabs[i].radius, engine_recent_dabs[i].previous,
        engine_recent_dabs[i].hardness, engine_recent_dabs[i].channels, engine_recent_dabs[i].strength,
        engine_recent_dabs[i].seconds, engine_recent_dabs[i].dt,
        engine_recent_dabs[i].seed, engine_recent_dabs[i].flags,
    );
    return engine_brush(dab, dab.seconds);
}

/// How far a point is from the line that the brush swept in its tick, seen from above.
fn distance_to_brush(brush: Brush, position: vec3f) -> f32 {
    let swept = brush.position.xz - brush.previous.xz;
    let offset = position.xz - brush.previous.xz;
    return length(offset - swept * saturate(dot(offset, swept) / max(dot(swept, swept), 1e-9)));
}
