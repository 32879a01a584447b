//! The asset brush, after the Asset Brush made at The Game Assembly.

pub mod scatter;

use std::sync::Arc;

use glam::{Vec2, Vec3};
use scumble_scene::{Asset, Kit, Placed};

use super::{Hit, Report, Slot, Surfaces};
use crate::session::compass;
use crate::{Error, Result, Session};
use scatter::{Batch, Landed, Scatter};

pub const MAX_BATCH: usize = 64;

/// What each asset keeps clear of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Spacing {
    None,
    Batch,
    All,
}

/// Lengths are metres, and angles degrees.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BrushSettings {
    pub radius: f32,
    /// In one batch.
    pub count: usize,
    /// Where assets fall, from 0 at the middle to 1 at the rim.
    pub band: [f32; 2],
    /// Between the batches of a drag.
    pub interval: f32,
    pub spacing: Spacing,
    /// Between the bounds of two assets.
    pub gap: f32,
    pub slope: [f32; 2],
    pub is_in_order: bool,
    /// Whether a drag goes on placing or erasing. Otherwise a press does so once.
    pub drags: bool,
    pub erases: bool,
    pub previews: bool,
    /// Whether the batch keeps its assets and their places as it moves, and after it is placed.
    pub is_frozen: bool,
    pub corrects_pivot: bool,
}

/// Changes to a whole batch.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Nudge {
    pub yaw: f32,
    pub pitch: f32,
    pub roll: f32,
    pub scale: f32,
}

impl Default for Nudge {
    fn default() -> Self {
        Self { yaw: 0.0, pitch: 0.0, roll: 0.0, scale: 1.0 }
    }
}

pub struct AssetBrush {
    pub settings: BrushSettings,
    pub nudge: Nudge,
    /// In the order in which they were chosen.
    pub palette: Vec<Slot>,
    /// Of the batch under the pointer, if it is previewed.
    pub preview: Option<Report>,
    /// Of the latest stroke, unless that erased.
    pub last_stroke: Option<Report>,
    batch: Batch,
    random: fastrand::Rng,
    surfaces: Surfaces,
    hit: Option<Hit>,
    /// During a stroke, where its last batch went.
    last_dab: Option<Vec3>,
    /// Where the latest stroke began, and what had been placed before it.
    began: Option<(Vec3, Placed)>,
}

impl AssetBrush {
    /// It suits the size of the scene, and starts with those of the kit's assets that several of would fit in it.
    pub fn new(session: &Session, seed: u64) -> Self {
        let document = session.document();
        let radius = (session.scene().area.size / 13.0).clamp(1.5, 4.0).round();
        let settings = BrushSettings {
            radius,
            count: 12,
            band: [0.0, 1.0],
            interval: radius,
            spacing: Spacing::All,
            gap: 0.0,
            slope: [0.0, 180.0],
            is_in_order: false,
            drags: true,
            erases: false,
            previews: true,
            is_frozen: false,
            corrects_pivot: true,
        };
        let small = Kit::of_assets().assets.values().filter(|asset| asset.radius <= radius / 3.0);
        let palette = small.filter_map(|asset| document.set.asset(&asset.name)).cloned().map(Slot::new).collect();
        let (nudge, preview, last_stroke, batch, surfaces, hit, last_dab, began) = Default::default();
        let random = fastrand::Rng::with_seed(seed);
        let mut brush =
            Self { settings, nudge, palette, preview, last_stroke, batch, random, surfaces, hit, last_dab, began };
        brush.new_batch();
        brush
    }

    /// Adds an asset to the end of the palette, or takes it out.
    pub fn toggle(&mut self, asset: &Arc<Asset>) {
        match self.palette.iter().position(|slot| slot.asset.name == asset.name) {
            Some(index) => _ = self.palette.remove(index),
            None => self.palette.push(Slot::new(asset.clone())),
        }
        (self.batch.first, self.batch.tries) = (0, None);
    }

    pub fn new_batch(&mut self) {
        let [asset_seed, place_seed, turn_seed] = [(); 3].map(|()| self.random.u64(..));
        self.batch = Batch { asset_seed, place_seed, turn_seed, first: self.batch.first, tries: None };
    }

    /// Gives the same assets new turns and sizes.
    pub fn reroll_transforms(&mut self) {
        (self.batch.turn_seed, self.batch.tries) = (self.random.u64(..), None);
    }

    /// The paintable point under the pointer.
    pub fn hit(&self) -> Option<Hit> {
        self.hit
    }

    pub fn is_down(&self) -> bool {
        self.last_dab.is_some()
    }

    /// The pointer is at a point of a picture of some aspect, or has left it. During a stroke, this paints.
    pub fn point(&mut self, session: &mut Session, at: Option<(Vec2, f32)>) -> Result {
        self.surfaces.fit(session.scene());
        let hit = at.and_then(|(uv, aspect)| self.surfaces.hit(session.ray_at(uv, aspect)));
        self.point_at(session, hit.filter(|(distance, _)| *distance < session.view().camera.far()).map(|(_, hit)| hit))
    }

    /// The same for a point of the world.
    pub fn point_at(&mut self, session: &mut Session, hit: Option<Hit>) -> Result {
        self.hit = hit;
        let interval = if self.settings.erases { 0.0 } else { self.settings.interval };
        let is_due =
            |last: &Vec3| self.settings.drags && hit.is_some_and(|hit| hit.position.distance(*last) >= interval);
        let dabbed = if self.last_dab.filter(is_due).is_some() { self.dab(session) } else { Ok(()) };
        self.refresh(session);
        dabbed
    }

    /// Begins a stroke where the pointer is, unless there is nothing to paint on. It is one step of history.
    pub fn press(&mut self, session: &mut Session) -> Result<bool> {
        if self.hit.is_none() {
            return Ok(false);
        }
        if self.palette.is_empty() && !self.settings.erases {
            return Err(Error::BadValue("the palette is empty, so choose an asset first".to_owned()));
        }
        session.end_step();
        self.last_stroke = None;
        self.began = self.hit.map(|hit| (hit.position, session.document().set.placed.clone()));
        self.dab(session)?;
        self.refresh(session);
        Ok(true)
    }

    pub fn release(&mut self, session: &mut Session) {
        self.last_dab = None;
        session.end_step();
        self.refresh(session);
    }

    /// Ends a stroke, and takes it back if it has not moved. That is how the first finger of a pinch arrives.
    pub fn cancel(&mut self, session: &mut Session) {
        let has_stayed = |(at, _): &(Vec3, Placed)| self.last_dab == Some(*at);
        if self.began.take().filter(has_stayed).is_some_and(|(_, before)| before != session.document().set.placed) {
            session.undo();
            self.last_stroke = None;
        }
        self.release(session);
    }

    /// Brings the ghosts up to date with the settings and the document.
    pub fn refresh(&mut self, session: &mut Session) {
        let is_shown = self.settings.previews && !self.settings.erases && !self.is_down();
        let landed = is_shown.then(|| self.land(session)).flatten();
        self.preview = landed.as_ref().map(|landed| landed.report);
        let ghosts = landed.map_or_else(Vec::new, |landed| landed.copies);
        if ghosts != session.display.ghosts {
            session.display.ghosts = ghosts;
            session.touch();
        }
    }

    /// Drops whatever the document no longer has, as after undo or in another scene.
    pub fn fit(&mut self, session: &Session) {
        self.surfaces.fit(session.scene());
        self.palette.retain_mut(|slot| match session.document().set.asset(&slot.asset.name) {
            Some(asset) if *asset != slot.asset => {
                *slot = Slot::new(asset.clone());
                true
            }
            found => found.is_some(),
        });
    }

    fn land(&mut self, session: &Session) -> Option<Landed> {
        self.fit(session);
        self.batch.tries.take_if(|tries| !self.settings.is_frozen || tries.len() != self.settings.count);
        let Self { batch, settings, nudge, palette, surfaces, .. } = &*self;
        let set = &session.document().set;
        let landed = Scatter { batch, settings, nudge: *nudge, palette, surfaces, set, middle: self.hit? }.land();
        if self.settings.is_frozen && landed.report.placed > 0 {
            self.batch.tries.get_or_insert_with(|| landed.tries.clone());
        }
        Some(landed)
    }

    fn dab(&mut self, session: &mut Session) -> Result {
        let Some(Hit { position, .. }) = self.hit else { return Ok(()) };
        if self.settings.erases {
            self.last_dab = Some(position);
            return session.arrange(|set| _ = set.placed.erase(position, self.reach()));
        }
        let Landed { copies, report, .. } = self.land(session).unwrap_or_default();
        session.arrange(|set| copies.into_iter().for_each(|copy| set.placed.add(copy.placing)))?;
        self.last_stroke.get_or_insert_default().add(report);
        self.last_dab = Some(position);
        if !self.settings.is_frozen {
            self.batch.first = (self.batch.first + self.settings.count) % self.palette.len().max(1);
            self.new_batch();
        }
        Ok(())
    }

    fn reach(&self) -> f32 {
        self.settings.radius * self.nudge.scale
    }

    /// As points of the picture: the disc's rim, the two edges of its band, and its normal.
    pub fn outlines(&self, session: &Session, aspect: f32) -> [Vec<Vec2>; 4] {
        let Some(hit) = self.hit else { return Default::default() };
        let [tangent, bitangent] = hit.tangents();
        let [inner, outer] = self.settings.band;
        let ring = |share: f32, is_shown: bool| {
            let around =
                compass(48).map(|way| hit.position + share * self.reach() * (tangent * way.x + bitangent * way.y));
            around.filter(|_| is_shown).filter_map(|at| session.uv_at(at, aspect)).collect()
        };
        let normal = [hit.position, hit.position + 0.4 * self.reach() * hit.normal];
        let normal = normal.into_iter().filter_map(|at| session.uv_at(at, aspect)).collect();
        let draws = !self.settings.erases;
        [ring(1.0, true), ring(inner, draws && inner > 0.0), ring(outer, draws && outer < 1.0), normal]
    }
}
