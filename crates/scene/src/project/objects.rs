//! Builds a project's objects, merging each one's parts into one mesh for each material.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::{EulerRot, Mat4, Quat, Vec2, Vec3, Vec3Swizzles};
use scumble_geometry::{Allowance, Mesh, Refinement, Relief, Shape};
use toml::Spanned;

use super::format::{Part, Scale, Scatter, Triple, pair};
use super::{Loader, Result, format, strokes};
use crate::build::BuiltObjects;
use crate::camera::direction;
use crate::height_map::trim_water;
use crate::model::EDGE_LENGTH;
use crate::{HeightMap, Kind, Lamp, Node, RoomTile};

const SHORTEST_EDGE: f32 = 0.02;
const MAX_OBJECTS: usize = 1000;

/// Refuses objects that are past the budget, before any is built.
pub fn count(project: &format::Project, loader: &Loader) -> Result<()> {
    if let Some(extra) = project.objects.get(MAX_OBJECTS) {
        return Err(loader.error(extra.name.span(), format!("the scene is past the limit of {MAX_OBJECTS} objects")));
    }
    project.objects.iter().try_for_each(|object| loader.count_parts(project, &object.parts, 1, 0))
}

/// An object that is yet to get its meshes, because their edges are yet to be split.
struct Unsplit {
    object: Node,
    materials: Vec<usize>,
    meshes: Vec<Mesh>,
    refinement: Option<Refinement>,
}

/// The objects must have been counted.
pub fn build(project: &format::Project, loader: &Loader) -> Result<BuiltObjects> {
    let mut builder = Builder { land: find_land(project, loader)?, ..Builder::new(project, loader) };
    let all: Vec<Unsplit> = project.objects.iter().map(|object| builder.object(object)).collect::<Result<_>>()?;
    let wanted = all.iter().flat_map(|it| &it.refinement).map(Refinement::new_triangles);
    let most = Allowance::new_triangles_for(wanted.collect());
    let (mut objects, mut coarse) = (Vec::new(), Vec::new());
    for Unsplit { object, materials, mut meshes, refinement } in all {
        coarse.extend(refinement.and_then(|it| it.run(&mut meshes, most)).map(|step| (object.name.clone(), step)));
        let meshes = materials.into_iter().zip(meshes.into_iter().map(Arc::new)).collect();
        objects.push(Arc::new(object.with_meshes(meshes)));
    }
    let warning = coarse.first().map(|(name, step)| {
        let others = if coarse.len() > 1 { format!(" and {} more objects", coarse.len() - 1) } else { String::new() };
        let cause = "because finer ones are past the limit on triangles";
        format!("the edges of `{name}`{others} are split to about {step:.2} m, {cause}")
    });
    let area = strokes::area(project, &objects, loader)?;
    // Strokes are laid on the map as the project opens. Drawn here, it is the worker's work and not the page's.
    let has_strokes = project.strokes.as_ref().is_some_and(|strokes| !strokes.is_empty());
    let height_map = trim_water(&mut objects, area);
    let height_map = height_map.or_else(|| has_strokes.then(|| HeightMap::new(&objects, area))).map(Arc::new);
    Ok(BuiltObjects { nodes: objects, has_terrain: builder.land.is_some(), area, height_map, warning })
}

/// The first terrain that is ground, and the world as it sees it.
fn find_land(project: &format::Project, loader: &Loader) -> Result<Option<(Relief, Mat4)>> {
    for object in project.objects.iter().filter(|object| object.kind == Kind::Ground) {
        for spanned in &object.parts {
            let part = spanned.get_ref();
            if let Some(Shape::Terrain(terrain)) = &part.shape {
                let relief = terrain.relief().map_err(|cause| loader.error(spanned.span(), cause))?;
                let place = transform(object.at, object.turn, object.scale) * transform(part.at, part.turn, part.scale);
                return Ok(Some((relief, place)));
            }
        }
    }
    Ok(None)
}

/// What a part takes from its object, and from the groups around it.
#[derive(Clone, Copy, Default)]
struct Placement {
    world_from_local: Mat4,
    frame: Mat4,
    material: usize,
    depth: usize,
    /// The origin of the outermost part, which all of it grows from.
    anchor: Vec3,
    /// Makes each scattered rock or tree a different one.
    variant: u64,
}

pub struct Builder<'a> {
    project: &'a format::Project,
    loader: &'a Loader<'a>,
    land: Option<(Relief, Mat4)>,
    /// Of the object that is being built.
    meshes: BTreeMap<usize, Mesh>,
    lamps: Vec<Lamp>,
}

impl<'a> Builder<'a> {
    pub fn new(project: &'a format::Project, loader: &'a Loader<'a>) -> Self {
        Self { project, loader, land: None, meshes: BTreeMap::new(), lamps: Vec::new() }
    }

    fn object(&mut self, described: &format::Object) -> Result<Unsplit> {
        let (mut position, rotation) = (described.at.vector(), described.turn.rotation());
        position.y += if described.on_ground { self.ground_height(position) } else { 0.0 };
        let world_from_local = Mat4::from_rotation_translation(rotation, position);
        let material = self.material(described.material.as_ref(), self.project.materials.len())?;
        let frame = Mat4::from_scale(described.scale.vector());
        self.add_parts(&described.parts, Placement { world_from_local, frame, material, ..Placement::default() })?;
        let edge_length = described.edge_length.map(|length| length.0.max(SHORTEST_EDGE));
        // Ground and water are split only if a length is given.
        let edge_length = edge_length.or(described.kind.casts_shadow().then_some(EDGE_LENGTH));
        let (materials, meshes): (Vec<usize>, Vec<Mesh>) = std::mem::take(&mut self.meshes).into_iter().unzip();
        if meshes.is_empty() && self.lamps.is_empty() {
            return Err(self.loader.error(described.name.span(), "this object has no parts"));
        }
        let node = Node::of_meshes(described.name.get_ref(), described.kind, Vec::new()).with_tags(&described.tags);
        let lamps = std::mem::take(&mut self.lamps);
        let object = Node { position, rotation, trigger: described.trigger, lamps, ..node };
        let refinement = edge_length.map(|step| Refinement::plan(&meshes, step));
        Ok(Unsplit { object, materials, meshes, refinement })
    }

    /// A group by itself, for rooms to copy.
    pub fn tile(&mut self, group: &Spanned<String>, material: usize) -> Result<RoomTile> {
        let place = Placement { material, depth: 1, ..Placement::default() };
        self.loader.count_parts(self.project, self.group(group)?, 1, place.depth)?;
        self.loader.decoded.meshes.tiles.next_or_try(|| {
            self.add_parts(self.group(group)?, place)?;
            let meshes = std::mem::take(&mut self.meshes).into_iter().collect();
            Ok(RoomTile { meshes, lamps: std::mem::take(&mut self.lamps) })
        })
    }

    fn group(&self, name: &Spanned<String>) -> Result<&'a [Spanned<Part>]> {
        let unknown = || self.loader.unknown("group", name, self.project.groups.keys().map(String::as_str));
        self.project.groups.get(name.get_ref()).map(Vec::as_slice).ok_or_else(unknown)
    }

    pub fn material(&self, name: Option<&Spanned<String>>, inherited: usize) -> Result<usize> {
        let Some(name) = name else { return Ok(inherited) };
        let names = self.project.materials.keys().map(String::as_str);
        let index = names.clone().position(|known| known == name.get_ref());
        index.ok_or_else(|| self.loader.unknown("material", name, names))
    }

    fn ground_height(&self, at: Vec3) -> f32 {
        let Some((relief, place)) = self.land.as_ref().filter(|(_, place)| place.determinant().is_normal()) else {
            return 0.0;
        };
        let on_land = place.inverse().transform_point3(at);
        place.transform_point3(on_land.with_y(relief.height_at(on_land.xz()))).y
    }

    fn add_parts(&mut self, parts: &[Spanned<Part>], parent: Placement) -> Result<()> {
        for spanned in parts {
            let part = spanned.get_ref();
            let material = self.material(part.material.as_ref(), parent.material)?;
            // Each copy steps on from the last, so a turn makes a ring, and a turn with a step makes a curve.
            let step =
                part.repeat.as_ref().map_or(Mat4::IDENTITY, |repeat| transform(repeat.step, repeat.turn, repeat.scale));
            let mut frame = parent.frame;
            for _ in 0..part.repeat.as_ref().map_or(1, |repeat| repeat.count) {
                for copy in 0..part.scatter.as_ref().map_or(1, |scatter| scatter.count.max(1).into()) {
                    let strewn = part.scatter.as_ref().map_or(Mat4::IDENTITY, |scatter| scattered(scatter, copy));
                    let own = transform(Triple::default(), part.turn, part.scale);
                    let mut frame = frame * Mat4::from_translation(part.at.vector()) * strewn * own;
                    if part.on_ground {
                        let origin = (parent.world_from_local * frame).w_axis.truncate();
                        frame.w_axis.y += self.ground_height(origin) + part.at.vector().y - origin.y;
                    }
                    let anchor = if parent.depth == 0 { frame.w_axis.truncate() } else { parent.anchor };
                    let variant = parent.variant + copy;
                    self.add_copy(spanned, Placement { frame, material, anchor, variant, ..parent })?;
                }
                frame *= step;
            }
        }
        Ok(())
    }

    fn add_copy(&mut self, part: &Spanned<Part>, place: Placement) -> Result<()> {
        let loader = self.loader;
        let refuse = |cause: String| loader.error(part.span(), cause);
        if let Some(format::Lamp { color, reach, strength }) = &part.get_ref().lamp {
            let strength = strength.map_or(1.0, |strength| strength.0);
            if reach.0 <= 0.0 || strength < 0.0 || !place.frame.is_finite() {
                return Err(refuse("a lamp needs a `reach` above 0, and a `strength` of 0 or more".to_owned()));
            }
            self.lamps.push(Lamp { at: place.frame.w_axis.truncate(), color: strength * color.0, reach: reach.0 });
        }
        match part.get_ref() {
            Part { shape: None, group: None, lamp: Some(_), .. } => Ok(()),
            Part { shape: Some(shape), group: None, .. } => {
                let mut mesh = shape.build_copy(place.variant, longest_axis(place.frame)).map_err(refuse)?;
                mesh.transform(place.frame);
                if !place.frame.determinant().is_normal() || !mesh.bounds().size().cmplt(Vec3::splat(1e6)).all() {
                    return Err(refuse("this part is scaled to nothing, or past a million metres".to_owned()));
                }
                if !shape.has_anchors() {
                    mesh.vertices.iter_mut().for_each(|vertex| vertex.anchor = place.anchor);
                }
                loader.count_built(mesh.triangles.len(), part.span())?;
                self.meshes.entry(place.material).or_default().append(&mesh);
                Ok(())
            }
            Part { shape: None, group: Some(name), .. } => {
                self.add_parts(self.group(name)?, Placement { depth: place.depth + 1, ..place })
            }
            _ => Err(refuse("a part needs either a `shape` or a `group`".to_owned())),
        }
    }
}

/// Copies step round by the golden ratio, so that they look random but seldom crowd one another.
fn scattered(scatter: &Scatter, copy: u64) -> Mat4 {
    let mut random = fastrand::Rng::with_seed(scatter.seed.wrapping_mul(1_000_003).wrapping_add(copy));
    let between = |range: Vec2, share: f32| range.x + (range.y - range.x) * share;
    let outwards = (copy as f32 + random.f32()) / scatter.count.max(1) as f32;
    let around = (0.618_034 * (copy + scatter.seed % 97) as f32 + 0.08 * random.f32()).fract();
    let distance = between(pair(scatter.within).powf(2.0), outwards).sqrt();
    let place = direction(between(scatter.between.map_or(Vec2::new(0.0, 360.0), pair), around), 0.0) * distance;
    let tilt = scatter.tilt.0.to_radians() * random.f32();
    let turn = Quat::from_euler(EulerRot::YXY, 7.0 * random.f32(), tilt, 7.0 * random.f32());
    let scale = between(scatter.scale.map_or(Vec2::ONE, pair), random.f32());
    Mat4::from_scale_rotation_translation(Vec3::splat(scale), turn, place)
}

/// The most that a frame stretches any of its axes by.
fn longest_axis(frame: Mat4) -> f32 {
    frame.x_axis.length().max(frame.y_axis.length()).max(frame.z_axis.length())
}

fn transform(at: Triple, turn: Triple, scale: Scale) -> Mat4 {
    Mat4::from_scale_rotation_translation(scale.vector(), turn.rotation(), at.vector())
}
