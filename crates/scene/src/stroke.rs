//! What the pointer has done to the world. Painting is stored as strokes, and pixels are worked out from them.

use std::sync::Arc;

use glam::Vec3;

/// Strokes and simulations move on this many times a second, whatever the display does.
pub const TICK_RATE: f64 = 60.0;
/// An hour of painting. A project may hold more, so that whatever can be painted can be opened.
pub(crate) const MAX_PAINTED_DABS: usize = 216_000;
/// Looking for a tick goes back no further than this many strokes.
pub(crate) const RECENT_STROKES: usize = 64;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Brush {
    /// In metres.
    pub radius: f32,
    /// The share of the radius that gets full strength.
    pub hardness: f32,
    pub strength: f32,
    /// How much of red, green and blue it paints. With none it only stirs.
    pub channels: Vec3,
    pub erases: bool,
}

impl Default for Brush {
    fn default() -> Self {
        Self { radius: 1.0, hardness: 0.5, strength: 3.0, channels: Vec3::ONE, erases: false }
    }
}

/// Where the brush was for one tick.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Dab {
    pub tick: i64,
    pub at: Vec3,
    /// Where it was a tick before.
    pub previous: Vec3,
    pub brush: Brush,
}

/// One dab for each tick in a run.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Stroke {
    pub dabs: Vec<Dab>,
    /// The name of a float that it drags along.
    pub carries: Option<String>,
}

impl Dab {
    /// To the millimetre, which is how a project keeps it.
    pub fn rounded(self) -> Self {
        let round = |metres: Vec3| (metres * 1000.0).round() / 1000.0;
        let radius = round(Vec3::splat(self.brush.radius)).x.max(0.001);
        Self { at: round(self.at), previous: round(self.previous), brush: Brush { radius, ..self.brush }, ..self }
    }
}

impl Stroke {
    /// Whether it leaves paint, and does not only stir.
    pub fn paints(&self) -> bool {
        self.dabs.first().is_some_and(|dab| dab.brush.channels != Vec3::ZERO)
    }

    fn painted_dabs(&self) -> usize {
        if self.paints() { self.dabs.len() } else { 0 }
    }

    /// Follows a path at a steady pace for a number of ticks.
    pub fn along(path: &[Vec3], brush: Brush, first_tick: i64, ticks: u32) -> Self {
        let mut whole = 0.0;
        let mut reach = |ends: &[Vec3]| {
            whole += ends[0].distance(ends[1]);
            whole
        };
        let reached: Vec<f32> = path.windows(2).map(&mut reach).collect();
        let point_after = |passed: u32| {
            let along = whole * passed as f32 / ticks as f32;
            let leg = reached.partition_point(|&end| end <= along);
            let within = |end: &f32| path[leg + 1].lerp(path[leg], (end - along) / path[leg].distance(path[leg + 1]));
            reached.get(leg).map(within).or(path.last().copied()).unwrap_or_default()
        };
        let dab = |(step, tick)| Dab { tick, previous: point_after(step), at: point_after(step + 1), brush };
        Self { dabs: (0..ticks).zip(first_tick..).map(dab).collect(), carries: None }
    }
}

/// Strokes in order. It is a list that shares its past, so that neither a copy nor a new stroke costs more as it grows.
#[derive(Clone, Default)]
pub struct Strokes(Option<Arc<Link>>);

struct Link {
    stroke: Stroke,
    before: Strokes,
    count: usize,
    painted_dabs: usize,
}

impl Strokes {
    pub fn len(&self) -> usize {
        self.0.as_ref().map_or(0, |link| link.count)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_none()
    }

    pub fn with(&self, stroke: Stroke) -> Self {
        let painted_dabs = self.painted_dabs() + stroke.painted_dabs();
        Self(Some(Arc::new(Link { stroke, before: self.clone(), count: self.len() + 1, painted_dabs })))
    }

    /// Whether no more should be painted.
    pub fn is_full(&self) -> bool {
        self.painted_dabs() >= MAX_PAINTED_DABS
    }

    fn painted_dabs(&self) -> usize {
        self.0.as_ref().map_or(0, |link| link.painted_dabs)
    }

    pub fn without_last(&self) -> Self {
        self.0.as_ref().map(|link| link.before.clone()).unwrap_or_default()
    }

    fn links(&self) -> impl Iterator<Item = &Link> {
        std::iter::successors(self.0.as_deref(), |link| link.before.0.as_deref())
    }

    /// The newest first.
    pub fn newest(&self) -> impl Iterator<Item = &Stroke> {
        self.links().map(|link| &link.stroke)
    }

    /// Whether two lists leave the same paint, whatever they stir.
    pub fn paints_as(&self, other: &Strokes) -> bool {
        let paints = |stroke: &&Stroke| stroke.paints();
        self == other || self.newest().filter(paints).eq(other.newest().filter(paints))
    }

    /// The dab of a tick. Where time has been wound back and strokes overlap, the newer wins.
    pub fn dab_at(&self, tick: i64) -> Option<&Dab> {
        let mut recent = self.newest().take(RECENT_STROKES);
        recent.find_map(|stroke| stroke.dabs.get(usize::try_from(tick.checked_sub(stroke.dabs.first()?.tick)?).ok()?))
    }

    /// The dabs added since `earlier`, in order, or `None` if some of its own have gone.
    pub fn since(&self, earlier: &Strokes) -> Option<Vec<&Dab>> {
        let mut runs: Vec<&[Dab]> =
            self.links().take_while(|link| link.count > earlier.len()).map(|link| &link.stroke.dabs[..]).collect();
        if let Some(last) = &earlier.0 {
            let same = self.links().nth(runs.len()).filter(|link| link.before == last.before)?;
            runs.push(same.stroke.dabs.strip_prefix(&last.stroke.dabs[..])?);
        }
        Some(runs.into_iter().rev().flatten().collect())
    }
}

/// A list never changes once it is made, so only the same one is equal.
impl PartialEq for Strokes {
    fn eq(&self, other: &Self) -> bool {
        self.0.as_ref().map(Arc::as_ptr) == other.0.as_ref().map(Arc::as_ptr)
    }
}

impl std::fmt::Debug for Strokes {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Strokes({})", self.len())
    }
}

/// Dropping link by link keeps a long list from overflowing the stack.
impl Drop for Strokes {
    fn drop(&mut self) {
        while let Some(mut link) = self.0.take().and_then(Arc::into_inner) {
            self.0 = link.before.0.take();
        }
    }
}
