//! Occlusion
//! Washes or hatches colour into corners and creases. It
//! is ambient occlusion (SSAO), on the finished picture.
//! @credit(Origami Ninja Star, by DKNazar)
//! @pass(shelter)

struct Params {
    /// How dark the deepest corners get.
    /// @range(0, 20) @default(5.5)
    strength: f32,
    /// Nothing further away than this shelters a point.
    /// @range(0.1, 2) @default(0.6) @unit(m)
    radius: f32,
    /// From a smooth wash to pen strokes.
    /// @range(0, 1) @default(0)
    hatching: f32,
    /// The colour that gathers in corners.
    /// @color @default(#a450b4)
    tint: vec3f,
}

// How much of the sky the surroundings hide, in red.
fn shelter(pixel: Pixel, p: Params) -> vec4f {
    let here = position_at(pixel.uv);
    let normal = normal_at(pixel.uv);
    let corner = facing_eye(here, vec2f(p.radius));
    let reach = abs(picture_uv(corner) - pixel.uv);

    // Each pixel of a 4 by 4 block turns the spiral its own
    // way, so the block has tried 192 directions in all.
    let cell = vec2u(pixel.uv * picture_size()) % 4u;
    let turn = f32((cell.x * 4u + cell.y) * 7u % 16u) / 16.0;

    var hidden = 0.0;
    for (var i = 0; i < 12; i++) {
        let angle = 2.39996 * f32(i) + 6.28319 * turn;
        let out = (f32(i) + 0.5 + 0.5 * turn) / 12.0;
        let way = out * vec2f(cos(angle), sin(angle));
        let to = position_at(pixel.uv + way * reach) - here;

        // Only what rises above the surface hides any sky.
        let away = max(length(to), 1e-4);
        let rise = max(dot(normal, to) / away - 0.1, 0.0);
        hidden += rise * max(1.0 - away / p.radius, 0.0);
    }
    return vec4f(hidden / 12.0, depth_at(pixel.uv), 0.0, 1.0);
}

// The mean of a block, less what is at another depth.
fn smoothed(uv: vec2f, radius: f32) -> f32 {
    let depth = pass_at(uv).g;
    var sum = vec2f(0.0);
    for (var i = 0; i < 16; i++) {
        let offset = vec2f(f32(i % 4), f32(i / 4)) - 1.0;
        let other = pass_at(uv + offset / pass_size());
        let gap = abs(other.g - depth) / (0.5 * radius);
        sum += vec2f(other.r, 1.0) * max(1.0 - gap, 0.001);
    }
    return sum.x / sum.y;
}

fn screen(pixel: Pixel, p: Params) -> vec3f {
    let hidden = smoothed(pixel.uv, p.radius);
    let wash = 1.0 - exp(-p.strength * hidden);

    // Slanted strokes, which swell where the wash is dark.
    let at = pixel.uv * picture_size() / picture_size().y;
    let sway = 0.5 * simplex(vec3f(at * 22.0, 0.0));
    let across = fract((at.x + at.y) * 110.0 + sway);
    let gap = abs(2.0 * across - 1.0);
    let strokes = saturate(3.0 * (1.5 * wash - gap));

    // Thin paint keeps its hue, where a plain mix turns grey.
    let coats = 1.5 * mix(wash, strokes, p.hatching);
    let glaze = max(p.tint, vec3f(0.02));
    return pixel.color * pow(glaze, vec3f(coats));
}
