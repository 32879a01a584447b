//! What is at a point of the picture. Points run from (0, 0) at the top left to (1, 1).

use glam::{Vec2, Vec3, Vec3Swizzles};
use scumble_geometry::Ray;
use scumble_scene::{Kind, Node, NodeHit};

use crate::{Session, View};

impl Session {
    /// The ray through a point of the picture. Over a field's view it falls straight down, so one can paint there.
    pub fn ray_at(&self, uv: Vec2, aspect: f32) -> Ray {
        let area = self.scene().area;
        if self.shown_field().is_none() {
            return self.view.camera.ray(uv, aspect);
        }
        let flat = area.center + (uv - 0.5) * field_span(aspect) * area.size;
        Ray { origin: Vec3::new(flat.x, self.view.camera.far() / 2.0, flat.y), direction: Vec3::NEG_Y }
    }

    /// The point of the picture that shows a point of the world, unless that is behind the eye.
    pub fn uv_at(&self, point: Vec3, aspect: f32) -> Option<Vec2> {
        let area = self.scene().area;
        if self.shown_field().is_some() {
            return Some((point.xz() - area.center) / (field_span(aspect) * area.size) + 0.5);
        }
        let clip = self.view.camera.clip_from_world(aspect) * point.extend(1.0);
        (clip.w > 0.0).then(|| Vec2::new(clip.x, -clip.y) / clip.w / 2.0 + 0.5)
    }

    /// The point of the ground or the water at a point of the picture.
    pub fn surface_at(&self, uv: Vec2, aspect: f32) -> Option<Vec3> {
        self.scene().height_map().hit(self.ray_at(uv, aspect), self.view.camera.far())
    }

    /// Where the ray through a point comes to a height, unless that is behind the eye or very far.
    pub(crate) fn level_at(&self, uv: Vec2, aspect: f32, level: f32) -> Option<Vec3> {
        let ray = self.ray_at(uv, aspect);
        Some((level - ray.origin.y) / ray.direction.y).filter(|far| (0.0..1e4).contains(far)).map(|far| ray.at(far))
    }

    /// The first of some nodes there.
    pub fn node_at(&self, uv: Vec2, aspect: f32, is_wanted: impl Fn(&Node) -> bool) -> Option<NodeHit> {
        self.scene().hit(&self.poses(), self.ray_at(uv, aspect), is_wanted)
    }

    /// The index of the node that is seen there, if it is of a kind.
    pub fn pick(&self, kind: Kind, uv: Vec2, aspect: f32) -> Option<usize> {
        self.node_at(uv, aspect, |_| true).map(|hit| hit.node).filter(|node| self.scene().nodes[*node].kind == kind)
    }

    pub fn material_at(&self, uv: Vec2, aspect: f32) -> Option<&str> {
        Some(&self.scene().materials[self.node_at(uv, aspect, |_| true)?.material].name)
    }

    /// The name of the object there, unless a field or a map is on show.
    pub fn object_at(&self, uv: Vec2, aspect: f32) -> Option<&str> {
        let shows_scene = self.display.field_view.is_none() && self.display.view != View::Shadow;
        Some(&self.scene().nodes[self.node_at(uv, aspect, |_| shows_scene)?.node].name)
    }
}

/// The picture's width and height, in widths of the field that it shows.
fn field_span(aspect: f32) -> Vec2 {
    Vec2::new(aspect, 1.0) / aspect.min(1.0)
}
