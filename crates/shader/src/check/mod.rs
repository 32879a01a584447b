//! Checks one file alone against the prelude. A file that passes can be linked with any others.

pub mod advice;
pub mod compiled;
pub mod constants;
pub mod explain;
pub mod functions;
pub mod param_parser;

use crate::syntax::Syntax;
use crate::technique::limits::{MAX_DECLARATIONS, MAX_SOURCE_BYTES, check_structure};
use crate::technique::outline::OWN_PREFIX;
use crate::technique::{header, loops, outline};
use crate::text::lexer::tokenize;
use crate::{Control, Count, Diagnostic, DrawSpec, Hook, Needs, Param, Technique, check_text, did_you_mean, portable};
use compiled::Compiled;
use param_parser::Field;

/// Checks a technique's text. `generators` are the names that `@texture` may give as a default.
pub fn check(text: &str, generators: &[&str]) -> Result<Technique, Diagnostic> {
    if text.len() > MAX_SOURCE_BYTES {
        return Err(Diagnostic::new(0..0, format!("this file is past the limit of {} KiB", MAX_SOURCE_BYTES / 1024)));
    }
    check_text(text).map_err(|cause| Diagnostic::new(0..0, cause.to_string()))?;
    let syntax = Syntax::new(text);
    let (mut technique, fields) = read(&syntax, generators).map_err(|found| advice::on_reading(&syntax, found))?;
    let compiled = Compiled::new(&technique).map_err(|refusal| advice::on_compiling(&syntax, refusal))?;
    advice::stricter(&syntax).map_or(Ok(()), Err)?;
    compiled.check_what_naga_lets_by()?;
    technique.hooks = functions::find_hooks(&technique)?;
    for (field, member) in fields.iter().zip(compiled.params_members()) {
        technique.params.push(param_parser::build(field, member, &compiled.module)?);
    }
    functions::match_directives(&technique)?;
    functions::match_passes(&technique)?;
    check_count(&technique)?;
    check_nudges(&technique)?;
    advice::hook_signature(&syntax).map_or(Ok(()), Err)?;
    let hooks = technique.hooks.iter().map(|&hook| Ok((hook, compiled.check_hook(hook, &technique)?)));
    let passes = technique.header.passes.iter().map(|pass| Ok((Hook::Screen, compiled.check_pass(pass, &technique)?)));
    for (hook, function) in hooks.chain(passes).collect::<Result<Vec<_>, Diagnostic>>()? {
        let reads = |global: &str| compiled.reads(function, global);
        technique.needs.time |= hook == Hook::Simulate || reads("engine_time") || reads("engine_recent_dabs");
        technique.needs.triggers |= reads("engine_triggers");
        technique.needs.waits |= hook == Hook::Place && reads("engine_triggers");
        technique.needs.lamps |= reads("engine_lamps") || reads("engine_clusters");
        technique.needs.sees_through |= hook != Hook::Screen && compiled.sees_picture(function);
        technique.needs.other_pixels |= compiled.sees_picture(function);
        technique.needs.depth |= reads("engine_depth");
        technique.needs.height_map |= reads("engine_survey");
        if hook == Hook::Simulate {
            technique.needs.simulated_params = compiled.params_read_by(function);
        }
    }
    technique.needs.height_map |= technique.header.draw.as_ref().is_some_and(|draw| draw.scatter.is_some());
    technique.is_continuous = technique.needs.time || technique.needs.triggers;
    technique.warnings.extend(advice::warnings(&syntax));
    technique.needs.means = syntax.code.iter().any(|token| token.text == "field_mean");
    technique.needs.camera = syntax.code.iter().any(|token| matches!(token.text, "eye_position" | "engine_frame"));
    technique.needs.to_eye = syntax.code.iter().any(|token| token.text == "to_eye");
    let mut pairs = syntax.code.windows(2).map(|pair| [pair[0].text, pair[1].text]);
    let sets_alpha = pairs.any(|pair| matches!(pair, [".", "alpha"] | ["Surface", "("] | ["discard", _]));
    technique.cuts_out = sets_alpha && technique.hooks.contains(&Hook::Surface);
    Ok(technique)
}

/// As much of a technique as its tokens tell, with the fields of its `Params`.
fn read<'a>(syntax: &Syntax<'a>, generators: &[&str]) -> Result<(Technique, Vec<Field<'a>>), Diagnostic> {
    let tokens = tokenize(syntax.text)?;
    let header = header::parse(&tokens, generators)?;
    check_structure(&syntax.code)?;
    let mut outline = outline::parse(syntax.text, &syntax.code, &header)?;
    if let Some(extra) = outline.declarations.get(MAX_DECLARATIONS) {
        let message = format!("this is past the limit of {MAX_DECLARATIONS} top-level declarations");
        return Err(Diagnostic::new(extra.span.clone(), message));
    }
    let params_name = outline.find("struct", "Params").map(|declaration| declaration.span.start);
    let fields = params_name.map_or(Ok(Vec::new()), |start| param_parser::find_fields(&tokens, start))?;
    let portable::Rewrite { edits, helpers } = portable::rewrite(syntax, &format!("{OWN_PREFIX}engine_"));
    for (span, _) in &edits {
        outline.code.replace_range(span.clone(), &" ".repeat(span.len()));
    }
    let technique = Technique {
        header,
        hooks: Vec::new(),
        params: Vec::new(),
        is_continuous: false,
        needs: Needs::default(),
        cuts_out: false,
        text: syntax.text.into(),
        warnings: Vec::new(),
        loops: loops::find(syntax, &outline)?,
        rewrites: edits.into_iter().map(|(span, text)| (span.start, text)).collect(),
        helpers,
        probed: None,
        outline,
    };
    Ok((technique, fields))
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

fn check_nudges(technique: &Technique) -> Result<(), Diagnostic> {
    let Some((name, span)) = &technique.header.nudges else { return Ok(()) };
    let is_length =
        |param: &&Param| param.default.len() == 1 && matches!(param.control, Control::Slider { .. } | Control::Number);
    if technique.nudge().filter(is_length).is_some() {
        return Ok(());
    }
    let hint = did_you_mean(name, technique.params.iter().filter(is_length).map(|param| param.name.as_str()));
    let cause = format!("`@nudges` takes a field of `Params` that is one number, and `{name}` is not one: {hint}");
    Err(Diagnostic::new(span.clone(), cause))
}
