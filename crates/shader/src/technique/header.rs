//! The `//!` lines at the top of a technique: title, summary and directives.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::draw::{DrawSpec, read_draw};
use super::field::{FieldSpec, Filling, read_channels, read_field, read_reads};
use super::limits::MAX_TEXTURES;
use super::pass::{DeclaredPass, read_pass};
use crate::Diagnostic;
use crate::text::annotation::{self, Annotation};
use crate::text::diagnostic::did_you_mean;
use crate::text::lexer::{Kind, Token};

pub const DIRECTIVES: [&str; 11] =
    ["applies", "channels", "checksum", "credit", "draw", "field", "moves", "nudges", "pass", "reads", "texture"];

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Header {
    pub title: Option<String>,
    pub summary: String,
    pub credit: Option<String>,
    pub applies: Applies,
    pub textures: Vec<TextureSlot>,
    pub field: Option<FieldSpec>,
    /// For a painted field, the picture that it starts as. It has the field's name, and hooks never read it.
    pub underpainting: Option<TextureSlot>,
    pub draw: Option<DrawSpec>,
    /// What runs before its `screen` hook, in order.
    pub passes: Vec<DeclaredPass>,
    /// The parameter that says how far its vertex hook moves a point, with where that was named.
    pub(crate) nudges: Option<(String, Range<usize>)>,
    /// Whether it promises that its vertex hook moves only objects which have been set off.
    pub moves_only_triggered: bool,
    /// Every field that it can read, its own included, with where each was named.
    pub(crate) fields: Vec<(String, Range<usize>)>,
}

impl Header {
    /// Every field that it reads, with where each is named.
    pub fn fields_read(&self) -> &[(String, Range<usize>)] {
        &self.fields
    }

    /// Everything that can be given an image.
    pub fn slots(&self) -> impl Iterator<Item = &TextureSlot> + Clone {
        self.textures.iter().chain(&self.underpainting)
    }

    fn add_texture(&mut self, directive: &Annotation, tooltip: &str, generators: &[&str]) -> Result<(), Diagnostic> {
        let (name, default, is_color) = match directive.arguments()[..] {
            [name, default] => (name, default, false),
            [name, default, "color"] => (name, default, true),
            _ => return Err(directive.error("write `@texture(name, default)`, or `@texture(name, default, color)`")),
        };
        let name = directive.name_for("texture", name)?;
        if !generators.contains(&default) {
            let hint = did_you_mean(default, generators.iter().copied());
            return Err(directive.error(format!("no generated texture is called `{default}`: {hint}")));
        }
        if self.textures.iter().any(|slot| slot.name == name) {
            return Err(directive.error(format!("there is already a texture called `{name}`")));
        }
        if self.textures.len() == MAX_TEXTURES {
            return Err(directive.error(format!("this is past the limit of {MAX_TEXTURES} textures")));
        }
        let span = directive.span.clone();
        self.textures.push(TextureSlot { name, default: default.to_owned(), is_color, tooltip: tooltip.into(), span });
        Ok(())
    }

    /// Checks the directives against one another.
    fn join_up(&mut self, channels: Option<(Vec<String>, Range<usize>)>) -> Result<(), Diagnostic> {
        if let Some((names, span)) = channels {
            let needs_field =
                || Diagnostic::new(span, "`@channels` names the channels of this file's `@field`, and it has none");
            self.field.as_mut().ok_or_else(needs_field)?.channels = names;
        }
        if let Some(DrawSpec { into: Some(name), span, .. }) = &self.draw {
            let field = self.field.as_mut().filter(|field| field.name == *name && field.filling != Filling::Painted);
            let message = format!("to draw into `{name}`, declare `@field({name})`, without `painted`");
            field.ok_or_else(|| Diagnostic::new(span.clone(), message))?.filling = Filling::Drawn;
        }
        self.underpainting =
            self.field.as_ref().filter(|field| field.filling == Filling::Painted).map(|field| TextureSlot {
                name: field.name.clone(),
                default: "none".to_owned(),
                is_color: false,
                tooltip: "What the field holds before any stroke, seen from above.".to_owned(),
                span: field.span.clone(),
            });
        self.fields.extend(self.field.iter().map(|field| (field.name.clone(), field.span.clone())));
        self.fields.sort_by(|a, b| a.0.cmp(&b.0));
        self.fields.dedup_by(|a, b| a.0 == b.0);
        let Some((_, span)) = self.fields.get(MAX_TEXTURES - self.textures.len()) else { return Ok(()) };
        Err(Diagnostic::new(span.clone(), format!("this is past the limit of {MAX_TEXTURES} textures and fields")))
    }
}

/// Which objects a technique applies to, by their tags.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Applies {
    any_of: Vec<String>,
    none_of: Vec<String>,
}

/// As `@applies` is written.
impl std::fmt::Display for Applies {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let tags: Vec<String> =
            self.any_of.iter().cloned().chain(self.none_of.iter().map(|tag| format!("!{tag}"))).collect();
        write!(f, "@applies({})", tags.join(", "))
    }
}

impl Applies {
    /// An object needs one of these tags, unless there are none.
    pub fn wanted(&self) -> &[String] {
        &self.any_of
    }

    pub fn names_water(&self) -> bool {
        self.any_of.iter().any(|tag| tag == "water")
    }

    pub fn matches(&self, tags: &[String]) -> bool {
        let has_any = |wanted: &[String]| wanted.iter().any(|tag| tags.contains(tag));
        (self.any_of.is_empty() || has_any(&self.any_of)) && !has_any(&self.none_of)
    }
}

/// A texture that a technique reads by name.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TextureSlot {
    pub name: String,
    /// The generated texture that fills it until someone picks another.
    pub default: String,
    /// Colour is decoded from sRGB when read; data is read as stored.
    pub is_color: bool,
    pub tooltip: String,
    pub(crate) span: Range<usize>,
}

impl TextureSlot {
    pub fn label(&self) -> String {
        super::param::label_for(&self.name)
    }
}

pub fn parse(tokens: &[Token], generators: &[&str]) -> Result<Header, Diagnostic> {
    let mut header = Header::default();
    let mut channels = None;
    let mut promised_for = None;
    let code_start = tokens.iter().position(|token| !token.is_comment()).unwrap_or(tokens.len());
    for (index, comment) in tokens.iter().enumerate().filter(|(_, token)| token.kind == Kind::HeaderComment) {
        let (prose, directives) = annotation::split(comment)?;
        if index > code_start {
            match directives.first() {
                Some(directive) => return Err(directive.error("directives belong at the top, before any code")),
                None => continue,
            }
        }
        for directive in &directives {
            match directive.name {
                "applies" => read_applies(directive, &mut header.applies)?,
                "checksum" => promised_for = Some(directive.body),
                "credit" => header.credit = Some(directive.body.to_owned()),
                "texture" => header.add_texture(directive, &prose, generators)?,
                "field" if header.field.is_none() => header.field = Some(read_field(directive)?),
                "draw" if header.draw.is_none() => header.draw = Some(read_draw(directive)?),
                "field" | "draw" => {
                    return Err(directive.error(format!("a file may have only one `@{}`", directive.name)));
                }
                "moves" if directive.arguments() == ["triggered"] => header.moves_only_triggered = true,
                "moves" => return Err(directive.error("the only form of this is `@moves(triggered)`")),
                "nudges" => header.nudges = Some((directive.body.to_owned(), directive.span.clone())),
                "pass" => header.passes.push(read_pass(directive, &header.passes)?),
                "channels" => channels = Some((read_channels(directive)?, directive.span.clone())),
                "reads" => header.fields.extend(read_reads(directive)?),
                _ => return Err(directive.unknown("directive", &DIRECTIVES)),
            }
        }
        if directives.iter().any(|directive| directive.name == "texture") || prose.is_empty() {
            continue;
        }
        match header.title {
            None => header.title = Some(prose),
            Some(_) => annotation::append(&mut header.summary, &prose),
        }
    }
    header.join_up(channels)?;
    // Someone who edits a built-in technique has made none of its promises.
    if promised_for.is_some_and(|sum| sum != checksum(tokens)) {
        header.nudges = None;
        header.moves_only_triggered = false;
        header.field.iter_mut().for_each(|field| field.reach = None);
    }
    Ok(header)
}

/// The CRC-32 of a file's code and `///` lines, with no spaces between tokens.
fn checksum(tokens: &[Token]) -> String {
    let counted = tokens.iter().filter(|token| !matches!(token.kind, Kind::Comment | Kind::HeaderComment));
    format!("{:08x}", crc32fast::hash(counted.map(|token| token.text).collect::<String>().as_bytes()))
}

fn read_applies(directive: &Annotation, applies: &mut Applies) -> Result<(), Diagnostic> {
    let tags = directive.arguments();
    if tags.is_empty() || tags.iter().any(|tag| tag.trim_start_matches('!').is_empty()) {
        return Err(directive.error("`@applies` takes tags, as in `@applies(prop)` or `@applies(!ground)`"));
    }
    for tag in tags {
        match tag.strip_prefix('!') {
            Some(tag) => applies.none_of.push(tag.trim().to_owned()),
            None => applies.any_of.push(tag.to_owned()),
        }
    }
    Ok(())
}
