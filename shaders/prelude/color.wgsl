// Colour. Hooks work in linear light; the engine encodes to sRGB once, at the very end.

/// How bright a linear colour looks.
fn luminance(color: vec3f) -> f32 {
    return dot(color, vec3f(0.2126, 0.7152, 0.0722));
}

/// Decodes a colour as a colour picker gives it (0 to 1) into linear light.
fn linear_from_srgb(color: vec3f) -> vec3f {
    let c = max(color, vec3f(0.0));
    return select(pow((c + 0.055) / 1.055, vec3f(2.4)), c / 12.92, c <= vec3f(0.04045));
}

/// Encodes linear light as sRGB, where equal steps look about equally large.
fn srgb_from_linear(color: vec3f) -> vec3f {
    let c = max(color, vec3f(0.0));
    return select(1.055 * pow(c, vec3f(1.0 / 2.4)) - 0.055, c * 12.92, c <= vec3f(0.0031308));
}

/// Like `step`, but antialiased over one pixel. Not for vertex hooks.
fn crisp_step(edge: f32, value: f32) -> f32 {
    let beyond = value - edge;
    return saturate(beyond / max(fwidth(beyond), 1e-5) + 0.5);
}

/// A shadow colour for a lit colour: darker, richer, and shifted to the scene's shadow hue.
fn shadow_color_for(albedo: vec3f) -> vec3f {
    let tint = engine_frame.shadow_tint;
    // Multiplying alone cannot turn an orange towards violet, so some of the tint is added too.
    let added = 0.02 + 0.13 * sqrt(max(luminance(albedo), 0.0));
    return albedo * mix(tint, tint * albedo, 0.3) * 0.9 + added * tint * tint;
}

// NaN and infinity are told by their bits: comparisons may be optimised away.
fn engine_is_not_finite(value: vec4f) -> vec4<bool> {
    return (bitcast<vec4u>(value) & vec4u(0x7f800000u)) == vec4u(0x7f800000u);
}

// What a field keeps in their place. It is as good as 0, and the pixel inspector knows it.
const engine_was_not_finite = 1.2345678e-30f;

fn engine_finite(color: vec3f) -> vec3f {
    return select(clamp(color, vec3f(-60000.0), vec3f(60000.0)), vec3f(0.0), engine_is_not_finite(color.rgbb).rgb);
}

// The picture's alpha is never shown, so it tells the pixel inspector where a colour was not finite.
// It is far enough below 0 to stay there through antialiasing and blending.
fn engine_marked(color: vec3f, mark: f32) -> vec4f {
    return vec4f(engine_finite(color), select(mark, -1000.0, any(engine_is_not_finite(color.rgbb))));
}
