//! Zap
//! Flashes an X-ray over what is clicked. The body is drawn
//! inside out, so its skeleton shows.
//! @credit(Trouble on Beryl Isle, by VGDev)
//! @draw(ball, count = 38, blend = flat)

struct Params {
    /// The `trigger` number of the objects that it answers
    /// to. A click on anything else counts as 0.
    /// @range(0, 7) @default(1)
    number: u32,
    /// The wait between one flash and the next.
    /// @range(0, 0.35) @default(0.18) @unit(s)
    pause: f32,
    /// Cuts away the faces of the body that look at you.
    /// @toggle @default(true)
    inside_out: u32,
    /// The matcap's rim, and the tint of the bones.
    /// @color @default(#20d0ff)
    glow: vec3f,
}

// Over a third of a second, to keep the flicker below 3 Hz.
const FLASH = 0.37;
const PINK = vec3f(1.0, 0.08, 0.33);
const DEEP = vec3f(0.012, 0.004, 0.1);
// There are 18 balls of body, 18 of bone and 2 stars.
const BALLS = 18u;
const BODY = 0u;
const BONE = 1u;
const STAR = 2u;
// The x, y and radius of each end of a limb. The first six
// are drawn again, mirrored.
const LIMBS = array(
    mat2x3f(0.3, 0.66, 0.24, 0.52, 1.05, 0.04), // Ear
    mat2x3f(0.35, -0.15, 0.14, 0.6, -0.18, 0.14), // Arm
    mat2x3f(0.68, -0.11, 0.14, 0.83, 0.1, 0.14),
    mat2x3f(0.89, 0.23, 0.17, 0.9, 0.25, 0.17),
    mat2x3f(0.22, -0.7, 0.15, 0.4, -0.93, 0.14), // Leg
    mat2x3f(0.49, -1.01, 0.14, 0.64, -0.92, 0.16),
    mat2x3f(-0.1, -0.6, 0.2, 0.1, -0.6, 0.2), // Hips
    mat2x3f(0.0, 0.0, 0.14, 0.0, -0.56, 0.14), // Spine
    mat2x3f(0.0, -0.2, 0.34, 0.0, -0.24, 0.34), // Ribs
    mat2x3f(-0.12, 0.42, 0.46, 0.12, 0.42, 0.46), // Skull
    mat2x3f(-0.3, -0.6, 0.1, -0.8, -0.66, 0.11), // Tail
    mat2x3f(-0.86, -0.62, 0.11, -1.08, -0.3, 0.12),
);
const EAR = 0u;
const RIBS = 8u;
const SKULL = 9u;

// Right, up and towards the eye.
fn axes(to_eye: vec3f) -> mat3x3f {
    let x = normalize(vec3f(to_eye.z + 1e-6, 0.0, -to_eye.x));
    return mat3x3f(x, cross(to_eye, x), to_eye);
}

fn place(i: Instance, p: Params) -> Instance {
    var t: Trigger;
    for (var slot = 0u; slot < 4u; slot++) {
        let it = recent_trigger(3u - slot);
        if it.number == p.number && it.age < 3.0 { t = it; }
    }
    let beat = floor(t.age / (FLASH + p.pause));
    let since = t.age - beat * (FLASH + p.pause);
    // Nearer the eye and smaller to match, it looks the
    // same, but is in front of the object and the ground.
    let away = distance(eye_position(), t.position);
    let near = exp(-2.4 * t.radius / away);
    // Each flash pops, leans the other way, and shivers.
    let size = t.radius * (1.0 + 0.2 * exp(-14.0 * since));
    let lean = cos(3.1416 * beat) + 0.2 * sin(17.0 * t.age);
    var out = i;
    out.position = mix(eye_position(), t.position, near);
    out.radius = 2 * size * f32(beat < 4.0 && since < FLASH);
    out.data = vec4f(near * size, 0.14 * lean, beat, 0.0);
    return out;
}

fn vertex(v: Vertex, p: Params) -> Vertex {
    let ball = v.local_position;
    let layer = v.seed / BALLS;
    let limb = v.seed % BALLS % 12u;
    // A ball's halves move apart to make a capsule.
    let ends = LIMBS[limb];
    let side = 0.5 + 0.5 * sign(round(4.0 * ball.y));
    let end = mix(ends[0], ends[1], side);
    let way = normalize(ends[1].xy - ends[0].xy);
    let turned = ball.x * vec2f(way.y, -way.x) + ball.y * way;
    let normal = vec3f(turned, ball.z);
    // A long bone is pinched between its two knobs.
    var bone = select(0.48, 0.26, side == 0.5);
    if limb == RIBS || limb == SKULL { bone = 0.8; }
    if limb == EAR { bone = 0.0; }
    var at = vec3f(end.xy, 0.0)
        + end.z * select(1.0, bone, layer == BONE) * normal;
    if layer == STAR {
        // A flat ball with every other meridian pulled out
        // hides the real object.
        let spoke = u32(round(16.0 * v.uv.x)) % 16u;
        let own = hash3(spoke + 16u * u32(v.data.z)).x;
        let spike = f32(spoke % 2u) * (0.4 + 0.45 * own);
        let turn = 6.2832 * v.uv.x + 0.39 * f32(limb);
        let ray = (1.3 + spike) * vec2f(sin(turn), cos(turn));
        at = vec3f(length(ball.xz) * ray, -0.8);
        at.z -= 0.02 * f32(limb);
    }
    var pose = axes(normalize(eye_position() - v.pivot));
    pose[1] += v.data.y * pose[0];
    pose[0] = cross(pose[1], pose[2]);
    if v.seed % BALLS >= 12u { pose[0] *= -1.0; }
    var out = v;
    out.position = v.pivot + v.data.x * (pose * at);
    out.normal = pose * normal;
    out.data = vec4f(at, length(ball.xz));
    return out;
}

// A matcap is a picture of a lit ball, looked up by which
// way a surface faces the eye. This one is painted in code.
fn matcap(uv: vec2f, p: Params) -> vec3f {
    let rim = length(2.0 * uv - vec2f(1.0, 1.05));
    return DEEP + p.glow * pow(rim, 6.0);
}

// Below 0 in the sockets, the nose and between the teeth.
fn face(at: vec2f) -> f32 {
    let socket = distance(at, vec2f(0.2, 0.45)) - 0.135;
    let nose = max(1.3 * at.x - at.y + 0.25, at.y - 0.32);
    let gap = 0.11 * abs(fract(at.x / 0.11 + 0.5) - 0.5);
    let teeth = max(at.y - 0.18, at.x - 0.26);
    return min(min(socket, nose), max(gap - 0.014, teeth));
}

fn surface(s: Surface, p: Params) -> Surface {
    let layer = s.seed / BALLS;
    let limb = s.seed % BALLS % 12u;
    // With its near wall cut away, we see the body's far
    // wall from inside, so that wall's normal is flipped.
    let is_far = dot(s.normal, s.to_eye) < 0.0;
    let normal = select(s.normal, -s.normal, is_far);
    let uv = 0.5 + 0.495 * (normal * axes(s.to_eye)).xy;

    let at = vec2f(abs(s.data.x), s.data.y);
    let ribs = 0.02 * sin(46.0 * (at.y - at.x * at.x) + 0.5);
    var solid = select(1.0, face(at), limb == SKULL);
    if limb == RIBS { solid = max(ribs, 0.035 - at.x); }
    if limb > SKULL { solid = 0.6 + sin(44 * (at.x + at.y)); }
    let lit = crisp_step(length(uv - vec2f(0.45, 0.6)), 0.46);
    let white = mix(p.glow, vec3f(1.0), 0.2 + 0.8 * lit);
    let bone = mix(DEEP, white, crisp_step(0.0, solid));
    let core = crisp_step(s.data.w, 0.8);
    var star = mix(PINK, vec3f(1.0, 0.9, 0.35), core);
    if limb == 1u { star = vec3f(0.13, 0.04, 0.7); }
    var out = s;
    out.albedo = select(bone, star, layer == STAR);
    if layer == BODY {
        out.albedo = matcap(uv, p);
        out.alpha = f32(is_far || p.inside_out == 0u);
    }
    return out;
}
