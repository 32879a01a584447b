//! Tests of what a view can see.

use glam::{Mat4, Vec2, Vec3, Vec4};
use scumble_geometry::Bounds;
use scumble_scene::{HeightMap, Scene};

/// Chunks along a side of the area, as `engine_place` has it.
const CHUNK_ROWS: usize = 16;
pub const CHUNKS: u32 = (CHUNK_ROWS * CHUNK_ROWS) as u32;

/// The ground of each chunk of a scene's area, in rows from the least Z.
pub fn chunk_bounds(scene: &Scene) -> Vec<Bounds> {
    const TEXELS: usize = HeightMap::SIDE / CHUNK_ROWS;
    // One texel more on each side, because heights are blended.
    let texels = |chunk: usize| (chunk * TEXELS).saturating_sub(1)..((chunk + 1) * TEXELS + 1).min(HeightMap::SIDE);
    let point = |x: usize, z: usize| {
        let flat = scene.area.corner() + Vec2::new(x as f32, z as f32) * scene.area.size / (HeightMap::SIDE - 1) as f32;
        Vec3::new(flat.x, scene.height_map().spots[z * HeightMap::SIDE + x].ground, flat.y)
    };
    let bounds = |chunk: usize| {
        Bounds::around(texels(chunk / CHUNK_ROWS).flat_map(|z| texels(chunk % CHUNK_ROWS).map(move |x| point(x, z))))
    };
    (0..CHUNKS as usize).map(bounds).collect()
}

/// Whether a box may be within the [`sides_of`] a view.
pub fn may_be_seen(bounds: Bounds, sides: &[Vec4; 4]) -> bool {
    let middle = bounds.center().extend(1.0);
    sides.iter().all(|side| side.dot(middle) + side.truncate().abs().dot(bounds.size() / 2.0) >= 0.0)
}

/// The four planes round a view, each giving the metres that a point is inside it.
pub fn sides_of(clip_from_world: Mat4) -> [Vec4; 4] {
    let [x, y, w] = [0, 1, 3].map(|row| clip_from_world.row(row));
    [w + x, w - x, w + y, w - y].map(|side| side / Vec3::length(side.truncate()))
}
