//! Finds a file's top-level names and every use of them, so that the linker can prefix them.
//!
//! This works on tokens. Re-printing a parsed module would lose the byte positions that a
//! browser's errors are mapped back through.

use std::collections::HashSet;
use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::text::lexer::{Kind, Token, is_blank, is_reserved};
use crate::{Diagnostic, Header};

const ENTRY_POINT: &str = "this is the entry point of a whole WebGPU shader, and a technique has hooks, not entry \
    points: remove this attribute and name the function for its hook, as in `fn screen(pixel: Pixel) -> vec3f`";
const COMPUTE: &str = "this is a compute shader, which WebGL2 cannot run. A technique has hooks, not entry points: \
    for a picture write `fn screen(pixel: Pixel) -> vec3f`, and to keep values from tick to tick write \
    `fn simulate(cell: Cell) -> vec4f` under `//! @field(name)`";

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Declaration {
    pub keyword: String,
    pub name: String,
    pub span: Range<usize>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Outline {
    pub declarations: Vec<Declaration>,
    /// Where each name that takes the file's prefix starts.
    pub prefixed: Vec<usize>,
    /// Those of them that name fields, which take a prefix that all files share.
    pub field_uses: HashSet<usize>,
    /// The file as it is linked. Every byte keeps its offset.
    pub code: String,
}

impl Outline {
    /// The name that starts at an offset, as code that the linker adds must spell it.
    pub fn spell(&self, token: &Token) -> String {
        let prefix = match self.prefixed.binary_search(&token.start) {
            Ok(_) if self.field_uses.contains(&token.start) => FIELD_PREFIX,
            Ok(_) => OWN_PREFIX,
            Err(_) => "",
        };
        format!("{prefix}{}", token.text)
    }

    /// The name of a function, or the start of the file if there is no such function.
    pub fn function_span(&self, name: &str) -> Range<usize> {
        self.find("fn", name).map_or(0..0, |function| function.span.clone())
    }

    pub fn find(&self, keyword: &str, name: &str) -> Option<&Declaration> {
        self.declarations.iter().find(|found| found.keyword == keyword && found.name == name)
    }
}

/// `code` holds the tokens of `text` without its comments, with brackets known to pair up.
pub fn parse(text: &str, code: &[Token], header: &Header) -> Result<Outline, Diagnostic> {
    let mut outline = Outline { code: with_plain_spaces(text), ..Outline::default() };
    let mut members = HashSet::new();
    let mut depth = 0;
    let mut in_struct = false;
    for (index, token) in code.iter().enumerate() {
        let next = code.get(index + 1).map_or("", |next| next.text);
        match token.text {
            "{" => depth += 1,
            "}" => (depth, in_struct) = (depth - 1, false),
            _ if depth == 0 => {
                in_struct |= token.text == "struct";
                read_top_level(&code[index..], index > 0 && code[index - 1].text == "@", &mut outline)?;
            }
            _ if in_struct && next == ":" => _ = members.insert(index),
            _ => {}
        }
    }

    let declared = outline.declarations.iter().map(|declaration| declaration.name.as_str());
    let mut names: HashSet<&str> = declared.chain(header.textures.iter().map(|slot| slot.name.as_str())).collect();
    if let Some((name, span)) = header.fields.iter().find(|(name, _)| !names.insert(name)) {
        let message = format!("`{name}` names both a field and something else in this file");
        return Err(Diagnostic::new(span.clone(), message));
    }
    let is_use = |index: usize| {
        let after_dot_or_at = index > 0 && matches!(code[index - 1].text, "." | "@");
        names.contains(code[index].text) && !after_dot_or_at && !members.contains(&index)
    };
    outline.prefixed = (0..code.len()).filter(|&index| is_use(index)).map(|index| code[index].start).collect();
    let fields = code.iter().filter(|token| header.fields.iter().any(|(name, _)| name == token.text));
    outline.field_uses = fields.map(|token| token.start).collect();
    Ok(outline)
}

/// Looks at the first of `tokens`, which stands outside any braces.
fn read_top_level(tokens: &[Token], is_attribute: bool, outline: &mut Outline) -> Result<(), Diagnostic> {
    let first = &tokens[0];
    let refuse = |message: &str| Err(Diagnostic::new(first.span(), message));
    let end_of = |symbol: &str| tokens.iter().position(|token| token.text == symbol);
    match (first.text, is_attribute) {
        ("vertex" | "fragment", true) => refuse(ENTRY_POINT),
        ("compute", true) => refuse(COMPUTE),
        ("group" | "binding", true) => {
            refuse("the engine makes the bindings: put values in `struct Params`, and textures in `//! @texture(..)`")
        }
        ("override", false) => refuse("use a `const`, or a field of `struct Params` to get a slider"),
        ("enable" | "requires", false) => refuse("a technique must run on WebGL2 too, so it cannot use extensions"),
        // The linked file already starts with the one filter that matters, and only the start may hold one.
        ("diagnostic", false) if tokens.get(1).is_some_and(|next| next.text == "(") => {
            if let Some(end) = end_of(";").filter(|&end| tokens[end - 1].text == ")") {
                let span = first.start..tokens[end].span().end;
                outline.code.replace_range(span.clone(), &" ".repeat(span.len()));
            }
            Ok(())
        }
        (keyword @ ("fn" | "struct" | "const" | "alias" | "var"), false) => {
            let has_template = tokens.get(1).is_some_and(|next| next.text == "<");
            let name = tokens.get(if has_template { end_of(">").map_or(0, |end| end + 1) } else { 1 });
            if let Some(name) = name.filter(|name| name.kind == Kind::Name && !is_reserved(name.text)) {
                let declaration = Declaration { keyword: keyword.into(), name: name.text.into(), span: name.span() };
                outline.declarations.push(declaration);
            }
            Ok(())
        }
        _ => Ok(()),
    }
}

/// WGSL knows few kinds of space. The others become as many plain ones as they had bytes.
fn with_plain_spaces(text: &str) -> String {
    let mut plain = String::with_capacity(text.len());
    for c in text.chars() {
        if is_blank(c) && !c.is_ascii() && !matches!(c, '\u{85}' | '\u{2028}' | '\u{2029}') {
            plain.extend(std::iter::repeat_n(' ', c.len_utf8()));
        } else {
            plain.push(c);
        }
    }
    plain
}

/// Every file in a program reads a field through one binding, and so by one name.
pub const FIELD_PREFIX: &str = "engine_field__";

/// In code that is added to a file, this stands for the file's prefix.
pub const OWN_PREFIX: &str = "$";
