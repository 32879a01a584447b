//! Bloom
//! Lets the brightest parts spill light over their
//! surroundings, as they do in a lens.
//! @credit(Origami Ninja Star, by DKNazar, with Marius Bjørge's dual filter)
//! @pass(gather, size = 768)
//! @pass(shrink, size = 384)
//! @pass(shrink, size = 192)
//! @pass(shrink, size = 96)
//! @pass(shrink, size = 48)
//! @pass(grow, size = 96)
//! @pass(grow, size = 192)
//! @pass(grow, size = 384)

struct Params {
    /// The share of the bright light that is scattered.
    /// @range(0, 0.5) @default(0.12)
    amount: f32,
    /// Only what is brighter than this glows.
    /// @range(0, 1) @default(0.65)
    threshold: f32,
    /// A painted white stands for something far brighter.
    /// At 1, light is only moved, and none is added.
    /// @range(1, 20) @default(7.5)
    boost: f32,
    /// The colour that the glow takes on.
    /// @color @default(#ffe9cf)
    tint: vec3f,
}

// The light above the threshold, in the colour's own hue.
fn excess(color: vec3f, p: Params) -> vec3f {
    let brightness = max(luminance(color), 1e-4);
    return color * saturate(1.0 - p.threshold / brightness);
}

fn gather(pixel: Pixel, p: Params) -> vec4f {
    let reach = 0.25 * fwidth(pixel.uv);
    var sum = vec3f(0.0);
    for (var i = 0; i < 4; i++) {
        let side = vec2f(f32(i % 2), f32(i / 2)) * 2.0 - 1.0;
        sum += excess(picture_at(pixel.uv + side * reach), p);
    }
    return vec4f(sum / 4.0, 1.0);
}

// The sum of four reads: one offset, in quarter turns.
fn ring(uv: vec2f, texels: vec2f) -> vec4f {
    let a = texels / pass_size();
    let b = vec2f(-texels.y, texels.x) / pass_size();
    return pass_at(uv + a) + pass_at(uv - a)
        + pass_at(uv + b) + pass_at(uv - b);
}

// A wide blur needs thousands of reads at full size, but
// only five at each halving.
fn shrink(pixel: Pixel, p: Params) -> vec4f {
    let corners = ring(pixel.uv, vec2f(1.0));
    return (4.0 * pass_at(pixel.uv) + corners) / 8.0;
}

// Blurring on the way back up hides the large texels.
fn grow(pixel: Pixel, p: Params) -> vec4f {
    let sides = ring(pixel.uv, vec2f(1.0, 0.0));
    return (sides + 2.0 * ring(pixel.uv, vec2f(0.5))) / 12.0;
}

fn screen(pixel: Pixel, p: Params) -> vec3f {
    let arrives = pass_at(pixel.uv).rgb * p.boost * p.tint;
    let leaves = excess(pixel.color, p);
    return pixel.color + p.amount * (arrives - leaves);
}
