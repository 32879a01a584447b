//! Placed copies of assets, in a grid of blocks and cells.
//!
//! The grid is the only list of them. Each level is shared with earlier documents, so a dab copies only the cells that
//! it touches, and spacing and culling look only at what is near.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::{EulerRot, IVec2, IVec3, Quat, Vec3, Vec3Swizzles};
use scumble_geometry::Bounds;

/// In centimetres.
const CELL: i32 = 200;
const CELLS_A_BLOCK: i32 = 8;
/// In metres.
const FURTHEST: f32 = 5000.0;

/// One copy. Its numbers are whole, so that it is saved exactly and briefly.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Placing {
    pub asset: Arc<str>,
    /// From a counter, so that naming a copy never looks at the others.
    pub number: u32,
    centimetres: IVec3,
    /// Yaw, pitch and roll.
    degrees: [i16; 3],
    percent: u16,
}

impl Placing {
    pub fn new(asset: Arc<str>, at: Vec3, rotation: Quat, scale: f32) -> Self {
        let (yaw, pitch, roll) = rotation.to_euler(EulerRot::YXZ);
        Self::of_numbers(asset, 0, at, [yaw, pitch, roll].map(f32::to_degrees), scale)
    }

    fn of_numbers(asset: Arc<str>, number: u32, at: Vec3, degrees: [f32; 3], scale: f32) -> Self {
        let percent = (100.0 * scale).round().clamp(1.0, 10_000.0) as u16;
        let degrees = degrees.map(|angle| (angle % 360.0).round() as i16);
        Self { asset, number, centimetres: centimetres(at), degrees, percent }
    }

    pub fn moved_to(&self, at: Vec3) -> Self {
        Self { centimetres: centimetres(at), ..self.clone() }
    }

    pub fn name(&self) -> String {
        format!("{} {}", self.asset, self.number)
    }

    /// What hooks are given. It is past any object's index, which is the seed of that object.
    pub fn seed(&self) -> u32 {
        (1 << 16) + self.number
    }

    pub fn position(&self) -> Vec3 {
        self.centimetres.as_vec3() / 100.0
    }

    pub fn rotation(&self) -> Quat {
        let [yaw, pitch, roll] = self.degrees.map(|angle| f32::from(angle).to_radians());
        Quat::from_euler(EulerRot::YXZ, yaw, pitch, roll)
    }

    pub fn scale(&self) -> f32 {
        f32::from(self.percent) / 100.0
    }

    /// Reads `ASSET NUMBER X Y Z YAW PITCH ROLL SCALE`. An asset's name may have spaces.
    pub fn parse(line: &str) -> Option<Self> {
        let mut words: Vec<&str> = line.split_whitespace().collect();
        let numbers = words.split_off(words.len().checked_sub(8).filter(|name| *name > 0)?);
        let values: Vec<f32> = numbers[1..].iter().map(|word| word.parse().ok()).collect::<Option<_>>()?;
        let [x, y, z, yaw, pitch, roll, scale] = values.try_into().ok()?;
        let at = Vec3::new(x, y, z);
        let number = numbers[0].parse().ok().filter(|number| *number < 1 << 30)?;
        let is_usable = at.abs().cmple(Vec3::splat(FURTHEST)).all() && (yaw + pitch + roll).is_finite();
        (is_usable && (0.01..=100.0).contains(&scale))
            .then(|| Self::of_numbers(words.join(" ").into(), number, at, [yaw, pitch, roll], scale))
    }

    fn cell(&self) -> IVec2 {
        self.centimetres.xz().div_euclid(IVec2::splat(CELL))
    }
}

fn centimetres(at: Vec3) -> IVec3 {
    (100.0 * at.clamp(Vec3::splat(-FURTHEST), Vec3::splat(FURTHEST))).round().as_ivec3()
}

impl std::fmt::Display for Placing {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        let hundredths = |out: &mut std::fmt::Formatter, value: i32| {
            let (sign, whole, part) = (if value < 0 { "-" } else { "" }, value.abs() / 100, value.abs() % 100);
            match (part, part % 10) {
                (0, _) => write!(out, " {sign}{whole}"),
                (_, 0) => write!(out, " {sign}{whole}.{}", part / 10),
                _ => write!(out, " {sign}{whole}.{part:02}"),
            }
        };
        write!(out, "{} {}", self.asset, self.number)?;
        self.centimetres.to_array().into_iter().try_for_each(|value| hundredths(out, value))?;
        self.degrees.iter().try_for_each(|angle| write!(out, " {angle}"))?;
        hundredths(out, self.percent.into())
    }
}

/// Cheap to clone.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Placed(Arc<Grid>);

#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct Grid {
    /// The greatest number so far. It comes first, so that two grids are usually told apart at once.
    counter: u32,
    counts: BTreeMap<Arc<str>, usize>,
    blocks: BTreeMap<[i32; 2], Arc<Block>>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct Block {
    cells: BTreeMap<[i32; 2], Arc<Vec<Placing>>>,
    /// The least and greatest place that any of its copies has had, and the greatest scale.
    extent: Option<([IVec3; 2], u16)>,
}

fn block_of(cell: IVec2) -> [i32; 2] {
    cell.div_euclid(IVec2::splat(CELLS_A_BLOCK)).to_array()
}

impl Placed {
    pub fn len(&self) -> usize {
        self.0.counts.values().sum()
    }

    pub fn is_empty(&self) -> bool {
        self.0.counts.is_empty()
    }

    /// Whether it is the same one, which is quicker to tell than being equal.
    pub fn is(&self, other: &Placed) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    /// Of each asset that has been placed.
    pub fn counts(&self) -> impl Iterator<Item = (&str, usize)> {
        self.0.counts.iter().map(|(name, count)| (&**name, *count))
    }

    /// Adds a copy under the next number.
    pub fn add(&mut self, placing: Placing) {
        self.insert(Placing { number: self.0.counter + 1, ..placing });
    }

    /// Adds a copy under the number that it has.
    pub fn insert(&mut self, mut placing: Placing) {
        let grid = Arc::make_mut(&mut self.0);
        grid.counter = grid.counter.max(placing.number);
        let count = grid.counts.entry(placing.asset.clone());
        placing.asset = count.key().clone();
        *count.or_default() += 1;
        let block = Arc::make_mut(grid.blocks.entry(block_of(placing.cell())).or_default());
        let at = placing.centimetres;
        let ([least, most], largest) = block.extent.unwrap_or(([at; 2], 0));
        block.extent = Some(([least.min(at), most.max(at)], largest.max(placing.percent)));
        Arc::make_mut(block.cells.entry(placing.cell().to_array()).or_default()).push(placing);
    }

    /// Removes the copies whose pivots are within a ball, and returns how many there were.
    pub fn erase(&mut self, middle: Vec3, radius: f32) -> usize {
        let is_inside = |placing: &&Placing| placing.position().distance(middle) <= radius;
        let doomed: Vec<Placing> = self.near(middle, |_| radius).filter(is_inside).cloned().collect();
        for placing in &doomed {
            let grid = Arc::make_mut(&mut self.0);
            let key = placing.cell();
            grid.counts.entry(placing.asset.clone()).and_modify(|count| *count -= 1);
            grid.counts.retain(|_, count| *count > 0);
            let block = Arc::make_mut(grid.blocks.entry(block_of(key)).or_default());
            let cell = Arc::make_mut(block.cells.entry(key.to_array()).or_default());
            if let Some(index) = cell.iter().position(|other| other == placing) {
                cell.remove(index);
            }
            if cell.is_empty() {
                block.cells.remove(&key.to_array());
            }
            if block.cells.is_empty() {
                grid.blocks.remove(&block_of(key));
            }
        }
        doomed.len()
    }

    /// Just the copies that pass a test, unless all of them do.
    pub fn filtered(&self, keeps: impl Fn(&Placing) -> bool) -> Option<Placed> {
        let mut kept = Placed::default();
        self.in_order().into_iter().filter(|placing| keeps(placing)).for_each(|placing| kept.insert(placing.clone()));
        (kept.len() < self.len()).then_some(kept)
    }

    pub fn contains(&self, placing: &Placing) -> bool {
        self.near(placing.position(), |_| 0.01).any(|other| other == placing)
    }

    /// Every copy within some distance of a point, seen from above, and some more.
    /// That distance may depend on the greatest scale in a block, so that one giant slows only its neighbours.
    pub fn near(&self, middle: Vec3, reach_for: impl Fn(f32) -> f32) -> impl Iterator<Item = &Placing> {
        let blocks = self.blocks().filter_map(move |(bounds, scale, block)| {
            let reach = reach_for(scale);
            let is_near = middle.clamp(bounds.min, bounds.max).xz().distance(middle.xz()) <= reach;
            is_near.then_some((block, reach))
        });
        let cells = blocks.flat_map(move |(block, reach)| {
            let [least, most] = [-reach, reach].map(|by| ((middle.xz() + by) * 100.0 / CELL as f32).floor().as_ivec2());
            let columns = block.cells.range(least.to_array()..=most.to_array());
            columns.filter(move |([_, z], _)| (least.y..=most.y).contains(z))
        });
        cells.flat_map(|(_, cell)| cell.iter())
    }

    /// The copies of the blocks that pass a test, which is given the box of their pivots and their greatest scale.
    pub fn in_blocks(&self, is_wanted: impl Fn(Bounds, f32) -> bool) -> impl Iterator<Item = &Placing> {
        let blocks = self.blocks().filter(move |(bounds, scale, _)| is_wanted(*bounds, *scale));
        blocks.flat_map(|(.., block)| block.cells.values()).flat_map(|cell| cell.iter())
    }

    /// In the order in which they were placed.
    pub fn in_order(&self) -> Vec<&Placing> {
        let mut all: Vec<&Placing> = self.in_blocks(|_, _| true).collect();
        all.sort_by_key(|placing| placing.number);
        all
    }

    /// For each block, a box that holds its copies if none reaches further than this at a scale of 1.
    pub fn boxes(&self, reach: f32) -> impl Iterator<Item = Bounds> {
        self.blocks().map(move |(bounds, scale, _)| bounds.grown(reach * scale))
    }

    fn blocks(&self) -> impl Iterator<Item = (Bounds, f32, &Block)> {
        self.0.blocks.values().filter_map(|block| {
            let (corners, percent) = block.extent?;
            let [min, max] = corners.map(|corner| corner.as_vec3() / 100.0);
            Some((Bounds { min, max }, f32::from(percent) / 100.0, &**block))
        })
    }
}
