//! Lets a pass keep what it drew, until something that it was drawn from changes.

use std::sync::Arc;

use scumble_scene::{Placed, Scene, Strokes, Triggered};
use scumble_shader::{Program, Role};

use super::bindings::ProgramInputs;
use super::context::Context;
use super::programs::Pipeline;
use super::uniforms::ObjectUniform;
use crate::Limits;

/// Everything that drawing with some programs depends on.
#[derive(PartialEq)]
pub struct DrawKey {
    scene: Arc<Scene>,
    programs: Vec<(Pipeline, ProgramInputs)>,
    /// The bytes of the frame's, the nodes' and the materials' uniforms.
    uniforms: [Vec<u8>; 3],
    placed: Placed,
    limits: Limits,
    /// Of each field that is read.
    revisions: Vec<u64>,
    /// For hooks that read continuous time, or the latest strokes.
    moment: Option<(f32, i64, f32, Strokes)>,
    /// For hooks that read triggers.
    triggered: Vec<Triggered>,
}

impl DrawKey {
    /// `view` is one of the context's `view_bytes`, and `fields` gives each field's name and revision.
    pub fn of<'f>(
        context: &Context,
        view: &[u8],
        fields: impl Iterator<Item = (&'f str, u64)>,
        is_used: impl Fn(&Program) -> bool,
    ) -> Self {
        let Context { frame, nodes, pipelines, bindings, .. } = *context;
        let used: Vec<_> = pipelines.0.iter().enumerate().filter(|(_, it)| is_used(&it.program)).collect();
        let programs = || used.iter().map(|(_, compiled)| &compiled.program);
        let needs = || programs().flat_map(|program| &program.members).map(|member| &member.technique.needs);
        let is_read = |name: &str| programs().flat_map(|program| &program.fields).any(|read| read == name);
        let moment = || (frame.moment.seconds, frame.tick, frame.since_tick, frame.scene.strokes.clone());
        let only_casts = programs().all(|program| program.role == Role::Shadow);
        let as_read = |node: &ObjectUniform| match only_casts {
            true => ObjectUniform { applies: [0, node.applies[1]], mark: 0, ..*node },
            false => *node,
        };
        let node_uniforms: Vec<_> = nodes.written.iter().map(as_read).collect();
        Self {
            scene: nodes.scene.clone(),
            programs: used
                .iter()
                .map(|(index, it)| (it.pipeline.clone(), bindings.inputs_of(*index, &it.program)))
                .collect(),
            uniforms: [view, bytemuck::cast_slice(&node_uniforms), &nodes.material_bytes].map(<[u8]>::to_vec),
            placed: frame.scene.placed.clone(),
            limits: frame.limits,
            revisions: fields.filter(|(name, _)| is_read(name)).map(|(_, revision)| revision).collect(),
            moment: needs().any(|needs| needs.time).then(moment),
            triggered: if needs().any(|needs| needs.triggers) { frame.scene.triggered.clone() } else { Vec::new() },
        }
    }
}
