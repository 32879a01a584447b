//! My surface
//! Changes a surface's colours before it is lit.
//! @applies(!ground)

struct Params {
    /// How many stripes fit in a metre.
    /// @range(1, 12) @default(3)
    stripes: f32,
    /// The colour of the stripes.
    /// @color @default(#ff8fa3)
    tint: vec3f,
}

fn surface(s: Surface, p: Params) -> Surface {
    let along = s.local_position.x + s.local_position.z;
    let wave = sin(6.283 * along * p.stripes);
    let stripe = crisp_step(0.0, wave);
    let tint = mix(vec3f(1.0), p.tint, stripe);

    var out = s;
    out.albedo *= tint;
    out.shadow_albedo *= tint;
    return out;
}
