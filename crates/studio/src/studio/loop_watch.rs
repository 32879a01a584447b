//! Finds the loops that reach their budget on the real scene, which the trial's made-up inputs can miss.
//!
//! It draws small probes in a studio of its own, so the picture's shaders carry nothing for it.

use std::collections::BTreeSet;
use std::sync::Arc;

use glam::UVec2;
use scumble_render::GpuError;
use scumble_scene::Entry;
use scumble_shader::Diagnostic;

use crate::{Capture, Gpu, Limits, Project, Session, Studio, catalogue};

/// Of the pictures that it draws.
const LONGER_SIDE: u32 = 256;

/// A warning about one text of a technique.
#[derive(Clone, PartialEq)]
pub struct SpentLoop {
    id: String,
    text: Arc<str>,
    warning: Diagnostic,
}

/// It keeps its pipelines from one look to the next.
#[derive(Default)]
pub struct LoopWatch {
    studio: Option<Studio>,
}

/// Whether someone's own code is running with loops that only running can vouch for.
fn is_watched(entry: &Entry) -> bool {
    let has_loops = entry.is_enabled && entry.source.technique().is_some_and(|it| it.has_guarded_loops());
    has_loops && !catalogue::is_built_in(&entry.source.text)
}

impl LoopWatch {
    /// `size` gives the picture's shape.
    pub async fn look(&mut self, gpu: &Gpu, session: &Session, size: UVec2) -> Result<Vec<SpentLoop>, GpuError> {
        let size = (size * LONGER_SIDE / size.max_element().max(1)).max(UVec2::ONE);
        let document = session.document_on_show();
        let mut found = Vec::new();
        for (index, entry) in document.stack.iter().enumerate().filter(|(_, entry)| is_watched(entry)) {
            let (Some(technique), mut numbers) = (entry.source.technique(), BTreeSet::new()) else { continue };
            for watch in technique.with_loop_watches() {
                let mut watched = document.clone();
                watched.stack[index].last_good = Some(Arc::new(watch));
                let studio = self.studio.get_or_insert_with(|| Studio::new(gpu, session.detached()));
                studio.open(Session::new(Project { builder: session.builder.clone(), ..watched.into() }));
                studio.session.clock = session.clock;
                studio.build().await?;
                studio.draw(&Capture::new(gpu, size)?.view, Limits { caps_layers: true, ..Limits::NONE });
                if let Some(samples) = studio.viewport.renderer.sample_probe() {
                    numbers.extend(samples.await?.into_iter().map(|number| number as usize));
                }
            }
            let spent = |warning| SpentLoop { id: entry.id.clone(), text: entry.source.text.clone(), warning };
            found.extend(numbers.into_iter().filter_map(|number| technique.spent_at(number)).map(spent));
        }
        Ok(found)
    }
}

impl Studio {
    /// Whether a [`LoopWatch`] has anything to look at.
    pub fn has_loops_to_watch(&self) -> bool {
        self.session.document().stack.iter().any(is_watched)
    }

    /// Makes what a [`LoopWatch`] has found part of [`Studio::warnings`]. Returns whether that is news.
    pub fn learn_of_loops(&mut self, spent: Vec<SpentLoop>) -> bool {
        std::mem::replace(&mut self.spent_loops, spent) != self.spent_loops
    }

    /// Both at once, for a picture of some size.
    pub async fn watch_loops(&mut self, size: UVec2) -> Result<(), GpuError> {
        self.spent_loops = LoopWatch::default().look(self.gpu(), &self.session, size).await?;
        Ok(())
    }

    /// Whether the trial or the watch has seen a loop of a technique reach its budget.
    pub(crate) fn is_cut_short(&self, entry: &Entry) -> bool {
        self.spent_loops_of(entry).next().is_some()
            || self.viewport.as_run(entry).is_some_and(|run| run.runaways().next().is_some())
    }

    pub(crate) fn spent_loops_of<'a>(&'a self, entry: &'a Entry) -> impl Iterator<Item = Diagnostic> {
        let is_its = |spent: &&SpentLoop| (&spent.id, &spent.text) == (&entry.id, &entry.source.text);
        self.spent_loops.iter().filter(is_its).map(|spent| spent.warning.clone())
    }
}
