//! Grass
//! Grows curved blades in clumps. They lean in the wind,
//! and part for the pointer.
//! @credit(Origami Ninja Star, by DKNazar)
//! @reads(mask)
//! @field(trampled, size = 128, replay = 90)
//! @channels(Push X, Push Z)
//! @draw(blade, count = blades, scatter = 2.5)

struct Params {
    /// How many blades are sown over the whole area.
    /// @range(1000, 1000000) @default(120000) @log @step(1000)
    blades: u32,
    /// How tall they are.
    /// @range(0.1, 1) @default(0.56) @unit(m)
    height: f32,
    /// How hard the wind blows.
    /// @range(0, 1.5) @default(0.6)
    wind: f32,
    /// How long they take to stand up again.
    /// @range(0.1, 1) @default(0.4) @unit(s)
    recovery: f32,
    /// The colour of the greenest clumps.
    /// @color @default(#62b82c)
    lush: vec3f,
    /// The colour of the ripest clumps, and of tips.
    /// @color @default(#e4ec54)
    ripe: vec3f,
    /// Their colour in shadow.
    /// @color @default(#1c7c64)
    shadow: vec3f,
}

// Remembers which way the pointer has pushed.
fn simulate(cell: Cell, p: Params) -> vec4f {
    var push = cell.value.xy * exp(-cell.dt / p.recovery);
    if cell.brush.is_over {
        let away = cell.position.xz - cell.brush.position.xz;
        let near = saturate(1.0 - length(away) / 1.8);
        let way = away / max(length(away), 0.1);
        push = mix(push, way, 0.5 * near);
    }
    return vec4f(push, 0.0, 0.0);
}

// The nearest of a grid of jittered points: the way from
// it in xy, and two random numbers of its own in zw.
fn clump_at(at: vec2f) -> vec4f {
    let corner = floor(at - 0.5);
    var best = vec4f(9.0);
    for (var i = 0u; i < 4u; i++) {
        let cell = corner + vec2f(vec2u(i & 1u, i >> 1u));
        let dice = hash3_at(vec3f(cell, 1.0));
        let away = at - cell - dice.xy;
        if dot(away, away) < dot(best.xy, best.xy) {
            best = vec4f(away, dice.z, fract(17.0 * dice.x));
        }
    }
    return best;
}

// How much of its height a blade has here.
fn vigour(i: Instance) -> f32 {
    let ground = ground_at(i.position);
    let is_clear = ground.top < ground.height + 0.005
        && ground.water_depth == 0.0;
    let verge = 1.0 - smoothstep(0.0, 0.4, ground.paint);
    // It thins to a rounded edge, to hide the area's square.
    let off = 2.0 * field_uv(i.position) - 1.0;
    let rim = length(off * off) + 0.25 * i.random.z;
    var grown = 1.0 - smoothstep(0.6, 1.1, rim);
    if has_field(mask) {
        let m = field_at(mask, i.position);
        grown *= smoothstep(0.25, 0.65, m.a);
        grown *= 1.0 + 0.5 * m.g;
    }
    return grown * sqrt(verge) * f32(is_clear);
}

fn place(i: Instance, p: Params) -> Instance {
    var out = i;
    out.radius = 0.0;
    let grown = vigour(i);
    if grown < 0.05 {
        return out;
    }
    let at = i.position.xz;
    let clump = clump_at(1.2 * at);
    let swathe = sin(0.6 * at.x + 2.0 * sin(0.5 * at.y))
        * sin(0.8 * at.y + 0.3 * at.x);
    let tall = 0.45 + 0.6 * clump.z * clump.z
        + 0.35 * i.random.y;

    // Gusts roll across, with a flutter on top.
    let front = 0.55 * at.x + 0.3 * at.y + 1.2 * swathe;
    let gust = sin(front - 6.2832 * cycle(3.6));
    let flutter = sin(6.2832 * (i.random.x + cycle(1.3)));
    let blown = p.wind * (0.8 + 0.6 * gust + 0.15 * flutter);
    let lean = 0.9 * clump.xy + 0.5 * (i.random.xz - 0.5)
        + blown * vec2f(0.9, 0.3)
        + 2.6 * field_at(trampled, i.position).xy;

    // Bent blades show their pale side.
    let ripeness = 0.3 + 0.35 * clump.w + 0.4 * swathe
        + 0.2 * i.random.z + 0.2 * p.wind * gust;
    // The radius leaves room for the blade's width.
    out.radius = 1.15 * p.height * tall * grown;
    out.data = vec4f(lean, ripeness, out.radius / 1.15);
    return out;
}

fn vertex(v: Vertex, p: Params) -> Vertex {
    // An arc of a circle, so that bending keeps the length.
    let lean = max(length(v.data.xy), 0.01);
    let way = vec3f(v.data.x, 0.0, v.data.y) / lean;
    let bend = min(lean, 2.4);
    let angle = bend * v.uv.y;
    let up = vec3f(0.0, 1.0, 0.0);
    let arc = way * (1.0 - cos(angle)) + up * sin(angle);

    // Blades face the eye, and widen with distance, so that
    // none is thin enough to flicker.
    let to_eye = eye_position() - v.pivot;
    let across = cross(up + 0.6 * way, to_eye);
    let side = across / max(length(across), 1e-4);
    let pixel = length(to_eye) / picture_size().y;
    let width = min(0.016 + 0.34 * pixel, 0.14 * v.data.w);
    let taper = v.local_position.x * (1.0 - 0.45 * v.uv.y);

    var out = v;
    out.position = v.pivot + arc * v.data.w / bend
        + side * width * taper;
    out.normal = up;
    return out;
}

fn surface(s: Surface, p: Params) -> Surface {
    // Lit as the ground is, a meadow reads as one surface.
    var out = s;
    out.normal = vec3f(0.0, 1.0, 0.0);
    out.sunlight = sunlight_at(s.position, out.normal);
    out.stroke = 0.3 * (hash3(s.seed).x - 0.5);

    let up = saturate(s.uv.y);
    let ripeness = saturate(s.data.z + 0.7 * (up - 0.55));
    let blade = mix(p.lush, p.ripe, ripeness * ripeness);
    let above = saturate(0.3 + 1.5 * up);
    out.albedo = mix(p.shadow, blade, above);
    out.shadow_albedo = p.shadow * (0.4 + 0.7 * up)
        + 0.1 * ripeness * blade;
    // Fresh growth glows at its tips.
    let texel = field_uv(s.position) * f32(field_size(mask));
    let ring = field_texel(mask, vec2i(texel)).g;
    out.emission = 0.5 * ring * up * p.ripe;
    return out;
}
