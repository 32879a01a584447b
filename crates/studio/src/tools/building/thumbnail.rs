//! Small pictures of assets and styles. They are drawn on the CPU, so that a palette is whole as soon as it opens.

use glam::{Mat4, Vec2, Vec3, Vec3Swizzles, Vec4, vec2};
use scumble_geometry::polygon::{Detail, Footprint, sweep};
use scumble_geometry::{Bounds, Image, Mesh, Vertex};
use scumble_scene::{Albedo, Asset, Kit, Material};
use scumble_shader::{linear_from_srgb, srgb_from_linear};

use crate::Session;

const SIDE: usize = 96;
/// Each pixel is the mean of this many samples along each axis.
const SAMPLES: usize = 2;

impl Session {
    pub fn thumbnail_of_asset(&self, asset: &Asset) -> Image {
        let meshes = asset.meshes.iter().map(|(material, mesh)| (material.as_str(), &**mesh));
        self.draw_small(meshes.collect(), &asset.materials)
    }

    pub fn thumbnail_of_style(&self, name: &str) -> Option<Image> {
        let style = self.document().set.style(name)?;
        let corners = [vec2(0.0, 0.0), vec2(1.0, 0.0), vec2(1.0, 0.8), vec2(0.0, 0.8)];
        let points = corners.map(|corner| corner * (1.2 * style.height).max(2.4)).to_vec();
        let footprint = Footprint { points, round: style.round.min(0.7), is_smooth: false };
        let swept = sweep(&footprint, style, [0.0, style.height], Detail::Full);
        let meshes = swept.solid.iter().chain(swept.water.iter().map(|(material, mesh)| (material, mesh)));
        let meshes = meshes.map(|(material, mesh)| (material.as_str(), mesh));
        Some(self.draw_small(meshes.collect(), &Kit::of_styles().materials))
    }

    fn draw_small(&self, meshes: Vec<(&str, &Mesh)>, offered: &[Material]) -> Image {
        const FINE: usize = SIDE * SAMPLES;
        let view = Mat4::from_rotation_x(0.42) * Mat4::from_rotation_y(-0.55);
        let places = meshes.iter().flat_map(|(_, mesh)| &mesh.vertices).map(|it| view.transform_point3(it.position));
        let bounds = Bounds::around(places);
        let scale = 0.92 * FINE as f32 / bounds.size().xy().max_element();
        let picture_from_local = Mat4::from_translation(Vec3::splat(FINE as f32 / 2.0))
            * Mat4::from_scale(Vec3::new(scale, -scale, scale))
            * Mat4::from_translation(-bounds.center())
            * view;
        // Each is a colour and how near it is.
        let mut samples: Vec<Option<(Vec3, f32)>> = vec![None; FINE * FINE];
        for (name, mesh) in meshes {
            let mut materials = self.scene().materials.iter().chain(offered);
            let Some(material) = materials.find(|it| it.name == name).map(|it| self.document().repainted(it)) else {
                continue;
            };
            for triangle in &mesh.triangles {
                let vertices = triangle.map(|index| mesh.vertices[index as usize]);
                let corners = vertices.map(|vertex| picture_from_local.transform_point3(vertex.position));
                cover(corners.map(Vec3::xy), FINE, |index, weights| {
                    let nearness = weights.dot(Vec3::from(corners.map(|corner| corner.z)));
                    if samples[index].is_none_or(|(_, other)| nearness > other) {
                        let between = vertices[0].lerp(&vertices[1], weights.y / (weights.x + weights.y).max(1e-6));
                        samples[index] =
                            Some((shade(&material, between.lerp(&vertices[2], weights.z), view), nearness));
                    }
                });
            }
        }
        Image::from_fn(SIDE as u32, SIDE as u32, |x, y| {
            let sample = |step: usize| {
                samples[(y as usize * SAMPLES + step / SAMPLES) * FINE + x as usize * SAMPLES + step % SAMPLES]
            };
            let sum: Vec4 = (0..SAMPLES * SAMPLES).filter_map(sample).map(|(color, _)| color.extend(1.0)).sum();
            let color = (sum.truncate() / sum.w.max(1.0)).map(|linear| srgb_from_linear(linear.into()) as f32);
            (255.0 * color.extend(sum.w / (SAMPLES * SAMPLES) as f32)).to_array().map(|byte| byte.round() as u8)
        })
    }
}

/// Calls `visit` with the index and the weights of each sample in a triangle.
fn cover([a, b, c]: [Vec2; 3], side: usize, mut visit: impl FnMut(usize, Vec3)) {
    let low = a.min(b).min(c).ceil().as_usizevec2();
    let high = a.max(b).max(c).as_usizevec2();
    for (x, y) in (low.y..=high.y.min(side - 1)).flat_map(|y| (low.x..=high.x.min(side - 1)).map(move |x| (x, y))) {
        let [p, q, r] = [a, b, c].map(|corner| corner - vec2(x as f32, y as f32));
        let weights = Vec3::new(q.perp_dot(r), r.perp_dot(p), p.perp_dot(q)) / (b - a).perp_dot(c - a);
        if weights.is_finite() && weights.min_element() >= -1e-4 {
            visit(y * side + x, weights);
        }
    }
}

fn shade(material: &Material, vertex: Vertex, view: Mat4) -> Vec3 {
    let color_of = |paint: &Albedo| {
        let texel = paint.image.as_ref().map_or([255; 4], |image| {
            let is_gradient = image.width == 1;
            let uv = if is_gradient { vertex.uv.clamp(Vec2::ZERO, Vec2::ONE) } else { vertex.uv.fract_gl() };
            let at = (uv * vec2(image.width as f32 - 1.0, image.height as f32 - 1.0)).as_uvec2();
            image.pixels[(at.y * image.width + at.x) as usize]
        });
        paint.color * Vec3::from([0, 1, 2].map(|channel| linear_from_srgb(f64::from(texel[channel]) / 255.0) as f32))
    };
    let normal = view.transform_vector3(vertex.normal);
    let lit = color_of(&material.light);
    let facing = (normal * normal.z.signum()).dot(Vec3::new(-0.55, 0.7, 0.45));
    let shadow = material.shadow.as_ref().map_or(lit * Vec3::new(0.4, 0.36, 0.55), color_of);
    shadow.lerp(lit, (1.5 * facing + 0.1).clamp(0.0, 1.0)) * Vec3::from_slice(&vertex.color)
}
