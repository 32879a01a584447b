//! Brush strokes
//! Blends each colour towards a brush texture.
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
    let texel = triplanar(
        strokes,
        p.scale * s.local_position,
        -s.local_normal,
    );
    let lit = vec3f(texel.r, texel.g, texel.b);
    let shaded = lit;

    var out = s;
    out.albedo = mix(s.albedo, lit, p.amount);
    out.shadow_albedo =
        mix(s.shadow_albedo, shaded, p.amount);
    return out;
}
