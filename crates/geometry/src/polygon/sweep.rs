//! Carries a style's profile round a ring, and closes the ends.

use std::collections::BTreeMap;

use glam::{Vec2, Vec3, vec2, vec3};

use super::blocks::{Strip, lay};
use super::ring::Ring;
use super::{Blocks, Detail, Footprint, Pit, ProfilePoint, Style};
use crate::{Mesh, Vertex, edges, refine};

/// How many metres one repeat of a texture covers, or as near as fits.
const TILE: f32 = 2.0;
/// Fine enough for ripples, in metres.
const WATER_EDGE: f32 = 0.2;
/// In one polygon. A kind of block that would go past the limit is left off.
const MOST_BLOCKS: usize = 12_000;

#[derive(Clone, Debug, Default)]
pub struct Swept {
    /// By material.
    pub solid: BTreeMap<String, Mesh>,
    pub water: Option<(String, Mesh)>,
}

/// `level` is the bottom's height, or the top's if the style digs. Footprint and style must have passed their checks.
pub fn sweep(footprint: &Footprint, style: &Style, [level, height]: [f32; 2], detail: Detail) -> Swept {
    let ring = Ring::new(footprint, detail);
    let (storeys, storey) = style.storeys(height);
    let [bottom, top] = style.span(level, height);
    let outs = || style.profile.iter().map(|point| point.out).chain(style.water.iter().map(|water| water.out));
    let [least, most] = [outs().fold(0.0, f32::min), outs().fold(0.0, f32::max)].map(|out| ring.room_for(out));
    let mut profile: Vec<(Vec2, &ProfilePoint)> = Vec::new();
    for floor in (0..storeys).map(|index| bottom + index as f32 * storey) {
        for point in &style.profile {
            let mut at = point.place(storey) + Vec2::Y * floor;
            at.x = at.x.clamp(least, most);
            // A strip with no length is dropped, which is also how one storey joins the next.
            profile.pop_if(|(last, _)| last.distance(at) < 1e-4);
            profile.push((at, point));
        }
    }

    let mut swept = Swept::default();
    let normals = ring.normals();
    let mut blocks_left = MOST_BLOCKS;
    let rings: Vec<Vec<Vec2>> = profile.iter().map(|(at, _)| ring.points(at.x)).collect();
    let across = texture_across(&ring.points(0.0));
    let facings: Vec<Vec2> = profile.windows(2).map(|ends| -(ends[1].0 - ends[0].0).normalize().perp()).collect();
    for (index, &facing) in facings.iter().enumerate() {
        let ends = [profile[index], profile[index + 1]];
        let strip_rings = [&rings[index][..], &rings[index + 1][..]];
        let beside = [facings.get(index.wrapping_sub(1)), facings.get(index + 1)];
        if let Some(material) = &profile[index].1.material {
            let sheet = Mesh::grid(2, normals.len() + 1, |end, column| {
                let (side, point) = ends[end];
                let around = column % normals.len();
                let facing = beside[end].filter(|_| point.soft).map_or(facing, |it| (facing + it).normalize_or(facing));
                let (at, outward) = (strip_rings[end][around], normals[around] * facing.x);
                let uv = vec2(across[column], 1.0 - end as f32);
                Vertex::new(vec3(at.x, side.y, at.y), vec3(outward.x, facing.y, outward.y), uv)
            });
            swept.solid.entry(material.clone()).or_default().append(&sheet);
        }
        let strip = Strip { rings: strip_rings, ends: ends.map(|(at, _)| at), normals: &normals };
        for blocks in profile[index].1.blocks.iter().filter(|blocks| blocks.far || detail == Detail::Full) {
            let laid = lay(&strip, blocks, detail, &mut blocks_left);
            swept.solid.entry(blocks.material.clone()).or_default().append(&laid);
        }
    }
    for (material, end, normal) in [(&style.bottom, 0, Vec3::NEG_Y), (&style.top, profile.len() - 1, Vec3::Y)] {
        if let Some(material) = material {
            swept.solid.entry(material.clone()).or_default().append(&cap(&rings[end], profile[end].0.y, normal));
        }
    }
    swept.solid.retain(|_, mesh| !mesh.triangles.is_empty());
    swept.water = style.water.as_ref().map(|water| {
        let mut sheet = [cap(&ring.points(water.out.clamp(least, most)), top - water.down, Vec3::Y)];
        if detail == Detail::Full {
            let size = sheet[0].bounds().size();
            refine(&mut sheet, WATER_EDGE.max((size.x * size.z).sqrt() / 80.0));
        }
        (water.material.clone(), std::mem::take(&mut sheet[0]))
    });
    swept
}

impl Style {
    /// The heights of a polygon's bottom and top.
    pub fn span(&self, level: f32, height: f32) -> [f32; 2] {
        let (storeys, storey) = self.storeys(height);
        let height = storeys as f32 * storey;
        if self.digs.is_some() { [level - height, level] } else { [level, level + height] }
    }

    /// About how many triangles a polygon will have, without making them.
    pub fn cost(&self, footprint: &Footprint, height: f32, detail: Detail) -> usize {
        let perimeter = edges(&footprint.points).map(|[a, b]| a.distance(b)).sum::<f32>();
        let is_full = detail == Detail::Full;
        let (storeys, storey) = self.storeys(height);
        let columns = (perimeter / 0.75).min(400.0) + 10.0 * footprint.points.len() as f32;
        let mut blocks = 0.0;
        for ends in self.profile.windows(2) {
            let length = ends[0].place(storey).distance(ends[1].place(storey));
            let rows = |it: &Blocks| if it.rows > 0.0 { (length / it.rows).max(1.0) } else { 1.0 };
            let shown = ends[0].blocks.iter().filter(|it| it.far || is_full);
            blocks += shown.map(|it| perimeter / it.every * rows(it)).sum::<f32>();
        }
        let blocks = (blocks * storeys as f32).min(MOST_BLOCKS as f32);
        let triangles = 2.0 * columns * (storeys * self.profile.len()) as f32 + 10.0 * blocks;
        let water = if self.water.is_some() && is_full { (4.0 * perimeter * perimeter).min(20_000.0) } else { 0.0 };
        (triangles * if is_full { 1.0 } else { 0.25 } + water) as usize
    }

    /// The hole that a polygon needs in whatever it is sunk into.
    pub fn pit(&self, footprint: &Footprint, [level, height]: [f32; 2]) -> Option<Pit> {
        let (out, ring) = (self.digs?, Ring::new(footprint, Detail::Full));
        let mut outline = ring.outline(ring.room_for(out));
        let [floor, rim] = self.span(level, height);
        outline.dedup();
        Some(Pit { outline, floor, rim })
    }
}

/// U at each point and again at the first, which repeats a whole number of times so that there is no seam.
fn texture_across(ring: &[Vec2]) -> Vec<f32> {
    let mut lengths = vec![0.0];
    edges(ring).for_each(|[from, to]| lengths.push(lengths[lengths.len() - 1] + from.distance(to)));
    let perimeter = lengths[ring.len()];
    lengths.into_iter().map(|length| length / perimeter * (perimeter / TILE).round().max(1.0)).collect()
}

fn cap(ring: &[Vec2], y: f32, normal: Vec3) -> Mesh {
    let places: Vec<Vec2> = edges(ring).filter(|[from, to]| from != to).map(|[from, _]| from).collect();
    // Ear clipping skips points that lie in a line, but the walls use them. So it is shown each a hair out of place.
    let mut random = fastrand::Rng::with_seed(1);
    let mut indices = Vec::<u32>::new();
    let shaken = places.iter().map(|at| at.as_dvec2().to_array().map(|along| along + 1e-8 * random.f64()));
    earcut::Earcut::new().earcut(shaken, &[], &mut indices);
    Mesh::level(&places, &indices, y, normal, |at| at / TILE)
}
