//! Starts the page: reads its address, finds a GPU, opens the scene and mounts the interface.

mod app;
mod canvas;
mod files;
mod frame_loop;
mod glue;
mod ui;

use leptos::prelude::*;
use scumble_studio::{Studio, catalogue};

use app::App;
use canvas::{Backend, Canvas};

pub fn start() {
    std::panic::set_hook(Box::new(|panic| {
        console_error_panic_hook::hook(panic);
        let advice = "This is a bug in Scumble. Copy any code that you want to keep, then reload the page.";
        glue::show_failure("Scumble has stopped", advice, &panic.to_string());
    }));
    wasm_bindgen_futures::spawn_local(open());
}

async fn open() {
    let mut warnings = Vec::new();
    let asked_for = query("backend");
    let backend = asked_for.as_deref().and_then(Backend::named);
    let canvas = match Canvas::open(backend).await {
        Ok(canvas) => canvas,
        Err(causes) => {
            let advice = "Scumble draws with WebGPU or WebGL2, and this browser offers neither. Switch on hardware \
                          acceleration in its settings, or open this page in a recent Chrome, Edge, Firefox or Safari.";
            return glue::show_failure("This browser cannot draw the picture", advice, &causes);
        }
    };
    if let Some(name) = asked_for.filter(|_| backend != Some(canvas.backend)) {
        warnings
            .push(format!("The back end “{name}” is not available here, so the page uses {}.", canvas.backend.title()));
    }

    let id =
        catalogue::scene_id(query("scene").as_deref().unwrap_or(catalogue::DEFAULT_SCENE)).unwrap_or_else(|error| {
            warnings.push(app::sentence(&error));
            catalogue::DEFAULT_SCENE
        });
    let mut studio = match catalogue::scene(id) {
        Ok(document) => Studio::new(&canvas.gpu, document),
        Err(error) => {
            return glue::show_failure("The scene has a mistake", "Mend it and save the file.", &error.to_string());
        }
    };
    let reduces_motion =
        window().match_media("(prefers-reduced-motion: reduce)").ok().flatten().is_some_and(|query| query.matches());
    studio.clock.is_paused = query("safe").is_some() || reduces_motion;

    mount_to_body(move || {
        let app = App::new(studio);
        if !warnings.is_empty() {
            app.warn(warnings.join(" "));
        }
        let (element, backend) = (canvas.element.clone(), canvas.backend);
        frame_loop::start(app, canvas);
        view! { <ui::Page app canvas=element backend scene=id /> }
    });
}

fn query(name: &str) -> Option<String> {
    web_sys::UrlSearchParams::new_with_str(&window().location().search().ok()?).ok()?.get(name)
}
