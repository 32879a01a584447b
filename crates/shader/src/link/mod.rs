//! Decides which programs a stack of techniques calls for, and which files go into each.
//!
//! Each program holds only the files that it calls, so an edit changes the text of only those
//! programs, and unchanged text keeps its pipeline.

pub mod module;
pub mod pass_glue;
pub mod prelude;
pub mod program;
pub mod workload;

use std::ops::Range;
use std::sync::Arc;

use crate::technique::limits::{MAX_STACK, MAX_TEXTURES};
use crate::{Blend, Hook, Program, Role, Technique};

/// A technique with its id.
pub type Named = (String, Arc<Technique>);

#[derive(Clone, Debug)]
pub struct Linked {
    pub cast: Program,
    pub paint: Program,
    pub screens: Vec<Program>,
    /// Those that only some stacks need: for depth, water, fields and instances.
    pub extras: Vec<Program>,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum LinkError {
    #[error("`{id}` takes the stack past the limit of {MAX_STACK} techniques")]
    TooManyTechniques { id: String },
    #[error(
        "`{id}` takes the stack past the limit of {MAX_TEXTURES} textures and fields; switch another technique off"
    )]
    TooManyTextures { id: String },
    #[error("`{id}` takes the stack past the limit of {limit}; switch another technique off")]
    TooMuchWork { id: String, span: Range<usize>, limit: String },
}

impl LinkError {
    /// The technique that does not fit.
    pub fn id(&self) -> &str {
        let (Self::TooManyTechniques { id } | Self::TooManyTextures { id } | Self::TooMuchWork { id, .. }) = self;
        id
    }

    /// The directive in that technique which does not fit, if it is one directive.
    pub fn span(&self) -> Option<Range<usize>> {
        if let Self::TooMuchWork { span, .. } = self { Some(span.clone()) } else { None }
    }
}

impl Linked {
    pub fn programs(&self) -> impl Iterator<Item = &Program> {
        [&self.cast, &self.paint].into_iter().chain(&self.screens).chain(&self.extras)
    }

    /// Everything solid draws for a probe too, because it may stand in front of what is probed.
    fn add_probe_entries(&mut self, hook: Hook) {
        for program in [&mut self.paint].into_iter().chain(&mut self.screens).chain(&mut self.extras) {
            let holds_probe = program.members.first().is_some_and(|member| member.technique.probed.is_some());
            let takes_part = match (program.role, program.draw()) {
                (Role::Screen, _) => hook == Hook::Screen && holds_probe,
                (Role::Simulate, _) => hook == Hook::Simulate && holds_probe,
                (Role::Color | Role::Water, _) => hook != Hook::Screen,
                (Role::Draw, Some(draw)) => {
                    hook != Hook::Screen && draw.into.is_none() && (holds_probe || draw.blend.is_solid())
                }
                _ => false,
            };
            if takes_part {
                program.add_probe_entry(hook == Hook::Simulate);
            }
        }
    }
}

/// Links techniques, given with their ids in stack order. `has_cut_outs` says whether any material has holes.
pub fn link(stack: &[Named], has_cut_outs: bool) -> Result<Linked, LinkError> {
    if let Some((id, _)) = stack.get(MAX_STACK) {
        return Err(LinkError::TooManyTechniques { id: id.clone() });
    }
    workload::check(stack)?;
    let those = |is_wanted: &dyn Fn(&Technique) -> bool| -> Vec<_> {
        stack.iter().filter(|(_, technique)| is_wanted(technique)).collect()
    };
    let has = |technique: &Technique, hook: Hook| technique.hooks.contains(&hook);
    let any_cuts_out = |members: &[&Named]| members.iter().any(|(_, technique)| technique.cuts_out);
    let is_solid = |technique: &Technique| technique.paints_objects() && !technique.needs.sees_through;

    let painters = those(&is_solid);
    let cuts_out = has_cut_outs || any_cuts_out(&painters);
    let casters = those(&|it| is_solid(it) && (has(it, Hook::Vertex) || cuts_out && has(it, Hook::Surface)));
    let on_water = those(&|it| it.paints_objects() && it.header.applies.names_water());
    let gives_light = |technique: &Technique| has(technique, Hook::Light) || has(technique, Hook::Shade);
    let lighters = those(&|it| is_solid(it) && gives_light(it) && it.header.applies.matches(&["drawn".to_owned()]));

    let mut extras = Vec::new();
    if stack.iter().any(|(_, technique)| technique.needs.depth) {
        extras.push(Program::new(Role::Depth, casters.clone(), cuts_out));
    }
    if !on_water.is_empty() {
        extras.push(Program::new(Role::Water, on_water.clone(), any_cuts_out(&on_water)));
    }
    for own @ (_, technique) in stack {
        extras.extend(has(technique, Hook::Simulate).then(|| Program::new(Role::Simulate, [own], false)));
        if let Some(draw) = &technique.header.draw {
            let members = [own].into_iter().chain(lighters.iter().copied().filter(|_| draw.blend == Blend::Lit));
            extras.push(Program::new(Role::Draw, members, technique.cuts_out && draw.blend.is_solid()));
            extras.extend(draw.is_culled().then(|| Program::new(Role::Cull, [own], false)));
        }
    }
    let screens = those(&|it| has(it, Hook::Screen));
    let mut linked = Linked {
        cast: Program::new(Role::Shadow, casters, cuts_out),
        paint: Program::new(Role::Color, painters, cuts_out),
        screens: screens.into_iter().map(|screen| Program::new(Role::Screen, [screen], false)).collect(),
        extras,
    };
    if let Some(probed) = stack.iter().find_map(|(_, technique)| technique.probed.as_ref()) {
        linked.add_probe_entries(probed.hook);
    }
    let overflowing = [&linked.paint].into_iter().chain(&linked.extras).find_map(Program::first_past_texture_limit);
    match overflowing {
        Some(member) => Err(LinkError::TooManyTextures { id: member.id.clone() }),
        None => Ok(linked),
    }
}
