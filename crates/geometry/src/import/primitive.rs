//! Reads one glTF primitive into world space.

use glam::{DMat3, DMat4, DVec2, DVec3, Vec3};
use gltf::json::mesh::{Mode, Primitive, Semantic};
use gltf::json::validation::Checked::Valid;

use super::container::Container;
use super::material::Mapping;
use super::nodes::Instance;
use super::{ImportError, accessor, damaged};
use crate::{Mesh, Vertex};

pub struct Piece {
    /// One for each of the mesh's vertices, whose own positions are not set yet.
    pub positions: Vec<DVec3>,
    mesh: Mesh,
}

pub fn triangle_count(container: &Container, primitive: &Primitive) -> Result<usize, ImportError> {
    let Some(&positions) = primitive.attributes.get(&Valid(Semantic::Positions)) else { return Ok(0) };
    let corners = accessor::count(container, primitive.indices.unwrap_or(positions))?;
    Ok(match primitive.mode {
        Valid(Mode::Triangles) => corners / 3,
        Valid(Mode::TriangleStrip | Mode::TriangleFan) => corners.saturating_sub(2),
        _ => 0,
    })
}

pub fn read(
    container: &Container,
    primitive: &Primitive,
    instance: &Instance,
    mapping: Mapping,
) -> Result<Piece, ImportError> {
    let positions = attribute::<3>(container, primitive, Semantic::Positions)?;
    let normals = attribute::<3>(container, primitive, Semantic::Normals)?;
    let uvs = attribute::<2>(container, primitive, Semantic::TexCoords(mapping.uv_set))?;
    let colors = attribute::<4>(container, primitive, Semantic::Colors(0))?;
    let joints = attribute::<4>(container, primitive, Semantic::Joints(0))?;
    let weights = attribute::<4>(container, primitive, Semantic::Weights(0))?;
    let skinned = |vertex: usize| {
        let (joints, weights) = (joints.get(vertex)?, weights.get(vertex)?);
        let total = Some(weights.iter().sum::<f64>()).filter(|&total| total > 0.0)?;
        let shares = (0..4).map(|i| Some(*instance.joints.get(joints[i] as usize)? * (weights[i] / total)));
        shares.sum::<Option<DMat4>>()
    };

    // Primitives often share one large vertex buffer, so only the vertices in use are kept.
    let mut piece = Piece { positions: Vec::new(), mesh: Mesh::default() };
    let mut kept: Vec<Option<u32>> = vec![None; positions.len()];
    for mut triangle in triangles(container, primitive, positions.len())? {
        if instance.world_from_mesh.determinant() < 0.0 {
            triangle.swap(1, 2);
        }
        let triangle = triangle.map(|index| {
            // Without normals each triangle is flat, so it needs corners of its own.
            if let Some(kept) = kept[index].filter(|_| !normals.is_empty()) {
                return kept;
            }
            let transform = skinned(index).unwrap_or(instance.world_from_mesh);
            let turned = |&normal| DMat3::from_mat4(transform).inverse().transpose() * DVec3::from(normal);
            let normal = normals.get(index).map_or(DVec3::ZERO, turned).normalize_or_zero().as_vec3();
            let uv = mapping.transform.transform_point2(uvs.get(index).map_or(DVec2::ZERO, |&uv| uv.into()).as_vec2());
            let color = colors.get(index).map_or([1.0; 4], |color| color.map(|channel| channel as f32));
            piece.positions.push(transform.transform_point3(positions[index].into()));
            *kept[index].insert(piece.mesh.push(Vertex { color, ..Vertex::new(Vec3::ZERO, normal, uv) }))
        });
        piece.mesh.triangles.push(triangle);
    }
    if !piece.positions.iter().all(|position| position.is_finite()) {
        return Err(damaged("a position is not a finite number"));
    }
    Ok(piece)
}

/// Empty if the primitive does not have it.
fn attribute<const N: usize>(
    container: &Container,
    primitive: &Primitive,
    name: Semantic,
) -> Result<Vec<[f64; N]>, ImportError> {
    primitive.attributes.get(&Valid(name)).map_or(Ok(Vec::new()), |&index| accessor::read(container, index))
}

fn triangles(
    container: &Container,
    primitive: &Primitive,
    vertex_count: usize,
) -> Result<Vec<[usize; 3]>, ImportError> {
    let order: Vec<usize> = match primitive.indices {
        Some(indices) => accessor::read::<1>(container, indices)?.into_iter().map(|[index]| index as usize).collect(),
        None => (0..vertex_count).collect(),
    };
    if let Some(index) = order.iter().find(|&&index| index >= vertex_count) {
        return Err(damaged(format!("a triangle uses vertex {index} of {vertex_count}")));
    }
    let each = 0..order.len().saturating_sub(2);
    Ok(match primitive.mode {
        Valid(Mode::TriangleStrip) => each.map(|i| [order[i], order[i + 1 + i % 2], order[i + 2 - i % 2]]).collect(),
        Valid(Mode::TriangleFan) => each.map(|i| [order[0], order[i + 1], order[i + 2]]).collect(),
        _ => order.as_chunks().0.to_vec(),
    })
}

impl Piece {
    pub fn into_mesh(self, center: DVec3, size: f64) -> Mesh {
        let Piece { positions, mut mesh } = self;
        for (vertex, position) in mesh.vertices.iter_mut().zip(&positions) {
            vertex.position = ((position - center) / size).as_vec3();
        }
        for triangle in &mesh.triangles {
            let [a, b, c] = triangle.map(|index| positions[index as usize]);
            for &index in triangle {
                let normal = &mut mesh.vertices[index as usize].normal;
                if *normal == Vec3::ZERO {
                    *normal = (b - a).cross(c - a).normalize_or_zero().as_vec3();
                }
            }
        }
        mesh
    }
}
