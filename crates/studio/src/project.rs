//! Opening, saving and sharing whole projects.

use scumble_scene::{
    Command, Decoded, Decoders, Document, Files, PackageError, Rooms, Source, Stroke, fragment_of, has_extension,
    read_link, save_project,
};
use scumble_shader::{Hook, decode_text};

use crate::{Error, Studio, catalogue};

/// Chat programs and mail mangle longer links, though browsers take them.
pub const LONGEST_LINK: usize = 8000;

/// A document, and what its reset buttons return to.
pub struct Project {
    pub document: Document,
    pub opening: Document,
}

impl From<Document> for Project {
    fn from(document: Document) -> Self {
        Self { opening: document.clone(), document }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Shared {
    /// There is none if the project cannot be made to fit.
    pub link: Option<String>,
    /// What did not fit, such as "the model".
    pub left_out: Vec<&'static str>,
}

impl Project {
    /// The files in a share link.
    pub fn files_in_link(url: &str) -> Result<Files, Error> {
        Ok(read_link(url, &catalogue::link_bases())?)
    }

    /// The techniques among some files that are someone's own, and so should be checked where a crash does no harm.
    pub fn own_texts(files: &Files) -> Vec<String> {
        let techniques = files.iter().filter(|(name, _)| name.to_lowercase().ends_with(".wgsl"));
        techniques.map(|(_, bytes)| decode_text(bytes)).filter(|text| !catalogue::is_built_in(text)).collect()
    }

    /// Techniques with mistakes open as they are. A text that is not among `checked` is checked here.
    pub fn open(files: &Files, checked: &[Source]) -> Result<Self, Error> {
        Self::open_with(files, checked, Decoded::default(), Decoders::ALL)
    }

    /// Whether [`Decoders::NONE`] is enough to open some files.
    pub fn is_all_text(files: &Files) -> bool {
        files.keys().all(|name| name.is_ascii() && has_extension(name, &["toml", "wgsl"]))
    }

    /// The same as [`Project::open`], with some models and images read elsewhere, and these decoders for the rest.
    pub fn open_with(files: &Files, checked: &[Source], decoded: Decoded, decoders: Decoders) -> Result<Self, Error> {
        let built_in = catalogue::techniques();
        let mut document =
            decoders.open(&decoders.read_from(files), &built_in, &|text| Source::among(checked, text), decoded)?;
        let Some(scene) = document.based_on.as_deref().and_then(|id| catalogue::scene_id(id).ok()) else {
            return Ok(document.into());
        };

        let check = |text: &str| Source::among(document.stack.iter().map(|entry| &entry.source), text);
        // A project that has strayed too far from its scene is its own starting point.
        let Ok(opening) = decoders.reopen(&catalogue::scene_reader(scene), &built_in, &check, &document) else {
            return Ok(document.into());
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
            document.stack.iter().map(|entry| origin_of(&entry.id).or_else(|| unnumbered(&entry.id))).collect();
        for (entry, origin) in document.stack.iter_mut().zip(origins) {
            (entry.original, entry.original_tuning) =
                origin.unwrap_or_else(|| (entry.original.clone(), Default::default()));
        }
        Ok(Self { document, opening })
    }
}

impl Studio {
    /// The camera that is saved, even while another follows the mascot.
    pub fn own_camera(&self) -> scumble_scene::Camera {
        self.lent_camera.unwrap_or(self.document().camera)
    }

    /// The document with the present time, rounded up so that it stays in its held frame.
    fn timed(&self) -> Document {
        Document {
            camera: self.own_camera(),
            time: (self.clock.seconds * 1e4 - 1e-3).ceil() / 1e4 + 0.0,
            ..self.document().clone()
        }
    }

    /// A few words on how it differs from its scene, to tell drafts apart.
    pub fn summary(&self) -> String {
        let document = self.document();
        let own = self
            .rows()
            .into_iter()
            .filter(|row| row.is_edited || self.opening.entry(&row.id).is_err())
            .map(|row| row.title);
        let is_tuned = document.stack.iter().any(|entry| {
            self.opening
                .entry(&entry.id)
                .is_ok_and(|opening| (&opening.tuning, opening.is_enabled) != (&entry.tuning, entry.is_enabled))
        });
        let is_painted = !document.strokes.paints_as(&self.opening.strokes);
        let [plans, plans_at_first] = [document, &self.opening].map(|it| it.rooms.as_ref().map(Rooms::design));
        let others = [
            (is_tuned, "values"),
            (!document.repaints.is_empty(), "materials"),
            (is_painted, "painting"),
            (plans != plans_at_first, "floorplans"),
        ];
        let others = others.into_iter().filter(|(has_changed, _)| *has_changed).map(|(_, words)| words.to_owned());
        let props = document.props.iter().map(|prop| prop.name.as_str());
        let models = document.tab_model().map(|(name, _)| name).into_iter().chain(props);
        let built = document.set.differs_from(&self.opening.set).map(str::to_owned);
        own.chain(models.map(str::to_owned)).chain(others).chain(built).collect::<Vec<_>>().join(", ")
    }

    /// The project's files, as they would be in its folder.
    pub fn save(&self) -> Result<Files, Error> {
        Ok(save_project(&self.timed())?)
    }

    /// A link to the project on a page. Models, then painting and then placed assets are left out if they do not fit.
    pub fn share_link(&self, page: &str) -> Result<Shared, Error> {
        let (mut document, mut left_out) = (self.timed(), Vec::new());
        let bases: Vec<&str> = catalogue::files().map(|(_, text)| text).collect();
        loop {
            let files = save_project(&document)?;
            match fragment_of(&files, &bases).map(|fragment| format!("{page}#{fragment}")) {
                Ok(link) if link.len() <= LONGEST_LINK => return Ok(Shared { link: Some(link), left_out }),
                Ok(_) | Err(PackageError::LinkTooLarge) => {}
                Err(other) => return Err(other.into()),
            }
            if document.tab_model().is_some() {
                Command::ShowModel(None).apply(&mut document)?;
                left_out.push("the model");
            } else if !document.props.is_empty() {
                Command::SetProps(Vec::new()).apply(&mut document)?;
                left_out.push("the props");
            } else if let Some(set) = document.set.without_models() {
                Command::Arrange(set).apply(&mut document)?;
                left_out.push("the imported assets");
            } else if document.strokes != self.opening.strokes {
                let paints = document.strokes.newest().any(Stroke::paints);
                left_out.push(if paints { "the painting" } else { "the latest ripples" });
                document.strokes = self.opening.strokes.clone();
            } else if let Some(placed) = document.set.placed.filtered(|it| self.opening.set.placed.contains(it)) {
                document.set.placed = placed;
                left_out.push("the placed assets");
            } else {
                let is_built = document.set.differs_from(&self.opening.set).next().is_some();
                let written = if is_built { "the code and the polygons" } else { "the code" };
                return Ok(Shared {
                    link: None,
                    left_out: vec![if files.keys().all(|name| has_extension(name, &["toml", "wgsl"])) {
                        written
                    } else {
                        "the images"
                    }],
                });
            }
        }
    }
}
