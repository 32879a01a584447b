//! Foam
//! Whitens the shallows, the crests of waves, and the
//! water round anything that floats.
//! @credit(Trouble on Beryl Isle, by VGDev)
//! @applies(water)
//! @reads(ripples)

struct Params {
    /// Water shallower than this is foam.
    /// @range(0, 0.6) @default(0.16) @unit(m)
    shallows: f32,
    /// How readily crests and wakes break.
    /// @range(0, 2) @default(1)
    crests: f32,
    /// How far foam reaches from a float.
    /// @range(0, 1) @default(0.15) @unit(m)
    collar: f32,
    /// How ragged its edges are.
    /// @range(0, 1) @default(0.5)
    ragged: f32,
    /// How boldly lines of surf roll in towards the shore.
    /// @range(0, 1) @default(0.7)
    lapping: f32,
}

fn shade(color: vec3f, s: Surface, p: Params) -> vec3f {
    let away = distance(s.position, eye_position());
    // At the horizon the view ends before the floor does.
    let depth = s.position.y - position_at(s.behind).y
        + max(away - 150.0, 0.0);

    // Broad lobes and fine lace, which churn on the spot.
    let churn = vec3f(0.0, 256.0 * cycle(900.0), 0.0);
    let at = s.position * vec3f(1.0, 0.0, 1.0);
    let lobes = simplex(0.7 * at + churn);
    let lace = simplex(3.6 * at + 2.0 * churn);
    let rough = p.ragged * (0.7 * lobes + 0.6 * lace);

    // Each kind of foam is above 0 where it shows.
    let shore = depth / max(p.shallows, 1e-5);
    var foam = 1.0 - shore + rough;

    // Surf follows the lines of equal depth, and thickens
    // as it nears the sand.
    let phase = 0.6 * shore + cycle(5.0) + 0.25 * lobes;
    let line = abs(fract(phase) - 0.5);
    let width = 0.36 - 0.09 * shore + 0.2 * rough;
    foam = max(foam, p.lapping * width - line - 0.01);

    // A wake thins into lace as it dies.
    let inside = saturate(field_margin(s.position));
    let ripple = inside * field_at(ripples, s.position);
    let wake = p.crests * max(ripple.b, 9.0 * ripple.r);
    foam = max(foam, wake - 0.3 - 2.0 * p.ragged * abs(lace));

    // Out at sea, only the steepest waves break.
    let steep = -s.normal.z * saturate(depth - 2.0);
    foam = max(foam, 5.0 * p.crests * steep - 0.8 + 0.15 * rough);

    let rim = abs(distance_to_floats(s.position) + 0.05);
    foam = max(foam, 1.0 - rim / max(p.collar, 1e-5) + 1.5 * rough);

    let white = mix(vec3f(0.6, 0.68, 0.95), vec3f(1.0), s.sunlight);
    return mix(color, white, crisp_step(0.0, max(foam, -0.3)));
}
