//! Draws the sun's shadow map, and the contact map from below. Both are kept until what they show changes.

use std::sync::Arc;

use glam::UVec2;
use scumble_scene::{Kind, Node};
use scumble_shader::{Program, Role};

use super::depth::depth_only;
use super::fields::Fields;
use crate::gpu::pass::Encoder;
use crate::gpu::pipeline::{DEPTH_FORMAT, Depth, PipelineRecipe};
use crate::gpu::readable::Readable;
use crate::resources::context::Context;
use crate::resources::draw_key::DrawKey;
use crate::resources::programs::{PassSpec, Stages, Variant};
use crate::{Gpu, shadow_map_side};

const CONTACT_MAP_SIDE: u32 = 256;

pub const SPEC: PassSpec = PassSpec { stages: Stages::Render(recipe), ..super::depth::SPEC };

fn recipe<'a>(gpu: &Gpu, program: &Program, cover: PipelineRecipe<'a>) -> PipelineRecipe<'a> {
    PipelineRecipe { depth: Some(Depth::WriteBiased), ..depth_only(gpu, program, cover) }
}

pub struct ShadowPass {
    pub shadow: Readable,
    /// Depth from below, blurred one way into `half_blurred` and the other way into `contacts`.
    below: Readable,
    half_blurred: Readable,
    pub contacts: Readable,
    drawn_from: Option<DrawKey>,
    /// The bytes of the view that the shadow map was drawn from.
    sun_view: Vec<u8>,
}

impl ShadowPass {
    pub fn new(gpu: &Gpu, picture: UVec2) -> Self {
        let map = |label, side, format| Readable::new(gpu, label, UVec2::splat(side), format);
        Self {
            shadow: map("shadow map", shadow_map_side(picture), DEPTH_FORMAT),
            below: map("depth from below", CONTACT_MAP_SIDE, DEPTH_FORMAT),
            half_blurred: map("half-blurred contacts", CONTACT_MAP_SIDE, gpu.working_format),
            contacts: map("contact map", CONTACT_MAP_SIDE, gpu.working_format),
            drawn_from: None,
            sun_view: Vec::new(),
        }
    }

    /// The fields must have been brought up to the frame.
    pub fn run(&mut self, context: &Context, encoder: &mut Encoder, fields: &Fields) {
        let views = context.view_bytes;
        let key = DrawKey::of(context, &views.from_below, fields.revisions(), |program| program.role == Role::Shadow);
        let has_changed = self.drawn_from.replace(key) != self.drawn_from;
        let has_moved = views.from_sun != std::mem::replace(&mut self.sun_view, views.from_sun.clone());
        if has_changed || has_moved {
            self.cast_shadows(context, encoder);
        }
        if has_changed || has_moved && contacts_follow_camera(context) {
            self.map_contacts(context, encoder);
        }
    }

    fn cast_shadows(&self, context: &Context, encoder: &mut Encoder) {
        let mut pass = encoder.begin_depth("shadow map", &self.shadow.view);
        let casting = context.nodes.of_kinds(Kind::casts_shadow);
        let (of_set, own) = casting.into_iter().partition(|draw| draw.node.source.is_of_set());
        context.draw(&mut pass, Role::Shadow, Variant::Solid, &context.views.from_sun, own);
        // What reaches the map's edge shades everything beyond. A scene is composed for that, but a set may be anywhere.
        const BORDER: u32 = 3;
        let inside = self.shadow.view.texture().width() - 2 * BORDER;
        pass.raw.set_scissor_rect(BORDER, BORDER, inside, inside);
        context.draw(&mut pass, Role::Shadow, Variant::Solid, &context.views.from_sun, of_set);
    }

    /// The map looks up through flat ground, so over a terrain it is left blank.
    fn map_contacts(&self, context: &Context, encoder: &mut Encoder) {
        if !context.nodes.scene.has_terrain {
            let mut pass = encoder.begin_depth("contact map", &self.below.view);
            context.draw_kinds(&mut pass, Role::Shadow, &context.views.from_below, Kind::is_solid);
            drop(pass);
            context.fixed.run(encoder, "engine_blur_across", &self.below, &self.half_blurred.view);
            context.fixed.run(encoder, "engine_blur_down", &self.half_blurred, &self.contacts.view);
        }
    }
}

/// A hook may ask where the camera is, and a set is culled to what the sun's view holds.
fn contacts_follow_camera(context: &Context) -> bool {
    let is_culled = |node: &Arc<Node>| node.source.may_be_far();
    let asks = |program: &Program| {
        program.cuts_out || program.members.iter().any(|it| it.technique.needs.camera || it.technique.needs.lamps)
    };
    context.with_role(Role::Shadow).any(|caster| asks(&caster.compiled.program))
        || context.nodes.scene.nodes.iter().any(is_culled)
}
