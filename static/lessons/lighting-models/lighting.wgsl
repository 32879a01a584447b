//! Lighting
//! Decides how the sun colours paper and lacquer.

struct Params {
    /// Which formula lights the scene.
    /// @enum(Lambert, Blinn, Cook, Coated) @default(Coated)
    model: u32,
    /// Makes everything glossy, even the paper.
    /// @range(0, 1) @default(0)
    polish: f32,
    /// Shows only how far the model is from Lambert.
    /// @toggle @default(false)
    difference: u32,
}

fn light(l: Light, s: Surface, p: Params) -> vec3f {
    let gloss = mix(s.gloss, 0.7, p.polish);
    let facing = max(dot(s.normal, l.direction), 0.0);
    let sun = l.color * l.visibility * facing;
    let lambert = s.albedo * sun + sky_light(l, s);

    var color = lambert;
    if p.model == 1u { color += blinn(l, s, gloss) * sun; }
    if p.model >= 2u {
        color += 0.04 * cook(l, s, gloss) * sun;
    }
    if p.model == 3u {
        let coat = smoothstep(0.4, 0.6, gloss);
        color = mix(color, varnish(color, l, s), coat);
    }

    if p.difference != 0u { return abs(color - lambert); }
    return color;
}

fn blinn(l: Light, s: Surface, gloss: f32) -> f32 {
    let halfway = normalize(l.direction + s.to_eye);
    let nh = max(dot(s.normal, halfway), 0.0);
    let highlight = pow(nh, exp2(10.0 * gloss + 1.0));
    return gloss * gloss * highlight;
}

fn cook(l: Light, s: Surface, gloss: f32) -> f32 {
    let halfway = normalize(l.direction + s.to_eye);
    let nh = max(dot(s.normal, halfway), 0.0);
    let lh = dot(l.direction, halfway);
    let rough = (1.0 - gloss) * (1.0 - gloss);
    let r2 = rough * rough;
    let spread = max(0.1, lh * lh) * (4.0 * rough + 2.0);

    let d = nh * nh * (r2 - 1.0) + 1.00001;
    let highlight = r2 / (d * d * spread);
    return highlight;
}

// The colour of a surface, once it has been varnished.
fn varnish(base: vec3f, l: Light, s: Surface) -> vec3f {
    let nv = saturate(dot(s.normal, s.to_eye));

    let mirror = 0.04 + 0.96 * pow(1.0 - nv, 5.0);
    let coated = mix(base, room(l, s), mirror);
    return coated;
}

// What a mirror would show: a pale room, with a bright
// paper window towards the sun.
fn room(l: Light, s: Surface) -> vec3f {
    let ray = reflect(-s.to_eye, s.normal);
    let right = normalize(cross(l.direction, vec3f(0, 1, 0)));
    let up = cross(right, l.direction);
    let at = abs(vec2f(dot(ray, right), dot(ray, up)));
    let pane = crisp_step(0.03, min(at.x, at.y))
        * crisp_step(max(at.x, at.y), 0.42)
        * step(0.0, dot(ray, l.direction));
    let walls = 0.25 + 0.5 * smoothstep(-0.1, 0.2, ray.y);
    return l.color * (walls + 9.0 * pane * l.visibility);
}

// What lights the shadows. Most of it comes from above.
fn sky_light(l: Light, s: Surface) -> vec3f {
    let open = (0.85 + 0.25 * s.normal.y)
        * (1.0 - 0.6 * s.contact);
    return s.shadow_albedo * l.ambient * open;
}
