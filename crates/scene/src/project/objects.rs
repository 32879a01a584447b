//! Builds a project's objects, merging each one's parts into one mesh for each material.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::Mat4;
use scumble_geometry::{MAX_TRIANGLES, Mesh};
use toml::Spanned;

use super::format::{self, Part, Scale, Triple};
use super::{Loader, ProjectError};
use crate::Object;

const MAX_NESTING: usize = 16;
const MAX_PARTS: usize = 50_000;
const SHORTEST_EDGE: f32 = 0.02;
const MAX_OBJECTS: usize = 1000;

pub fn build(project: &format::Project, loader: &Loader) -> Result<Vec<Arc<Object>>, ProjectError> {
    if let Some(extra) = project.objects.get(MAX_OBJECTS) {
        return Err(loader.error(extra.name.span(), format!("the scene is past the limit of {MAX_OBJECTS} objects")));
    }
    let mut builder = Builder { project, loader, meshes: BTreeMap::new(), parts: 0, triangles: 0 };
    let mut objects = Vec::new();
    for described in &project.objects {
        let material = builder.material(described.material.as_ref(), project.materials.len())?;
        builder.add_parts(&described.parts, Mat4::from_scale(described.scale.vector()), material, 0)?;
        let edge_length = described.edge_length.map(|length| length.0.max(SHORTEST_EDGE));
        let mut object =
            Object::new(described.name.get_ref(), described.kind, edge_length, std::mem::take(&mut builder.meshes));
        if object.bounds.is_empty() {
            return Err(loader.error(described.name.span(), "this object has no parts"));
        }
        object.tags.extend_from_slice(&described.tags);
        (object.position, object.rotation) = (described.at.vector(), described.turn.rotation());
        objects.push(Arc::new(object));
    }
    Ok(objects)
}

struct Builder<'a> {
    project: &'a format::Project,
    loader: &'a Loader<'a>,
    meshes: BTreeMap<usize, Mesh>,
    parts: usize,
    triangles: usize,
}

impl Builder<'_> {
    fn material(&self, name: Option<&Spanned<String>>, inherited: usize) -> Result<usize, ProjectError> {
        let Some(name) = name else { return Ok(inherited) };
        let names = self.project.materials.keys().map(String::as_str);
        names
            .clone()
            .position(|known| known == name.get_ref())
            .ok_or_else(|| self.loader.unknown("material", name, names))
    }

    fn add_parts(
        &mut self,
        parts: &[Spanned<Part>],
        parent: Mat4,
        material: usize,
        depth: usize,
    ) -> Result<(), ProjectError> {
        for spanned in parts {
            let part = spanned.get_ref();
            let material = self.material(part.material.as_ref(), material)?;
            // Each copy steps on from the last, so a turn makes a ring, and a turn with a step makes a curve.
            let step =
                part.repeat.as_ref().map_or(Mat4::IDENTITY, |repeat| transform(repeat.step, repeat.turn, repeat.scale));
            let mut frame = parent;
            for _ in 0..part.repeat.as_ref().map_or(1, |repeat| repeat.count) {
                self.add_copy(spanned, frame * transform(part.at, part.turn, part.scale), material, depth)?;
                frame *= step;
            }
        }
        Ok(())
    }

    fn add_copy(
        &mut self,
        part: &Spanned<Part>,
        place: Mat4,
        material: usize,
        depth: usize,
    ) -> Result<(), ProjectError> {
        let (project, loader) = (self.project, self.loader);
        let refuse = |cause: String| loader.error(part.span(), cause);
        self.parts += 1;
        if self.parts > MAX_PARTS || self.triangles > MAX_TRIANGLES {
            return Err(refuse(format!(
                "the scene is past the limit of {MAX_PARTS} parts or {MAX_TRIANGLES} triangles"
            )));
        }
        match part.get_ref() {
            Part { shape: Some(shape), group: None, .. } => {
                let mut mesh = shape.build().map_err(refuse)?;
                mesh.transform(place);
                if !place.determinant().is_normal() || !mesh.bounds().size().cmplt(glam::Vec3::splat(1e6)).all() {
                    return Err(refuse("this part is scaled to nothing, or past a million metres".to_owned()));
                }
                self.triangles += mesh.triangles.len();
                self.meshes.entry(material).or_default().append(&mesh);
                Ok(())
            }
            Part { shape: None, group: Some(_), .. } if depth == MAX_NESTING => {
                Err(refuse(format!("this group contains itself, or is nested past the limit of {MAX_NESTING}")))
            }
            Part { shape: None, group: Some(name), .. } => {
                let unknown = || loader.unknown("group", name, project.groups.keys().map(String::as_str));
                self.add_parts(project.groups.get(name.get_ref()).ok_or_else(unknown)?, place, material, depth + 1)
            }
            _ => Err(refuse("a part needs either a `shape` or a `group`".to_owned())),
        }
    }
}

fn transform(at: Triple, turn: Triple, scale: Scale) -> Mat4 {
    Mat4::from_scale_rotation_translation(scale.vector(), turn.rotation(), at.vector())
}
