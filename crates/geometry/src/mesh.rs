//! Indexed triangles, laid out as the GPU reads them.

use std::f32::consts::{PI, TAU};

use glam::{Mat3, Mat4, Vec2, Vec3, vec2, vec3};

use crate::Bounds;

#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, bytemuck::Pod, bytemuck::Zeroable)]
pub struct Vertex {
    pub position: Vec3,
    pub normal: Vec3,
    pub uv: Vec2,
    /// Linear.
    pub color: [f32; 4],
    /// The point that its part grows from.
    pub anchor: Vec3,
}

impl Vertex {
    pub fn new(position: Vec3, normal: Vec3, uv: Vec2) -> Self {
        Self { position, normal, uv, color: [1.0; 4], anchor: Vec3::ZERO }
    }

    pub fn lerp(&self, other: &Self, t: f32) -> Self {
        Self {
            position: self.position.lerp(other.position, t),
            normal: self.normal.lerp(other.normal, t).normalize_or(self.normal),
            uv: self.uv.lerp(other.uv, t),
            color: std::array::from_fn(|i| self.color[i] + (other.color[i] - self.color[i]) * t),
            anchor: self.anchor,
        }
    }

    /// Equal for vertices in exactly the same place. Adding zero makes -0 and 0 the same.
    pub fn place(&self) -> [u32; 3] {
        (self.position + 0.0).to_array().map(f32::to_bits)
    }
}

/// Triangles wind anticlockwise seen from outside. Vertices that share a place have the same
/// position to the last bit, so that anything which displaces by position keeps them together.
#[derive(Clone, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Mesh {
    #[serde(with = "crate::raw")]
    pub vertices: Vec<Vertex>,
    #[serde(with = "crate::raw")]
    pub triangles: Vec<[u32; 3]>,
}

impl Mesh {
    pub fn bounds(&self) -> Bounds {
        Bounds::around(self.vertices.iter().map(|vertex| vertex.position))
    }

    pub fn corners(&self, triangle: [u32; 3]) -> [Vec3; 3] {
        triangle.map(|index| self.vertices[index as usize].position)
    }

    /// Adds a vertex and returns its index.
    pub fn push(&mut self, vertex: Vertex) -> u32 {
        self.vertices.push(vertex);
        self.vertices.len() as u32 - 1
    }

    /// Adds a convex face, as a fan from its first corner.
    pub(crate) fn push_fan(&mut self, corners: impl IntoIterator<Item = Vertex>) {
        let first = self.vertices.len() as u32;
        self.vertices.extend(corners);
        self.triangles.extend((first + 2..self.vertices.len() as u32).map(|last| [first, last - 1, last]));
    }

    pub fn append(&mut self, other: &Mesh) {
        let base = self.vertices.len() as u32;
        self.vertices.extend_from_slice(&other.vertices);
        self.triangles.extend(other.triangles.iter().map(|triangle| triangle.map(|index| base + index)));
    }

    /// The same triangles in meshes of at most so many, each with only the vertices that it uses.
    pub fn split(&self, most_triangles: usize) -> Vec<Self> {
        let part = |triangles: &[[u32; 3]]| {
            let (mut part, mut kept) = (Self::default(), vec![None; self.vertices.len()]);
            let mut keep =
                |index: u32| *kept[index as usize].get_or_insert_with(|| part.push(self.vertices[index as usize]));
            part.triangles = triangles.iter().map(|triangle| triangle.map(&mut keep)).collect();
            part
        };
        self.triangles.chunks(most_triangles).map(part).collect()
    }

    pub fn transform(&mut self, transform: Mat4) {
        let normal_transform = Mat3::from_mat4(transform).inverse().transpose();
        for vertex in &mut self.vertices {
            vertex.position = transform.transform_point3(vertex.position);
            vertex.anchor = transform.transform_point3(vertex.anchor);
            vertex.normal = (normal_transform * vertex.normal).normalize_or_zero();
        }
        if transform.determinant() < 0.0 {
            self.triangles.iter_mut().for_each(|triangle| triangle.swap(1, 2));
        }
    }

    /// A level face. `indices` go anticlockwise in (x, z), which is clockwise seen from above.
    pub(crate) fn level(places: &[Vec2], indices: &[u32], y: f32, normal: Vec3, uv_at: impl Fn(Vec2) -> Vec2) -> Self {
        let vertex = |&at: &Vec2| Vertex::new(vec3(at.x, y, at.y), normal, uv_at(at));
        let facing = |t: &[u32]| if normal.y > 0.0 { [t[0], t[2], t[1]] } else { [t[0], t[1], t[2]] };
        Self { vertices: places.iter().map(vertex).collect(), triangles: indices.chunks_exact(3).map(facing).collect() }
    }

    /// A closed grid round a sphere. `vertex_at` is given a direction from the middle, and a UV.
    pub(crate) fn globe(sides: usize, bands: usize, vertex_at: impl Fn(Vec3, Vec2) -> Vertex) -> Self {
        Self::grid(sides + 1, bands + 1, |around, up| {
            let turn = (around % sides) as f32 / sides as f32 * TAU;
            let (ring, drop) = (up as f32 / bands as f32 * PI).sin_cos();
            let ring = if up == 0 || up == bands { 0.0 } else { ring };
            let uv = vec2(around as f32 / sides as f32, 1.0 - up as f32 / bands as f32);
            vertex_at(vec3(turn.sin(), 0.0, turn.cos()) * ring - Vec3::Y * drop, uv)
        })
    }

    /// A sheet of quads that faces along (row direction × column direction), less triangles with no area.
    pub(crate) fn grid(rows: usize, columns: usize, vertex_at: impl Fn(usize, usize) -> Vertex) -> Self {
        let vertices = (0..rows * columns).map(|index| vertex_at(index / columns, index % columns)).collect();
        let mut mesh = Self { vertices, triangles: Vec::new() };
        for (row, column) in (1..rows).flat_map(|row| (1..columns).map(move |column| (row, column))) {
            let [above, here] = [row - 1, row].map(|row| (row * columns + column) as u32);
            for triangle in [[above - 1, here - 1, here], [above - 1, here, above]] {
                let [p, q, r] = mesh.corners(triangle);
                if p != q && q != r && r != p {
                    mesh.triangles.push(triangle);
                }
            }
        }
        mesh
    }
}
