// Places one instance, for drawing and culling alike. The linker writes `engine_place_hook`, and the
// constants that say what `@draw` asked for.

// x is how many there are.
@group(2) @binding(0) var<uniform> engine_instances: vec4u;

// Scattered instances are numbered chunk by chunk, so that a chunk is one range to draw. Their seeds
// run the other way, so that raising the count moves none of them.
fn engine_place(number: u32) -> Instance {
    var i: Instance;
    i.count = engine_instances.x;
    i.index = number;
    if engine_scatters {
        let chunk = number / (i.count / 256u);
        i.index = chunk + 256u * (number % (i.count / 256u));
        let within = engine_random(vec3u(i.index, 5u, 91u)).xy;
        i.position = field_position((vec2f(f32(chunk % 16u), f32(chunk / 16u)) + within) / 16.0);
        i.position.y = ground_at(i.position).height;
    }
    i.seed = i.index;
    i.random = hash3(i.seed);
    i.radius = 1.0;
    return engine_place_hook(i);
}
