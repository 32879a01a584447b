//! What changes the picture without being part of the document, and so is never undone.

mod figures;
mod motion;
mod poses;
mod triggered;

use crate::{Camera, Document, Held, RoomRow, Viewpoint};
pub use figures::{Figures, PosedFigures};
pub use motion::Motion;
pub use triggered::Triggered;

#[derive(Clone, Debug)]
pub struct ViewState {
    pub camera: Camera,
    pub held: Option<Held>,
    /// The number of the room on show.
    pub room: u32,
    pub motion: Motion,
    pub figures: Option<PosedFigures>,
    /// Where the camera was before it followed the figures.
    pub own_camera: Option<Camera>,
}

impl ViewState {
    pub fn new(Viewpoint { camera, held, room }: Viewpoint) -> Self {
        Self { camera, held, room, motion: Motion::settled(held), figures: None, own_camera: None }
    }

    /// What is saved. A camera that follows figures is not.
    pub fn viewpoint(&self) -> Viewpoint {
        Viewpoint { camera: self.own_camera.unwrap_or(self.camera), held: self.held, room: self.room }
    }

    pub fn room_row(&self, document: &Document) -> Option<RoomRow> {
        document.rooms.as_ref().map(|rooms| RoomRow::new(rooms, self.room))
    }
}
