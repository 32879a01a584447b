//! Canopy
//! Lights a crown as one soft mass that the sun soaks
//! through, each leaf a flat dab, and sways it gently.
//! @applies(crown)

struct Params {
    /// How far light soaks round to the shaded side.
    /// @range(0, 1) @default(0.5)
    soak: f32,
    /// How far the wind moves the leaves.
    /// @range(0, 0.3) @default(0.07) @unit(m)
    sway: f32,
}

// 0 for outlying leaves that would hide the glade from the
// eye, so that there is a view from every side.
fn unhidden(at: vec3f) -> f32 {
    let middle = field_position(vec2f(0.5));
    let sight = normalize(middle - eye_position());
    let here = at - eye_position();
    let away = max(length(here), 0.01);
    let aligned = dot(sight, here) / away;
    let nearer = dot(middle.xz - at.xz, sight.xz);
    let blocks = smoothstep(0.935, 0.96, aligned)
        * smoothstep(7.0, 11.0, nearer);
    let looms = 1.0 - smoothstep(9.0, 14.0, away);
    return 1.0 - max(blocks, looms)
        * smoothstep(12.0, 14.0, distance(at.xz, middle.xz));
}

fn vertex(v: Vertex, p: Params) -> Vertex {
    let twig = (v.position - v.anchor) * unhidden(v.anchor);
    // Scaled by the reach from the twig, so that a clump
    // which has not grown yet stays a point.
    let reach = p.sway * length(twig);
    let phase = dot(v.position, vec3f(0.9, 1.3, 0.6));
    let wave = sin(phase - 6.2832 * cycle(3.0));
    var out = v;
    out.position = v.anchor + twig
        + reach * wave * vec3f(1.0, 0.4, 0.3);
    // A leaf seen from behind has its normal flipped. This
    // copy keeps pointing out of the crown.
    out.data = vec4f(v.normal, v.color.r);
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
    // Each leaf has its own shade, from 0.86 to 1. The core
    // of a clump is darker, and strokes stand in for leaves.
    let is_core = f32(s.data.w < 0.855);
    let own = 2.4 * (s.data.w - 0.93)
        + 1.3 * is_core * s.stroke;
    let light = own
        + (facing + p.soak - 0.3) * (0.5 + 0.5 * open);

    // Five values, from the depths to the sunlit tips.
    let deep = s.shadow_albedo * vec3f(0.45, 0.55, 0.75);
    let half = sqrt(s.shadow_albedo * s.albedo);
    var c = deep;
    c = mix(c, s.shadow_albedo, smoothstep(-0.3, 0.1, light));
    c = mix(c, half, smoothstep(0.2, 0.34, light));
    c = mix(c, s.albedo, smoothstep(0.44, 0.7, light));
    c += 0.2 * s.albedo * smoothstep(0.9, 1.15, light);

    var out = s;
    out.albedo = c;
    out.shadow_albedo = c;
    return out;
}
