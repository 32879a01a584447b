//! Checks one file alone against the prelude. A file that passes can be linked with any others.

use std::ops::Range;
use std::sync::Arc;

use naga::valid::{Capabilities, FunctionInfo, ModuleInfo, ShaderStages, ValidationFlags, Validator};

use crate::explain::explain;
use crate::lexer::{Token, tokenize};
use crate::limits::{MAX_DECLARATIONS, MAX_SOURCE_BYTES, MAX_TYPE_BYTES, check_structure};
use crate::link::{Program, Role};
use crate::{Diagnostic, Hook, Technique, header, hook, outline, param_parser};

/// Checks a technique's text. `generators` are the names that `@texture` may give as a default.
pub fn check(text: &str, generators: &[&str]) -> Result<Technique, Diagnostic> {
    if text.len() > MAX_SOURCE_BYTES {
        return Err(Diagnostic::new(0..0, format!("this file is past the limit of {} KiB", MAX_SOURCE_BYTES / 1024)));
    }
    let tokens = tokenize(text)?;
    let code: Vec<Token> = tokens.iter().filter(|token| !token.is_comment()).copied().collect();
    let header = header::parse(&tokens, generators)?;
    check_structure(&code)?;
    let texture_names: Vec<&str> = header.textures.iter().map(|slot| slot.name.as_str()).collect();
    let outline = outline::parse(text, &code, &texture_names)?;
    if let Some(extra) = outline.declarations.get(MAX_DECLARATIONS) {
        return Err(Diagnostic::new(
            extra.span.clone(),
            format!("this is past the limit of {MAX_DECLARATIONS} top-level declarations"),
        ));
    }
    let params_name = outline.find("struct", "Params").map(|declaration| declaration.span.start);
    let fields = params_name.map_or(Ok(Vec::new()), |start| param_parser::find_fields(&tokens, start))?;

    let mut technique =
        Technique { header, hooks: Vec::new(), params: Vec::new(), is_continuous: false, cuts_out: false, outline };
    let compiled = Compiled::new(&technique)?;
    technique.hooks = hook::find(&technique.outline, params_name.is_some())?;
    for (field, member) in fields.iter().zip(compiled.params_members()) {
        technique.params.push(param_parser::build(field, member, &compiled.module)?);
    }
    for &hook in &technique.hooks {
        technique.is_continuous |= compiled.reads(compiled.check_hook(hook, &technique)?, "engine_time");
    }
    let sets_alpha = code
        .windows(2)
        .any(|pair| matches!([pair[0].text, pair[1].text], [".", "alpha"] | ["Surface", "("] | ["discard", _]));
    technique.cuts_out = sets_alpha && technique.hooks.contains(&Hook::Surface);
    Ok(technique)
}

/// One file and the prelude, as naga understood them.
struct Compiled {
    module: naga::Module,
    info: ModuleInfo,
    prefix: String,
}

impl Compiled {
    fn new(technique: &Technique) -> Result<Self, Diagnostic> {
        let alone = [("technique".to_owned(), Arc::new(technique.clone()))];
        let mut program = Program::without_entry_points(Role::Paint, &alone);
        program.module.push_prelude();
        let diagnose = |spans: Vec<Range<usize>>, message: String| {
            let located = spans.into_iter().find_map(|span| program.diagnose(span, &message));
            located.map_or_else(|| Diagnostic::new(0..0, program.plain_names(&message)), |(_, diagnostic)| diagnostic)
        };

        let module = naga::front::wgsl::parse_str(program.source()).map_err(|error| {
            let lines: Vec<&str> = [error.message()].into_iter().chain(error.notes()).collect();
            diagnose(error.labels().filter_map(|(span, _)| span.to_range()).collect(), lines.join("\n"))
        })?;
        let info =
            Validator::new(ValidationFlags::all(), Capabilities::empty()).validate(&module).map_err(|error| {
                // Spans run from the whole function inwards, and the smallest says most.
                let mut spans: Vec<_> = error.spans().filter_map(|(span, _)| span.to_range()).collect();
                spans.sort_by_key(|span| span.len());
                // A whole function is marked by its first line.
                let first_line = |span: Range<usize>| {
                    span.start..program.source()[span.clone()].find('\n').map_or(span.end, |end| span.start + end)
                };
                diagnose(spans.into_iter().map(first_line).collect(), explain(error.as_inner(), &module))
            })?;
        let is_too_large =
            |ty: &naga::Type| ty.inner.try_size(module.to_ctx()).is_none_or(|size| size > MAX_TYPE_BYTES);
        if let Some((handle, _)) = module.types.iter().find(|(_, ty)| is_too_large(ty)) {
            let message = format!("an array or struct is past the limit of {} KiB", MAX_TYPE_BYTES / 1024);
            return Err(diagnose(module.types.get_span(handle).to_range().into_iter().collect(), message));
        }
        Ok(Self { module, info, prefix: program.module.prefix(0).to_owned() })
    }

    fn params_members(&self) -> &[naga::StructMember] {
        let name = format!("{}Params", self.prefix);
        let found = self.module.types.iter().find_map(|(_, ty)| match &ty.inner {
            naga::TypeInner::Struct { members, .. } if ty.name.as_ref() == Some(&name) => Some(members.as_slice()),
            _ => None,
        });
        found.unwrap_or_default()
    }

    /// Checks a hook's signature, and that it uses nothing its pass lacks.
    fn check_hook(&self, hook: Hook, technique: &Technique) -> Result<&FunctionInfo, Diagnostic> {
        let span = technique.outline.find("fn", hook.name()).map_or(0..0, |found| found.span.clone());
        let refuse = |message: String| Err(Diagnostic::new(span.clone(), message));
        let name = format!("{}{}", self.prefix, hook.name());
        let params = format!("{}Params", self.prefix);
        let (arguments, result) = hook.shape();
        let expected = arguments.iter().map(|(_, ty)| *ty).chain(technique.has_params().then_some(params.as_str()));

        let matching = self.module.functions.iter().find(|(_, function)| {
            function.name.as_ref() == Some(&name)
                && function.arguments.iter().map(|argument| self.type_name(argument.ty)).eq(expected.clone())
                && function.result.as_ref().is_some_and(|found| self.type_name(found.ty) == result)
        });
        let Some((handle, _)) = matching else {
            return refuse(format!("this hook must be declared as `{}`", hook.signature(technique.has_params())));
        };
        let info = &self.info[handle];
        let (stage, reason) = match hook {
            Hook::Vertex => (
                ShaderStages::VERTEX,
                "has no pixels, so it cannot use `sample`, `triplanar`, `crisp_step`, derivatives or `discard`; \
                 `sample_sharp` works",
            ),
            _ => (ShaderStages::FRAGMENT, "cannot use functions that are for compute shaders"),
        };
        if !info.available_stages.contains(stage) || (hook == Hook::Vertex && info.may_kill) {
            return refuse(format!("a {} hook {reason}", hook.name()));
        }
        if hook != Hook::Screen && self.reads(info, "engine_picture") {
            return refuse("only a screen hook can call `picture_at`: the picture is not finished yet".to_owned());
        }
        Ok(info)
    }

    fn type_name(&self, ty: naga::Handle<naga::Type>) -> &str {
        match &self.module.types[ty] {
            naga::Type {
                inner: naga::TypeInner::Vector { size: naga::VectorSize::Tri, scalar: naga::Scalar::F32 },
                ..
            } => "vec3f",
            naga::Type { name, .. } => name.as_deref().unwrap_or_default(),
        }
    }

    fn reads(&self, function: &FunctionInfo, global: &str) -> bool {
        let mut globals = self.module.global_variables.iter();
        globals.any(|(handle, variable)| variable.name.as_deref() == Some(global) && !function[handle].is_empty())
    }
}
