//! Soot
//! A blast lights what is near it, and leaves a scorch that
//! fades. The thing that blew up vanishes, and pops back.
//! @credit(Trouble on Beryl Isle, by VGDev)
//! @moves(triggered)
//! @checksum(1eef7ff6)

struct Params {
    /// How dark the scorch is at first.
    /// @range(0, 1) @default(1)
    amount: f32,
    /// How far it spreads, beside the thing that blew up.
    /// @range(1, 12) @default(6)
    reach: f32,
    /// How strongly the fire lights what is near it.
    /// @range(0, 2) @default(1)
    flash: f32,
    /// The share of each colour that soot lets through.
    /// @color @default(#301890)
    tint: vec3f,
}

const TRIGGER = 0u;
// Everything is as it was after this many seconds.
const OVER = 4.0;
const FIRELIGHT = vec3f(2.2, 0.72, 0.14);

fn vertex(v: Vertex, p: Params) -> Vertex {
    var out = v;
    for (var slot = 0u; slot < 4u; slot++) {
        let blast = recent_trigger(slot);
        // The newest is first, so the rest are over too.
        if blast.age >= OVER { break; }
        if blast.number != TRIGGER { continue; }
        if blast.object != v.seed { continue; }
        // A spring from 0 to 1. Its height swings faster
        // than its width, so it squashes and stretches.
        let t = saturate((blast.age - 3.35) / 0.65);
        let swing = cos(t * vec3f(11.0, 16.0, 11.0));
        let scale = 1.0 - swing * pow(1.0 - t, 3.0);
        let offset = out.position - v.pivot;
        out.position = v.pivot + offset * scale;
    }
    return out;
}

fn shade(color: vec3f, s: Surface, p: Params) -> vec3f {
    var c = color;
    for (var slot = 0u; slot < 4u; slot++) {
        let blast = recent_trigger(slot);
        if blast.age >= OVER { break; }
        let away = s.position - blast.position;
        let far = length(away) / (p.reach * blast.radius);
        if blast.number != TRIGGER || far > 2.5 { continue; }

        // Noise that depends on direction alone makes rays.
        let way = normalize(away + 1e-5);
        let flat = normalize(way * vec3f(1.0, 0.3, 1.0));
        let rays = simplex(4.5 * flat + hash3(blast.seed));
        let faded = smoothstep(1.8, 3.6, blast.age);
        let edge = far * (1.3 + 0.7 * rays) + 0.9 * s.stroke
            + 0.6 * faded;
        // Two coats with hard edges look painted.
        let coats = saturate(30.0 * (vec2f(1.0, 0.7) - edge));
        let noise = dot(coats, vec2f(0.65, 0.35));
        let amount = p.amount * saturate(8.0 * blast.age)
            * (1.0 - faded);
        c *= 1.0 - 0.9 * amount * noise * (1.0 - p.tint);

        // Sunlit paint is nearly white, and more light would
        // only clip. So firelight takes its place.
        let fire = FIRELIGHT * (s.albedo + 0.12);
        let facing = saturate(0.6 - dot(s.normal, way));
        let near = saturate(1.0 - far / 2.5)
            * saturate(1.0 - blast.age / 1.3);
        let light = 3.0 * p.flash * facing * near * near;
        c = mix(c, fire, saturate(light * (1.0 + s.stroke)));
    }
    return c;
}
