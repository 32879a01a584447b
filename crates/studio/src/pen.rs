//! Makes strokes: one dab for each tick, wherever the pointer had got to by then.

use glam::{Vec2, Vec3, Vec3Swizzles, Vec4};
use scumble_scene::{Brush, Command, Document, Kind, Object, Stage, Stroke, Strokes};
use scumble_shader::Filling;

use crate::{Error, Studio};

/// A click lasts at least this many ticks, or it would leave no mark.
const SHORTEST_STROKE: usize = 12;
/// However long a frame took, the brush dwells for no more ticks than this.
const LONGEST_DWELL: i64 = 60;
const WAVE_TICKS: u32 = 270;
/// Time goes on for this long after painting, or a paused scene would stay half grown.
const SETTLING_SECONDS: f64 = 2.0;

/// The stroke that is being made.
pub(crate) struct Pen {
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
        self.stroke.dabs.append(&mut dabs);
        self.is_down
            || self.stroke.dabs.len() < if self.spread.is_some() { WAVE_TICKS as usize } else { SHORTEST_STROKE }
    }
}

impl Studio {
    /// The point of the ground or the water at a point of the picture.
    pub fn surface_at(&self, uv: Vec2, aspect: f32) -> Option<Vec3> {
        let document = self.document();
        document.stage().survey().hit(document.camera.ray(uv, aspect), document.camera.far())
    }

    /// The rim of the brush where the pointer hovers, as points of the picture.
    pub fn brush_outline(&self, aspect: f32) -> Vec<Vec2> {
        let (survey, clip_from_world) =
            (self.document().stage().survey(), self.document().camera.clip_from_world(aspect));
        let rim =
            self.hover.into_iter().flat_map(|middle| compass(48).map(move |way| middle.xz() + way * self.brush.radius));
        let in_clip = rim.map(|at| clip_from_world * Vec4::new(at.x, survey.at(at).open_surface(), at.y, 1.0));
        in_clip.filter(|clip| clip.w > 0.0).map(|clip| Vec2::new(clip.x, -clip.y) / clip.w / 2.0 + 0.5).collect()
    }

    /// The names of the three channels that the brush paints.
    pub fn paint_channels(&self) -> Vec<String> {
        let painted = self.field_specs().filter(|field| field.filling == Filling::Painted).last();
        let name = |(index, plain): (usize, &str)| {
            painted.and_then(|field| field.channels.get(index)).map_or(plain.to_owned(), String::clone)
        };
        ["Red", "Green", "Blue"].into_iter().enumerate().map(name).collect()
    }

    /// Puts a brush down on the world. Its stroke is one undo step, and time passes during it even if it is paused.
    pub fn pen_down(&mut self, at: Vec3, brush: Brush) -> Result<(), Error> {
        self.begin(Pen {
            stroke: Stroke::default(),
            brush,
            path: vec![at],
            is_down: true,
            spread: None,
            grip: Vec2::ZERO,
        })
    }

    /// Takes hold of a float, which then stirs the water as the pen moves it.
    pub fn pen_down_on_float(&mut self, float: usize, pointer: Vec3) -> Result<(), Error> {
        let document = self.document();
        let object = document.stage().objects.get(float).ok_or(scumble_scene::CommandError::NoSuchObject(float))?;
        let middle = document.adrift.get(&object.name).copied().unwrap_or(object.position.xz());
        let stroke = Stroke { dabs: Vec::new(), carries: Some(object.name.clone()) };
        let brush = Brush { radius: object.radius(), channels: Vec3::ZERO, ..Brush::default() };
        let path = vec![Vec3::new(middle.x, object.position.y, middle.y)];
        self.begin(Pen { stroke, brush, path, is_down: true, spread: None, grip: middle - pointer.xz() })
    }

    /// Paints every channel in a wave from the heart of the area to its furthest corner.
    pub fn paint_all(&mut self) -> Result<(), Error> {
        let stage = self.document().stage();
        let (area, brush) = (stage.area, Brush { hardness: 0.88, strength: 5.0, ..Brush::default() });
        let furthest = ((area.heart - area.center).abs() + area.size / 2.0).length();
        let path = vec![Vec3::new(area.heart.x, stage.survey().at(area.heart).ground, area.heart.y)];
        let spread = Some(1.3 * furthest);
        self.begin(Pen { stroke: Stroke::default(), brush, path, is_down: false, spread, grip: Vec2::ZERO })
    }

    /// Removes every stroke.
    pub fn clear_strokes(&mut self) -> Result<(), Error> {
        self.apply(Command::SetStrokes(Strokes::default()))
    }

    /// Returns to the strokes that the scene opened with, and starts every field again.
    pub fn reset_fields(&mut self) -> Result<(), Error> {
        self.restart_fields();
        self.apply(Command::SetStrokes(self.opening.strokes.clone()))
    }

    fn begin(&mut self, pen: Pen) -> Result<(), Error> {
        self.apply(Command::BeginStroke(pen.stroke.clone()))?;
        self.pen = Some(pen);
        Ok(())
    }

    pub fn pen_to(&mut self, at: Vec3) {
        let stage = self.document().stage().clone();
        let Some(pen) = self.pen.as_mut().filter(|pen| pen.is_down) else { return };
        let is_carried = |object: &&std::sync::Arc<Object>| {
            object.kind == Kind::Float && pen.stroke.carries.as_ref() == Some(&object.name)
        };
        let from = pen.path[pen.path.len() - 1];
        pen.path.push(match stage.objects.iter().find(is_carried) {
            Some(float) => drift(&stage, float, from, at.xz() + pen.grip),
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
    pub(crate) fn advance_with_pen(&mut self, mut pen: Pen, seconds: f64) {
        let before = self.clock.tick();
        self.clock.seconds += seconds.min(LONGEST_DWELL as f64 / scumble_scene::TICK_RATE);
        let ticks = (self.clock.tick() - before).max(0) as u32;
        let goes_on = ticks == 0 || pen.write(self.clock.tick(), ticks);
        if ticks > 0 {
            _ = self.apply(Command::ExtendStroke(pen.stroke.clone()));
        }
        self.settling = if pen.brush.channels == Vec3::ZERO { 0.0 } else { SETTLING_SECONDS };
        self.pen = goes_on.then_some(pen);
    }
}

/// Moves a float towards a point, sliding along whatever bank or wall is in the way.
fn drift(stage: &Stage, float: &Object, from: Vec3, towards: Vec2) -> Vec3 {
    const STRIDE: f32 = 0.04;
    const MOST_STRIDES: usize = 2000;
    let aground = |middle: Vec2| {
        let rim = compass(16).map(|way| middle + way * float.radius());
        let is_dry = |at: &Vec2| {
            let spot = stage.survey().at(*at);
            !stage.area.contains(*at) || spot.water_depth < 0.1 || (spot.surface() - from.y).abs() > 0.3
        };
        rim.filter(is_dry).count()
    };
    let mut at = from.xz();
    for _ in 0..MOST_STRIDES {
        let (stuck, ahead) = (aground(at), (towards - at).clamp_length_max(STRIDE));
        let tries = [0.0, 0.5, -0.5, 1.0, -1.0, 1.3, -1.3, 1.5, -1.5, 1.55, -1.55]
            .map(|turn| at + Vec2::from_angle(turn).rotate(ahead));
        let is_better = |next: &Vec2| next.distance(towards) < at.distance(towards) && aground(*next) <= stuck;
        let Some(next) = tries.into_iter().find(is_better) else { break };
        at = next;
    }
    Vec3::new(at.x, from.y, at.y)
}

fn compass(points: u8) -> impl Iterator<Item = Vec2> {
    (0..points).map(move |point| Vec2::from_angle(f32::from(point) * std::f32::consts::TAU / f32::from(points)))
}

/// A brush that suits the size of a scene.
pub(crate) fn brush_for(document: &Document) -> Brush {
    Brush { radius: (0.65 * document.stage().area.size).round().max(1.0) / 10.0, ..Brush::default() }
}
