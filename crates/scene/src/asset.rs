//! A model that the asset brush places copies of.

use std::sync::Arc;

use glam::{Mat4, Vec3, Vec3Swizzles};
use scumble_geometry::{Bounds, Mesh};

use crate::model::SIZE;
use crate::{Imported, Material};

/// A line of a project's `placed` begins with the name, so its length counts against the size of the file.
const LONGEST_NAME: usize = 24;

#[derive(Debug)]
pub struct Asset {
    pub name: Arc<str>,
    /// Each with the name of its material.
    pub meshes: Vec<(String, Arc<Mesh>)>,
    /// For the names that a scene lacks.
    pub materials: Vec<Material>,
    pub tags: Vec<String>,
    pub habit: Habit,
    pub bounds: Bounds,
    /// How far it reaches from its pivot, seen from above. Spacing goes by this.
    pub radius: f32,
    /// How far it reaches from its pivot in any direction.
    pub reach: f32,
    pub source: Option<ModelSource>,
}

#[derive(Debug)]
pub struct ModelSource {
    /// Where the project keeps it.
    pub file: String,
    pub model: Arc<Imported>,
    /// The length of its longest side.
    pub size: f32,
}

/// How the brush places an asset until it is told otherwise. Angles are degrees.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Habit {
    pub is_upright: bool,
    pub steepest: f32,
    /// The most that each may stray either way.
    pub yaw: f32,
    pub pitch: f32,
    pub roll: f32,
    pub scale: [f32; 2],
    /// The share of its height that is buried.
    pub sink: f32,
}

impl Default for Habit {
    fn default() -> Self {
        Self { is_upright: false, steepest: 180.0, yaw: 180.0, pitch: 0.0, roll: 0.0, scale: [0.75, 1.25], sink: 0.0 }
    }
}

impl Asset {
    pub fn new(name: &str, meshes: Vec<(String, Arc<Mesh>)>, materials: Vec<Material>) -> Self {
        let places = || meshes.iter().flat_map(|(_, mesh)| &mesh.vertices).map(|vertex| vertex.position);
        let furthest = |squared: fn(Vec3) -> f32| places().map(squared).fold(0.0, f32::max).sqrt();
        let bounds = Bounds::around(places());
        let radius = furthest(|at| at.xz().length_squared());
        let reach = furthest(Vec3::length_squared);
        let (tags, habit, source) = Default::default();
        Self { name: name.into(), meshes, materials, tags, habit, bounds, radius, reach, source }
    }

    /// It is tagged as foliage, so that it grows under a restoration mask.
    pub fn of_model(name: &str, source: ModelSource, sunlight: Vec3) -> Self {
        let materials = source.model.materials_under(&format!("{name}: "), sunlight, &[]);
        let resized = |(material, mesh): &(usize, Arc<Mesh>)| {
            let mut mesh = Mesh::clone(mesh);
            mesh.transform(Mat4::from_scale(Vec3::splat(source.size / SIZE)));
            (materials[*material].name.clone(), Arc::new(mesh))
        };
        let meshes = source.model.meshes.iter().map(resized).collect();
        Self { tags: vec!["foliage".to_owned()], source: Some(source), ..Self::new(name, meshes, materials) }
    }

    pub fn triangles(&self) -> usize {
        self.meshes.iter().map(|(_, mesh)| mesh.triangles.len()).sum()
    }

    /// The nearest to some words that an asset can be called.
    pub fn name_from(words: &str) -> String {
        let joined = words.split_whitespace().skip_while(|word| *word == "#").collect::<Vec<_>>().join(" ");
        let name = joined[..joined.floor_char_boundary(LONGEST_NAME)].trim_end();
        if name.is_empty() { "model" } else { name }.to_owned()
    }
}
