//! Has users' text checked, and textures painted, by another instance of this program, in a worker. web/glue/checker.ts runs it.

use scumble_studio::generated;
use scumble_studio::geometry::Image;
use scumble_studio::language;
use scumble_studio::scene::Source;
use wasm_bindgen::prelude::*;

use wasm_bindgen_futures::JsFuture;

use crate::page::browser::glue;

pub async fn check(text: &str) -> Source {
    let words = |value: JsValue| value.as_string().unwrap_or_default();
    let verdict = glue::check_text(text).await.map(words).map_err(words);
    language::read_verdict(text, verdict.as_deref().map_err(String::as_str))
}

/// The work begins at once. Any that have been ordered already are not painted again.
pub fn order_textures(names: &[&str]) {
    glue::order_textures(names.iter().map(|&name| name.to_owned()).collect());
}

/// Waits for some that have been ordered, and keeps them for drawing. With no worker, the renderer makes them itself.
pub async fn take_textures(names: &[&str]) {
    for name in names {
        if let Some(image) = take_texture(name).await {
            generated::supply(name, image);
        }
    }
}

async fn take_texture(name: &str) -> Option<Image> {
    let parts = js_sys::Array::from(&JsFuture::from(glue::take_texture(name)).await.ok()?);
    let [width, height] = [0, 1].map(|index| parts.get(index).as_f64().unwrap_or_default() as u32);
    let bytes = parts.get(2).dyn_into::<js_sys::Uint8Array>().ok()?.to_vec();
    Some(super::worker::image(width, height, &bytes))
}
