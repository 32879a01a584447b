// What a probed variable last held. It is kept as bits, so that whole numbers, NaN and infinity arrive as they are.

// The target is cleared to 0, which must mean that nothing was recorded, so the first component is scrambled.
var<private> engine_probe_bits: vec4u;

fn engine_probe_record(bits: vec4u) {
    engine_probe_bits = bits ^ vec4u(0x7fd5aa5au, 0u, 0u, 0u);
}

// A small number that a vertex recorded, as values that survive being blended across a triangle: a weight, and the
// number and its square times that weight.
fn engine_probe_send() -> vec4f {
    let number = f32(engine_probe_bits.x ^ 0x7fd5aa5au);
    return select(vec4f(0.0), vec4f(1.0, number, number * number, 0.0), engine_probe_bits.x != 0u);
}

// Where the corners recorded different numbers, the mean of the squares is above the square of the mean.
fn engine_probe_receive(sent: vec4f) {
    let mean = sent.yz / sent.x;
    if sent.x > 0.01 && mean.y - mean.x * mean.x < 0.05 {
        engine_probe_record(vec4u(u32(mean.x + 0.5)));
    }
}
