//! Lighting models
//! Lambert, Blinn-Phong, Cook-Torrance and clearcoat. Paper
//! is so rough that the cheapest looks as good as any.
//! @credit(Origami Ninja Star, by DKNazar)

struct Params {
    /// From the cheapest to the dearest. Each of the samples
    /// keeps a model of its own.
    /// @enum(Lambert, Blinn-Phong, Cook-Torrance, Clearcoat)
    /// @default(Blinn-Phong)
    model: u32,
    /// The least smoothness. A material's gloss may raise
    /// it. Paper is about 0.1.
    /// @range(0, 1) @default(0.1)
    smoothness: f32,
    /// The share of light that is mirrored, seen head on.
    /// @range(0, 0.5) @default(0.04)
    reflectance: f32,
}

fn light(l: Light, s: Surface, p: Params) -> vec3f {
    let smoothness = max(p.smoothness, s.gloss);
    var shine = 0.0;
    if p.model == 1u {
        shine = blinn_phong(l, s, smoothness);
    } else if p.model >= 2u {
        shine = cook_torrance(l, s, smoothness);
    }

    // Lambert: a slanted beam is spread over more surface.
    let slant = saturate(dot(s.normal, l.direction));
    let direct = l.color * l.visibility * slant;
    let sky = l.ambient * (1.0 - 0.6 * s.contact);
    let color = s.albedo * (direct + sky)
        + direct * shine * p.reflectance;
    if p.model < 3u {
        return color;
    }

    // A smooth varnish over all that. At a glancing angle it
    // mirrors more of the sky, and lets less light through.
    let glancing = 1.0 - saturate(dot(s.normal, s.to_eye));
    let mirrored = 0.04 + 0.96 * pow(glancing, 5.0);
    let glint = 0.04 * direct * cook_torrance(l, s, 0.85);
    return mix(color, 2.0 * l.ambient, mirrored) + glint;
}

fn blinn_phong(l: Light, s: Surface, gloss: f32) -> f32 {
    let halfway = normalize(l.direction + s.to_eye);
    let exponent = exp2(10.0 * gloss + 1.0);
    let aligned = max(dot(s.normal, halfway), 1e-4);
    // A tighter highlight is a brighter one.
    return pow(aligned, exponent) * (exponent + 2.0) / 8.0;
}

// The light form, which folds masking and Fresnel into one
// term. It follows Renaldas Zioma's version for phones.
fn cook_torrance(l: Light, s: Surface, gloss: f32) -> f32 {
    let halfway = normalize(l.direction + s.to_eye);
    let r = max((1.0 - gloss) * (1.0 - gloss), 0.01);
    let nh = saturate(dot(s.normal, halfway));
    let lh = saturate(dot(l.direction, halfway));
    let d = nh * nh * (r * r - 1.0) + 1.00001;
    let masking = max(0.1, lh * lh) * (4.0 * r + 2.0);
    return r * r / (d * d * masking);
}
