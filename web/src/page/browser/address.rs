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
    let (lesson, step) = ids_in(scene).unzip();
    replace(&with(&[("scene", catalogue::scene_id(scene).ok()), ("lesson", lesson), ("step", step)]));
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
    _ = window().history().and_then(|history| history.replace_state_with_url(&history.state()?, "", Some(address)));
}

/// Notes on this entry of the browser's history which draft it shows, so that Back can return to it.
pub fn mark(scene: &str, draft_id: &str) {
    let mark = format!("{draft_id} {scene}");
    // Safari refuses more than 100 changes to the history in 10 seconds.
    let history = window().history().ok().filter(|_| marked_text().as_ref() != Some(&mark));
    history.map(|history| history.replace_state(&mark.into(), ""));
}

/// The scene and the draft's id that [`mark`] left.
pub fn marked() -> Option<(String, String)> {
    marked_text()?.split_once(' ').map(|(id, scene)| (scene.to_owned(), id.to_owned()))
}

fn marked_text() -> Option<String> {
    window().history().ok()?.state().ok()?.as_string()
}

/// What the key of a lesson's step starts with.
pub const KEY_START: &str = "lesson/";

/// The ids of a lesson and a step.
pub fn ids_in(key: &str) -> Option<(&str, &str)> {
    key.strip_prefix(KEY_START)?.rsplit_once('/')
}
