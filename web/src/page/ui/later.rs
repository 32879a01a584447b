//! The dialogs and bars that the first frame does not need. Their code is fetched just after it.

use leptos::prelude::*;
use leptos::task::spawn_local;

use super::{
    build, compare, drafts, export, lesson, loose_images, material, performance, picker, plan, probe, prop_bar, share,
};
use crate::page::app::{App, sentence};
use crate::page::parts;

#[derive(Clone)]
pub enum Panel {
    // A dialog opens when it is made, and again each time that it is asked for.
    Drafts(Trigger, Callback<()>),
    Export(Trigger),
    Lessons(Trigger, Callback<()>),
    Performance(Trigger),
    Picker(Trigger),
    Share(Trigger),
    Build,
    BuildOverlay,
    BuildUp,
    Compare,
    LooseImages,
    Material(String),
    Plan,
    Probe,
    Prop,
    Zones,
}

pub type PanelMaker = fn(App, Panel) -> AnyView;

pub fn make_panel(app: App, panel: Panel) -> AnyView {
    match panel {
        Panel::Drafts(asked, pick_files) => view! { <drafts::Drafts app asked pick_files /> }.into_any(),
        Panel::Export(asked) => view! { <export::Export app asked /> }.into_any(),
        Panel::Lessons(asked, pick_files) => view! { <lesson::LessonList app asked pick_files /> }.into_any(),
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

/// Runs `open` once the dialog is on the page, and whenever it is asked for again.
pub fn when_asked(asked: Trigger, open: impl Fn() + 'static) {
    Effect::new(move || {
        asked.track();
        untrack(&open);
    });
}
