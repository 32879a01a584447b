//! Shadow texture
//! Gives shadows a colour of their own.

struct Params {
    /// How fully a shadow takes the shadow colour.
    /// @range(0, 1) @default(1)
    strength: f32,
}

fn light(l: Light, s: Surface, p: Params) -> vec3f {
    let lit = l.visibility;
    // Your turn: work out how much shadow there is,
    // then blend to the shadow colour by that much.
    return s.albedo * (0.3 + 0.7 * lit);
}
