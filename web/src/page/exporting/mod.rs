//! Saves pictures, loops and code. Each is made from a copy of the document, so work can go on meanwhile.

mod dialog;

use glam::UVec2;
use js_sys::{Array, Uint8Array};
use scumble_studio::geometry::Image;
use scumble_studio::{Error, Export, Film, Studio, Target};
use wasm_bindgen::JsValue;

use super::app::{App, NoticeKind};
use super::browser::canvas::while_polling;
use super::browser::glue::{self, words_of};
use super::parts::{Work, parts};
use super::tasks::Task;
use super::wording::{sentence, words};
pub use dialog::export_dialog;

/// A file to hand out: its extension, its bytes, and what is worth saying about it.
type Made = (String, JsValue, Vec<String>);

fn pixels(picture: &Image) -> Uint8Array {
    Uint8Array::from(picture.bytes())
}

fn save(app: App, what: &'static str, make: impl AsyncFnOnce(&mut Studio, &Task) -> Result<Made, String> + 'static) {
    app.flush_editor();
    let mut studio = app.with_studio(|studio| studio.detached());
    app.run_task(format!("Making the {what}"), async move |task| {
        // The pause lets the progress bar be painted first.
        glue::pause(40).await;
        let made = while_polling(studio.gpu().clone(), make(&mut studio, task)).await;
        let (extension, bytes, notices) = made.map_err(|cause| format!("cannot make the {what}: {cause}"))?;
        task.reach(1.0)?;
        glue::download(&format!("{}{extension}", studio.file_stem()), bytes);
        if !notices.is_empty() {
            app.say(NoticeKind::Plain, notices.iter().map(sentence).collect::<Vec<_>>().join(" "));
        }
        Ok(())
    });
}

pub fn save_picture(app: App, size: UVec2) {
    save(app, "picture", async move |studio, task| {
        let mut exposure = studio.expose(size).await.map_err(words)?;
        let picture = loop {
            task.reach(0.05 + 0.8 * exposure.progress())?;
            if let Some(picture) = exposure.step(studio).await.map_err(words)? {
                break pixels(&picture);
            }
        };
        task.reach(0.85)?;
        task.call("fetch_code", ["encoders".into()]).await?;
        let png = task.call("encode_png", [size.x.into(), size.y.into(), picture.into()]).await?;
        Ok((".png".to_owned(), png, exposure.notice.into_iter().collect()))
    });
}

/// Hands each frame to `keep` with its number, and returns any notice.
async fn shoot(
    studio: &mut Studio,
    task: &Task,
    (film, size): (Film, UVec2),
    keep: impl AsyncFn(u32, Uint8Array) -> Result<(), String>,
) -> Result<Vec<String>, String> {
    // They are not part of the document, so they would stand frozen.
    studio.session.dismiss_figures();
    let mut reel = studio.load_reel(film, size).await.map_err(words)?;
    let numbers = reel.numbers();
    for number in numbers.clone() {
        task.reach(number as f32 / numbers.len() as f32)?;
        if let Some(picture) = reel.frame(studio, number).await.map_err(words)? {
            keep(number, pixels(&picture)).await?;
        }
    }
    Ok(reel.notice().map(str::to_owned).into_iter().collect())
}

pub fn save_gif(app: App, film: Film, size: UVec2) {
    save(app, "GIF", async move |studio, task| {
        task.call("fetch_code", ["encoders".into()]).await?;
        let fps = film.fps;
        let keep = async |number: u32, pixels: Uint8Array| {
            let inputs = [size.x.into(), size.y.into(), pixels.into(), number.into(), fps.into()];
            task.call("add_to_gif", inputs).await.map(drop)
        };
        let notices = shoot(studio, task, (film, size), keep).await?;
        Ok((".gif".to_owned(), task.call("finish_gif", []).await?, notices))
    });
}

pub fn save_video(app: App, film: Film, size: UVec2) {
    // Video keeps colour for blocks of two by two pixels.
    let size = (size / 2 * 2).max(UVec2::splat(2));
    save(app, "video", async move |studio, task| {
        let video = glue::begin_video(size.x, size.y, film.fps).await.map_err(words_of)?;
        let keep = async |_, pixels| video.add(pixels).await.map_err(words_of);
        let notices = shoot(studio, task, (film, size), keep).await.inspect_err(|_| video.cancel())?;
        Ok((format!(".{}", video.extension()), video.finish().await.map_err(words_of)?, notices))
    });
}

type Exporter = for<'a> fn(&'a mut Studio, Target) -> Work<'a, Result<Export, Error>>;

parts! { exporters::exporter: Exporter = |studio, target| Box::pin(studio.export(target)); }

pub fn save_code(app: App, target: Target) {
    save(app, "export", async move |studio, task| {
        let export = exporter().await?(studio, target).await.map_err(words)?;
        let contents: Array = export.files.values().map(|bytes| Uint8Array::from(&bytes[..])).collect();
        if target == Target::Glb && export.files.len() == 1 {
            return Ok((".glb".to_owned(), contents.get(0), export.notices));
        }
        task.reach(0.6)?;
        let names: Array = export.files.keys().map(JsValue::from).collect();
        let zip = task.call("pack_files", [names.into(), contents.into()]).await?;
        let notices = match export.notices.len() {
            count @ 3.. if target != Target::Glb => {
                vec![format!("{count} techniques are left out or written as WGSL. README.md lists them")]
            }
            _ => export.notices,
        };
        Ok((format!("-{}.zip", target.name()), zip, notices))
    });
}
