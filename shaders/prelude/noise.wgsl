// Noise from integer hashes, which give the same values on every GPU.

// The PCG3D hash of Jarzynski and Olano.
fn engine_scramble(seed: vec3u) -> vec3u {
    var v = seed * 1664525u + 1013904223u;
    v.x += v.y * v.z;
    v.y += v.z * v.x;
    v.z += v.x * v.y;
    v ^= v >> vec3u(16u);
    v.x += v.y * v.z;
    v.y += v.z * v.x;
    v.z += v.x * v.y;
    return v;
}

fn engine_random(seed: vec3u) -> vec3f {
    return vec3f(engine_scramble(seed) >> vec3u(8u)) / 16777216.0;
}

/// Three random numbers from 0 to 1. The same seed always gives the same three.
fn hash3(seed: u32) -> vec3f {
    return engine_random(vec3u(seed, 17u, 43u));
}

/// Three random numbers from 0 to 1 for a point. Points 1/1024 apart are unrelated.
fn hash3_at(point: vec3f) -> vec3f {
    return engine_random(bitcast<vec3u>(vec3i(floor(point * 1024.0 + 0.5))));
}

// One lattice point's share of the noise: its gradient in xyz and its value in w.
fn engine_simplex_corner(point: vec3f, cell: vec3f, period: i32) -> vec4f {
    let doubled = vec3f(cell.y + cell.z - cell.x, cell.x + cell.z - cell.y, cell.x + cell.y - cell.z);
    let span = f32(2 * period);
    let wrapped = doubled - span * floor((doubled + 0.5) / span);
    let slope = normalize(engine_random(vec3u(wrapped)) - 0.4999);
    let offset = point - 0.5 * doubled;
    let fade = max(0.5 - dot(offset, offset), 0.0);
    let ramp = dot(slope, offset);
    return fade * fade * vec4f(fade * slope - 6.0 * ramp * offset, fade * ramp);
}

/// Simplex noise that repeats every `period` units: its gradient in xyz, its value in w.
/// The lattice is that of Gustavson and McEwan's psrdnoise.
fn simplex_tiled(point: vec3f, period: i32) -> vec4f {
    let skewed = point.yxx + point.zzy;
    let cell = floor(skewed);
    let f = skewed - cell;
    // Ranking the three fractions picks which of the cell's six tetrahedra holds the point.
    let wins = vec3f(f32(f.x >= f.y), f32(f.y >= f.z), f32(f.z > f.x));
    let others = 1.0 - wins.zxy;
    return 39.5 * (engine_simplex_corner(point, cell, period)
        + engine_simplex_corner(point, cell + min(wins, others), period)
        + engine_simplex_corner(point, cell + max(wins, others), period)
        + engine_simplex_corner(point, cell + 1.0, period));
}

/// Smooth noise from -1 to 1, with about one bump in each unit.
fn simplex(point: vec3f) -> f32 {
    return clamp(simplex_tiled(point, 256).w, -1.0, 1.0);
}

/// Three unrelated values of `simplex`, for a direction or a colour.
fn simplex3(point: vec3f) -> vec3f {
    return vec3f(simplex(point), simplex(point + vec3f(31.3, 7.1, 19.7)), simplex(point + vec3f(11.9, 47.6, 3.2)));
}
