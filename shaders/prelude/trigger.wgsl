// What has been set off by a click. A one-shot effect is worked out from a trigger's age alone, so it can be scrubbed.

struct EngineTrigger {
    position: vec3f,
    // 0 in an empty slot.
    radius: f32,
    age: f32,
    number: u32,
    object: u32,
    seed: u32,
}

// The last four triggers, the newest first. Leave one at 0 for none.
@group(0) @binding(11) var<uniform> engine_triggers: array<EngineTrigger, 4>;

/// Something that was set off, such as a crate that was clicked.
struct Trigger {
    /// The middle of what was clicked, in the world.
    position: vec3f,
    /// Half the longest side of what was clicked, in metres.
    radius: f32,
    /// How many seconds ago it was set off. After 8 it is forgotten, and an empty slot gives a million.
    age: f32,
    /// The object's `trigger` in the project, which says which effects it is meant for. A click elsewhere gives 0.
    number: u32,
    /// The `seed` of that object's vertices and surfaces. No object has the seed that a click elsewhere gives.
    object: u32,
    /// A different whole number each time.
    seed: u32,
}

/// One of the last four triggers, from slot 0, the newest. If `place` calls this, nothing is drawn while all are empty.
fn recent_trigger(slot: u32) -> Trigger {
    // Field by field: on Windows, WebGL2 copies a whole uniform array for anything that loads a struct from it.
    let i = min(slot, 3u);
    let radius = engine_triggers[i].radius;
    let age = select(1e6, engine_triggers[i].age, radius > 0.0 && slot < 4u);
    return Trigger(
        engine_triggers[i].position, radius, age, engine_triggers[i].number, engine_triggers[i].object, engine_triggers[i].seed,
    );
}
