//! Sky
//! Paints a dome that travels with the eye: a wash of
//! blue, and heaped clouds in three flat tones.
//! @draw(ball, blend = flat)

struct Params {
    /// The colour overhead.
    /// @color @default(#2890f8)
    zenith: vec3f,
    /// The colour at the horizon, and below it.
    /// @color @default(#ccf8fc)
    horizon: vec3f,
    /// How much of the sky is cloud.
    /// @range(0, 1) @default(0.5)
    clouds: f32,
    /// The colour of the clouds' shaded sides.
    /// @color @default(#b8c0f8)
    shade: vec3f,
}

const RADIUS = 400.0;

fn place(i: Instance, p: Params) -> Instance {
    var out = i;
    out.position = eye_position();
    out.radius = RADIUS;
    return out;
}

// Folding noise at zero gives round heads, with creases
// between them.
fn billow(at: vec3f) -> f32 {
    return abs(simplex(at));
}

fn surface(s: Surface, p: Params) -> Surface {
    // Measured from the ground and not from the eye, so
    // that the horizon is where the sea ends.
    let up = s.position.y / RADIUS;
    let wash = 1.0 - exp(-7.0 * max(up, 0.0));
    // Mixing roots keeps the middle from turning grey.
    var c = mix(sqrt(p.horizon), sqrt(p.zenith), wash);
    c *= c;

    // The whole sky turns, once in half an hour.
    let turn = 6.2832 * cycle(1800.0);
    let east = vec2f(cos(turn), sin(turn));
    let flat = mat2x2f(east, vec2f(-east.y, east.x))
        * s.to_eye.xz;
    let at = vec3f(flat.x, 1.3 * up, flat.y);

    let banks = simplex(vec3f(2.2, 2.0, 2.2) * at + 4.0);
    let heads = billow(6.0 * at);
    let curls = billow(15.0 * at) + 0.4 * billow(36.0 * at);
    // Cloud heaps up from a flat base near the horizon.
    let heap = 1.5 * exp(-8.0 * abs(up - 0.02))
        - 90.0 * max(0.022 - up, 0.0);
    let body = 0.65 * banks + 0.33 * heads + 0.16 * curls
        + heap + 3.0 * p.clouds - 2.75;

    // Tops and heads catch the sun, and hollows do not.
    let light = 0.55 * heads + 0.3 * curls - 0.35 * body
        + 7.0 * min(up, 0.055) + 0.06;
    let white = vec3f(1.0, 0.98, 0.93);
    let tone = 0.55 * crisp_step(0.4, light)
        + 0.45 * crisp_step(0.58, light);
    let cloud = mix(p.shade, white, tone);

    let haze = smoothstep(-0.01, 0.04, up);
    var out = s;
    out.albedo = mix(c, cloud, haze * crisp_step(0.0, body));
    return out;
}
