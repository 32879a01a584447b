//! Reads one glTF primitive, and places copies of it in the world.

use glam::{DMat3, DMat4, DVec2, DVec3, Vec3};
use gltf::json::mesh::{Mode, Primitive, Semantic};
use gltf::json::validation::Checked::Valid;
use rustc_hash::FxHashMap;

use super::accessor::{self, Elements};
use super::container::Container;
use super::draco::Draco;
use super::material::Mapping;
use crate::Vertex;
use crate::import::piece::Piece;
use crate::import::{Result, damaged};

/// More shape keys than this are never in effect at once.
const MOST_MORPHS: usize = 64;

pub fn is_of_triangles(primitive: &Primitive) -> bool {
    matches!(primitive.mode, Valid(Mode::Triangles | Mode::TriangleStrip | Mode::TriangleFan))
}

pub fn triangle_count(container: &Container, primitive: &Primitive) -> Result<usize> {
    let Some(&positions) = primitive.attributes.get(&Valid(Semantic::Positions)) else { return Ok(0) };
    let corners = accessor::count(container, primitive.indices.unwrap_or(positions))?;
    Ok(match primitive.mode {
        Valid(Mode::Triangles) => corners / 3,
        Valid(Mode::TriangleStrip | Mode::TriangleFan) => corners.saturating_sub(2),
        _ => 0,
    })
}

/// A shape key that is in effect.
pub struct Morph<'a> {
    weight: f64,
    /// Of positions, and of normals.
    offsets: [Option<Elements<'a>>; 2],
}

pub fn morphs<'a>(container: &'a Container, primitive: &Primitive, weights: &[f32]) -> Result<Vec<Morph<'a>>> {
    let keys = weights.iter().zip(primitive.targets.iter().flatten()).filter(|(weight, _)| **weight != 0.0);
    let open = |index: Option<_>| index.map(|index| Elements::open(container, index)).transpose();
    keys.take(MOST_MORPHS)
        .map(|(&weight, key)| Ok(Morph { weight: weight.into(), offsets: [open(key.positions)?, open(key.normals)?] }))
        .collect()
}

pub struct Geometry<'a> {
    /// Primitives often share one large vertex buffer, so only these of its vertices are read.
    used: Vec<usize>,
    /// By place in `used`.
    triangles: Vec<[u32; 3]>,
    /// Position, normal, UV, colour, joints and weights.
    attributes: [Option<Elements<'a>>; 6],
    mapping: Mapping,
}

impl<'a> Geometry<'a> {
    pub fn open(container: &'a Container, primitive: &Primitive, mapping: Mapping) -> Result<Self> {
        let draco = Draco::open(container, primitive, triangle_count(container, primitive)?)?;
        let attribute = |name: Semantic| {
            let Some(&index) = primitive.attributes.get(&Valid(name.clone())) else { return Ok(None) };
            let is_normalized = container.get(index)?.normalized;
            let decoded = draco.as_ref().and_then(|draco| draco.attribute(&name, is_normalized));
            decoded.unwrap_or_else(|| Elements::open(container, index)).map(Some)
        };
        let attributes = [
            attribute(Semantic::Positions)?,
            attribute(Semantic::Normals)?,
            attribute(Semantic::TexCoords(mapping.uv_set))?,
            attribute(Semantic::Colors(0))?,
            attribute(Semantic::Joints(0))?,
            attribute(Semantic::Weights(0))?,
        ];
        let count = attributes[0].as_ref().map_or(0, |positions| positions.count);
        let mut corners: Vec<u32> = match (&draco, primitive.indices) {
            (Some(draco), _) => draco.corners(),
            (None, Some(indices)) => Elements::open(container, indices)?.all().map(|[index]| index as u32).collect(),
            (None, None) => (0..count as u32).collect(),
        };
        let (mut used, mut places) = (Vec::new(), FxHashMap::default());
        for corner in &mut corners {
            if *corner as usize >= count {
                return Err(damaged(format!("a triangle uses vertex {corner} of {count}")));
            }
            *corner = *places.entry(*corner).or_insert_with(|| {
                used.push(*corner as usize);
                used.len() as u32 - 1
            });
        }
        let each = 0..corners.len().saturating_sub(2);
        let in_strip = |i: usize| [i, i + 1 + i % 2, i + 2 - i % 2].map(|at| corners[at]);
        let mode = if draco.is_some() { Valid(Mode::Triangles) } else { primitive.mode };
        let triangles = match mode {
            Valid(Mode::TriangleStrip) => each.map(in_strip).collect(),
            Valid(Mode::TriangleFan) => each.map(|i| [corners[0], corners[i + 1], corners[i + 2]]).collect(),
            _ => corners.as_chunks().0.to_vec(),
        };
        Ok(Self { used, triangles, attributes, mapping })
    }

    /// Adds a copy to a piece, and returns how many triangles that was.
    pub fn place(&self, world_from_mesh: DMat4, posed_joints: &[DMat4], morphs: &[Morph], piece: &mut Piece) -> usize {
        fn get<const N: usize>(elements: &Option<Elements>, index: usize) -> Option<[f64; N]> {
            elements.as_ref()?.get(index)
        }
        let [positions, normals, uvs, colors, joints, weights] = &self.attributes;
        let for_normals = |transform: DMat4| DMat3::from_mat4(transform).inverse().transpose();
        let skinned = |vertex: usize| {
            let (joints, weights) = (get::<4>(joints, vertex)?, get::<4>(weights, vertex)?);
            let total = Some(weights.iter().sum::<f64>()).filter(|&total| total > 0.0)?;
            let shares = (0..4).map(|i| Some(*posed_joints.get(joints[i] as usize)? * (weights[i] / total)));
            shares.sum::<Option<DMat4>>().map(|transform| (transform, for_normals(transform)))
        };
        // Scaling to nothing is how exporters hide a part. It must not count towards the model's size.
        if posed_joints.is_empty() && is_collapsed(world_from_mesh) {
            return self.triangles.len();
        }
        let rigid = (world_from_mesh, for_normals(world_from_mesh));
        let first = piece.mesh.vertices.len() as u32;
        let mut are_mirrored = Vec::with_capacity(self.used.len());
        for &index in &self.used {
            let (transform, turn) = skinned(index).unwrap_or(rigid);
            are_mirrored.push(turn.determinant() < 0.0);
            let morphed = |elements: &Option<Elements>, kind: usize| {
                let offsets =
                    morphs.iter().filter_map(|it| Some(DVec3::from(get(&it.offsets[kind], index)?) * it.weight));
                get(elements, index).map_or(DVec3::ZERO, |own| DVec3::from(own) + offsets.sum::<DVec3>())
            };
            let position = morphed(positions, 0);
            let normal = (turn * morphed(normals, 1)).normalize_or_zero().as_vec3();
            let own_uv = DVec2::from(get(uvs, index).unwrap_or_default());
            let uv = self.mapping.transform.transform_point2(own_uv.as_vec2());
            let color = get(colors, index).map_or([1.0; 4], |color| color.map(|channel| channel as f32));
            piece.push(transform.transform_point3(position), Vertex { color, ..Vertex::new(Vec3::ZERO, normal, uv) });
        }

        for &[a, b, c] in &self.triangles {
            let corners = if are_mirrored[a as usize] { [a, c, b] } else { [a, b, c] };
            piece.mesh.triangles.push(corners.map(|corner| first + corner));
        }
        self.triangles.len()
    }
}

/// Whether a transform leaves every triangle with no area.
fn is_collapsed(transform: DMat4) -> bool {
    let DMat3 { x_axis, y_axis, z_axis } = DMat3::from_mat4(transform);
    [x_axis.cross(y_axis), y_axis.cross(z_axis), z_axis.cross(x_axis)] == [DVec3::ZERO; 3]
}
