//! Reads one glTF primitive, and places copies of it in the world.

use glam::{DMat3, DMat4, DVec2, DVec3, Vec3};
use gltf::json::mesh::{Mesh, Mode, Primitive, Semantic};
use gltf::json::validation::Checked::Valid;
use rustc_hash::FxHashMap;

use super::accessor::{self, Elements};
use super::container::Container;
use super::draco::Draco;
use super::material::Mapping;
use crate::Vertex;
use crate::import::piece::Piece;
use crate::import::{ImportError, damaged};

/// More shape keys than this are never in effect at once.
const MOST_MORPHS: usize = 64;

pub fn is_of_triangles(primitive: &Primitive) -> bool {
    matches!(primitive.mode, Valid(Mode::Triangles | Mode::TriangleStrip | Mode::TriangleFan))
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

pub struct Geometry<'a> {
    /// Primitives often share one large vertex buffer, so only these of its vertices are read.
    used: Vec<usize>,
    /// By place in `used`.
    triangles: Vec<[u32; 3]>,
    /// Position, normal, UV, colour, joints and weights.
    attributes: [Option<Elements<'a>>; 6],
    /// The shape keys that the mesh rests with: each one's weight and offsets.
    morphs: Vec<(f64, Elements<'a>)>,
    mapping: Mapping,
}

impl<'a> Geometry<'a> {
    pub fn open(
        container: &'a Container,
        mesh: &Mesh,
        primitive: &Primitive,
        mapping: Mapping,
    ) -> Result<Self, ImportError> {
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
        let (mut corners, mode) = match (&draco, primitive.indices) {
            (Some(draco), _) => (draco.corners(), Valid(Mode::Triangles)),
            (None, Some(indices)) => {
                (Elements::open(container, indices)?.all().map(|[index]| index as u32).collect(), primitive.mode)
            }
            (None, None) => ((0..count as u32).collect(), primitive.mode),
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
        let triangles = match mode {
            Valid(Mode::TriangleStrip) => {
                each.map(|i| [i, i + 1 + i % 2, i + 2 - i % 2].map(|at| corners[at])).collect()
            }
            Valid(Mode::TriangleFan) => each.map(|i| [corners[0], corners[i + 1], corners[i + 2]]).collect(),
            _ => corners.as_chunks().0.to_vec(),
        };
        let keys = mesh.weights.iter().flatten().zip(primitive.targets.iter().flatten());
        let keys = keys.filter_map(|(&weight, target)| Some((weight, target.positions.filter(|_| weight != 0.0)?)));
        let morphs =
            keys.take(MOST_MORPHS).map(|(weight, offsets)| Ok((weight.into(), Elements::open(container, offsets)?)));
        Ok(Self { used, triangles, attributes, morphs: morphs.collect::<Result<_, ImportError>>()?, mapping })
    }

    /// Adds a copy to a piece, and returns how many triangles that was.
    pub fn place(&self, world_from_mesh: DMat4, posed_joints: &[DMat4], piece: &mut Piece) -> usize {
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
        let (rigid, mut first) = ((world_from_mesh, for_normals(world_from_mesh)), None);
        for &index in &self.used {
            let (transform, turn) = skinned(index).unwrap_or(rigid);
            let morphed =
                self.morphs.iter().filter_map(|(weight, offsets)| Some(DVec3::from(offsets.get(index)?) * weight));
            let position = DVec3::from(get(positions, index).unwrap_or_default()) + morphed.sum::<DVec3>();
            let normal = (turn * DVec3::from(get(normals, index).unwrap_or_default())).normalize_or_zero().as_vec3();
            let uv =
                self.mapping.transform.transform_point2(DVec2::from(get(uvs, index).unwrap_or_default()).as_vec2());
            let color = get(colors, index).map_or([1.0; 4], |color| color.map(|channel| channel as f32));
            let added = piece
                .push(transform.transform_point3(position), Vertex { color, ..Vertex::new(Vec3::ZERO, normal, uv) });
            first.get_or_insert(added);
        }
        let is_mirrored = world_from_mesh.determinant() < 0.0;
        for &[a, b, c] in &self.triangles {
            let corners = if is_mirrored { [a, c, b] } else { [a, b, c] };
            piece.push_triangle(corners.map(|corner| corner + first.unwrap_or(0)));
        }
        self.triangles.len()
    }
}
