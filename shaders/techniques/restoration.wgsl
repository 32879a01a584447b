//! Restoration
//! Keeps a mask over the world, and shows a dead version
//! of everything where it is dark. Drag to paint it.
//! @credit(Adapta Solva, by Para Fauna)
//! @applies(!foliage, !character)
//! @field(mask, size = 512, painted, reach = 1.8)
//! @checksum(3f313e64)
//! @channels(Ground, Overgrowth, Foliage, Grown)
//! @texture(living, brush_dabs) The living ground's strokes.
//! @texture(withered, brush_dry) The dead ground's strokes.
//! @texture(border, brush_oil) What roughens the border.

struct Params {
    /// How wide the ring of overgrowth is, as a share of
    /// the brush's radius.
    /// @range(0.05, 0.8) @default(0.3)
    ring_width: f32,
    /// How long the ring takes to fade.
    /// @range(0.1, 3) @default(0.6) @unit(s)
    ring_life: f32,
    /// How far growth lags behind the paint.
    /// @range(0.05, 2) @default(0.4) @unit(s)
    lag: f32,
    /// How far the border breaks up into strokes.
    /// @range(0, 1.5) @default(0.8)
    ragged: f32,
    /// The colour of dead things in the light.
    /// @color @default(#9a8e86)
    dead: vec3f,
    /// The colour of dead things in shadow.
    /// @color @default(#5a5068)
    dead_shadow: vec3f,
    /// How deeply the dead ground is cracked.
    /// @range(0, 1) @default(0.5)
    cracks: f32,
    /// How much moss covers living things that face the
    /// sky. At 0 they keep their own colours.
    /// @range(0, 1) @default(0)
    mossy: f32,
    /// The colour of moss in the light.
    /// @color @default(#b4d848)
    moss: vec3f,
    /// The colour of moss in shadow.
    /// @color @default(#2e8060)
    moss_shadow: vec3f,
    /// The colour of a living path.
    /// @color @default(#f8d494)
    path: vec3f,
    /// How brightly fresh paint glows at its border.
    /// @range(0, 3) @default(1)
    glow: f32,
}

fn simulate(cell: Cell, p: Params) -> vec4f {
    var m = cell.value;
    // Both depend on dt alone, so one long step gives
    // the same as many short ones.
    m.g *= exp(-cell.dt / p.ring_life);
    m.a = mix(m.b, m.a, exp(-cell.dt / p.lag));

    let b = cell.brush;
    if !b.is_down {
        return m;
    }
    let away = distance_to_brush(b, cell.position);
    let soft = max(b.radius * (1.0 - b.hardness), 1e-4);
    let inside = (b.radius - away) / soft;
    let rate = b.strength * smoothstep(0.0, 1.0, inside);
    let flow = 1.0 - exp(-6.0 * rate * cell.dt);
    let paint = flow * b.channels;
    if b.erases {
        return vec4f(m.rgb * (1.0 - paint), m.a);
    }
    m.r = mix(m.r, 1.0, paint.r);
    m.b = mix(m.b, 1.0, paint.b);

    let width = p.ring_width * b.radius;
    let within = max(width - abs(away - b.radius), 0.0);
    let ring = 1.0 - exp(-6.0 * b.hardness * within);
    m.g = max(m.g, ring * b.channels.g);
    return m;
}

// 0 on the cracks between plates of dried mud, which are
// the cells round a grid of jittered points.
fn plates(at: vec2f) -> f32 {
    let corner = floor(at - 0.5);
    var nearest = vec2f(9.0);
    for (var i = 0u; i < 4u; i++) {
        let cell = corner + vec2f(vec2u(i & 1u, i >> 1u));
        let dice = hash3_at(vec3f(cell, 0.0)).xy;
        let d = distance(at, cell + 0.2 + 0.6 * dice);
        nearest.y = min(nearest.y, max(nearest.x, d));
        nearest.x = min(nearest.x, d);
    }
    return nearest.y - nearest.x;
}

// Each of the two texture sets gives a lit colour and a
// shadow colour. `worn` is 1 on a path.
fn living_set(s: Surface, worn: f32, p: Params) -> mat2x3f {
    let dab = triplanar(living, 0.17 * s.position, s.normal).r;
    let upward = s.normal.y * p.mossy + 1.5 * (dab - 0.5);
    let moss = smoothstep(0.42, 0.58, upward)
        * saturate(4.0 * p.mossy);
    let lit = mix(s.albedo, p.moss, moss);
    let shaded = mix(s.shadow_albedo, p.moss_shadow, moss);
    let earth = p.path * (0.6 + 0.8 * dab);
    return mat2x3f(
        mix(lit, earth, worn),
        mix(shaded, earth * vec3f(0.66, 0.48, 0.36), worn),
    );
}

fn dead_set(s: Surface, worn: f32, p: Params) -> mat2x3f {
    let at = 0.13 * s.position;
    let dry = triplanar(withered, at, s.normal).r - 0.5;

    // Cracks come and go in patches, on level ground only.
    let bent = 7.0 * at.xz + 0.3 * (sin(10.0 * at.zx) + dry);
    let patches = sin(4.0 * at.x + 2.0 * sin(3.0 * at.z));
    let width = 0.035 + 0.04 * patches + 0.12 * dry;
    let level = smoothstep(0.9, 0.97, s.normal.y) - worn;
    let crack = saturate(level)
        * crisp_step(plates(bent), width);
    let tone = (1.0 + 1.3 * dry + 0.6 * worn)
        * (1.0 - p.cracks * crack);

    // Each thing keeps its value, and loses its hue.
    let lit = 0.12 + 1.4 * luminance(s.albedo);
    let shaded = 0.1 + 5.0 * luminance(s.shadow_albedo);
    return mat2x3f(
        p.dead * tone * lit,
        p.dead_shadow * tone * min(shaded, 1.3 * lit),
    );
}

fn surface(s: Surface, p: Params) -> Surface {
    let at = 0.14 * s.position;
    let stroke = triplanar(border, at, s.normal).r - 0.5;

    // Only X and Z go in, so a wall or a trunk comes back
    // with the ground beneath it. Each stroke drags the
    // mask its own way, which frays the border.
    let drag = vec3f(sin(14.0 * stroke), 0.0, 5.0 * stroke);
    let fray = 0.015 * field_width() * p.ragged;
    let m = field_at(mask, s.position + fray * drag);

    // Past the mask's edge, the world follows its mean.
    let margin = field_margin(s.position) / field_width();
    let inside = saturate(1.0 + 12.0 * margin);
    let rest = smoothstep(0.5, 0.9, field_mean(mask).r);
    let red = mix(rest, m.r, inside);
    let edge = 4.0 * red * (1.0 - red);
    let rough = p.ragged * stroke * edge;
    let alive = smoothstep(0.3, 0.45, red + rough);

    let verge = stroke * saturate(4.0 * s.paint);
    let worn = smoothstep(0.42, 0.52, s.paint + verge);
    let quick = living_set(s, worn, p);
    let dead = dead_set(s, worn, p);
    // The glow hugs the ground, or whole trunks would flash.
    var fresh = m.g * inside * (edge + 0.08 * alive);
    if fresh > 0.001 {
        let up = s.position.y - ground_at(s.position).height;
        fresh *= exp(-1.5 * max(up, 0.0));
    }

    var out = s;
    out.albedo = mix(dead[0], quick[0], alive);
    out.shadow_albedo = mix(dead[1], quick[1], alive);
    out.gloss *= alive;
    out.emission += p.glow * fresh * vec3f(0.7, 0.9, 0.15);
    return out;
}
