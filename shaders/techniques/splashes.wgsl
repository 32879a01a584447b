//! Splashes
//! Throws drops from wherever the water is stirred. Each
//! is worked out from its birth and its age alone.
//! @draw(quad, count = drops, blend = over)

struct Params {
    /// How many drops four seconds of stirring throws.
    /// @range(0, 4096) @default(768) @step(256)
    drops: u32,
    /// How fast they leave the water.
    /// @range(0.5, 8) @default(3.8) @unit(m/s)
    speed: f32,
    /// The radius of the largest.
    /// @range(0.01, 0.2) @default(0.085) @unit(m)
    size: f32,
}

fn place(i: Instance, p: Params) -> Instance {
    let brush = recent_brush(i.index);
    let dice = hash3(brush.seed + 977u * i.index);
    let turn = 6.2832 * dice.x;
    let way = vec3f(cos(turn), 0.0, sin(turn));
    let rise = vec3f(0.0, 0.4 + 0.6 * dice.y, 0.0);
    let thrown = p.speed * (0.45 * way + rise);

    // A thrown thing follows a parabola.
    let fallen = vec3f(0.0, 9.8 * brush.age, 0.0);
    let flight = (thrown - 0.5 * fallen) * brush.age;
    let is_wet = ground_at(brush.position).water_depth > 0.0;
    let shows = brush.is_down && is_wet && flight.y >= 0.0;

    var out = i;
    out.position = brush.position + brush.radius * way + flight;
    // Most drops are small, and a few are large.
    let size = p.size * (0.3 + 0.7 * dice.z * dice.z);
    out.radius = 2.0 * size * f32(shows);
    out.data = vec4f(thrown - fallen, 0.0);
    return out;
}

// Each faces the eye, drawn out along the way it flies.
fn vertex(v: Vertex, p: Params) -> Vertex {
    let corner = 0.5 * (v.position - v.pivot).xy;
    let right = facing_eye(vec3f(0.0), vec2f(1.0, 0.0));
    let up = facing_eye(vec3f(0.0), vec2f(0.0, 1.0));
    let seen = v.data.xyz * mat2x3f(right, up);
    let along = seen / (length(seen) + 2.0);
    let drawn_out = corner + 1.5 * along * dot(corner, along);
    var out = v;
    out.position = facing_eye(v.pivot, drawn_out);
    return out;
}

fn surface(s: Surface, p: Params) -> Surface {
    // White, with a blue crescent underneath.
    let at = s.local_position.xy;
    let under = crisp_step(0.85, length(at - vec2f(0.0, 0.3)));
    var out = s;
    out.albedo = mix(vec3f(1.0), vec3f(0.35, 0.8, 1.0), under);
    out.alpha = 1.0 - crisp_step(0.9, length(at));
    return out;
}
