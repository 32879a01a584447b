//! The page's address, which follows the scene so that reloading gives the same one.

use leptos::prelude::window;
use scumble_studio::catalogue;
use web_sys::UrlSearchParams;

fn parameters() -> Option<UrlSearchParams> {
    UrlSearchParams::new_with_str(&window().location().search().ok()?).ok()
}

pub fn query(name: &str) -> Option<String> {
    parameters()?.get(name)
}

pub fn whole() -> String {
    window().location().href().unwrap_or_default()
}

/// With no query or fragment.
pub fn of_page() -> String {
    whole().split(['?', '#']).next().unwrap_or_default().to_owned()
}

/// This also drops any link, whose project has been left or has become a draft.
pub fn follow(scene: &str) {
    let Some(query) = parameters() else { return };
    match catalogue::scene_id(scene) {
        Ok(id) => query.set("scene", id),
        Err(_) => query.delete("scene"),
    }
    replace(format!("{}?{}", of_page(), query.to_string()).trim_end_matches('?'));
}

pub fn replace(address: &str) {
    _ = window()
        .history()
        .map(|history| history.replace_state_with_url(&wasm_bindgen::JsValue::NULL, "", Some(address)));
}
