//! Characters that slides, word processors and other keyboards put in place of code's own.

use crate::Diagnostic;
use crate::syntax::Syntax;

/// What a character is called, and what code has in its place.
fn plain(character: char) -> Option<(&'static str, String)> {
    let (name, plain) = match character {
        '“' | '”' | '‘' | '’' | '„' => ("a curly quote", ""),
        '"' | '\'' | '`' => ("a quote", ""),
        '−' => ("a typographic minus", "-"),
        '–' | '—' | '‐' | '‑' | '‒' => ("a dash", "-"),
        '×' | '·' | '⋅' | '∗' => ("a multiplication sign", "*"),
        '÷' | '∕' | '⁄' => ("a division sign", "/"),
        '≤' => ("a less-or-equal sign", "<="),
        '≥' => ("a greater-or-equal sign", ">="),
        '≠' => ("a not-equal sign", "!="),
        '→' => ("an arrow", "->"),
        '\u{37e}' => ("a Greek question mark", ";"),
        '\u{ad}' => ("a soft hyphen", ""),
        '\u{ff01}'..='\u{ff5e}' => {
            return Some(("a full-width character", char::from_u32(u32::from(character) - 0xfee0)?.to_string()));
        }
        _ => return None,
    };
    Some((name, plain.to_owned()))
}

/// The first such character, with a fix for all of them.
pub fn typographic(syntax: &Syntax) -> Option<Diagnostic> {
    let characters =
        syntax.code.iter().flat_map(|token| token.text.char_indices().map(|(offset, c)| (token.start + offset, c)));
    let found: Vec<_> = characters.filter_map(|(start, c)| Some((start..start + c.len_utf8(), c, plain(c)?))).collect();
    let (span, character, (name, plain)) = found.first()?;
    let (advice, label) = match plain.as_str() {
        "" => ("WGSL has no text in quotes, so remove it".to_owned(), "Remove it".to_owned()),
        _ => (format!("code needs a plain `{plain}`"), format!("Use {plain}")),
    };
    let label = if found.len() > 1 { format!("Mend all {}", found.len()) } else { label };
    let message = format!("`{character}` is {name} (U+{:04X}): {advice}", u32::from(*character));
    let edits = found.iter().map(|(span, _, (_, plain))| (span.clone(), plain.clone()));
    Some(Diagnostic::new(span.clone(), message).with_fix(label, edits))
}
