//! Fireflies
//! Lets sparks loose from the rim of the brush. They are
//! brighter than white, so they glow where they overlap.
//! @credit(Adapta Solva, by Para Fauna)
//! @reads(mask)
//! @draw(quad, count = 5120, blend = add)

struct Params {
    /// How many four seconds of painting lets loose.
    /// @range(0, 4096) @default(512) @step(256)
    count: u32,
    /// How many more idle over the area. They show only
    /// where it is restored.
    /// @range(0, 1024) @default(384) @step(16)
    ambient: u32,
    /// The radius of a middling one's halo.
    /// @range(0.03, 0.5) @default(0.3) @unit(m)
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
    let at = 0.35 * birth + 0.25 * age;
    let slope = simplex_tiled(at, 256).xyz;
    let curl = 0.24 * vec3f(slope.z, 0.0, -slope.x);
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
        let way = vec3f(cos(turn), 0.0, sin(turn));
        birth = b.position + b.radius * way;
        age = max(b.age, 0.0);
        let paints = any(b.channels > vec3f(0.0));
        bright = f32(b.is_down && !b.erases && paints);
    } else if i.count - i.index <= p.ambient {
        // These are born again and again in the same place.
        birth = field_position(hash3(i.index).xy);
        age = span * fract(cycle(span) + i.random.z);
        let grown = field_at(mask, birth).a;
        bright = select(1.0, grown, has_field(mask))
            * saturate(1.5 * age);
    } else {
        return out;
    }
    birth.y = ground_at(birth).height + 0.6;
    let rise = 0.3 + 1.9 * i.random.y * i.random.y;
    let fade = saturate(3.0 - 3.0 * age / span)
        * saturate(0.3 + 6.0 * age);
    let own = i.random.z;
    let twinkle = 0.8 + 0.2 * sin(7.0 * age + 40.0 * own);
    let size = p.size * (0.45 + 1.1 * own * own);
    out.position = birth + p.wander * flown(birth, age, rise);
    out.radius = size * bright * fade * twinkle;
    return out;
}

fn vertex(v: Vertex, p: Params) -> Vertex {
    let corner = (v.position - v.pivot).xy;
    var out = v;
    out.position = facing_eye(v.pivot, corner);
    return out;
}

fn surface(s: Surface, p: Params) -> Surface {
    // A small hot core in a wide, faint halo.
    let near = saturate(1.0 - length(s.local_position.xy));
    let core = smoothstep(0.76, 0.94, near);
    var out = s;
    // The halo is the richer colour, as the core burns out.
    let halo = p.glow * sqrt(p.glow);
    out.albedo = 6.0 * mix(halo, p.glow, core);
    out.alpha = 0.7 * core + 0.14 * near * near * near;
    return out;
}
