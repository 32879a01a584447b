//! Thumbnails of texture slots, which take someone's own image.

use std::sync::Arc;

use leptos::prelude::*;
use scumble_studio::ImageSlot;
use scumble_studio::geometry::Image;
use scumble_studio::scene::MAX_FILES;
use web_sys::DragEvent;

use super::files;
use crate::page::app::App;
use crate::page::browser::glue;
use crate::page::widgets::{Icon, icon};

/// What is in a slot, as a CSS image.
pub fn thumbnail(app: App, slot: Signal<ImageSlot>) -> Memo<Option<String>> {
    let image = Memo::new_with_compare(
        move |_| {
            app.read_look(|_| ());
            let slot = slot.get();
            app.with_studio(|studio| studio.image_in(&slot)).filter(|image| image.pixels != [[0; 4]])
        },
        |old, new| old.map(address) != new.map(address),
    );
    Memo::new(move |_| Some(format!("url({})", scumble_studio::thumbnail(&*image.get()?).data_url())))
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
