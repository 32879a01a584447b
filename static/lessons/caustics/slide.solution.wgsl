//! Caustics
//! Throws a net of sunlight on the floor of the pool.
//! @applies(water)
//! @texture(net, caustic_net) The pattern of light.

struct Params {
    /// How bright the net is.
    /// @range(0, 4) @default(2.2)
    strength: f32,
    /// How often the pattern repeats in a metre.
    /// @range(0.03, 0.6) @default(0.15) @log
    scale: f32,
    /// How long a copy takes to slide by one tile.
    /// @range(5, 120) @default(40) @log @unit(s)
    period: f32,
}

fn surface(s: Surface, p: Params) -> Surface {
    let bed = position_at(s.behind);
    let uv = p.scale * bed.xz;

    let slide = cycle(p.period);
    let a = sample(net, uv + slide).r;
    let b = sample(net, 0.7 * uv - slide).r;
    let glow = a * b;

    var out = s;
    out.emission += vec3f(p.strength * glow);
    return out;
}
