// Lists the instances that are in view, and writes the draw that shows them.
//
// Appending with an atomic counter would be shorter, but its order changes from run to run, and with it
// which of two blades at the same depth is seen.

// One bit for each instance.
@group(2) @binding(1) var<storage, read_write> engine_in_view: array<u32>;
@group(2) @binding(2) var<storage, read_write> engine_numbers: array<u32>;
// The arguments of an indexed draw. The second is the number of instances.
@group(2) @binding(3) var<storage, read_write> engine_draw: array<u32, 5>;

fn engine_is_in_view(i: Instance) -> bool {
    let rows = transpose(engine_frame.clip_from_world);
    let sides = mat4x4f(rows[3] + rows[0], rows[3] - rows[0], rows[3] + rows[1], rows[3] - rows[1]);
    let scales = vec4f(length(sides[0].xyz), length(sides[1].xyz), length(sides[2].xyz), length(sides[3].xyz));
    return i.radius > 0.0 && all(vec4f(i.position, 1.0) * sides >= -i.radius * scales);
}

@compute @workgroup_size(64)
fn engine_mark(@builtin(global_invocation_id) thread: vec3u) {
    if 32u * thread.x >= engine_instances.x {
        return;
    }
    var bits = 0u;
    for (var bit = 0u; bit < 32u; bit++) {
        bits |= u32(engine_is_in_view(engine_place(32u * thread.x + bit))) << bit;
    }
    engine_in_view[thread.x] = bits;
}

var<workgroup> engine_totals: array<u32, 256>;

// Each thread counts its own run of bits, then writes their numbers after those of the threads before it.
@compute @workgroup_size(256)
fn engine_list(@builtin(local_invocation_index) thread: u32) {
    let words = engine_instances.x / 32u;
    let first = thread * words / 256u;
    let end = (thread + 1u) * words / 256u;
    var total = 0u;
    for (var word = first; word < end; word++) {
        total += countOneBits(engine_in_view[word]);
    }
    engine_totals[thread] = total;
    workgroupBarrier();

    var next = 0u;
    for (var earlier = 0u; earlier < thread; earlier++) {
        next += engine_totals[earlier];
    }
    for (var word = first; word < end; word++) {
        for (var bits = engine_in_view[word]; bits != 0u; bits &= bits - 1u) {
            engine_numbers[next] = 32u * word + firstTrailingBit(bits);
            next++;
        }
    }
    if thread == 255u {
        engine_draw[1] = next;
    }
}
