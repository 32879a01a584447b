//! Where each node is now: resting, held up, or on its way between the two.

use std::sync::Arc;

use glam::{EulerRot, Mat4, Quat, Vec3, Vec3Swizzles};
use scumble_geometry::ease;

use crate::{Document, Held, Kind, Motion, Node, NodeSource, Placement, Pose, Scene, ViewState};

/// How high a held part rises, in metres.
const LIFT: f32 = 0.85;

/// The gap that a turned part keeps from the ground.
const CLEARANCE: f32 = 0.3;

/// How far shadow-only nodes are pushed towards the sun.
/// Their shadows land in the same place, but fall on tall things too.
const SHADOW_PUSH: f32 = 9.0;

impl ViewState {
    /// One for each of a scene's nodes.
    pub fn poses(&self, document: &Document, scene: &Scene) -> Vec<Pose> {
        let slide = self.slide(document).unwrap_or_default();
        let pose = |(index, node): (usize, &Arc<Node>)| {
            let at = |world_from_local| Pose { world_from_local, scale: 1.0, focus: node.resting_focus, opened: 1.0 };
            let resting = match (&node.source, &self.figures) {
                (&NodeSource::Figure(figure), Some(posed)) => Pose {
                    scale: posed.poses[figure].determinant().abs().cbrt(),
                    ..at(Mat4::from_translation(-slide) * posed.poses[figure])
                },
                (&NodeSource::Room(number), _) => {
                    Pose { opened: self.opening_of(number), ..at(Mat4::from_translation(node.position - slide)) }
                }
                (&NodeSource::Prop(prop), _) => placed(document.props[prop].placement, node, scene),
                _ => {
                    let push =
                        if node.kind == Kind::Shadow { document.sun.direction() * SHADOW_PUSH } else { Vec3::ZERO };
                    at(Mat4::from_rotation_translation(node.rotation, document.position_of(node) + push))
                }
            };
            match self.motion.lifts.iter().find(|(lift, _)| lift.node == index && !node.bounds.is_empty()) {
                Some((held, progress)) => lifted(node, resting, held, ease(*progress)),
                None => resting,
            }
        };
        scene.nodes.iter().enumerate().map(pose).collect()
    }

    /// The poses with nothing lifted and no walk under way.
    pub fn resting_poses(&self, document: &Document, scene: &Scene) -> Vec<Pose> {
        Self { motion: Motion::default(), ..self.clone() }.poses(document, scene)
    }

    /// During a walk, rooms slide past, so that the camera and the sun's map can stay where they are.
    fn slide(&self, document: &Document) -> Option<Vec3> {
        let row = self.motion.is_walking().then(|| self.room_row(document))??;
        let from = row.at.saturating_add_signed(self.motion.walk.signum() as i32);
        Some(row.origin_of(from) * ease(self.motion.walk.abs()))
    }

    /// The last two rooms that have been reached stand.
    fn opening_of(&self, room: u32) -> f32 {
        let ahead = room as f32 - self.room as f32 - self.motion.walk;
        (1.5 - (ahead + 0.5).abs()).clamp(0.0, 1.0)
    }
}

fn placed(Placement { at, turn, size }: Placement, node: &Node, scene: &Scene) -> Pose {
    let angles = turn.map(f32::to_radians);
    let rotation = Quat::from_euler(EulerRot::YXZ, angles.y, angles.x, angles.z);
    let scale = size / crate::model::SIZE;
    let turned = Mat4::from_scale_rotation_translation(Vec3::splat(scale), rotation, Vec3::ZERO)
        * Mat4::from_translation(-node.bounds.center());
    // Clear of the ground, or a flat model would fight with it.
    let rise = scene.floor_at(at.xz()) + 0.02 - node.bounds.transformed(turned).min.y;
    let world_from_local = Mat4::from_translation(at + rise * Vec3::Y) * turned;
    Pose { world_from_local, scale, focus: node.resting_focus, opened: 1.0 }
}

/// A lifted node turns about its middle, and rises further if a corner would otherwise touch the ground.
fn lifted(node: &Node, resting: Pose, held: &Held, focus: f32) -> Pose {
    let middle = resting.world_from_local.transform_point3(node.bounds.center());
    let centered = Mat4::from_translation(-middle) * resting.world_from_local;
    let turned = Mat4::from_quat(Quat::IDENTITY.slerp(held.turn, focus)) * centered;
    let lowest = |transform: Mat4| node.bounds.transformed(transform).min.y;
    let needed = lowest(centered) - lowest(turned) + CLEARANCE * focus;
    let rise = (LIFT * focus).max(needed) * Vec3::Y + LIFT * focus * held.drift;
    let world_from_local = Mat4::from_translation(middle + rise) * turned;
    Pose { world_from_local, focus: resting.focus.max(focus), ..resting }
}
