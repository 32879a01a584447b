//! Oil paint
//! Melts detail into flat daubs that follow the forms, and
//! keeps edges crisp: the anisotropic Kuwahara filter.
//! @credit(Jan Eric Kyprianidis, Henry Kang and Jürgen Döllner)
//! @pass(find_slopes, size = 384)
//! @pass(soften, size = 192)
//! @pass(soften, size = 96)

struct Params {
    /// How large a daub is, on a picture 720 high.
    /// @range(1, 20) @default(8) @unit(px)
    size: f32,
    /// How far daubs stretch along edges.
    /// @range(0, 1) @default(0.7)
    stretch: f32,
    /// From blended paint to hard-edged patches.
    /// @range(0, 8) @default(5)
    hardness: f32,
    /// How deep the marks of the bristles are.
    /// @range(0, 1) @default(0.5)
    bristles: f32,
}

// A length on a picture 720 high, as a step in uv.
fn px() -> vec2f {
    return picture_size().y / 720.0 / picture_size();
}

// Opposite slopes would cancel in a blur, but their products
// do not. These three are called the structure tensor.
fn find_slopes(pixel: Pixel, p: Params) -> vec4f {
    let x = vec2f(2.0, 0.0) * px();
    let y = vec2f(0.0, 2.0) * px();
    let uv = pixel.uv;
    let a = picture_at(uv + x) - picture_at(uv - x);
    let b = picture_at(uv + y) - picture_at(uv - y);
    let products = vec3f(dot(a, a), dot(b, b), dot(a, b));
    return vec4f(16.0 * products, 1.0);
}

fn row(uv: vec2f) -> vec4f {
    let x = vec2f(1.5, 0.0) / pass_size();
    return pass_at(uv - x) + pass_at(uv) + pass_at(uv + x);
}

fn soften(pixel: Pixel, p: Params) -> vec4f {
    let uv = pixel.uv;
    let y = vec2f(0.0, 1.5) / pass_size();
    return (row(uv - y) + row(uv) + row(uv + y)) / 9.0;
}

// The direction of the edges nearby, and how well they agree.
fn flow_at(uv: vec2f) -> vec3f {
    // Where there are none, the strokes slant.
    let t = pass_at(uv).xyz + 0.004;
    let lean = vec2f(t.x - t.y + 1e-6, 2.0 * t.z);
    let angle = 0.5 * atan2(lean.y, lean.x);
    let agreement = saturate(length(lean) / (t.x + t.y));
    return vec3f(-sin(angle), cos(angle), agreement);
}

// Noise smeared along the flow looks dragged by a brush.
fn streaks(uv: vec2f, along: vec2f) -> f32 {
    var sum = 0.0;
    for (var i = -3; i < 4; i++) {
        let at = uv / px() + along * 2.5 * f32(i);
        sum += simplex(vec3f(at / 7.0, 0.0));
    }
    return sum / 4.0;
}

fn screen(pixel: Pixel, p: Params) -> vec3f {
    let flow = flow_at(pixel.uv);
    let long = 1.0 + p.stretch * flow.z;
    let size = p.size * px();
    let along = flow.xy * size * long;
    let across = vec2f(-flow.y, flow.x) * size / long;
    let groove = p.bristles * streaks(pixel.uv, flow.xy);
    let middle = pixel.uv + groove * along;

    // Cut an ellipse into eight wedges, and trust each by how
    // even it is. One that crosses an edge hardly counts.
    var paint = vec4f(0.0);
    for (var wedge = 0; wedge < 8; wedge++) {
        var mean = vec3f(0.0);
        var square = vec3f(0.0);
        for (var i = 0; i < 8; i++) {
            let aside = fract(0.618 * f32(i) + 0.5) - 0.5;
            let a = 0.7854 * (f32(wedge) + aside);
            let way = cos(a) * along + sin(a) * across;
            let out = f32(i + 1) / 8.0;
            let color = picture_at(middle + out * way);
            // The root makes dark edges count as much.
            let seen = sqrt(max(color, vec3f(0.0)));
            mean += seen / 8.0;
            square += seen * seen / 8.0;
        }
        let spread = length(sqrt(abs(square - mean * mean)));
        let trust = pow(1.0 + 25.0 * spread, -p.hardness);
        paint += vec4f(mean * mean, 1.0) * trust;
    }
    return paint.rgb / paint.a * (1.0 + 0.3 * groove);
}
