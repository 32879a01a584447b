//! One thing in a scene. Every source of geometry gives nodes of this one kind.

use std::sync::Arc;

use glam::{Mat4, Quat, Vec3};
use scumble_geometry::{Bounds, Mesh, Ray};
use scumble_shader::Applies;
use serde::{Deserialize, Serialize};

use crate::Asset;

pub const MAX_LAMPS: usize = 128;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    /// Can be lifted, and makes way for a model.
    #[default]
    Prop,
    /// Stays where it is.
    Scenery,
    /// Takes shadows but casts none.
    Ground,
    /// Is seen only by its shadow.
    Shadow,
    /// Is drawn after everything else, so that its techniques can see through it.
    Water,
    /// Can be dragged about on water.
    Float,
}

impl Kind {
    /// Whether it stands on the ground, or in water, and stays there.
    pub fn is_solid(self) -> bool {
        matches!(self, Kind::Prop | Kind::Scenery)
    }

    pub fn casts_shadow(self) -> bool {
        !matches!(self, Kind::Ground | Kind::Water)
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Node {
    pub name: String,
    pub kind: Kind,
    /// Includes the name of its kind.
    pub tags: Vec<String>,
    /// Each mesh with the index of its material, in metres.
    pub meshes: Vec<(usize, Arc<Mesh>)>,
    pub bounds: Bounds,
    /// Where it rests.
    pub position: Vec3,
    pub rotation: Quat,
    /// Its focus when it is not held.
    pub resting_focus: f32,
    /// If a click sets it off, the number that says which effects it is meant for.
    pub trigger: Option<u32>,
    pub lamps: Vec<Lamp>,
    #[serde(skip)]
    pub source: NodeSource,
}

/// The part of the document, or of the view, that a node was built from.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum NodeSource {
    #[default]
    Scenery,
    Model,
    /// With its index among the document's props.
    Prop(usize),
    /// With the room's number, which is 0 for a slot that is empty.
    Room(u32),
    /// A polygon that is in no area.
    Polygon,
    /// A polygon of a loaded area, with the index of the area.
    Detail(usize),
    /// All the polygons of an area that is not loaded.
    Proxy(usize),
    /// Every placed copy of one asset. The node has the meshes but no bounds, and the set says where they go.
    Copies(Arc<Asset>),
    /// With its index among the view's figures.
    Figure(usize),
}

impl NodeSource {
    /// The number of the room, or 0.
    pub fn room(&self) -> u32 {
        if let Self::Room(number) = self { *number } else { 0 }
    }

    pub fn is_of_set(&self) -> bool {
        matches!(self, Self::Polygon | Self::Detail(_) | Self::Proxy(_) | Self::Copies(_))
    }

    /// Areas and placed copies may be far from everything else, so they are left out when they cannot be seen.
    pub fn may_be_far(&self) -> bool {
        self.is_of_set() && *self != Self::Polygon
    }
}

impl Node {
    /// A node at the origin.
    pub fn of_meshes(name: &str, kind: Kind, meshes: Vec<(usize, Arc<Mesh>)>) -> Self {
        let tag = match kind {
            Kind::Prop => "prop",
            Kind::Scenery => "scenery",
            Kind::Ground => "ground",
            Kind::Shadow => "shadow",
            Kind::Water => "water",
            Kind::Float => "float",
        };
        Self {
            name: name.to_owned(),
            kind,
            tags: vec![tag.to_owned()],
            bounds: Bounds::EMPTY,
            meshes: Vec::new(),
            position: Vec3::ZERO,
            rotation: Quat::IDENTITY,
            resting_focus: 0.0,
            trigger: None,
            lamps: Vec::new(),
            source: NodeSource::Scenery,
        }
        .with_meshes(meshes)
    }

    pub(crate) fn with_meshes(self, meshes: Vec<(usize, Arc<Mesh>)>) -> Self {
        Self { bounds: meshes.iter().map(|(_, mesh)| mesh.bounds()).fold(Bounds::EMPTY, Bounds::union), meshes, ..self }
    }

    pub(crate) fn with_tags(mut self, tags: &[String]) -> Self {
        self.tags.extend_from_slice(tags);
        self
    }

    /// The world from the node, where it rests.
    pub fn resting(&self) -> Mat4 {
        Mat4::from_rotation_translation(self.rotation, self.position)
    }

    /// How far it reaches from its origin, seen from above.
    pub fn radius(&self) -> f32 {
        let reach = self.bounds.min.abs().max(self.bounds.max.abs()).with_y(0.0).max_element();
        if self.bounds.is_empty() { 0.0 } else { reach }
    }

    /// How far along a ray the node is first seen, and the index of the material there.
    pub fn hit(&self, ray: Ray, pose: &Pose) -> Option<(f32, usize)> {
        let ray = ray.transformed(pose.world_from_local.inverse());
        let meshes = self.meshes.iter().filter(|_| self.kind != Kind::Shadow && ray.meets(&self.bounds));
        meshes.filter_map(|(material, mesh)| Some((ray.hit(mesh)?, *material))).min_by(|a, b| a.0.total_cmp(&b.0))
    }

    pub fn is_tagged(&self, tag: &str) -> bool {
        self.tags.iter().any(|own| own == tag)
    }

    /// Water takes only the techniques that ask for it by name.
    pub fn takes(&self, applies: &Applies) -> bool {
        applies.matches(&self.tags) && (self.kind != Kind::Water || applies.names_water())
    }
}

/// A point light, which belongs to a node and moves with it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Lamp {
    pub at: Vec3,
    /// Linear, and times its strength.
    pub color: Vec3,
    /// Where its light ends, in metres.
    pub reach: f32,
}

impl Lamp {
    pub fn moved(self, transform: Mat4) -> Self {
        Self { at: transform.transform_point3(self.at), ..self }
    }
}

/// Where a node is in one frame.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pose {
    pub world_from_local: Mat4,
    /// How much that scales by, which is the same along each axis.
    pub scale: f32,
    /// 1 when held.
    pub focus: f32,
    /// For a room, from 0 lying flat to 1 standing.
    pub opened: f32,
}
