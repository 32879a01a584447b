//! A floorplan: lines between the points of a grid of whole metres. X runs right, and Y here is the world's Z.

use glam::IVec2;

/// The grid runs from 0 to this.
pub const PLAN_SIZE: IVec2 = IVec2::new(12, 9);
pub const MAX_PLAN_LINES: usize = 200;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LineKind {
    Wall,
    /// Part of the ring of walls.
    Door,
    /// The diagonal of a raised rectangle.
    Platform,
    /// The diagonal of a rectangle that props stand in.
    Zone,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Line {
    pub kind: LineKind,
    pub ends: [IVec2; 2],
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Plan {
    pub name: String,
    pub lines: Vec<Line>,
}

/// Why a plan makes no room. Each names a point of the grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PlanError {
    #[error("it has no walls")]
    Empty,
    #[error("the walls are open at {}, {}", .0.x, .0.y)]
    Open(IVec2),
    #[error("walls cross near {}, {}", .0.x, .0.y)]
    Crossing(IVec2),
    #[error("more than two walls meet at {}, {}", .0.x, .0.y)]
    Fork(IVec2),
    #[error("the walls at {}, {} make a second ring", .0.x, .0.y)]
    Apart(IVec2),
    #[error("it needs two doors, to come in by and to leave by")]
    TooFewDoors,
}

impl PlanError {
    pub fn point(self) -> Option<IVec2> {
        match self {
            Self::Open(at) | Self::Crossing(at) | Self::Fork(at) | Self::Apart(at) => Some(at),
            Self::Empty | Self::TooFewDoors => None,
        }
    }
}

impl LineKind {
    pub const ALL: [Self; 4] = [Self::Wall, Self::Door, Self::Platform, Self::Zone];

    pub fn encloses(self) -> bool {
        matches!(self, Self::Wall | Self::Door)
    }
}

impl Line {
    /// Whether it is on the grid, and has a length or an area.
    pub fn is_usable(&self) -> bool {
        let [from, to] = self.ends;
        let is_on_grid = |at: &IVec2| at.clamp(IVec2::ZERO, PLAN_SIZE) == *at;
        self.ends.iter().all(is_on_grid) && if self.kind.encloses() { from != to } else { from.cmpne(to).all() }
    }

    /// The least and greatest corner of its rectangle.
    pub fn corners(&self) -> [IVec2; 2] {
        [self.ends[0].min(self.ends[1]), self.ends[0].max(self.ends[1])]
    }

    /// Positive on one side of it, and negative on the other.
    pub(super) fn side_of(&self, at: IVec2) -> i32 {
        (self.ends[1] - self.ends[0]).perp_dot(at - self.ends[0])
    }

    /// Whether it is a wall or a door, and lies on the straight line through `other`.
    pub(super) fn is_wall_along(&self, other: &Line) -> bool {
        self.kind.encloses() && self.ends.iter().all(|end| other.side_of(*end) == 0)
    }

    fn holds(&self, at: IVec2) -> bool {
        self.side_of(at) == 0 && (at - self.ends[0]).dot(at - self.ends[1]) <= 0
    }

    /// Near where two lines meet, other than end to end.
    fn crossing(&self, other: &Line) -> Option<IVec2> {
        let inside =
            |line: &Line, ends: [IVec2; 2]| ends.into_iter().find(|at| line.holds(*at) && !line.ends.contains(at));
        let is_twin = self.ends.iter().all(|end| other.ends.contains(end));
        let [before, after] = self.ends.map(|at| other.side_of(at));
        let [left, right] = other.ends.map(|at| self.side_of(at));
        let through = (before * after < 0 && left * right < 0).then(|| {
            let share = before as f32 / (before - after) as f32;
            self.ends[0].as_vec2().lerp(self.ends[1].as_vec2(), share).round().as_ivec2()
        });
        through.or(inside(self, other.ends)).or(inside(other, self.ends)).or(is_twin.then_some(self.ends[0]))
    }
}

impl Plan {
    pub fn of_kind(&self, kind: LineKind) -> impl Iterator<Item = &Line> {
        self.lines.iter().filter(move |line| line.kind == kind)
    }

    /// The walls and doors end to end, clockwise seen from above. It is exact, because every number is whole.
    pub fn ring(&self) -> Result<Vec<Line>, PlanError> {
        let mut loose: Vec<Line> = self.lines.iter().filter(|line| line.kind.encloses()).copied().collect();
        for (index, line) in loose.iter().enumerate() {
            if let Some(at) = loose[..index].iter().find_map(|other| line.crossing(other)) {
                return Err(PlanError::Crossing(at));
            }
        }
        for end in loose.iter().flat_map(|line| line.ends) {
            match loose.iter().filter(|line| line.ends.contains(&end)).count() {
                1 => return Err(PlanError::Open(end)),
                2 => {}
                _ => return Err(PlanError::Fork(end)),
            }
        }
        // From the least corner, so that the order in which lines were drawn does not matter.
        let mut at = loose.iter().flat_map(|line| line.ends).min_by_key(IVec2::to_array).ok_or(PlanError::Empty)?;
        let mut ring = Vec::new();
        while let Some(next) = loose.iter().position(|line| line.ends.contains(&at)) {
            let Line { kind, ends } = loose.swap_remove(next);
            let to = ends[usize::from(ends[0] == at)];
            ring.push(Line { kind, ends: [std::mem::replace(&mut at, to), to] });
        }
        if let Some(left) = loose.first() {
            return Err(PlanError::Apart(left.ends[0]));
        }
        if ring.iter().map(|line| line.ends[0].perp_dot(line.ends[1])).sum::<i32>() < 0 {
            ring.reverse();
            ring.iter_mut().for_each(|line| line.ends.reverse());
        }
        if self.of_kind(LineKind::Door).count() < 2 { Err(PlanError::TooFewDoors) } else { Ok(ring) }
    }

    /// The least and greatest corner of its walls.
    pub fn extent(&self) -> [IVec2; 2] {
        let walls = self.lines.iter().filter(|line| line.kind.encloses()).map(Line::corners);
        walls.reduce(|all, own| [all[0].min(own[0]), all[1].max(own[1])]).unwrap_or([IVec2::ZERO, IVec2::ONE])
    }
}
