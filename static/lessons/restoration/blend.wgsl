//! Restoration
//! Brings a dead world to life where you paint a mask.
//! @applies(!foliage)
//! @field(mask, size = 256, painted)
//! @channels(Ground, Overgrowth, Foliage, Grown)

struct Params {
    /// The colour of dead things.
    /// @color @default(#a8988e)
    dead: vec3f,
}

fn surface(s: Surface, p: Params) -> Surface {
    // Dead things keep their brightness, not their hue.
    let dry = 2.0 * p.dead;
    let lit = dry * luminance(s.albedo);
    let shaded = dry * luminance(s.shadow_albedo);

    // Your turn: read the mask, then blend each dead
    // colour to its living one.
    let alive = 0.0;
    var out = s;
    out.albedo = lit;
    out.shadow_albedo = shaded;
    return out;
}

fn simulate(cell: Cell, p: Params) -> vec4f {
    let b = cell.brush;
    if !b.is_down {
        return cell.value;
    }
    let old = cell.value.r;
    let away = distance_to_brush(b, cell.position);

    let dab = step(away, b.radius);
    var life = max(old, dab);

    if b.erases {
        life = min(old, 1.0 - dab);
    }
    // The ground reads red, and the plants read alpha.
    return vec4f(life, 0.0, 0.0, life);
}
