//! Opens files that were dropped on the page or picked. Nothing leaves the machine.

use js_sys::{Array, Promise, Uint8Array};
use leptos::prelude::*;
use leptos::task::spawn_local;
use scumble_lesson::{MAX_PACK_BYTES, has_lessons};
use scumble_studio::ImageSlot;
use scumble_studio::scene::{
    Files, IMAGE_EXTENSIONS, MAX_FILES, MAX_PROJECT_BYTES, has_extension, is_clutter, main_model, project_among,
};
use scumble_studio::shader::MAX_SOURCE_BYTES;
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::Blob;

use super::models;
use crate::page::app::{App, NoticeKind};
use crate::page::browser::blobs::{Arrivals, blob_of, check_size, file_name};
use crate::page::browser::{address, glue};
use crate::page::course::library;
use crate::page::drafts::opened::Opened;
use crate::page::drafts::opening;
use crate::page::lessons;
use crate::page::parts::{Work, parts};
use crate::page::tasks::{Task, checker, reading};

/// What some files were brought for.
#[derive(Clone, PartialEq)]
pub enum Aim {
    /// Whatever they suit, with the tool that is in hand.
    Any,
    /// A model is put on show, even while the asset brush is in hand.
    Show,
    Slot(ImageSlot),
}

/// Opens the files that a promise from the glue gives.
pub fn open(app: App, arriving: Promise, aim: Aim) {
    spawn_local(async move {
        let Ok(list) = JsFuture::from(arriving).await else {
            return app.warn("The browser could not read that folder.".to_owned());
        };
        let pairs = Array::from(&list).into_iter().map(|pair| Array::from(&pair));
        let files: Arrivals =
            pairs.filter_map(|pair| Some((pair.get(0).as_string()?, pair.get(1).unchecked_into()))).collect();
        let Some(first) = model_among(&files).or(files.keys().next().cloned()) else { return };
        let name = file_name(&first).to_owned();
        app.notice.set(None);
        app.run_task(format!("Opening {name}"), async move |task| {
            let opened = async { file_opener().await?(app, task, files, aim).await };
            opened.await.map_err(|cause| format!("cannot open {name}: {cause}"))
        });
    });
}

fn model_among(files: &Arrivals) -> Option<String> {
    main_model(files.keys().map(String::as_str)).map(str::to_owned)
}

pub fn pick_folder(app: App) {
    open(app, glue::pick_files(None), Aim::Show);
}

pub fn pick_image(app: App, slot: ImageSlot) {
    open(app, glue::pick_files(Some(".png,.jpg,.jpeg,.webp")), Aim::Slot(slot));
}

type FileOpener = for<'a> fn(App, &'a Task, Arrivals, Aim) -> Work<'a, Result<(), String>>;

parts! { panels::file_opener: FileOpener = |app, task, files, aim| Box::pin(open_all(app, task, files, aim)); }

/// Finds what each file is for.
async fn open_all(app: App, task: &Task, mut files: Arrivals, aim: Aim) -> Result<(), String> {
    let has_model = model_among(&files).is_some();
    let zipped = files.iter().find(|(path, _)| has_extension(path, &["scumble", "zip"]) && !has_model);
    let title = zipped.map_or("the project", |(path, _)| file_name(path)).to_owned();
    if let Some((_, zip)) = zipped {
        task.call("fetch_code", ["unzipper".into()]).await?;
        let unzipped = Array::from(&task.call("unzip_file", [zip.into()]).await?).to_vec();
        let file = |[path, bytes]: &[JsValue; 2]| Some((path.as_string()?, blob_of(bytes.unchecked_ref())));
        files = unzipped.as_chunks().0.iter().filter_map(file).collect();
    }
    files.retain(|path, _| !is_clutter(path));
    if files.len() > MAX_FILES {
        return Err(format!("it is past the limit of {MAX_FILES} files"));
    }
    if has_lessons(files.keys()) {
        return open_lessons(app, title.rsplit_once('.').map_or("lesson", |(stem, _)| stem), files).await;
    }
    if let Ok(project) = project_among(files.clone()) {
        let project = read_all(project, MAX_PROJECT_BYTES).await?;
        opening::open(app, title, true, async move |task| Opened::from_files(&project, task).await);
        return Ok(());
    }

    let count = files.len();
    let is_for_slot = matches!(aim, Aim::Slot(_));
    if model_among(&files).is_none() && !is_for_slot {
        // A model that would not open can only have lacked its buffers.
        if files.keys().any(|path| has_extension(path, &["bin"])) {
            files.extend(app.loose.unopened.get_value());
        }
        models::complete(app, task, &mut files).await?;
    }
    let model = model_among(&files);
    let techniques = files.clone();
    if let Some(model) = &model {
        models::open(app, task, model, &mut files, aim == Aim::Any).await?;
    }
    let has_served_a_model = model.is_some() || files.len() < count;
    let techniques: Vec<_> = techniques.iter().filter(|(path, _)| has_extension(path, &["wgsl"])).collect();
    let images = files.iter().filter(|(path, _)| has_extension(path, &IMAGE_EXTENSIONS));
    let mut images: Vec<_> = images.map(|(path, file)| (file_name(path).to_owned(), file.clone())).collect();
    if !has_served_a_model && images.is_empty() && techniques.is_empty() {
        return Err("the page takes models (.glb, .gltf, .obj), images (.png, .jpg, .webp), techniques (.wgsl), \
             projects (.scumble) and lessons, alone or in a folder or a zip"
            .to_owned());
    }
    if let (Aim::Slot(slot), false) = (&aim, has_served_a_model || images.is_empty()) {
        let (name, file) = images.remove(0);
        put_image(app, task, &name, &file, slot).await?;
    }
    let asks = !has_served_a_model && !is_for_slot && techniques.is_empty();
    let is_in_use = |name: &str| app.quietly(|session| session.document().uses_image(&session.image_name(name)));
    for (name, file) in Vec::from_iter(images.extract_if(.., |(name, _)| asks && is_in_use(name))) {
        put_image(app, task, &name, &file, &ImageSlot::AsBefore).await?;
    }
    app.loose.add_images(images, asks);
    for (path, file) in techniques {
        // UTF-16 takes twice the bytes of the text that the limit is for.
        let bytes = read(file, 2 * MAX_SOURCE_BYTES as u64).await?;
        let decoders = reading::decoders_for(&[&bytes[..]]).await?;
        let source = checker::check(&(decoders.text)(&bytes)).await;
        app.flush_editor();
        app.add(|session| session.open_technique(file_name(&path[..path.len() - ".wgsl".len()]), source));
    }
    Ok(())
}

async fn read_all(files: Arrivals, limit: u64) -> Result<Files, String> {
    check_size(files.values().map(Blob::size).sum(), limit)?;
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
    for lesson in &lessons {
        app.drafts.clear_untouched(|key| address::ids_in(key).is_some_and(|ids| ids.0 == lesson.id));
    }
    match &lessons[..] {
        [lesson] if are_kept => lessons::go_to(app, lesson, None),
        _ => app.lessons_asked_for.notify(),
    }
    if !are_kept {
        app.warn("This browser will not store the lessons, so drop them again after a reload.".to_owned());
    }
    Ok(())
}

pub async fn put_image(app: App, task: &Task, name: &str, file: &Blob, slot: &ImageSlot) -> Result<(), String> {
    let image = task.read_image(name, file, app.with_studio(|studio| studio.gpu().max_side())).await?;
    let notice = image.notice.clone();
    if app.act_once(|session| session.put_image(slot, image)).is_some() {
        notice.inspect(|notice| app.say(NoticeKind::Plain, format!("{notice}.")));
    }
    Ok(())
}

async fn read(file: &Blob, limit: u64) -> Result<Vec<u8>, String> {
    check_size(file.size(), limit)?;
    let buffer = JsFuture::from(file.array_buffer()).await.map_err(|_| "the browser could not read it")?;
    Ok(Uint8Array::new(&buffer).to_vec())
}
