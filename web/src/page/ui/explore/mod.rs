//! The Explore tool: a bar over the picture, so that the code stays where it is.

mod input;
mod sheets;

use std::cell::RefCell;
use std::sync::Arc;

use js_sys::Uint8Array;
use leptos::prelude::*;
use scumble_explore::Explorer;
use scumble_explore::machine::Chart;
use scumble_explore::navigation::Progress;
use scumble_studio::Studio;
use scumble_studio::scene::Origin;

use crate::page::app::{App, sentence};
use crate::page::glue;

pub type ExploreBar = fn(App) -> AnyView;

thread_local! {
    /// With the project that it is in. It outlasts the bar, so that the mascot waits while another tool is used.
    static EXPLORER: RefCell<Option<(Arc<Origin>, Explorer)>> = const { RefCell::new(None) };
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Sheet {
    States,
    Animation,
}

/// The studio together with the explorer.
#[derive(Clone, Copy)]
struct Player {
    app: App,
    /// Notified after each frame, and after each change.
    moved: Trigger,
}

impl Player {
    fn with<T>(self, work: impl FnOnce(&mut Explorer, &mut Studio) -> T) -> T {
        self.app.quietly(|studio| {
            EXPLORER.with_borrow_mut(|kept| {
                let origin = studio.document().origin.clone();
                kept.take_if(|(own, _)| !Arc::ptr_eq(own, &origin)).iter_mut().for_each(|(_, old)| end_recording(old));
                let (_, explorer) = kept.get_or_insert_with(|| (origin, Explorer::new(studio)));
                let result = work(explorer, studio);
                explorer.recorded.take().into_iter().for_each(download);
                result
            })
        })
    }

    fn watch<T: PartialEq + Send + Sync + 'static>(
        self,
        read: impl Fn(&Explorer, &Studio) -> T + Send + Sync + 'static,
    ) -> Memo<T> {
        Memo::new(move |_| {
            self.moved.track();
            self.with(|explorer, studio| read(explorer, studio))
        })
    }

    /// Does what the player asked. The mascot lives by the clock, so that starts too.
    fn play(self, action: impl FnOnce(&mut Explorer, &mut Studio)) {
        self.with(action);
        self.app.change(|studio| studio.clock.is_paused = false);
        self.moved.notify();
    }

    fn toggle_recording(self) {
        self.play(|explorer, studio| match explorer.recording {
            Some(_) => end_recording(explorer),
            None => explorer.record(studio),
        });
    }
}

fn end_recording(explorer: &mut Explorer) {
    explorer.recording.take().into_iter().for_each(download);
}

fn download(track: scumble_explore::Track) {
    glue::download("walk.track", Uint8Array::from(track.to_string().as_bytes()).into());
}

fn status(explorer: &Explorer, studio: &Studio) -> String {
    match (explorer.pilot.progress, explorer.game.shrines()) {
        _ if let Some(refusal) = studio.paint_refusal() => sentence(&refusal),
        (Progress::Unreachable, _) => "There is no way to walk there".to_owned(),
        (Progress::Waiting, _) => "Finding a way…".to_owned(),
        _ if explorer.recording.is_some() => "Recording. Press Record to finish".to_owned(),
        (_, [lit, all]) if lit > 0 => format!("{lit} of {all} shrines lit"),
        _ => "Click where to go, or use WASD".to_owned(),
    }
}

fn leaf_of(chart: &Chart) -> &str {
    chart.children.iter().find(|child| child.is_active).map_or(&chart.name, leaf_of)
}

pub fn explore_bar(app: App) -> AnyView {
    let player = Player { app, moved: Trigger::new() };
    player.play(|explorer, studio| explorer.come_back(studio));
    input::listen(player);
    on_cleanup(move || {
        EXPLORER.with_borrow_mut(|kept| kept.iter_mut().for_each(|(_, explorer)| end_recording(explorer)));
        app.change(Studio::dismiss_cast);
    });

    let (sheet, shows_mesh) = (RwSignal::new(None::<Sheet>), RwSignal::new(false));
    let (status, charts) = (player.watch(status), player.watch(|explorer, _| explorer.game.charts()));
    let is_recording = player.watch(|explorer, _| explorer.recording.is_some());
    let button = |label: &'static str, help: &'static str, is_down: Signal<Option<bool>>, click: Box<dyn Fn()>| {
        let pressed = move || is_down.get().map(|is_down| is_down.to_string());
        view! { <button title=help aria-pressed=pressed on:click=move |_| click()>{label}</button> }
    };
    let opener = |label, help, this: Sheet| {
        let toggle = move || sheet.update(|open| *open = Some(this).filter(|_| *open != Some(this)));
        button(label, help, Signal::derive(move || Some(sheet.get() == Some(this))), Box::new(toggle))
    };
    let buttons = [
        button("Jump", "Or press Space", None.into(), Box::new(move || player.play(|it, _| it.jumps = true))),
        button(
            "Restart",
            "Take the mascot back to where it starts",
            None.into(),
            Box::new(move || player.play(Explorer::restart)),
        ),
        opener("States", "Show the state machines at work", Sheet::States),
        opener("Animation", "Switch and tune the procedural animation", Sheet::Animation),
        button(
            "Mesh",
            "Show the navigation mesh and the path",
            Signal::derive(move || Some(shows_mesh.get())),
            Box::new(move || shows_mesh.update(|shows| *shows ^= true)),
        ),
        button(
            "Record",
            "Start again and record a track for scumble render. Press again to download it",
            Signal::derive(move || Some(is_recording.get())),
            Box::new(move || player.toggle_recording()),
        ),
    ];
    let open_sheet = move || match sheet.get()? {
        Sheet::States => Some(sheets::states(charts)),
        Sheet::Animation => Some(untrack(|| sheets::animation(player))),
    };
    view! {
        <style>{include_str!("../../../../../static/styles/explore.css")}</style>
        {sheets::paths(player, shows_mesh)}
        <div class="explore" role="group" aria-label="Explore" data-state=move || leaf_of(&charts.read()[0]).to_owned()>
            {open_sheet}
            <div class="explore-bar"><p role="status">{status}</p>{buttons}</div>
        </div>
    }
    .into_any()
}
