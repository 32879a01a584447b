//! Arcs
//! Strikes ribbons of lightning round what is clicked. Each
//! is a line whose middle is pushed aside, then the middles
//! of its halves, and so on.
//! @credit(Trouble on Beryl Isle, by VGDev)
//! @draw(quad, count = 256, blend = over)

struct Params {
    /// The `trigger` number of the objects that it answers
    /// to. A click on anything else counts as 0.
    /// @range(0, 7) @default(1)
    number: u32,
    /// How many times the line is halved.
    /// @range(0, 5) @default(5)
    levels: u32,
    /// How far the first middle may be pushed, as a share
    /// of the arc's length. Each level pushes half as far.
    /// @range(0, 0.6) @default(0.36)
    jagged: f32,
    /// The ribbon's width, as a share of the arc's length.
    /// @range(0.02, 0.25) @default(0.14)
    width: f32,
    /// The colour round its white core.
    /// @color @default(#ffe020)
    glow: vec3f,
}

// Five halvings make 32 pieces, and each is one quad.
const PIECES = 32u;
// How many seconds an arc lasts before the next strikes.
const STRIKE = 0.37;

// How far the line is pushed aside, from 0 to 1 along it.
// Pushing a piece's middle raises a tent over that piece,
// so a point adds up the tents above it. All are 0 at the
// line's ends, which therefore never move.
fn aside(along: f32, seed: u32, p: Params) -> f32 {
    var sum = 0.0;
    for (var level = 0u; level < 5u; level++) {
        let pieces = f32(1u << level);
        let at = along * pieces;
        let tent = 1.0 - abs(2.0 * fract(at) - 1.0);
        let own = hash3(64u * seed + u32(pieces + at)).x;
        let push = (2.0 * own - 1.0) * f32(level < p.levels);
        sum += tent * push / pieces;
    }
    return p.jagged * sum;
}

fn place(i: Instance, p: Params) -> Instance {
    var t: Trigger;
    for (var slot = 0u; slot < 4u; slot++) {
        let it = recent_trigger(3u - slot);
        if it.number == p.number && it.age < 3.0 { t = it; }
    }
    // The arcs take turns, so the whole never blinks.
    let arc = i.index / PIECES;
    let beat = t.age / STRIKE + fract(0.375 * f32(arc));
    let seed = (t.seed % 999u * 8u + u32(beat)) * 8u + arc;
    // Nearer the eye and smaller to match, they look the
    // same, but are in front of the object and the ground.
    let away = distance(eye_position(), t.position);
    let near = exp(-1.82 * t.radius / away);
    let size = near * t.radius;
    var out = i;
    out.position = mix(eye_position(), t.position, near);
    out.radius = 3.0 * size * f32(beat < 6.0);
    out.data = vec4f(size, fract(beat), f32(seed), 0.0);
    return out;
}

fn vertex(v: Vertex, p: Params) -> Vertex {
    let seed = u32(v.data.z);
    let own = hash3(seed);
    // Each arc has its own eighth of a ring to start from,
    // and ends further round and further out.
    let turn = 0.785 * (f32(v.seed / PIECES) + 0.7 * own.x);
    let later = turn + 1.3 * (own.y - 0.5);
    let start = 0.55 * vec2f(cos(turn), sin(turn));
    let reach = 2.0 + 0.6 * own.z;
    let line = reach * vec2f(cos(later), sin(later)) - start;

    let corner = v.local_position.xy;
    let joint = f32(v.seed % PIECES) + 0.5 + 0.5 * corner.x;
    let along = joint / f32(PIECES);
    // It is pointed at both ends, and thins as it dies.
    let spent = v.data.y;
    let width = p.width * sqrt(along) * (1.0 - along) * 1.3
        * sqrt(1.0 - spent * spent * spent);
    let off = aside(along, seed, p) + width * corner.y;
    let across = vec2f(-line.y, line.x);
    let at = start + along * line + off * across;
    let to_eye = normalize(eye_position() - v.pivot);
    let x = normalize(vec3f(to_eye.z + 1e-6, 0.0, -to_eye.x));
    let facing = mat2x3f(x, cross(to_eye, x));
    var out = v;
    out.position = v.pivot + v.data.x * (facing * at);
    return out;
}

fn surface(s: Surface, p: Params) -> Surface {
    // A dark edge keeps it clear against a bright picture.
    let across = abs(s.local_position.y);
    let edge = mix(p.glow, vec3f(0.03, 0.01, 0.3),
        crisp_step(0.7, across));
    let core = crisp_step(across, 0.25);
    var out = s;
    out.albedo = mix(edge, vec3f(1.2), core);
    return out;
}
