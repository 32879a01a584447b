//! Thumbnails of texture slots, which take someone's own image, and the dialog that asks where a dropped one goes.

use std::sync::Arc;

use base64::Engine;
use leptos::html::Dialog;
use leptos::prelude::*;
use scumble_studio::geometry::Image;
use scumble_studio::scene::{MAX_FILES, Side};
use scumble_studio::shader::label_for;
use scumble_studio::{ImageSlot, Studio};
use web_sys::DragEvent;

use super::widgets::{self, Icon, IconButton, Modal, icon};
use crate::page::app::App;
use crate::page::errand::Errand;
use crate::page::loose_files::LooseFiles;
use crate::page::{files, glue};

/// What is in a slot, as a CSS image.
fn thumbnail(app: App, slot: Signal<ImageSlot>) -> Memo<Option<String>> {
    let image = Memo::new_with_compare(
        move |_| {
            app.read(|_| ());
            let slot = slot.get();
            app.quietly(|studio| studio.image_in(&slot)).filter(|image| image.pixels != [[0; 4]])
        },
        |old, new| old.map(address) != new.map(address),
    );
    Memo::new(move |_| {
        let png = Studio::thumbnail(&*image.get()?)?;
        Some(format!("url(data:image/png;base64,{})", base64::engine::general_purpose::STANDARD.encode(png)))
    })
}

fn address(image: &Option<Arc<Image>>) -> Option<usize> {
    image.as_ref().map(|image| Arc::as_ptr(image).addr())
}

/// Click it to pick an image, or drop one on it.
#[component]
pub fn ImageWell(app: App, place: Signal<ImageSlot>, name: String, hint: &'static str) -> impl IntoView {
    let picture = thumbnail(app, place);
    let take_drop = move |event: DragEvent| {
        event.prevent_default();
        if let Some(data) = event.data_transfer() {
            files::open(app, glue::dropped_files(&data, MAX_FILES), files::Aim::Slot(place.get_untracked()));
        }
    };
    view! {
        <button
            class="well"
            class:filled=move || picture.read().is_some()
            style:background-image=move || picture.get()
            aria-label=format!("Choose an image for {name}")
            title=format!("Choose or drop your own image. {hint}")
            on:click=move |_| files::pick_image(app, place.get_untracked())
            on:drop=take_drop
        >
            <Icon path=icon::PLUS />
        </button>
    }
}

#[component]
pub fn SlotChooser(app: App) -> impl IntoView {
    let dialog = NodeRef::<Dialog>::new();
    let LooseFiles { images, is_asking, .. } = app.loose;
    let asked_about =
        Memo::new(move |_| images.read().first().filter(|_| is_asking.get()).map(|(name, _)| name.clone()));
    let title = move || format!("Where should {} go?", asked_about.get().as_deref().unwrap_or("it"));
    // Closing the dialog passes over the image that it asks about. The others wait over the picture.
    let pass_over = move |_| {
        if asked_about.read_untracked().is_some() && dialog.get_untracked().is_some_and(|dialog| !dialog.open()) {
            is_asking.set(false);
            app.loose.take_image();
        }
    };
    let choose = move |slot: ImageSlot| {
        let Some((name, file)) = app.loose.take_image() else { return };
        if images.read_untracked().is_empty() {
            widgets::close(dialog);
        }
        if let ImageSlot::Technique { id, .. } = &slot {
            app.select(id.clone());
        }
        Errand::run(app, format!("Opening {name}"), async move |errand| {
            files::put_image(app, errand, &name, &file, &slot)
                .await
                .map_err(|cause| format!("cannot open {name}: {cause}"))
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
    let body = move || {
        asked_about.read().as_ref()?;
        let (slots, materials) = app.quietly(|studio| {
            (
                studio.image_slots(),
                studio.document().stage().visible_materials().into_iter().map(str::to_owned).collect::<Vec<_>>(),
            )
        });
        let material = RwSignal::new(
            app.material.get_untracked().map(|(name, _)| name).or(materials.first().cloned()).unwrap_or_default(),
        );
        let option = move |name: String| {
            let (value, label) = (name.clone(), label_for(&name));
            view! { <option value=value prop:selected=move || *material.read() == name>{label}</option> }
        };
        let side = move |side: Side, label: &'static str| {
            view! { <button on:click=move |_| choose(ImageSlot::Material { name: material.get_untracked(), side })>{label}</button> }
        };
        let has_materials = !materials.is_empty();
        widgets::open(dialog);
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
    view! { <Modal dialog title=Signal::derive(title) class="small" on_close=pass_over>{body}</Modal> }
}

/// The dropped images that nothing has taken.
#[component]
pub fn WaitingImages(app: App) -> impl IntoView {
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
