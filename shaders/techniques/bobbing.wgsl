//! Bobbing
//! Feels the ripples at four points round a float, then
//! lifts and tips the whole of it to match.
//! @applies(float)
//! @reads(ripples)

struct Params {
    /// How far a float rises and falls with the water.
    /// @range(0, 4) @default(1)
    lift: f32,
    /// How far it leans with the water's slope.
    /// @range(0, 6) @default(2)
    tilt: f32,
    /// How far it rocks by itself, even on calm water.
    /// @range(0, 0.3) @default(0.05)
    rock: f32,
}

fn vertex(v: Vertex, p: Params) -> Vertex {
    // Every vertex asks about the same four points, so the
    // float moves as one piece and does not bend.
    let x = vec3f(0.5, 0.0, 0.0);
    let heights = vec4f(
        field_at(ripples, v.pivot + x).r,
        field_at(ripples, v.pivot + x.zyx).r,
        field_at(ripples, v.pivot - x).r,
        field_at(ripples, v.pivot - x.zyx).r,
    );
    let beat = vec2f(cycle(3.1), cycle(4.3)) + hash3(v.seed).xy;
    let slope = p.tilt * (heights.xy - heights.zw)
        + p.rock * sin(6.2832 * beat);

    // The float's own axes, with its up along the water's.
    let up = normalize(vec3f(-slope.x, 1.0, -slope.y));
    let right = normalize(vec3f(1.0, slope.x, 0.0));
    let lean = mat3x3f(right, up, cross(right, up));

    var out = v;
    out.position = v.pivot + lean * (v.position - v.pivot);
    out.position.y += p.lift * dot(heights, vec4f(0.25));
    out.normal = lean * v.normal;
    return out;
}
