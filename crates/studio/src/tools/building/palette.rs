//! The assets that the brush has been loaded with, and how models join them.

use std::sync::Arc;

use glam::{Quat, Vec3};
use scumble_scene::{Asset, Habit, Imported, ModelSource};

use crate::{Result, Session};

/// A model with more vertices than this is stood in for by its outermost ones.
const MOST_EXACT: usize = 4000;
const DIRECTIONS: u16 = 200;
/// The longest side that an imported model starts with, in metres.
const MODEL_SIZE: f32 = 1.5;

#[derive(Clone, Debug)]
pub struct Slot {
    pub asset: Arc<Asset>,
    pub habit: Habit,
    /// The vertices that could be its lowest.
    hull: Arc<[Vec3]>,
}

impl Slot {
    pub fn new(asset: Arc<Asset>) -> Self {
        let all: Vec<Vec3> = asset.meshes.iter().flat_map(|(_, mesh)| &mesh.vertices).map(|it| it.position).collect();
        let spiral = (0..=DIRECTIONS).map(|step| {
            let y = 2.0 * f32::from(step) / f32::from(DIRECTIONS) - 1.0;
            Quat::from_rotation_y(2.4 * f32::from(step)) * Vec3::new((1.0 - y * y).max(0.0).sqrt(), y, 0.0)
        });
        let outermost = |way: Vec3| all.iter().copied().max_by(|a, b| a.dot(way).total_cmp(&b.dot(way)));
        let hull = if all.len() <= MOST_EXACT { all[..].into() } else { spiral.filter_map(outermost).collect() };
        Self { habit: asset.habit, asset, hull }
    }

    /// The least and the most that it reaches along a direction in its own axes.
    pub(super) fn extent_along(&self, way: Vec3) -> [f32; 2] {
        self.hull.iter().fold([f32::MAX, f32::MIN], |[least, most], at| [least.min(at.dot(way)), most.max(at.dot(way))])
    }
}

impl Session {
    /// Makes a model one of the project's assets, unless it is already.
    pub fn add_asset(&mut self, file_name: &str, model: Arc<Imported>) -> Result<Arc<Asset>> {
        let set = &self.document().set;
        let file = file_name.rsplit(['/', '\\']).next().unwrap_or_default();
        if let Some(known) = set.assets.values().find(|asset| asset.source.as_ref().is_some_and(|it| it.model == model))
        {
            return Ok(known.clone());
        }
        let stem = Asset::name_from(file.rsplit_once('.').map_or(file, |(stem, _)| stem));
        let short = &stem[..stem.floor_char_boundary(18)];
        let mut names =
            [stem.clone()].into_iter().chain((2..).map(|number| Asset::name_from(&format!("{short} {number}"))));
        let name = names.find(|name| set.asset(name).is_none()).unwrap_or_default();
        let source = ModelSource { file: set.unused_model_path(&name, file), model, size: MODEL_SIZE };
        let asset = Arc::new(Asset::of_model(&name, source, self.document().sun.color));
        self.end_step();
        self.arrange(|set| Arc::make_mut(&mut set.assets).insert(name, asset.clone()))?;
        self.end_step();
        Ok(asset)
    }

    /// Removes one of the project's imported assets and all its copies, as one undo step.
    pub fn remove_asset(&mut self, name: &str) -> Result {
        self.end_step();
        self.arrange(|set| {
            Arc::make_mut(&mut set.assets).remove(name);
            set.placed = set.placed.filtered(|copy| &*copy.asset != name).unwrap_or_else(|| set.placed.clone());
        })?;
        self.end_step();
        Ok(())
    }

    /// The file and the model of each prop, and of the model on show, that is not yet an asset.
    pub fn models_to_paint_with(&self) -> Vec<(String, Arc<Imported>)> {
        let document = self.document();
        let shown = document.tab_model.iter().map(|tab| (tab.name.clone(), tab.model.clone()));
        let mut models: Vec<_> =
            shown.chain(document.props.iter().map(|prop| (prop.file.clone(), prop.model.clone()))).collect();
        let mut known: Vec<_> =
            document.set.assets.values().filter_map(|it| Some(it.source.as_ref()?.model.clone())).collect();
        models.retain(|(_, model)| (!known.contains(model)).then(|| known.push(model.clone())).is_some());
        models
    }
}
