//! My first shader
//! A sunset, with a low sun glowing in one corner.

struct Params {
    /// 0 is black, and 1 changes nothing.
    /// @range(0, 2) @default(1.1)
    brightness: f32,
    /// The light at the top of the picture.
    /// @color @default(#ffda95)
    top: vec3f,
    /// The light at the bottom.
    /// @color @default(#aa95f3)
    bottom: vec3f,
    /// How strongly the sun shines in.
    /// @range(0, 2) @default(0.9)
    glow: f32,
}

fn screen(pixel: Pixel, p: Params) -> vec3f {
    let tint = mix(p.top, p.bottom, pixel.uv.y);
    // 1 at the sun, fading to 0 further away.
    let sun = vec2f(0.1, 0.0);
    let away = distance(pixel.uv, sun);
    let near = 1.0 - smoothstep(0.0, 0.9, away);
    let light = tint + p.top * near * p.glow;
    return pixel.color * light * p.brightness;
}
