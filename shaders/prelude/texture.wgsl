// Reading a technique's own textures.

/// The sampler for a technique's textures: smooth, and repeating beyond 0 to 1.
@group(0) @binding(2) var tile_sampler: sampler;
@group(0) @binding(3) var engine_edge_sampler: sampler;

/// Reads a texture. Not for vertex hooks, which use `sample_sharp`.
fn sample(image: texture_2d<f32>, uv: vec2f) -> vec4f {
    return textureSample(image, tile_sampler, uv);
}

/// Reads a texture at full detail. This works in every hook.
fn sample_sharp(image: texture_2d<f32>, uv: vec2f) -> vec4f {
    return textureSampleLevel(image, tile_sampler, uv, 0.0);
}

// The two coordinates that lie across an axis, which is Z if it is not X or Y.
fn engine_across(point: vec3f, is_x: bool, is_y: bool) -> vec2f {
    return vec2f(select(point.x, point.z, is_x), select(point.y, point.z, is_y));
}

/// Projects a texture along all three axes and blends by the normal, so no UVs are needed.
fn triplanar(image: texture_2d<f32>, point: vec3f, normal: vec3f) -> vec4f {
    let squared = normal * normal;
    let sharpened = squared * squared * squared;
    // Most surfaces need only one of the three, and skip the others.
    let weight = max(sharpened / (sharpened.x + sharpened.y + sharpened.z + 1e-9) - 0.02, vec3f(0.0));
    let dx = dpdx(point);
    let dy = dpdy(point);
    let size = vec2f(textureDimensions(image));
    var sum = vec4f(0.0);
    // A loop, heaviest axis first, compiles to one read in place of three.
    var left = weight;
    var count = dot(vec3f(weight > vec3f(0.0)), vec3f(1.0));
    loop {
        let is_x = left.x >= max(left.y, left.z);
        let is_y = !is_x && left.y >= left.z;
        // The mip level that the gradients would choose. Sampling by level is quicker than by gradients.
        let right = size * engine_across(dx, is_x, is_y);
        let down = size * engine_across(dy, is_x, is_y);
        let level = 0.5 * log2(max(max(dot(right, right), dot(down, down)), 1.0));
        let color = textureSampleLevel(image, tile_sampler, engine_across(point, is_x, is_y), level);
        sum += max(left.x, max(left.y, left.z)) * color;
        left *= vec3f(f32(!is_x), f32(!is_y), f32(is_x || is_y));
        count -= 1.0;
        if count < 0.5 {
            break;
        }
    }
    return sum / max(weight.x + weight.y + weight.z, 1e-6);
}
