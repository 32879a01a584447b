//! Tiles
//! Rules a grid of glazed tiles, whose straight lines show
//! up refraction, and sets terrazzo chips into them.
//! @applies(tiled)

struct Params {
    /// The width of one tile.
    /// @range(0.1, 1.5) @default(0.4) @unit(m)
    size: f32,
    /// How dark the joints are.
    /// @range(0, 1) @default(0.5)
    grout: f32,
    /// How wide the joints are.
    /// @range(0.01, 0.1) @default(0.04) @unit(m)
    joint: f32,
    /// How much one tile's glaze differs from the next.
    /// @range(0, 1) @default(0.2)
    variety: f32,
    /// How thickly coloured chips are strewn.
    /// @range(0, 1) @default(0.4)
    chips: f32,
}

// At most one chip lies in each cell of a finer grid.
fn chip(at: vec2f, p: Params) -> vec4f {
    let dice = hash3_at(vec3f(floor(at), 1.0));
    let offset = fract(at) - 0.3 - 0.4 * dice.xy;
    let skewed = offset + (dice.yx - 0.5) * offset.yx;
    let far = abs(skewed.x) + abs(skewed.y);
    let pixel = length(fwidth(at)) + 1e-5;
    let size = 0.1 + 0.12 * dice.x;
    let inside = saturate((size - far) / pixel + 0.5);
    let pick = fract(7.0 * dice.y);
    var color = vec3f(1.0, 0.3, 0.55);
    color = select(color, vec3f(0.2, 0.8, 0.7), pick > 0.4);
    color = select(color, vec3f(1.0, 0.72, 0.15), pick > 0.7);
    return vec4f(color, inside * f32(dice.z < p.chips));
}

fn surface(s: Surface, p: Params) -> Surface {
    // Lay the grid on the plane that the surface is nearest.
    let n = abs(s.normal);
    let wall = select(s.position.xy, s.position.zy, n.x > n.z);
    let flat = select(wall, s.position.xz, n.y > 0.7);
    let at = flat / p.size;

    // A joint thinner than a pixel fades, and never flickers.
    let pixel = fwidth(at) + 1e-5;
    let half = 0.5 * p.joint / p.size;
    let width = max(pixel, vec2f(half));
    let edge = 0.5 - abs(fract(at) - 0.5);
    let joint = saturate((width - edge) / pixel) * half / width;
    let glaze = hash3_at(vec3f(floor(at), 0.0)).x;
    let dark = saturate(p.grout * max(joint.x, joint.y)
        + p.variety * glaze * glaze);

    let stone = chip(3.2 * flat, p);
    let tint = mix(vec3f(1.0), stone.rgb, stone.a);
    // Darkening towards the shadow's hue never looks dirty.
    var out = s;
    out.albedo = tint * mix(s.albedo, s.shadow_albedo, dark);
    out.shadow_albedo *= tint * (1.0 - 0.4 * dark);
    return out;
}
