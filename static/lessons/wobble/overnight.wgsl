//! Left on overnight
//! Paints the noise on, to show what a huge time does.

struct Params {
    /// How long the game has been running.
    /// @range(0, 24) @default(0) @unit(h)
    hours: f32,
    /// Starts the clock again every second.
    /// @toggle @default(false)
    wrap: u32,
}

fn surface(s: Surface, p: Params) -> Surface {
    var time = f32(held_frame()) / 5.0;
    if p.wrap == 0u {
        time += p.hours * 3600.0;
    }
    // A huge number plus a small one loses the detail.
    let at = s.position * 1.4 + time * 32.0;
    let shade = 0.7 + 0.45 * simplex(at);

    var out = s;
    out.albedo *= shade;
    out.shadow_albedo *= shade;
    return out;
}
