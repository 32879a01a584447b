//! The Build tool: its panel, which takes the place of the code, and what it draws over the picture.

mod areas;
mod assets;
mod dials;
mod overlay;
mod polygons;
mod profile;

use std::sync::Arc;

use leptos::ev;
use leptos::prelude::*;
use scumble_studio::building::{BuildMode, BuildTool};
use scumble_studio::scene::Imported;
use scumble_studio::{Key, Result, Session, ToolKind, Toolbox};

use super::app::App;
use super::parts::parts;
use super::widgets::{self, IconButton, Toggle, icon};
pub use areas::zones_bar;
pub use overlay::overlay_panel;

/// The page's way to the Build tool.
#[derive(Clone, Copy)]
struct Builder(App);

fn tool_in<'a>(toolbox: &'a mut Toolbox, session: &Session) -> &'a mut BuildTool {
    toolbox.get_or_add(ToolKind::Build, || BuildTool::new(session))
}

/// Loads the asset brush with a model, if that brush is in use. Returns whether it is.
pub fn paint_with(app: App, file: &str, model: &Arc<Imported>) -> bool {
    let builder = Builder(app);
    let is_in_use = untrack(|| app.is_building() && builder.read(|tool, _| tool.mode == BuildMode::Assets));
    is_in_use.then(|| builder.act_once(|tool, session| tool.paint_with(session, file, model.clone()))).is_some()
}

impl Builder {
    fn read<T>(self, read: impl FnOnce(&BuildTool, &Session) -> T) -> T {
        self.0.read_view(|_| ());
        self.0.with_tools(|toolbox, session| read(tool_in(toolbox, session), session))
    }

    /// Does what the user asked, and shows why if it cannot be done. Changes join as one step of history.
    fn act<T>(self, action: impl FnOnce(&mut BuildTool, &mut Session) -> Result<T>) -> Option<T> {
        self.0.use_tool(|toolbox, session| action(tool_in(toolbox, session), session))
    }

    fn act_once(self, action: impl FnOnce(&mut BuildTool, &mut Session) -> Result) {
        self.act(|tool, session| tool.in_one_step(session, action));
    }

    /// Ends the drag of a slider or of a profile's point.
    fn finish_drag(self) {
        self.act_once(|tool, session| {
            tool.editor.finish(session);
            Ok(())
        });
    }

    fn change(self, change: impl FnOnce(&mut BuildTool)) {
        self.act_once(|tool, _| {
            change(tool);
            Ok(())
        });
    }
}

parts! { panels::panel: fn(App) -> AnyView = |app| view! { <BuildPanel app /> }.into_any(); }

#[component]
fn BuildPanel(app: App) -> impl IntoView {
    let builder = Builder(app);
    widgets::on_window(ev::keydown, move |event| shortcut(app, &event));
    let tab = Memo::new(move |_| builder.read(|tool, _| tool.mode));
    let tab_button = move |(this, label): (BuildMode, &'static str)| {
        let choose = move |_| builder.change(|tool| tool.switch_to(this));
        view! { <Toggle label is_pressed=move || tab.get() == this on_press=choose /> }
    };
    let body = move || {
        app.drafts.scene.track();
        let tab = tab.get();
        untrack(|| match tab {
            BuildMode::Assets => assets::panel(builder),
            BuildMode::Polygons => polygons::panel(builder),
            BuildMode::Areas => areas::panel(builder),
        })
    };
    view! {
        <section class="build" aria-label="Build">
            <header>
                <div role="group" aria-label="What to build">
                    {[(BuildMode::Assets, "Assets"), (BuildMode::Polygons, "Polygons"), (BuildMode::Areas, "Areas")].map(tab_button)}
                </div>
                <IconButton path=icon::CLOSE label="Back to the code" on_press=move |_| app.stop_building() />
            </header>
            {body}
        </section>
    }
}

/// These work wherever the focus is, because the pointer is usually over the picture without having clicked it.
fn shortcut(app: App, event: &web_sys::KeyboardEvent) {
    let is_typing =
        widgets::has_dialog() || widgets::is_within(event, ".cm-editor, input[type=text], textarea, select");
    let is_shortcut =
        |key: &Key| matches!(key, Key::Character('r' | 't' | 'f' | 'e' | 'a') | Key::Delete | Key::Escape);
    if let Some(key) = widgets::key_of(event).filter(|key| !is_typing && is_shortcut(key))
        && app.use_tool(|toolbox, session| toolbox.key_down(session, key, false)) != Some(false)
    {
        event.prevent_default();
    }
}
