//! Brush strokes
//! Paints strokes in each surface's own colour.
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
    let at = s.local_position * p.scale;
    let b = triplanar(strokes, at, s.local_normal).rgb;

    let change = (b - 0.5) * 2.0;
    let lit = s.albedo + s.albedo * change;
    let dark = s.shadow_albedo;
    let shaded = dark + dark * change;

    var out = s;
    out.albedo = mix(s.albedo, lit, p.amount);
    out.shadow_albedo =
        mix(s.shadow_albedo, shaded, p.amount);
    return out;
}
