//! Moving between the built-in scenes, each of which keeps its own work.

use glam::Vec3;
use scumble_scene::{Document, Entry, History};

use crate::brush::brush_for;
use crate::{Error, Studio, catalogue};

/// A built-in scene that has been left for another.
pub(crate) struct Shelved {
    id: String,
    history: History,
    opening: Document,
    seconds: f64,
}

impl Studio {
    /// Leaves the scene `from` for the built-in scene `to`. Each keeps its work and its undo history.
    pub fn switch_scene(&mut self, from: &str, to: &str) -> Result<(), Error> {
        let kept = self.shelf.iter().position(|left| left.id == to).map(|index| self.shelf.swap_remove(index));
        let open = |opening: Document| Shelved {
            id: String::new(),
            history: History::new(opening.clone()),
            opening,
            seconds: 0.0,
        };
        let mut other = kept.map_or_else(|| catalogue::scene(to).map(open), Ok)?;
        self.finish_stroke();
        // Strokes belong to their ticks, and would be made again if the clock went back. Without any, it starts afresh.
        let is_stroked = self.document().strokes != self.opening.strokes;
        let seconds = if is_stroked { self.clock.seconds } else { 0.0 };
        std::mem::swap(&mut self.history, &mut other.history);
        std::mem::swap(&mut self.opening, &mut other.opening);
        (self.clock.seconds, self.brush) = (other.seconds, brush_for(&self.opening));
        self.shelf.push(Shelved { id: from.to_owned(), seconds, ..other });
        (self.settling, self.hover, self.field_view) = (0.0, None, None);
        self.builds.forget();
        self.renderer.uninstall();
        self.settle();
        Ok(())
    }

    /// Whether anyone has written, tuned or painted anything, counting what only undo can now bring back.
    pub fn has_work(&self) -> bool {
        let shelved = self.shelf.iter().map(|left| (&left.history, &left.opening));
        shelved.chain([(&self.history, &self.opening)]).any(|(history, opening)| {
            let is_painted = |document: &Document| {
                document
                    .strokes
                    .since(&opening.strokes)
                    .is_none_or(|added| added.iter().any(|dab| dab.brush.channels != Vec3::ZERO))
            };
            let mut documents = history.past().chain([history.document()]);
            documents.any(|document| document.stack.iter().any(Entry::has_work)) || is_painted(history.document())
        })
    }
}
