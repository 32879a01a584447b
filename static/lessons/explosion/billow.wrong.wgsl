//! Explosion
//! Bursts into balls of fire that cool to smoke.
//! @draw(grid, count = 20, blend = flat)

struct Params {
    /// How large it is, beside the thing that blew up.
    /// @range(1, 7) @default(4)
    size: f32,
    /// How far the noise pushes each ball out.
    /// @range(0, 1.5) @default(0.8)
    billow: f32,
    /// How long the smoke lasts.
    /// @range(1, 4) @default(2.8) @unit(s)
    life: f32,
}

fn place(i: Instance, p: Params) -> Instance {
    let blast = recent_trigger(0u);
    let age = blast.age;

    let burst = 1.0 - exp(-12.0 * age);

    let size = p.size * blast.radius * burst;
    let alpha = saturate(1.0 - age / p.life);
    var out = i;
    out.position = blast.position + size * spot(i, age);
    out.radius = size * (0.2 + 0.28 * i.random.z)
        * sqrt(saturate(1.5 * alpha));
    // These reach `vertex` and `surface` as `data`.
    let rolled = 40.0 * i.random.x + sqrt(age);
    out.data = vec4f(alpha, rolled, out.radius, 0.0);
    return out;
}

fn vertex(v: Vertex, p: Params) -> Vertex {
    let normal = wrapped(v.local_position.xz);
    let h = lumps(normal, v.data.y);

    let reach = (0.6 + p.billow) * h;

    var out = v;
    out.normal = normal;
    out.position = v.pivot + v.data.z * reach * normal;
    return out;
}

fn surface(s: Surface, p: Params) -> Surface {
    let alpha = s.data.x;
    let lump = lumps(s.normal, s.data.y);
    let facing = dot(s.normal, s.to_eye);
    // Bumps, rims and tops meet the air, so they cool first.
    let h = 0.5 + 0.6 * lump - 0.5 * facing
        + 0.4 * s.normal.y;

    let gone = 0.0;
    let cool = 0.35 * h;

    var out = s;
    out.albedo = vec3f(0.0);
    out.emission = glow(cool);
    out.alpha = f32(lump * facing > gone - 0.6 * alpha);
    return out;
}

// The colour, in eight flat bands: ten times the ramp at 0,
// and a dim violet at 1.
fn glow(cool: f32) -> vec3f {
    let c = floor(8.0 * saturate(cool)) / 8.0;
    let along = saturate(5.0 * c - vec3f(0.0, 1.2, 2.2));
    var ramp = vec3f(1.0, 0.5, 0.1);
    ramp = mix(ramp, vec3f(1.0, 0.2, 0.02), along.x);
    ramp = mix(ramp, vec3f(1.0, 0.04, 0.16), along.y);
    ramp = mix(ramp, vec3f(0.5, 0.25, 1.0), along.z);
    return ramp / (2.0 * c + 0.1);
}

// Worley noise that rolls upwards: 1 at each of some
// scattered points, falling to 0 between them.
fn lumps(normal: vec3f, rolled: f32) -> f32 {
    let point = 1.05 * normal + vec3f(0.3, -rolled, 0.0);
    var nearest = 0.8;
    for (var k = 0u; k < 8u; k++) {
        let side = vec3u(k, k / 2u, k / 4u) % 2u;
        let corner = floor(point) + vec3f(side);
        let seed = corner + 0.4 * hash3_at(corner) - 0.2;
        nearest = min(nearest, distance(point, seed));
    }
    return 1.0 - nearest * nearest / 0.64;
}

// The balls spiral up a dome, and drift upwards.
fn spot(i: Instance, age: f32) -> vec3f {
    let up = f32(i.index) / 19.0;
    let turn = 2.4 * f32(i.index);
    let wide = sin(0.4 + 2.4 * up) * (1.1 - 0.6 * i.random.z);
    let high = up + 0.4 * (0.3 + up) * age;
    return vec3f(wide * cos(turn), high, wide * sin(turn));
}

// Wraps the flat grid into a ball.
fn wrapped(at: vec2f) -> vec3f {
    let turn = at * vec2f(3.1416, 1.5708);
    let ring = vec2f(cos(turn.x), sin(turn.x)) * cos(turn.y);
    return vec3f(ring.x, sin(turn.y), ring.y);
}
