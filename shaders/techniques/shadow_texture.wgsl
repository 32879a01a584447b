//! Shadow texture
//! Gives every material two textures, one for light and one for shadow, and
//! picks between them. Shadows get a colour of their own, never just darker.
//! @credit(Assemble With Care, by ustwo games)

struct Params {
    /// How fully a shadow takes the shadow texture.
    /// @range(0, 1) @default(1)
    strength: f32,
    /// How far brush strokes push the shadow's edge about.
    /// @range(0, 10) @default(4)
    ragged: f32,
}

fn light(l: Light, s: Surface, p: Params) -> vec3f {
    // Visibility has a soft edge. Cutting it at a threshold
    // makes a hard one with no stair-steps, and moving the
    // threshold with the stroke makes it look brushed. It only
    // moves near the edge, so full light stays fully lit.
    let near_edge = 4.0 * l.visibility * (1.0 - l.visibility);
    let threshold = 0.5 - p.ragged * s.stroke * near_edge;
    let lit = crisp_step(threshold, l.visibility);

    // A surface is in one or the other: there is no falloff.
    return mix(s.albedo, s.shadow_albedo, p.strength * (1.0 - lit));
}
