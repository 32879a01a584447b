// The two clocks. Both wrap on the CPU, so neither loses precision as hours pass.

// x is the time in seconds and y is where it wraps. It has a binding of its own so that
// the engine can tell who reads it, and otherwise draw only when the held frame changes.
@group(0) @binding(1) var<uniform> engine_time: vec4f;

// In a simulate hook, time is that of the tick, which is otherwise negative.
var<private> engine_tick_seconds: f32 = -1.0;

/// The held frame: at 5 fps it counts 0, 1, 2, 3, 4 each second, then starts again.
fn held_frame() -> u32 {
    return engine_frame.held_frame;
}

/// Continuous time in seconds. It returns to 0 each hour; `cycle` hides that jump.
fn seconds() -> f32 {
    return select(engine_time.x, engine_tick_seconds, engine_tick_seconds >= 0.0);
}

/// Rises from 0 to 1 about once in `period` seconds, for ever, at a steady pace.
fn cycle(period: f32) -> f32 {
    let turns = max(round(engine_time.y / period), 1.0);
    return fract(seconds() * (turns / engine_time.y));
}
