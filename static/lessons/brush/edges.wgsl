//! Brush strokes
//! Paints strokes, and lets them roughen shadows.
//! @texture(strokes, brush_oil) Mid grey is bare.

struct Params {
    /// How strongly the strokes show.
    /// @range(0, 1) @default(0.35)
    amount: f32,
    /// How often the texture repeats in a metre.
    /// @range(0.03, 3) @default(0.3) @log
    scale: f32,
    /// How far strokes push the edges of shadows.
    /// @range(0, 3) @default(2)
    rough: f32,
}

fn surface(s: Surface, p: Params) -> Surface {
    let jump = hash3(held_frame());
    let at = s.local_position * p.scale + jump;
    let b = triplanar(strokes, at, s.local_normal).rgb;

    let tint = 2.0 * b;
    let lit = s.albedo * tint;
    let shaded = s.shadow_albedo * tint;

    var out = s;
    out.albedo = mix(s.albedo, lit, p.amount);
    out.shadow_albedo =
        mix(s.shadow_albedo, shaded, p.amount);
    // The lighting adds this to the shadow's edge.
    out.stroke += (luminance(b) - 0.5) * p.rough;
    return out;
}
