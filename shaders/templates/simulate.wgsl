// The entry point that steps a field. The linker writes `engine_simulate_hook` and `engine_is_painted`.

// A simulation takes one step in a pass. A painted field reads no neighbours, so it can take many.
@group(2) @binding(0) var<uniform> engine_steps: array<EngineDab, 64>;
@group(2) @binding(1) var engine_before: texture_2d<f32>;

fn engine_stepped(in: EngineCover) -> vec4f {
    var cell: Cell;
    cell.texel = vec2i(in.at.xy);
    cell.uv = in.at.xy / f32(field_size(engine_before));
    cell.position = field_position(cell.uv);
    cell.value = textureLoad(engine_before, cell.texel, 0);
    for (var turn = 0; turn < 64; turn++) {
        // For a simulation the compiler can then drop the loop, and read the one step directly.
        let i = select(0, turn, engine_is_painted);
        // Field by field: on Windows, WebGL2 copies a whole uniform array for anything that loads a struct from it.
        let dab = EngineDab(
            engine_steps[i].position, engine_steps[i].radius, engine_steps[i].previous,
            engine_steps[i].hardness, engine_steps[i].channels, engine_steps[i].strength,
            engine_steps[i].seconds, engine_steps[i].dt, engine_steps[i].seed, engine_steps[i].flags,
        );
        cell.dt = dab.dt;
        cell.is_first = (dab.flags & 8u) != 0u;
        cell.brush = engine_brush(dab, 0.0);
        engine_tick_seconds = dab.seconds;
        let stepped = engine_simulate_hook(cell);
        cell.value = select(stepped, vec4f(engine_was_not_finite), engine_is_not_finite(stepped));
        if !engine_is_painted || (dab.flags & 16u) != 0u {
            break;
        }
    }
    return cell.value;
}

@fragment
fn engine_simulate(in: EngineCover) -> @location(0) vec4f {
    return engine_stepped(in);
}
