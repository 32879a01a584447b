//! Draws the document as it is on show, and reads results back.

use glam::Vec4;
use scumble_render::{Difference, Frame, GpuError};
use scumble_scene::{Document, Moment, TICK_RATE};

use crate::comparison::Comparison;
use crate::{Error, Studio};

impl Studio {
    /// Whether anything that is running moves between held frames.
    pub fn is_continuous(&self) -> bool {
        let others = self
            .comparison
            .iter()
            .filter_map(|other| other.renderer.pipelines())
            .flat_map(|pipelines| pipelines.programs());
        let mut members = self.programs().chain(others).flat_map(|program| &program.members);
        self.cast.is_some() || members.any(|member| member.technique.is_continuous)
    }

    pub(crate) fn moment(&self) -> Moment {
        let moment = self.clock.moment(self.document().rate);
        if self.is_continuous() { moment } else { Moment { seconds: 0.0, ..moment } }
    }

    /// Whether there is anything to draw with yet.
    pub fn can_draw(&self) -> bool {
        self.renderer.pipelines().is_some()
    }

    /// Whether drawing now would give another picture than the last.
    pub fn is_stale(&self) -> bool {
        let mut renderers = self.comparison.iter().map(|other| &other.renderer).chain([&self.renderer]);
        self.drawn != Some((self.moment(), self.view)) || renderers.any(|renderer| renderer.is_behind())
    }

    /// Draws with whatever pipelines are installed.
    pub fn draw(&mut self, target: &wgpu::TextureView) {
        let (mut document, compared, gpu) = (self.on_show(), self.compared(), self.gpu().clone());
        let is_ready = |other: &&mut Comparison| compared.is_some() && other.renderer.pipelines().is_some();
        let subtracting = self.comparison.as_mut().filter(is_ready).filter(|other| other.shows_difference);
        let mut difference = subtracting.map(|other| Difference::for_target(other.difference.take(), &gpu, target));
        let ([ours, theirs], wipes) =
            (difference.as_ref().map_or([target; 2], Difference::sides), difference.is_none());
        self.builds.trials.hold_back(&mut document);
        self.with_frame(document, |studio, frame| studio.renderer.draw(frame, ours));
        if let Some((mut document, other)) = compared.zip(self.comparison.as_ref()) {
            other.builds.trials.hold_back(&mut document);
            self.with_frame(document, |studio, frame| {
                let other = studio.comparison.as_mut()?;
                other.renderer.draw(&Frame { wipe: wipes.then_some(other.wipe), ..*frame }, theirs);
                Some(())
            });
        }
        difference.iter_mut().for_each(|difference| difference.draw(target));
        if let Some(other) = &mut self.comparison {
            other.difference = difference;
        }
        self.drawn = Some((self.moment(), self.view));
    }

    /// The document as the picture shows it, which may be part built up, or hold a probe.
    pub(crate) fn on_show(&self) -> Document {
        let mut document = self.document().clone();
        let enabled = document.stack.iter_mut().filter(|entry| entry.is_enabled);
        enabled.skip(self.layers.unwrap_or(usize::MAX)).for_each(|entry| entry.is_enabled = false);
        self.probing.iter().for_each(|probing| probing.put_into(&mut document));
        document
    }

    pub(crate) fn with_frame<T>(&mut self, mut document: Document, work: impl FnOnce(&mut Self, &Frame) -> T) -> T {
        self.cast.iter_mut().for_each(|cast| cast.enter(&mut document));
        let (tick, field_view, ghosts) = (self.clock.tick(), self.field_view.clone(), self.ghosts.clone());
        let frame = Frame {
            document: &document,
            poses: &self.motion.poses(&document),
            moment: self.moment(),
            tick,
            since_tick: (self.clock.seconds - tick as f64 / TICK_RATE).clamp(0.0, TICK_RATE.recip()) as f32,
            hover: self.hover,
            ghosts: &ghosts,
            view: self.view,
            field_view: field_view.as_ref(),
            culling: self.culling,
            inspection: self.inspection,
            wipe: None,
            tile: self.tile,
        };
        work(self, &frame)
    }

    /// A field's texels as the last frame left them, in rows from the least Z.
    pub async fn read_field(&mut self, name: &str) -> Result<Vec<Vec4>, Error> {
        let texels = self.renderer.read_field(name).await?;
        texels.ok_or_else(|| Error::unknown("field", name, self.renderer.fields().map(|field| field.name.as_str())))
    }

    /// How many of a technique's instances the last frame drew, after culling.
    pub async fn instances_drawn(&self, id: &str) -> Result<u32, GpuError> {
        self.renderer.instances_drawn(id).await
    }
}
