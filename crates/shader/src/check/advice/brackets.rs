//! Counting braces finds that one is missing only at the end of the function. Indentation says where.

use crate::Diagnostic;
use crate::syntax::Syntax;

pub fn misplaced_brace(syntax: &Syntax, refusal: &Diagnostic) -> Option<Diagnostic> {
    let marked = syntax.code.iter().position(|token| token.span() == refusal.span)?;
    let starts_line =
        |index: usize| syntax.text[syntax.span_at(index - 1).end..syntax.code[index].start].contains('\n');
    let first_odd_pair = |ends: std::ops::Range<usize>| {
        ends.filter(|&index| syntax.at(index) == "}" && syntax.partner(index) < index && starts_line(index))
            .map(|close| (syntax.partner(close), close))
            .find(|&(open, close)| syntax.indent_at(heading_of(syntax, open)) != syntax.indent_at(close))
    };
    match syntax.at(marked) {
        "{" if syntax.partner(marked) == syntax.code.len() => {
            let (open, close) = first_odd_pair(marked..syntax.code.len())?;
            let is_open = syntax.indent_at(open).len() > syntax.indent_at(close).len();
            is_open.then(|| Diagnostic { span: syntax.code[open].span(), ..refusal.clone() })
        }
        "}" if syntax.partner(marked) == marked => {
            let keyword = (0..marked).rfind(|&index| matches!(syntax.at(index), "fn" | "struct"))?;
            let heading_end = match syntax.at(keyword) {
                "fn" => (syntax.partner(keyword + 2)..marked).find(|&index| {
                    syntax.at(index + 1) == "{" || starts_line(index + 1) && syntax.at(index + 1) != "->"
                })?,
                _ => keyword + 1,
            };
            if syntax.at(heading_end + 1) != "{" {
                return Some(syntax.error_at(heading_end, "a `{` must follow this").followed_by(" {"));
            }
            let (_, close) = first_odd_pair(keyword..marked)?;
            Some(syntax.error_at(close, "this `}` closes nothing: is a `{` missing above it?"))
        }
        _ => None,
    }
}

/// The first token of the statement that a `{` belongs to, which may be lines before it.
fn heading_of(syntax: &Syntax, open: usize) -> usize {
    let mut start = open;
    while start > 0 && !matches!(syntax.before(start), ";" | "{" | "}") {
        start = syntax.partner(start - 1).min(start - 1);
    }
    start
}
