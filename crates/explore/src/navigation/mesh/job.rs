//! Builds one tile with rerecast, a port of Mikko Mononen's Recast, in steps that each fit in a frame.

use glam::{IVec2, Vec3, vec3};
use rerecast::{
    Aabb3d, AreaType, BuildContoursFlags, CompactHeightfield, ContourSet, Heightfield, HeightfieldBuilder,
    PolygonNavmesh,
};
use scumble_studio::geometry::Bounds;

use super::Beyond;
use crate::navigation::Polygon;
use crate::solids::Solid;

// The sides of a voxel and of a tile, in metres.
const CELL: f32 = 0.1;
const LAYER: f32 = 0.05;
pub const TILE: f32 = 48.0 * CELL;
// In voxels. A path keeps more than the body's radius from walls, because simplifying an outline may give a voxel back.
const CLEARANCE: u16 = 3;
const BORDER: u16 = CLEARANCE + 3;
const HEADROOM: u16 = (crate::body::HEIGHT / LAYER) as u16 + 1;
const CLIMB: u16 = (crate::body::STEP / LAYER) as u16 - 1;
/// The cosine of the steepest slope.
const STEEPEST: f32 = 0.72;
const TRIANGLES_A_STEP: usize = 150;
const MOST_CORNERS: u16 = 6;

/// What a tile is built from reaches this far. `level` is a height near the middle of the world's.
pub fn bounds_of(tile: IVec2, level: f32) -> Bounds {
    let (corner, border) = (vec3(tile.x as f32 * TILE, level, tile.y as f32 * TILE), f32::from(BORDER) * CELL);
    Bounds { min: corner - vec3(border, 40.0, border), max: corner + vec3(TILE + border, 40.0, TILE + border) }
}

pub enum Job {
    /// With the solids and the triangles that are still to do.
    Voxels(Heightfield, Bounds, Vec<Solid>, Vec<[Vec3; 3]>),
    Filtered(Heightfield),
    Eroded(CompactHeightfield),
    Regions(CompactHeightfield),
    Outlines(ContourSet),
    Done(Vec<Polygon>),
}

impl Job {
    pub fn new(bounds: Bounds, solids: Vec<Solid>) -> Self {
        // A little less, so that rounding cannot add a row.
        let [min, max] = [bounds.min, bounds.max - CELL / 4.0].map(|corner| corner.to_array().into());
        let field = HeightfieldBuilder { aabb: Aabb3d { min, max }, cell_size: CELL, cell_height: LAYER }.build();
        field.map_or(Self::Done(Vec::new()), |field| Self::Voxels(field, bounds, solids, Vec::new()))
    }

    /// `None` if the library cannot make the tile.
    pub fn step(self) -> Option<Self> {
        Some(match self {
            Self::Voxels(mut field, bounds, mut solids, mut triangles) => {
                if triangles.is_empty() {
                    let Some(solid) = solids.pop() else { return Some(Self::Filtered(filtered(field))) };
                    triangles = solid.triangles_in(bounds).collect();
                }
                for corners @ [a, b, c] in triangles.drain(triangles.len().saturating_sub(TRIANGLES_A_STEP)..) {
                    let is_level = (b - a).cross(c - a).normalize_or_zero().y.abs() > STEEPEST;
                    let area = if is_level { AreaType::DEFAULT_WALKABLE } else { AreaType::NOT_WALKABLE };
                    field.rasterize_triangle(corners.map(|corner| corner.to_array().into()), area, 1).ok()?;
                }
                Self::Voxels(field, bounds, solids, triangles)
            }
            Self::Filtered(field) => {
                let mut open = field.into_compact(HEADROOM, CLIMB).ok()?;
                open.erode_walkable_area(CLEARANCE);
                Self::Eroded(open)
            }
            Self::Eroded(mut open) => {
                open.build_distance_field();
                open.build_regions(BORDER, 8, 400).ok()?;
                Self::Regions(open)
            }
            Self::Regions(open) => Self::Outlines(open.build_contours(1.0, 0, BuildContoursFlags::default())),
            Self::Outlines(outlines) => Self::Done(polygons_of(&outlines.into_polygon_mesh(MOST_CORNERS).ok()?)),
            done @ Self::Done(_) => done,
        })
    }
}

fn filtered(mut field: Heightfield) -> Heightfield {
    field.filter_low_hanging_walkable_obstacles(CLIMB);
    field.filter_ledge_spans(HEADROOM, CLIMB);
    field.filter_walkable_low_height_spans(HEADROOM);
    field
}

fn polygons_of(mesh: &PolygonNavmesh) -> Vec<Polygon> {
    /// Marks an edge on the tile's side, which is in the lowest two bits.
    const ON_A_SIDE: u16 = 0x8000;
    let origin = Vec3::from(mesh.aabb.min.to_array());
    let place = |index: u16| {
        origin + Vec3::from(mesh.vertices[usize::from(index)].to_array().map(f32::from)) * vec3(CELL, LAYER, CELL)
    };
    let beyond = |&neighbour: &u16| match neighbour {
        PolygonNavmesh::NO_CONNECTION => Beyond::Wall,
        ON_A_SIDE.. => Beyond::Tile([IVec2::NEG_X, IVec2::Y, IVec2::X, IVec2::NEG_Y][usize::from(neighbour & 3)]),
        _ => Beyond::Polygon(neighbour.into()),
    };
    let polygons = mesh.polygons().zip(mesh.polygon_neighbors.chunks(MOST_CORNERS.into()));
    let polygon = |(corners, neighbours): (_, &[u16])| {
        let corners: Vec<Vec3> = Iterator::map(corners, place).collect();
        Polygon { beyond: neighbours[..corners.len()].iter().map(beyond).collect(), corners }
    };
    polygons.map(polygon).filter(|polygon| polygon.corners.len() > 2).collect()
}
