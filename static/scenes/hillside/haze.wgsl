//! Haze
//! Turns each ridge bluer than the one before it, and pools
//! pale air in the valleys, so that the ridges stand apart.

struct Params {
    /// How far we see before most of a colour is lost.
    /// @range(40, 600) @default(260) @unit(m) @log
    visibility: f32,
    /// How much pale air lies in the valleys.
    /// @range(0, 1) @default(0.42)
    pooled: f32,
    /// The colour that far things turn.
    /// @color @default(#84ace4)
    air: vec3f,
    /// The colour of the air in the valleys.
    /// @color @default(#d8ecf0)
    pale: vec3f,
}

// Nothing this near the middle of the scene is hazy, so
// zooming out does not lose the subject.
const CLEAR = 16.0;

fn shade(color: vec3f, s: Surface, p: Params) -> vec3f {
    let away = max(length(s.position.xz) - CLEAR, 0.0);
    let depth = away / p.visibility;
    // Air scatters blue most, so blue arrives first.
    let lost = 1.0 - exp(-depth * vec3f(0.9, 0.95, 1.15));
    let blued = mix(color, p.air, lost);

    let low = exp(-0.12 * max(s.position.y + 13.0, 0.0));
    let thick = 5.0 * p.pooled * p.pooled * low
        * depth * depth;
    return mix(blued, p.pale, 1.0 - exp(-thick));
}
