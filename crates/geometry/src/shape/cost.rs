//! What a shape would take to build, for the shapes that a few numbers can make huge.

use super::{Outline, Shape, lathe, profile};
use crate::{Cost, MAX_TRIANGLES};

impl Shape {
    /// Nothing, for a shape that has a small limit of its own or that has a mistake.
    pub fn cost(&self) -> Cost {
        let triangles = match self {
            Shape::Lathe { profile, bevel, flutes, .. } => {
                let points = profile::round(profile, *bevel, false);
                2 * lathe::segments(&points, *flutes as usize) as u64 * points.len() as u64
            }
            Shape::Extrude { outline, holes, height, bevel } => {
                // Two caps, and five bands of quads of which a slab with no bevel keeps one.
                let each = if *height == 0.0 { 1 } else { 2 + if *bevel > 0.0 { 10 } else { 2 } };
                each * points_in([outline].into_iter().chain(holes))
            }
            Shape::Sweep(sweep) => sweep.triangles(),
            Shape::Wedge(wedge) => wedge.triangles(),
            Shape::Terrain(terrain) => return terrain.cost(),
            _ => 0,
        };
        Cost { triangles, measurements: 0 }
    }
}

/// How many points some outlines have. Counting stops once there are far too many.
pub fn points_in<'a>(outlines: impl IntoIterator<Item = &'a Outline>) -> u64 {
    let mut total = 0;
    for outline in outlines {
        total += outline.loops(false).map_or(0, |loops| loops.iter().map(Vec::len).sum::<usize>()) as u64;
        if total > 2 * MAX_TRIANGLES as u64 {
            break;
        }
    }
    total
}
