//! Checks one file alone against the prelude. A file that passes can be linked with any others.

use crate::compiled::Compiled;
use crate::lexer::{Token, tokenize};
use crate::limits::{MAX_DECLARATIONS, MAX_SOURCE_BYTES, check_structure};
use crate::{Count, Diagnostic, DrawSpec, Hook, Needs, Technique, did_you_mean, header, hook, outline, param_parser};

/// Checks a technique's text. `generators` are the names that `@texture` may give as a default.
pub fn check(text: &str, generators: &[&str]) -> Result<Technique, Diagnostic> {
    if text.len() > MAX_SOURCE_BYTES {
        return Err(Diagnostic::new(0..0, format!("this file is past the limit of {} KiB", MAX_SOURCE_BYTES / 1024)));
    }
    let tokens = tokenize(text)?;
    let code: Vec<Token> = tokens.iter().filter(|token| !token.is_comment()).copied().collect();
    let header = header::parse(&tokens, generators)?;
    check_structure(&code)?;
    let outline = outline::parse(text, &code, &header)?;
    if let Some(extra) = outline.declarations.get(MAX_DECLARATIONS) {
        return Err(Diagnostic::new(
            extra.span.clone(),
            format!("this is past the limit of {MAX_DECLARATIONS} top-level declarations"),
        ));
    }
    let params_name = outline.find("struct", "Params").map(|declaration| declaration.span.start);
    let fields = params_name.map_or(Ok(Vec::new()), |start| param_parser::find_fields(&tokens, start))?;

    let mut technique = Technique {
        header,
        hooks: Vec::new(),
        params: Vec::new(),
        is_continuous: false,
        needs: Needs::default(),
        cuts_out: false,
        outline,
    };
    let compiled = Compiled::new(&technique)?;
    technique.hooks = hook::find(&technique.outline, params_name.is_some())?;
    for (field, member) in fields.iter().zip(compiled.params_members()) {
        technique.params.push(param_parser::build(field, member, &compiled.module)?);
    }
    hook::match_directives(&technique.outline, &technique.header)?;
    check_count(&technique)?;
    for hook in technique.hooks.clone() {
        let function = compiled.check_hook(hook, &technique)?;
        let reads = |global: &str| compiled.reads(function, global);
        technique.is_continuous |= hook == Hook::Simulate || reads("engine_time") || reads("engine_recent_dabs");
        technique.needs.sees_through |= hook != Hook::Screen && compiled.sees_picture(function);
        technique.needs.depth |= reads("engine_depth");
        technique.needs.survey |= reads("engine_survey");
        if hook == Hook::Simulate {
            technique.needs.simulated_params = compiled.params_read_by(function);
        }
    }
    technique.needs.survey |= technique.header.draw.as_ref().is_some_and(|draw| draw.scatter.is_some());
    technique.needs.means = code.iter().any(|token| token.text == "field_mean");
    let sets_alpha = code
        .windows(2)
        .any(|pair| matches!([pair[0].text, pair[1].text], [".", "alpha"] | ["Surface", "("] | ["discard", _]));
    technique.cuts_out = sets_alpha && technique.hooks.contains(&Hook::Surface);
    Ok(technique)
}

fn check_count(technique: &Technique) -> Result<(), Diagnostic> {
    let Some(DrawSpec { count: Count::Param(name), most, span, .. }) = &technique.header.draw else { return Ok(()) };
    let hint = || did_you_mean(name, technique.params.iter().map(|param| param.name.as_str()));
    let cause = match technique.param(name) {
        None => format!("`Params` has no field `{name}` to count by: {}", hint()),
        Some(param) if param.default.len() > 1 => format!("`{name}` must be one number to count by"),
        Some(param) if param.range().is_none_or(|(_, end)| end > f64::from(*most)) => {
            format!("`{name}` needs a `@range` that stops within the limit of {most} copies")
        }
        Some(_) => return Ok(()),
    };
    Err(Diagnostic::new(span.clone(), cause))
}
