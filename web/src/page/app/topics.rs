//! What a component can follow, so that it wakes only when something that it shows has changed.

use std::sync::Arc;

use leptos::prelude::*;
use scumble_studio::scene::{Brush, Document, Entry, Scene, Zone};
use scumble_studio::{Inspection, Revisions, Session, View};

#[derive(Clone, Copy)]
pub struct Topics {
    /// Whatever has been asked for, apart from looking around and the course of a stroke.
    pub anything: Trigger,
    /// The techniques with their code and values, the images, the repainted materials, the presets and the sun.
    pub stack: Trigger,
    /// The nodes, the set, the rooms, the models and the title.
    pub scene: Trigger,
    /// What [`Settings`] lists.
    pub settings: Trigger,
    /// The camera, and whatever else the tool in use changes from frame to frame.
    pub view: Trigger,
    seen: StoredValue<Seen, LocalStorage>,
}

/// What the topics were last woken for.
struct Seen {
    revisions: Revisions,
    document: Document,
    scene: Arc<Scene>,
    /// The room on show, the one being built, and the areas.
    progress: (Option<u32>, Option<(u32, f32)>, Vec<Zone>),
    settings: Settings,
}

/// What the bars round the picture set.
#[derive(PartialEq)]
struct Settings {
    view: View,
    shown: String,
    inspection: Inspection,
    brush: Brush,
    loops_one_shots: bool,
    slow_motion: f32,
    rate: u32,
}

impl Settings {
    fn of(session: &Session) -> Self {
        Self {
            view: session.display.view,
            shown: session.shown(),
            inspection: session.display.inspection,
            brush: session.brush,
            loops_one_shots: session.loops_one_shots,
            slow_motion: session.slow_motion,
            rate: session.document().rate,
        }
    }
}

impl Topics {
    pub fn new(session: &Session) -> Self {
        let [anything, stack, scene, settings, view] = [(); 5].map(|()| Trigger::new());
        let seen = Seen {
            revisions: session.revisions(),
            document: session.document().clone(),
            scene: session.scene().clone(),
            progress: Default::default(),
            settings: Settings::of(session),
        };
        Self { anything, stack, scene, settings, view, seen: StoredValue::new_local(seen) }
    }

    /// Wakes the topics that have changed, and says whether the picture has. An `action` may have changed anything.
    pub fn wake(self, session: &Session, is_action: bool) -> bool {
        let mut seen = self.seen.write_value();
        let before = std::mem::replace(&mut seen.revisions, session.revisions());
        let progress = (session.room(), session.room_progress(), session.zones());
        let mut has_new_scene = seen.scene != *session.scene() || seen.progress != progress;
        seen.scene = session.scene().clone();
        seen.progress = progress;
        let is_work = is_action || before.work != seen.revisions.work;
        if is_work {
            let [now, then] = [session.document(), &seen.document];
            has_new_scene |= (&now.title, &now.tab_model, &now.props, &now.rooms, &now.set)
                != (&then.title, &then.tab_model, &then.props, &then.rooms, &then.set);
            (!has_same_stack(now, then)).then(|| self.stack.notify());
            seen.document = now.clone();
        }
        let has_new_picture = before.picture != seen.revisions.picture;
        has_new_scene.then(|| self.scene.notify());
        if is_work || has_new_scene {
            self.anything.notify();
            let settings = Settings::of(session);
            (seen.settings != settings).then(|| self.settings.notify());
            seen.settings = settings;
        }
        has_new_picture.then(|| self.view.notify());
        has_new_picture
    }

    /// Another session differs in ways that no topic compares, such as in what its resets go back to.
    pub fn wake_for_new_session(self) {
        self.stack.notify();
        self.scene.notify();
    }
}

fn has_same_stack(a: &Document, b: &Document) -> bool {
    // Entries are equal whatever these are.
    let extras = |entry: &Entry| {
        (entry.source.is_checked, entry.last_good.as_ref().map(Arc::as_ptr), Arc::as_ptr(&entry.original_tuning))
    };
    (&a.stack, &a.presets, a.sun, &a.origin, &a.repaints) == (&b.stack, &b.presets, b.sun, &b.origin, &b.repaints)
        && a.stack.iter().map(extras).eq(b.stack.iter().map(extras))
        && a.images.keys().eq(b.images.keys())
        && a.images.values().map(Arc::as_ptr).eq(b.images.values().map(Arc::as_ptr))
}
