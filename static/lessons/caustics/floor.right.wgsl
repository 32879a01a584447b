//! Caustics
//! Throws a net of sunlight on the floor of the pool.
//! @applies(water)
//! @texture(net, caustic_net) The pattern of light.

struct Params {
    /// How bright the net is.
    /// @range(0, 4) @default(0.8)
    strength: f32,
    /// How often the pattern repeats in a metre.
    /// @range(0.03, 0.6) @default(0.15) @log
    scale: f32,
}

fn surface(s: Surface, p: Params) -> Surface {
    let spot = position_at(s.behind) * p.scale;
    let texel = sample(net, vec2f(spot.x, spot.z));
    let glow = dot(texel, vec4f(1.0, 0.0, 0.0, 0.0));

    var out = s;
    out.emission += vec3f(p.strength * glow);
    return out;
}
