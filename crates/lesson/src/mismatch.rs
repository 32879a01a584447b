//! Whether two pictures from one device are the same, and if not, where and how they differ.

use glam::{DVec3, Vec2};
use scumble_studio::SAME_WITHIN;
use scumble_studio::geometry::Image;

/// The same sum in another order can move a vertex by one bit, which flips a few samples along edges.
const SHARE_ALLOWED: f64 = 0.002;
/// The picture is searched for its worst part in this many rows and columns.
const CELLS: u32 = 12;

#[derive(Clone, Debug, PartialEq)]
pub struct Mismatch {
    /// The share of pixels that differ.
    pub share: f64,
    /// A pixel that differs, in the part that differs most, from (0, 0) at the top left to (1, 1).
    pub worst: Vec2,
    /// Over the pixels that differ, the mean of ours less the target's, and the mean size of that.
    shift: DVec3,
    size: f64,
}

fn gap(ours: [u8; 4], target: [u8; 4]) -> Option<DVec3> {
    let gap = DVec3::from_array([0, 1, 2].map(|channel| f64::from(ours[channel]) - f64::from(target[channel])));
    (gap.abs().max_element() > SAME_WITHIN.into()).then_some(gap)
}

impl Mismatch {
    pub fn between(ours: &Image, target: &Image) -> Option<Self> {
        let mut cells = [(0.0, 0.0, 0); (CELLS * CELLS) as usize];
        let (mut shift, mut size, mut count) = (DVec3::ZERO, 0.0, 0.0);
        for (index, (&a, &b)) in (0..).zip(ours.pixels.iter().zip(&target.pixels)) {
            let Some(gap) = gap(a, b) else { continue };
            let (x, y, length) = (index % ours.width, index / ours.width, gap.abs().element_sum() / 3.0);
            let (sum, most, at) = &mut cells[(y * CELLS / ours.height * CELLS + x * CELLS / ours.width) as usize];
            *sum += length;
            if length > *most {
                (*most, *at) = (length, index);
            }
            (shift, size, count) = (shift + gap, size + length, count + 1.0);
        }
        let share = count / ours.pixels.len() as f64;
        let (.., at) = cells.into_iter().max_by(|a, b| a.0.total_cmp(&b.0)).filter(|_| share > SHARE_ALLOWED)?;
        let worst = (Vec2::new((at % ours.width) as f32, (at / ours.width) as f32) + 0.5)
            / Vec2::new(ours.width as f32, ours.height as f32);
        Some(Self { share, worst, shift: shift / count, size: size / count })
    }

    /// As in "at the top left".
    pub fn place(&self) -> &'static str {
        const PLACES: [[&str; 3]; 3] = [
            ["at the top left", "at the top", "at the top right"],
            ["on the left", "in the middle", "on the right"],
            ["at the bottom left", "at the bottom", "at the bottom right"],
        ];
        PLACES[(3.0 * self.worst.y) as usize][(3.0 * self.worst.x) as usize]
    }

    /// A sentence on which way ours is out.
    pub fn manner(&self) -> String {
        let light = self.shift.element_sum() / 3.0;
        let hue = self.shift - light;
        let degree = if self.size < 9.0 { "a little " } else { "" };
        if hue.abs().max_element() > light.abs().max(0.5 * self.size) {
            let channel = hue.abs().max_position();
            let amount = if hue[channel] > 0.0 { "too much" } else { "too little" };
            format!("Yours has {amount} {}.", ["red", "green", "blue"][channel])
        } else if light.abs() > 0.5 * self.size {
            format!("Yours is {degree}too {}.", if light > 0.0 { "light" } else { "dark" })
        } else {
            "Yours is lighter in some places and darker in others, as when a pattern or an edge has moved.".to_owned()
        }
    }
}
