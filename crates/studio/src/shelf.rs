//! Moving between the built-in scenes, each of which keeps its own work.

use scumble_scene::{Document, Entry, History, Rooms};

use crate::brush::brush_for;
use crate::{Error, Project, Studio, View, catalogue};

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
        match self.shelf.iter().position(|left| left.id == to).map(|index| self.shelf.swap_remove(index)) {
            Some(kept) => self.swap_in(from, kept),
            None => self.open_project(from, to, catalogue::scene(to)?.into()),
        }
        Ok(())
    }

    /// Leaves the scene `from` for a project, which takes the place of whatever went by the name `to`.
    pub fn open_project(&mut self, from: &str, to: &str, Project { document, opening }: Project) {
        self.swap_in(
            from,
            Shelved { id: String::new(), seconds: document.time, history: History::new(document), opening },
        );
        self.shelf.retain(|left| left.id != to);
    }

    fn swap_in(&mut self, from: &str, mut other: Shelved) {
        self.finish_stroke();
        self.dismiss_cast();
        // Strokes and triggers belong to their ticks, and would be made again if the clock went back. Without any, it starts afresh.
        let is_stroked = !self.document().strokes.newest().eq(self.opening.strokes.newest());
        let is_triggered = self.document().triggers != self.opening.triggers;
        let seconds = if is_stroked || is_triggered { self.clock.seconds } else { self.opening.time };
        std::mem::swap(&mut self.history, &mut other.history);
        std::mem::swap(&mut self.opening, &mut other.opening);
        (self.clock.seconds, self.brush) = (other.seconds, brush_for(&self.opening));
        self.shelf.push(Shelved { id: from.to_owned(), seconds, ..other });
        (self.settling, self.hover, self.field_view) = (0.0, None, None);
        (self.comparison, self.pinned, self.target, self.layers, self.probing) = (None, None, None, None, None);
        (self.builds, self.room_builder, self.loops_one_shots) = Default::default();
        self.ghosts.clear();
        self.view = Some(self.view).filter(|view| *view != View::Zones).unwrap_or_default();
        self.renderer.uninstall();
        self.settle();
    }

    /// Whether anyone has written, tuned or painted anything, counting what only undo can now bring back.
    pub fn has_work(&self) -> bool {
        let shelved = self.shelf.iter().map(|left| (&left.history, &left.opening));
        shelved.chain([(&self.history, &self.opening)]).any(|(history, opening)| {
            history.past().chain([history.document()]).any(|document| {
                document.stack.iter().any(Entry::has_work)
                    || document.rooms.as_ref().map(Rooms::design) != opening.rooms.as_ref().map(Rooms::design)
                    || document.set.differs_from(&opening.set).next().is_some()
            }) || !history.document().strokes.paints_as(&opening.strokes)
        })
    }
}
