//! What a character needs of a session: to be drawn, and to leave strokes as the pointer does.

use glam::Vec3;
use scumble_scene::{Brush, Command, CommandError, Dab, PosedFigures, Stroke, Strokes};
use scumble_shader::Filling;

use crate::Session;

/// Lengthening a stroke copies it, so a long walk is several.
const LONGEST_STROKE: usize = 300;

/// The strokes as the last dab left them. If anything else has changed them, the next dab starts a new stroke.
#[derive(Default)]
pub struct Trail(Strokes);

impl Session {
    /// Draws some figures in the scene from now on. Until they are dismissed, the camera is only lent to them.
    pub fn show_figures(&mut self, figures: PosedFigures) {
        self.view.own_camera.get_or_insert(self.view.camera);
        self.change(false, |_, view| view.figures = Some(figures));
    }

    /// Takes them away, and puts the camera back.
    pub fn dismiss_figures(&mut self) {
        self.view.camera = self.view.own_camera.take().unwrap_or(self.view.camera);
        self.change(false, |_, view| view.figures = None);
        self.end_step();
    }

    /// Whether a technique that is on keeps paint.
    pub fn takes_paint(&self) -> bool {
        self.field_specs().any(|field| field.filling == Filling::Painted)
    }

    /// The names of the three channels that the brush paints.
    pub fn paint_channels(&self) -> Vec<String> {
        let painted = self.field_specs().filter(|field| field.filling == Filling::Painted).last();
        let name = |(index, plain): (usize, &str)| {
            painted.and_then(|field| field.channels.get(index)).map_or(plain.to_owned(), String::clone)
        };
        ["Red", "Green", "Blue"].into_iter().enumerate().map(name).collect()
    }

    /// Why the mascot leaves no paint where it otherwise would.
    pub fn paint_refusal(&self) -> Option<CommandError> {
        (self.takes_paint() && self.document().strokes.is_full()).then_some(CommandError::TooMuchPaint)
    }

    /// Whether one feels being stirred.
    pub fn simulates(&self) -> bool {
        self.field_specs().any(|field| matches!(field.filling, Filling::Simulated { .. }))
    }

    /// Puts a brush on the world for one tick. A run of these is one undo step, until [`Session::end_step`].
    pub fn leave_dab(&mut self, trail: &mut Trail, tick: i64, at: Vec3, brush: Brush) {
        let strokes = &self.document().strokes;
        if brush.channels != Vec3::ZERO && strokes.is_full() {
            return;
        }
        let dab = Dab { tick, at, previous: at, brush }.rounded();
        let leads_on = |last: &&Dab| last.tick + 1 == tick && Brush { radius: brush.radius, ..last.brush } == brush;
        let own = strokes.newest().next().filter(|_| *strokes == trail.0).map_or(&[][..], |stroke| &stroke.dabs);
        let last = own.last().filter(leads_on);
        let dab = Dab { previous: last.map_or(dab.at, |last| last.at), ..dab };
        let command = match last.filter(|_| own.len() < LONGEST_STROKE) {
            Some(_) => Command::ExtendStroke(Stroke { dabs: [own, &[dab]].concat(), carries: None }),
            None => Command::BeginStroke(Stroke { dabs: vec![dab], carries: None }),
        };
        let goes_on = last.is_some();
        self.finish_stroke();
        _ = self.change(matches!(command, Command::BeginStroke(_)), |history, view| {
            history.apply_in_play(command, goes_on, view)
        });
        trail.0 = self.document().strokes.clone();
    }
}
