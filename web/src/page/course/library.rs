//! The lessons that the page knows: the site's, fetched when they are first needed, and those that were dropped on it.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::sync::Arc;

use js_sys::{Array, Uint8Array};
use scumble_lesson::{Lesson, LessonError, merge, split};
use scumble_studio::scene::{Decoders, Document, Files, has_extension, pack, unzip};
use scumble_studio::shader::did_you_mean;
use scumble_studio::{Error, Project};
use wasm_bindgen::JsValue;

use crate::page::browser::glue;
use crate::page::parts::parts;
use crate::page::tasks::{Task, reading};
use crate::page::wording::{in_one_line, sentence, words};

#[derive(Clone, Default)]
pub struct Library {
    pub lessons: Vec<Arc<Lesson>>,
    /// The ids of those that were dropped.
    pub dropped: Vec<String>,
    /// Why any are missing, as sentences.
    pub problems: Vec<String>,
}

thread_local! {
    static LIBRARY: RefCell<Option<Library>> = RefCell::default();
    /// Dropped lessons that storage would not take, zipped.
    static UNKEPT: RefCell<BTreeMap<String, Vec<u8>>> = RefCell::default();
    /// What the server last gave, for when it stops answering.
    static SERVED: RefCell<BTreeMap<String, Files>> = RefCell::default();
    /// Each with the files that it was read from.
    static SCENES: RefCell<BTreeMap<String, (Files, Document)>> = RefCell::default();
}

type LessonReader = fn(&str, &Files, Decoders) -> Result<Lesson, LessonError>;

parts! { lessons::lesson_reader: LessonReader = Lesson::read_with; }

/// The lessons that have been read so far.
pub fn known() -> Vec<Arc<Lesson>> {
    LIBRARY.with_borrow(|library| library.iter().flat_map(|library| library.lessons.clone()).collect())
}

/// A library with a problem is read again each time, in case that has been mended.
pub async fn load() -> Library {
    if let Some(library) = LIBRARY.with_borrow(Clone::clone).filter(|library| library.problems.is_empty()) {
        return library;
    }
    load_again().await
}

/// The lessons as they now stand. A lesson that has gained a mistake, or that the server no longer gives, stays as it was.
pub async fn load_again() -> Library {
    let missing = |cause: String| sentence(&format!("the lessons did not load: {cause}"));
    if let Err(cause) = lesson_reader().await {
        return Library { problems: vec![missing(cause.into())], ..Library::default() };
    }
    let bytes = |array: JsValue| Uint8Array::new(&array).to_vec();
    let open = |zip: &[u8]| split(&unzip(zip).map_err(words)?, "lesson");
    let mut library = Library::default();
    match glue::fetch_from_site("lessons.zip").await.map_err(glue::words_of).and_then(|zip| open(&bytes(zip))) {
        Ok(served) => SERVED.set(served),
        Err(cause) => library.problems.push(missing(cause)),
    }
    let mut folders = SERVED.with_borrow(Clone::clone);
    let kept = glue::kept_lessons().await.map(|zips| Array::from(&zips).to_vec()).unwrap_or_default();
    let zips = kept.into_iter().map(bytes).chain(UNKEPT.with_borrow(Clone::clone).into_values());
    for (id, files) in zips.flat_map(|zip| open(&zip).unwrap_or_default()) {
        library.dropped.push(id.clone());
        folders.insert(id, files);
    }
    let mut lessons = Vec::new();
    for (id, files) in &folders {
        match read(id, files).await {
            Ok(lesson) => lessons.push(lesson),
            Err(cause) => {
                let problem = format!("a lesson needs mending, and your work on it is safe: {cause}");
                library.problems.push(sentence(&problem));
                lessons.extend(known().into_iter().find(|lesson| lesson.id == *id).map(Arc::unwrap_or_clone));
            }
        }
    }
    Lesson::sort(&mut lessons);
    library.lessons = lessons.into_iter().map(Arc::new).collect();
    LIBRARY.set(Some(library.clone()));
    library
}

async fn read(id: &str, files: &Files) -> Result<Lesson, String> {
    let texts = files.iter().filter(|(name, _)| has_extension(name, &["toml", "md", "wgsl"]));
    let texts: Vec<&[u8]> = texts.map(|(_, bytes)| &bytes[..]).collect();
    let decoders = reading::decoders_for(&texts).await?;
    lesson_reader().await?(id, files, decoders).map_err(|error| in_one_line(&error))
}

pub async fn lesson(id: &str) -> Result<Arc<Lesson>, Error> {
    let Library { lessons, problems, .. } = load().await;
    let hint = || did_you_mean(id, lessons.iter().map(|lesson| lesson.id.as_str()));
    let missing = || problems.first().cloned().unwrap_or_else(|| format!("there is no lesson `{id}`: {}", hint()));
    lessons.iter().find(|lesson| lesson.id == id).cloned().ok_or_else(|| Error::BadValue(missing()))
}

/// The steps of every lesson on a scene share its meshes.
pub async fn scene_of(lesson: &Lesson) -> Result<Document, Error> {
    let key = lesson.scene.map_or_else(|| format!("{}/", lesson.id), str::to_owned);
    let files = if lesson.scene.is_some() { Files::new() } else { lesson.files.clone() };
    if let Some((_, known)) = SCENES.with_borrow(|scenes| scenes.get(&key).filter(|known| known.0 == files).cloned()) {
        return Ok(known);
    }
    let scene = match lesson.scene {
        Some(id) => Project::built_in(id)?.document,
        None => Task::quietly(async |task| reading::read_project(&files, task).await).await?.document,
    };
    SCENES.with_borrow_mut(|scenes| scenes.insert(key, (files, scene.clone())));
    Ok(scene)
}

/// Adds all of a pack's lessons, or none. Returns them, and whether they will be there after a reload.
pub async fn add(files: &Files, name: &str) -> Result<(Vec<Lesson>, bool), String> {
    let folders = split(files, name)?;
    let mut lessons = Vec::new();
    for (id, files) in &folders {
        lessons.push(read(id, files).await?);
    }
    let mut are_kept = true;
    for (id, files) in folders {
        let zip = pack(&merge(&BTreeMap::from([(id.clone(), files)]))).map_err(words)?;
        forget(&id).await;
        if glue::keep_lesson(&id, Some(Uint8Array::from(&zip[..]))).await.is_err() {
            UNKEPT.with_borrow_mut(|unkept| unkept.insert(id, zip));
            are_kept = false;
        }
    }
    LIBRARY.set(None);
    Lesson::sort(&mut lessons);
    Ok((lessons, are_kept))
}

/// Work on its steps stays under Drafts.
pub async fn forget(id: &str) {
    _ = glue::keep_lesson(id, None).await;
    UNKEPT.with_borrow_mut(|unkept| unkept.remove(id));
    SCENES.with_borrow_mut(|scenes| scenes.remove(&format!("{id}/")));
    LIBRARY.set(None);
}
