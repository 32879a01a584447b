//! A branching tree. Its wood and its leaves are separate shapes, grown from the same description.

use std::f32::consts::TAU;

use fastrand::Rng;
use glam::{Quat, Vec3, vec2, vec3};
use serde::Deserialize;

use super::{length, random_direction, tube};
use crate::{Bounds, Mesh, Vertex};

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Tree {
    /// The length and radius of the trunk.
    trunk: f32,
    radius: f32,
    /// How many times it forks, and into how many.
    levels: u32,
    forks: u32,
    /// How far a branch turns from its parent, in degrees.
    spread: f32,
    /// A branch's length as a share of its parent's.
    shrink: f32,
    /// How much branches twist about.
    gnarl: f32,
    /// How much branches turn back towards the sky.
    lift: f32,
    roots: u8,
    seed: u64,
    /// With this, the shape is the tree's leaves and not its wood.
    pub(super) leaves: Option<Leaves>,
}

/// A clump at the tip of every branch.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Leaves {
    count: u16,
    size: f32,
    clump: f32,
}

impl Default for Tree {
    fn default() -> Self {
        Self {
            trunk: 2.5,
            radius: 0.25,
            levels: 3,
            forks: 3,
            spread: 42.0,
            shrink: 0.7,
            gnarl: 0.25,
            lift: 0.15,
            roots: 0,
            seed: 0,
            leaves: None,
        }
    }
}

struct Branch {
    path: Vec<Vec3>,
    radii: [f32; 2],
    level: u32,
}

impl Tree {
    pub(super) fn build(&self, variant: u64) -> Result<Mesh, String> {
        if self.levels > 5 || !(2..=4).contains(&self.forks) {
            return Err("a tree takes up to 5 `levels`, and 2 to 4 `forks`".to_owned());
        }
        let mut random = Rng::with_seed(self.seed.wrapping_add(variant));
        let mut branches = Vec::new();
        let (trunk, radius) = (length(self.trunk, "trunk")?, length(self.radius, "radius")?);
        self.grow(&mut random, &mut branches, Vec3::NEG_Y * 0.3 * radius, Vec3::Y * trunk, radius, 0);
        let Some(leaves) = &self.leaves else { return Ok(self.wood(&mut random, &branches)) };
        let twigs = branches.iter().filter(|branch| branch.level == self.levels);
        let tips: Vec<Vec3> = twigs.filter_map(|twig| twig.path.last().copied()).collect();
        leaves.build(&mut random, &tips)
    }

    fn grow(&self, random: &mut Rng, branches: &mut Vec<Branch>, start: Vec3, reach: Vec3, radius: f32, level: u32) {
        let steps = if level < 2 { 6 } else { 3 };
        let (mut path, mut heading) = (vec![start], reach.normalize_or(Vec3::Y));
        let bends = [random_direction(random), random_direction(random)];
        for step in 0..steps {
            let bend = bends[2 * step / steps] * self.gnarl + Vec3::Y * self.lift;
            heading = (heading + bend * 3.0 / steps as f32).normalize_or(heading);
            path.push(path[step] + heading * reach.length() / steps as f32);
        }
        let (end, end_radius) = (path[steps], radius * if level == self.levels { 0.15 } else { 0.85 });
        branches.push(Branch { path, radii: [radius, end_radius], level });
        let first = random.f32() * TAU;
        for fork in (0..self.forks).filter(|_| level < self.levels) {
            let around = first + (fork as f32 + 0.4 * random.f32()) / self.forks as f32 * TAU;
            let axis = Quat::from_axis_angle(heading, around) * heading.any_orthonormal_vector();
            let turned = Quat::from_axis_angle(axis, self.spread.to_radians() * (0.65 + 0.6 * random.f32())) * heading;
            let reach = turned * reach.length() * self.shrink * (0.8 + 0.4 * random.f32());
            // Together the branches have their parent's cross-section.
            self.grow(random, branches, end, reach, radius / (self.forks as f32).sqrt(), level + 1);
        }
    }

    fn wood(&self, random: &mut Rng, branches: &[Branch]) -> Mesh {
        let mut mesh = Mesh::default();
        for &Branch { ref path, radii: [start, end], level } in branches {
            let flare = if level == 0 { 0.55 * start } else { 0.0 };
            let sides = ((start.sqrt() * 18.0) as usize).clamp(4, 16);
            mesh.append(&tube::build_with(path, sides, |t| start + (end - start) * t + flare * (1.0 - t).powi(4)));
        }
        for root in 0..self.roots {
            let around = (f32::from(root) + 0.6 * random.f32()) / f32::from(self.roots) * TAU;
            let (reach, curl) = (2.8 + 1.6 * random.f32(), random.f32() - 0.5);
            let path: [Vec3; 7] = std::array::from_fn(|step| {
                let t = step as f32 / 6.0;
                let (sin, cos) = (around + curl * t).sin_cos();
                let out = 0.5 + (reach - 0.5) * t * t.sqrt();
                vec3(sin * out, 1.9 * (1.0 - t).powi(3) - 0.15, cos * out) * self.radius
            });
            mesh.append(&tube::build_with(&path, 7, |t| self.radius * (0.55 - 0.42 * t)));
        }
        mesh
    }
}

impl Leaves {
    /// Normals point out of the clump and the crown, not off each leaf, so that light falls in soft masses.
    fn build(&self, random: &mut Rng, tips: &[Vec3]) -> Result<Mesh, String> {
        const MOST: usize = 100_000;
        const SQUASH: Vec3 = vec3(1.0, 0.72, 1.0);
        const OUTLINE: [[f32; 2]; 6] =
            [[0.0, -0.5], [0.27, -0.22], [0.27, 0.16], [0.0, 0.5], [-0.27, 0.16], [-0.27, -0.22]];
        let (size, clump) = (length(self.size, "size")?, length(self.clump, "clump")?);
        if tips.len() * usize::from(self.count) > MOST {
            return Err(format!("the tree is past the limit of {MOST} leaves"));
        }
        let crown = Bounds::around(tips.iter().copied()).grown(0.7 * clump);
        let mut mesh = Mesh::default();
        for &tip in tips {
            let radius = clump * (0.75 + 0.45 * random.f32());
            let vertex = |position: Vec3, outward: Vec3, shade: f32| {
                let within = (position - crown.center()) / crown.size();
                let normal = (outward + 1.1 * within.normalize_or_zero()).normalize_or(Vec3::Y);
                let color = [shade, shade, shade, 1.0];
                Vertex { position, normal, uv: vec2(0.5 + within.x, 0.5 - within.y), color, anchor: tip }
            };
            // A core stops the sky from glittering through.
            mesh.append(&Mesh::globe(6, 4, |outward, _| vertex(tip + outward * SQUASH * 0.62 * radius, outward, 0.85)));
            for _ in 0..self.count {
                let outward = (random_direction(random) + 0.25 * Vec3::Y).normalize_or(Vec3::Y);
                let middle = tip + outward * SQUASH * radius * (0.72 + 0.3 * random.f32());
                let facing = (outward + 1.3 * random_direction(random)).normalize_or(outward);
                let along = (random_direction(random) - 0.8 * Vec3::Y).reject_from(facing).normalize_or_zero();
                let (size, shade) = (size * (0.7 + 0.6 * random.f32()), 0.86 + 0.14 * random.f32());
                let corners = OUTLINE.map(|[x, y]| middle + (along.cross(facing) * x + along * y) * size);
                let normal = vertex(middle, outward, shade).normal;
                mesh.push_fan(corners.map(|corner| Vertex { normal, ..vertex(corner, outward, shade) }));
            }
        }
        Ok(mesh)
    }
}
