//! Everything that one picture depends on, as plain data. The renderer reads nothing else.

pub mod projections;
pub mod tile;
pub mod view;

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::{Vec3, Vec4};
use scumble_geometry::Image;
use scumble_scene::{
    Asset, Camera, Kind, Lamp, Material, Moment, Node, Placed, Placing, Pose, Scene, Strokes, Sun, Triggered, Tuning,
};

use crate::{FieldView, Tile, View};

/// What is drawn: nodes where they are now, with their materials and values.
#[derive(Clone)]
pub struct RenderScene<'a> {
    pub geometry: &'a Arc<Scene>,
    /// One for each node.
    pub poses: Vec<Pose>,
    /// The same with nothing lifted, so that the contact map does not shift when something is.
    pub resting_poses: Vec<Pose>,
    /// One for each of the geometry's materials, with any changes made.
    pub materials: Vec<Material>,
    pub placed: &'a Placed,
    pub camera: Camera,
    pub sun: Sun,
    /// Whether the world is so large that shadows go along with the camera.
    pub has_areas: bool,
    /// What is set on each technique, by its id.
    pub tunings: Vec<(&'a str, &'a Tuning)>,
    /// Techniques that apply to nothing, though the pipelines may still hold them.
    pub switched_off: Vec<&'a str>,
    /// Those that textures can be set to.
    pub images: &'a BTreeMap<String, Arc<Image>>,
    pub strokes: &'a Strokes,
    /// The newest first.
    pub triggered: Vec<Triggered>,
}

impl RenderScene<'_> {
    /// A technique that has just been removed runs on, with its defaults, until the next pipelines are compiled.
    pub fn tuning(&self, id: &str) -> &Tuning {
        static DEFAULTS: Tuning = Tuning { shared: BTreeMap::new(), overrides: BTreeMap::new() };
        self.tunings.iter().find(|(known, _)| *known == id).map_or(&DEFAULTS, |(_, tuning)| tuning)
    }

    pub fn posed_nodes(&self) -> impl Iterator<Item = (&Arc<Node>, &Pose)> + Clone {
        self.geometry.nodes.iter().zip(&self.poses)
    }

    /// The place of each float, with its radius.
    pub fn floats(&self) -> impl Iterator<Item = Vec4> {
        let floating = self.posed_nodes().filter(|(node, _)| node.kind == Kind::Float);
        floating.map(|(node, pose)| pose.world_from_local.w_axis.with_w(node.radius()))
    }

    pub fn lamps(&self) -> Vec<Lamp> {
        self.geometry.lamps(&self.poses, self.camera.target)
    }
}

/// A scene at one time, and how to show it.
#[derive(Clone, Copy)]
pub struct Frame<'a> {
    pub scene: &'a RenderScene<'a>,
    pub moment: Moment,
    /// The latest tick, and the seconds since it.
    pub tick: i64,
    pub since_tick: f32,
    pub display: &'a Display,
    pub limits: Limits,
    /// If it is one side of a comparison, the share of the target's width that it covers, from the left.
    pub wipe: Option<f32>,
    /// If the target holds only part of the picture, which part.
    pub tile: Option<Tile>,
}

/// What is shown of a scene, and what is shown over it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Display {
    pub view: View,
    /// Shown in place of `view`, if that field exists.
    pub field_view: Option<FieldView>,
    pub inspection: Inspection,
    pub culling: Culling,
    /// Where the pointer is on the world while it is not down. Simulations can feel it.
    pub hover: Option<Vec3>,
    pub ghosts: Vec<Ghost>,
}

/// How much a frame may leave out to stay quick.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Limits {
    /// The share of a thick scatter of instances, such as grass, that is drawn.
    pub density: f32,
    /// How many steps of paint are folded in, each over a whole field. The rest wait for later frames.
    pub most_dabs: usize,
    /// Whether to leave out what would cover the picture too many times over.
    pub caps_layers: bool,
}

impl Limits {
    pub const NONE: Self = Self { density: 1.0, most_dabs: usize::MAX, caps_layers: false };
}

/// A copy that the brush would place.
#[derive(Clone, Debug, PartialEq)]
pub struct Ghost {
    pub asset: Arc<Asset>,
    pub placing: Placing,
}

/// How scattered instances, and the parts of meshes, are culled. The picture is the same with each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Culling {
    /// One by one on the GPU, or by chunk where there are no compute shaders.
    #[default]
    Finest,
    ByChunk,
    Off,
}

/// How to draw what is being looked at.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Inspection {
    /// Whether pixels that were NaN or infinite are hatched.
    pub marks_not_finite: bool,
    /// The value that a probe shows at full brightness.
    pub range: f32,
}

impl Default for Inspection {
    fn default() -> Self {
        Self { marks_not_finite: false, range: 1.0 }
    }
}
