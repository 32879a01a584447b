//! The `//!` lines at the top of a technique: title, summary and directives.

use std::ops::Range;

use crate::Diagnostic;
use crate::annotation::{self, Annotation};
use crate::diagnostic::did_you_mean;
use crate::lexer::{Kind, Token, is_reserved};
use crate::limits::MAX_TEXTURES;

const DIRECTIVES: [&str; 3] = ["applies", "credit", "texture"];

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Header {
    pub title: Option<String>,
    pub summary: String,
    pub credit: Option<String>,
    pub applies: Applies,
    pub textures: Vec<TextureSlot>,
}

/// Which objects a technique applies to, by their tags.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Applies {
    any_of: Vec<String>,
    none_of: Vec<String>,
}

impl Applies {
    pub fn names_water(&self) -> bool {
        self.any_of.iter().any(|tag| tag == "water")
    }

    pub fn matches(&self, tags: &[String]) -> bool {
        let has_any = |wanted: &[String]| wanted.iter().any(|tag| tags.contains(tag));
        (self.any_of.is_empty() || has_any(&self.any_of)) && !has_any(&self.none_of)
    }
}

/// A texture that a technique reads by name.
#[derive(Clone, Debug, PartialEq)]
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
        crate::param::label_for(&self.name)
    }
}

pub fn parse(tokens: &[Token], generators: &[&str]) -> Result<Header, Diagnostic> {
    let mut header = Header::default();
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
                "credit" => header.credit = Some(directive.body.to_owned()),
                "texture" => {
                    let slot = read_texture(directive, &prose, generators, &header.textures)?;
                    header.textures.push(slot);
                }
                _ => return Err(directive.unknown("directive", DIRECTIVES)),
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
    Ok(header)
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

fn read_texture(
    directive: &Annotation,
    tooltip: &str,
    generators: &[&str],
    earlier: &[TextureSlot],
) -> Result<TextureSlot, Diagnostic> {
    let (name, default, is_color) = match directive.arguments()[..] {
        [name, default] => (name, default, false),
        [name, default, "color"] => (name, default, true),
        _ => return Err(directive.error("write `@texture(name, default)`, or `@texture(name, default, color)`")),
    };
    let is_name = name.starts_with(char::is_alphabetic) && name.chars().all(|c| c.is_alphanumeric() || c == '_');
    if !is_name {
        return Err(directive.error(format!("`{name}` cannot name a texture: use letters, digits and `_`")));
    }
    if is_reserved(name) {
        return Err(directive.error(format!("`{name}` cannot name a texture: the word is reserved in WGSL")));
    }
    if !generators.contains(&default) {
        let hint = did_you_mean(default, generators.iter().copied());
        return Err(directive.error(format!("no generated texture is called `{default}`: {hint}")));
    }
    if earlier.iter().any(|slot| slot.name == name) {
        return Err(directive.error(format!("there is already a texture called `{name}`")));
    }
    if earlier.len() == MAX_TEXTURES {
        return Err(directive.error(format!("this is past the limit of {MAX_TEXTURES} textures")));
    }
    let (name, default, tooltip) = (name.to_owned(), default.to_owned(), tooltip.to_owned());
    Ok(TextureSlot { name, default, is_color, tooltip, span: directive.span.clone() })
}
