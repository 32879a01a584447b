//! Statements that other languages allow.

use crate::Diagnostic;
use crate::syntax::{Run, Sort, Syntax, Type};
use crate::text::diagnostic::brief;
use crate::text::lexer::Kind;

pub fn missing_braces(syntax: &Syntax) -> Option<Diagnostic> {
    (0..syntax.code.len()).find_map(|keyword| {
        let word = syntax.at(keyword);
        let body = match (word, syntax.at(keyword + 1)) {
            ("if", _) if syntax.before(keyword) == "break" => return None,
            ("else", "if" | "{") => return None,
            ("else", _) => keyword + 1,
            // A value that follows a whole value starts the body.
            ("if" | "while" | "for", _) => {
                let mut heading = syntax.outermost(keyword + 1..syntax.next_of(keyword + 1, &["{", ";"]));
                heading.find(|&at| at > keyword + 1 && syntax.is(at, Kind::Name) && syntax.ends_value(at - 1))?
            }
            _ => return None,
        };
        let end = syntax.next_of(body, &[";", "{"]);
        let statement = syntax.span(body..end + 1);
        let mended = format!("{{ {} }}", &syntax.text[statement.clone()]);
        let message = format!("braces are required after `{word}`, even round one statement");
        Some(match syntax.at(end) {
            ";" => Diagnostic::new(statement.clone(), format!("{message}: write `{}`", brief(&mended)))
                .with_fix("Add braces", [(statement, mended)]),
            _ => syntax.error_at(body, &message),
        })
    })
}

/// naga marks the start of the next statement, which may be lines further on.
pub fn missing_semicolon(syntax: &Syntax, refusal: &Diagnostic) -> Option<Diagnostic> {
    let next = syntax.code.iter().position(|token| token.start == refusal.span.start)?;
    let last = next.checked_sub(1).filter(|&last| syntax.ends_value(last) && syntax.function_at(next).is_some())?;
    let starts_line = syntax.text[syntax.code[last].end()..refusal.span.start].contains('\n');
    let statement = syntax.statements().into_iter().find(|statement| statement.contains(&last))?;
    let is_bracketed =
        (statement.start..next).any(|index| matches!(syntax.at(index), "(" | "[") && syntax.partner(index) >= next);
    (starts_line && !is_bracketed && (syntax.is(next, Kind::Name) || syntax.at(next) == "}"))
        .then(|| syntax.error_at(last, "this statement needs a `;` after it").followed_by(";"))
}

/// Assigning to what cannot change, or to several components at once.
pub fn bad_assignment(syntax: &Syntax, statement: Run) -> Option<Diagnostic> {
    let first = statement.start;
    let operator = syntax.assignment_in(statement.clone())?;
    if first == operator && matches!(syntax.at(first), "++" | "--") {
        let mended = format!("{}{}", syntax.source(first + 1..statement.end), syntax.at(first));
        let message = format!("WGSL puts `{}` after the variable: write `{}`", syntax.at(first), brief(&mended));
        return Some(Diagnostic::new(syntax.span(statement), message).replaced_by(&mended));
    }
    let symbol =
        syntax.own(syntax.at(first), first).filter(|_| operator > first && syntax.is_one_value(first..operator))?;
    let name = symbol.name;
    match symbol.sort {
        _ if symbol.is_pointer() && operator == first + 1 => {
            let message = format!("`{name}` is a pointer: write `*{name}` for what it points to");
            Some(syntax.error_at(first, &message).replaced_by(&format!("*{name}")))
        }
        _ if symbol.is_pointer() => swizzle(syntax, statement, operator),
        Sort::Let | Sort::Const => {
            let keyword = syntax.code[symbol.at - 1];
            let advice = "declare it with `var`, or copy it into a `var`";
            let found =
                syntax.error_at(first, &format!("`{name}` is a `{}`, which cannot change: {advice}", keyword.text));
            let edits = [(keyword.span(), "var".to_owned())];
            Some(if symbol.owner.is_some() { found.with_fix("Make it a var", edits) } else { found })
        }
        Sort::Argument => {
            // A function's own block cannot hide an argument, so the argument gives up its name.
            let given =
                (1..).map(|count| format!("{name}{}", "_in".repeat(count))).find(|given| !syntax.declares(given))?;
            let open = syntax.code.get(symbol.scope.start)?.end();
            let indent = syntax.indent_at(symbol.scope.start + 1);
            let copy = (open..open, format!("\n{indent}var {name} = {given};"));
            let advice = format!("copy it into a `var`, as in `var out = {name};`");
            let found = syntax.error_at(first, &format!("`{name}` is a parameter, which cannot change: {advice}"));
            Some(found.with_fix("Copy it into a var", [(syntax.span_at(symbol.at), given), copy]))
        }
        _ => swizzle(syntax, statement, operator),
    }
}

fn swizzle(syntax: &Syntax, statement: Run, operator: usize) -> Option<Diagnostic> {
    let letters = syntax.before(operator);
    let are_several = letters.len() > 1 && letters.chars().all(|c| letters.matches(c).count() == 1);
    let whole = Some(statement.start..operator.checked_sub(2)?).filter(|it| are_several && syntax.at(it.end) == ".")?;
    let (element, size) = syntax.type_of(whole.clone())?.numbers()?;
    let all = &["xyzw", "rgba"].into_iter().find(|set| letters.chars().all(|c| set[..size].contains(c)))?[..size];
    let vector = syntax.source(whole);
    let mut value = syntax.source(operator + 1..statement.end).to_owned();
    if let Some(arithmetic) = syntax.at(operator).strip_suffix('=').filter(|arithmetic| !arithmetic.is_empty()) {
        value = format!("{vector}.{letters} {arithmetic} {}", syntax.operand(operator + 1..statement.end));
    }
    if syntax.at(operator) == "=" && matches!(syntax.type_of(operator + 1..statement.end), Some(Type::Numbers(_, 1))) {
        value = format!("{}({value})", Type::Numbers(element, letters.len()));
    }
    let ty = Type::Numbers(element, size);
    let mended = match all.split_once(letters) {
        Some((before, after)) => {
            let kept = |part: &str| Some(format!("{vector}.{part}")).filter(|_| !part.is_empty());
            let parts: Vec<String> = [kept(before), Some(value), kept(after)].into_iter().flatten().collect();
            format!("{vector} = {ty}({})", parts.join(", "))
        }
        None => {
            // The new components go first and the kept ones after, and a swizzle puts them back in order.
            let kept: String = all.chars().filter(|&c| !letters.contains(c)).collect();
            let joined = format!("{letters}{kept}");
            let order: String = all.chars().map(|c| "xyzw".chars().nth(joined.find(c)?)).collect::<Option<_>>()?;
            let rest = if kept.is_empty() { String::new() } else { format!(", {vector}.{kept}") };
            format!("{vector} = {ty}({value}{rest}).{order}")
        }
    };
    let message = format!("WGSL assigns one component or a whole vector, not `.{letters}`: write `{}`", brief(&mended));
    let found = Diagnostic::new(syntax.span(statement.start..operator), message);
    Some(found.with_fix("Assign the whole vector", [(syntax.span(statement), mended)]))
}
