// What a probed variable last held. It is kept as bits, so that whole numbers, NaN and infinity arrive as they are.

// The target is cleared to 0, which must mean that nothing was recorded, so the first component is scrambled.
var<private> engine_probe_bits: vec4u;

fn engine_probe_record(bits: vec4u) {
    engine_probe_bits = bits ^ vec4u(0x7fd5aa5au, 0u, 0u, 0u);
}
