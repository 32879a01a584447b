// The picture so far, and how far away each of its pixels is. Only screen hooks and hooks on water can read them.

// The picture so far, in linear light.
@group(1) @binding(5) var engine_picture: texture_2d<f32>;
// Its depth, from 0 at the near plane to 1 at the far one.
@group(1) @binding(6) var engine_depth: texture_2d<f32>;
@group(0) @binding(7) var engine_depth_sampler: sampler;
// What the pass before this one wrote.
@group(1) @binding(7) var engine_pass: texture_2d<f32>;

// A pass with a size of its own covers the whole picture, even where the others cover one tile of it.
var<private> engine_pass_is_sized: bool;

/// The picture so far, at any point. For water, that is everything solid.
fn picture_at(uv: vec2f) -> vec3f {
    return textureSampleLevel(engine_picture, engine_edge_sampler, engine_uv_on_tile(uv), 0.0).rgb;
}

/// What the file's last `@pass` before this one gave, blended between its texels. Before any, it is the picture.
fn pass_at(uv: vec2f) -> vec4f {
    let on_pass = select(engine_uv_on_tile(uv), uv, engine_pass_is_sized);
    return textureSampleLevel(engine_pass, engine_edge_sampler, on_pass, 0.0);
}

/// The width and height of what `pass_at` reads, in texels.
fn pass_size() -> vec2f {
    return select(picture_size(), vec2f(textureDimensions(engine_pass)), engine_pass_is_sized);
}

/// The point of the world that the picture shows, rebuilt from the depth buffer. Water and instances
/// are not in that buffer. Where there is nothing, the point is 400 metres away or more.
fn position_at(uv: vec2f) -> vec3f {
    let pixel = clamp(floor(uv * picture_size()), vec2f(0.0), picture_size() - 1.0);
    let middle = (pixel + 0.5) / picture_size();
    let depth = engine_depth_at(middle);
    let point = engine_frame.world_from_clip * vec4f(2.0 * middle.x - 1.0, 1.0 - 2.0 * middle.y, depth, 1.0);
    return point.xyz / point.w;
}

/// How far in front of the camera `position_at` is, in metres along the middle of the view.
fn depth_at(uv: vec2f) -> f32 {
    return (engine_frame.clip_from_world * vec4f(position_at(uv), 1.0)).w;
}

/// Which way the surface that the picture shows is facing. It comes from depth, so each triangle is flat.
fn normal_at(uv: vec2f) -> vec3f {
    let pixel = 1.0 / picture_size();
    let inside = (clamp(floor(uv / pixel), vec2f(0.0), picture_size() - 1.0) + 0.5) * pixel;
    let here = position_at(inside);
    let across = engine_along_surface(here, inside, vec2f(pixel.x, 0.0));
    let down = engine_along_surface(here, inside, vec2f(0.0, pixel.y));
    let normal = cross(down, across);
    return normal / max(length(normal), 1e-18);
}

// Across a plane, the depth buffer changes evenly. So the side where it does is on the same surface as this pixel.
fn engine_along_surface(here: vec3f, uv: vec2f, pixel: vec2f) -> vec3f {
    let own = engine_depth_at(uv);
    let ahead = abs(own - 2.0 * engine_depth_at(uv + pixel) + engine_depth_at(uv + 2.0 * pixel));
    let behind = abs(own - 2.0 * engine_depth_at(uv - pixel) + engine_depth_at(uv - 2.0 * pixel));
    let is_ahead = (ahead < behind && all(uv + 2.0 * pixel < vec2f(1.0))) || any(uv < 2.0 * pixel);
    let side = select(-1.0, 1.0, is_ahead);
    return side * (position_at(uv + side * pixel) - here);
}

fn engine_depth_at(uv: vec2f) -> f32 {
    return textureSampleLevel(engine_depth, engine_depth_sampler, engine_uv_on_tile(uv), 0.0).r;
}

/// Where a point of the world is in the picture: (0, 0) at the top left, (1, 1) at the bottom right.
/// This works in every hook.
fn picture_uv(position: vec3f) -> vec2f {
    let clip = engine_frame.clip_from_world * vec4f(position, 1.0);
    return vec2f(0.5, -0.5) * clip.xy / clip.w + 0.5;
}

// The picture is multisampled and its depth is not. So where water shares a pixel with the edge of
// something in front of it, the depth may be that thing's, and the furthest neighbour stands in.
fn engine_step_behind(position: vec3f) -> vec2f {
    let middle = picture_uv(position);
    var best = middle;
    var furthest = distance(position_at(middle), engine_frame.eye);
    if furthest < distance(position, engine_frame.eye) {
        for (var corner = 0u; corner < 4u; corner++) {
            let uv = middle + (2.0 * vec2f(f32(corner & 1u), f32(corner >> 1u)) - 1.0) / picture_size();
            let away = distance(position_at(uv), engine_frame.eye);
            best = select(best, uv, away > furthest);
            furthest = max(furthest, away);
        }
    }
    return best;
}
