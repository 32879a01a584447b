//! Things that compile, but cannot be what was meant.

use crate::check::param_parser::ANNOTATIONS;
use crate::syntax::Syntax;
use crate::technique::header::DIRECTIVES;
use crate::text::diagnostic::{line_before, nearest};
use crate::text::lexer::Kind;
use crate::{Diagnostic, Hook};

pub fn warnings(syntax: &Syntax) -> Vec<Diagnostic> {
    let misspelt_hooks = syntax.functions().filter_map(|function| {
        let meant = nearest(function.name, Hook::ALL.map(Hook::name)).filter(|meant| syntax.own(meant, 0).is_none())?;
        let hook = Hook::ALL.into_iter().find(|hook| hook.name() == meant)?;
        let takes = |wanted: &str| syntax.parts_of(function).any(|part| syntax.type_text(part) == wanted);
        let (arguments, result) = hook.shape();
        let has_its_shape = arguments.iter().all(|(_, ty)| takes(ty)) && syntax.type_text(function) == result;
        let is_called = syntax.code.iter().filter(|token| token.text == function.name).count() > 1;
        let message = format!("`{}` is not a hook, and nothing calls it: did you mean `{meant}`?", function.name);
        (has_its_shape && !is_called).then(|| syntax.error_at(function.at, &message).replaced_by(meant))
    });
    let params = syntax.own("Params", 0).map_or(0..0, |params| syntax.span(params.value.clone()));
    let header = 0..syntax.span(0..0).start;
    let plain_comments = syntax.comments.iter().filter(|comment| comment.kind == Kind::Comment).filter_map(|comment| {
        let name = comment.text[2..].trim_start().strip_prefix('@')?.split(|c: char| !c.is_alphabetic()).next()?;
        let (slashes, _, _) = [("///", &params, &ANNOTATIONS[..]), ("//!", &header, &DIRECTIVES[..])]
            .into_iter()
            .find(|(_, place, known)| place.contains(&comment.start) && known.contains(&name))?;
        let say = |advice: &str| {
            let message = format!("`@{name}` does nothing in a `//` comment: {advice}");
            Diagnostic::new(comment.start..comment.start + 2, message)
        };
        Some(match line_before(syntax.text, comment.start).trim() {
            "" => say(&format!("start the line with `{slashes}`")).replaced_by(slashes),
            _ => say(&format!("put it on the line above, after `{slashes}`")),
        })
    });
    let in_params = syntax.comments.iter().filter(|it| it.kind == Kind::DocComment && params.contains(&it.start));
    let trailing = in_params.filter(|it| line_before(syntax.text, it.start).contains(':') && it.text.contains('@'));
    let misplaced = "this belongs to the next field: annotations go on the line above theirs";
    let trailing = trailing.map(|comment| Diagnostic::new(comment.span(), misplaced));
    misspelt_hooks.chain(plain_comments).chain(trailing).collect()
}
