//! Draws the first frame in the splash's frame, before the interface has been fetched.

use std::sync::atomic::Ordering;

use leptos::prelude::document;
use scumble_studio::{Pacer, Project, Studio, catalogue};

use super::browser::canvas::{Canvas, compile_politely, poll};
use super::browser::{glue, quality};
use super::tasks::checker;

/// Sets the worker painting a scene's textures, while the page is still reading that scene.
pub fn order_textures(scene: &str) {
    checker::order_textures(&Project::likely_textures(&catalogue::scene_files(scene)));
}

/// Returns whether a frame is on show. If the device will not draw one, the frame loop meets the same fault and deals with it.
pub async fn show(studio: &mut Studio, canvas: &mut Canvas) -> bool {
    // A hidden tab draws nothing, and its interface should be ready when someone comes to it.
    let Some(holder) = document().query_selector("#splash .holder").ok().flatten().filter(|_| !document().hidden())
    else {
        return false;
    };
    let textures = studio.missing_textures();
    checker::order_textures(&textures);
    // The worker is given its job, and the browser gets a turn, before the shaders take the thread.
    glue::pause(0).await;
    while let Some(build) = studio.begin_build() {
        if studio.finish_build(compile_politely(build).await).is_err() {
            studio.move_to(&canvas.gpu);
            return false;
        }
    }
    checker::take_textures(&textures).await;
    let mut pacer = Pacer::default();
    pacer.fixed = quality::stored();
    canvas.scale = pacer.scale();
    _ = holder.append_child(&canvas.element);
    canvas.present(|target| studio.draw(target, pacer.limits()));

    let is_done = canvas.watch_work();
    while !is_done.load(Ordering::Relaxed) && canvas.check().is_ok() {
        glue::pause(4).await;
        poll(&canvas.gpu);
    }
    canvas.check().is_ok()
}
