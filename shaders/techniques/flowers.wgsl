//! Flowers
//! Opens drifts of flowers a moment after the grass. One
//! smooth noise says where they grow, and which kind.
//! @reads(mask)
//! @draw(flower, count = count, scatter = 2)

struct Params {
    /// How many seeds are sown. Only those in drifts come up.
    /// @range(1000, 60000) @default(20000) @log @step(1000)
    count: u32,
    /// The radius of a flower's head.
    /// @range(0.03, 0.25) @default(0.1) @unit(m)
    size: f32,
    /// How much of the ground the drifts cover.
    /// @range(0, 1) @default(0.42)
    cover: f32,
    /// The petals of the kind that grows in every drift.
    /// @color @default(#fffaf0)
    first: vec3f,
    /// The petals of half of the drifts.
    /// @color @default(#ff8cb8)
    second: vec3f,
    /// The petals of the other half.
    /// @color @default(#ffe45c)
    third: vec3f,
}

fn place(i: Instance, p: Params) -> Instance {
    var out = i;
    out.radius = 0.0;
    var grown = 1.0;
    if has_field(mask) {
        // A higher threshold than the grass's is a later one.
        let m = field_at(mask, i.position);
        grown = smoothstep(0.55, 0.85, m.a);
        grown *= 1.0 + 0.4 * m.g;
    }
    let ground = ground_at(i.position);
    let off = 2.0 * field_uv(i.position) - 1.0;
    if grown == 0.0 || ground.top > ground.height + 0.005
        || ground.water_depth > 0.0 || ground.paint > 0.1
        || length(off * off) > 0.6 + 0.3 * i.random.x {
        return out;
    }

    // Drifts lie on the noise's peaks and in its pits, with
    // a few strays between.
    let noise = simplex(0.2 * i.position * vec3f(1, 0, 1.3));
    let stray = 0.45 * pow(i.random.z + 0.01, 12.0);
    let inside = abs(noise) + stray - (1.0 - 1.1 * p.cover);
    grown *= f32(inside > 0.0);
    let kind = f32(i.random.y > 0.3) * (1.0 + f32(noise < 0.0));

    let stem = grown * (0.48 + 0.25 * i.random.x);
    let plump = 0.65 + 0.6 * fract(9.0 * i.random.x);
    let head = grown * p.size * plump;
    out.radius = 1.2 * (stem + head);
    out.data = vec4f(stem, head, kind, i.random.z);
    return out;
}

fn vertex(v: Vertex, p: Params) -> Vertex {
    let front = 0.55 * v.pivot.x + 0.3 * v.pivot.z;
    let nod = sin(front + v.data.w - 6.2832 * cycle(3.6));
    let lean = normalize(vec3f(0.15 + 0.15 * nod, 1.0, 0.05));
    let top = v.pivot + v.data.x * v.local_position.y * lean;

    // Heads face the eye, each with its own turn and tilt.
    let flat = v.local_position.xz;
    let turn = 6.2832 * fract(13.0 * v.data.w);
    let way = vec2f(cos(turn), sin(turn));
    let spun = flat.x * way + flat.y * vec2f(-way.y, way.x);
    let tilt = vec2f(0.3 * way.x, 0.8);
    let head = vec2f(spun.x, dot(spun, tilt));
    let stem = vec2f(0.12 * flat.x, 0.0);
    let offset = select(stem, head, v.uv.y > 1.5);

    var out = v;
    out.position = facing_eye(top, v.data.y * offset);
    return out;
}

fn surface(s: Surface, p: Params) -> Surface {
    var petal = select(p.first, p.second, s.data.z > 0.5);
    petal = select(petal, p.third, s.data.z > 1.5);
    let stem = vec3f(0.1, 0.35, 0.06);
    let heart = vec3f(1.0, 0.65, 0.06);
    let head = mix(heart, petal, crisp_step(2.28, s.uv.y));

    var out = s;
    out.normal = vec3f(0.0, 1.0, 0.0);
    out.sunlight = sunlight_at(s.position, out.normal);
    out.albedo = select(stem, head, s.uv.y > 1.5);
    // Petals are thin, so they stay bright in shadow.
    out.shadow_albedo = out.albedo * vec3f(0.66, 0.7, 0.92);
    return out;
}
