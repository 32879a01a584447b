//! Light shafts
//! Hangs soft ribbons of light along the sun's rays. Each
//! reads the shadow map, so branches comb it into streaks.
//! @draw(quad, count = count, blend = add)

struct Params {
    /// How many shafts there are.
    /// @range(0, 32) @default(12)
    count: u32,
    /// How bright each is.
    /// @range(0, 1) @default(0.25)
    strength: f32,
    /// How wide the widest is.
    /// @range(0.5, 6) @default(3) @unit(m)
    width: f32,
    /// Their colour.
    /// @color @default(#ffe6a0)
    color: vec3f,
}

const LENGTH = 22.0;

fn place(i: Instance, p: Params) -> Instance {
    // A sunflower's spiral spreads any number evenly.
    let n = f32(i.index);
    let way = vec2f(cos(2.4 * n), sin(2.4 * n));
    var foot = field_position(0.5 + 0.085 * sqrt(n + 0.5) * way);
    foot.y = ground_at(foot).height;

    let breath = sin(6.2832 * (cycle(11.0) + i.random.y));
    let half_width = 0.5 * p.width * (0.35 + 0.65 * i.random.x);
    var out = i;
    out.position = foot;
    out.radius = LENGTH + p.width;
    out.data = vec4f(half_width, 0.7 + 0.3 * breath, i.random.z, foot.y);
    return out;
}

fn vertex(v: Vertex, p: Params) -> Vertex {
    // The ribbon spins about its ray to face the eye.
    let sun = sun_direction();
    let across = cross(sun, eye_position() - v.pivot);
    let side = across / max(length(across), 1e-4);
    let along = 0.5 + 0.5 * v.local_position.y;
    var out = v;
    out.position = v.pivot + sun * LENGTH * along
        + side * v.data.x * v.local_position.x;
    return out;
}

fn surface(s: Surface, p: Params) -> Surface {
    let at = s.local_position.xy;
    let edge = 1.0 - smoothstep(0.2, 1.0, abs(at.x));
    let streaks = 0.75 + 0.25 * sin(7.0 * at.x + 20.0 * s.data.z);
    // It fades before it cuts the ground, or meets the eye.
    let ends = smoothstep(0.0, 3.5, s.position.y - s.data.w)
        * (1.0 - smoothstep(0.2, 1.0, at.y))
        * smoothstep(3.0, 14.0, distance(s.position, eye_position()));
    // Haze scatters most light onwards, away from the sun.
    let onward = 0.65 - 0.5 * dot(s.to_eye, sun_direction());
    let open = sunlight_at(s.position, s.to_eye);

    var out = s;
    out.albedo = p.color;
    out.alpha = p.strength * s.data.y * onward * edge * streaks * ends * open;
    return out;
}
