//! Paper
//! Makes things of folded paper: creased, fibrous, white
//! where it was cut, and aglow with the sun behind it.
//! @applies(!water, !shadow)
//! @credit(Origami Ninja Star, by DKNazar)

struct Params {
    /// How far the facets between creases lean.
    /// @range(0, 15) @default(3) @unit(°)
    tilt: f32,
    /// How much of the white core shows along a cut.
    /// @range(0, 0.08) @default(0.016) @unit(m)
    cut_edges: f32,
    /// The contrast of the fibres.
    /// @range(0, 0.5) @default(0.03)
    fibres: f32,
    /// How much sun comes through a sheet from behind.
    /// @range(0, 2) @default(0.6)
    backlight: f32,
    /// How much of the reverse colour a sheet's back takes.
    /// @range(0, 1) @default(0.3)
    two_tone: f32,
    /// The colour of the back of a sheet.
    /// @color @default(#ffd8b0)
    reverse: vec3f,
}

const CORE = vec3f(0.95, 0.9, 0.8);
const WARMTH = vec3f(1.0, 0.62, 0.3);

// A surface's normal is turned to face the eye, so keep the
// mesh's own to tell the back by. This must follow Fold.
fn vertex(v: Vertex, p: Params) -> Vertex {
    var out = v;
    out.data = vec4f(v.normal, v.data.w);
    return out;
}

// Three sets of planes cut space into cells. On any surface
// they leave straight creases, and each cell leans its way.
fn lean(at: vec3f) -> vec3f {
    let planes = mat3x3f(
        0.71, -0.52, 0.13,
        0.43, 0.61, -0.79,
        0.37, 0.58, 0.83);
    return 2.0 * hash3_at(floor(planes * at + 0.37)) - 1.0;
}

// One short hair in each square, either pale or dark.
fn fibre(at: vec2f, blur: f32) -> f32 {
    let random = hash3_at(vec3f(floor(at), 0.0)) - 0.5;
    let way = normalize(random.xy + 1e-4);
    let offset = fract(at) - 0.5 - 0.3 * random.zx;
    let along = clamp(dot(offset, way), -0.3, 0.3);
    let away = distance(offset, way * along);
    return sign(random.z) * saturate(1.0 - away / blur);
}

fn surface(s: Surface, p: Params) -> Surface {
    var out = s;
    let at = s.local_position;
    let pixel = min(length(dpdx(at)), length(dpdy(at)));

    let slope = radians(p.tilt) * lean(at);
    out.normal = normalize(s.normal + slope);

    let is_back = f32(dot(s.data.xyz, s.normal) < -0.5);
    let turned = p.two_tone * is_back;
    var color = mix(s.albedo, p.reverse, turned);

    // On folded shapes, U and V are 10 at a cut edge.
    let pixels = abs(s.uv - 10.0) / (fwidth(s.uv) + 1e-6);
    let width = p.cut_edges / max(pixel, 1e-6);
    let cut = saturate(width - min(pixels.x, pixels.y) + 0.5);
    color = mix(color, CORE, 0.8 * cut * saturate(width));

    let side = abs(s.local_normal);
    let upright = select(at.xy, at.zy, side.x > side.z);
    let flat = select(upright, at.xz, side.y > 0.7);
    let blur = clamp(6.0 * pixel, 0.04, 0.25);
    let hairs = fibre(5.0 * flat, blur)
        + fibre(7.3 * flat.yx + 0.4, blur);
    out.albedo = color * (1.0 + 2.0 * p.fibres * hairs);

    // A lantern is brightest where we look straight in, and
    // goes out as its room folds.
    let head_on = abs(dot(out.normal, s.to_eye));
    out.emission *= (0.4 + 0.8 * head_on * head_on)
        * saturate(4.0 * s.opened - 3.0);

    // Shadows that fall on the far side show through.
    let behind = -dot(out.normal, sun_direction());
    if behind > 0.0 {
        let sun = sunlight_at(s.position, -s.normal);
        out.emission += out.albedo * WARMTH * sun_color()
            * sun * behind * p.backlight;
    }
    return out;
}
