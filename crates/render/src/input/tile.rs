//! Cuts a picture that is too large to draw at once into overlapping tiles.

use glam::{UVec2, Vec4, uvec2};

/// Tiles start at multiples of this, so that derivatives pair the same pixels in each.
const ALIGNMENT: u32 = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tile {
    /// The size of the whole picture.
    pub whole: UVec2,
    /// What is drawn: its top left corner, and its size, which is the same for every tile.
    pub origin: UVec2,
    pub size: UVec2,
    /// The corners of the part that is kept. The rest is there for hooks to read.
    pub kept: [UVec2; 2],
}

impl Tile {
    pub fn all_of(whole: UVec2) -> Self {
        Self { whole, origin: UVec2::ZERO, size: whole, kept: [UVec2::ZERO, whole] }
    }

    /// How many pixels away a hook can read without a seam, where tiles are at most `side` long.
    pub fn reach(whole: UVec2, side: u32) -> u32 {
        (whole.max_element() / 12).min(side / 4) / ALIGNMENT * ALIGNMENT
    }

    /// Tiles at most `side` long, which is at least 64, that overlap by `reach`, in rows from the top.
    pub fn covering(whole: UVec2, side: u32, reach: u32) -> Vec<Self> {
        let (width, columns) = spans(whole.x, side, reach);
        let (height, rows) = spans(whole.y, side, reach);
        let tile = |[x, left, right]: [u32; 3], [y, top, bottom]: [u32; 3]| Self {
            whole,
            origin: uvec2(x, y),
            size: uvec2(width, height),
            kept: [uvec2(left, top), uvec2(right, bottom)],
        };
        rows.iter().flat_map(|&row| columns.iter().map(move |&column| tile(column, row))).collect()
    }

    /// The scale and offset from a place on the picture to the same place on the tile.
    pub(crate) fn uv_from_picture(&self) -> Vec4 {
        let scale = self.whole.as_vec2() / self.size.as_vec2();
        let offset = -self.origin.as_vec2() / self.size.as_vec2();
        Vec4::new(scale.x, scale.y, offset.x, offset.y)
    }
}

/// Along one axis: the length of each tile, and for each its start and the ends of what is kept.
fn spans(length: u32, side: u32, reach: u32) -> (u32, Vec<[u32; 3]>) {
    if length <= side {
        return (length, vec![[0, 0, length]]);
    }
    let most_kept = (side - 2 * reach - ALIGNMENT) / ALIGNMENT * ALIGNMENT;
    let kept = length.div_ceil(length.div_ceil(most_kept)).next_multiple_of(ALIGNMENT);
    // The last tile ends with the picture, so that reading past the edge gives what it would without tiles.
    let size = kept + 2 * reach + length % ALIGNMENT;
    let span = |start: u32| [start.saturating_sub(reach).min(length - size), start, (start + kept).min(length)];
    (size, (0..length).step_by(kept as usize).map(span).collect())
}
