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
    let ids = super::course::ids_in(scene);
    let values =
        [("scene", catalogue::scene_id(scene).ok()), ("lesson", ids.map(|ids| ids.0)), ("step", ids.map(|ids| ids.1))];
    replace(&with(&values));
}

/// The address with some parameters set or removed, and no fragment.
pub fn with(values: &[(&str, Option<&str>)]) -> String {
    let Some(query) = parameters() else { return of_page() };
    for (name, value) in values {
        value.map_or_else(|| query.delete(name), |value| query.set(name, value));
    }
    format!("{}?{}", of_page(), query.to_string()).trim_end_matches('?').to_owned()
}

pub fn fragment() -> String {
    window().location().hash().unwrap_or_default()
}

pub fn replace(address: &str) {
    _ = window()
        .history()
        .map(|history| history.replace_state_with_url(&wasm_bindgen::JsValue::NULL, "", Some(address)));
}
