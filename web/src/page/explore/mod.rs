//! The Explore tool: a bar over the picture, so that the code stays where it is.

mod input;
mod sheets;

use js_sys::Uint8Array;
use leptos::prelude::*;
use scumble_explore::machine::Chart;
use scumble_explore::navigation::Progress;
use scumble_explore::{ExploreTool, Explorer};
use scumble_studio::{Session, ToolKind};

use super::app::App;
use super::browser::glue;
use super::parts::parts;
use super::widgets::Toggle;
use super::wording::sentence;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Sheet {
    States,
    Animation,
}

/// The page's way to the Explore tool.
#[derive(Clone, Copy)]
struct Player {
    app: App,
}

impl Player {
    /// Any recording that has ended is downloaded.
    fn with_tool<T>(self, work: impl FnOnce(&mut ExploreTool, &mut Session) -> T) -> T {
        self.app.with_tools(|toolbox, session| {
            let tool = toolbox.get_or_add(ToolKind::Explore, || ExploreTool::new(glue::now));
            let result = work(tool, session);
            tool.take_recorded().into_iter().for_each(download);
            result
        })
    }

    /// The last value stays while the bar is on its way out, or reading would bring the mascot back.
    fn watch<T: Clone + PartialEq + Send + Sync + 'static>(
        self,
        read: impl Fn(&Explorer, &Session) -> T + Send + Sync + 'static,
    ) -> Memo<T> {
        Memo::new(move |last: Option<&T>| {
            self.app.read_view(|_| ());
            let kept = last.filter(|_| self.app.tool.get_untracked() != ToolKind::Explore).cloned();
            kept.unwrap_or_else(|| self.with_tool(|tool, session| read(tool.explorer(session), session)))
        })
    }

    /// Does what the player asked.
    fn play(self, action: impl FnOnce(&mut Explorer, &mut Session)) {
        self.with_tool(|tool, session| action(tool.play(session), session));
        self.app.change(|_| ());
    }

    fn toggle_recording(self) {
        self.play(|explorer, session| match explorer.recording.take() {
            Some(track) => download(track),
            None => explorer.record(session),
        });
    }
}

fn download(track: scumble_explore::Track) {
    glue::download("walk.track", Uint8Array::from(track.to_string().as_bytes()).into());
}

fn status(explorer: &Explorer, session: &Session) -> String {
    match (explorer.pilot.progress, explorer.game.shrines()) {
        _ if let Some(refusal) = session.paint_refusal() => sentence(&refusal),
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

parts! { explore::panel: fn(App) -> AnyView = explore_bar; }

fn explore_bar(app: App) -> AnyView {
    let player = Player { app };
    player.play(|_, _| ());
    input::listen(player);
    on_cleanup(move || player.with_tool(|tool, _| tool.end_recording()));

    let sheet = RwSignal::new(None::<Sheet>);
    let shows_mesh = RwSignal::new(false);
    let status = player.watch(status);
    let charts = player.watch(|explorer, _| explorer.game.charts());
    let is_recording = player.watch(|explorer, _| explorer.recording.is_some());
    let opener = move |label: &'static str, help: &'static str, this: Sheet| {
        let toggle = move |_| sheet.update(|open| *open = Some(this).filter(|_| *open != Some(this)));
        view! { <Toggle label help is_pressed=move || sheet.get() == Some(this) on_press=toggle /> }
    };
    let restart = move |_| player.play(Explorer::restart);
    let toggle_mesh = move |_| shows_mesh.update(|shows| *shows ^= true);
    let open_sheet = move || match sheet.get()? {
        Sheet::States => Some(sheets::states(charts)),
        Sheet::Animation => Some(untrack(|| sheets::animation(player))),
    };
    view! {
        <style>{include_str!("../../../../static/styles/explore.css")}</style>
        {sheets::paths(player, shows_mesh)}
        <div class="explore" role="group" aria-label="Explore" data-state=move || leaf_of(&charts.read()[0]).to_owned()>
            {open_sheet}
            <div class="explore-bar">
                <p role="status">{status}</p>
                <button title="Or press Space" on:click=move |_| player.play(|it, _| it.jumps = true)>"Jump"</button>
                <button title="Take the mascot back to where it starts" on:click=restart>"Restart"</button>
                {opener("States", "Show the state machines at work", Sheet::States)}
                {opener("Animation", "Switch and tune the procedural animation", Sheet::Animation)}
                <Toggle label="Mesh" help="Show the navigation mesh and the path" is_pressed=shows_mesh on_press=toggle_mesh />
                <Toggle
                    label="Record"
                    help="Start again and record a track for scumble render. Press again to download it"
                    is_pressed=is_recording
                    on_press=move |_| player.toggle_recording()
                />
            </div>
        </div>
    }
    .into_any()
}
