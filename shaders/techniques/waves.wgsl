//! Waves
//! Lifts and tilts the water by the ripples near the eye,
//! and by cheap scrolling bumps far away.
//! @credit(Trouble on Beryl Isle, by VGDev)
//! @applies(water)
//! @reads(ripples)
//! @texture(bumps, simplex) The slopes of far water.

struct Params {
    /// How far the ripples lift the surface.
    /// @range(0, 3) @default(1)
    height: f32,
    /// How steep the scrolling waves are.
    /// @range(0, 2) @default(1)
    swell: f32,
    /// How far the surface bends what lies under it.
    /// @range(0, 0.2) @default(0.03)
    refraction: f32,
    /// Past this distance the ripples are not read at all.
    /// @range(10, 150) @default(60) @unit(m)
    far: f32,
    /// Tints simulated water red and scrolling water blue.
    /// @toggle @default(false)
    show_detail: u32,
}

// 1 where the ripples show, and 0 where they do not.
fn nearness(at: vec3f, p: Params) -> f32 {
    let away = distance(at, eye_position()) / p.far;
    let inside = saturate(field_margin(at) / 3.0);
    return saturate(2.0 - 2.0 * away) * inside;
}

fn vertex(v: Vertex, p: Params) -> Vertex {
    var out = v;
    let near = nearness(v.position, p);
    if near > 0.0 {
        let lift = field_at(ripples, v.position).r;
        // However wild the ripples, it stays in its pool.
        let rise = clamp(p.height * lift, -0.3, 0.3);
        out.position.y += near * rise;
    }
    return out;
}

fn ripple_slope(at: vec3f) -> vec2f {
    let step = field_width() / 256.0;
    let x = vec3f(step, 0.0, 0.0);
    let east = field_at(ripples, at + x).r;
    let west = field_at(ripples, at - x).r;
    let south = field_at(ripples, at + x.zyx).r;
    let north = field_at(ripples, at - x.zyx).r;
    return vec2f(east - west, south - north) / (2.0 * step);
}

// One layer of slopes, from -0.5 to 0.5.
fn layer(uv: vec2f) -> vec3f {
    return sample(bumps, uv).rgb - 0.5;
}

// Three layers of long crests. Each is turned and sized
// unlike the others, and bent by the last, so none repeats.
fn swell_slope(at: vec2f) -> vec2f {
    let wide = mat2x2f(0.003, 0.004, -0.001, 0.011) * at;
    let mid = mat2x2f(0.012, -0.009, 0.003, 0.04) * at;
    let fine = mat2x2f(0.05, 0.03, -0.012, 0.13) * at;
    let a = layer(wide - cycle(170.0)).rg;
    let b = layer(mid + 0.06 * a - cycle(70.0)).gb;
    let c = layer(fine + 0.08 * b + cycle(37.0)).br;
    return vec2f(0.6, 1.0) * (0.2 * a + 0.3 * b + 0.25 * c);
}

// Whether something solid hides the water near a point.
fn is_hidden(uv: vec2f, s: Surface) -> bool {
    let a = 1.5 / picture_size();
    let b = vec2f(a.x, -a.y);
    let highest = max(
        max(position_at(uv + a).y, position_at(uv - a).y),
        max(position_at(uv + b).y, position_at(uv - b).y),
    );
    return highest > s.position.y;
}

fn surface(s: Surface, p: Params) -> Surface {
    let near = nearness(s.position, p);
    let depth = s.position.y - position_at(s.behind).y;
    // Near the eye, only deep water keeps its full swell.
    let open = max(1.0 - near, smoothstep(1.0, 3.5, depth));
    let swell = p.swell * mix(0.25, 1.0, open);
    var slope = swell * swell_slope(s.position.xz);
    // A real branch: far water skips sixteen reads.
    if near > 0.0 {
        slope += near * p.height * ripple_slope(s.position);
    }
    var out = s;
    out.normal = normalize(vec3f(-slope.x, 1.0, -slope.y));

    // The bend shrinks with distance, as all else does.
    let away = distance(s.position, eye_position());
    let reach = saturate(depth) * min(15.0 / away, 1.0);
    let bent = s.behind + p.refraction * reach * out.normal.xz;
    if !is_hidden(bent, s) {
        out.behind = bent;
    }
    if p.show_detail == 1u {
        let red = vec3f(1.0, -0.3, -0.3);
        out.emission += mix(red.bgr, red, near);
    }
    return out;
}
