//! Fireflies
//! Lets sparks loose from the rim of the brush. They are
//! brighter than white, so they glow where they overlap.
//! @credit(Adapta Solva, by Para Fauna)
//! @reads(mask)
//! @draw(quad, count = 5120, blend = add)

struct Params {
    /// How many four seconds of painting lets loose.
    /// @range(0, 4096) @default(768) @step(256)
    count: u32,
    /// How many more idle over the area. They show only
    /// where it is restored.
    /// @range(0, 1024) @default(256) @step(16)
    ambient: u32,
    /// The radius of each one's glow.
    /// @range(0.03, 0.5) @default(0.2) @unit(m)
    size: f32,
    /// How far they wander from where they were born.
    /// @range(0, 3) @default(1)
    wander: f32,
    /// Their colour, which shines at six times its strength.
    /// @color @default(#d8ff7a)
    glow: vec3f,
}

// Where a spark has flown to. The noise's slope, turned a
// quarter, is a curl: it swirls, and never bunches up.
fn flown(birth: vec3f, age: f32, rise: f32) -> vec3f {
    let slope = simplex_tiled(0.35 * birth + 0.25 * age, 256).xyz;
    let curl = 0.16 * vec3f(slope.z, 0.0, -slope.x);
    return sqrt(age) * curl + vec3f(0.0, rise * age, 0.0);
}

fn place(i: Instance, p: Params) -> Instance {
    var out = i;
    out.radius = 0.0;
    let span = 2.0 + 2.0 * i.random.x;
    var birth: vec3f;
    var age: f32;
    var bright = 1.0;
    if i.index < p.count {
        // No state is kept: a recent dab gives the birth,
        // and the dab's age gives the rest.
        let b = recent_brush(i.index);
        let turn = 6.2832 * hash3(b.seed + 977u * i.index).x;
        birth = b.position + b.radius * vec3f(cos(turn), 0.0, sin(turn));
        age = max(b.age, 0.0);
        bright = f32(b.is_down && !b.erases && any(b.channels > vec3f(0.0)));
    } else if i.index >= 4096u && i.index < 4096u + p.ambient {
        // These are born again and again in the same place.
        birth = field_position(hash3(i.index).xy);
        age = span * fract(cycle(span) + i.random.z);
        bright = field_at(mask, birth).a * saturate(1.5 * age);
    } else {
        return out;
    }
    birth.y = ground_at(birth).height + 0.45;
    let rise = 0.15 + 1.3 * i.random.y * i.random.y;
    let fade = saturate(3.0 - 3.0 * age / span) * saturate(0.3 + 6.0 * age);
    let twinkle = 0.8 + 0.2 * sin(7.0 * age + 40.0 * i.random.z);
    let size = p.size * (0.45 + 0.9 * i.random.z * i.random.z);
    out.position = birth + p.wander * flown(birth, age, rise);
    out.radius = size * bright * fade * twinkle;
    return out;
}

fn vertex(v: Vertex, p: Params) -> Vertex {
    var out = v;
    out.position = facing_eye(v.pivot, (v.position - v.pivot).xy);
    return out;
}

fn surface(s: Surface, p: Params) -> Surface {
    // A small hot core in a wide, faint halo.
    let near = saturate(1.0 - length(s.local_position.xy));
    let core = smoothstep(0.68, 0.92, near);
    var out = s;
    out.albedo = 6.0 * p.glow;
    out.alpha = 0.8 * core + 0.2 * near * near * near;
    return out;
}
