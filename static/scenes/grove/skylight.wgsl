//! Skylight
//! Models the shaded side of things, which is most of what
//! a backlit scene shows: sky above, warm bounce, gold rim.
//! @applies(scenery, !crown)

struct Params {
    /// How much the sky and the ground light the shadows.
    /// @range(0, 1) @default(0.6)
    fill: f32,
    /// How bright the rim on the sun's side is.
    /// @range(0, 1) @default(0.6)
    rim: f32,
}

fn surface(s: Surface, p: Params) -> Surface {
    // The stroke moves each threshold, so bands look brushed.
    let rough = 0.7 * s.stroke;
    let sun = sun_direction();
    let beside = sun - s.to_eye * dot(sun, s.to_eye);
    let sunward = dot(s.normal, beside) + rough;

    var c = s.shadow_albedo;
    let away = smoothstep(0.0, 0.2, -sunward - 0.15);
    c *= 1.0 - p.fill * away * vec3f(0.7, 0.65, 0.45);
    let open = smoothstep(0.08, 0.2, sunward);
    c = mix(c, s.albedo, 0.28 * p.fill * open);

    let grazing = 1.0 - abs(dot(s.normal, s.to_eye));
    let edge = smoothstep(0.3, 0.38, grazing * sunward);
    let gold = s.albedo * vec3f(1.5, 1.3, 0.9);

    var out = s;
    out.shadow_albedo = mix(c, gold, p.rim * edge);
    out.albedo = mix(s.albedo, gold, p.rim * edge);
    return out;
}
