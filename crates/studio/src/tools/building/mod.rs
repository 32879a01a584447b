//! The Build tool and its parts. They are apart from the other tools, so that a page can fetch their code late.

mod asset_brush;
mod palette;
mod polygon_editor;
mod profiles;
mod surfaces;
mod thumbnail;
mod tool;

use scumble_scene::{Command, Set};

use crate::{Result, Session};
pub use asset_brush::scatter::{Failure, Report};
pub use asset_brush::{AssetBrush, BrushSettings, MAX_BATCH, Nudge, Spacing};
pub use palette::Slot;
pub use polygon_editor::handles::Handles;
pub use polygon_editor::{Chosen, PolygonEditor};
pub use profiles::{add_profile_point, move_profile_point, remove_profile_point, switch_anchor};
pub use surfaces::{Hit, Surfaces};
pub use tool::{BuildMode, BuildTool};

impl Session {
    /// Changes the set. Changes join as one step of history until [`Session::end_step`].
    pub fn arrange<T>(&mut self, change: impl FnOnce(&mut Set) -> T) -> Result<T> {
        let mut set = self.document().set.clone();
        let result = change(&mut set);
        self.apply(Command::Arrange(set)).map(|()| result)
    }
}
