//! The dialogs and bars that the first frame does not need. Their code is fetched just after it.

use leptos::prelude::*;
use leptos::task::spawn_local;

use super::keys::KeyList;
use crate::page::app::{App, sentence};
use crate::page::drafts::dialog::Drafts;
use crate::page::drafts::share;
use crate::page::exporting::dialog::Export;
use crate::page::importing::loose_images;
use crate::page::inspector::material;
use crate::page::lessons::panel;
use crate::page::picture::brush_bar::BrushBar;
use crate::page::picture::{compare, performance, probe, prop_bar};
use crate::page::rooms::bar::RoomsBar;
use crate::page::rooms::plan;
use crate::page::stack::picker;
use crate::page::{build, parts};

#[derive(Clone)]
pub enum Panel {
    // A dialog opens when it is made, and again each time that it is asked for.
    Drafts(Trigger, Callback<()>),
    Export(Trigger),
    Keys(Trigger),
    Lessons(Trigger, Callback<()>),
    Performance(Trigger),
    Picker(Trigger),
    Share(Trigger),
    Brush,
    Build,
    BuildOverlay,
    BuildUp,
    Compare,
    LooseImages,
    Material(String),
    Plan,
    Probe,
    Prop,
    Rooms,
    Zones,
}

pub type PanelMaker = fn(App, Panel) -> AnyView;

pub fn make_panel(app: App, panel: Panel) -> AnyView {
    match panel {
        Panel::Drafts(asked, pick_files) => view! { <Drafts app asked pick_files /> }.into_any(),
        Panel::Export(asked) => view! { <Export app asked /> }.into_any(),
        Panel::Keys(asked) => view! { <KeyList app asked /> }.into_any(),
        Panel::Brush => view! { <BrushBar app tool=app.tool /> }.into_any(),
        Panel::Rooms => view! { <RoomsBar app /> }.into_any(),
        Panel::Lessons(asked, pick_files) => view! { <panel::LessonList app asked pick_files /> }.into_any(),
        Panel::Performance(asked) => view! { <performance::Performance app asked /> }.into_any(),
        Panel::Picker(asked) => view! { <picker::Picker app asked /> }.into_any(),
        Panel::Share(asked) => view! { <share::Share app asked /> }.into_any(),
        Panel::Build => view! { <build::BuildPanel app /> }.into_any(),
        Panel::BuildOverlay => view! { <build::Overlay app /> }.into_any(),
        Panel::Zones => view! { <build::ZonesBar app /> }.into_any(),
        Panel::BuildUp => view! { <compare::BuildUpBar app /> }.into_any(),
        Panel::Compare => view! { <compare::CompareBar app /> }.into_any(),
        Panel::Material(name) => view! { <material::MaterialBar app name /> }.into_any(),
        Panel::LooseImages => view! { <loose_images::LooseImages app /> }.into_any(),
        Panel::Plan => view! { <plan::PlanView app /> }.into_any(),
        Panel::Probe => view! { <probe::ProbeBar app /> }.into_any(),
        Panel::Prop => view! { <prop_bar::PropBar app /> }.into_any(),
    }
}

/// Shows a panel as soon as it can, or a dialog when it is first `asked` for.
#[component]
pub fn Later(app: App, panel: Panel, #[prop(optional)] asked: Option<Trigger>) -> impl IntoView {
    let maker = RwSignal::new(None::<PanelMaker>);
    let fetch = move || {
        spawn_local(async move {
            match parts::panel_maker().await {
                Ok(loaded) => _ = maker.try_maybe_update(|maker| (maker.replace(loaded).is_none(), ())),
                Err(error) => app.warn(sentence(&error)),
            }
        })
    };
    match asked {
        Some(asked) => _ = Effect::watch(move || asked.track(), move |(), _, _| fetch(), false),
        None => fetch(),
    }
    move || maker.get().map(|make| untrack(|| make(app, panel.clone())))
}

/// Explore is a part of its own, which is fetched only when it is chosen.
#[component]
pub fn LaterExplore(app: App) -> impl IntoView {
    let bar = RwSignal::new(None);
    spawn_local(async move {
        match parts::explore_bar().await {
            Ok(loaded) => _ = bar.try_set(Some(loaded)),
            Err(error) => app.warn(sentence(&error)),
        }
    });
    move || bar.get().map(|make| untrack(|| make(app)))
}
