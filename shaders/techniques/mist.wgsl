//! Mist
//! Fades the distance into a haze that lies thickest near
//! the ground, glows towards the sun, and clears to a
//! fresher colour as the world is restored.
//! @reads(mask)

struct Params {
    /// How quickly things fade with distance.
    /// @range(0, 3) @default(1)
    density: f32,
    /// How much more of it drifts along the ground.
    /// @range(0, 1) @default(0.5)
    low_lying: f32,
    /// Its colour over a dead world.
    /// @color @default(#7c7cb0)
    ashen: vec3f,
    /// Its colour over a living one.
    /// @color @default(#80bcc4)
    fresh: vec3f,
    /// Its colour towards the sun.
    /// @color @default(#ffe9a8)
    sunlit: vec3f,
}

fn shade(color: vec3f, s: Surface, p: Params) -> vec3f {
    // Depth counts from the middle of the area, not from
    // the eye, so zooming out does not lose the subject.
    let middle = field_position(vec2f(0.5));
    let eye = eye_position();
    let behind = distance(eye, s.position)
        - distance(eye, middle);
    let outside = distance(middle.xz, s.position.xz);
    let reach = 0.6 * behind + 0.5 * outside;
    let depth = max(reach / field_width() - 0.07, 0.0);

    // Two crossing waves make banks that slide along.
    let at = 0.23 * s.position.xz;
    let drift = 6.2832 * cycle(40.0);
    let bank = sin(at.x + drift + 2.0 * sin(at.y))
        * sin(1.7 * at.y - drift);
    let low = exp(-0.45 * max(s.position.y, 0.0));
    let pooled = p.low_lying * low * (2.0 + 1.2 * bank);
    let thick = p.density * depth * (0.6 + 1.9 * depth);
    // Looking down, we look through less of it.
    let slant = 1.05 - 0.9 * saturate(s.to_eye.y);
    let hidden = 1.0 - exp(-thick * (1.0 + pooled) * slant);

    // The colour depends only on where we look, so land
    // and sky agree at the horizon.
    let alive = smoothstep(0.1, 0.8, field_mean(mask).r);
    let sunward = dot(-s.to_eye, sun_direction());
    let glow = smoothstep(-0.1, 0.68, sunward);
    let cool = mix(p.ashen, p.fresh, alive);
    let sky = smoothstep(-0.25, 0.1, -s.to_eye.y);
    let dim = cool * (0.62 + 0.8 * sky);
    let haze = mix(dim, p.sunlit, glow * sqrt(glow));
    return mix(color, haze, hidden);
}
