//! The small meshes that a technique can draw many copies of. Its vertex hook gives each its real form.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3, vec2, vec3};

use crate::{Mesh, Vertex};

/// The mesh that `@draw` names. Each lies within 1 of the origin along every axis.
pub fn instance_mesh(name: &str) -> Option<Mesh> {
    let upright = |x: f32, y: f32| Vertex::new(vec3(x, y, 0.0), Vec3::Z, vec2(0.5 + 0.5 * x, y));
    let sheet = |cells: usize, place: fn(Vec2) -> Vec3, normal: Vec3| {
        Mesh::grid(cells + 1, cells + 1, |row, column| {
            let uv = vec2(column as f32, row as f32) / cells as f32;
            Vertex::new(place(2.0 * uv - 1.0), normal, uv)
        })
    };
    Some(match name {
        "quad" => sheet(1, |at| vec3(at.x, -at.y, 0.0), Vec3::Z),
        "grid" => sheet(32, |at| vec3(at.x, 0.0, at.y), Vec3::Y),
        "ball" => Mesh::globe(16, 8, |at, uv| Vertex::new(at, at, uv)),
        "blade" => {
            let rungs = [0.0, 0.4, 0.75].into_iter().flat_map(|y| [upright(-1.0, y), upright(1.0, y)]);
            let triangles = vec![[0, 1, 3], [0, 3, 2], [2, 3, 5], [2, 5, 4], [4, 5, 6]];
            Mesh { vertices: rungs.chain([upright(0.0, 1.0)]).collect(), triangles }
        }
        "flower" => {
            const RIM: u32 = 15;
            let head = |at: Vec2, v: f32| Vertex::new(vec3(at.x, 1.0, at.y), Vec3::Y, vec2(0.5, v));
            let mut vertices = vec![upright(-1.0, 0.0), upright(1.0, 0.0), upright(0.0, 1.0), head(Vec2::ZERO, 2.0)];
            for step in 0..RIM {
                let reach: f32 = if step.is_multiple_of(3) { 0.45 } else { 1.0 };
                vertices.push(head(Vec2::from_angle(-TAU * step as f32 / RIM as f32) * reach, 2.0 + reach));
            }
            let petals = (0..RIM).map(|step| [3, 4 + step, 4 + (step + 1) % RIM]);
            Mesh { vertices, triangles: petals.chain([[0, 1, 2]]).collect() }
        }
        _ => return None,
    })
}
