//! Opens files that were dropped on the page or picked. Nothing leaves the machine.

use std::collections::BTreeMap;
use std::sync::Arc;

use js_sys::{Array, Promise, Uint8Array};
use leptos::prelude::*;
use leptos::task::spawn_local;
use scumble_lesson::{MAX_PACK_BYTES, has_lessons};
use scumble_studio::scene::{
    Files, IMAGE_EXTENSIONS, MAX_FILES, MAX_PROJECT_BYTES, MODEL_EXTENSIONS, has_extension, is_clutter, main_model,
    project_among,
};
use scumble_studio::shader::{MAX_SOURCE_BYTES, decode_text};
use scumble_studio::{ImageSlot, Studio};
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::Blob;

use super::app::{App, Input, NoticeKind, sentence};
use super::course::{self, library};
use super::errand::Errand;
use super::opened::Opened;
use super::opening;
use super::{checker, glue};

/// Files by their paths, not yet read.
pub type Arrivals = BTreeMap<String, Blob>;

/// Opens the files that a promise from the glue gives. An image goes into `slot`, if there is one.
pub fn open(app: App, arriving: Promise, slot: Option<ImageSlot>) {
    spawn_local(async move {
        let Ok(list) = JsFuture::from(arriving).await else {
            return app.warn("The browser could not read that folder.".to_owned());
        };
        let pairs = Array::from(&list).into_iter().map(|pair| Array::from(&pair));
        let files: Arrivals =
            pairs.filter_map(|pair| Some((pair.get(0).as_string()?, pair.get(1).unchecked_into()))).collect();
        let Some(first) = main_model(files.keys().map(String::as_str)).or(files.keys().next().map(String::as_str))
        else {
            return;
        };
        let name = file_name(first).to_owned();
        app.notice.set(None);
        Errand::run(app, format!("Opening {name}"), async move |errand| {
            open_all(app, errand, files, slot).await.map_err(|cause| format!("cannot open {name}: {cause}"))
        });
    });
}

pub fn pick_folder(app: App) {
    open(app, glue::pick_files(None), None);
}

pub fn pick_image(app: App, slot: ImageSlot) {
    open(app, glue::pick_files(Some(".png,.jpg,.jpeg,.webp")), Some(slot));
}

fn file_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

pub fn blob_of(bytes: &Uint8Array) -> Blob {
    Blob::new_with_u8_array_sequence(&Array::of1(bytes)).unwrap_or_else(JsValue::unchecked_into)
}

async fn open_all(app: App, errand: &Errand, mut files: Arrivals, slot: Option<ImageSlot>) -> Result<(), String> {
    let has_model = main_model(files.keys().map(String::as_str)).is_some();
    let zipped = files.iter().find(|(path, _)| has_extension(path, &["scumble", "zip"]) && !has_model);
    let title = zipped.map_or("the project", |(path, _)| file_name(path)).to_owned();
    if let Some((_, zip)) = zipped {
        let unzipped = Array::from(&errand.call("unzip_file", [zip.into()]).await?).to_vec();
        let pairs = unzipped
            .as_chunks()
            .0
            .iter()
            .filter_map(|[path, bytes]| Some((path.as_string()?, blob_of(bytes.unchecked_ref()))));
        files = pairs.collect();
    }
    files.retain(|path, _| !is_clutter(path));
    if files.len() > MAX_FILES {
        return Err(format!("it is past the limit of {MAX_FILES} files"));
    }
    if has_lessons(files.keys()) {
        return open_lessons(app, title.rsplit_once('.').map_or("lesson", |(stem, _)| stem), files).await;
    }
    if let Ok(project) = project_among(files.clone()) {
        return open_project(app, title, project).await;
    }
    let of_kind =
        |extensions: &[&str]| -> Vec<_> { files.iter().filter(|(path, _)| has_extension(path, extensions)).collect() };
    let (techniques, images) = (of_kind(&["wgsl"]), of_kind(&IMAGE_EXTENSIONS));
    match (main_model(files.keys().map(String::as_str)), images.first(), slot) {
        (Some(model), ..) => open_model(app, errand, model, &files, of_kind(&MODEL_EXTENSIONS).len()).await?,
        (_, Some((path, file)), Some(slot)) => put_image(app, errand, file_name(path), file, &slot).await?,
        _ if !techniques.is_empty() => {}
        (_, Some((path, file)), None) => app.loose_image.set(Some((file_name(path).to_owned(), (*file).clone()))),
        _ => {
            return Err("the page takes models (.glb, .gltf, .obj), images (.png, .jpg, .webp), techniques (.wgsl), \
                 projects (.scumble) and lessons, alone or in a folder or a zip"
                .to_owned());
        }
    }
    for (path, file) in techniques {
        // UTF-16 takes twice the bytes of the text that the limit is for.
        let source = checker::check(&decode_text(&read(file, 2 * MAX_SOURCE_BYTES as u64).await?)).await;
        app.flush_editor();
        app.add(|studio| studio.open_checked(file_name(&path[..path.len() - ".wgsl".len()]), source));
    }
    Ok(())
}

async fn read_all(files: Arrivals, limit: u64) -> Result<Files, String> {
    if files.values().map(Blob::size).sum::<f64>() > limit as f64 {
        return Err(format!("it is past the limit of {} MiB", limit >> 20));
    }
    let mut read_files = Files::new();
    for (path, file) in files {
        read_files.insert(path, read(&file, limit).await?.into());
    }
    Ok(read_files)
}

/// One lesson opens at once, and several as the list.
async fn open_lessons(app: App, name: &str, files: Arrivals) -> Result<(), String> {
    let (lessons, are_kept) = library::add(&read_all(files, MAX_PACK_BYTES).await?, name).await?;
    // A step that is open has the code of the lesson as it was.
    lessons
        .iter()
        .for_each(|lesson| app.desks.clear_untouched(|key| course::ids_in(key).is_some_and(|ids| ids.0 == lesson.id)));
    match &lessons[..] {
        [lesson] if are_kept => course::go_to(app, lesson, None),
        _ => app.lessons_asked_for.notify(),
    }
    if !are_kept {
        app.warn("This browser will not store the lessons, so drop them again after a reload.".to_owned());
    }
    Ok(())
}

async fn open_project(app: App, title: String, files: Arrivals) -> Result<(), String> {
    let project = read_all(files, MAX_PROJECT_BYTES).await?;
    opening::open(app, title, true, async move { Opened::from_files(&project).await });
    Ok(())
}

/// `count` is how many models came together.
async fn open_model(app: App, errand: &Errand, path: &str, files: &Arrivals, count: usize) -> Result<(), String> {
    let (name, lacks_files) = (file_name(path), |words: &str| words.contains("needs the file"));
    let model = match errand.read_model(path, files, false).await {
        Err(cause) if lacks_files(&cause) => {
            app.say(NoticeKind::Incomplete, sentence(&format!("cannot open {name}: {cause}")));
            return Ok(());
        }
        read => Arc::new(read?),
    };
    let is_asset = app.offer(Input::Model(name.to_owned(), model.clone()));
    let open = |studio: &mut Studio| {
        if is_asset { Ok(studio.warnings_about(&model)) } else { studio.show_imported(name, &model) }
    };
    let Some(mut warnings) = (if is_asset { app.quietly(open).ok() } else { app.act_once(open) }) else {
        return Ok(());
    };
    warnings.extend(
        (count > 1).then(|| format!("this is one of {count} models, and the others can be opened one at a time")),
    );
    match warnings.join("; ") {
        words if words.is_empty() && is_asset => {}
        words if words.is_empty() => app.say(NoticeKind::Showing, format!("{name} is on show alone.")),
        words => app.say(
            if lacks_files(&words) { NoticeKind::Incomplete } else { NoticeKind::Warning },
            format!("{name}: {words}."),
        ),
    }
    Ok(())
}

pub async fn put_image(app: App, errand: &Errand, name: &str, file: &Blob, slot: &ImageSlot) -> Result<(), String> {
    let image = errand.read_image(name, file, app.quietly(|studio| studio.gpu().max_side())).await?;
    let notice = image.notice.clone();
    if app.act_once(|studio| studio.put_image(slot, image)).is_some() {
        notice.inspect(|notice| app.say(NoticeKind::Plain, format!("{notice}.")));
    }
    Ok(())
}

pub fn check_size(file: &Blob, limit: u64) -> Result<(), String> {
    if file.size() > limit as f64 {
        Err(format!("it is past the limit of {} MiB", limit as f64 / f64::from(1 << 20)))
    } else {
        Ok(())
    }
}

async fn read(file: &Blob, limit: u64) -> Result<Vec<u8>, String> {
    check_size(file, limit)?;
    let buffer = JsFuture::from(file.array_buffer()).await.map_err(|_| "the browser could not read it")?;
    Ok(Uint8Array::new(&buffer).to_vec())
}
