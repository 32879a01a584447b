//! Sky
//! Paints a dome that travels with the eye: a wash of
//! blue, and heaped clouds in three flat tones.
//! @draw(ball, blend = flat)

struct Params {
    /// The colour overhead.
    /// @color @default(#2f8cf0)
    zenith: vec3f,
    /// The colour at the horizon, and below it.
    /// @color @default(#c8f4f8)
    horizon: vec3f,
    /// How much of the sky is cloud.
    /// @range(0, 1) @default(0.5)
    clouds: f32,
    /// The colour of the clouds' shaded sides.
    /// @color @default(#c4c4f4)
    shade: vec3f,
}

const RADIUS = 400.0;

fn place(i: Instance, p: Params) -> Instance {
    var out = i;
    out.position = eye_position();
    out.radius = RADIUS;
    return out;
}

// Folding noise at zero gives round heads with creases
// between them. The slope is in xyz and the height in w.
fn billow(at: vec3f) -> vec4f {
    let noise = simplex_tiled(at, 256);
    return noise * sign(noise.w);
}

fn surface(s: Surface, p: Params) -> Surface {
    // Measured from the ground and not from the eye, so
    // that the horizon is where the sea ends.
    let up = s.position.y / RADIUS;
    let wash = 1.0 - exp(-7.0 * max(up, 0.0));
    var c = mix(p.horizon, p.zenith, wash);

    // The whole sky turns, once in half an hour.
    let turn = 6.2832 * cycle(1800.0);
    let spin = mat2x2f(cos(turn), sin(turn), -sin(turn), cos(turn));
    let round = spin * s.to_eye.xz;
    let at = vec3f(round.x, 1.5 * up, round.y);

    let heads = 0.6 * billow(7.0 * at) + 0.28 * billow(17.0 * at)
        + 0.12 * billow(41.0 * at);
    let banks = simplex(vec3f(2.2, 3.0, 2.2) * at + 4.0);
    // Cloud heaps up on the horizon and thins above it.
    let heap = 0.9 * exp(-14.0 * abs(up - 0.012));
    let body = 0.6 * banks + 0.7 * heads.w + heap
        + 2.4 * p.clouds - 2.05;

    // Each head is lit on top, and on the sun's side.
    let sun = vec3f(-(spin * sun_direction().xz), 1.0).xzy;
    let light = -0.1 * dot(heads.xyz, sun) + heads.w
        - 0.7 * body + 4.0 * min(up, 0.08);
    var cloud = mix(p.shade, vec3f(1.0, 0.88, 0.9), crisp_step(-0.05, light));
    cloud = mix(cloud, vec3f(1.0, 0.98, 0.93), crisp_step(0.15, light));
    let haze = smoothstep(-0.005, 0.04, up);
    c = mix(c, cloud, crisp_step(0.0, body) * haze);

    var out = s;
    out.albedo = c;
    return out;
}
