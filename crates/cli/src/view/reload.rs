//! Follows a project's files. Whatever is saved, the last good picture stays up.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use notify::{EventKind, RecursiveMode, Watcher};
use scumble_studio::scene::{
    Command, Document, Entry, IMAGE_EXTENSIONS, MODEL_EXTENSIONS, PROJECT_FILE, Set, has_extension,
};
use scumble_studio::{Gpu, Project, Session, Studio};

use crate::check::print_error;
use crate::files;
use crate::source::{self, Opened, folder_of};
use crate::stack::{Arranged, Options};

/// Editors save in several steps, such as emptying a file and filling it, or renaming another over it.
const QUIET: Duration = Duration::from_millis(80);

/// The files that have changed.
pub type Saved = Vec<PathBuf>;

/// A project's folder, and not a scene that has the same name.
fn project_path(options: &Options) -> Option<&Path> {
    let is_scene = scumble_studio::catalogue::scene_ids().contains(&options.source.as_str());
    Some(folder_of(Path::new(&options.source))).filter(|path| !is_scene && path.exists())
}

/// Watches folders, because a file that is renamed over is no longer the one that was watched.
pub fn watch(options: &Options, on_save: impl Fn(Saved) + Send + 'static) -> Result<impl Watcher> {
    let named = project_path(options).into_iter().chain(options.add.iter().map(Path::new));
    let named: Vec<PathBuf> = named.filter_map(|path| dunce::canonicalize(path).ok()).collect();
    let wanted = named.clone();
    let mut watcher = notify::recommended_watcher(move |event: notify::Result<notify::Event>| {
        let is_read = |path: &PathBuf| {
            let kinds: [&[&str]; 3] = [&["wgsl", "toml", "bin", "mtl"], &MODEL_EXTENSIONS, &IMAGE_EXTENSIONS];
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            let is_of_kind = !name.starts_with('.') && kinds.iter().any(|kinds| has_extension(&name, kinds));
            wanted.iter().any(|root| path == root || path.starts_with(root) && is_of_kind)
        };
        let Some(event) = event.ok().filter(|event| !matches!(event.kind, EventKind::Access(_))) else { return };
        on_save(event.paths.into_iter().filter(is_read).collect());
    })?;
    for path in &named {
        let folder = if path.is_dir() { path.as_path() } else { path.parent().unwrap_or(path) };
        let mode = if path.is_dir() { RecursiveMode::Recursive } else { RecursiveMode::NonRecursive };
        watcher.watch(folder, mode).with_context(|| format!("cannot watch {}", path.display()))?;
    }
    Ok(watcher)
}

pub struct Watched<'a> {
    options: &'a Options,
    arranged: Arranged,
    /// The document as its files last had it.
    loaded: Document,
    changed: BTreeSet<PathBuf>,
    /// What the window last saved. Reloading its own save would cost it its history.
    written: BTreeMap<PathBuf, Vec<u8>>,
    last_change: Instant,
    /// Whether the project on disk fails to open.
    is_broken: bool,
}

impl<'a> Watched<'a> {
    pub fn new(options: &'a Options, opened: Opened, gpu: &Gpu) -> Result<Self> {
        let arranged = arrange(options, opened, gpu)?;
        let loaded = arranged.studio.session.document_on_show();
        let mut watched = Self {
            options,
            arranged,
            loaded,
            changed: BTreeSet::new(),
            written: BTreeMap::new(),
            last_change: Instant::now(),
            is_broken: false,
        };
        watched.build_and_report()?;
        Ok(watched)
    }

    pub fn studio(&mut self) -> &mut Studio {
        &mut self.arranged.studio
    }

    pub fn title(&self) -> String {
        let has_error = self.is_broken || !self.arranged.errors().is_empty();
        let caveat = if has_error { " (last good picture)" } else { "" };
        format!("{}{caveat}", self.arranged.studio.session.document().title)
    }

    pub fn note(&mut self, saved: Saved) {
        if !saved.is_empty() {
            self.changed.extend(saved);
            self.last_change = Instant::now();
        }
    }

    /// Returns whether the session has been replaced.
    pub fn reload_if_due(&mut self) -> bool {
        if self.last_change.elapsed() < QUIET {
            return false;
        }
        let mut changed = std::mem::take(&mut self.changed);
        changed.retain(|path| self.written.get(path).is_none_or(|ours| files::read(path).ok().as_ref() != Some(ours)));
        if changed.is_empty() {
            return false;
        }
        self.written.retain(|path, _| !changed.contains(path));
        let edits: Option<Vec<(String, String)>> = changed.iter().map(|path| self.edit_of(path)).collect();
        let edits = edits.filter(|_| !self.is_broken);
        let outcome = match &edits {
            Some(edits) => edits.iter().try_for_each(|(id, text)| Ok(self.studio().session.edit(id, text)?)),
            None => self.reopen(),
        };
        self.is_broken = outcome.is_err();
        match outcome.and_then(|()| self.build_and_report()) {
            Ok(true) => say!("Reloaded."),
            Ok(false) => {}
            Err(error) => print_error(&error),
        }
        edits.is_none() && !self.is_broken
    }

    /// The id and new text of the one technique that a file is. Such a change needs no meshes built.
    fn edit_of(&self, path: &Path) -> Option<(String, String)> {
        let stack = &self.arranged.studio.session.document().stack;
        let file_of = |entry: &Entry| dunce::canonicalize(self.arranged.file_of(&entry.id));
        let entry = stack.iter().find(|entry| file_of(entry).is_ok_and(|file| file == path))?;
        let is_repeated = stack.iter().any(|other| other.id == format!("{}_2", entry.id));
        Some((entry.id.clone(), files::read_text(path).ok().filter(|_| !is_repeated)?))
    }

    /// What was done in the window stays, unless the files have changed the same thing.
    fn reopen(&mut self) -> Result<()> {
        let mut fresh = self.read_again()?;
        let loaded = fresh.studio.session.document_on_show();
        let shown = self.arranged.studio.session.document_on_show();
        let mut document = loaded.clone();
        if loaded.opens_at.camera == self.loaded.opens_at.camera {
            document.opens_at.camera = shown.opens_at.camera;
        }
        if loaded.sun == self.loaded.sun {
            document.sun = shown.sun;
        }
        if loaded.strokes.newest().eq(self.loaded.strokes.newest()) {
            document.strokes = shown.strokes.clone();
            document.adrift = shown.adrift.clone();
        }
        let built = |set: &Set| (set.polygons.clone(), set.areas.clone(), set.placed.clone());
        if built(&loaded.set) == built(&self.loaded.set) {
            self.building_for(&document).apply(&mut document)?;
        }
        for entry in document.stack.iter_mut().filter(|entry| entry.last_good.is_none()) {
            entry.last_good = shown.entry(&entry.id).ok().and_then(|old| old.last_good.clone());
        }
        let mut session = Session::new(Project { opening: loaded.clone(), ..document.into() });
        session.brush = self.arranged.studio.session.brush;
        fresh.studio.open(session);
        fresh.studio.session.clock = self.arranged.studio.session.clock;
        self.arranged = fresh;
        self.loaded = loaded;
        Ok(())
    }

    fn read_again(&self) -> Result<Arranged> {
        arrange(self.options, source::open(&self.options.source)?, self.arranged.studio.gpu())
    }

    /// Gives another document what the Build tool has made in the window, with any techniques that a pool brought.
    fn building_for(&self, other: &Document) -> Command {
        let shown = self.arranged.studio.session.document();
        let Set { polygons, areas, placed, .. } = shown.set.clone();
        let is_new = |entry: &&Entry| self.loaded.entry(&entry.id).is_err() && other.entry(&entry.id).is_err();
        let insert = |entry: &Entry| Command::Insert { entry: entry.clone(), index: usize::MAX };
        let built = Command::Arrange(Set { polygons, areas, placed, ..other.set.clone() });
        Command::Batch(shown.stack.iter().filter(is_new).map(insert).chain([built]).collect())
    }

    /// Returns whether every technique is free of errors.
    fn build_and_report(&mut self) -> Result<bool> {
        pollster::block_on(self.studio().build())?;
        let errors = self.arranged.errors();
        errors.iter().for_each(|report| say!("{report}"));
        self.arranged.print_warnings();
        Ok(errors.is_empty())
    }

    /// Writes only `scumble.toml` and the areas' files, so that no technique which an editor has open is touched.
    pub fn save(&mut self) -> Result<()> {
        let Some(folder) = project_path(self.options).filter(|path| path.is_dir()) else {
            bail!("only a project folder can be saved from here; `scumble new` makes one");
        };
        if self.is_broken {
            bail!("{PROJECT_FILE} has changes that do not open yet, and saving would undo them");
        }
        let shown = &self.arranged.studio.session;
        let mut saved = Session::new(source::open(&self.options.source)?.project);
        // Options such as --set and --model are for this run alone.
        if saved.document().shown_model().is_some() == shown.document().shown_model().is_some() {
            saved.look(shown.view().viewpoint().camera);
            saved.apply(Command::Light(shown.document().sun))?;
        }
        saved.apply(Command::SetStrokes(shown.document().strokes.clone()))?;
        saved.apply(self.building_for(saved.document()))?;
        saved.clock = shown.clock;
        let written = saved.save()?;
        // The areas come first, so that the project never names one that is not there yet.
        for name in saved.document().set.areas.iter().map(|area| &*area.file).chain([PROJECT_FILE]) {
            files::write(&folder.join(name), &written[name])?;
            self.written.insert(dunce::canonicalize(folder.join(name))?, written[name].to_vec());
        }
        self.loaded = self.read_again()?.studio.session.document_on_show();
        say!("Saved {}.", folder.join(PROJECT_FILE).display());
        Ok(())
    }
}

fn arrange(options: &Options, opened: Opened, gpu: &Gpu) -> Result<Arranged> {
    let mut arranged = options.arrange(opened, gpu)?;
    options.tune(&mut arranged.studio)?;
    Ok(arranged)
}
