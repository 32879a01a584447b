//! Someone's model, made ready for any scene.
//!
//! The model is resized to suit the scene, not the other way round. Wobble, strokes and shadows
//! then fit a watch and a cathedral alike, with no tuning.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::sync::Arc;

use glam::Vec3;
use scumble_geometry::{
    Allowance, Bounds, ImportError, MAX_TRIANGLES, Mesh, Model, Progress, ReadFile, Refinement, import_within,
    mend_t_junctions,
};

use crate::{Albedo, Camera, Files, Material};

/// The length of the model's longest side, in metres.
pub(crate) const SIZE: f32 = 5.0;
/// The usual length of an edge, in metres. A quarter of a bump of wobble spans one or more.
pub(crate) const EDGE_LENGTH: f32 = 0.14;
/// Positions are rounded to this, so that corners which were meant to meet do so exactly.
const GRAIN: f32 = 1.0 / 16384.0;
/// Every device has room for the vertices of this many triangles in one buffer.
const TRIANGLES_A_MESH: usize = 1_000_000;
/// Of all a project's models together.
pub(crate) const MAX_MODEL_TRIANGLES: usize = 2 * MAX_TRIANGLES;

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
    pub materials: Vec<Material>,
    /// Each with the index of its material. Together they stand on the origin, 5 metres long.
    pub meshes: Vec<(usize, Arc<Mesh>)>,
    /// As its file has them.
    pub triangles: usize,
    pub warnings: Vec<String>,
    /// What it was read from, so that a project can keep it.
    pub files: Option<ModelFiles>,
}

impl Imported {
    /// Whether it names files that could not be read.
    pub fn lacks_files(&self) -> bool {
        self.files.iter().any(|files| !files.missing.is_empty())
    }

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
        let files = ModelFiles { main: bytes.into(), sidecars: sidecars.into_inner(), missing: missing.into_inner() };
        Ok(Self { files: Some(files), ..Self::prepare(model, allowance, &|share| progress(0.5 + 0.5 * share)) })
    }

    fn prepare(Model { parts, triangles, mut warnings }: Model, allowance: Allowance, progress: Progress) -> Self {
        let (materials, mut meshes): (Vec<Material>, Vec<Mesh>) = parts.into_iter().unzip();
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
            let cause = "because finer ones are past the limit on triangles";
            warnings.push(format!("its edges are split to {step:.2} m, {cause}"));
        }
        progress(0.9);
        let parts = |(material, mesh): (usize, Mesh)| {
            let fits = mesh.vertices.len() <= 3 * TRIANGLES_A_MESH;
            let parts = if fits { vec![mesh] } else { mesh.split(TRIANGLES_A_MESH) };
            parts.into_iter().map(move |part| (material, Arc::new(part)))
        };
        let meshes = meshes.into_iter().enumerate().flat_map(parts).collect();
        Self { materials, meshes, triangles, warnings, files: None }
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
        let from_camera = match () {
            () if facing.with_y(0.0).length() > 0.6 * area => -28.0 - facing.x.atan2(facing.z).to_degrees(),
            () if bounds.size().z > 1.3 * bounds.size().x => 52.0,
            () => -28.0,
        };
        camera.yaw + from_camera
    }

    /// Its materials, tinted for a scene's sunlight, under names that none of the `others` has.
    pub(crate) fn materials_under(&self, prefix: &str, sunlight: Vec3, others: &[Material]) -> Vec<Material> {
        let mut all = others.to_vec();
        for material in &self.materials {
            let name = unused_name(&format!("{prefix}{}", material.name), &all);
            // The scene's own lit colours were mixed for its light, so the model's are too.
            let color = material.light.color * if material.is_unlit { Vec3::ONE } else { sunlight };
            all.push(Material { name, light: Albedo { color, ..material.light.clone() }, ..material.clone() });
        }
        all.split_off(others.len())
    }
}

/// Overrides go by name, and the scene's "brass" is not a model's.
fn unused_name(wanted: &str, others: &[Material]) -> String {
    let mut name = wanted.to_owned();
    while others.iter().any(|other| other.name == name) {
        // Some exporters give thousands of materials one name.
        let is_crowded = name == format!("{wanted}{}", "'".repeat(8));
        name = if is_crowded { format!("{wanted} {}", others.len()) } else { name + "'" };
    }
    name
}
