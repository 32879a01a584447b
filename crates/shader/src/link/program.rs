//! One WGSL module: some techniques, the glue that calls their hooks, a template's entry points, and the prelude.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::Named;
use super::module::{
    CULL_TEMPLATE, DRAW_TEMPLATE, Module, PROBE_TEMPLATE, SCENE_TEMPLATE, SCREEN_TEMPLATE, SIMULATE_TEMPLATE,
    TRIAL_TEMPLATE,
};
use crate::technique::limits::MAX_TEXTURES;
use crate::technique::outline::FIELD_PREFIX;
use crate::{Blend, Diagnostic, DrawSpec, Filling, Hook, Technique};

/// In group 1. The bindings below it are the engine's.
pub const FIRST_TEXTURE_BINDING: u32 = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// Draws objects into a depth map.
    Shadow,
    /// Draws objects into the picture.
    Color,
    /// Runs one screen hook over the picture.
    Screen,
    /// Draws objects into a depth buffer that hooks can read. It has the members of `Shadow`.
    Depth,
    /// Draws water over the picture.
    Water,
    /// Steps one field.
    Simulate,
    /// Draws the instances of its first member. The others light them.
    Draw,
    /// Lists the instances that are in view, where there are compute shaders.
    Cull,
    /// Runs every hook of one file on a few made-up inputs, to try its loops.
    Trial,
}

impl Role {
    /// Whether it draws the scene's solid nodes, whose far sides may be culled.
    pub fn draws_solids(self) -> bool {
        match self {
            Role::Shadow | Role::Depth | Role::Color => true,
            Role::Screen | Role::Water | Role::Simulate | Role::Draw | Role::Cull | Role::Trial => false,
        }
    }

    /// Which of a node's two masks says what applies to it.
    fn mask(self) -> &'static str {
        match self {
            Role::Shadow | Role::Depth => "y",
            Role::Color | Role::Water | Role::Screen | Role::Simulate | Role::Draw | Role::Cull | Role::Trial => "x",
        }
    }
}

/// One technique within a program.
#[derive(Clone, Debug)]
pub struct Member {
    pub id: String,
    pub technique: Arc<Technique>,
    /// Where its `Params` start in the program's uniform block.
    pub params_offset: u32,
}

#[derive(Clone, Debug)]
pub struct Program {
    pub role: Role,
    /// Their textures take consecutive bindings from [`FIRST_TEXTURE_BINDING`], in this order.
    pub members: Vec<Member>,
    /// The fields that it reads, which take the bindings after those.
    pub fields: Vec<String>,
    /// The size of the uniform block, which is never 0.
    pub params_size: u32,
    /// Whether pixels may be discarded.
    pub cuts_out: bool,
    /// Whether it can draw for a probe too.
    pub has_probe_entry: bool,
    pub(crate) module: Module,
}

impl Program {
    pub fn source(&self) -> &str {
        &self.module.text
    }

    /// Maps a compiler's error in this program back to the technique that holds it.
    pub fn diagnose(&self, span: std::ops::Range<usize>, message: &str) -> Option<(&Member, Diagnostic)> {
        let (member, span) = self.module.locate(span)?;
        Some((&self.members[member], Diagnostic::new(span, self.plain_names(message))))
    }

    /// A compiler's message, with names as their authors wrote them.
    pub fn plain_names(&self, message: &str) -> String {
        self.module.plain_names(message)
    }

    /// The instances that it draws or culls.
    pub fn draw(&self) -> Option<&DrawSpec> {
        self.members.first().filter(|_| matches!(self.role, Role::Draw | Role::Cull))?.technique.header.draw.as_ref()
    }

    pub(crate) fn first_past_texture_limit(&self) -> Option<&Member> {
        let mut textures = 0;
        let mut fields = BTreeSet::new();
        self.members.iter().find(|member| {
            textures += member.technique.header.textures.len();
            fields.extend(member.technique.header.fields.iter().map(|(name, _)| name));
            textures + fields.len() > MAX_TEXTURES
        })
    }

    pub(crate) fn new<'a>(role: Role, techniques: impl IntoIterator<Item = &'a Named>, cuts_out: bool) -> Self {
        let mut program = Self::without_entry_points(role, techniques);
        program.cuts_out = cuts_out;
        program.write_params();
        let (glue, template) = match role {
            Role::Screen => (program.forward(Hook::Screen) + &program.pass_glue(), SCREEN_TEMPLATE),
            Role::Simulate => (program.stepping(), SIMULATE_TEMPLATE),
            Role::Trial => (program.trial(), TRIAL_TEMPLATE),
            Role::Cull => (program.placing(), CULL_TEMPLATE),
            Role::Draw => (program.placing() + &program.chains(), DRAW_TEMPLATE),
            Role::Shadow | Role::Color | Role::Depth | Role::Water => (program.chains(), SCENE_TEMPLATE),
        };
        program.module.push(&glue);
        program.module.push(template);
        program.module.push_prelude();
        program
    }

    /// The program that tries a technique's loops.
    pub fn for_trial(id: &str, technique: &Arc<Technique>) -> Self {
        Self::new(Role::Trial, [&(id.to_owned(), technique.clone())], false)
    }

    /// Adds the entry point `engine_probe`, which draws what a probe recorded in place of a colour.
    /// With `shows_field_uv`, it draws where each pixel falls on the fields.
    pub(crate) fn add_probe_entry(&mut self, shows_field_uv: bool) {
        let in_pass = Some(self.probed_step()).filter(|&step| step < self.passes().len());
        let in_pass = in_pass.map(|step| self.run_pass(step, "engine_pixel_uv(in)"));
        let with_uv = "_ = engine_color(in);\n    engine_probe_record(bitcast<vec4u>(field_uv(in.position).xyxy));";
        let (input, work) = match self.role {
            Role::Screen => ("EngineCover", in_pass.as_deref().unwrap_or("_ = engine_screen_color(in);")),
            Role::Simulate => ("EngineCover", "_ = engine_stepped(in);"),
            _ if self.watches_vertices() => ("EngineFragment", "engine_probe_receive(in.data);"),
            _ if shows_field_uv => ("EngineFragment", with_uv),
            _ => ("EngineFragment", "_ = engine_color(in);"),
        };
        if self.members.iter().all(|member| member.technique.probed.is_none()) {
            self.module.push(PROBE_TEMPLATE);
        }
        let heading = format!("@fragment\nfn engine_probe(in: {input}) -> @location(0) vec4u");
        self.module.push(&format!("{heading} {{\n    {work}\n    return engine_probe_bits;\n}}\n"));
        self.module.push_prelude();
        self.has_probe_entry = true;
    }

    /// Whether its vertex stage records the loop at which the budget runs out.
    fn watches_vertices(&self) -> bool {
        self.members.iter().flat_map(|member| &member.technique.probed).any(|probed| probed.hook == Hook::Vertex)
    }

    /// The techniques and their textures, which is as far as a file can be linked before its hooks are trusted.
    pub(crate) fn without_entry_points<'a>(role: Role, techniques: impl IntoIterator<Item = &'a Named>) -> Self {
        let mut module = Module::new();
        let mut members = Vec::new();
        let mut params_size = 0;
        let mut textures = Vec::new();
        let mut fields = Vec::new();
        let mut field_textures = Vec::new();
        for (index, (id, technique)) in techniques.into_iter().enumerate() {
            module.push_technique(id, technique);
            members.push(Member { id: id.clone(), technique: technique.clone(), params_offset: params_size });
            params_size += technique.params_size();
            let slots = technique.header.textures.iter();
            textures.extend(slots.map(|slot| (index, &slot.span, format!("{}{}", module.prefix(index), slot.name))));
            for (name, span) in &technique.header.fields {
                if !fields.contains(name) {
                    fields.push(name.clone());
                    field_textures.push((index, span, format!("{FIELD_PREFIX}{name}")));
                }
            }
        }
        module.push("// ==== Written by the linker ====\n\n");
        textures.extend(field_textures);
        for (binding, (member, span, name)) in (FIRST_TEXTURE_BINDING..).zip(textures) {
            let declaration = format!("@group(1) @binding({binding}) var {name}: texture_2d<f32>;\n");
            module.push_for(member, span.clone(), &declaration);
        }
        if members.iter().any(|member| member.technique.has_guarded_loops()) {
            module.push_budget();
        }
        if members.iter().any(|member| member.technique.probed.is_some()) {
            module.push(PROBE_TEMPLATE);
        }
        let params_size = params_size.max(16);
        Self { role, members, fields, params_size, cuts_out: false, has_probe_entry: false, module }
    }

    fn write_params(&mut self) {
        let with_params = (0..self.members.len()).filter(|&index| self.members[index].technique.has_params());
        // The alignment makes WGSL's layout the same as GLSL's std140.
        let field = |index: usize| format!("    @align(16) {0}values: {0}Params,\n", self.module.prefix(index));
        let fields: String = with_params.map(field).collect();
        if !fields.is_empty() {
            self.module.push(&format!("\nstruct EngineParams {{\n{fields}}}\n\n"));
            self.module.push("@group(1) @binding(0) var<uniform> engine_params: EngineParams;\n\n");
        }
    }

    /// `engine_NAME_hook`, which calls that hook of the first member.
    fn forward(&self, hook: Hook) -> String {
        let declared = hook.signature(false).replacen('(', "_hook(", 1);
        let call = self.call(0, hook);
        format!("{} {{\n    {}return {call};\n}}\n\n", declared.replacen("fn ", "fn engine_", 1), self.fresh_budget(0))
    }

    /// What comes before each call of a member's hooks.
    pub(crate) fn fresh_budget(&self, member: usize) -> &'static str {
        if self.members[member].technique.has_guarded_loops() { "engine_loop_turns = 0u; " } else { "" }
    }

    fn trial(&self) -> String {
        let technique = &self.members[0].technique;
        let passes: BTreeSet<_> = technique.header.passes.iter().map(|pass| pass.function.as_str()).collect();
        let passes = passes.into_iter().map(|function| self.call_function(0, function, Hook::Screen));
        let calls = technique.hooks.iter().map(|hook| self.call(0, *hook)).chain(passes);
        let calls: String = calls.map(|call| format!("    {}_ = {call};\n", self.fresh_budget(0))).collect();
        let inputs = "cell: Cell, i: Instance, v: Vertex, s: Surface, l: Light, color: vec3f, pixel: Pixel";
        format!("fn engine_try_hooks({inputs}) {{\n{calls}}}\n\n")
    }

    fn stepping(&self) -> String {
        let is_painted = self.members[0].technique.header.field.iter().any(|field| field.filling == Filling::Painted);
        format!("const engine_is_painted = {is_painted};\n\n{}", self.forward(Hook::Simulate))
    }

    fn placing(&self) -> String {
        let Some(DrawSpec { blend, scatter, into, .. }) = self.draw() else { return String::new() };
        let facts = [
            ("scatters", scatter.is_some()),
            ("is_lit", *blend == Blend::Lit),
            ("is_solid", blend.is_solid()),
            ("is_in_field", into.is_some()),
        ];
        let constants = facts.map(|(name, holds)| format!("const engine_{name} = {holds};\n")).concat();
        constants + "\n" + &self.forward(Hook::Place)
    }

    fn chains(&self) -> String {
        let steps = |hook: Hook, action: &str| -> String {
            let step = |index: usize| {
                let bit = 1_u32 << index;
                let call = self.call(index, hook);
                let mask = self.role.mask();
                let applies = match self.role {
                    Role::Draw => "true".to_owned(),
                    _ => format!("(engine_object.applies.{mask} & {bit}u) != 0u"),
                };
                format!("    if {applies} {{ {}{action} {call}; }}\n", self.fresh_budget(index))
            };
            let mut order: Vec<usize> =
                (0..self.members.len()).filter(|&index| self.members[index].technique.hooks.contains(&hook)).collect();
            match (self.role, hook) {
                (Role::Draw, Hook::Vertex | Hook::Surface) => order.retain(|&index| index == 0),
                // The first to run wins: the file whose instances these are, or else the last in the stack.
                (role, Hook::Light) => {
                    order.sort_by_key(|&index| (role != Role::Draw || index > 0, usize::MAX - index))
                }
                _ => {}
            }
            order.into_iter().map(step).collect()
        };
        let sending = if self.watches_vertices() { "    v.data = engine_probe_send();\n" } else { "" };
        let vertex = steps(Hook::Vertex, "v =") + sending;
        let surface = steps(Hook::Surface, "s =");
        let light = steps(Hook::Light, "return");
        let shade = steps(Hook::Shade, "color =");
        let sees_through = self.members.iter().any(|member| member.technique.needs.sees_through);
        let behind = if sees_through { "engine_step_behind(position)" } else { "picture_uv(position)" };
        let cuts_out = self.cuts_out;
        format!(
            "const engine_cuts_out = {cuts_out};\n\n\
             fn engine_behind(position: vec3f) -> vec2f {{\n    return {behind};\n}}\n\n\
             fn engine_vertex_chain(first: Vertex) -> Vertex {{\n    var v = first;\n{vertex}    return v;\n}}\n\n\
             fn engine_surface_chain(first: Surface) -> Surface {{\n    var s = first;\n{surface}    return s;\n}}\n\n\
             fn engine_light(l: Light, s: Surface) -> vec3f {{\n{light}    return engine_default_light(l, s);\n}}\n\n\
             fn engine_shade_chain(first: vec3f, s: Surface) -> vec3f {{\n    var color = first;\n\
             {shade}    return color;\n}}\n\n"
        )
    }

    fn call(&self, member: usize, hook: Hook) -> String {
        self.call_function(member, hook.name(), hook)
    }

    /// Calls a function that takes the arguments of a hook.
    pub(crate) fn call_function(&self, member: usize, function: &str, hook: Hook) -> String {
        let prefix = self.module.prefix(member);
        let mut arguments: Vec<String> = hook.shape().0.iter().map(|(name, _)| (*name).to_owned()).collect();
        if self.members[member].technique.has_params() {
            arguments.push(format!("engine_params.{prefix}values"));
        }
        format!("{prefix}{function}({})", arguments.join(", "))
    }
}
