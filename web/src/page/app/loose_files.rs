//! Dropped files that have no place yet: images to be put somewhere, and a model that waits for the rest of its files.

use leptos::prelude::*;
use web_sys::Blob;

use crate::page::browser::blobs::Arrivals;

#[derive(Clone, Copy, Default)]
pub struct LooseFiles {
    /// With their names, in the order in which they are asked about.
    pub images: RwSignal<Vec<(String, Blob)>, LocalStorage>,
    /// Whether the dialog is asking where the first of them goes.
    pub is_asking: RwSignal<bool>,
    /// The files of a model that could not be opened without another.
    pub unopened: StoredValue<Arrivals, LocalStorage>,
}

impl LooseFiles {
    /// The newest drop comes first.
    pub fn add_images(self, images: Vec<(String, Blob)>, asks: bool) {
        if !images.is_empty() {
            self.images.update(|waiting| {
                waiting.retain(|(name, _)| images.iter().all(|(new, _)| new != name));
                waiting.splice(..0, images);
            });
            self.is_asking.set(asks);
        }
    }

    pub fn take_image(self) -> Option<(String, Blob)> {
        self.images.try_update(|images| (!images.is_empty()).then(|| images.remove(0))).flatten()
    }
}
