//! Opens files that were dropped on the page or picked. Nothing leaves the machine.

use std::time::Duration;

use leptos::prelude::*;
use leptos::task::spawn_local;
use scumble_studio::geometry::MAX_FILE_BYTES;
use scumble_studio::scene::{Files, MAX_PROJECT_BYTES, PROJECT_FILE, unpack};
use scumble_studio::shader::{MAX_SOURCE_BYTES, decode_text};
use web_sys::{File, FileList};

use super::app::{App, NoticeKind};
use super::checker;
use super::opening::{self, Opened};

pub fn open(app: App, list: Option<FileList>) {
    let files: Vec<File> =
        list.iter().flat_map(|list| (0..list.length()).filter_map(|index| list.get(index))).collect();
    let Some(first) = files.first() else { return };
    app.say(NoticeKind::Progress, format!("Opening {}…", first.name()));
    // The pause lets the notice be painted before importing takes the thread.
    let start =
        move || spawn_local(async move { open_all(app, &files).await.unwrap_or_else(|problem| app.warn(problem)) });
    set_timeout(start, Duration::from_millis(40));
}

fn stem_if(file: &File, extensions: &[&str]) -> Option<String> {
    let name = file.name();
    let (stem, extension) = name.rsplit_once('.')?;
    extensions.contains(&extension.to_lowercase().as_str()).then(|| stem.to_owned())
}

async fn open_all(app: App, files: &[File]) -> Result<(), String> {
    if let Some(file) = files.iter().find(|file| stem_if(file, &["scumble", "zip"]).is_some()) {
        let bytes = read(file, MAX_PROJECT_BYTES as usize).await?;
        opening::open(app, file.name(), true, async move { Opened::from_files(&unpack(&bytes)?).await });
        return Ok(());
    }
    if files.iter().any(|file| file.name() == PROJECT_FILE) {
        let mut loose = Files::new();
        for file in files {
            loose.insert(file.name(), read(file, MAX_FILE_BYTES).await?.into());
        }
        opening::open(app, "the project".to_owned(), true, async move { Opened::from_files(&loose).await });
        return Ok(());
    }
    let techniques: Vec<(String, &File)> =
        files.iter().filter_map(|file| Some((stem_if(file, &["wgsl"])?, file))).collect();
    let model = files.iter().find(|file| stem_if(file, &["glb", "gltf"]).is_some());
    if techniques.is_empty() && model.is_none() {
        return Err(format!(
            "Cannot open {}: the page takes models (.glb, .gltf), techniques (.wgsl) and projects (.scumble).",
            files[0].name()
        ));
    }
    if let Some(model) = model {
        open_model(app, model, files).await?;
    }
    app.notice.update(|notice| _ = notice.take_if(|notice| notice.kind == NoticeKind::Progress));
    for (id, file) in techniques {
        // UTF-16 takes twice the bytes of the text that the limit is for.
        let text = decode_text(&read(file, 2 * MAX_SOURCE_BYTES).await?);
        let source = checker::check(&text).await;
        app.flush_editor();
        app.add(|studio| studio.open_checked(&id, source));
    }
    Ok(())
}

/// The files that came with the model may be its buffers and textures.
async fn open_model(app: App, model: &File, files: &[File]) -> Result<(), String> {
    let mut sidecars = Vec::new();
    for file in files.iter().filter(|file| stem_if(file, &["bin", "png", "jpg", "jpeg"]).is_some()) {
        sidecars.push((file.name(), read(file, MAX_FILE_BYTES).await?));
    }
    let read_sidecar = |path: &str| {
        let found = sidecars.iter().find(|(name, _)| path.rsplit('/').next() == Some(name));
        found.map(|(_, bytes)| bytes.clone()).ok_or_else(|| "drop it together with the model".to_owned())
    };
    let bytes = read(model, MAX_FILE_BYTES).await?;
    let warnings = app.act(|studio| studio.show_model(&model.name(), &bytes, &read_sidecar)).unwrap_or_default();
    if !warnings.is_empty() {
        app.warn(format!("{}: {}.", model.name(), warnings.join("; ")));
    }
    Ok(())
}

async fn read(file: &File, limit: usize) -> Result<Vec<u8>, String> {
    if file.size() > limit as f64 {
        return Err(format!(
            "Cannot open {}: it is past the limit of {} MiB.",
            file.name(),
            limit as f64 / f64::from(1 << 20)
        ));
    }
    let buffer = wasm_bindgen_futures::JsFuture::from(file.array_buffer()).await;
    let buffer = buffer.map_err(|_| format!("Cannot open {}: the browser could not read it.", file.name()))?;
    Ok(js_sys::Uint8Array::new(&buffer).to_vec())
}
