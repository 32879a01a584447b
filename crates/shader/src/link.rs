//! Joins a stack of techniques into the programs of one frame.
//!
//! Each program holds only the files that it calls, so an edit changes the text of only those
//! programs, and unchanged text keeps its pipeline.

use std::sync::Arc;

use crate::limits::{MAX_STACK, MAX_TEXTURES};
use crate::module::{FIXED_PASSES, Module, SCENE_TEMPLATE, SCREEN_TEMPLATE};
use crate::{Diagnostic, Hook, Technique};

/// In group 1. The bindings below it are the engine's.
pub const FIRST_TEXTURE_BINDING: u32 = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// Draws objects into a depth map.
    Cast,
    /// Draws objects into the picture.
    Paint,
    /// Runs one screen hook over the picture.
    Screen,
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
    /// The size of the uniform block, which is never 0.
    pub params_size: u32,
    /// Whether pixels may be discarded.
    pub cuts_out: bool,
    pub(crate) module: Module,
}

#[derive(Clone, Debug)]
pub struct Linked {
    pub cast: Program,
    pub paint: Program,
    pub screens: Vec<Program>,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum LinkError {
    #[error("`{id}` takes the stack past the limit of {MAX_STACK} techniques")]
    TooManyTechniques { id: String },
    #[error("`{id}` takes the stack past the limit of {MAX_TEXTURES} textures; switch another technique off")]
    TooManyTextures { id: String },
}

impl LinkError {
    /// The technique that does not fit.
    pub fn id(&self) -> &str {
        let (LinkError::TooManyTechniques { id } | LinkError::TooManyTextures { id }) = self;
        id
    }
}

/// The passes that hold no technique.
pub fn fixed_passes() -> &'static str {
    FIXED_PASSES
}

/// Links techniques, given with their ids in stack order. `has_cut_outs` says whether any material has holes.
pub fn link(stack: &[(String, Arc<Technique>)], has_cut_outs: bool) -> Result<Linked, LinkError> {
    if let Some((id, _)) = stack.get(MAX_STACK) {
        return Err(LinkError::TooManyTechniques { id: id.clone() });
    }
    let having = |hooks: &'static [Hook]| {
        stack.iter().filter(move |(_, technique)| technique.hooks.iter().any(|hook| hooks.contains(hook)))
    };
    let painters = having(&[Hook::Vertex, Hook::Surface, Hook::Light, Hook::Shade]);
    let mut textures = 0;
    for (id, technique) in painters.clone() {
        textures += technique.header.textures.len();
        if textures > MAX_TEXTURES {
            return Err(LinkError::TooManyTextures { id: id.clone() });
        }
    }
    let cuts_out = has_cut_outs || stack.iter().any(|(_, technique)| technique.cuts_out);
    let casters = having(if cuts_out { &[Hook::Vertex, Hook::Surface] } else { &[Hook::Vertex] });
    Ok(Linked {
        cast: Program::new(Role::Cast, casters, cuts_out),
        paint: Program::new(Role::Paint, painters, cuts_out),
        screens: having(&[Hook::Screen]).map(|screen| Program::new(Role::Screen, [screen], false)).collect(),
    })
}

impl Linked {
    pub fn programs(&self) -> impl Iterator<Item = &Program> {
        [&self.cast, &self.paint].into_iter().chain(&self.screens)
    }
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

    pub(crate) fn new<'a>(
        role: Role,
        techniques: impl IntoIterator<Item = &'a (String, Arc<Technique>)>,
        cuts_out: bool,
    ) -> Self {
        let mut program = Self::without_entry_points(role, techniques);
        program.cuts_out = cuts_out;
        program.write_params();
        if role == Role::Screen {
            let call = program.call(0, Hook::Screen);
            program
                .module
                .push(&format!("fn engine_screen_hook(pixel: Pixel) -> vec3f {{\n    return {call};\n}}\n\n"));
            program.module.push(SCREEN_TEMPLATE);
        } else {
            program.write_chains();
            program.module.push(SCENE_TEMPLATE);
        }
        program.module.push_prelude();
        program
    }

    /// The techniques and their textures, which is as far as a file can be linked before its hooks are trusted.
    pub(crate) fn without_entry_points<'a>(
        role: Role,
        techniques: impl IntoIterator<Item = &'a (String, Arc<Technique>)>,
    ) -> Self {
        let (mut module, mut members, mut params_size) = (Module::new(), Vec::new(), 0);
        for (id, technique) in techniques {
            module.push_technique(id, technique);
            members.push(Member { id: id.clone(), technique: technique.clone(), params_offset: params_size });
            params_size += technique.params_size();
        }
        module.push("// ==== Written by the linker ====\n\n");
        let mut bindings = FIRST_TEXTURE_BINDING..;
        for (index, member) in members.iter().enumerate() {
            for (slot, binding) in member.technique.header.textures.iter().zip(&mut bindings) {
                let name = format!("{}{}", module.prefix(index), slot.name);
                let declaration = format!("@group(1) @binding({binding}) var {name}: texture_2d<f32>;\n");
                module.push_for(index, slot.span.clone(), &declaration);
            }
        }
        Self { role, members, params_size: params_size.max(16), cuts_out: false, module }
    }

    fn write_params(&mut self) {
        let with_params = self.members.iter().enumerate().filter(|(_, member)| member.technique.has_params());
        // The alignment makes WGSL's layout the same as GLSL's std140.
        let fields: String = with_params
            .map(|(index, _)| format!("    @align(16) {0}values: {0}Params,\n", self.module.prefix(index)))
            .collect();
        if !fields.is_empty() {
            self.module.push(&format!("\nstruct EngineParams {{\n{fields}}}\n\n"));
            self.module.push("@group(1) @binding(0) var<uniform> engine_params: EngineParams;\n\n");
        }
    }

    fn write_chains(&mut self) {
        let steps = |hook: Hook, action: &str| -> Vec<String> {
            let mask = if self.role == Role::Cast { "y" } else { "x" };
            let members = self.members.iter().enumerate().filter(|(_, member)| member.technique.hooks.contains(&hook));
            let step = |index: usize| {
                let (bit, call) = (1_u32 << index, self.call(index, hook));
                format!("    if (engine_object.applies.{mask} & {bit}u) != 0u {{ {action} {call}; }}\n")
            };
            members.map(|(index, _)| step(index)).collect()
        };
        let vertex = steps(Hook::Vertex, "v =").concat();
        let surface = steps(Hook::Surface, "s =").concat();
        let light: String = steps(Hook::Light, "return").into_iter().rev().collect();
        let shade = steps(Hook::Shade, "color =").concat();
        let cuts_out = self.cuts_out;
        self.module.push(&format!(
            "const engine_cuts_out = {cuts_out};\n\n\
             fn engine_vertex_chain(first: Vertex) -> Vertex {{\n    var v = first;\n{vertex}    return v;\n}}\n\n\
             fn engine_surface_chain(first: Surface) -> Surface {{\n    var s = first;\n{surface}    return s;\n}}\n\n\
             fn engine_light(l: Light, s: Surface) -> vec3f {{\n{light}    return engine_default_light(l, s);\n}}\n\n\
             fn engine_shade_chain(first: vec3f, s: Surface) -> vec3f {{\n    var color = first;\n\
             {shade}    return color;\n}}\n\n"
        ));
    }

    fn call(&self, member: usize, hook: Hook) -> String {
        let prefix = self.module.prefix(member);
        let mut arguments: Vec<String> = hook.shape().0.iter().map(|(name, _)| (*name).to_owned()).collect();
        if self.members[member].technique.has_params() {
            arguments.push(format!("engine_params.{prefix}values"));
        }
        format!("{prefix}{}({})", hook.name(), arguments.join(", "))
    }
}
