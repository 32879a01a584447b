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
            let (facing, y) = rings[ring];
            let point = points[index % points.len()];
            let (at, outward) = (point.at + point.normal * bevel * facing.x, point.normal * facing.x);
            Vertex::new(vec3(at.x, y, at.y), vec3(outward.x, facing.y, outward.y), uv_at(point.at))
        }));
    }
    // Ear clipping skips points that lie in a line, but the walls use them.
    mend_t_junctions(std::slice::from_mut(&mut mesh), 1e-6);
    Ok(mesh)
}

pub fn cap(loops: &[Vec<Point>], y: f32, normal: Vec3, uv_at: impl Fn(Vec2) -> Vec2) -> Mesh {
    let mut rings: Vec<Vec<Vec2>> = loops.iter().map(|points| points.iter().map(|point| point.at).collect()).collect();
    rings.iter_mut().for_each(Vec::dedup);
    if rings.len() > MOST_EAR_CLIPPED_LOOPS
        && let Some(swept) = swept(&rings)
    {
        return Mesh::level(&swept.vertices, &swept.indices, y, normal, uv_at);
    }
    let (mut places, mut starts) = (Vec::<Vec2>::new(), Vec::new());
    for ring in rings {
        starts.push(places.len() as u32);
        places.extend(ring);
    }
    let mut indices = Vec::<u32>::new();
    earcut::Earcut::new().earcut(places.iter().map(|at| at.as_dvec2().to_array()), &starts[1..], &mut indices);
    Mesh::level(&places, &indices, y, normal, uv_at)
}

/// Triangulates with a sweep line.
fn swept(rings: &[Vec<Vec2>]) -> Option<VertexBuffers<Vec2, u32>> {
    let mut path = Path::builder();
    for ring in rings {
        let (first, rest) = ring.split_first().filter(|_| ring.iter().all(|at| at.is_finite()))?;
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
