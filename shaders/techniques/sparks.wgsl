//! Sparks
//! Throws streaks that bounce and stars that float. Each is
//! worked out from a trigger's age alone.
//! @credit(Trouble on Beryl Isle, by VGDev)
//! @draw(quad, count = 1280, blend = over)

struct Params {
    /// How many streaks a blast throws.
    /// @range(0, 24) @default(16)
    trails: u32,
    /// How many stars it throws. The first is the bang.
    /// @range(0, 32) @default(14)
    stars: u32,
    /// How fast they leave.
    /// @range(4, 24) @default(15) @unit(m/s)
    speed: f32,
    /// The share of its speed that a streak keeps on landing.
    /// @range(0, 0.9) @default(0.62)
    bounce: f32,
}

const TRIGGER = 0u;
const GRAVITY = 38.0;
// A streak is a chain of links, each a moment behind.
const LINKS = 12u;
const LAG = 0.02;
const CORE = vec3f(1.0, 1.0, 0.6);
const GOLD = vec3f(1.0, 0.5, 0.02);
const PINK = vec3f(1.0, 0.1, 0.3);

// Where a thrown thing is: a parabola for each bounce.
fn flown(start: vec3f, way: vec3f, when: f32, p: Params)
    -> vec3f {
    let thrown = p.speed * way;
    let age = max(when, 0.0);
    let ground = ground_at(start + 0.7 * thrown);
    let level = min(ground.top + ground.water_depth, start.y);
    // Act as if it left that level a moment earlier.
    let drop = 2.0 * GRAVITY * (start.y - level);
    var up = sqrt(thrown.y * thrown.y + drop);
    var t = age + (up - thrown.y) / GRAVITY;
    for (var hop = 0; hop < 5; hop++) {
        if t < 2.0 * up / GRAVITY { break; }
        t -= 2.0 * up / GRAVITY;
        up *= p.bounce;
    }
    let height = max(t * (up - 0.5 * GRAVITY * t), 0.0);
    // The air soon takes most of its speed over the ground.
    let run = 0.45 * (1.0 - exp(-8.0 * age)) + 0.3 * age;
    let at = start + run * thrown;
    return vec3f(at.x, level + 0.1 + height, at.z);
}

fn place(i: Instance, p: Params) -> Instance {
    let blast = recent_trigger(i.index % 4u);
    let n = i.index / 4u;
    let is_star = n >= 24u * LINKS;
    let which = select(n / LINKS, n - 24u * LINKS, is_star);
    let dice = hash3(which + 32u * blast.seed);
    let turn = 2.4 * f32(which) + 0.5 * dice.x + f32(is_star);
    let up = fract(f32(which) / 13.5);
    var way = vec3f(cos(turn), 0.0, sin(turn));
    way = (0.8 - 0.5 * up) * way + vec3f(0.0, 0.6 + up, 0.0);
    let start = blast.position;
    let age = min(blast.age, 3.0);
    let left = saturate(3.0 - 3.0 * age / (2.0 + dice.z));
    var out = i;
    if !is_star {
        let link = f32(n % LINKS);
        let then = age - LAG * link;
        out.position = flown(start, way, then, p);
        let tail = flown(start, way, then - LAG, p);
        // A slow link is thin, or tight turns would fray.
        let stride = distance(tail, out.position);
        out.radius = min(0.06 + stride, 0.2) * left * left;
        out.data = vec4f(tail - out.position, link);
    } else if which == 0u {
        let t = saturate(age / 0.28);
        out.position = start;
        out.radius = 30.0 * blast.radius * sqrt(t + 0.02);
        out.radius *= 1.0 - t;
        out.data = vec4f(turn, 13.0, 0.0, -1.0);
    } else {
        let coasted = 1.0 - exp(-7.0 * age);
        out.position = start + 0.36 * p.speed * coasted * way;
        out.position.y += 0.4 * age;
        out.radius = (0.25 + 0.4 * dice.z) * left * coasted;
        let spin = turn + 6.0 * (dice.y - 0.5) * age;
        out.data = vec4f(spin, 5.0, step(0.65, dice.x), -1.0);
    }
    out.radius *= f32(blast.number == TRIGGER
        && which < select(p.trails, p.stars, is_star));
    return out;
}

fn vertex(v: Vertex, p: Params) -> Vertex {
    let corner = (v.position - v.pivot).xy;
    var out = v;
    out.position = facing_eye(v.pivot, corner);
    if v.data.w >= 0.0 {
        // A link is stretched back to where it just was.
        let seen = v.pivot - eye_position();
        let across = cross(v.data.xyz + 1e-5, seen);
        out.position = v.pivot + normalize(across) * corner.x
            + v.data.xyz * (0.5 + 0.6 * v.local_position.y);
    }
    return out;
}

fn surface(s: Surface, p: Params) -> Surface {
    let at = s.local_position.xy;
    // A star is one slanted line, mirrored round a circle.
    let points = s.data.y;
    let heading = atan2(at.y, at.x) + s.data.x;
    let around = points * fract(heading / 6.2832);
    let angle = abs(fract(around) - 0.5) * 6.2832 / points;
    let uneven = fract(0.38 * floor(around));
    let star = length(at) * (1.0 + uneven * step(6.0, points))
        * (cos(angle) + 0.36 * points * sin(angle));
    // A streak has a round head, and cools as it tapers.
    let back = (s.data.w + 0.6 + 0.6 * at.y) / f32(LINKS);
    let head = saturate(1.0 - 12.0 * back);
    let streak = length(vec2f(at.x, head)) + 0.85 * back;

    let edge = select(streak, star, s.data.w < 0.0);
    let cool = select(back, s.data.z, s.data.w < 0.0);
    var out = s;
    out.albedo = mix(CORE, mix(GOLD, PINK, cool),
        crisp_step(0.6, edge));
    out.alpha = 1.0 - crisp_step(0.95, edge);
    return out;
}
