//! What the parts of loading share: the project's text, its files, and errors that point into it.

use std::cell::Cell;
use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use scumble_geometry::{Allowance, Cost, Image, ReadFile};
use scumble_shader::{Diagnostic, check_text, did_you_mean};
use toml::Spanned;

use super::{Decoders, ProjectError, Result, format};
use crate::files::VERSION;
use crate::{Entry, Imported, Origin, PROJECT_FILE, Prebuilt, Source, storable_name};

const MAX_TEXT_BYTES: usize = 16 << 20;

/// The id and the text of each technique that a project can name without having its file.
pub type BuiltIn<'a> = &'a [(&'a str, &'a str)];
/// Gives a technique's text its verdict.
pub type Check<'a> = &'a dyn Fn(&str) -> Source;

/// The slow work of opening a project that has been done already: files that are decoded, by their paths, and meshes.
#[derive(Default)]
pub struct Decoded {
    pub models: BTreeMap<String, Arc<Imported>>,
    pub images: BTreeMap<String, Arc<Image>>,
    pub meshes: Prebuilt,
}

pub struct Loader<'a> {
    pub read_file: ReadFile<'a>,
    pub built_in: BuiltIn<'a>,
    pub check: Check<'a>,
    pub decoded: Decoded,
    pub decoders: Decoders,
    pub images: BTreeMap<String, Arc<Image>>,
    /// By id, the versions that last ran of techniques that were saved broken.
    pub stand_ins: BTreeMap<String, Entry>,
    /// The file that errors point into.
    pub file: String,
    pub text: String,
    /// What saving will need, as far as it has been read.
    pub origin: Origin,
    pub spent: Spent,
    /// What each image and model may take.
    pub allowance: Allowance,
}

impl<'a> Loader<'a> {
    /// A loader for `scumble.toml`, with no built-in techniques and nothing decoded.
    pub fn begin(decoders: Decoders, read_file: ReadFile<'a>) -> Result<(Self, format::Project)> {
        let blank = Self::blank(decoders, read_file, PROJECT_FILE);
        let bytes = read_file(PROJECT_FILE).map_err(|cause| blank.error(0..0, cause))?;
        let loader = blank.for_file(PROJECT_FILE, &bytes)?;
        let project = loader.parse::<format::Project>();
        if !project.as_ref().is_ok_and(|project| project.version == VERSION) {
            let format::Versioned { version } = loader.parse()?;
            if *version.get_ref() != VERSION {
                let message = format!("this project is version {version}, and this Scumble reads version {VERSION}");
                return Err(loader.error(version.span(), message));
            }
        }
        Ok((loader, project?))
    }

    fn blank(decoders: Decoders, read_file: ReadFile<'a>, file: &str) -> Self {
        Self {
            read_file,
            built_in: &[],
            check: &Source::new,
            decoded: Decoded::default(),
            decoders,
            images: BTreeMap::new(),
            stand_ins: BTreeMap::new(),
            file: file.to_owned(),
            text: String::new(),
            origin: Origin::default(),
            spent: Spent::default(),
            allowance: Allowance::WHOLE,
        }
    }

    /// A loader for one of the project's TOML files, which has read nothing else.
    pub fn for_file(&self, file: &str, bytes: &[u8]) -> Result<Self> {
        let mut loader = Self::blank(self.decoders, self.read_file, file);
        if bytes.len() > MAX_TEXT_BYTES {
            return Err(loader.error(0..0, format!("this file is past the limit of {} MiB", MAX_TEXT_BYTES >> 20)));
        }
        loader.text = (self.decoders.text)(bytes);
        check_text(&loader.text).map_err(|cause| loader.error(0..0, cause.to_string()))?;
        loader.count_text()?;
        // Text from slides has no-break spaces, which TOML allows only in strings.
        if loader.text.contains('\u{a0}') && loader.parse::<serde::de::IgnoredAny>().is_err() {
            loader.text = loader.text.replace('\u{a0}', " ");
        }
        Ok(loader)
    }

    pub fn built_in_ids(&self) -> impl Iterator<Item = &'a str> + Clone + use<'a> {
        self.built_in.iter().map(|(id, _)| *id)
    }

    pub fn parse<T: serde::de::DeserializeOwned>(&self) -> Result<T> {
        toml::from_str(&self.text).map_err(|error| {
            let span = error.span().unwrap_or_default();
            let start = self.text.floor_char_boundary(span.start);
            let line_start = self.text[..start].rfind('\n').map_or(0, |newline| newline + 1);
            let line = self.text[line_start..].lines().next().unwrap_or_default();
            let hints = [
                (line.contains(['“', '”', '‘', '’']), ". Its curly quotes must be plain ones"),
                (line.contains('\\'), ". Write `/` between folders, not a backslash"),
                (line.contains(['−', '–']), ". Its dash must be a plain `-`"),
            ];
            let hint = hints.into_iter().find(|(applies, _)| *applies).map_or("", |(_, hint)| hint);
            self.error(span, format!("{}{hint}", error.message()))
        })
    }

    pub fn error(&self, span: Range<usize>, cause: impl ToString) -> ProjectError {
        let diagnostic = Diagnostic::new(span, cause.to_string());
        ProjectError { file: self.file.clone(), text: self.text.clone(), diagnostic }
    }

    /// For a file that the text names at `span`.
    pub fn cannot_use(&self, file: &str, span: Range<usize>, cause: String) -> ProjectError {
        self.error(span, format!("cannot use `{file}`: {cause}"))
    }

    pub fn unknown<'k>(
        &self,
        kind: &str,
        name: &Spanned<String>,
        known: impl IntoIterator<Item = &'k str>,
    ) -> ProjectError {
        let hint = did_you_mean(name.get_ref(), known);
        self.error(name.span(), format!("there is no {kind} `{}`: {hint}", name.get_ref()))
    }

    pub fn image(&mut self, name: &str, span: Range<usize>) -> Result<Arc<Image>> {
        if !self.images.contains_key(name) {
            let refuse = |cause: String| self.cannot_use(name, span.clone(), cause);
            let bytes = (self.read_file)(name).map_err(refuse)?;
            let side = self.allowance.side;
            let image = match self.decoded.images.get(name) {
                Some(image) => image.clone(),
                None => Arc::new((self.decoders.image)(&bytes, side).map_err(refuse)?),
            };
            if (self.decoders.image_header)(&bytes).is_ok_and(|header| header.size.iter().any(|own| *own > side)) {
                self.origin.warnings.push(format!("`{name}` is scaled to {side} pixels a side, to fit in memory"));
            }
            self.origin.image_files.insert(storable_name(name), bytes.into());
            self.images.insert(name.to_owned(), image);
        }
        Ok(self.images[name].clone())
    }
}

/// What a project's shapes have taken so far: those of its objects, its rooms' tiles and its assets.
#[derive(Default)]
pub struct Spent {
    pub parts: Cell<u64>,
    pub counted: Cell<Cost>,
    pub built_triangles: Cell<usize>,
}
