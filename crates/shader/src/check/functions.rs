//! Checks that a file's hooks and passes are the ones that its directives call for.

use crate::{Diagnostic, Filling, Hook, Technique, did_you_mean, nearest};

/// The hooks that a file declares, in running order. A file with none is an error.
pub fn find_hooks(technique @ Technique { outline, .. }: &Technique) -> Result<Vec<Hook>, Diagnostic> {
    let hooks: Vec<Hook> = Hook::ALL.into_iter().filter(|hook| outline.find("fn", hook.name()).is_some()).collect();
    if !hooks.is_empty() {
        return Ok(hooks);
    }
    let signatures = Hook::ALL.map(|hook| hook.signature(technique.has_params())).join("\n");
    let functions = || outline.declarations.iter().filter(|found| found.keyword == "fn");
    let nearly_a_hook = functions().rfind(|found| nearest(&found.name, Hook::ALL.map(Hook::name)).is_some());
    Err(match nearly_a_hook.or(functions().next_back()) {
        Some(function) => {
            let hint = did_you_mean(&function.name, Hook::ALL.map(Hook::name));
            let message = format!("`{}` is not a hook: {hint}\nA technique needs one of:\n{signatures}", function.name);
            let found = Diagnostic::new(function.span.clone(), message);
            nearest(&function.name, Hook::ALL.map(Hook::name)).map_or(found.clone(), |meant| found.replaced_by(meant))
        }
        None => Diagnostic::new(0..0, format!("this file has no hook. A technique needs one of:\n{signatures}")),
    })
}

/// Checks that each hook which needs a directive has it, and the other way round.
pub fn match_directives(technique @ Technique { outline, header, .. }: &Technique) -> Result<(), Diagnostic> {
    let stepped = header.field.as_ref().filter(|field| field.filling != Filling::Drawn).map(|field| &field.span);
    let pairs = [
        (Hook::Simulate, stepped, "@field(heat, size = 256)"),
        (Hook::Place, header.draw.as_ref().map(|draw| &draw.span), "@draw(ball, count = 100)"),
    ];
    for (hook, directive, example) in pairs {
        let name = hook.name();
        let (span, message) = match (outline.find("fn", name), directive) {
            (Some(function), None) => {
                (&function.span, format!("`{name}` is reserved for a hook, which needs a line like `//! {example}`"))
            }
            (None, Some(span)) => (span, format!("this needs a hook: `{}`", hook.signature(technique.has_params()))),
            _ => continue,
        };
        return Err(Diagnostic::new(span.clone(), message));
    }
    Ok(())
}

/// Checks that each pass has its function, and that a `screen` hook follows them.
pub fn match_passes(technique @ Technique { outline, header, .. }: &Technique) -> Result<(), Diagnostic> {
    let has_params = technique.has_params();
    if let Some(pass) = header.passes.iter().find(|pass| outline.find("fn", &pass.function).is_none()) {
        let functions = outline.declarations.iter().filter(|found| found.keyword == "fn");
        let hint = did_you_mean(&pass.function, functions.map(|found| found.name.as_str()));
        return Err(Diagnostic::new(pass.span.clone(), format!("this needs `{}`: {hint}", pass.signature(has_params))));
    }
    if let Some(last) = header.passes.last().filter(|_| !technique.hooks.contains(&Hook::Screen)) {
        let message = format!("nothing shows the last pass. Add `{}`", Hook::Screen.signature(has_params));
        return Err(Diagnostic::new(last.span.clone(), message));
    }
    Ok(())
}
