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

/// Projects a texture along all three axes and blends by the normal, so no UVs are needed.
fn triplanar(image: texture_2d<f32>, point: vec3f, normal: vec3f) -> vec4f {
    let squared = normal * normal;
    let sharpened = squared * squared * squared;
    // Most surfaces need only one of the three, and skip the others.
    let weight = max(sharpened / (sharpened.x + sharpened.y + sharpened.z + 1e-9) - 0.02, vec3f(0.0));
    let dx = dpdx(point);
    let dy = dpdy(point);
    var sum = vec4f(0.0);
    if weight.x > 0.0 {
        sum += weight.x * textureSampleGrad(image, tile_sampler, point.zy, dx.zy, dy.zy);
    }
    if weight.y > 0.0 {
        sum += weight.y * textureSampleGrad(image, tile_sampler, point.xz, dx.xz, dy.xz);
    }
    if weight.z > 0.0 {
        sum += weight.z * textureSampleGrad(image, tile_sampler, point.xy, dx.xy, dy.xy);
    }
    return sum / max(weight.x + weight.y + weight.z, 1e-6);
}
