//! Light shafts
//! Hangs soft ribbons of light along the sun's rays. Each
//! reads the shadow map, so branches comb it into streaks.
//! @draw(quad, count = count, blend = add)

struct Params {
    /// How many shafts there are.
    /// @range(0, 32) @default(12)
    count: u32,
    /// How bright each is.
    /// @range(0, 1) @default(0.33)
    strength: f32,
    /// How wide the widest is.
    /// @range(0.5, 6) @default(3) @unit(m)
    width: f32,
    /// Their colour.
    /// @color @default(#ffe094)
    color: vec3f,
}

const LENGTH = 22.0;

fn place(i: Instance, p: Params) -> Instance {
    // A sunflower's spiral spreads any number evenly.
    let n = f32(i.index);
    let way = vec2f(cos(2.4 * n), sin(2.4 * n));
    let spread = 0.075 * sqrt(n + 3.0);
    var foot = field_position(0.5 + spread * way);
    foot.y = ground_at(foot).height;

    let breath = sin(6.2832 * (cycle(11.0) + i.random.y));
    let half = p.width * (0.17 + 0.33 * i.random.x);
    // Shafts in front of the subject would only veil it.
    let middle = field_position(vec2f(0.5));
    let behind = distance(eye_position(), foot)
        - distance(eye_position(), middle);
    let shows = 0.08 + 0.92 * smoothstep(-3.0, 2.0, behind);
    var out = i;
    out.position = foot;
    out.radius = LENGTH + p.width;
    let bright = shows * (0.7 + 0.3 * breath);
    out.data = vec4f(half, bright, i.random.z, foot.y);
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
    let streak = sin(7.0 * at.x + 20.0 * s.data.z);
    let across = edge * (0.75 + 0.25 * streak);
    // It fades before it cuts the ground, or meets the eye.
    let away = distance(s.position, eye_position());
    let along = smoothstep(0.0, 3.5, s.position.y - s.data.w)
        * (1.0 - smoothstep(0.2, 1.0, at.y))
        * smoothstep(3.0, 14.0, away);
    // Haze scatters most light onwards, away from the sun.
    let onward = 0.65 - 0.5 * dot(s.to_eye, sun_direction());
    let open = sunlight_at(s.position, s.to_eye);

    var out = s;
    out.albedo = p.color;
    out.alpha = p.strength * s.data.y * across * along
        * onward * open;
    return out;
}
