//! Water colour
//! Turns the floor grey, then colours it by how deep it
//! lies. The sky and the sun shine off the top.
//! @credit(Trouble on Beryl Isle, by VGDev)
//! @applies(water)

struct Params {
    /// The depth at which the ramp ends.
    /// @range(0.5, 12) @default(4) @unit(m)
    depth: f32,
    /// The start of the ramp. White is clear.
    /// @color @default(#ffffff)
    shore: vec3f,
    /// A third of the way down the ramp.
    /// @color @default(#55f0dc)
    shallows: vec3f,
    /// Two thirds of the way down the ramp.
    /// @color @default(#25b5e8)
    middle: vec3f,
    /// The end of the ramp.
    /// @color @default(#1f5fc0)
    deeps: vec3f,
    /// How much sky the surface mirrors. Real water is 1.
    /// @range(0, 3) @default(0.7)
    reflection: f32,
    /// The sky that it mirrors.
    /// @color @default(#8fdcff)
    sky: vec3f,
    /// How brightly the sun sparkles on it.
    /// @range(0, 4) @default(2)
    glints: f32,
    /// How fully the deepest water hides its floor.
    /// @range(0, 1) @default(1)
    murk: f32,
    /// How boldly the two faces of each wave are painted.
    /// @range(0, 1) @default(0.5)
    facets: f32,
}

fn ramp(x: f32, p: Params) -> vec3f {
    var c = mix(p.shore, p.shallows, saturate(3.0 * x));
    c = mix(c, p.middle, saturate(3.0 * x - 1.0));
    return mix(c, p.deeps, saturate(3.0 * x - 2.0));
}

// How far the floor lies below. Near the horizon the view
// ends before the floor does, so far water counts as deep.
fn depth_under(s: Surface) -> f32 {
    let away = distance(s.position, eye_position());
    let depth = s.position.y - position_at(s.behind).y;
    return depth + max(away - 150.0, 0.0);
}

fn light(l: Light, s: Surface, p: Params) -> vec3f {
    let floor = picture_at(s.behind);
    let x = saturate(depth_under(s) / p.depth);
    let tint = ramp(x, p);
    let grey = mix(luminance(floor), 0.85, p.murk * x * x * x);
    // The richer the ramp, the less floor colour is left.
    let most = max(max(tint.r, tint.g), tint.b);
    let least = min(min(tint.r, tint.g), tint.b);
    let rich = 1.0 - least / max(most, 1e-4);
    var c = mix(floor, grey * tint, rich);

    // A face that leans towards the eye shows the depths,
    // and one that leans away shows the sky.
    let toward = s.to_eye.xz / (length(s.to_eye.xz) + 0.01);
    let lean = dot(s.normal.xz, toward);
    let dark = crisp_step(0.045, lean);
    let pale = 0.25 * crisp_step(0.04, -lean)
        + 0.5 * crisp_step(0.11, -lean);
    c = mix(c, c * sqrt(tint), 0.6 * p.facets * dark);
    c = mix(c, p.sky, p.facets * pale);

    // Schlick's fit to the Fresnel equations.
    let facing = saturate(dot(s.normal, s.to_eye));
    let fresnel = 0.02 + 0.98 * pow(1.0 - facing, 5.0);
    c = mix(c, p.sky, saturate(p.reflection * fresnel));

    // Real water has tiny facets far steeper than its
    // waves, so the slope is overstated to find the sun.
    let steep = normalize(s.normal * vec3f(6.0, 1.0, 6.0));
    let half = normalize(l.direction + s.to_eye);
    let glint = crisp_step(0.993, dot(steep, half));
    return c + p.glints * glint * l.visibility * l.color;
}
