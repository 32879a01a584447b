//! The generated textures that have been made so far. Making one is slow and always gives the same image, so every
//! renderer in the program shares them.

use std::sync::{Arc, OnceLock};

use scumble_geometry::{GENERATED_TEXTURES, Image, generate_texture};

type Slot = OnceLock<Option<Arc<Image>>>;

fn slot(name: &str) -> Option<&'static Slot> {
    static SLOTS: [Slot; GENERATED_TEXTURES.len()] = [const { OnceLock::new() }; _];
    SLOTS.get(GENERATED_TEXTURES.iter().position(|known| *known == name)?)
}

/// Makes the texture if need be. `None` if no generated texture has this name.
pub fn get(name: &str) -> Option<Arc<Image>> {
    slot(name)?.get_or_init(|| generate_texture(name).map(Arc::new)).clone()
}

pub fn is_made(name: &str) -> bool {
    slot(name).is_some_and(|slot| slot.get().is_some())
}

/// Takes a texture that a worker has made.
pub fn supply(name: &str, image: Image) {
    if let Some(slot) = slot(name) {
        slot.get_or_init(|| Some(Arc::new(image)));
    }
}
