//! Raises an outline with holes into a bevelled slab.
//!
//! The outline is the top face and the bevel grows outwards from it. Insetting the face instead
//! would make it cross itself at sharp corners, and it could no longer be triangulated.

use glam::{Vec2, Vec3, vec2, vec3};

use lyon_tessellation::math::point;
use lyon_tessellation::path::Path;
use lyon_tessellation::{BuffersBuilder, FillOptions, FillTessellator, FillVertex, VertexBuffers};

use super::Outline;
use super::profile::Point;
use crate::{Bounds, Mesh, Vertex, mend_t_junctions};

/// Ear clipping gives the same triangles from release to release, but its time grows as the square of the holes.
const MOST_EAR_CLIPPED_LOOPS: usize = 100;

pub fn build(outline: &Outline, holes: &[Outline], height: f32, bevel: f32) -> Result<Mesh, String> {
    let mut loops = outline.loops(false)?;
    if loops.len() != 1 {
        return Err("`count` is for holes; repeat the part to get several slabs".to_owned());
    }
    for hole in holes {
        loops.extend(hole.loops(true)?);
    }
    let bounds = Bounds::around(loops[0].iter().map(|point| point.at.extend(0.0)));
    let uv_at = |at: Vec2| (at - bounds.min.truncate()) / bounds.size().truncate();
    if height == 0.0 {
        return Ok(cap(&loops, 0.0, Vec3::Y, uv_at));
    }

    let height = super::length(height, "height")?;
    let bevel = bevel.max(0.0).min(0.499 * height);
    let mut mesh = cap(&loops, height, Vec3::Y, uv_at);
    mesh.append(&cap(&loops, 0.0, Vec3::NEG_Y, uv_at));
    // Each ring's normal as (outwards, up), and its height.
    let slant = std::f32::consts::FRAC_1_SQRT_2;
    let rings = [
        (Vec2::NEG_Y, 0.0),
        (vec2(slant, -slant), bevel * (1.0 - slant)),
        (Vec2::X, bevel),
        (Vec2::X, height - bevel),
        (vec2(slant, slant), height - bevel * (1.0 - slant)),
        (Vec2::Y, height),
    ];
    for points in &loops {
        mesh.append(&Mesh::grid(rings.len(), points.len() + 1, |ring, index| {
            let ((facing, y), point) = (rings[ring], points[index % points.len()]);
            let (at, outward) = (point.at + point.normal * bevel * facing.x, point.normal * facing.x);
            Vertex::new(vec3(at.x, y, at.y), vec3(outward.x, facing.y, outward.y), uv_at(point.at))
        }));
    }
    // Ear clipping skips points that lie in a line, but the walls use them.
    mend_t_junctions(std::slice::from_mut(&mut mesh), 1e-6);
    Ok(mesh)
}

pub fn cap(loops: &[Vec<Point>], y: f32, normal: Vec3, uv_at: impl Fn(Vec2) -> Vec2) -> Mesh {
    let (mut places, mut starts) = (Vec::new(), Vec::new());
    for points in loops {
        let mut ring: Vec<Vec2> = points.iter().map(|point| point.at).collect();
        ring.dedup();
        starts.push(places.len() as u32);
        places.extend(ring);
    }
    let triangles = match (loops.len() > MOST_EAR_CLIPPED_LOOPS).then(|| swept(&places, &starts)).flatten() {
        Some(swept) => {
            places = swept.vertices;
            swept.indices
        }
        None => {
            let mut indices = Vec::new();
            earcut::Earcut::new().earcut(places.iter().map(|at| at.as_dvec2().to_array()), &starts[1..], &mut indices);
            indices
        }
    };
    // These are anticlockwise in (x, z), which is clockwise seen from above.
    let facing = |t: &[u32]| if normal.y > 0.0 { [t[0], t[2], t[1]] } else { [t[0], t[1], t[2]] };
    Mesh {
        vertices: places.iter().map(|&at| Vertex::new(vec3(at.x, y, at.y), normal, uv_at(at))).collect(),
        triangles: triangles.chunks_exact(3).map(facing).collect(),
    }
}

/// Triangulates with a sweep line. `starts` says where among `places` each loop begins.
fn swept(places: &[Vec2], starts: &[u32]) -> Option<VertexBuffers<Vec2, u32>> {
    let mut path = Path::builder();
    let ends = starts[1..].iter().map(|start| *start as usize).chain([places.len()]);
    for (start, end) in starts.iter().zip(ends) {
        let (first, rest) = places[*start as usize..end]
            .split_first()
            .filter(|_| places[*start as usize..end].iter().all(|at| at.is_finite()))?;
        path.begin(point(first.x, first.y));
        rest.iter().for_each(|at| _ = path.line_to(point(at.x, at.y)));
        path.close();
    }
    let mut swept = VertexBuffers::<Vec2, u32>::new();
    let mut output = BuffersBuilder::new(&mut swept, |vertex: FillVertex| Vec2::from(vertex.position().to_array()));
    FillTessellator::new().tessellate_path(&path.build(), &FillOptions::tolerance(1e-5), &mut output).ok()?;
    // Its triangles wind the other way from earcut's.
    swept.indices.reverse();
    Some(swept)
}
