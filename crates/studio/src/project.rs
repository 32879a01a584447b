//! A project that is ready to open, from files or from the catalogue.

use scumble_geometry::GENERATED_TEXTURES;
use scumble_scene::{
    Decoded, Decoders, Document, Files, Loaded, PROJECT_FILE, Parsed, SceneBuilder, Source, has_extension, read_link,
};
use scumble_shader::Hook;

use crate::{Result, catalogue};

/// A document, and what its reset buttons return to.
#[derive(Clone)]
pub struct Project {
    pub document: Document,
    pub opening: Document,
    /// Whatever loading has already built of the document's scene.
    pub builder: SceneBuilder,
}

impl From<Document> for Project {
    fn from(document: Document) -> Self {
        Loaded { builder: SceneBuilder::new(&document.scenery), document }.into()
    }
}

impl From<Loaded> for Project {
    fn from(Loaded { document, builder }: Loaded) -> Self {
        Self { opening: document.clone(), document, builder }
    }
}

impl Project {
    /// A built-in scene, loaded as any other project is. Its files are all text, so that it needs no importer.
    pub fn built_in(id: &str) -> Result<Self> {
        let reader = catalogue::scene_reader(catalogue::scene_id(id)?);
        Self::built_in_prepared(id, Decoders::NONE.parse(&reader)?, &[], Decoded::default())
    }

    /// The same, where the scene's file has been `parsed`, and some other work done too.
    pub fn built_in_prepared(id: &str, parsed: Parsed, checked: &[Source], decoded: Decoded) -> Result<Self> {
        let mut loaded = parsed.load(&catalogue::techniques(), checked, decoded)?;
        loaded.document.based_on = Some(id.to_owned());
        Ok(loaded.into())
    }

    /// The files in a share link.
    pub fn files_in_link(url: &str) -> Result<Files> {
        Ok(read_link(url, &catalogue::link_bases())?)
    }

    /// The techniques among some files that are someone's own, and so should be checked where a crash does no harm.
    pub fn own_texts(files: &Files, decoders: Decoders) -> Vec<String> {
        let techniques = files.iter().filter(|(name, _)| name.to_lowercase().ends_with(".wgsl"));
        techniques.map(|(_, bytes)| (decoders.text)(bytes)).filter(|text| !catalogue::is_built_in(text)).collect()
    }

    /// The built-in techniques that a project's stack seems to name. It is a guess, for checking them ahead of time.
    pub fn built_in_texts(files: &Files) -> Vec<&'static str> {
        built_ins_named_in(&own_look(files))
    }

    /// The generated textures that a project's own look seems to read. It is a guess, for painting them ahead of time.
    pub fn likely_textures(files: &Files) -> Vec<&'static str> {
        let own_look = own_look(files);
        let techniques = built_ins_named_in(&own_look);
        let is_named = |name: &&str| {
            own_look.contains(&format!("\"{name}\"")) || techniques.iter().any(|it| it.contains(&format!(", {name})")))
        };
        GENERATED_TEXTURES.into_iter().filter(is_named).collect()
    }

    /// Whether [`Decoders::NONE`] is enough to open some files.
    pub fn is_all_text(files: &Files) -> bool {
        files.iter().all(|(name, bytes)| {
            name.is_ascii() && has_extension(name, &["toml", "wgsl"]) && str::from_utf8(bytes).is_ok()
        })
    }

    /// Techniques with mistakes open as they are. Whatever is not among `checked` or `decoded` is read here.
    pub fn open(files: &Files, checked: &[Source], decoded: Decoded, decoders: Decoders) -> Result<Self> {
        let built_in = catalogue::techniques();
        let loaded =
            decoders.open(&decoders.read_from(files), &built_in, &|text| Source::among(checked, text), decoded)?;
        let Some(scene) = loaded.document.based_on.as_deref().and_then(|id| catalogue::scene_id(id).ok()) else {
            return Ok(loaded.into());
        };

        let check = |text: &str| Source::among(loaded.document.stack.iter().map(|entry| &entry.source), text);
        // A project that has strayed too far from its scene is its own starting point.
        let Ok(opening) = decoders.reopen(&catalogue::scene_reader(scene), &built_in, &check, &loaded) else {
            return Ok(loaded.into());
        };
        let origin_of = |id: &str| {
            let starter = || {
                Hook::ALL.into_iter().find(|hook| id.strip_prefix("my_") == Some(hook.name())).map(catalogue::starter)
            };
            let plain = || Some((check(catalogue::technique(id).ok().or_else(starter)?), Default::default()));
            opening.entry(id).ok().map(|entry| (entry.source.clone(), entry.original_tuning.clone())).or_else(plain)
        };
        let unnumbered =
            |id: &str| origin_of(id.rsplit_once('_').filter(|(_, number)| number.parse::<u8>().is_ok())?.0);
        let origins: Vec<_> =
            loaded.document.stack.iter().map(|entry| origin_of(&entry.id).or_else(|| unnumbered(&entry.id))).collect();
        let Loaded { mut document, builder } = loaded;
        for (entry, origin) in document.stack.iter_mut().zip(origins) {
            (entry.original, entry.original_tuning) =
                origin.unwrap_or_else(|| (entry.original.clone(), Default::default()));
        }
        Ok(Self { document, opening, builder })
    }
}

/// A project's file as far as its presets, whose techniques are not read until one is chosen.
fn own_look(files: &Files) -> String {
    let project = files.get(PROJECT_FILE).map(|bytes| String::from_utf8_lossy(bytes)).unwrap_or_default();
    project.split("[[presets]]").next().unwrap_or_default().to_owned()
}

fn built_ins_named_in(project: &str) -> Vec<&'static str> {
    let is_named = |(id, _): &(&str, &str)| project.contains(&format!("technique = \"{id}\""));
    catalogue::techniques().into_iter().filter(is_named).map(|(_, text)| text).collect()
}
