//! Shadow texture
//! Picks between a light and a shadow texture, so that
//! shadows have a colour of their own.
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
    // Visibility has a soft edge. Cutting it at a
    // threshold makes a hard one with no stair-steps.
    let seen = l.visibility;

    // The stroke moves the threshold, so the edge looks
    // brushed. Full light and full shadow stay as they are.
    let near_edge = 4.0 * seen * (1.0 - seen);
    let threshold = 0.5 - p.ragged * s.stroke * near_edge;
    let lit = crisp_step(threshold, seen);

    // One texture or the other: there is no falloff.
    let shadow = p.strength * (1.0 - lit);
    return mix(s.albedo, s.shadow_albedo, shadow);
}
