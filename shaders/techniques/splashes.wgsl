//! Splashes
//! Throws drops from wherever the water is stirred. Each
//! is worked out from its birth and its age alone.
//! @draw(quad, count = drops, blend = over)

struct Params {
    /// How many drops four seconds of stirring throws.
    /// @range(0, 4096) @default(1024) @step(256)
    drops: u32,
    /// How fast they leave the water.
    /// @range(0.5, 8) @default(3) @unit(m/s)
    speed: f32,
    /// The radius of the largest.
    /// @range(0.01, 0.2) @default(0.06) @unit(m)
    size: f32,
}

fn place(i: Instance, p: Params) -> Instance {
    let brush = recent_brush(i.index);
    let dice = hash3(brush.seed + 977u * i.index);
    let turn = 6.283 * dice.x;
    let way = vec3f(cos(turn), 0.0, sin(turn));
    let thrown = p.speed * (0.4 * way + vec3f(0.0, 0.5 + 0.5 * dice.y, 0.0));
    var flight = thrown * brush.age;
    flight.y -= 4.9 * brush.age * brush.age;
    let is_wet = ground_at(brush.position).water_depth > 0.0;
    var out = i;
    out.position = brush.position + 0.6 * brush.radius * way + flight;
    out.radius = p.size * (0.4 + 0.6 * dice.z) * f32(brush.is_down && is_wet && flight.y >= 0.0);
    return out;
}

fn vertex(v: Vertex, p: Params) -> Vertex {
    var out = v;
    out.position = facing_eye(v.pivot, (v.position - v.pivot).xy);
    return out;
}

fn surface(s: Surface, p: Params) -> Surface {
    var out = s;
    out.alpha = 1.0 - crisp_step(0.9, length(s.local_position.xy));
    return out;
}
