// Marks where two finished pictures differ, over a faint grey copy of the first.

@group(0) @binding(0) var engine_ours: texture_2d<f32>;
@group(1) @binding(0) var engine_theirs: texture_2d<f32>;

@fragment
fn engine_difference(in: EngineCover) -> @location(0) vec4f {
    let ours = textureLoad(engine_ours, vec2i(in.at.xy), 0).rgb;
    let gaps = 255.0 * abs(ours - textureLoad(engine_theirs, vec2i(in.at.xy), 0).rgb);
    let gap = max(gaps.r, max(gaps.g, gaps.b));
    let faint = vec3f(0.08 + 0.22 * dot(ours, vec3f(0.3, 0.6, 0.1))) * vec3f(1.0, 0.95, 1.15);
    let mark = mix(vec3f(0.85, 0.2, 0.55), vec3f(1.0, 0.9, 0.45), saturate(gap / 64.0));
    return vec4f(select(faint, mark, gap > ENGINE_SAME_WITHIN + 0.5), 1.0);
}
