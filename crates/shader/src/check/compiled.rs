//! Asks naga about one file: whether it is valid, and what each of its hooks reads.

use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::Arc;

use naga::valid::{Capabilities, ModuleInfo, ShaderStages, ValidationFlags, Validator};
use naga::{Function, Handle, Scalar, Statement, TypeInner, VectorSize};

use super::constants::impossible_range;
use super::explain::explain;
use crate::technique::limits::{MAX_EXPANDED_EXPRESSIONS, MAX_TYPE_BYTES};
use crate::technique::outline::FIELD_PREFIX;
use crate::{DeclaredPass, Diagnostic, Filling, Hook, Program, Role, Technique};

pub const COMPILER_CRASHED: &str = "the compiler crashed on this text. Undo the last change, or write it another way";
const NO_PIXELS: &str = "has no pixels, so it cannot use `sample`, `triplanar`, `crisp_step`, derivatives or \
    `discard`; `sample_sharp` works";

/// One file and the prelude, as naga understood them.
pub struct Compiled {
    pub module: naga::Module,
    info: ModuleInfo,
    program: Program,
}

impl Compiled {
    pub fn new(technique: &Technique) -> Result<Self, Diagnostic> {
        let alone = [("technique".to_owned(), Arc::new(technique.clone()))];
        let mut program = Program::without_entry_points(Role::Color, &alone);
        program.module.push_prelude();
        // In a browser a panic ends the checker instead, and the page starts another.
        let crashed = |_| Err(Diagnostic::new(0..0, COMPILER_CRASHED));
        std::panic::catch_unwind(move || Self::compile(program)).unwrap_or_else(crashed)
    }

    fn compile(program: Program) -> Result<Self, Diagnostic> {
        let diagnose = |spans, message| locate(&program, spans, message);
        let module = naga::front::wgsl::parse_str(program.source()).map_err(|error| {
            let lines: Vec<&str> = [error.message()].into_iter().chain(error.notes()).collect();
            diagnose(error.labels().filter_map(|(span, _)| span.to_range()).collect(), lines.join("\n"))
        })?;
        let mut validator = Validator::new(ValidationFlags::all(), Capabilities::empty());
        let info = validator.validate(&module).map_err(|error| {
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
            let first_array = program.source().find("array<").map(|start| start..start + "array".len());
            let spans = module.types.get_span(handle).to_range().into_iter().chain(first_array);
            return Err(diagnose(spans.collect(), message));
        }
        Ok(Self { module, info, program })
    }

    fn prefix(&self) -> &str {
        self.program.module.prefix(0)
    }

    /// Refuses what browsers would refuse, or would never finish compiling.
    pub fn check_what_naga_lets_by(&self) -> Result<(), Diagnostic> {
        let mut sizes: Vec<usize> = Vec::new();
        for (handle, function) in self.module.functions.iter() {
            let refuse =
                |span: naga::Span, message| Err(locate(&self.program, span.to_range().into_iter().collect(), message));
            if let Some((call, cause)) = impossible_range(&self.module, function) {
                return refuse(function.expressions.get_span(call), cause);
            }
            let mut calls = Vec::new();
            collect_calls(&function.body, &mut calls);
            sizes.push(function.expressions.len() + calls.iter().map(|called| sizes[called.index()]).sum::<usize>());
            if sizes[handle.index()] > MAX_EXPANDED_EXPRESSIONS {
                let message = format!(
                    "with every call written out, this is past the limit of {MAX_EXPANDED_EXPRESSIONS} expressions"
                );
                let start = self.module.functions.get_span(handle).to_range().map_or(0, |span| span.start as u32);
                return refuse(naga::Span::new(start, start + 2), message);
            }
        }
        Ok(())
    }

    pub fn params_members(&self) -> &[naga::StructMember] {
        let name = format!("{}Params", self.prefix());
        let found = self.module.types.iter().find_map(|(_, ty)| match &ty.inner {
            TypeInner::Struct { members, .. } if ty.name.as_ref() == Some(&name) => Some(members.as_slice()),
            _ => None,
        });
        found.unwrap_or_default()
    }

    /// Checks a hook's signature, and that it uses nothing its pass lacks.
    pub fn check_hook(&self, hook: Hook, technique: &Technique) -> Result<Handle<Function>, Diagnostic> {
        let span = technique.outline.function_span(hook.name());
        let refuse = |message: &str| Err(Diagnostic::new(span.clone(), message));
        let Some(handle) = self.find_function(hook.name(), hook.shape()) else {
            return refuse(&format!("this hook must be declared as `{}`", hook.signature(technique.has_params())));
        };
        let info = &self.info[handle];
        let (stage, reason) = match hook {
            Hook::Vertex | Hook::Place => (ShaderStages::VERTEX, NO_PIXELS),
            _ => (ShaderStages::FRAGMENT, "cannot use functions that are for compute shaders"),
        };
        if !info.available_stages.contains(stage) || (stage == ShaderStages::VERTEX && info.may_kill) {
            return refuse(&format!("a {} hook {reason}", hook.name()));
        }
        if hook != Hook::Screen && self.reads(handle, "engine_pass") {
            return refuse("only a screen hook or a `@pass` can call `pass_at` or `pass_size`");
        }
        let is_on_water = technique.header.applies.names_water() && technique.header.draw.is_none();
        let can_see =
            hook == Hook::Screen || (is_on_water && matches!(hook, Hook::Surface | Hook::Light | Hook::Shade));
        if !can_see && self.sees_picture(handle) {
            return refuse(
                "only a screen hook can call `picture_at` or `position_at`, or a surface, light or shade hook in a \
                 file with `@applies(water)`: the picture is not finished yet",
            );
        }
        self.check_sampling(handle, span.clone())?;
        let reads_field = |name: &str| self.reads(handle, &format!("{FIELD_PREFIX}{name}"));
        let reads_any_field = technique.header.fields.iter().any(|(name, _)| reads_field(name));
        match (hook, technique.header.field.as_ref().map(|field| (field.filling, field.name.as_str()))) {
            (Hook::Simulate, Some((Filling::Painted, _))) if reads_any_field => refuse(
                "a painted field depends on its strokes alone, so this hook cannot read fields; use `cell.value`",
            ),
            (_, Some((Filling::Drawn, name))) if hook != Hook::Screen && reads_field(name) => {
                refuse(&format!("this hook is drawing `{name}`, so it cannot read it"))
            }
            (Hook::Simulate, _) if self.reads(handle, "engine_shadow_map") => {
                refuse("a simulate hook cannot call `sunlight_at`: fields step before shadows are drawn")
            }
            (Hook::Simulate, _) if info.may_kill => refuse("a simulate hook cannot `discard`; return `cell.value`"),
            _ => Ok(handle),
        }
    }

    pub fn check_pass(&self, pass: &DeclaredPass, technique: &Technique) -> Result<Handle<Function>, Diagnostic> {
        let span = technique.outline.function_span(&pass.function);
        let refuse = |message: String| Err(Diagnostic::new(span.clone(), message));
        let Some(handle) = self.find_function(&pass.function, (Hook::Screen.shape().0, "vec4f")) else {
            return refuse(format!("this pass must be declared as `{}`", pass.signature(technique.has_params())));
        };
        if !self.info[handle].available_stages.contains(ShaderStages::FRAGMENT) {
            return refuse("a pass cannot use functions that are for compute shaders".to_owned());
        }
        self.check_sampling(handle, span).map(|()| handle)
    }

    /// One of the file's own functions, if it has these arguments, then any `Params`, and this result.
    fn find_function(&self, name: &str, (arguments, result): (&[(&str, &str)], &str)) -> Option<Handle<Function>> {
        let name = format!("{}{name}", self.prefix());
        let params = format!("{}Params", self.prefix());
        let has_params = self.program.members[0].technique.has_params();
        let expected = arguments.iter().map(|(_, ty)| *ty).chain(has_params.then_some(params.as_str()));
        let matching = self.module.functions.iter().find(|(_, function)| {
            function.name.as_ref() == Some(&name)
                && function.arguments.iter().map(|argument| self.type_name(argument.ty)).eq(expected.clone())
                && function.result.as_ref().is_some_and(|found| self.type_name(found.ty) == result)
        });
        matching.map(|(handle, _)| handle)
    }

    fn check_sampling(&self, function: Handle<Function>, span: Range<usize>) -> Result<(), Diagnostic> {
        let name_of = |global: Handle<naga::GlobalVariable>| self.module.global_variables[global].name.as_deref();
        let mut sampled = self.info[function].sampling_set.iter().filter_map(|key| name_of(key.image));
        let Some(field) = sampled.find_map(|name| name.strip_prefix(FIELD_PREFIX)) else { return Ok(()) };
        let message =
            format!("`{field}` is a field, which cannot be sampled; read it with `field_at` or `field_texel`");
        Err(Diagnostic::new(span, message))
    }

    fn type_name(&self, ty: Handle<naga::Type>) -> &str {
        match self.module.types[ty].inner {
            TypeInner::Vector { size: VectorSize::Tri, scalar: Scalar::F32 } => "vec3f",
            TypeInner::Vector { size: VectorSize::Quad, scalar: Scalar::F32 } => "vec4f",
            _ => self.module.types[ty].name.as_deref().unwrap_or_default(),
        }
    }

    pub fn reads(&self, function: Handle<Function>, global: &str) -> bool {
        let mut named = self.module.global_variables.iter().filter(|(_, it)| it.name.as_deref() == Some(global));
        named.any(|(handle, _)| !self.info[function][handle].is_empty())
    }

    pub fn sees_picture(&self, function: Handle<Function>) -> bool {
        ["engine_picture", "engine_depth", "engine_pass"].iter().any(|texture| self.reads(function, texture))
    }

    /// The places in `Params` of the fields that a function, or anything that it calls, reads.
    pub fn params_read_by(&self, function: Handle<Function>) -> Vec<usize> {
        let mut reached = BTreeSet::from([function]);
        let mut read = BTreeSet::new();
        // naga puts a function after everything that it calls.
        for (handle, function) in self.module.functions.iter().rev() {
            if !reached.contains(&handle) {
                continue;
            }
            collect_calls(&function.body, &mut reached);
            for (_, expression) in function.expressions.iter() {
                let naga::Expression::AccessIndex { base, index } = *expression else { continue };
                let resolution = &self.info[handle][base].ty;
                let pointee = resolution.inner_with(&self.module.types).pointer_base_type();
                let ty = pointee.as_ref().unwrap_or(resolution).handle();
                if ty.is_some_and(|ty| self.type_name(ty).strip_prefix(self.prefix()) == Some("Params")) {
                    read.insert(index as usize);
                }
            }
        }
        read.into_iter().collect()
    }
}

/// Puts a message at the first of some spans that is in the file.
fn locate(program: &Program, spans: Vec<Range<usize>>, message: String) -> Diagnostic {
    let located = spans.into_iter().find_map(|span| program.diagnose(span, &message));
    located.map_or_else(|| Diagnostic::new(0..0, program.plain_names(&message)), |(_, diagnostic)| diagnostic)
}

fn collect_calls(block: &naga::Block, calls: &mut impl Extend<Handle<Function>>) {
    for statement in block {
        match statement {
            Statement::Block(body) => collect_calls(body, calls),
            Statement::If { accept: first, reject: second, .. }
            | Statement::Loop { body: first, continuing: second, .. } => {
                collect_calls(first, calls);
                collect_calls(second, calls);
            }
            Statement::Switch { cases, .. } => cases.iter().for_each(|case| collect_calls(&case.body, calls)),
            Statement::Call { function, .. } => calls.extend([*function]),
            _ => {}
        }
    }
}
