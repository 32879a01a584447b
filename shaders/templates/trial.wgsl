// Runs a technique's hooks on a few made-up inputs, to see whether a loop runs away before a whole picture
// pays for it. The linker writes `engine_try_hooks`.

@fragment
fn engine_trial(in: EngineCover) -> @location(0) vec4u {
    let seed = u32(in.at.x) + 16u * u32(in.at.y);
    let color = hash3(seed);
    let uv = hash3(seed + 1000u).xy;
    let position = field_position(uv) + vec3f(0.0, color.r, 0.0);
    let normal = normalize(hash3(seed + 2000u) - vec3f(0.5, 0.2, 0.5));

    var v: Vertex;
    v.position = position;
    v.local_position = color - 0.5;
    v.normal = normal;
    v.uv = uv;
    v.color = vec4f(1.0);
    v.opened = 1.0;

    var s: Surface;
    s.albedo = color;
    s.shadow_albedo = 0.5 * color;
    s.alpha = 1.0;
    s.position = position;
    s.local_position = v.local_position;
    s.normal = normal;
    s.local_normal = normal;
    s.to_eye = normalize(eye_position() - position);
    s.uv = uv;
    s.behind = uv;
    s.opened = 1.0;
    s.sunlight = uv.x;
    s.gloss = uv.y;

    var cell: Cell;
    cell.uv = uv;
    cell.position = field_position(uv);
    cell.dt = 1.0 / 60.0;
    cell.brush.radius = 1.0;

    let i = Instance(seed, 256u, seed, color, position, 1.0, vec4f(0.0));
    engine_try_hooks(cell, i, v, s, Light(sun_direction(), sun_color(), uv.x, vec3f(0.3)), color, Pixel(color, uv));
    return vec4u(engine_loop_culprit);
}
