//! The tools that build a set. Each keeps its own state and is handed the studio, so a page can fetch their code late.

mod asset_brush;
mod handles;
mod palette;
mod polygon_editor;
mod profiles;
mod scatter;
mod surfaces;
mod thumbnail;

use scumble_scene::{Command, Set};

pub use asset_brush::{AssetBrush, BrushSettings, MAX_BATCH, Nudge, Spacing};
pub use handles::Handles;
pub use palette::Slot;
pub use polygon_editor::{Chosen, PolygonEditor};
pub use profiles::{add_profile_point, move_profile_point, remove_profile_point, switch_anchor};
pub use scatter::{Failure, Report};
pub use surfaces::{Hit, Surfaces};

use crate::{Error, Studio};

impl Studio {
    /// Changes the set. Changes join as one step of history until [`Studio::end_step`].
    pub fn arrange<T>(&mut self, change: impl FnOnce(&mut Set) -> T) -> Result<T, Error> {
        let mut set = self.document().set.clone();
        let result = change(&mut set);
        self.apply(Command::Arrange(set)).map(|()| result)
    }
}
