//! Sorts a painted field's steps into the tiles that each can reach, so that a dab costs no more than its own area.

use std::ops::Range;

use glam::{UVec2, Vec2, Vec3Swizzles};
use scumble_scene::Area;

use crate::resources::uniforms::DabUniform;

/// In texels. Smaller tiles would fit a dab more closely, but each is a draw call, and 8 is no quicker.
const TILE_SIDE: u32 = 16;

/// Some steps for a rectangle of a field.
pub struct Patch {
    pub corner: UVec2,
    pub size: UVec2,
    pub steps: Vec<DabUniform>,
}

impl Patch {
    pub fn whole(side: u32, steps: Vec<DabUniform>) -> Self {
        Self { corner: UVec2::ZERO, size: UVec2::splat(side), steps }
    }
}

pub struct Tiles {
    /// The field's, in texels.
    pub side: u32,
    pub area: Area,
    /// How far a dab reaches, in radii of its brush, if the technique has said.
    pub reach: Option<f32>,
}

impl Tiles {
    fn across(&self) -> u32 {
        self.side.div_ceil(TILE_SIDE)
    }

    /// The columns and the rows of the tiles that a step may paint.
    fn reached_by(&self, step: &DabUniform, reach: f32) -> [Range<u32>; 2] {
        if step.flags & DabUniform::IS_DOWN == 0 {
            return [0..0, 0..0];
        }
        let tiles_a_metre = self.side as f32 / TILE_SIDE as f32 / self.area.size;
        let in_tiles = |at: Vec2| (at - self.area.corner()) * tiles_a_metre;
        let [from, to] = [step.previous.xz(), step.position.xz()];
        let first = in_tiles(from.min(to) - reach * step.radius).floor().as_uvec2();
        let end = in_tiles(from.max(to) + reach * step.radius).ceil().as_uvec2().min(UVec2::splat(self.across()));
        [first.x..end.x, first.y..end.y]
    }

    /// How much of a step over the whole field it costs.
    pub fn share_of(&self, step: &DabUniform) -> f32 {
        let Some(reach) = self.reach else { return 1.0 };
        let [columns, rows] = self.reached_by(step, reach);
        (columns.len() * rows.len()).max(1) as f32 / self.across().pow(2) as f32
    }

    /// The first patch is the whole field. Any others start from the same texels as it does, and take its place.
    /// Steps that miss a tile are one long step there, with the brush up.
    pub fn patches(&self, steps: Vec<DabUniform>) -> Vec<Patch> {
        let Some(reach) = self.reach else { return vec![Patch::whole(self.side, steps)] };
        let mut began = vec![0.0];
        steps.iter().for_each(|step| began.push(began[began.len() - 1] + f64::from(step.dt)));
        // A hook may set the field up in its first step, so that step is never merged with another.
        let alone = usize::from(steps.first().is_some_and(|step| step.flags & DabUniform::IS_FIRST != 0));
        let pause = |missed: Range<usize>| {
            let last = steps[missed.clone()].last()?;
            Some(last.lifted_for((began[missed.end] - began[missed.start]) as f32))
        };

        // Each tile's steps, and how many of all the steps those stand for.
        let mut tiles = vec![(Vec::new(), alone); self.across().pow(2) as usize];
        for (index, step) in steps.iter().enumerate() {
            let [columns, rows] = self.reached_by(step, reach);
            for tile in rows.flat_map(|row| columns.clone().map(move |column| row * self.across() + column)) {
                let (own, done) = &mut tiles[tile as usize];
                own.extend(pause(*done..index).into_iter().chain([*step]));
                *done = index + 1;
            }
        }
        let completed = |own: Vec<DabUniform>, done: usize| {
            steps[..alone].iter().copied().chain(own).chain(pause(done..steps.len())).collect()
        };
        let painted = (0..).zip(tiles).filter(|(_, (own, _))| !own.is_empty()).map(|(tile, (own, done))| {
            let corner = TILE_SIDE * UVec2::new(tile % self.across(), tile / self.across());
            Patch { corner, size: (self.side - corner).min(UVec2::splat(TILE_SIDE)), steps: completed(own, done) }
        });
        [Patch::whole(self.side, completed(Vec::new(), alone))].into_iter().chain(painted).collect()
    }
}
