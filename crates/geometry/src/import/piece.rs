//! One material's triangles as a file has them, and how they become a model.

use glam::{DVec3, Vec3};
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::{ImportError, Model, Result, damaged};
use crate::{Material, Mesh, Vertex};

/// A corner takes the mean normal of its place if its triangle is within 25 degrees of that.
const SMOOTH_WITHIN: f32 = 0.906;

/// What to do where a file gives no normal.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Facets {
    Flat,
    /// Gentle bends are smoothed and sharp ones stay sharp.
    Creased,
}

#[derive(Default)]
pub struct Piece {
    /// Kept in f64 until they are centred, because a map tile can be a planet away from the origin.
    positions: Vec<DVec3>,
    /// Vertices are added through [`Self::push`].
    pub mesh: Mesh,
}

impl Piece {
    /// Adds a vertex, whose normal is zero if it has none, and returns its index.
    pub fn push(&mut self, position: DVec3, vertex: Vertex) -> u32 {
        self.positions.push(position);
        self.mesh.push(vertex)
    }

    fn into_mesh(self, center: DVec3, size: f64, facets: Facets) -> Mesh {
        let Piece { positions, mut mesh } = self;
        for (vertex, position) in mesh.vertices.iter_mut().zip(positions) {
            vertex.position = ((position - center) / size).as_vec3();
        }
        if mesh.vertices.iter().any(|vertex| vertex.normal == Vec3::ZERO) { with_normals(&mesh, facets) } else { mesh }
    }
}

pub fn into_model(mut pieces: Vec<(Material, Piece)>, facets: Facets, warnings: Vec<String>) -> Result<Model> {
    pieces.retain(|(_, piece)| !piece.mesh.triangles.is_empty());
    let positions = || pieces.iter().flat_map(|(_, piece)| piece.positions.iter().copied());
    if !positions().all(DVec3::is_finite) {
        return Err(damaged("a position is not a finite number"));
    }
    let (min, max) = (positions().fold(DVec3::INFINITY, DVec3::min), positions().fold(DVec3::NEG_INFINITY, DVec3::max));
    let size = (max - min).max_element();
    if !size.is_normal() {
        return Err(ImportError::NoTriangles);
    }
    let triangles = pieces.iter().map(|(_, piece)| piece.mesh.triangles.len()).sum();
    let finish = |(material, piece): (_, Piece)| (material, piece.into_mesh(min.midpoint(max), size, facets));
    Ok(Model { parts: pieces.into_iter().map(finish).collect(), triangles, warnings })
}

fn with_normals(mesh: &Mesh, facets: Facets) -> Mesh {
    let facing = |triangle: [u32; 3]| {
        let [a, b, c] = mesh.corners(triangle).map(|corner| corner.as_dvec3());
        (b - a).cross(c - a).normalize_or_zero().as_vec3()
    };
    let means = if facets == Facets::Creased { mean_normals(mesh, facing) } else { Vec::new() };
    let (mut filled, mut kept) = (Mesh::default(), vec![None; mesh.vertices.len()]);
    for &triangle in &mesh.triangles {
        let facing = facing(triangle);
        let corners = triangle.map(|index| {
            let vertex = mesh.vertices[index as usize];
            let mean = || means.get(index as usize).copied().filter(|mean| mean.dot(facing) > SMOOTH_WITHIN);
            match Some(vertex.normal).filter(|&given| given != Vec3::ZERO).or_else(mean) {
                Some(normal) => *kept[index as usize].get_or_insert_with(|| filled.push(Vertex { normal, ..vertex })),
                None => filled.push(Vertex { normal: facing, ..vertex }),
            }
        });
        filled.triangles.push(corners);
    }
    filled
}

/// For each vertex, the mean normal of all the triangles that meet at its place, or zero if they cancel out.
fn mean_normals(mesh: &Mesh, facing: impl Fn([u32; 3]) -> Vec3) -> Vec<Vec3> {
    // A large model's table outgrows the processor's caches, so it is asked once for each vertex, and not each corner.
    let mut table = FxHashMap::with_capacity_and_hasher(mesh.vertices.len(), FxBuildHasher);
    let first_at = |(vertex, index): (&Vertex, u32)| *table.entry(vertex.place()).or_insert(index) as usize;
    let first_at_place: Vec<usize> = mesh.vertices.iter().zip(0..).map(first_at).collect();
    let mut sums = vec![Vec3::ZERO; mesh.vertices.len()];
    for &triangle in &mesh.triangles {
        let [a, b, c] = mesh.corners(triangle);
        let facing = facing(triangle);
        // Weighing by angle makes the mean the same however a face was cut into triangles.
        for (index, (from, to)) in triangle.into_iter().zip([(b - a, c - a), (c - b, a - b), (a - c, b - c)]) {
            let angle = from.normalize_or_zero().dot(to.normalize_or_zero()).clamp(-1.0, 1.0).acos();
            sums[first_at_place[index as usize]] += angle * facing;
        }
    }
    first_at_place.into_iter().map(|first| sums[first].normalize_or_zero()).collect()
}
