//! Brush strokes
//! Blends each colour towards strokes that jump on every
//! held frame, as if it had been painted again.
//! @credit(Assemble With Care, by ustwo games)
//! @texture(strokes, brush_oil) The strokes: mid grey is bare.

struct Params {
    /// Tinted strokes are lighter and darker shades of the
    /// surface's own colour. Plain ones are the texture itself.
    /// @enum(Tinted, Plain) @default(Tinted)
    paint: u32,
    /// How far each colour moves towards the strokes.
    /// @range(0, 1) @default(0.45)
    amount: f32,
    /// How often the texture repeats in a metre.
    /// @range(0.03, 3) @default(0.3) @log
    scale: f32,
    /// How much of the paint is laid afresh on each held frame.
    /// The rest stays still, which calms a large surface.
    /// @range(0, 1) @default(1)
    boil: f32,
    /// How far dark tinted strokes lean to the shadow's hue.
    /// At 0 they are only darker, which can look dirty.
    /// @range(0, 1) @default(0.7)
    hue_shift: f32,
}

// One coat of paint. Projected from three sides in the
// object's own space, it needs no UVs and turns with it.
fn coat(s: Surface, scale: f32, frame: u32) -> vec3f {
    let jump = hash3(frame + 16u * s.seed);
    let at = s.local_position * scale + jump;
    return triplanar(strokes, at, s.local_normal).rgb;
}

fn surface(s: Surface, p: Params) -> Surface {
    // The wobble's clock moves the strokes too.
    // Frame 15's coat is the one that stays still.
    let frame = select(15u, held_frame(), p.boil > 0.0);
    var b = coat(s, p.scale, frame);
    if p.boil > 0.0 && p.boil < 1.0 {
        b = mix(coat(s, p.scale, 15u), b, p.boil);
    }

    var lit = b;
    var shaded = b;
    if p.paint == 0u {
        // Strokes average 0.5, so the tint averages 1
        // and the surface keeps its mean colour.
        let kept = s.shadow_albedo / (s.albedo + 0.001);
        let lost = 1.4 * saturate(1.0 - kept);
        let pigment = mix(vec3f(1.0), lost, p.hue_shift);
        let tint = 1.0 + (2.0 * b - 1.0) * pigment;
        lit = tint * s.albedo;
        shaded = tint * s.shadow_albedo;
    }

    var out = s;
    out.albedo = mix(s.albedo, lit, p.amount);
    out.shadow_albedo =
        mix(s.shadow_albedo, shaded, p.amount);
    // Later techniques break up their edges with this.
    let shows = min(5.0 * p.amount, 1.0);
    out.stroke += (luminance(b) - 0.5) * shows;
    return out;
}
