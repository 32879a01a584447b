//! Watercolour
//! Thins the picture to washes on rough paper. Pigment
//! gathers at their edges and settles in the grain.
//! @credit(Adrien Bousseau, Matt Kaplan, Joëlle Thollot and François Sillion)
//! @pass(lay_washes, size = 1024)
//! @pass(find_rims, size = 1024)

struct Params {
    /// How much water thins the paint.
    /// @range(0, 1) @default(0.45)
    water: f32,
    /// How far washes wander, on a picture 720 high.
    /// @range(0, 10) @default(2.5) @unit(px)
    bleed: f32,
    /// How much pigment dries at the edge of a wash.
    /// @range(0, 3) @default(1)
    edges: f32,
    /// How unevenly a wash dries.
    /// @range(0, 1) @default(0.4)
    blooms: f32,
    /// How much pigment settles in the paper's hollows.
    /// @range(0, 1) @default(0.35)
    grain: f32,
    /// How much paper is left bare round the picture.
    /// @range(0, 60) @default(18) @unit(px)
    margin: f32,
    /// The colour of the paper.
    /// @color @default(#fffaf0)
    paper: vec3f,
}

// The width and height of the sheet, which is 720 high.
fn sheet() -> vec2f {
    return 720.0 * picture_size() / picture_size().y;
}

// Noise with detail at three sizes, the largest `size`.
fn clouds(at: vec2f, size: f32, seed: f32) -> f32 {
    let point = vec3f(at / size, seed);
    return 0.6 * simplex(point)
        + 0.3 * simplex(2.3 * point)
        + 0.15 * simplex(5.1 * point);
}

fn spoke(i: i32) -> vec2f {
    let angle = 0.7854 * f32(i);
    return vec2f(cos(angle), sin(angle)) / sheet();
}

// Blurs only between like colours, which flattens detail.
fn lay_washes(pixel: Pixel, p: Params) -> vec4f {
    let at = pixel.uv * sheet();
    let drift = vec2f(
        clouds(at, 30.0, 1.0), clouds(at, 30.0, 9.0));
    let uv = pixel.uv + drift * p.bleed / sheet();
    let own = picture_at(uv);
    var sum = vec4f(own, 1.0);
    for (var i = 0; i < 16; i++) {
        let away = select(2.0, 5.0, i >= 8);
        let other = picture_at(uv + spoke(i) * away);
        let likeness = exp(-14.0 * distance(other, own));
        sum += vec4f(other, 1.0) * likeness;
    }
    let wash = saturate(sum.rgb / sum.a);
    return vec4f(srgb_from_linear(wash), 1.0);
}

// Alpha is how far a wash is darker than what lies round it.
fn find_rims(pixel: Pixel, p: Params) -> vec4f {
    let wash = pass_at(pixel.uv).rgb;
    var rim = 0.0;
    for (var i = 0; i < 8; i++) {
        let other = pass_at(pixel.uv + 2.5 * spoke(i)).rgb;
        rim += length(max(other - wash, vec3f(0.0))) / 8.0;
    }
    return vec4f(wash, 1.0 - exp(-12.0 * rim));
}

fn screen(pixel: Pixel, p: Params) -> vec3f {
    let at = pixel.uv * sheet();
    let wash = pass_at(pixel.uv);
    let tooth = clouds(at, 9.0, 4.0);

    // The brush skips over the paper's peaks as it runs dry.
    let inset = min(at, sheet() - at);
    let ragged = 0.5 * clouds(at, 70.0, 2.0) + 0.15 * tooth;
    let bare = p.margin * (1.0 + ragged);
    let inside = min(inset.x, inset.y) - bare;
    let is_wet = saturate(inside + 0.5);
    let border = exp(-0.3 * abs(inside)) * saturate(p.margin);

    let rim = p.edges * max(wash.a, 0.6 * border);
    let pools = p.blooms * clouds(at, 170.0, 6.0);
    let pigment = (1.0 - 0.6 * p.water) * (1.0 + rim)
        * exp(pools + p.grain * tooth);

    // No wash is black, and twice the pigment filters the
    // light twice over.
    let thin = max(wash.rgb, 0.2 + 0.45 * wash.rgb);
    let film = pow(thin, vec3f(pigment * is_wet));
    return linear_from_srgb(film) * p.paper;
}
