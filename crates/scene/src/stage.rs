//! A scene made ready to draw: objects with their meshes, and materials.

use std::sync::{Arc, OnceLock};

use glam::{Mat4, Quat, Vec2, Vec3};
use scumble_geometry::polygon::Pit;
use scumble_geometry::{Bounds, Image, Mesh, Ray, Wrap};
use scumble_shader::Applies;
use serde::{Deserialize, Serialize};

use crate::{Area, Biome, Camera, Held, Imported, Lamp, Made, Pose, RoomSlot, Sun, Survey};

/// The usual length of an edge, in metres. A quarter of a bump of wobble spans one or more.
pub(crate) const EDGE_LENGTH: f32 = 0.14;

#[derive(Clone, Debug)]
pub struct Stage {
    /// The file that a model came from; empty for a scene's own props.
    pub name: String,
    pub objects: Vec<Arc<Object>>,
    pub materials: Vec<Material>,
    /// Linear.
    pub backdrop: Vec3,
    /// How it opens.
    pub camera: Camera,
    pub sun: Sun,
    pub held: Option<Held>,
    pub area: Area,
    /// Where a model stands, seen from above.
    pub model_at: Vec2,
    /// Whether its ground rises and falls.
    pub has_terrain: bool,
    pub(crate) survey: OnceLock<Arc<Survey>>,
    /// The model that it shows in place of its props.
    pub imported: Option<Arc<Imported>>,
    /// The tiles of its rooms, if it has any.
    pub biome: Option<Arc<Biome>>,
    /// If it has a set on it, the stage without that, and the holes that the set needs.
    pub(crate) base: Option<Arc<Stage>>,
    pub(crate) pits: Vec<Arc<Pit>>,
}

/// A stage never changes once it is built, so only the same one is equal.
impl PartialEq for Stage {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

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
pub struct Object {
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
    pub room: Option<RoomSlot>,
    #[serde(skip)]
    pub made: Option<Made>,
}

#[derive(Clone, Debug)]
pub struct Material {
    pub name: String,
    pub light: Paint,
    /// Without one, the shadow colour is worked out from the lit one.
    pub shadow: Option<Paint>,
    pub emission: Vec3,
    pub gloss: f32,
    pub alpha_cutoff: f32,
    /// If it is see-through, what its texture's alpha is multiplied by.
    pub opacity: Option<f32>,
    /// Whether its triangles are unseen from behind, by the eye and by the sun.
    pub is_one_sided: bool,
    /// Whether it shows its own colour, whatever the light.
    pub is_unlit: bool,
    pub wrap: [Wrap; 2],
    pub is_pixelated: bool,
}

/// A linear colour, times a picture if there is one.
#[derive(Clone, Debug)]
pub struct Paint {
    pub color: Vec3,
    pub image: Option<Arc<Image>>,
}

impl Object {
    /// An object at the origin.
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
            room: None,
            made: None,
        }
        .with_meshes(meshes)
    }

    pub(crate) fn with_meshes(self, meshes: Vec<(usize, Arc<Mesh>)>) -> Self {
        Self { bounds: meshes.iter().map(|(_, mesh)| mesh.bounds()).fold(Bounds::EMPTY, Bounds::union), meshes, ..self }
    }

    /// The world from the object, where it rests.
    pub fn resting(&self) -> Mat4 {
        Mat4::from_rotation_translation(self.rotation, self.position)
    }

    /// How far it reaches from its origin, seen from above.
    pub fn radius(&self) -> f32 {
        let reach = self.bounds.min.abs().max(self.bounds.max.abs()).with_y(0.0).max_element();
        if self.bounds.is_empty() { 0.0 } else { reach }
    }

    /// How far along a ray it is first seen.
    pub fn distance_along(&self, ray: Ray, pose: &Pose) -> Option<f32> {
        let ray = ray.transformed(pose.world_from_local.inverse());
        let meshes = self.meshes.iter().filter(|_| self.kind != Kind::Shadow && ray.meets(&self.bounds));
        meshes.filter_map(|(_, mesh)| ray.hit(mesh)).min_by(f32::total_cmp)
    }

    pub fn is_tagged(&self, tag: &str) -> bool {
        self.tags.iter().any(|own| own == tag)
    }

    /// Water takes only the techniques that ask for it by name.
    pub fn takes(&self, applies: &Applies) -> bool {
        applies.matches(&self.tags) && (self.kind != Kind::Water || applies.names_water())
    }
}

impl Stage {
    /// Worked out when it is first needed.
    pub fn survey(&self) -> &Survey {
        self.shared_survey()
    }

    pub(crate) fn shared_survey(&self) -> &Arc<Survey> {
        self.survey.get_or_init(|| match &self.base {
            None => Arc::new(Survey::new(&self.objects, self.area)),
            Some(base) if self.made_on_map().next().is_none() => base.shared_survey().clone(),
            Some(base) => Arc::new(base.survey().with_polygons(&self.pits, &self.made_on_map().collect::<Vec<_>>())),
        })
    }

    /// A copy to be changed. The map, which is large, would no longer be true of it.
    pub(crate) fn without_survey(&self) -> Self {
        Self {
            name: self.name.clone(),
            objects: self.objects.clone(),
            materials: self.materials.clone(),
            survey: OnceLock::new(),
            imported: self.imported.clone(),
            biome: self.biome.clone(),
            base: self.base.clone(),
            pits: self.pits.clone(),
            ..*self
        }
    }

    /// The height of the ground or the water, as if nothing stood there.
    pub fn floor_at(&self, at: Vec2) -> f32 {
        if self.has_terrain || self.has(Kind::Water) { self.survey().at(at).open_surface() } else { 0.0 }
    }

    pub fn has(&self, kind: Kind) -> bool {
        self.objects.iter().any(|object| object.kind == kind)
    }

    /// The prop that a ray meets first, unless something else is in the way.
    pub fn pick(&self, poses: &[Pose], ray: Ray) -> Option<usize> {
        self.pick_kind(Kind::Prop, poses, ray)
    }

    /// The same for another kind of object.
    pub fn pick_kind(&self, kind: Kind, poses: &[Pose], ray: Ray) -> Option<usize> {
        let hits = self.objects.iter().zip(poses).map(|(object, pose)| object.distance_along(ray, pose)).enumerate();
        let (index, _) = hits.filter_map(|(index, hit)| Some((index, hit?))).min_by(|a, b| a.1.total_cmp(&b.1))?;
        (self.objects[index].kind == kind).then_some(index)
    }

    pub fn has_cut_outs(&self) -> bool {
        self.materials.iter().any(|material| material.alpha_cutoff > 0.0 || material.opacity.is_some())
    }

    /// The names of the materials that can be seen, in alphabetical order.
    pub fn visible_materials(&self) -> Vec<&str> {
        let mut names: Vec<&str> = self.materials_in_use().collect();
        names.sort_unstable();
        names.dedup();
        names
    }

    pub fn shows_material(&self, name: &str) -> bool {
        self.materials_in_use().any(|used| used == name)
    }

    fn materials_in_use(&self) -> impl Iterator<Item = &str> {
        let meshes = self.objects.iter().filter(|object| object.kind != Kind::Shadow).flat_map(|object| &object.meshes);
        meshes.map(|(material, _)| self.materials[*material].name.as_str())
    }
}
