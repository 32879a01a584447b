//! Canopy
//! Lights a crown as one soft mass that the sun soaks
//! through, each leaf a flat dab, and sways it gently.
//! @applies(crown)

struct Params {
    /// How far light soaks round to the shaded side.
    /// @range(0, 1) @default(0.55)
    soak: f32,
    /// How far the wind moves the leaves.
    /// @range(0, 0.3) @default(0.06) @unit(m)
    sway: f32,
}

fn vertex(v: Vertex, p: Params) -> Vertex {
    // Scaled by the reach from the twig, so that a clump
    // which has not grown yet stays a point.
    let reach = distance(v.position, v.anchor);
    let phase = dot(v.position, vec3f(0.9, 1.3, 0.6));
    let wave = sin(phase - 6.2832 * cycle(3.0));
    var out = v;
    out.position += p.sway * reach * wave * vec3f(1, 0.4, 0.3);
    // A leaf seen from behind has its normal flipped. This
    // copy keeps pointing out of the crown.
    out.data = vec4f(v.normal, 0.0);
    return out;
}

fn surface(s: Surface, p: Params) -> Surface {
    let outward = s.data.xyz / max(length(s.data.xyz), 1e-4);
    let sun = sun_direction();

    // Asking for the shadow a little way out lets whole
    // boughs shade each other, but not single leaves.
    let clear = s.position + 0.45 * outward + 0.7 * sun;
    let open = sunlight_at(clear, sun);
    let facing = 0.7 * dot(outward, sun) + 0.45 * outward.y;
    let light = (facing + p.soak - 0.3) * (0.5 + 0.5 * open);

    // Four values, from the depths to the sunlit tips.
    let deep = s.shadow_albedo * vec3f(0.45, 0.55, 0.75);
    let half = sqrt(s.shadow_albedo * s.albedo);
    var c = deep;
    c = mix(c, s.shadow_albedo, smoothstep(-0.3, 0.1, light));
    c = mix(c, half, smoothstep(0.2, 0.34, light));
    c = mix(c, s.albedo, smoothstep(0.46, 0.66, light));

    var out = s;
    out.albedo = c;
    out.shadow_albedo = c;
    return out;
}
