// The entry points that draw a file's instances.

struct EngineFragment {
    @builtin(position) clip: vec4f,
    // Instances are often thinner than a pixel, whose centre may then lie far outside them.
    @location(0) @interpolate(perspective, centroid) normal: vec3f,
    @location(1) @interpolate(perspective, centroid) color: vec4f,
    @location(2) position: vec3f,
    @location(3) uv: vec2f,
    @location(4) local_position: vec3f,
    @location(5) data: vec4f,
    @location(6) @interpolate(flat, either) seed: u32,
}

@vertex
fn engine_vertex(
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) uv: vec2f,
    @location(5) number: u32,
) -> EngineFragment {
    let i = engine_place(number);
    if !(i.radius > 0.0) {
        var hidden: EngineFragment;
        hidden.clip = vec4f(2.0, 2.0, 2.0, 1.0);
        return hidden;
    }
    var v: Vertex;
    v.position = i.position + i.radius * position;
    v.normal = normal;
    v.uv = uv;
    v.local_position = position;
    v.pivot = i.position;
    v.anchor = i.position;
    v.color = vec4f(1.0);
    v.seed = i.seed;
    v.data = i.data;
    v.opened = 1.0;
    v = engine_vertex_chain(v);

    var clip = engine_clip_of(v.position);
    if engine_is_in_field {
        clip = vec4f(vec2f(2.0, -2.0) * (field_uv(v.position) - 0.5), 0.5, 1.0);
    }
    return EngineFragment(clip, v.normal, v.color, v.position, v.uv, v.local_position, v.data, i.seed);
}

fn engine_color(in: EngineFragment) -> vec4f {
    var s: Surface;
    s.albedo = in.color.rgb;
    s.shadow_albedo = shadow_color_for(s.albedo);
    s.alpha = in.color.a;
    s.position = in.position;
    s.normal = normalize(in.normal + vec3f(0.0, 1e-6, 0.0));
    s.uv = in.uv;
    s.to_eye = normalize(engine_frame.eye - in.position);
    s.local_position = in.local_position;
    s.local_normal = s.normal;
    s.seed = in.seed;
    s.data = in.data;
    s.opened = 1.0;
    s.behind = engine_behind(in.position);
    s.sunlight = 1.0;
    if engine_is_lit {
        // They cast no shadows, so they cannot shade themselves, and one tap is enough.
        s.sunlight = engine_sunlight_tap(s.position) * smoothstep(0.0, 0.2, dot(s.normal, sun_direction()));
    }
    s = engine_surface_chain(s);

    var color = s.emission;
    if engine_is_lit {
        color = engine_lit(s);
    } else if !engine_is_in_field {
        color = engine_shade_chain(s.albedo + s.emission, s);
    }
    if engine_cuts_out && s.alpha < 0.5 {
        discard;
    }
    if engine_is_in_field {
        return vec4f(engine_finite(color), engine_finite(vec3f(s.alpha)).x);
    }
    if engine_is_solid {
        return engine_marked(color, 1.0);
    }
    let alpha = saturate(engine_finite(vec3f(s.alpha)).x);
    return vec4f(engine_finite(color) * alpha, alpha);
}

@fragment
fn engine_paint(in: EngineFragment) -> @location(0) vec4f {
    return engine_color(in);
}
