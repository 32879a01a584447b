//! Decides which nodes, and which placed copies of each asset, the camera and the sun can see.
//!
//! Blocks of the grid are tested first, so a frame's work follows what is in view and not how much has been placed.

use std::ops::Range;
use std::sync::{Arc, Weak};

use bytemuck::{Pod, Zeroable};
use glam::Mat4;
use scumble_geometry::Bounds;
use scumble_scene::{Placed, Placing, Scene};
use wgpu::VertexBufferLayout;

use super::overdraw::share_of_a_square_metre;
use super::visibility::{may_be_seen, sides_of};
use crate::{Culling, Gpu, RenderScene};

/// How much a vertex hook may enlarge a copy, and how far it may move a copy or a polygon, before it is wrongly culled.
const HOOK_GROWTH: f32 = 2.0;
const HOOK_REACH: f32 = 0.5;

/// Where each copy of a node goes.
pub const COPIES: Option<VertexBufferLayout> = Some(VertexBufferLayout {
    array_stride: size_of::<CopyVertex>() as u64,
    step_mode: wgpu::VertexStepMode::Instance,
    attributes: &wgpu::vertex_attr_array![5 => Float32x4, 6 => Float32x4, 7 => Uint32],
});

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct CopyVertex {
    /// Its position, and its scale.
    place: [f32; 4],
    turn: [f32; 4],
    /// 0 to keep its node's.
    seed: u32,
}

impl CopyVertex {
    const UNMOVED: Self = Self { place: [0.0, 0.0, 0.0, 1.0], turn: [0.0, 0.0, 0.0, 1.0], seed: 0 };

    pub fn of(placing: &Placing) -> Self {
        let place = placing.position().extend(placing.scale()).to_array();
        Self { place, turn: placing.rotation().to_array(), seed: placing.seed() }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Eye {
    Camera,
    Sun,
}

/// What one eye sees of a node.
#[derive(Clone, Default)]
pub struct Seen {
    /// The part of the buffer to draw.
    pub range: Range<u32>,
    pub asset: Option<SeenAsset>,
}

/// What one eye sees of all the copies of an asset.
#[derive(Clone, Copy)]
pub struct SeenAsset {
    /// How many times over they cover the picture, for each square metre of the asset's surface.
    pub layers_a_square_metre: f32,
    /// The least depth that any of them may reach, in metres.
    pub nearest: f32,
}

pub struct Copies {
    buffer: wgpu::Buffer,
    /// For each eye, and each node.
    seen: [Vec<Seen>; 2],
    made_from: Option<(Weak<Scene>, Placed, [Mat4; 2], Culling)>,
}

impl Copies {
    pub fn new(gpu: &Gpu) -> Self {
        let buffer = gpu.buffer_with("copies", bytemuck::bytes_of(&CopyVertex::UNMOVED), wgpu::BufferUsages::VERTEX);
        Self { buffer, seen: Default::default(), made_from: None }
    }

    /// `views` are clip from world, for the camera and the sun.
    pub fn cull(&mut self, gpu: &Gpu, scene: &RenderScene, views: [Mat4; 2], culling: Culling) {
        let RenderScene { geometry, placed, .. } = *scene;
        let is_current = self.made_from.as_ref().is_some_and(|then| {
            then.0.as_ptr() == Arc::as_ptr(geometry) && then.1.is(placed) && (then.2, then.3) == (views, culling)
        });
        if is_current {
            return;
        }
        let mut all = vec![CopyVertex::UNMOVED];
        self.seen = views.map(|view| list(scene, view, culling, &mut all));
        if all.len() > 1 {
            let bytes: &[u8] = bytemuck::cast_slice(&all);
            if self.buffer.size() < bytes.len() as u64 {
                self.buffer = gpu.buffer("copies", bytes.len().next_power_of_two(), wgpu::BufferUsages::VERTEX);
            }
            gpu.queue.write_buffer(&self.buffer, 0, bytes);
        }
        self.made_from = Some((Arc::downgrade(geometry), placed.clone(), views, culling));
    }

    pub fn of_node(&self, eye: Eye, node: usize) -> Seen {
        self.seen[eye as usize].get(node).cloned().unwrap_or_default()
    }

    /// WebGL2 cannot start a draw at a later instance, so the buffer starts there instead.
    pub fn starting_at(&self, first: u32) -> wgpu::BufferSlice<'_> {
        self.buffer.slice(u64::from(first) * size_of::<CopyVertex>() as u64..)
    }
}

fn list(scene: &RenderScene, clip_from_world: Mat4, culling: Culling, all: &mut Vec<CopyVertex>) -> Vec<Seen> {
    let RenderScene { geometry, placed, .. } = *scene;
    let sides = (culling != Culling::Off).then(|| sides_of(clip_from_world));
    let sees = |bounds: Bounds| sides.is_none_or(|sides| may_be_seen(bounds.grown(HOOK_REACH), &sides));
    // A scene's own nodes are culled part by part, and only if no hook may move them far.
    let is_shown = geometry.nodes.iter().map(|it| !it.source.may_be_far() || sees(it.bounds));
    let mut seen: Vec<Seen> = is_shown.map(|is_shown| Seen { range: 0..is_shown.into(), ..Seen::default() }).collect();

    let assets: Vec<_> = geometry.assets().collect();
    let mut lists = vec![(Vec::new(), SeenAsset { layers_a_square_metre: 0.0, nearest: f32::MAX }); assets.len()];
    let depth_row = clip_from_world.row(3);
    let share = share_of_a_square_metre(clip_from_world);
    let furthest = HOOK_GROWTH * assets.iter().map(|(_, asset)| asset.reach).fold(0.0, f32::max);
    for placing in placed.in_blocks(|pivots, scale| sees(pivots.grown(furthest * scale))) {
        let Ok(index) = assets.binary_search_by(|(_, asset)| asset.name.cmp(&placing.asset)) else { continue };
        let at = placing.position().extend(1.0);
        let radius = HOOK_GROWTH * assets[index].1.reach * placing.scale();
        if sides.iter().flatten().all(|side| side.dot(at) >= -radius - HOOK_REACH) {
            let (list, SeenAsset { layers_a_square_metre: layers, nearest }) = &mut lists[index];
            *nearest = nearest.min(depth_row.dot(at) - radius);
            list.push(CopyVertex::of(placing));
            // However near a copy is, the disc round it covers the picture only once.
            let disc = std::f32::consts::PI * assets[index].1.reach.powi(2);
            *layers += (share * (placing.scale() / depth_row.dot(at)).powi(2)).min(1.0 / disc);
        }
    }
    for ((node, _), (list, asset)) in assets.iter().zip(lists) {
        let range = all.len() as u32..(all.len() + list.len()) as u32;
        seen[*node] = Seen { range, asset: Some(asset) };
        all.extend(list);
    }
    seen
}
