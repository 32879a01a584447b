//! Brush strokes
//! Paints the strokes afresh on each held frame.
//! @texture(strokes, brush_oil) Mid grey is bare.

struct Params {
    /// How strongly the strokes show.
    /// @range(0, 1) @default(0.7)
    amount: f32,
    /// How often the texture repeats in a metre.
    /// @range(0.03, 3) @default(0.3) @log
    scale: f32,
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
    return out;
}
