//! What a character can stand on, swim in or bump into.

use std::cell::{OnceCell, RefCell};
use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;

use glam::{Mat4, Vec3};
use scumble_studio::Session;
use scumble_studio::geometry::{Bounds, Mesh, Ray, RayIndex};
use scumble_studio::scene::{Asset, Kind, NodeSource, Placed, Placing, Scene};

/// A placed asset is walked through if it is lower than this, or is a plant and no tree. In metres.
const LOWEST_ASSET: f32 = 0.3;
const LOWEST_TREE: f32 = 2.0;

/// A mesh, which is indexed when something first comes near it.
struct Shape {
    mesh: Arc<Mesh>,
    bounds: Bounds,
    index: OnceCell<RayIndex>,
}

#[derive(Clone)]
pub struct Solid {
    shape: Rc<Shape>,
    world_from_local: Mat4,
    bounds: Bounds,
    pub is_water: bool,
}

impl PartialEq for Solid {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.shape.mesh, &other.shape.mesh) && self.world_from_local == other.world_from_local
    }
}

impl Solid {
    fn index(&self) -> &RayIndex {
        self.shape.index.get_or_init(|| RayIndex::new(self.shape.mesh.clone()))
    }

    /// In the world.
    pub fn triangles_in(&self, bounds: Bounds) -> impl Iterator<Item = [Vec3; 3]> {
        let near = self.index().near(bounds.transformed(self.world_from_local.inverse())).into_iter();
        let placed = near.map(|corners| corners.map(|corner| self.world_from_local.transform_point3(corner)));
        placed.filter(move |corners| Bounds::around(*corners).meets(bounds))
    }
}

#[derive(Default)]
pub struct Solids {
    /// Counts the changes.
    pub(crate) revision: u64,
    /// The bounds of each object that a touch sets off, with its name and its trigger number.
    pub(crate) touchy: Vec<(Bounds, String, u32)>,
    standing: Vec<Solid>,
    placed: Placed,
    assets: Vec<Arc<Asset>>,
    made_from: Option<(Arc<Scene>, Vec<Mat4>)>,
    /// By the address of the mesh.
    shapes: RefCell<BTreeMap<usize, Rc<Shape>>>,
}

impl Solids {
    /// Follows a session. `absent` names an object to leave out, and `extras` are meshes to add.
    pub fn fit(&mut self, session: &Session, absent: Option<&str>, extras: &[(Arc<Mesh>, Mat4)]) {
        let document = session.document();
        let scene = session.scene();
        let poses = session.view().resting_poses(document, scene);
        let places = poses.iter().map(|pose| pose.world_from_local).chain(extras.iter().map(|(_, place)| *place));
        let made_from = Some((scene.clone(), places.collect()));
        if made_from == self.made_from && self.placed.is(&document.set.placed) {
            return;
        }
        let (mut standing, mut touchy, mut assets) = (Vec::new(), Vec::new(), Vec::new());
        for (object, pose) in scene.nodes.iter().zip(poses) {
            let is_airy = object.kind == Kind::Shadow || object.is_tagged("foliage") || pose.opened < 1.0;
            if let NodeSource::Copies(asset) = &object.source {
                assets.push(asset.clone());
            } else if !is_airy && absent != Some(&object.name) {
                let (place, is_water) = (pose.world_from_local, object.kind == Kind::Water);
                standing.extend(object.meshes.iter().map(|(_, mesh)| self.solid(mesh, place, is_water)));
                touchy.extend(object.trigger.map(|it| (object.bounds.transformed(place), object.name.clone(), it)));
            }
        }
        standing.extend(extras.iter().map(|(mesh, place)| self.solid(mesh, *place, false)));
        (self.standing, self.touchy, self.assets) = (standing, touchy, assets);
        (self.made_from, self.placed, self.revision) = (made_from, document.set.placed.clone(), self.revision + 1);
        self.shapes.get_mut().retain(|_, shape| Rc::strong_count(shape) > 1);
    }

    fn solid(&self, mesh: &Arc<Mesh>, world_from_local: Mat4, is_water: bool) -> Solid {
        let new = || Rc::new(Shape { mesh: mesh.clone(), bounds: mesh.bounds(), index: OnceCell::new() });
        let shape = self.shapes.borrow_mut().entry(Arc::as_ptr(mesh).addr()).or_insert_with(new).clone();
        Solid { bounds: shape.bounds.transformed(world_from_local).grown(1e-3), shape, world_from_local, is_water }
    }

    fn of_copy(&self, copy: &Placing) -> impl Iterator<Item = Solid> {
        let is_solid = |asset: &&Arc<Asset>| {
            let is_plant = asset.tags.iter().any(|tag| tag == "foliage");
            asset.bounds.size().y * copy.scale() >= if is_plant { LOWEST_TREE } else { LOWEST_ASSET }
        };
        let asset = self.assets.iter().find(|asset| asset.name == copy.asset).filter(is_solid);
        asset.into_iter().flat_map(|asset| &asset.meshes).map(|(_, mesh)| {
            let scale = Vec3::splat(copy.scale());
            self.solid(mesh, Mat4::from_scale_rotation_translation(scale, copy.rotation(), copy.position()), false)
        })
    }

    pub(crate) fn within(&self, bounds: Bounds) -> Vec<Solid> {
        let own = bounds.size().with_y(0.0).length() / 2.0;
        let furthest = self.assets.iter().map(|asset| asset.reach).fold(0.0, f32::max);
        let copies = self.placed.near(bounds.center(), |scale| own + furthest * scale).flat_map(|it| self.of_copy(it));
        let meets = |solid: &Solid| solid.bounds.meets(bounds);
        self.standing.iter().filter(|solid| meets(solid)).cloned().chain(copies.filter(meets)).collect()
    }

    /// The first point of the scene that a ray meets. Placed assets let it through, or trees would hide the ground.
    pub fn hit(&self, ray: Ray) -> Option<Vec3> {
        nearest(self.standing.iter(), ray).map(|distance| ray.at(distance))
    }

    /// The heights of the first dry thing and of the first water, straight down from a point.
    pub(crate) fn beneath(&self, from: Vec3) -> [f32; 2] {
        let below = self.within(Bounds::around([from, from - 100.0 * Vec3::Y]));
        [false, true].map(|is_water| {
            let of_kind = below.iter().filter(|solid| solid.is_water == is_water);
            from.y - nearest(of_kind, Ray { origin: from, direction: Vec3::NEG_Y }).unwrap_or(f32::INFINITY)
        })
    }

    /// A point, moved up or down onto the ground or the water that is a little below or above it.
    pub(crate) fn settled(&self, point: Vec3) -> Vec3 {
        let [dry, water] = self.beneath(point + Vec3::Y);
        point.with_y(Some(dry.max(water)).filter(|height| height.is_finite()).unwrap_or(point.y))
    }
}

fn nearest<'a>(solids: impl Iterator<Item = &'a Solid>, ray: Ray) -> Option<f32> {
    let met = solids.filter(|solid| ray.meets(&solid.bounds));
    let hits = met.filter_map(|solid| solid.index().hit(ray.transformed(solid.world_from_local.inverse())));
    hits.map(|(distance, _)| distance).min_by(f32::total_cmp)
}
