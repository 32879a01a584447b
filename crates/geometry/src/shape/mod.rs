//! Mesh generators, described as data. Lengths are metres and Y is up.

mod cost;
mod extrude;
mod frond;
mod lathe;
mod outline;
mod paper;
mod profile;
mod rock;
mod rounded_box;
mod sweep;
mod terrain;
mod tree;
mod tube;

use std::f32::consts::{PI, TAU};

use glam::{Vec2, Vec3, vec2, vec3};
use serde::Deserialize;

pub use outline::Outline;
pub use profile::Corner;
pub use terrain::Relief;

use crate::{Mesh, Vertex};
use lathe::Flutes;

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Shape {
    /// Centred on the origin.
    Box {
        size: Vec3,
        #[serde(default = "default_bevel")]
        bevel: f32,
    },
    /// A profile of `[radius, height]` turned about Y. Go up the outside, then back down the inside.
    Lathe {
        profile: Vec<Corner>,
        #[serde(default = "default_bevel")]
        bevel: f32,
        #[serde(default)]
        flutes: u32,
        #[serde(default = "default_flute_depth")]
        flute_depth: f32,
    },
    /// Standing on the origin.
    Cylinder {
        radius: f32,
        height: f32,
        #[serde(default = "default_bevel")]
        bevel: f32,
        #[serde(default)]
        flutes: u32,
        #[serde(default = "default_flute_depth")]
        flute_depth: f32,
    },
    /// Centred on the origin.
    Sphere { radius: f32 },
    /// Lying flat. `thickness` is the radius of its cross-section.
    Torus { radius: f32, thickness: f32 },
    /// An outline of `[x, z]` raised from the origin. With no height it is a single sheet.
    Extrude {
        outline: Outline,
        #[serde(default)]
        holes: Vec<Outline>,
        #[serde(default)]
        height: f32,
        #[serde(default = "default_bevel")]
        bevel: f32,
    },
    /// A smooth curve through points, with rounded ends.
    Tube { path: Vec<Vec3>, radius: f32, end_radius: Option<f32> },
    /// A spring along X.
    Coil { radius: f32, length: f32, turns: f32, thickness: f32 },
    /// A square floor. Its UVs run from 0 to 1 over the middle `uv_size` metres.
    Plane { size: f32, uv_size: Option<f32> },
    /// A profile carried round an outline.
    Sweep(sweep::Sweep),
    /// A slice of a lathe.
    Wedge(sweep::Wedge),
    /// Land or water, raised to a list of levels.
    Terrain(terrain::Terrain),
    /// A boulder with flat faces.
    Rock(rock::Rock),
    /// A branching tree's wood, or its leaves.
    Tree(tree::Tree),
    /// One leaf of a palm or a fern.
    Frond(frond::Frond),
    /// Folded paper, as flat faces between numbered points.
    Facets(paper::Facets),
    /// Folded paper, as ridges and valleys about Y.
    Pleats(paper::Pleats),
}

fn default_bevel() -> f32 {
    0.02
}

fn default_flute_depth() -> f32 {
    0.03
}

impl Shape {
    /// The mesh, or what is wrong with the description.
    pub fn build(&self) -> Result<Mesh, String> {
        self.build_copy(0, 1.0)
    }

    /// Whether its vertices have anchors of their own, as leaves do.
    pub fn has_anchors(&self) -> bool {
        matches!(self, Shape::Tree(tree) if tree.leaves.is_some())
    }

    /// `variant` is added to the seed of a shape that has one. `scale` is how much the mesh is about to be enlarged.
    pub fn build_copy(&self, variant: u64, scale: f32) -> Result<Mesh, String> {
        let mesh = match *self {
            Shape::Box { size, bevel } => rounded_box::build(size, bevel)?,
            Shape::Lathe { ref profile, bevel, flutes, flute_depth } => {
                count(profile.len(), 2, "profile")?;
                lathe::build(&profile::round(profile, bevel, false), Flutes::new(flutes, flute_depth)?)
            }
            Shape::Cylinder { radius, height, bevel, flutes, flute_depth } => {
                let (radius, height) = (length(radius, "radius")?, length(height, "height")?);
                let profile = [[0.0, 0.0], [radius, 0.0], [radius, height], [0.0, height]].map(Corner::from).to_vec();
                Shape::Lathe { profile, bevel, flutes, flute_depth }.build()?
            }
            Shape::Sphere { radius } => {
                // Eyes and pebbles are written as large spheres and shrunk. They need only the segments of their real size.
                let scale = scale.clamp(1e-3, 1.0);
                let mut mesh = lathe::build(&profile::arc(0.0, scale * length(radius, "radius")?, PI), Flutes::NONE);
                mesh.vertices.iter_mut().for_each(|vertex| vertex.position /= scale);
                mesh
            }
            Shape::Torus { radius, thickness } => {
                let ring = profile::arc(length(radius, "radius")?, length(thickness, "thickness")?, TAU);
                lathe::build(&ring, Flutes::NONE)
            }
            Shape::Extrude { ref outline, ref holes, height, bevel } => extrude::build(outline, holes, height, bevel)?,
            Shape::Tube { ref path, radius, end_radius } => {
                count(path.len(), 2, "path")?;
                let radii = [length(radius, "radius")?, length(end_radius.unwrap_or(radius), "end_radius")?];
                tube::build(&tube::smooth_curve(path), radii)
            }
            Shape::Coil { radius, length: span, turns, thickness } => {
                let steps = count((turns * 16.0).ceil() as usize, 1, "turns")?;
                let path = (0..=steps).map(|step| {
                    let along = step as f32 / steps as f32;
                    let around = Vec2::from_angle(along * turns * TAU) * radius;
                    vec3((along - 0.5) * span, around.y, around.x)
                });
                tube::build(&path.collect::<Vec<_>>(), [length(thickness, "thickness")?; 2])
            }
            Shape::Plane { size, uv_size } => plane(length(size, "size")?, length(uv_size.unwrap_or(size), "uv_size")?),
            Shape::Sweep(ref sweep) => sweep.build()?,
            Shape::Wedge(ref wedge) => wedge.build()?,
            Shape::Terrain(ref terrain) => terrain.build()?,
            Shape::Rock(ref rock) => rock.build(variant)?,
            Shape::Tree(ref tree) => tree.build(variant)?,
            Shape::Frond(ref frond) => frond.build()?,
            Shape::Facets(ref facets) => facets.build()?,
            Shape::Pleats(ref pleats) => pleats.build()?,
        };
        if mesh.triangles.is_empty() || !mesh.vertices.iter().all(|vertex| vertex.position.is_finite()) {
            return Err("its numbers describe no surface".to_owned());
        }
        Ok(mesh)
    }
}

/// Cells grow away from the middle, where a vertex hook is most likely to be watched.
fn plane(size: f32, uv_size: f32) -> Mesh {
    const CELLS: usize = 48;
    let graded = |index: usize| (2.0 * index as f32 / CELLS as f32 - 1.0) * 4.0;
    let at = |index: usize| graded(index).sinh() / 4_f32.sinh() * size / 2.0;
    Mesh::grid(CELLS + 1, CELLS + 1, |row, column| {
        let flat = vec2(at(column), at(row));
        Vertex::new(vec3(flat.x, 0.0, flat.y), Vec3::Y, flat / uv_size + 0.5)
    })
}

fn length(value: f32, name: &str) -> Result<f32, String> {
    const LONGEST: f32 = 10_000.0;
    let is_usable = value > 0.0 && value <= LONGEST;
    if is_usable { Ok(value) } else { Err(format!("`{name}` must be above 0 and at most {LONGEST}, not {value}")) }
}

fn count(value: usize, fewest: usize, name: &str) -> Result<usize, String> {
    const MOST: usize = 2000;
    let is_usable = (fewest..=MOST).contains(&value);
    if is_usable { Ok(value) } else { Err(format!("`{name}` must give {fewest} to {MOST} points, not {value}")) }
}

/// How many segments keep a circle of this radius looking round.
fn segments_for(radius: f32) -> usize {
    ((radius.sqrt() * 64.0) as usize).clamp(12, 96)
}

fn random_direction(random: &mut fastrand::Rng) -> Vec3 {
    let (height, around) = (2.0 * random.f32() - 1.0, Vec2::from_angle(random.f32() * TAU));
    (around * (1.0 - height * height).sqrt()).extend(height)
}
