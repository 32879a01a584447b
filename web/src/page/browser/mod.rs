//! What the browser offers: the address, the canvas, files, the glue, and the preferences for quality and less motion.

pub mod address;
pub mod blobs;
pub mod canvas;
pub mod glue;
pub mod quality;

pub fn reduces_motion() -> bool {
    let query = leptos::prelude::window().match_media("(prefers-reduced-motion: reduce)");
    query.ok().flatten().is_some_and(|query| query.matches())
}

pub fn remove_splash() {
    leptos::prelude::document().get_element_by_id("splash").inspect(|splash| splash.remove());
}
