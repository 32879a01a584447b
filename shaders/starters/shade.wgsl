//! My shade
//! Changes a surface's colour after it is lit.
//! @applies(!ground)

struct Params {
    /// How far the rim reaches in from the outline.
    /// @range(0, 1) @default(0.6)
    width: f32,
    /// The colour of the rim.
    /// @color @default(#7fffe0)
    rim: vec3f,
}

fn shade(color: vec3f, s: Surface, p: Params) -> vec3f {
    // 1 where the surface faces you, 0 at its outline.
    let facing = dot(s.normal, s.to_eye);
    let inside = crisp_step(p.width, facing + s.stroke);
    return mix(p.rim, color, inside);
}
