//! Puts someone's model on a scene's ground, and frames it.
//!
//! The model is resized to suit the scene, not the other way round. Wobble, strokes and shadows
//! then fit a watch and a cathedral alike, with no tuning.

use std::cell::RefCell;
use std::sync::Arc;

use glam::{Mat4, Vec3, vec3};
use scumble_geometry::{Bounds, ImportError, Mesh, Model, ModelMaterial, ReadFile, import_model, mend_t_junctions};

use crate::{Camera, Files, Kind, Material, Object, Paint, Stage, Sun};

/// The length of the model's longest side, in metres.
const SIZE: f32 = 5.0;
/// Positions are rounded to this, so that corners which were meant to meet do so exactly.
const GRAIN: f32 = 1.0 / 16384.0;

#[derive(Debug)]
pub struct ModelFiles {
    pub(crate) main: Arc<[u8]>,
    /// By the names that the model gives them.
    pub(crate) sidecars: Files,
}

/// Imports a glTF model onto a scene, with any warnings. The stage keeps the files that were read.
pub fn import_onto(
    scenery: &Stage,
    name: &str,
    bytes: &[u8],
    read_file: ReadFile,
) -> Result<(Stage, Vec<String>), ImportError> {
    let sidecars = RefCell::new(Files::new());
    let read_and_keep = |name: &str| {
        read_file(name).inspect(|bytes| _ = sidecars.borrow_mut().insert(name.to_owned(), bytes[..].into()))
    };
    let mut model = import_model(bytes, &read_and_keep)?;
    let warnings = std::mem::take(&mut model.warnings);
    let model_files = Some(Arc::new(ModelFiles { main: bytes.into(), sidecars: sidecars.into_inner() }));
    Ok((Stage { model_files, ..stage_with_model(scenery, name, model) }, warnings))
}

/// A copy of `scenery` with the model in place of its props.
pub fn stage_with_model(scenery: &Stage, name: &str, model: Model) -> Stage {
    let mut stage = Stage { name: name.to_owned(), held: None, survey: Default::default(), ..scenery.clone() };
    stage.objects.retain(|object| object.kind != Kind::Prop);
    let first_material = stage.materials.len();
    let (materials, mut meshes): (Vec<ModelMaterial>, Vec<Mesh>) = model.parts.into_iter().unzip();
    for material in materials {
        let converted = convert(material, &stage);
        stage.materials.push(converted);
    }

    let bounds = meshes.iter().map(Mesh::bounds).fold(Bounds::EMPTY, Bounds::union);
    for vertex in meshes.iter_mut().flat_map(|mesh| &mut mesh.vertices) {
        vertex.position = ((vertex.position - bounds.min.y * Vec3::Y) * SIZE / GRAIN).round() * GRAIN;
    }
    mend_t_junctions(&mut meshes, 3.0 * GRAIN);
    // A three-quarter view with the broad side towards the sun: an animal's flank, or a figure's front.
    let turn = if bounds.size().z > 1.3 * bounds.size().x { 52.0 } else { -28.0 };
    let floor = if scenery.has_terrain { stage.survey().at(scenery.model_at).surface() } else { 0.0 };
    let object = Object {
        // Clear of the ground, or a flat model would fight with it.
        position: vec3(scenery.model_at.x, 0.02 + floor, scenery.model_at.y),
        rotation: glam::Quat::from_rotation_y((scenery.camera.yaw + turn).to_radians()),
        // It is the subject of the picture even before it is lifted.
        resting_focus: 0.6,
        ..Object::new(name, Kind::Prop, None, (first_material..).zip(meshes))
    };
    stage.camera = framing(&object, scenery.camera);
    // From the left, so that the side on show is lit and the shadow is in view.
    stage.sun = Sun { azimuth: scenery.camera.yaw - 72.0, elevation: 40.0, ..scenery.sun };
    stage.objects.push(Arc::new(object));
    stage.survey.take();
    stage
}

fn convert(material: ModelMaterial, stage: &Stage) -> Material {
    // Overrides go by name, and the scene's "brass" is not this one.
    let mut name = material.name;
    while stage.materials.iter().any(|other| other.name == name) {
        name.push('\'');
    }
    Material {
        name,
        // The scene's own lit colours were mixed for its light, so the model's are too.
        light: Paint { color: material.color * stage.sun.color, image: material.texture },
        shadow: None,
        emission: material.emission,
        gloss: material.gloss,
        alpha_cutoff: material.alpha_cutoff,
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
