//! The Build tool: its panel, which takes the place of the code, and what it draws over the picture.

mod areas;
mod assets;
mod dials;
mod input;
mod overlay;
mod polygons;
mod profile;

use std::cell::RefCell;

use leptos::prelude::*;
use scumble_studio::building::{AssetBrush, PolygonEditor};
use scumble_studio::{Error, Studio};

use super::widgets::{IconButton, icon};
use crate::page::app::App;
pub use areas::ZonesBar;
pub use overlay::Overlay;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Tab {
    Assets,
    Polygons,
    Areas,
}

struct Tools {
    /// The scene that they were set up for.
    scene: String,
    tab: Tab,
    brush: AssetBrush,
    editor: PolygonEditor,
    /// The place in the palette whose settings are on show, and the chosen point of a profile.
    slot: usize,
    profile_point: usize,
}

thread_local! {
    /// They outlast the panel, so that putting the tool down forgets nothing.
    static TOOLS: RefCell<Option<Tools>> = const { RefCell::new(None) };
}

/// The studio together with the tools.
#[derive(Clone, Copy)]
struct Builder(App);

impl Builder {
    fn with_tools<T>(self, studio: &Studio, work: impl FnOnce(&mut Tools) -> T) -> T {
        let scene = self.0.desks.scene.get_untracked();
        TOOLS.with_borrow_mut(|tools| {
            tools.take_if(|tools| tools.scene != scene);
            work(tools.get_or_insert_with(|| {
                let (document, seed) = (studio.document(), studio.document().set.placed.len() as u64);
                let tab = if document.set.polygons.is_empty() { Tab::Assets } else { Tab::Polygons };
                let (brush, editor) = (AssetBrush::new(document, seed), PolygonEditor::default());
                Tools { scene, tab, brush, editor, slot: 0, profile_point: 0 }
            }))
        })
    }

    fn read<T>(self, read: impl FnOnce(&Tools, &Studio) -> T) -> T {
        self.0.read(|studio| self.with_tools(studio, |tools| read(tools, studio)))
    }

    /// Does what the user asked, and shows why if it cannot be done. Changes join as one step of history.
    fn act<T>(self, action: impl FnOnce(&mut Tools, &mut Studio) -> Result<T, Error>) -> Option<T> {
        self.0.act(|studio| {
            self.with_tools(studio, |_| ());
            TOOLS.with_borrow_mut(|tools| tools.as_mut().map(|tools| action(tools, studio)).transpose())
        })?
    }

    /// The same in one step, after which the ghosts and the ripples are brought up to date.
    fn act_once(self, action: impl FnOnce(&mut Tools, &mut Studio) -> Result<(), Error>) {
        self.act(|tools, studio| {
            let set = studio.document().set.clone();
            let outcome = action(tools, studio);
            // A key may be pressed in the middle of a stroke.
            if tools.brush.is_down() {
                tools.brush.refresh(studio)
            } else {
                tools.brush.release(studio)
            }
            (!studio.document().set.shares_polygons_with(&set)).then(|| studio.restart_fields());
            outcome
        });
    }

    /// Ends the drag of a slider or of a profile's point.
    fn finish_drag(self) {
        self.act_once(|tools, studio| {
            tools.editor.finish(studio);
            Ok(())
        });
    }

    fn change(self, change: impl FnOnce(&mut Tools)) {
        self.act_once(|tools, _| {
            change(tools);
            Ok(())
        });
    }
}

#[component]
pub fn BuildPanel(app: App) -> impl IntoView {
    let builder = Builder(app);
    input::listen(builder);
    let tab = Memo::new(move |_| builder.read(|tools, _| tools.tab));
    let tab_button = move |(this, name): (Tab, &'static str)| {
        let choose = move |_| {
            builder.change(|tools| {
                tools.tab = this;
                tools.editor.armed = None;
            })
        };
        view! { <button aria-pressed=move || (tab.get() == this).to_string() on:click=choose>{name}</button> }
    };
    let body = move || match (tab.get(), app.desks.scene.track()).0 {
        Tab::Assets => untrack(|| assets::panel(builder)),
        Tab::Polygons => untrack(|| polygons::panel(builder)),
        Tab::Areas => untrack(|| areas::panel(builder)),
    };
    view! {
        <section class="build" aria-label="Build">
            <header>
                <div role="group" aria-label="What to build">
                    {[(Tab::Assets, "Assets"), (Tab::Polygons, "Polygons"), (Tab::Areas, "Areas")].map(tab_button)}
                </div>
                <IconButton path=icon::CLOSE label="Back to the code" on_press=move |_| app.stop_building() />
            </header>
            {body}
        </section>
    }
}
