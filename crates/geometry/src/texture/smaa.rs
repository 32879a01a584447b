//! The two look-up tables of SMAA 1x, after Jimenez, Echevarria, Sousa and Gutierrez. `smaa.wgsl` reads them.
//!
//! An edge parts a pixel from its neighbour. Heights are in pixels from that edge, positive into the neighbour.
//! A pair is (behind, ahead) along the edge, or (pixel, neighbour) across it.

use super::Image;

/// The side of one block of the area table. Each end of a line has four shapes, so there are 4 by 4 blocks.
const BLOCK: u32 = 20;
/// A U shorter than this is rounded off, so that a small bump does not come out pointed.
const ROUNDED_BELOW: f32 = 32.0;

/// How much of its neighbour a pixel takes (red), and how much it gives (green).
///
/// Straight runs are in the left half and staircases in the right. The shapes of the two ends pick a block, and the
/// distances to them pick a texel. A straight run can be long, so it goes by the square roots of its distances.
pub fn areas() -> Image {
    Image::from_fn(8 * BLOCK, 4 * BLOCK, |x, y| {
        let (ends, distances) = ([x / BLOCK % 4, y / BLOCK], [x, y].map(|at| (at % BLOCK) as f32));
        let areas =
            if x < 4 * BLOCK { straight(ends, distances.map(|root| root * root)) } else { diagonal(ends, distances) };
        let [takes, gives] = areas.map(|area| (255.0 * area).round() as u8);
        [takes, gives, 0, 255]
    })
}

/// How many pixels a search may go on (red), and the shape of the end that stops it (green), both times 85.
///
/// X and Y describe the next two corners: the shape there, plus 4 if the edge carries on beyond it.
pub fn searches() -> Image {
    const CLEAR: u32 = 4;
    Image::from_fn(8, 8, |first, second| {
        let (steps, end) = match (first, second) {
            (CLEAR, CLEAR) => (2, 0),
            (CLEAR, _) => (1, second % 4),
            _ => (0, first % 4),
        };
        [85 * steps, 85 * end as u8, 0, 255]
    })
}

/// An end's shape is 1 if an edge crosses it on the pixel's side, plus 2 if one does on the neighbour's. The true
/// outline runs from half way up that edge to the middle of the run.
fn straight(ends: [u32; 2], distances: [f32; 2]) -> [f32; 2] {
    let lean = |end: u32| [0.0_f32, -0.5, 0.5, 0.0][end as usize];
    // An end that is crossed on both sides carries on the slope of the other.
    let heights = [0, 1].map(|end| if ends[end] == 3 { -lean(ends[1 - end]) } else { lean(ends[end]) });
    let length = distances[0] + distances[1] + 1.0;
    let rounding = if heights[0] == heights[1] { (1.0 - length / ROUNDED_BELOW).max(0.0) } else { 0.0 };

    let mut areas = [0.0; 2];
    for (height, distance) in heights.into_iter().zip(distances) {
        // The triangle at this end shrinks with the square of what is left of it.
        let beyond = |along: f32| height.abs() * length / 4.0 * (1.0 - 2.0 * along / length).max(0.0).powi(2);
        let area = beyond(distance) - beyond(distance + 1.0);
        areas[usize::from(height > 0.0)] += area + rounding * ((area / 2.0).sqrt() - area);
    }
    areas
}

/// The stairs climb towards the neighbour. An end's shape is 1 if it turns flat, plus 2 if it turns steep. Either puts
/// the true outline half a pixel off the line through the middles of the steps.
fn diagonal(ends: [u32; 2], [behind, ahead]: [f32; 2]) -> [f32; 2] {
    let [first, last] = ends.map(|end| [0.0, 0.5, -0.5, 0.0][end as usize]);
    let offset = first - (first + last) * (behind + 0.5) / (behind + ahead + 1.0);
    // At 45 degrees, the outline cuts a right triangle off each of the two pixels.
    [0.5 - offset, 0.5 + offset].map(|side| side * side / 2.0)
}
