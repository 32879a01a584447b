//! Puts someone's model on a scene's ground, and frames it.
//!
//! The model is resized to suit the scene, not the other way round. Wobble, strokes and shadows
//! then fit a watch and a cathedral alike, with no tuning.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use glam::{Mat4, Vec3, vec3};
use scumble_geometry::{
    Allowance, Bounds, ImportError, MAX_TRIANGLES, Mesh, Model, ModelMaterial, Progress, ReadFile, Refinement,
    import_within, mend_t_junctions,
};

use crate::stage::EDGE_LENGTH;
use crate::{Camera, Document, Files, Kind, Material, Object, Paint, Stage, Sun};

/// The length of the model's longest side, in metres.
pub(crate) const SIZE: f32 = 5.0;
/// Positions are rounded to this, so that corners which were meant to meet do so exactly.
const GRAIN: f32 = 1.0 / 16384.0;
/// Every device has room for the vertices of this many triangles in one buffer.
const TRIANGLES_A_MESH: usize = 1_000_000;
/// Of all a project's models together.
pub(crate) const MAX_MODEL_TRIANGLES: usize = 2 * MAX_TRIANGLES;

#[derive(Clone, Debug, PartialEq)]
pub struct NamedModel {
    pub name: String,
    pub model: Arc<Imported>,
}

#[derive(Debug)]
pub struct ModelFiles {
    pub main: Arc<[u8]>,
    /// By the names that the model gives them.
    pub sidecars: Files,
    /// The names that it gives to files which could not be read.
    pub missing: BTreeSet<String>,
}

/// A model made ready for any scene. This is the slow part of opening one, and needs no document.
#[derive(Debug)]
pub struct Imported {
    pub materials: Vec<ModelMaterial>,
    /// Each with the index of its material. Together they stand on the origin, 5 metres long.
    pub meshes: Vec<(usize, Arc<Mesh>)>,
    /// As its file has them.
    pub triangles: usize,
    pub warnings: Vec<String>,
    /// What it was read from, so that a project can keep it.
    pub files: Option<ModelFiles>,
}

/// It never changes, so only the same one is equal.
impl PartialEq for Imported {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

/// Imports a model onto a scene, with any warnings. The stage keeps the files that were read.
pub fn import_onto(
    scenery: &Stage,
    name: &str,
    bytes: &[u8],
    read_file: ReadFile,
) -> Result<(Stage, Vec<String>), ImportError> {
    let imported = Arc::new(Imported::read(bytes, read_file, &|_| ())?);
    Ok((scenery.showing(name, &imported), imported.warnings.clone()))
}

/// A copy of `scenery` with the model in place of its props.
pub fn stage_with_model(scenery: &Stage, name: &str, model: Model) -> Stage {
    scenery.showing(name, &Arc::new(Imported::prepare(model, Allowance::WHOLE, &|_| ())))
}

impl Imported {
    pub fn read(bytes: &[u8], read_file: ReadFile, progress: Progress) -> Result<Self, ImportError> {
        Self::read_within(bytes, read_file, Allowance::WHOLE, progress)
    }

    /// The same, for a model that shares the budget with others.
    pub fn read_within(
        bytes: &[u8],
        read_file: ReadFile,
        allowance: Allowance,
        progress: Progress,
    ) -> Result<Self, ImportError> {
        let (sidecars, missing) = (RefCell::new(Files::new()), RefCell::new(BTreeSet::new()));
        let read_and_keep = |name: &str| {
            let read = read_file(name).inspect_err(|_| _ = missing.borrow_mut().insert(name.to_owned()));
            read.inspect(|bytes| _ = sidecars.borrow_mut().insert(name.to_owned(), bytes[..].into()))
        };
        let model = import_within(bytes, &read_and_keep, allowance.side, &|share| progress(0.5 * share))?;
        let files =
            Some(ModelFiles { main: bytes.into(), sidecars: sidecars.into_inner(), missing: missing.into_inner() });
        Ok(Self { files, ..Self::prepare(model, allowance, &|share| progress(0.5 + 0.5 * share)) })
    }

    fn prepare(Model { parts, triangles, mut warnings }: Model, allowance: Allowance, progress: Progress) -> Self {
        let (materials, mut meshes): (Vec<ModelMaterial>, Vec<Mesh>) = parts.into_iter().unzip();
        let bounds = meshes.iter().map(Mesh::bounds).fold(Bounds::EMPTY, Bounds::union);
        for vertex in meshes.iter_mut().flat_map(|mesh| &mut mesh.vertices) {
            vertex.position = ((vertex.position - bounds.min.y * Vec3::Y) * SIZE / GRAIN).round() * GRAIN;
        }
        progress(0.2);
        if !mend_t_junctions(&mut meshes, 3.0 * GRAIN) {
            warnings.push("it has too many open edges to close them all, so it may crack as it wobbles".to_owned());
        }
        progress(0.7);
        if let Some(step) = Refinement::plan(&meshes, EDGE_LENGTH).run(&mut meshes, allowance.new_triangles) {
            warnings.push(format!(
                "its edges are split to {step:.2} m, because finer ones are past the limit on triangles"
            ));
        }
        progress(0.9);
        let parts = |(material, mesh): (usize, Mesh)| {
            let fits = mesh.vertices.len() <= 3 * TRIANGLES_A_MESH;
            let parts = if fits { vec![mesh] } else { mesh.split(TRIANGLES_A_MESH) };
            parts.into_iter().map(move |part| (material, Arc::new(part)))
        };
        Self {
            materials,
            meshes: meshes.into_iter().enumerate().flat_map(parts).collect(),
            triangles,
            warnings,
            files: None,
        }
    }

    /// A three-quarter view with the broad side towards the sun: an animal's flank, a figure's front, or the face of a
    /// sheet. In degrees.
    pub(crate) fn best_turn(&self, camera: Camera) -> f32 {
        let (mut facing, mut area, mut bounds) = (Vec3::ZERO, 0.0, Bounds::EMPTY);
        for (_, mesh) in &self.meshes {
            for [a, b, c] in mesh.triangles.iter().map(|&triangle| mesh.corners(triangle)) {
                let across = (b - a).cross(c - a);
                (facing, area) = (facing + across, area + across.length());
            }
            bounds = bounds.union(mesh.bounds());
        }
        camera.yaw
            + match () {
                () if facing.with_y(0.0).length() > 0.6 * area => -28.0 - facing.x.atan2(facing.z).to_degrees(),
                () if bounds.size().z > 1.3 * bounds.size().x => 52.0,
                () => -28.0,
            }
    }

    /// Its materials, tinted for a scene's sunlight, under names that none of the `others` has.
    pub(crate) fn materials_under(&self, prefix: &str, sunlight: Vec3, others: &[Material]) -> Vec<Material> {
        let mut all = others.to_vec();
        self.materials.iter().for_each(|material| all.push(convert(material.clone(), prefix, sunlight, &all)));
        all.split_off(others.len())
    }

    /// As an object at the origin, whose materials join a stage's with a prefix to their names.
    pub(crate) fn object_on(&self, stage: &mut Stage, name: &str, prefix: &str) -> Object {
        let first = stage.materials.len();
        stage.materials.extend(self.materials_under(prefix, stage.sun.color, &stage.materials));
        let meshes = self.meshes.iter().map(|(material, mesh)| (first + material, mesh.clone()));
        // It is the subject of the picture even before it is lifted.
        Object { resting_focus: 0.6, ..Object::of_meshes(name, Kind::Prop, meshes.collect()) }
    }
}

impl Document {
    /// The model that has a tab of its own, whether it is on show or set aside.
    pub fn tab_model(&self) -> Option<(&str, &Arc<Imported>)> {
        let shown = self.model.as_ref().and_then(|stage| Some((stage.name.as_str(), stage.imported.as_ref()?)));
        shown.or(self.model_aside.as_ref().map(|aside| (aside.name.as_str(), &aside.model)))
    }

    /// That model, the props and the imported assets, each with its name. One model may come several times.
    pub fn models(&self) -> impl Iterator<Item = (&str, &Arc<Imported>)> {
        let props = self.props.iter().map(|prop| (prop.name.as_str(), &prop.model));
        let assets = self.set.assets.values().filter_map(|asset| Some((&*asset.name, &asset.source.as_ref()?.model)));
        self.tab_model().into_iter().chain(props).chain(assets)
    }

    /// Of its models' files, each of which is read once.
    pub(crate) fn model_triangles(&self) -> usize {
        let props = self.props.iter().map(|prop| (&prop.file, prop.model.triangles));
        let sources = self.set.assets.values().filter_map(|asset| asset.source.as_ref());
        let files: BTreeMap<_, _> = props.chain(sources.map(|it| (&it.file, it.model.triangles))).collect();
        files.values().sum::<usize>() + self.tab_model().map_or(0, |(_, model)| model.triangles)
    }
}

impl Stage {
    /// A copy with a model in place of its props.
    pub fn showing(&self, name: &str, model: &Arc<Imported>) -> Stage {
        if let Some(base) = &self.base {
            return base.showing(name, model);
        }
        let mut stage =
            Stage { name: name.to_owned(), held: None, imported: Some(model.clone()), ..self.without_survey() };
        stage.objects.retain(|object| object.kind != Kind::Prop);
        let floor = if self.has_terrain { stage.survey().at(self.model_at).surface() } else { 0.0 };
        let mut object = model.object_on(&mut stage, name, "");
        // Clear of the ground, or a flat model would fight with it.
        object.position = vec3(self.model_at.x, 0.02 + floor, self.model_at.y);
        object.rotation = glam::Quat::from_rotation_y(model.best_turn(self.camera).to_radians());
        stage.camera = framing(&object, self.camera);
        // From the left, so that the side on show is lit and the shadow is in view.
        stage.sun = Sun { azimuth: self.camera.yaw - 72.0, elevation: 40.0, ..self.sun };
        stage.objects.push(Arc::new(object));
        stage.survey.take();
        stage
    }
}

fn convert(material: ModelMaterial, prefix: &str, sunlight: Vec3, others: &[Material]) -> Material {
    // Overrides go by name, and the scene's "brass" is not this one.
    let mut name = format!("{prefix}{}", material.name);
    while others.iter().any(|other| other.name == name) {
        // Some exporters give thousands of materials one name.
        let is_crowded = name == format!("{prefix}{}{}", material.name, "'".repeat(8));
        name = if is_crowded { format!("{prefix}{} {}", material.name, others.len()) } else { name + "'" };
    }
    Material {
        name,
        // The scene's own lit colours were mixed for its light, so the model's are too.
        light: Paint {
            color: material.color * if material.is_unlit { Vec3::ONE } else { sunlight },
            image: material.texture,
        },
        shadow: None,
        emission: material.emission,
        gloss: material.gloss,
        alpha_cutoff: material.alpha_cutoff,
        opacity: material.opacity,
        is_one_sided: material.is_one_sided,
        is_unlit: material.is_unlit,
        wrap: material.wrap,
        is_pixelated: material.is_pixelated,
    }
}

/// Looks at a tall model from low down and at a flat one from above, from just far enough to show it all.
fn framing(object: &Object, opening: Camera) -> Camera {
    const FILL: f32 = 0.76;
    let size = object.bounds.size();
    let tallness = (2.5 * size.y / size.max_element()).min(1.0);
    let level = Camera { pitch: 58.0 - 32.0 * tallness, target: Vec3::ZERO, distance: 1.0, aspect: 1.0, ..opening };
    let view_from_world = Mat4::from_mat3(glam::Mat3::from_mat4(level.view_from_world()));
    let in_view = || {
        let vertices = object.meshes.iter().flat_map(|(_, mesh)| &mesh.vertices);
        vertices.map(|vertex| view_from_world.transform_point3(object.position + object.rotation * vertex.position))
    };
    let middle = Bounds::around(in_view()).center();
    let spread = FILL * (level.lens.to_radians() / 2.0).tan();
    let distance = in_view().map(|at| at - middle).map(|at| at.z + at.truncate().abs().max_element() / spread);
    Camera {
        target: view_from_world.transpose().transform_point3(middle),
        distance: distance.fold(4.0, f32::max),
        ..level
    }
}
