//! Explosion
//! Bursts into balls of fire that cool to smoke. Worley
//! noise rolls up each, to shape, colour and erode it.
//! @credit(Trouble on Beryl Isle, by VGDev)
//! @draw(grid, count = 144, blend = flat)

struct Params {
    /// How large it is, beside the thing that blew up.
    /// @range(1, 7) @default(4)
    size: f32,
    /// How far the noise pushes each ball out.
    /// @range(0, 1.5) @default(0.8)
    billow: f32,
    /// How long the last of the smoke lasts.
    /// @range(1, 4) @default(3.6) @unit(s)
    life: f32,
    /// The fire's colour, between white heat and embers.
    /// @color @default(#ff7a20)
    flame: vec3f,
    /// The smoke's colour in the sun.
    /// @color @default(#dcb4f4)
    smoke: vec3f,
}

const TRIGGER = 0u;

fn place(i: Instance, p: Params) -> Instance {
    let blast = recent_trigger(i.index % 4u);
    let ball = f32(i.index / 4u);
    let dice = hash3(i.index / 4u + 64u * blast.seed);
    // 20 balls spiral up a dome, and 16 make a ring of dust.
    let dust = step(20.0, ball);
    let up = ball / 19.0 * (1.0 - dust);
    let turn = mix(2.4, 0.3927, dust) * ball + 0.3 * dice.x;
    let dome = sin(0.4 + 2.4 * up) * (1.1 - 0.65 * dice.z);
    var way = mix(dome, 1.1, dust)
        * vec3f(cos(turn), 0.0, sin(turn));
    way.y = up + 0.4 * (0.3 + up) * blast.age - 0.3 * dust;

    let span = 0.5 + 0.4 * up + 0.1 * dice.y - 0.15 * dust;
    let left = saturate(1.0 - blast.age / (p.life * span));
    let burst = 1.0 - exp(-blast.age * mix(13.0, 6.0, dust));
    let size = p.size * blast.radius * burst;
    let girth = (0.2 + 0.28 * dice.z) * mix(1.0, 0.7, dust);
    var out = i;
    out.position = blast.position + size * way;
    out.radius = size * girth * sqrt(saturate(1.5 * left))
        * f32(blast.number == TRIGGER);
    let rolled = 40.0 * dice.x + sqrt(blast.age);
    let alpha = left * sqrt(left);
    out.data = vec4f(alpha, rolled, out.radius, dust);
    return out;
}

// The way from the nearest of some scattered points, whose
// length is Worley's F1. Each point is within 0.2 of its
// corner, so eight corners cover everything within 0.8.
fn worley(point: vec3f) -> vec3f {
    var nearest = vec3f(0.0, 0.8, 0.0);
    for (var k = 0u; k < 8u; k++) {
        let side = vec3u(k, k / 2u, k / 4u) % 2u;
        let corner = floor(point) + vec3f(side);
        let stray = 0.4 * hash3_at(corner) - 0.2;
        let way = point - corner - stray;
        if length(way) < length(nearest) { nearest = way; }
    }
    return nearest;
}

// Two layers roll upwards. w is the height, xyz the slope.
fn lumps(normal: vec3f, rolled: f32) -> vec4f {
    let roll = vec3f(0.3, -rolled, 0.0);
    let a = worley(0.9 * normal + 0.6 * roll);
    let b = worley(1.1 * normal + roll + 7.5);
    let way = select(b, a, length(a) < length(b)) / 0.8;
    return vec4f(way, saturate(1.0 - dot(way, way)));
}

fn vertex(v: Vertex, p: Params) -> Vertex {
    // The grid is wrapped into a ball.
    let turn = v.local_position.xz * vec2f(3.1416, 1.5708);
    let ring = vec2f(cos(turn.x), sin(turn.x)) * cos(turn.y);
    var out = v;
    out.normal = vec3f(ring.x, sin(turn.y), ring.y);
    let push = p.billow * lumps(out.normal, v.data.y).w;
    let radius = v.data.z * (0.56 + push);
    out.position = v.pivot + radius * out.normal;
    return out;
}

// Ten times the ramp at 0, and a dim violet at 1.
fn glow(cool: f32, flame: vec3f) -> vec3f {
    let along = saturate(5.0 * cool - vec3f(0.0, 1.2, 2.2));
    var ramp = mix(vec3f(1.0, 0.5, 0.1), flame, along.x);
    ramp = mix(ramp, vec3f(1.0, 0.04, 0.16), along.y);
    ramp = mix(ramp, vec3f(0.14, 0.06, 0.55), along.z);
    return ramp / (2.0 * cool + 0.1);
}

fn surface(s: Surface, p: Params) -> Surface {
    let lump = lumps(s.normal, s.data.y);
    let normal = normalize(s.normal + 0.6 * lump.xyz);
    let facing = dot(normal, s.to_eye);
    let alpha = s.data.x;
    let spent = saturate(1.0 - alpha);
    let gone = pow(spent, 4.0);
    // Bumps, rims and tops meet the air, so they cool first.
    let h = 0.42 + 0.6 * lump.w - 0.4 * facing
        + 0.45 * normal.y;
    let cool = h * sqrt(spent) + gone - 0.05 * alpha;
    // Eight flat bands look painted.
    let level = 8.0 * cool + 16.0 * s.data.w;
    let pixel = fwidth(level) + 1e-4;
    let blend = saturate(fract(level) / pixel);
    let band = saturate((floor(level) - 1.0 + blend) / 8.0);
    let sun = dot(normal, sun_direction());
    let lit = 0.12 + 0.33 * crisp_step(-0.1, sun)
        + 0.45 * crisp_step(0.5, sun) + 0.4 * s.data.w;
    let smoke = mix(p.smoke, vec3f(1.0, 0.9, 0.8), s.data.w);
    var out = s;
    out.emission = glow(band, p.flame);
    out.albedo = smoke * lit * saturate(8.0 * band - 4.0);
    // It is eaten away from its creases and its rim.
    out.alpha = f32(lump.w * facing > gone - 0.6 * alpha);
    return out;
}
