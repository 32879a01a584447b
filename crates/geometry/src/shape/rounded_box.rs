//! A box with every edge and corner rounded.

use glam::{Vec3, vec2};

use crate::{Mesh, Vertex};

pub fn build(size: Vec3, bevel: f32) -> Result<Mesh, String> {
    size.to_array().into_iter().try_for_each(|side| super::length(side, "size").map(drop))?;
    let radius = bevel.max(0.0).min(0.499 * size.min_element());
    let core = size / 2.0 - radius;
    let steps: usize = if radius > 0.06 { 3 } else { 1 };
    // Each stop is a side of the core and a step of a cube around it, which is then pushed onto a sphere.
    let low_side = (0..=steps).map(|step| (-1.0, step as f32 - steps as f32));
    let stops: Vec<(f32, f32)> = low_side.chain((0..=steps).map(|step| (1.0, step as f32))).collect();

    let mut mesh = Mesh::default();
    for (axis, side) in [0, 1, 2].into_iter().flat_map(|axis| [(axis, -1.0), (axis, 1.0)]) {
        let (u, v) = if side > 0.0 { ((axis + 1) % 3, (axis + 2) % 3) } else { ((axis + 2) % 3, (axis + 1) % 3) };
        mesh.append(&Mesh::grid(stops.len(), stops.len(), |row, column| {
            let (mut sides, mut outward) = (Vec3::ZERO, Vec3::ZERO);
            (sides[axis], outward[axis]) = (side, side * steps as f32);
            (sides[u], outward[u]) = stops[row];
            (sides[v], outward[v]) = stops[column];
            let normal = outward.normalize();
            let position = sides * core + normal * radius;
            Vertex::new(position, normal, vec2(position[u] / size[u], position[v] / size[v]) + 0.5)
        }));
    }
    Ok(mesh)
}
