//! Reads and writes `[rooms]`.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::IVec2;
use toml::Spanned;
use toml_edit::{Array, InlineTable, Value};

use super::format::Number;
use super::format::rooms::{Described, DescribedPlan, Weights};
use super::objects::Builder;
use super::toml_text::lines;
use super::{Loader, Result, format};
use crate::{
    Biome, Line, LineKind, MAX_LAMPS, MAX_PLAN_LINES, MAX_PLANS, PLAN_SIZE, Plan, ROOM_NUMBERS, RoomTile, Rooms,
};

/// The largest room has a few hundred tiles, so this keeps it to about a million triangles.
const MAX_TILE_TRIANGLES: usize = 5000;
/// The name of a choice that leaves its place empty.
const NOTHING: &str = "none";
/// In the order of [`LineKind::ALL`].
const KEYS: [&str; 4] = ["walls", "doors", "platforms", "zones"];

pub fn biome(project: &format::Project, loader: &Loader) -> Result<Option<Arc<Biome>>> {
    let Some(Described { biome, .. }) = &project.rooms else { return Ok(None) };
    let mut builder = Builder::new(project, loader);
    let base = builder.material(biome.base.as_ref(), project.materials.len())?;
    let mut choice = |(group, weight): (&Spanned<String>, &Number)| {
        let tile = if group.get_ref() == NOTHING { None } else { Some(builder.tile(group, base)?) };
        let is_too_large = |tile: &RoomTile| tile.triangles() > MAX_TILE_TRIANGLES || tile.lamps.len() > MAX_LAMPS;
        if weight.0 < 0.0 || tile.as_ref().is_some_and(is_too_large) {
            let limits = format!(
                "a tile needs a weight of 0 or more, and at most {MAX_TILE_TRIANGLES} triangles and {MAX_LAMPS} lamps"
            );
            return Err(loader.error(group.span(), limits));
        }
        Ok((tile.map(Arc::new), weight.0))
    };
    let mut choices = |weights: &Weights| weights.iter().map(&mut choice).collect::<Result<Vec<_>, _>>();
    let low_doors = if biome.low_doors.is_empty() { &biome.doors } else { &biome.low_doors };
    Ok(Some(Arc::new(Biome {
        base,
        walls: choices(&biome.walls)?,
        low_walls: choices(&biome.low_walls)?,
        doors: choices(&biome.doors)?,
        low_doors: choices(low_doors)?,
        posts: choices(&biome.posts)?,
        floors: choices(&biome.floors)?,
        platforms: choices(&biome.platforms)?,
        paths: choices(&biome.paths)?,
        props: choices(&biome.props)?,
    })))
}

/// The rooms, and the number of the one on show.
/// A plan that is open or crossed is read as it is, because it may have been saved half drawn.
pub fn read(described: &Described, loader: &Loader) -> Result<(Rooms, u32)> {
    if let Some(at) = described.at.as_ref().filter(|at| !ROOM_NUMBERS.contains(at.get_ref())) {
        return Err(loader.error(at.span(), format!("rooms are numbered from 1 to {}", ROOM_NUMBERS.end())));
    }
    if !(1..=MAX_PLANS).contains(&described.plans.get_ref().len()) {
        return Err(loader.error(described.plans.span(), format!("rooms need 1 to {MAX_PLANS} plans")));
    }
    let at = described.at.as_ref().map_or(1, |at| *at.get_ref());
    let mut rooms = Rooms { seed: described.seed, plans: Vec::new(), last_good: BTreeMap::new() };
    for (number, described) in (1..).zip(described.plans.get_ref()) {
        let plan = read_plan(described, number, loader)?;
        if let Some(last_good) = described.last_good.as_ref().filter(|_| plan.ring().is_err()) {
            rooms.last_good.insert(rooms.plans.len(), read_plan(last_good, number, loader)?);
        }
        rooms.plans.push(plan);
    }
    Ok((rooms, at))
}

fn read_plan(described: &DescribedPlan, number: u32, loader: &Loader) -> Result<Plan> {
    let mut plan = Plan { name: described.name.clone().unwrap_or_else(|| format!("Plan {number}")), lines: Vec::new() };
    let lists = [&described.walls, &described.doors, &described.platforms, &described.zones];
    let lists = LineKind::ALL.into_iter().zip(lists);
    for (kind, spanned) in lists.flat_map(|(kind, list)| list.iter().map(move |it| (kind, it))) {
        let &[x, z, to_x, to_z] = spanned.get_ref();
        let line = Line { kind, ends: [IVec2::new(x, z), IVec2::new(to_x, to_z)] };
        if !line.is_usable() {
            let size = if kind.encloses() { "a length" } else { "an area" };
            let IVec2 { x, y } = PLAN_SIZE;
            return Err(loader.error(spanned.span(), format!("this needs {size}, and ends between 0, 0 and {x}, {y}")));
        }
        if plan.lines.len() == MAX_PLAN_LINES {
            return Err(loader.error(spanned.span(), format!("the plan is past the limit of {MAX_PLAN_LINES} lines")));
        }
        plan.lines.push(line);
    }
    Ok(plan)
}

/// The keys of `[rooms]` that people change.
pub fn write(rooms: &Rooms, at: u32) -> [(&'static str, Value); 3] {
    let write_plan = |plan: &Plan| {
        let numbers = |line: &Line| Array::from_iter(line.ends.iter().flat_map(IVec2::to_array).map(i64::from));
        let lists = LineKind::ALL.map(|kind| Array::from_iter(plan.of_kind(kind).map(numbers)));
        let mut table = InlineTable::from_iter([("name", &plan.name)]);
        table.extend(KEYS.into_iter().zip(lists).filter(|(_, list)| !list.is_empty()));
        table
    };
    let with_last_good = |(index, plan): (usize, &Plan)| {
        let mut table = write_plan(plan);
        table.extend(rooms.last_good.get(&index).map(|last_good| ("last_good", write_plan(last_good))));
        table
    };
    let plans = lines(rooms.plans.iter().enumerate().map(with_last_good).collect());
    [("seed", i64::from(rooms.seed).into()), ("at", i64::from(at).into()), ("plans", plans)]
}
