//! A session and the viewports that draw it. This is what a page, a window or a command holds.

mod comparison;
mod compiling;
mod images;
mod loop_watch;
mod readout;
mod rows;
mod timeline;

use scumble_render::Difference;
use scumble_scene::{Document, Moment, Source};

use crate::viewport::Shot;
use crate::{Gpu, Limits, Session, Tile, View, Viewport};
use comparison::Comparison;
pub use comparison::{Against, OneByOne};
pub use images::thumbnail;
pub use loop_watch::{LoopWatch, SpentLoop};
pub use readout::Readout;
pub use rows::{Row, Status};
pub use timeline::Timeline;

pub struct Studio {
    pub session: Session,
    pub viewport: Viewport,
    comparison: Option<Comparison>,
    pinned: Option<Document>,
    target: Option<(String, Source)>,
    spent_loops: Vec<SpentLoop>,
    /// What the latest frame showed.
    drawn: Option<PictureKey>,
}

/// What tells one picture of a session from another.
#[derive(PartialEq)]
struct PictureKey {
    revision: u64,
    moment: Moment,
    view: View,
    switched_off: Vec<String>,
}

impl Studio {
    pub fn new(gpu: &Gpu, session: Session) -> Self {
        Self {
            session,
            viewport: Viewport::new(gpu),
            comparison: None,
            pinned: None,
            target: None,
            spent_loops: Vec::new(),
            drawn: None,
        }
    }

    /// Shows another session, and returns the last with its history, which can be opened again.
    pub fn open(&mut self, mut session: Session) -> Session {
        self.session.give_way_to(&mut session);
        self.viewport.clear();
        self.comparison = None;
        self.pinned = None;
        self.target = None;
        self.drawn = None;
        std::mem::replace(&mut self.session, session)
    }

    /// The same picture in a studio of its own, so that an export neither disturbs this one nor sees it change.
    pub fn detached(&self) -> Self {
        Self::new(self.gpu(), self.session.detached())
    }

    pub fn gpu(&self) -> &Gpu {
        self.viewport.renderer.gpu()
    }

    /// Carries on with another device, after the last was lost. Everything on it is made again from the session.
    pub fn move_to(&mut self, gpu: &Gpu) {
        self.viewport = Viewport::new(gpu);
        if let Some(other) = &mut self.comparison {
            other.viewport = Viewport::new(gpu);
            other.difference = None;
        }
        self.drawn = None;
    }

    fn viewports(&self) -> impl Iterator<Item = &Viewport> {
        self.comparison.iter().map(|other| &other.viewport).chain([&self.viewport])
    }

    /// Whether anything that is running moves between held frames.
    pub fn is_continuous(&self) -> bool {
        let mut members = self.viewports().flat_map(Viewport::programs).flat_map(|program| &program.members);
        self.session.view().figures.is_some() || members.any(|member| member.technique.is_continuous)
    }

    pub(crate) fn moment(&self) -> Moment {
        let moment = self.session.clock.moment(self.session.document().rate);
        if self.is_continuous() { moment } else { Moment { seconds: 0.0, ..moment } }
    }

    fn plain_shot(&self) -> Shot {
        Shot { moment: self.moment(), limits: Limits::NONE, wipe: None, tile: None }
    }

    fn picture(&self) -> PictureKey {
        let document = self.session.drawn_document();
        PictureKey {
            revision: self.session.revisions().picture,
            moment: self.moment(),
            view: self.session.display.view,
            switched_off: self.viewport.switched_off(&document).into_iter().map(str::to_owned).collect(),
        }
    }

    /// Whether drawing now would give another picture than the last.
    pub fn is_stale(&self) -> bool {
        self.drawn != Some(self.picture()) || self.viewports().any(|viewport| viewport.renderer.is_behind())
    }

    /// While there is nothing to draw with, does a little of the first frame's work, so that no turn of a page has it all.
    pub fn prepare_first_frame(&mut self) {
        if !self.viewport.can_draw() {
            self.viewport.renderer.prepare(self.session.builder.scene_with_figures());
        }
    }

    /// Draws with whatever pipelines are installed.
    pub fn draw(&mut self, target: &wgpu::TextureView, limits: Limits) {
        self.draw_tile(target, limits, None);
    }

    pub(crate) fn draw_tile(&mut self, target: &wgpu::TextureView, limits: Limits, tile: Option<Tile>) {
        let shot = Shot { limits, tile, ..self.plain_shot() };
        let compared = self.compared();
        let Self { session, viewport, .. } = self;
        let document = session.drawn_document();
        match self.comparison.as_mut().zip(compared).filter(|(other, _)| other.viewport.can_draw()) {
            None => viewport.draw(session, &document, shot, target),
            Some((other, compared)) if other.shows_difference => {
                let mut difference = Difference::for_target(other.difference.take(), viewport.renderer.gpu(), target);
                let [ours, theirs] = difference.sides();
                viewport.draw(session, &document, shot, ours);
                other.viewport.draw(session, &compared, shot, theirs);
                difference.draw(target);
                other.difference = Some(difference);
            }
            Some((other, compared)) => {
                viewport.draw(session, &document, shot, target);
                other.viewport.draw(session, &compared, Shot { wipe: Some(other.wipe), ..shot }, target);
            }
        }
        self.drawn = Some(self.picture());
    }
}
