//! The dialog that asks where each dropped image goes, and the bar in which the others wait.

use leptos::html::Dialog;
use leptos::prelude::*;
use scumble_studio::ImageSlot;
use scumble_studio::scene::Side;
use scumble_studio::shader::label_for;

use super::files;
use super::images::thumbnail;
use crate::page::app::{App, LooseFiles};
use crate::page::parts::parts;
use crate::page::widgets::{self, IconButton, Modal, icon};

parts! { panels::panel: fn(App) -> AnyView = |app| view! { <WaitingImages app /> <SlotChooser app /> }.into_any(); }

#[component]
fn SlotChooser(app: App) -> impl IntoView {
    let dialog = NodeRef::<Dialog>::new();
    let LooseFiles { images, is_asking, .. } = app.loose;
    let asked_about =
        Memo::new(move |_| images.read().first().filter(|_| is_asking.get()).map(|(name, _)| name.clone()));
    let title = move || {
        let count = Some(images.read().len()).filter(|count| *count > 1).map(|count| format!(" (1 of {count})"));
        format!("Where should {} go?{}", asked_about.get().as_deref().unwrap_or("it"), count.unwrap_or_default())
    };
    // Once the dialog is closed, the images wait over the picture.
    let stop_asking = move |_| _ = dialog.get_untracked().filter(|dialog| !dialog.open()).map(|_| is_asking.set(false));
    let choose = move |slot: ImageSlot| {
        let Some((name, file)) = app.loose.take_image() else { return };
        if images.read_untracked().is_empty() {
            widgets::close(dialog);
        }
        if let ImageSlot::Technique { id, .. } = &slot {
            app.select(id.clone());
        }
        app.run_task(format!("Opening {name}"), async move |task| {
            let put = files::put_image(app, task, &name, &file, &slot).await;
            put.map_err(|cause| format!("cannot open {name}: {cause}"))
        });
    };
    let choice = move |(slot, [owner, label]): (ImageSlot, [String; 2])| {
        let picture = thumbnail(app, Signal::stored(slot.clone()));
        view! {
            <button on:click=move |_| choose(slot.clone())>
                <i class="well" style:background-image=move || picture.get()></i>
                <strong>{owner}</strong>
                " "
                <span>{label}</span>
            </button>
        }
    };
    Effect::new(move || _ = asked_about.read().is_some().then(|| widgets::open(dialog)));
    let body = move || {
        asked_about.read().as_ref()?;
        let slots = app.with_studio(|studio| studio.image_slots());
        let materials: Vec<String> =
            app.quietly(|session| session.scene().visible_materials().into_iter().map(str::to_owned).collect());
        let in_hand = app.material.get_untracked().map(|(name, _)| name);
        let material = RwSignal::new(in_hand.or(materials.first().cloned()).unwrap_or_default());
        let option = move |name: String| {
            let value = name.clone();
            let label = label_for(&name);
            view! { <option value=value prop:selected=move || *material.read() == name>{label}</option> }
        };
        let side = move |side: Side, label: &'static str| {
            view! { <button on:click=move |_| choose(ImageSlot::Material { name: material.get_untracked(), side })>{label}</button> }
        };
        let has_materials = !materials.is_empty();
        Some(view! {
            <div class="destinations">{slots.into_iter().map(choice).collect_view()}</div>
            <div class="actions" hidden=!has_materials>
                <label>
                    "Or on the material"
                    <select on:change=move |event| material.set(event_target_value(&event))>
                        {materials.into_iter().map(option).collect_view()}
                    </select>
                </label>
                {side(Side::Light, "In the light")}
                {side(Side::Shadow, "In shadow")}
            </div>
        })
    };
    view! { <Modal dialog title=Signal::derive(title) class="small" on_close=stop_asking>{body}</Modal> }
}

/// The dropped images that nothing has taken.
#[component]
fn WaitingImages(app: App) -> impl IntoView {
    let LooseFiles { images, is_asking, .. } = app.loose;
    let words = move || match &images.read()[..] {
        [] => String::new(),
        [(only, _)] => format!("{only} is not used yet."),
        [(first, _), others @ ..] => format!("{first} and {} more are not used yet.", others.len()),
    };
    view! {
        <Show when=move || !is_asking.get() && !images.read().is_empty()>
            <div class="bar" role="group" aria-label="Unused images">
                <p>{words}</p>
                <button on:click=move |_| is_asking.set(true)>"Choose where"</button>
                <IconButton path=icon::CLOSE label="Leave them out" on_press=move |_| images.set(Vec::new()) />
            </div>
        </Show>
    }
}
