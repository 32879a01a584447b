//! Everything that the shadow and contact maps depend on. While it stays the same, they are not drawn again.

use std::collections::BTreeMap;

use scumble_scene::{Placed, Repaint, Strokes, Triggered};
use scumble_shader::Role;

use crate::Frame;
use crate::bindings::{Given, Inputs};
use crate::compile::{Pipeline, Pipelines};
use crate::fields::Fields;

#[derive(PartialEq)]
pub struct Casting {
    pipeline: Pipeline,
    given: Given,
    /// The uniforms of the two maps' views, and of the objects.
    uniforms: [Vec<u8>; 2],
    repaints: BTreeMap<String, Repaint>,
    placed: Placed,
    /// Of each field that is read.
    revisions: Vec<u64>,
    /// For hooks that read continuous time, or the latest strokes.
    moment: Option<(f32, i64, f32, Strokes)>,
    /// For hooks that read those.
    triggered: Vec<Triggered>,
}

impl Casting {
    /// All but the fields, which have yet to be brought up to the frame.
    pub fn of(frame: &Frame, pipelines: &Pipelines, inputs: &Inputs, uniforms: [Vec<u8>; 2]) -> Option<Self> {
        let index = pipelines.programs().position(|program| program.role == Role::Cast)?;
        let compiled = &pipelines.0[index];
        let techniques = || compiled.program.members.iter().map(|member| &member.technique);
        let is_continuous = techniques().any(|technique| technique.needs.time);
        Some(Self {
            pipeline: compiled.pipeline.clone(),
            given: inputs.given_to(index, &compiled.program),
            uniforms,
            repaints: frame.document.repaints.clone(),
            placed: frame.document.set.placed.clone(),
            revisions: Vec::new(),
            triggered: if techniques().any(|technique| technique.needs.triggers) {
                frame.triggered()
            } else {
                Vec::new()
            },
            moment: is_continuous
                .then(|| (frame.moment.seconds, frame.tick, frame.since_tick, frame.document.strokes.clone())),
        })
    }

    pub fn with_fields(self, pipelines: &Pipelines, fields: &Fields) -> Self {
        let read =
            pipelines.programs().filter(|program| program.role == Role::Cast).flat_map(|program| &program.fields);
        let read = read.flat_map(|name| fields.iter().filter(move |field| field.spec.name == *name));
        Self { revisions: read.map(|field| field.revision).collect(), ..self }
    }
}
