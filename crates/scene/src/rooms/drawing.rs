//! The changes that a plan view makes to a plan.

use glam::{IVec2, Vec2};

use super::{Line, LineKind, PLAN_SIZE, Plan};

impl Plan {
    /// Adds a line. A wall or a door that lies along another takes the place of that part of it.
    pub fn draw(&mut self, new: Line) {
        let [start, end] = new.ends;
        let along = |at: IVec2| (at - start).dot(end - start);
        for old in std::mem::take(&mut self.lines) {
            let [from, to] = old.ends;
            let [first, last] = if along(from) < along(to) { [from, to] } else { [to, from] };
            if new.kind.encloses() && old.is_wall_along(&new) && along(last) > 0 && along(first) < along(end) {
                self.lines.extend((along(first) < 0).then_some(Line { ends: [first, start], ..old }));
                self.lines.extend((along(last) > along(end)).then_some(Line { ends: [end, last], ..old }));
            } else if old != new {
                self.lines.push(old);
            }
        }
        self.lines.push(new);
    }

    /// The line at a place: a wall or door that passes near, or else the smallest rectangle that holds it.
    pub fn line_at(&self, at: Vec2) -> Option<usize> {
        const NEAR: f32 = 0.4;
        let rank = |line: &Line| {
            let [from, to] = line.ends.map(|end| end.as_vec2());
            let [least, most] = line.corners().map(|it| it.as_vec2());
            let share = scumble_geometry::share_along(from, to, at);
            match line.kind.encloses() {
                true => Some(at.distance(from.lerp(to, share))).filter(|away| *away < NEAR),
                false => (at.clamp(least, most) == at).then(|| (most - least).element_product()),
            }
        };
        let ranked = self.lines.iter().enumerate().filter_map(|(index, line)| Some((index, rank(line)?)));
        ranked.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(index, _)| index)
    }

    /// Removes a line. A door is walled up, which keeps the room closed.
    pub fn erase(&mut self, index: usize) {
        match self.lines.get_mut(index) {
            Some(line) if line.kind == LineKind::Door => line.kind = LineKind::Wall,
            Some(_) => _ = self.lines.remove(index),
            None => {}
        }
    }

    /// Whether a wall ends at a point, or a rectangle has a corner there.
    pub fn has_corner(&self, at: IVec2) -> bool {
        self.lines.iter().any(|&Line { kind, ends }| match kind.encloses() {
            true => ends.contains(&at),
            false => (at.cmpeq(ends[0]) | at.cmpeq(ends[1])).all(),
        })
    }

    /// Moves the ends of walls that meet at a point, or if there are none, the corners of rectangles there.
    pub fn move_point(&mut self, from: IVec2, to: IVec2) {
        let moves_walls = self.lines.iter().any(|line| line.kind.encloses() && line.ends.contains(&from));
        for Line { kind, ends } in self.lines.iter_mut().filter(|line| line.kind.encloses() == moves_walls) {
            let other_diagonal = [IVec2::new(ends[0].x, ends[1].y), IVec2::new(ends[1].x, ends[0].y)];
            if !kind.encloses() && from != to && other_diagonal.contains(&from) {
                *ends = other_diagonal;
            }
            *ends = ends.map(|end| if end == from { to } else { end });
        }
        self.lines.retain(Line::is_usable);
    }

    /// Moves a line, as far as the grid allows. Walls that it joins stretch to follow.
    pub fn move_line(&mut self, index: usize, by: IVec2) {
        let Some(&moved) = self.lines.get(index) else { return };
        let by = by.clamp(-moved.corners()[0], PLAN_SIZE - moved.corners()[1]);
        let mut carried = moved.ends.to_vec();
        // A straight wall moves as one, with its doors.
        let is_sideways = moved.kind.encloses() && moved.side_of(moved.ends[0] + by) != 0;
        let continues = |line: &Line, carried: &[IVec2]| {
            line.is_wall_along(&moved) && line.ends.iter().filter(|end| carried.contains(end)).count() == 1
        };
        while is_sideways && let Some(next) = self.lines.iter().find(|line| continues(line, &carried)) {
            carried.extend(next.ends);
        }
        for (other, line) in self.lines.iter_mut().enumerate() {
            if other == index || moved.kind.encloses() && line.kind.encloses() {
                let shifted = |end: IVec2| (end + by).clamp(IVec2::ZERO, PLAN_SIZE);
                line.ends = line.ends.map(|end| if carried.contains(&end) { shifted(end) } else { end });
            }
        }
        self.lines.retain(Line::is_usable);
    }
}
