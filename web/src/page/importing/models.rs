//! Opens a dropped model, and completes one whose files arrive later.

use std::sync::Arc;

use js_sys::Uint8Array;
use leptos::prelude::*;
use scumble_studio::scene::{Decoders, Imported, MODEL_EXTENSIONS, has_extension, safe_name};

use crate::page::app::{App, Notice, NoticeKind};
use crate::page::browser::blobs::{Arrivals, blob_of, file_name};
use crate::page::build;
use crate::page::tasks::{ModelError, Task, reading};
use crate::page::wording::sentence;

/// Opens the model at `path`, and takes what it uses out of `files`. `may_paint` lets the asset brush have it.
pub async fn open(app: App, task: &Task, path: &str, files: &mut Arrivals, may_paint: bool) -> Result<(), String> {
    let name = file_name(path);
    let count = files.keys().filter(|path| has_extension(path, &MODEL_EXTENSIONS)).count();
    app.loose.unopened.write_value().clear();
    let model = match task.read_model(path, files, None).await {
        Err(ModelError::MissingFile(cause)) => {
            app.say(NoticeKind::Incomplete, sentence(&format!("cannot open {name}: {cause}")));
            app.loose.unopened.set_value(std::mem::take(files));
            return Ok(());
        }
        read => Arc::new(read?),
    };
    take_used(reading::all_decoders().await?, path, &model, files);
    let is_asset = may_paint && build::paint_with(app, name, &model);
    let before = app.quietly(|session| session.document().tab_model.as_ref().map(|tab| tab.name.clone()));
    let in_place = before.filter(|before| before != name).map(|before| format!(", in place of {before}"));
    if !is_asset {
        let Some(()) = app.act_once(|session| session.show_model(name, &model)) else { return Ok(()) };
        app.stop_building();
    }
    let mut warnings = app.with_studio(|studio| studio.warnings_about(&model));
    if count > 1 {
        warnings.push(format!("this is one of {count} models, and the others can be opened one at a time"));
    }
    let is_refused = app.notice.read_untracked().as_ref().is_some_and(Notice::is_of_an_attempt);
    if !is_asset {
        let is = format!("is on show alone{}", in_place.unwrap_or_default());
        tell(app, name, &model, &warnings, NoticeKind::Showing, &is);
    } else if !is_refused {
        tell(app, name, &model, &warnings, NoticeKind::Passing, "is in the brush. Click the picture to place it");
    }
    Ok(())
}

/// Reads again each of the project's models that lacks one of `files`, or has an earlier one, and takes those out.
pub async fn complete(app: App, task: &Task, files: &mut Arrivals) -> Result<(), String> {
    let owned = |(name, model): (&str, &Arc<Imported>)| (name.to_owned(), model.clone());
    let mut models: Vec<_> = app.quietly(|session| session.document().models().map(owned).collect());
    let dropped = files.clone();
    while let Some((name, old)) = models.pop() {
        models.retain(|(_, other)| !Arc::ptr_eq(other, &old));
        let (decoders, Some(own)) = (reading::all_decoders().await?, &old.files) else { continue };
        let is_dropped = |wanted: &String| decoders.locate(dropped.keys().map(String::as_str), "", wanted).is_some();
        let last_part = |path: &str| (decoders.loose_name)(path.rsplit(['/', '\\']).next().unwrap_or(path));
        let is_replaced = |name: &String| dropped.keys().any(|path| last_part(path) == last_part(name));
        if !own.missing.iter().any(is_dropped) && !own.sidecars.keys().any(is_replaced) {
            continue;
        }
        // No dropped file has this path, because clutter is left out.
        const MAIN: &str = ".model";
        let blob = |bytes: &[u8]| blob_of(&Uint8Array::from(bytes));
        let mut all = dropped.clone();
        for (name, bytes) in own.sidecars.iter().filter(|(name, _)| !is_replaced(name)) {
            all.insert(safe_name(name).unwrap_or_else(|| name.clone()), blob(bytes));
        }
        all.insert(MAIN.to_owned(), blob(&own.main));
        let new = Arc::new(task.read_model(MAIN, &all, None).await?);
        take_used(decoders, MAIN, &new, files);
        if app.act_once(|session| session.replace_model(&old, &new)).is_some() {
            let warnings = app.with_studio(|studio| studio.warnings_about(&new));
            let is = if own.missing.is_empty() { "now has the new file" } else { "now has all its files" };
            tell(app, &name, &new, &warnings, NoticeKind::Undoable, is);
        }
    }
    Ok(())
}

fn take_used(decoders: Decoders, path: &str, model: &Imported, files: &mut Arrivals) {
    let paths: Vec<String> = files.keys().cloned().collect();
    for name in model.files.iter().flat_map(|own| own.sidecars.keys()) {
        decoders.locate(paths.iter().map(String::as_str), path, name).and_then(|used| files.remove(used));
    }
}

/// Tells of a model's warnings, or with none that it `is` somewhere.
fn tell(app: App, name: &str, model: &Imported, warnings: &[String], kind: NoticeKind, is: &str) {
    let notice = match warnings.join("; ") {
        words if words.is_empty() => Notice::new(kind, format!("{name} {is}.")),
        words if model.lacks_files() => Notice::new(NoticeKind::Incomplete, format!("{name}: {words}.")),
        words => Notice::new(NoticeKind::Warning, format!("{name}: {words}.")),
    };
    app.notice.set(Some(app.quietly(|session| notice.tied_to(session.document()))));
}
