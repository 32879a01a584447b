//! A renderer, and the pipelines that keep it up with a session's stack. A comparison is a second one.

mod builds;
mod pacer;
mod trials;

use std::sync::Arc;

use glam::Vec4;
use scumble_render::{Frame, RenderScene, Renderer};
use scumble_scene::{Document, Entry, Moment, Scene};
use scumble_shader::{Program, Technique};

use crate::{Error, Gpu, Limits, Result, Session, Tile};
use builds::Builds;
pub use builds::{Build, Built};
pub use pacer::Pacer;

pub struct Viewport {
    pub renderer: Renderer,
    pub(crate) builds: Builds,
    /// The session's revision of its fields, as the last frame saw it.
    fields_seen: u64,
}

/// How one frame is to be drawn.
#[derive(Clone, Copy)]
pub(crate) struct Shot {
    pub moment: Moment,
    pub limits: Limits,
    pub wipe: Option<f32>,
    pub tile: Option<Tile>,
}

impl Shot {
    fn frame<'a>(self, session: &'a Session, scene: &'a RenderScene<'a>) -> Frame<'a> {
        let Self { moment, limits, wipe, tile } = self;
        let tick = session.clock.tick();
        Frame { scene, moment, tick, since_tick: session.since_tick(), display: &session.display, limits, wipe, tile }
    }
}

impl Viewport {
    pub(crate) fn new(gpu: &Gpu) -> Self {
        Self { renderer: Renderer::new(gpu.with_own_count()), builds: Builds::default(), fields_seen: 0 }
    }

    /// Gets ready for another session. Pipelines that it may use again stay in the cache.
    pub(crate) fn clear(&mut self) {
        self.builds = Builds::default();
        self.renderer.uninstall();
        self.renderer.restart_fields();
    }

    /// Starts compiling, if a document's stack calls for that.
    pub(crate) fn begin_build(&mut self, session: &Session, document: &Document, shot: Shot) -> Option<Build> {
        let geometry = session.builder.scene_with_figures();
        if self.builds.is_in_flight || self.builds.is_settled(document, geometry) {
            return None;
        }
        self.builds.begin(document, &shot.frame(session, &session.render_scene(document, geometry)), &mut self.renderer)
    }

    /// Whether the pipelines that are installed are the ones that a document calls for.
    pub(crate) fn is_built(&self, session: &Session, document: &Document) -> bool {
        self.builds.is_settled(document, session.builder.scene_with_figures())
    }

    /// Draws with whatever pipelines are installed.
    pub(crate) fn draw(&mut self, session: &Session, document: &Document, shot: Shot, target: &wgpu::TextureView) {
        if std::mem::replace(&mut self.fields_seen, session.revisions().fields) != self.fields_seen {
            self.renderer.restart_fields();
        }
        let mut scene = session.render_scene(document, session.builder.scene_with_figures());
        scene.switched_off = self.switched_off(document);
        self.builds.trials.hold_back(&mut scene);
        self.renderer.draw(&shot.frame(session, &scene), target);
    }

    /// The techniques that the pipelines still hold, and that a document has switched off. They stop showing at once.
    pub(crate) fn switched_off<'d>(&self, document: &'d Document) -> Vec<&'d str> {
        let members = || self.programs().flat_map(|program| &program.members);
        let is_held = |id: &&str| members().any(|member| member.id == *id && member.technique.only_paints_objects());
        document.stack.iter().filter(|entry| !entry.is_enabled).map(|entry| entry.id.as_str()).filter(is_held).collect()
    }

    /// Whether the next build would only leave out techniques that have already stopped showing.
    pub(crate) fn would_only_trim(&self, document: &Document, scene: &Scene) -> bool {
        let switched_off = self.switched_off(document);
        !switched_off.is_empty() && self.builds.is_requested_without(&switched_off, document, scene)
    }

    /// Whether there is anything to draw with yet.
    pub fn can_draw(&self) -> bool {
        self.renderer.pipelines().is_some()
    }

    pub(crate) fn programs(&self) -> impl Iterator<Item = &Program> {
        self.renderer.pipelines().into_iter().flat_map(|pipelines| pipelines.programs())
    }

    /// An entry's present text as it runs, with any runaway loops cut short.
    pub(crate) fn as_run<'a>(&'a self, entry: &'a Entry) -> Option<&'a Arc<Technique>> {
        self.builds.trials.outcome_for(entry).or(entry.source.technique())
    }

    /// A field's texels as the last frame left them, in rows from the least Z.
    pub async fn read_field(&mut self, name: &str) -> Result<Vec<Vec4>> {
        let texels = self.renderer.read_field(name).await?;
        texels.ok_or_else(|| Error::unknown("field", name, self.renderer.fields().map(|field| field.name.as_str())))
    }
}
