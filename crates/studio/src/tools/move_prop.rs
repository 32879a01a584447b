//! Drags an added prop over the ground.

use glam::{Quat, Vec2, Vec3, vec2};
use scumble_scene::{NodeSource, Placement, Prop};

use crate::session::compass;
use crate::{Key, Pointer, Result, Session, Tool};

#[derive(Default)]
pub struct MoveTool {
    /// The height at which a prop was taken hold of, and the way from there to its place.
    grip: Option<(f32, Vec3)>,
}

impl Tool for MoveTool {
    fn press(&mut self, session: &mut Session, pointer: Pointer) -> Result {
        self.grip = None;
        let hit = session.node_at(pointer.uv(), pointer.aspect(), |node| matches!(node.source, NodeSource::Prop(_)));
        if let Some(hit) = hit
            && let NodeSource::Prop(index) = session.scene().nodes[hit.node].source
        {
            let at = session.ray_at(pointer.uv(), pointer.aspect()).at(hit.distance);
            let prop = &session.document().props[index];
            self.grip = Some((at.y, prop.placement.at - at));
            session.chosen_prop = Some(prop.name.clone());
        }
        Ok(())
    }

    fn drag(&mut self, session: &mut Session, pointer: Pointer, _: Vec2) -> Result<bool> {
        let Some((level, grip)) = self.grip else { return Ok(false) };
        let at = session.level_at(pointer.uv(), pointer.aspect(), level);
        if let Some(at) = at.filter(|at| at.length() < session.view().camera.far()) {
            session.place_prop(|placement| placement.at = (at + grip).with_y(placement.at.y))?;
        }
        Ok(true)
    }

    fn key_down(&mut self, session: &mut Session, key: Key) -> Result<bool> {
        let camera = session.view().camera;
        match key {
            Key::Enter => {
                let props = &session.document().props;
                let later = props.iter().skip_while(|prop| Some(*prop) != session.prop_in_hand()).nth(1);
                session.chosen_prop = later.or(props.first()).map(|prop| prop.name.clone());
            }
            Key::Arrow(way) => {
                let step = Quat::from_rotation_y(camera.yaw.to_radians()) * Vec3::new(way.x, 0.0, way.y);
                session.place_prop(|placement| placement.at += 0.25 * super::ARROW_DRAG * camera.distance * step)?;
            }
            _ => return Ok(false),
        }
        Ok(true)
    }

    /// A ring on the ground round the prop in hand.
    fn guide(&self, session: &Session, aspect: f32) -> Vec<Vec2> {
        let Some(Prop { placement: Placement { at, size, .. }, .. }) = session.prop_in_hand() else {
            return Vec::new();
        };
        let middle = at.with_y(session.scene().floor_at(vec2(at.x, at.z)));
        let ring = compass(48).map(|way| middle + 0.6 * size * Vec3::new(way.x, 0.0, way.y));
        ring.filter_map(|point| session.uv_at(point, aspect)).collect()
    }
}
