//! The steps of a screen program, and the entry points that run its passes.

use crate::{DeclaredPass, Hook, Program, Role};

impl Program {
    /// What runs before its screen hook.
    pub fn passes(&self) -> &[DeclaredPass] {
        self.members.first().filter(|_| self.role == Role::Screen).map_or(&[], |member| &member.technique.header.passes)
    }

    /// Passes that would have the same code share an entry point, so that a pyramid compiles few.
    pub fn entry_of_pass(&self, step: usize) -> String {
        let code_of = |step: usize| {
            let pass = &self.passes()[step];
            (&pass.function, pass.size.is_some(), self.reads_sized_pass(step))
        };
        format!("engine_pass_{}", (0..step).find(|&earlier| code_of(earlier) == code_of(step)).unwrap_or(step))
    }

    /// The screen hook is the step after the last pass.
    fn reads_sized_pass(&self, step: usize) -> bool {
        self.passes()[..step].last().is_some_and(|before| before.size.is_some())
    }

    pub(crate) fn pass_glue(&self) -> String {
        let own_entry = |(step, pass): (usize, &DeclaredPass)| {
            let entry = Some(self.entry_of_pass(step)).filter(|entry| *entry == format!("engine_pass_{step}"))?;
            let uv = if pass.size.is_some() { "in.uv" } else { "engine_pixel_uv(in)" };
            let work = self.run_pass(step, uv);
            let heading = format!("@fragment\nfn {entry}(in: EngineCover) -> @location(0) vec4f");
            Some(format!("{heading} {{\n    {work}\n    return engine_kept(value);\n}}\n\n"))
        };
        let entries: String = self.passes().iter().enumerate().filter_map(own_entry).collect();
        format!("const engine_last_pass_is_sized = {};\n\n{entries}", self.reads_sized_pass(self.passes().len()))
    }

    /// Statements that leave what a pass gives at a point in `value`.
    pub(crate) fn run_pass(&self, step: usize, uv: &str) -> String {
        let call = self.call_function(0, &self.passes()[step].function, Hook::Screen);
        let is_sized = self.reads_sized_pass(step);
        let inputs = format!("engine_pass_is_sized = {is_sized};\n    let pixel = Pixel(picture_at({uv}), {uv});");
        format!("{inputs}\n    {}let value = {call};", self.fresh_budget(0))
    }

    /// The step in which its probe records.
    pub fn probed_step(&self) -> usize {
        let function = self.members.first().and_then(|member| member.technique.probed.as_ref()?.pass.as_ref());
        self.passes().iter().position(|pass| Some(&pass.function) == function).unwrap_or(self.passes().len())
    }
}
