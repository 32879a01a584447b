//! Restoration
//! Brings a dead world to life where you paint a mask.
//! @applies(!foliage)
//! @field(mask, size = 256, painted)
//! @channels(Ground, Overgrowth, Foliage, Grown)
//! @texture(border, brush_oil) Roughens the border.

struct Params {
    /// The colour of dead things.
    /// @color @default(#a8988e)
    dead: vec3f,
    /// The share of the radius that gets full paint.
    /// @range(0, 0.95) @default(0.4)
    core: f32,
    /// How far the border breaks up into strokes.
    /// @range(0, 3) @default(1.6)
    ragged: f32,
}

fn surface(s: Surface, p: Params) -> Surface {
    // Dead things keep their brightness, not their hue.
    let dry = 2.0 * p.dead;
    let lit = dry * luminance(s.albedo);
    let shaded = dry * luminance(s.shadow_albedo);

    let paint = field_at(mask, s.position).r;
    let at = 0.14 * s.position;
    let stroke = triplanar(border, at, s.normal).r;
    let needed = mix(0.5, 1.0 - stroke, p.ragged);
    let alive = 1.0 - crisp_step(paint, needed);

    var out = s;
    out.albedo = mix(lit, s.albedo, alive);
    out.shadow_albedo =
        mix(shaded, s.shadow_albedo, alive);
    return out;
}

fn simulate(cell: Cell, p: Params) -> vec4f {
    let b = cell.brush;
    if !b.is_down {
        return cell.value;
    }
    let old = cell.value.r;
    let away = distance_to_brush(b, cell.position);

    let inner = p.core * b.radius;
    let dab = 1.0 - smoothstep(inner, b.radius, away);
    var life = max(old, dab);

    if b.erases {
        life = min(old, 1.0 - dab);
    }
    // The ground reads red, and the plants read alpha.
    return vec4f(life, 0.0, 0.0, life);
}
