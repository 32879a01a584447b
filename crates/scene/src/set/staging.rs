//! Puts a set's pieces and assets on a stage, after that stage's own objects, and digs their pits.

use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

use glam::Vec3Swizzles;
use scumble_geometry::polygon::Pit;
use scumble_geometry::{Bounds, Mesh};

use super::assembly::{Assembled, Assembly, Group};
use super::{Asset, Kit, Placed, Set};
use crate::{Document, Kind, Material, Object, Prebuilt, Stage};

/// Which part of a set an object is.
#[derive(Clone, Debug, PartialEq)]
pub enum Made {
    /// One that is in no area.
    Polygon,
    /// With the index of the area.
    Detail(usize),
    Proxy(usize),
    /// Every copy of one asset. The object has its meshes but no bounds, and the document says where they go.
    Copies(Arc<Asset>),
}

/// One of a scene's own objects, the pits in it, and what they leave of it.
#[derive(Clone, Debug)]
pub(super) struct Dug {
    whole: Arc<Object>,
    pits: Vec<Arc<Pit>>,
    left: Arc<Object>,
}

impl Document {
    pub(super) fn stage_groups(&mut self, groups: Vec<Arc<Group>>, prebuilt: &Prebuilt) {
        let (base, earlier) = (self.bare_stage(), self.assembly.0.as_deref());
        let pits: Vec<_> = groups.iter().flat_map(|group| &group.recipes).filter_map(|it| it.pit.clone()).collect();
        let mut stage = Stage { base: Some(base.clone()), pits, ..base.without_survey() };
        let dug = dig(&mut stage, earlier.map_or(&[], |earlier| &earlier.dug), prebuilt);

        let mut indices: BTreeMap<String, usize> = BTreeMap::new();
        for (index, group) in groups.iter().enumerate() {
            let made = match index.checked_sub(1) {
                None => Made::Polygon,
                Some(area) if group.is_loaded() => Made::Detail(area),
                Some(area) => Made::Proxy(area),
            };
            for piece in group.shown() {
                let meshes = stage.adopt(&piece.meshes, &Kit::of_styles().materials, &mut indices);
                stage.add_made(&piece.name, piece.kind, &piece.tags, (meshes, piece.bounds), made.clone());
            }
        }
        let assets_in_use: Vec<String> = self.set.placed.counts().map(|(name, _)| name.to_owned()).collect();
        for asset in assets_in_use.iter().filter_map(|name| self.set.asset(name)) {
            let (meshes, tags) = (stage.adopt(&asset.meshes, &asset.materials, &mut indices), ["placed".to_owned()]);
            let tags = [&tags[..], &asset.tags].concat();
            stage.add_made(&asset.name, Kind::Scenery, &tags, (meshes, Bounds::EMPTY), Made::Copies(asset.clone()));
        }
        let same_map = earlier.map(|earlier| &earlier.stage).filter(|earlier| earlier.has_the_map_of(&stage));
        stage.survey = same_map.map_or_else(OnceLock::new, |earlier| earlier.survey.clone());
        let set = Set { placed: Placed::default(), ..self.set.clone() };
        self.assembly = Assembly(Some(Arc::new(Assembled { set, assets_in_use, groups, dug, stage: Arc::new(stage) })));
    }
}

/// Pits are dug in the ground, and in whatever else is paintable and reaches their rims.
fn dig(stage: &mut Stage, earlier: &[Dug], prebuilt: &Prebuilt) -> Vec<Dug> {
    let mut all = Vec::new();
    for object in stage
        .objects
        .iter_mut()
        .filter(|it| it.kind == Kind::Ground || it.kind == Kind::Scenery && it.is_tagged("paintable"))
    {
        let bounds = object.bounds.transformed(object.resting());
        let pits: Vec<_> = stage.pits.iter().filter(|pit| pit.bounds().meets(bounds.grown(0.01))).cloned().collect();
        if pits.is_empty() {
            continue;
        }
        let afresh = || {
            let cut = |mesh: Arc<Mesh>, pit: &Arc<Pit>| pit.dig(&mesh, object.resting()).map_or(mesh, Arc::new);
            let meshes = object.meshes.iter().map(|(material, mesh)| (*material, pits.iter().fold(mesh.clone(), cut)));
            let meshes = prebuilt.dug.next_or(|| meshes.filter(|(_, mesh)| !mesh.triangles.is_empty()).collect());
            Dug {
                whole: object.clone(),
                pits: pits.clone(),
                left: Arc::new(Object { meshes, ..Object::clone(object) }),
            }
        };
        let known = earlier.iter().find(|dug| Arc::ptr_eq(&dug.whole, object) && dug.pits == pits);
        let dug = known.cloned().unwrap_or_else(afresh);
        *object = dug.left.clone();
        all.push(dug);
    }
    all
}

impl Stage {
    /// Finds each material by name. The stage's own wins, and any other joins it.
    fn adopt(
        &mut self,
        meshes: &[(String, Arc<Mesh>)],
        offered: &[Material],
        indices: &mut BTreeMap<String, usize>,
    ) -> Vec<(usize, Arc<Mesh>)> {
        let mut index_of = |name: &str| {
            let own = |stage: &Stage, name: &str| stage.materials.iter().position(|material| material.name == name);
            own(self, name).unwrap_or_else(|| {
                let Some(material) = offered.iter().find(|material| material.name == name) else {
                    return own(self, "plain").unwrap_or(0);
                };
                self.materials.push(material.clone());
                self.materials.len() - 1
            })
        };
        let indexed = |(name, mesh): &(String, Arc<Mesh>)| {
            (*indices.entry(name.clone()).or_insert_with(|| index_of(name)), mesh.clone())
        };
        meshes.iter().map(indexed).collect()
    }

    fn add_made(
        &mut self,
        name: &str,
        kind: Kind,
        tags: &[String],
        shape: (Vec<(usize, Arc<Mesh>)>, Bounds),
        made: Made,
    ) {
        let ((meshes, bounds), mut object) = (shape, Object::of_meshes(name, kind, Vec::new()));
        object.tags.extend_from_slice(tags);
        self.objects.push(Arc::new(Object { meshes, bounds, made: Some(made), ..object }));
    }

    /// The polygons that reach the square which the map covers.
    pub(crate) fn made_on_map(&self) -> impl Iterator<Item = &Arc<Object>> {
        let [least, most] = [self.area.corner(), self.area.corner() + self.area.size];
        let is_on = move |bounds: Bounds| bounds.min.xz().cmplt(most).all() && bounds.max.xz().cmpgt(least).all();
        self.objects.iter().filter(move |object| object.made.is_some() && is_on(object.bounds))
    }

    fn has_the_map_of(&self, other: &Stage) -> bool {
        let meshes = |stage: &Stage| -> Vec<*const Mesh> {
            stage.made_on_map().flat_map(|object| &object.meshes).map(|(_, mesh)| Arc::as_ptr(mesh)).collect()
        };
        self.base == other.base && self.pits == other.pits && meshes(self) == meshes(other)
    }

    /// What the asset brush paints on: what is tagged so, and the first ground if the scene itself tags nothing.
    pub fn paintable(&self) -> impl Iterator<Item = usize> {
        let is_tagged = |object: &Object| object.is_tagged("paintable") && !object.bounds.is_empty();
        let tags_any = self.objects.iter().any(|object| object.made.is_none() && is_tagged(object));
        let ground = self.objects.iter().position(|object| object.kind == Kind::Ground).filter(|_| !tags_any);
        (0..self.objects.len()).filter(move |index| Some(*index) == ground || is_tagged(&self.objects[*index]))
    }
}
