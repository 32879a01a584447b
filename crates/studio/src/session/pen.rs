//! Makes strokes: one dab for each tick, wherever the pointer had got to by then.

use glam::{Vec2, Vec3, Vec3Swizzles};
use scumble_scene::{Brush, Command, Dab, Kind, Node, Stroke, Strokes};

use super::drift::drift;
use crate::{Result, Session};

/// A click lasts at least this many ticks, or it would leave no mark.
const SHORTEST_STROKE: usize = 12;
/// However long a frame took, the brush dwells for no more ticks than this.
const LONGEST_DWELL: i64 = 60;
const WAVE_TICKS: u32 = 270;
/// Time goes on for this long after painting, or a paused scene would stay half grown.
const SETTLING_SECONDS: f64 = 2.0;

/// The stroke that is being made.
#[derive(Default)]
pub(super) struct Pen {
    stroke: Stroke,
    brush: Brush,
    /// From the last dab, through everywhere that the pointer has been since.
    path: Vec<Vec3>,
    is_down: bool,
    /// For a wave, the radius at which it ends.
    spread: Option<f32>,
    /// For a float, from the pointer to its middle.
    grip: Vec2,
}

impl Pen {
    /// Adds the dabs of some ticks, and returns whether there are more to come.
    fn write(&mut self, last_tick: i64, ticks: u32) -> bool {
        let mut dabs = Stroke::along(&self.path, self.brush, last_tick - i64::from(ticks) + 1, ticks).dabs;
        self.path.drain(..self.path.len() - 1);
        let written = self.stroke.dabs.len();
        if let Some(spread) = self.spread {
            dabs.truncate(WAVE_TICKS as usize - written);
            for (dab, count) in dabs.iter_mut().zip(written + 1..) {
                dab.brush.radius = spread * (count as f32 / WAVE_TICKS as f32).powf(1.3);
            }
        }
        for dab in dabs.into_iter().map(Dab::rounded) {
            let previous = self.stroke.dabs.last().map_or(dab.previous, |last| last.at);
            self.stroke.dabs.push(Dab { previous, ..dab });
        }
        self.is_down
            || self.stroke.dabs.len() < if self.spread.is_some() { WAVE_TICKS as usize } else { SHORTEST_STROKE }
    }
}

impl Session {
    /// Puts a brush down on the world. Its stroke is one undo step, and time passes during it even if it is paused.
    pub fn pen_down(&mut self, at: Vec3, brush: Brush) -> Result {
        self.begin(Pen { brush, path: vec![at], is_down: true, ..Pen::default() })
    }

    /// Takes hold of a float, which then stirs the water as the pen moves it.
    pub fn pen_down_on_float(&mut self, float: usize, pointer: Vec3) -> Result {
        let object = self.scene().nodes.get(float).ok_or(scumble_scene::CommandError::NoSuchObject(float))?;
        let middle = self.document().position_of(object);
        let stroke = Stroke { dabs: Vec::new(), carries: Some(object.name.clone()) };
        let brush = Brush { radius: object.radius(), channels: Vec3::ZERO, ..Brush::default() };
        let grip = (middle - pointer).xz();
        self.begin(Pen { stroke, brush, path: vec![middle], is_down: true, spread: None, grip })
    }

    /// Paints every channel in a wave from the heart of the area to its furthest corner.
    pub fn paint_all(&mut self) -> Result {
        let scene = self.scene();
        let area = scene.area;
        let brush = Brush { hardness: 0.88, strength: 5.0, ..Brush::default() };
        let furthest = ((area.heart - area.center).abs() + area.size / 2.0).length();
        let path = vec![Vec3::new(area.heart.x, scene.height_map().at(area.heart).ground, area.heart.y)];
        self.begin(Pen { brush, path, spread: Some(1.3 * furthest), ..Pen::default() })
    }

    /// Removes every stroke.
    pub fn clear_strokes(&mut self) -> Result {
        self.apply(Command::SetStrokes(Strokes::default()))
    }

    /// Returns to the strokes that the scene opened with, and starts every field again.
    pub fn reset_fields(&mut self) -> Result {
        self.restart_fields();
        self.apply(Command::SetStrokes(self.opening.strokes.clone()))
    }

    fn begin(&mut self, pen: Pen) -> Result {
        if pen.brush.channels != Vec3::ZERO && self.document().strokes.is_full() {
            return Err(scumble_scene::CommandError::TooMuchPaint.into());
        }
        self.apply(Command::BeginStroke(pen.stroke.clone()))?;
        self.pen = Some(pen);
        Ok(())
    }

    pub fn pen_to(&mut self, at: Vec3) {
        let scene = self.scene().clone();
        let Some(pen) = self.pen.as_mut().filter(|pen| pen.is_down) else { return };
        let is_carried = |object: &&std::sync::Arc<Node>| {
            object.kind == Kind::Float && pen.stroke.carries.as_ref() == Some(&object.name)
        };
        let from = pen.path[pen.path.len() - 1];
        pen.path.push(match scene.nodes.iter().find(is_carried) {
            Some(float) => drift(&scene, float, from, at.xz() + pen.grip),
            None => at,
        });
    }

    pub fn pen_up(&mut self) {
        self.pen.iter_mut().for_each(|pen| pen.is_down = false);
    }

    /// Whether a stroke or a wave is under way.
    pub fn is_stroking(&self) -> bool {
        self.pen.is_some()
    }

    /// Whether time will pass even if the clock is paused.
    pub fn is_settling(&self) -> bool {
        self.is_stroking() || self.settling > 0.0
    }

    /// Ends a stroke where it is. A wave is run to its end, so that it never leaves a ring half way.
    pub(crate) fn finish_stroke(&mut self) {
        while let Some(wave) = self.pen.take().filter(|pen| pen.spread.is_some()) {
            self.advance_with_pen(wave, 1.0);
        }
    }

    /// Moves the clock on, and gives the ticks that pass to the pen.
    pub(super) fn advance_with_pen(&mut self, mut pen: Pen, seconds: f64) {
        let before = self.clock.tick();
        self.clock.seconds += seconds.min(LONGEST_DWELL as f64 / scumble_scene::TICK_RATE);
        let ticks = (self.clock.tick() - before).max(0) as u32;
        let has_room = pen.brush.channels == Vec3::ZERO || !self.document().strokes.is_full();
        let goes_on = (ticks == 0 || pen.write(self.clock.tick(), ticks)) && has_room;
        if ticks > 0 {
            _ = self.apply(Command::ExtendStroke(pen.stroke.clone()));
        }
        self.settling = if pen.brush.channels == Vec3::ZERO { 0.0 } else { SETTLING_SECONDS };
        self.pen = goes_on.then_some(pen);
    }
}
