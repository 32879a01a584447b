//! Water colour
//! Turns the floor grey, then colours it by how deep it
//! lies. The sky and the sun shine off the top.
//! @credit(Trouble on Beryl Isle, by VGDev)
//! @applies(water)
//! @texture(ramp, none, color) Your own ramp, shore to deeps.

struct Params {
    /// The depth at which the ramp ends.
    /// @range(0.5, 12) @default(3.6) @unit(m)
    depth: f32,
    /// The start of the ramp. White is clear.
    /// @color @default(#ffffff)
    shore: vec3f,
    /// A third of the way down the ramp.
    /// @color @default(#20f4dc)
    shallows: vec3f,
    /// Two thirds of the way down the ramp.
    /// @color @default(#00b8f4)
    middle: vec3f,
    /// The end of the ramp.
    /// @color @default(#0868e0)
    deeps: vec3f,
    /// How much sky the surface mirrors. Real water is 1.
    /// @range(0, 3) @default(0.7)
    reflection: f32,
    /// The sky that it mirrors.
    /// @color @default(#58d0ff)
    sky: vec3f,
    /// How brightly the sun sparkles on it.
    /// @range(0, 4) @default(1.2)
    glints: f32,
    /// How large the stars among those sparkles are.
    /// @range(0, 1.5) @default(0.95)
    stars: f32,
    /// How fully the deepest water hides its floor.
    /// @range(0, 1) @default(1)
    murk: f32,
    /// How boldly the two faces of each wave are painted.
    /// @range(0, 1) @default(0.5)
    facets: f32,
    /// How far shadows on the floor lean to the deeper colours.
    /// @range(0, 1) @default(0.7)
    blue_shadows: f32,
}

fn tint_at(x: f32, p: Params) -> vec3f {
    // The first colour comes quickly, as it does on a beach.
    let clear = saturate(1.0 - 3.0 * x);
    var c = mix(p.shallows, p.shore, clear * clear * clear);
    c = mix(c, p.middle, saturate(3.0 * x - 1.0));
    c = mix(c, p.deeps, saturate(3.0 * x - 2.0));
    // Textures repeat, so stop half a texel from each end.
    let edge = 0.5 / f32(textureDimensions(ramp).x);
    let along = min(max(x, edge), 1.0 - edge);
    let own = sample_sharp(ramp, vec2f(along, 0.5));
    return mix(c, own.rgb, own.a);
}

// How far the floor lies below. Near the horizon the view
// ends before the floor does, so far water counts as deep.
fn depth_under(s: Surface) -> f32 {
    let away = distance(s.position, eye_position());
    let depth = s.position.y - position_at(s.behind).y;
    return depth + max(away - 150.0, 0.0);
}

// Four-pointed stars twinkle on a grid across the picture,
// wherever the water nearly mirrors the sun.
fn star(s: Surface, strength: f32) -> f32 {
    let size = picture_size();
    let at = picture_uv(s.position) * 22.0 * size / size.y;
    let dice = hash3_at(vec3f(floor(at), 0.0));
    let arm = sqrt(abs(fract(at) - 0.3 - 0.4 * dice.xy));
    let beat = sin(6.2832 * (cycle(3.0) + dice.z));
    let twinkle = 1.5 * beat - 0.5;
    let reach = 0.62 * strength * twinkle;
    let pixel = 45.0 / size.y;
    return saturate((reach - arm.x - arm.y) / pixel);
}

fn light(l: Light, s: Surface, p: Params) -> vec3f {
    let floor = picture_at(s.behind);
    let depth = depth_under(s) / p.depth;
    let hidden = p.murk * smoothstep(0.5, 1.1, depth);
    var grey = mix(luminance(floor), 0.9, hidden);
    // A dark floor borrows from further down the ramp, so
    // that shadows turn blue and not grey.
    let dim = p.blue_shadows * saturate(0.8 - grey);
    let further = dim * saturate(6.0 * depth);
    let tint = tint_at(depth + further, p);
    grey += 0.7 * dim;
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
    let mirror = dot(steep, half);
    let near = p.stars * smoothstep(0.7, 0.9, mirror);
    let glint = max(crisp_step(0.9994, mirror), star(s, near));
    return c + p.glints * glint * l.visibility * l.color;
}
