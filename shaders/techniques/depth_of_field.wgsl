//! Depth of field
//! Blurs what is nearer or further than the focus. It draws
//! the eye as Luminance remap does, but hides detail.
//! @credit(Origami Ninja Star, by DKNazar)
//! @pass(measure, size = 768)
//! @pass(gather, size = 768)

struct Params {
    /// The point to focus on, across and down the picture.
    /// @range(0, 1) @default(0.5, 0.5)
    focus: vec2f,
    /// The blur that the horizon would have, on a picture
    /// 720 high. It is cut off at 12.
    /// @range(0, 120) @default(30) @unit(px)
    aperture: f32,
}

const widest = 12.0;

// The radius of the disc that a point spreads into. It is
// negative in front of the focus.
fn blur_at(uv: vec2f, p: Params) -> f32 {
    let focus = depth_at(p.focus);
    let radius = p.aperture * (1.0 - focus / depth_at(uv));
    return clamp(radius, -widest, widest);
}

// Alpha carries the radius, from 0 to 1.
fn measure(pixel: Pixel, p: Params) -> vec4f {
    let blur = blur_at(pixel.uv, p);
    return vec4f(pixel.color, 0.5 + 0.5 * blur / widest);
}

// Mixes every neighbour whose disc reaches this far. Alpha
// says how much of that came from in front.
fn gather(pixel: Pixel, p: Params) -> vec4f {
    let px = picture_size().y / 720.0 / picture_size();
    let here = pass_at(pixel.uv);
    let own = (2.0 * here.a - 1.0) * widest;
    var color = here.rgb;
    var spill = 0.0;
    for (var i = 1; i < 56; i++) {
        // A sunflower's spiral covers a disc evenly.
        let away = widest * sqrt(f32(i) / 56.0);
        let angle = 2.39996 * f32(i);
        let way = away * vec2f(cos(angle), sin(angle));
        let other = pass_at(pixel.uv + way * px);
        let theirs = (2.0 * other.a - 1.0) * widest;

        // What is behind cannot spread over something sharp.
        let most = select(widest, abs(own), theirs > own);
        let radius = min(abs(theirs), most);
        let reaches = smoothstep(-1.0, 1.0, radius - away);
        color = mix(color, other.rgb, reaches / f32(i + 1));
        spill += reaches * saturate(own - theirs - 1.0) / 4.0;
    }
    return vec4f(color, saturate(spill));
}

fn screen(pixel: Pixel, p: Params) -> vec3f {
    let blurred = pass_at(pixel.uv);
    let own = smoothstep(0.4, 1.6, abs(blur_at(pixel.uv, p)));
    return mix(pixel.color, blurred.rgb, max(own, blurred.a));
}
