//! A project's one budget for memory and work. Each part of it is counted before it is spent.

use std::collections::BTreeMap;
use std::ops::Range;

use scumble_geometry::{Allowance, Cost, Declared, MAX_TRIANGLES};
use toml::Spanned;
use toml_parser::lexer::TokenKind;

use super::format::{Part, Project};
use super::loader::Spent;
use super::{Loader, Result, settings};
use crate::model::MAX_MODEL_TRIANGLES;
use crate::{CommandError, read_beside};

const MAX_NESTING: usize = 16;
const MAX_PARTS: u64 = 50_000;
/// A shape's own count includes triangles with no area, which building drops.
const MAX_COUNTED_TRIANGLES: u64 = MAX_TRIANGLES as u64 * 4 / 3;
const MAX_MEASUREMENTS: u64 = 800_000_000;
/// The TOML parser takes about a kilobyte for a table, and a tenth of that for a value.
const MAX_TABLES: usize = 200_000;
const MAX_VALUES: usize = 1_500_000;

/// The files that a project needs decoded, and the share of the budget that each may take.
pub struct Needs {
    pub images: Vec<String>,
    pub models: Vec<String>,
    pub allowance: Allowance,
}

fn past_limit() -> String {
    format!("the scene is past the limit of {MAX_PARTS} parts or {MAX_TRIANGLES} triangles")
}

impl Loader<'_> {
    /// Counts the tables and values of the text from its tokens, which takes no memory.
    pub fn count_text(&self) -> Result<()> {
        let (mut tables, mut values, mut dots) = (0, 0, 0);
        let (mut starts_line, mut is_heading) = (true, false);
        for token in toml_parser::Source::new(&self.text).lex() {
            match token.kind() {
                TokenKind::Whitespace => continue,
                TokenKind::Dot => dots += 1,
                // The dots of a key each make a table, and those of a number do not.
                TokenKind::Equals => (tables, values, dots) = (tables + dots, values + 1, 0),
                TokenKind::LeftCurlyBracket => tables += 1,
                TokenKind::LeftSquareBracket => (values, is_heading) = (values + 1, is_heading || starts_line),
                TokenKind::Comma => (values, dots, is_heading) = (values + 1, 0, false),
                TokenKind::Newline | TokenKind::Eof => {
                    tables += if std::mem::take(&mut is_heading) { dots + 1 } else { 0 };
                    dots = 0;
                }
                _ => {}
            }
            starts_line = token.kind() == TokenKind::Newline;
            if tables > MAX_TABLES || values > MAX_VALUES {
                let message = format!("this file is past the limit of {MAX_TABLES} tables or {MAX_VALUES} values");
                return Err(self.error(token.span().start()..token.span().end(), message));
            }
        }
        Ok(())
    }

    /// Counts what some parts would take if each were built so many `times`, without building any.
    pub fn count_parts(&self, project: &Project, parts: &[Spanned<Part>], times: u64, depth: usize) -> Result<()> {
        let Spent { parts: counted_parts, counted, .. } = &self.spent;
        for spanned in parts {
            let part = spanned.get_ref();
            let refuse = |cause: String| Err(self.error(spanned.span(), cause));
            let repeats = part.repeat.as_ref().map_or(1, |repeat| repeat.count);
            let strewn = part.scatter.as_ref().map_or(1, |scatter| scatter.count.max(1));
            let copies = times.saturating_mul(u64::from(repeats) * u64::from(strewn));
            counted_parts.update(|count| count.saturating_add(copies.max(times)));
            if counted_parts.get() > MAX_PARTS {
                return refuse(past_limit());
            }
            let each = part.shape.as_ref().map(|shape| shape.cost()).unwrap_or_default();
            counted.update(|total| Cost {
                triangles: total.triangles.saturating_add(each.triangles.saturating_mul(copies.max(1))),
                measurements: total.measurements.saturating_add(each.measurements.saturating_mul(copies.max(1))),
            });
            if counted.get().triangles > MAX_COUNTED_TRIANGLES {
                return refuse(past_limit());
            }
            if counted.get().measurements > MAX_MEASUREMENTS {
                return refuse(format!(
                    "the terrains are past the limit of {} million distances from a vertex to an outline or a path. \
                     Make `cell` larger, or the outlines simpler",
                    MAX_MEASUREMENTS / 1_000_000
                ));
            }
            let group = part.group.as_ref().and_then(|name| project.groups.get(name.get_ref()));
            let Some(group) = group.filter(|_| copies > 0) else { continue };
            if depth == MAX_NESTING {
                return refuse(format!("this group contains itself, or is nested past the limit of {MAX_NESTING}"));
            }
            self.count_parts(project, group, copies, depth + 1)?;
        }
        Ok(())
    }

    /// Counts a shape once it is built. The small kinds are counted only here.
    pub fn count_built(&self, triangles: usize, span: Range<usize>) -> Result<()> {
        let before = self.spent.built_triangles.replace(self.spent.built_triangles.get() + triangles);
        if before > MAX_TRIANGLES { Err(self.error(span, past_limit())) } else { Ok(()) }
    }

    /// Shares the budget among a project's images and models, from their headers.
    /// A file that cannot be read counts for nothing here, and is reported where it is used.
    pub fn needs(&self, project: &Project) -> Result<Needs> {
        let (images, models) = (images_in(project), models_in(project));
        // A model by itself keeps to the budget as it is read.
        let is_alone = images.is_empty() && models.len() == 1;
        let of_image = |name: &str| {
            let header = (self.decoders.image_header)(&(self.read_file)(name).ok()?).ok()?;
            Some(Declared { triangles: 0, images: vec![header] })
        };
        let of_model = |path: &str| {
            (self.decoders.model_header)(&(self.read_file)(path).ok()?, &read_beside(self.read_file, path)).ok()
        };
        let mut files: Vec<_> = images.iter().map(|file| (file, false)).collect();
        files.extend(models.iter().filter(|_| !is_alone).map(|file| (file, true)));
        files.sort_by_key(|((_, span), _)| span.start);
        let mut total = Declared::default();
        let mut side = u32::MAX;
        for ((name, span), is_model) in files {
            let declared = if is_model { of_model(name) } else { of_image(name) }.unwrap_or_default();
            let refuse = |cause: String| self.cannot_use(name, span.clone(), cause);
            total.triangles += declared.triangles;
            total.images.extend(declared.images);
            if total.triangles > MAX_MODEL_TRIANGLES {
                return Err(refuse(CommandError::TooManyModels.to_string()));
            }
            side = Allowance::side_for(&total.images).map_err(|cause| refuse(cause.to_string()))?;
        }
        let new_triangles = Allowance::new_triangles_for(vec![usize::MAX; models.len()]);
        let names = |files: Named| files.into_keys().map(str::to_owned).collect();
        Ok(Needs { images: names(images), models: names(models), allowance: Allowance { side, new_triangles } })
    }
}

/// Files, each with a place where it is named.
type Named<'a> = BTreeMap<&'a str, Range<usize>>;

fn named<'a>(names: impl Iterator<Item = &'a Spanned<String>>) -> Named<'a> {
    names.map(|name| (name.get_ref().as_str(), name.span())).collect()
}

fn models_in(project: &Project) -> Named<'_> {
    let files = project.model.iter().map(|model| &model.file).chain(project.props.iter().map(|prop| &prop.file));
    named(files.chain(project.assets.values().filter_map(|asset| asset.get_ref().file.as_ref())))
}

fn images_in(project: &Project) -> Named<'_> {
    let mut images = named(project.repaint.values().flat_map(|it| it.light_image.iter().chain(&it.shadow_image)));
    for paint in project.materials.values().flat_map(|material| material.shadow.iter().chain([&material.light])) {
        images.extend(paint.get_ref().image().map(|name| (name, paint.span())));
    }
    let of_stack = project.stack.iter().flat_map(|it| [&it.set, &it.kept].into_iter().chain(it.materials.values()));
    let of_materials = project.materials.values().flat_map(|material| material.set.values());
    let in_presets = project.presets.iter().flat_map(|preset| &preset.stack);
    let of_presets = in_presets.flat_map(|entry| entry.kept.iter().chain([&entry.set]));
    for (name, value) in of_stack.chain(of_materials).chain(of_presets).flatten() {
        images.extend(settings::file_in(value).map(|file| (file, name.span())));
    }
    images
}
