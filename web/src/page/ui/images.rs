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

use super::widgets::{self, Icon, Modal, icon};
use crate::page::app::App;
use crate::page::errand::Errand;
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
            files::open(app, glue::dropped_files(&data, MAX_FILES), Some(place.get_untracked()));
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
    let title = move || format!("Where should {} go?", app.loose_image.read().as_ref().map_or("it", |(name, _)| name));
    let choose = move |slot: ImageSlot| {
        widgets::close(dialog);
        let Some((name, file)) = app.loose_image.get_untracked() else { return };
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
        app.loose_image.read().as_ref()?;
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
    view! { <Modal dialog title=Signal::derive(title) class="small">{body}</Modal> }
}
