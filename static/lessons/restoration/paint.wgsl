//! Restoration
//! Brings a dead world to life where you paint a mask.
//! @applies(!foliage)
//! @field(mask, size = 256, painted)
//! @channels(Ground, Overgrowth, Foliage, Grown)

struct Params {
    /// The colour of dead things.
    /// @color @default(#a8988e)
    dead: vec3f,
    /// The share of the radius that gets full paint.
    /// @range(0, 0.95) @default(0.4)
    core: f32,
}

fn surface(s: Surface, p: Params) -> Surface {
    // Dead things keep their brightness, not their hue.
    let dry = 2.0 * p.dead;
    let lit = dry * luminance(s.albedo);
    let shaded = dry * luminance(s.shadow_albedo);

    let alive = field_at(mask, s.position).r;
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

    // Your turn: make the dab soft, and keep the paint
    // that was there before.
    let dab = step(away, b.radius);
    var life = dab;

    if b.erases {
        life = min(old, 1.0 - dab);
    }
    // The ground reads red, and the plants read alpha.
    return vec4f(life, 0.0, 0.0, life);
}
