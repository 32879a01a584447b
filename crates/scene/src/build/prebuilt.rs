//! The meshes of a project, built ahead of opening it. The page builds them in a worker, which it can cancel.
//!
//! Opening asks for the same things in the same order every time, so a list of results is all that must be handed over.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::convert::Infallible;
use std::sync::Arc;

use scumble_geometry::Mesh;
use serde::{Deserialize, Serialize};

use super::piece::Piece;
use crate::{Area, HeightMap, Node, RoomTile};

/// The default holds nothing, so everything is built when it is asked for.
#[derive(Default, Serialize, Deserialize)]
pub struct Prebuilt {
    pub(crate) objects: Results<BuiltObjects>,
    pub(crate) tiles: Results<RoomTile>,
    pub(crate) polygons: Results<Vec<Piece>>,
    /// What pits leave of an object's meshes.
    pub(crate) dug: Results<Vec<(usize, Arc<Mesh>)>>,
}

impl Prebuilt {
    pub(crate) fn recording() -> Self {
        Self {
            objects: Results::recording(),
            tiles: Results::recording(),
            polygons: Results::recording(),
            dug: Results::recording(),
        }
    }
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Results<T> {
    queue: RefCell<VecDeque<T>>,
    /// Sending leaves this out, so what was recorded on one side is played back on the other.
    #[serde(skip)]
    is_recording: bool,
}

impl<T> Default for Results<T> {
    fn default() -> Self {
        Self { queue: RefCell::default(), is_recording: false }
    }
}

impl<T: Clone> Results<T> {
    fn recording() -> Self {
        Self { is_recording: true, ..Self::default() }
    }

    pub fn next_or_try<E>(&self, build: impl FnOnce() -> Result<T, E>) -> Result<T, E> {
        if self.is_recording {
            return build().inspect(|built| self.queue.borrow_mut().push_back(built.clone()));
        }
        let next = self.queue.borrow_mut().pop_front();
        next.map_or_else(build, Ok)
    }

    pub fn next_or(&self, build: impl FnOnce() -> T) -> T {
        let Ok(built) = self.next_or_try(|| Ok::<_, Infallible>(build()));
        built
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct BuiltObjects {
    pub nodes: Vec<Arc<Node>>,
    /// Whether a terrain is their ground.
    pub has_terrain: bool,
    pub area: Area,
    /// If trimming the water or laying strokes needs it.
    pub height_map: Option<Arc<HeightMap>>,
    /// Says whose edges were left longer than they asked for.
    pub warning: Option<String>,
}
