//! Focused light
//! Bends a sheet of sunlight through the ripples. Where
//! the sheet bunches up, the floor is brighter. Caustics
//! shows the result.
//! @credit(WebGL Water, by Evan Wallace)
//! @reads(ripples)
//! @field(focused, size = 512, range = 3)
//! @channels(Light)
//! @draw(grid, count = 64, into = focused)

struct Params {
    /// The index of refraction. Air is 1 and water is 1.333.
    /// @range(1, 2.4) @default(1.333) @step(0.001)
    index: f32,
}

// Eight by eight tiles make up the sheet.
fn place(i: Instance, p: Params) -> Instance {
    let tile = vec2f(f32(i.index % 8u), f32(i.index / 8u));
    var out = i;
    out.position = field_position((tile + 0.5) / 8.0);
    out.radius = field_width() / 16.0;
    return out;
}

fn height_at(at: vec3f, x: f32, z: f32) -> f32 {
    return field_at(ripples, at + vec3f(x, 0.0, z)).r;
}

// How far a ray drifts sideways for each metre down.
fn drift(normal: vec3f, p: Params) -> vec2f {
    let ray = refract(-sun_direction(), normal, 1.0 / p.index);
    return ray.xz / max(-ray.y, 0.2);
}

fn vertex(v: Vertex, p: Params) -> Vertex {
    let at = v.position;
    let e = field_width() / 256.0;
    let normal = normalize(vec3f(
        height_at(at, -e, 0.0) - height_at(at, e, 0.0),
        2.0 * e,
        height_at(at, 0.0, -e) - height_at(at, 0.0, e),
    ));
    // Only what the ripple adds to calm water's drift.
    let calm = drift(vec3f(0.0, 1.0, 0.0), p);
    let depth = ground_at(at).water_depth;
    let shift = depth * (drift(normal, p) - calm);

    var out = v;
    out.position += vec3f(shift.x, 0.0, shift.y);
    out.data = vec4f(at, 0.0);
    return out;
}

// The patch of the sheet that one texel covers.
fn area(at: vec3f) -> f32 {
    return abs(cross(dpdx(at), dpdy(at)).y);
}

fn surface(s: Surface, p: Params) -> Surface {
    // The same light, squeezed into less room.
    let squeeze = area(s.data.xyz) / area(s.position);
    var out = s;
    out.emission = vec3f(min(squeeze, 12.0), 0.0, 0.0);
    return out;
}
