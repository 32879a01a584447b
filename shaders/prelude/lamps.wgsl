// The scene's point lights. A set of them is a `vec4u`, with one bit for each of up to 128.

struct EngineLamps {
    // One bit for each lamp that is lit.
    lit: vec4u,
    // Where each is in the world, and how far it reaches.
    places: array<vec4f, 128>,
    colors: array<vec4f, 128>,
}

// The view is cut into 32 columns, rows and slices, and each of those has the set of lamps that touch it.
// A cluster's set is what its column, row and slice have in common, so 96 sets stand for 32,768.
struct EngineClusters {
    // Gives a point's column and row, each times w, and its slice.
    cluster_from_world: mat4x4f,
    sets: array<vec4u, 96>,
}

// The scene's lamps. Each place is a position and a reach.
@group(0) @binding(12) var<uniform> engine_lamps: EngineLamps;
@group(0) @binding(13) var<uniform> engine_clusters: EngineClusters;

/// The set of every lamp that is lit.
fn all_lamps() -> vec4u {
    return engine_lamps.lit;
}

/// The set of lamps that touch a point's cluster, which holds all that reach the point.
fn lamps_near(position: vec3f) -> vec4u {
    let at = engine_clusters.cluster_from_world * vec4f(position, 1.0);
    let cell = vec3u(clamp(vec3f(at.xy / at.w, at.z), vec3f(0.0), vec3f(31.0)));
    return engine_clusters.sets[cell.x] & engine_clusters.sets[32u + cell.y] & engine_clusters.sets[64u + cell.z];
}

// Which of a set's four numbers is the first with a lamp in it.
fn engine_first_word(lamps: vec4u) -> u32 {
    return select(select(select(3u, 2u, lamps.z != 0u), 1u, lamps.y != 0u), 0u, lamps.x != 0u);
}

/// Whether a set has any lamp in it.
fn has_lamps(lamps: vec4u) -> bool {
    return (lamps.x | lamps.y | lamps.z | lamps.w) != 0u;
}

/// A set's first lamp, as a point sees it. Its `visibility` falls from 1 at the lamp to 0 at its reach.
fn first_lamp(lamps: vec4u, position: vec3f) -> Light {
    let word = engine_first_word(lamps);
    let lowest_bit = lamps[word] & (~lamps[word] + 1u);
    let index = 32u * word + u32(log2(f32(max(lowest_bit, 1u))) + 0.5);
    let place = engine_lamps.places[index];
    let offset = place.xyz - position;
    let away = max(length(offset), 1e-4);
    let left = saturate(1.0 - away / max(place.w, 1e-4)) * f32(has_lamps(lamps));
    return Light(offset / away, engine_lamps.colors[index].rgb, left * left, vec3f(0.0));
}

/// A set without its first lamp.
fn other_lamps(lamps: vec4u) -> vec4u {
    let is_first = vec4u(engine_first_word(lamps)) == vec4u(0u, 1u, 2u, 3u);
    return lamps & (lamps - vec4u(is_first));
}
