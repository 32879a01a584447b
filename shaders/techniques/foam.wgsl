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

// 1 where the value passes 0, with a smooth edge. Depth
// jumps at outlines, so the edge is never let grow wide.
fn cover(value: f32) -> f32 {
    let soft = clamp(fwidth(value), 1e-4, 0.3);
    return saturate(value / soft + 0.5);
}

fn shade(color: vec3f, s: Surface, p: Params) -> vec3f {
    // At the horizon the view ends before the floor does.
    let away = distance(s.position, eye_position());
    let depth = s.position.y - position_at(s.behind).y
        + max(away - 150.0, 0.0);

    // Broad lobes and fine lace, which churn on the spot.
    let churn = 256.0 * cycle(900.0);
    let at = vec3f(s.position.x, churn, s.position.z);
    let lobes = simplex(at * vec3f(0.7, 1.0, 0.7));
    let lace = simplex(at * vec3f(2.6, 2.0, 2.6));
    let rough = p.ragged * (0.7 * lobes + 0.6 * lace);
    let holes = p.ragged * abs(lace);

    // Each kind of foam is above 0 where it shows.
    let shore = depth / max(p.shallows, 1e-5);
    var foam = 1.0 - shore * (1.0 + 2.0 * holes) + rough;

    // Surf follows the lines of equal depth, and thickens
    // as it nears the sand.
    let phase = 0.7 * shore + cycle(5.0) + 0.2 * lobes;
    let line = 4.0 * abs(fract(phase) - 0.5);
    let width = 2.3 - 0.6 * shore + rough - 2.0 * holes;
    foam = max(foam, p.lapping * width - line - 0.2);

    // A wake thins into lace as it dies.
    let inside = saturate(field_margin(s.position));
    let ripple = inside * field_at(ripples, s.position);
    let wake = p.crests * max(ripple.b, 5.0 * ripple.r);
    foam = max(foam, wake - 0.3 - 2.5 * holes);

    // Out at sea, only the steepest waves break. Lace
    // is too fine to see there, so caps part into streaks.
    let steep = -s.normal.z * saturate(depth - 2.0);
    let cap = min(p.crests * 9.0 * steep - 1.75, 0.2);
    let streak = sin(2.6 * s.position.z + 0.6 * lobes);
    foam = max(foam, cap - 1.2 * p.ragged * abs(streak));

    let rim = abs(distance_to_floats(s.position) + 0.05);
    let collar = 1.0 - rim / max(p.collar, 1e-5);
    foam = max(foam, collar + 1.5 * rough - holes);

    let shaded = vec3f(0.6, 0.72, 1.0);
    let white = mix(shaded, vec3f(1.0), s.sunlight);
    return mix(color, white, cover(foam));
}
