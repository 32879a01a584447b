//! Names that are reserved, misspelt, or a hook's with the wrong signature.

use crate::syntax::{Sort, Symbol, Syntax, Type};
use crate::text::diagnostic::nearest;
use crate::text::lexer::{Kind, is_reserved};
use crate::{Diagnostic, Hook, did_you_mean};

pub const KEYWORDS: [&str; 20] = [
    "let", "var", "const", "fn", "struct", "alias", "return", "if", "else", "for", "while", "loop", "break",
    "continue", "switch", "case", "default", "discard", "true", "false",
];

pub fn reserved(syntax: &Syntax) -> Option<Diagnostic> {
    let is_declared = |index: usize| matches!(syntax.at(index + 1), "=" | ":" | ";" | "(" | "{");
    let symbol = syntax.symbols.iter().find(|symbol| is_reserved(symbol.name) && is_declared(symbol.at))?;
    let name = symbol.name;
    let free = (1..).map(|count| format!("{}{name}", "my_".repeat(count))).find(|free| !syntax.declares(free))?;
    let message = format!("`{name}` is a reserved word in WGSL, so it cannot be a name: try `{free}`");
    let found = syntax.error_at(symbol.at, &message);
    let uses = syntax.code.iter().filter(|token| token.text == name).map(|token| (token.span(), free.clone()));
    Some(if KEYWORDS.contains(&name) { found } else { found.with_fix(format!("Rename it {free}"), uses) })
}

/// A name that is taken, or that hides a function which is then called.
pub fn clash(syntax: &Syntax) -> Option<Diagnostic> {
    (0..syntax.code.len()).find_map(|index| {
        let name = syntax.at(index);
        let Some(symbol) = syntax.declared_at(index) else {
            let hider = syntax.own(name, index).filter(|found| found.owner.is_some() && syntax.at(index + 1) == "(")?;
            let message = format!("your variable `{name}` hides the function of that name: give the variable another");
            return syntax.resolve(name, 0).map(|_| syntax.error_at(hider.at, &message));
        };
        let is_taken = |other: &Symbol| other.name == name && other.owner.is_none() && other.at < index;
        if symbol.owner.is_none() && syntax.symbols.iter().any(is_taken) {
            let message = format!("redefinition of `{name}`: WGSL has no overloading, so each needs a name of its own");
            return Some(syntax.error_at(index, &message));
        }
        let earlier = syntax.own(name, index).filter(|earlier| {
            symbol.owner.is_some() && symbol.sort != Sort::Member && earlier.scope.end == symbol.scope.end
        })?;
        let what = if earlier.sort == Sort::Argument { "the name of a parameter" } else { "declared above" };
        let advice = format!("choose another name, or assign to a `var` with `{name} = ...`");
        Some(syntax.error_at(index, &format!("`{name}` is {what} already: {advice}")))
    })
}

/// A wrong signature comes before whatever it makes wrong in the body.
pub fn hook_signature(syntax: &Syntax) -> Option<Diagnostic> {
    let has_params = syntax.own("Params", 0).is_some_and(|found| found.sort == Sort::Struct);
    Hook::ALL.into_iter().find_map(|hook| {
        let has_body = |found: &&Symbol| found.sort == Sort::Function && syntax.at(found.value.start) == "{";
        let function = syntax.own(hook.name(), 0).filter(has_body)?;
        let (arguments, result) = hook.shape();
        // A type that is not known is a mistake of its own.
        let given: Vec<String> =
            syntax.parts_of(function).map(|part| part.ty.as_ref().map(Type::to_string)).collect::<Option<_>>()?;
        let returned = if function.written_type.is_empty() { String::new() } else { function.ty.as_ref()?.to_string() };
        let expected = arguments.iter().map(|(_, ty)| *ty).chain(has_params.then_some("Params"));
        if given.len() != syntax.list(function.at + 1, ",").len() || given.iter().eq(expected) && returned == result {
            return None;
        }
        let signature = hook.signature(has_params);
        let message = format!("this hook must be declared as `{signature}`");
        if !has_params && given.len() > arguments.len() {
            let hint = ". For sliders, the struct must be called `Params`";
            return Some(syntax.error_at(function.at, &(message + hint)));
        }
        // The body goes on using the names that it has.
        let mut mended = signature;
        for ((part, had), (usual, wanted)) in syntax.parts_of(function).zip(&given).zip(arguments) {
            if had == wanted {
                mended = mended.replace(&format!("{usual}: {had}"), &format!("{}: {had}", part.name));
            }
        }
        let heading = syntax.span(function.at - 1..function.value.start);
        Some(syntax.error_at(function.at, &message).with_fix("Use that signature", [(heading, mended)]))
    })
}

/// If what naga marked is a name that means nothing, the nearest that does.
pub fn misspelt(syntax: &Syntax, refusal: &Diagnostic) -> Option<Diagnostic> {
    let marked = syntax.code.iter().position(|token| token.start == refusal.span.start)?;
    // A misspelt keyword reads as a name, and the complaint is about what follows.
    let starts_statement = |index: usize| matches!(syntax.before(index), "" | ";" | "{" | "}");
    let precedes_word = |index: usize| syntax.is(index + 1, Kind::Name) || syntax.is(index + 1, Kind::Number);
    let could_be_keyword = |&at: &usize| syntax.is(at, Kind::Name) && starts_statement(at) && precedes_word(at);
    let keyword = [marked, marked.wrapping_sub(1)].into_iter().find(could_be_keyword);
    let index = keyword.filter(|&index| !KEYWORDS.contains(&syntax.at(index))).unwrap_or(marked);
    let name = syntax.at(index);
    let is_free_name = syntax.is(index, Kind::Name) && !is_reserved(name) && syntax.before(index) != "@";
    if !is_free_name || syntax.declared_at(index).is_some() {
        return None;
    }
    if syntax.before(index) == "." {
        return member(syntax, index);
    }
    if syntax.resolve(name, index).is_some() {
        return None;
    }
    let function = syntax.function_at(index).map(|function| function.at);
    let is_elsewhere =
        syntax.symbols.iter().any(|symbol| symbol.name == name && function.is_some() && symbol.owner == function);
    let mut owners = syntax.visible(index).filter(|(_, symbol)| symbol.sort == Sort::Argument);
    let has_member = |owner: &str| syntax.members_of(owner).iter().any(|member| member.name == name);
    let has_it = |ty: &Option<Type>| matches!(ty, Some(Type::Struct(owner)) if has_member(owner));
    let of_argument =
        owners.find(|(_, symbol)| has_it(&symbol.ty)).map(|(_, symbol)| format!("{}.{name}", symbol.name));
    let is_callable = |sort: Sort| matches!(sort, Sort::Function | Sort::Struct | Sort::Alias);
    let wants_callable = syntax.at(index + 1) == "(" || matches!(syntax.before(index), ":" | "->");
    let fitting = syntax.visible(index).filter(|(_, symbol)| is_callable(symbol.sort) == wants_callable);
    let known = fitting.map(|(_, symbol)| symbol.name).chain(["true", "false"]);
    let meant = match keyword == Some(index) {
        true => nearest(name, KEYWORDS).filter(|meant| strsim::osa_distance(&name.to_lowercase(), meant) < 2),
        false => of_argument.as_deref().or_else(|| nearest(name, known).filter(|_| name.len() > 1)),
    };
    let unknown = |hint: &str| syntax.error_at(index, &format!("nothing here is called `{name}`{hint}"));
    Some(match meant {
        _ if name == "Params" => unknown(": add `struct Params { ... }` for sliders, or drop this parameter"),
        _ if name == "p" && syntax.declares("Params") => {
            unknown(": give this function a parameter `p: Params`, and pass `p` to it")
        }
        _ if syntax.comments.iter().any(|comment| comment.text.contains(&format!("@texture({name}"))) => {
            unknown(": its `@texture` needs a line that starts with `//!`, at the top")
        }
        _ if name == "p" && syntax.at(index + 1) == "." => {
            unknown(": add a `struct Params`, and give the hook a parameter `p: Params`")
        }
        _ if is_elsewhere => unknown(": it is declared further down, or inside braces that have closed"),
        Some(meant) => unknown(&format!(": did you mean `{meant}`?")).replaced_by(meant),
        None if syntax.at(index + 1) == "=" => unknown(&format!(": declare it with `var {name}` or `let {name}`")),
        None => unknown(""),
    })
}

fn member(syntax: &Syntax, index: usize) -> Option<Diagnostic> {
    let name = syntax.at(index);
    let owner = syntax.start_of_value(index.checked_sub(2)?)..index - 1;
    let ty = syntax.type_of(owner.clone())?;
    let message = match &ty {
        _ if syntax.type_of(syntax.start_of_value(index)..index + 1).is_some() => return None,
        Type::Struct(owner) => {
            let members: Vec<&str> = syntax.members_of(owner).into_iter().map(|member| member.name).collect();
            let hint = did_you_mean(name, members.iter().copied());
            let found = syntax.error_at(index, &format!("`{owner}` has no field `{name}`: {hint}"));
            let found = nearest(name, members.iter().copied()).map_or(found.clone(), |meant| found.replaced_by(meant));
            return Some(found).filter(|_| !members.contains(&name));
        }
        Type::Numbers(_, 1) => format!("this is one `{ty}`, so it has no `.{name}`. To repeat it, write `vec3(value)`"),
        Type::Numbers(_, size) => {
            let [place, color] = ["xyzw", "rgba"].map(|set| &set[..*size]);
            format!("`{ty}` has no `.{name}`: choose up to four letters from `{place}`, or from `{color}`")
        }
        Type::Other(other) if other.starts_with("texture_") => {
            let image = syntax.source(owner);
            let ways = format!("`sample({image}, uv).{name}`, or for a field `field_at({image}, position).{name}`");
            format!("`{image}` is a whole texture, so say where to read it: {ways}")
        }
        _ => return None,
    };
    Some(syntax.error_at(index, &message))
}
