// Every mesh is drawn as one or more copies. An ordinary object has one, which moves nothing.

fn engine_turned(turn: vec4f, point: vec3f) -> vec3f {
    return point + 2.0 * cross(turn.xyz, cross(turn.xyz, point) + turn.w * point);
}
