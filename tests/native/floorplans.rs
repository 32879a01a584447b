//! Plans: what makes one sound, and the plan view's tools.

use glam::{IVec2, Vec2, ivec2, vec2};
use proptest::prelude::*;
use scumble_studio::scene::{Line, LineKind, PLAN_SIZE, Plan, PlanError};
use scumble_studio::{Drafting, PlanTool, Studio};
use scumble_tests::rooms::{HALL, rooms_with};
use scumble_tests::{Bench, seeded};

/// A path through points, whose first two lines are doors.
fn path(points: &[[i32; 2]]) -> Plan {
    let kinds = [LineKind::Door; 2].into_iter().chain(std::iter::repeat(LineKind::Wall));
    let lines = points.windows(2).zip(kinds).map(|(ends, kind)| Line { kind, ends: [ends[0].into(), ends[1].into()] });
    Plan { name: String::new(), lines: lines.collect() }
}

#[test]
fn each_kind_of_mistake_is_reported_with_its_place() {
    let mistake = |points: &[[i32; 2]]| path(points).ring().err();
    assert_eq!(mistake(&[[0, 0], [4, 0], [4, 4], [0, 4], [0, 0]]), None);
    assert_eq!(mistake(&[[0, 0], [4, 0], [4, 4], [0, 4], [0, 1]]), Some(PlanError::Open(ivec2(0, 0))));
    assert_eq!(mistake(&[[0, 0], [4, 4], [4, 0], [0, 4], [0, 0]]), Some(PlanError::Crossing(ivec2(2, 2))));
    // A corner that touches a wall, a wall that doubles back, and one drawn twice.
    assert_eq!(mistake(&[[0, 0], [4, 0], [4, 4], [2, 0], [0, 4], [0, 0]]), Some(PlanError::Crossing(ivec2(2, 0))));
    assert_eq!(mistake(&[[0, 0], [4, 0], [3, 0], [0, 4], [0, 0]]), Some(PlanError::Crossing(ivec2(3, 0))));
    assert_eq!(mistake(&[[0, 0], [4, 0], [0, 0]]), Some(PlanError::Crossing(ivec2(4, 0))));
    assert_eq!(mistake(&[[2, 2], [0, 0], [0, 4], [2, 2], [4, 4], [4, 0], [2, 2]]), Some(PlanError::Fork(ivec2(2, 2))));
    assert_eq!(mistake(&[]), Some(PlanError::Empty));

    let mut plan = path(&[[0, 0], [4, 0], [4, 4], [0, 0]]);
    plan.erase(0);
    assert_eq!(plan.ring(), Err(PlanError::TooFewDoors));
    plan.lines.extend(path(&[[6, 0], [8, 0], [8, 2], [6, 0]]).lines);
    assert!(matches!(plan.ring(), Err(PlanError::Apart(at)) if at.x >= 6));
}

/// Whether any two lines of a closed path share more than a corner, by comparing where they are in exact fractions.
fn touches_itself(points: &[[i32; 2]]) -> bool {
    let lines: Vec<[IVec2; 2]> = points.windows(2).map(|ends| [ends[0].into(), ends[1].into()]).collect();
    let meets = |[a, b]: [IVec2; 2], [c, d]: [IVec2; 2], are_neighbours: bool| match (b - a).perp_dot(d - c) {
        0 if (b - a).perp_dot(c - a) != 0 => false,
        0 => {
            let [c, d] = [c, d].map(|end| (end - a).dot(b - a));
            c.max(d).min((b - a).length_squared()) - c.min(d).max(0) >= i32::from(are_neighbours)
        }
        whole => {
            let shares = [(c - a).perp_dot(d - c), (c - a).perp_dot(b - a)].map(|part| part * whole.signum());
            !are_neighbours && shares.iter().all(|part| (0..=whole.abs()).contains(part))
        }
    };
    let last = lines.len() - 1;
    (0..=last).any(|i| (0..i).any(|j| meets(lines[i], lines[j], i - j == 1 || i - j == last)))
}

fn any_point() -> impl Strategy<Value = Vec2> {
    (-1.0..13_f32, -1.0..10_f32).prop_map(Vec2::from)
}

fn drag(studio: &mut Studio, tool: PlanTool, from: Vec2, to: Vec2) {
    let mut drafting = Drafting::press(&mut studio.session, tool, from).unwrap();
    drafting.drag(&mut studio.session, from.lerp(to, 0.5)).unwrap();
    drafting.drag(&mut studio.session, to).unwrap();
    drafting.release(&mut studio.session);
}

proptest! {
    #![proptest_config(seeded!(2000))]
    #[test]
    fn a_closed_path_is_a_ring_just_when_it_never_touches_itself(mut points in prop::collection::vec([0..6, 0..6], 3..7)) {
        points.push(points[0]);
        let plan = path(&points);
        if plan.lines.iter().all(Line::is_usable) {
            prop_assert_eq!(plan.ring().is_ok(), !touches_itself(&points));
            let backwards = Plan { lines: plan.lines.iter().rev().copied().collect(), ..plan.clone() };
            prop_assert_eq!(plan.ring().ok(), backwards.ring().ok());
        }
    }
}

proptest! {
    #![proptest_config(seeded!(40))]
    #[test]
    fn any_drags_leave_a_plan_that_saves_and_a_room_inside_its_walls(
        drags in prop::collection::vec((0..8_usize, any_point(), any_point()), 1..6),
    ) {
        let mut studio = rooms_with(HALL, "");
        let tools = [LineKind::ALL.map(PlanTool::Draw), [PlanTool::Erase, PlanTool::Move, PlanTool::Move, PlanTool::Move]];
        for (tool, from, to) in drags {
            drag(&mut studio, tools.concat()[tool], from, to);
        }
        studio.session.finish_rooms();
        let (plan, opened) = (studio.session.plan().unwrap().clone(), scumble_tests::rooms::reopened(&studio));
        for kind in LineKind::ALL {
            prop_assert!(plan.of_kind(kind).eq(opened.session.plan().unwrap().of_kind(kind)));
        }
        let room = opened.room_node(2).unwrap();
        prop_assert_eq!(&room.meshes, &studio.room_node(2).unwrap().meshes);
        prop_assert!(room.bounds.size().x < PLAN_SIZE.x as f32 + 1.2);
    }
}

#[test]
fn each_tool_makes_one_step_and_a_sound_room_stays_sound() {
    let mut studio = rooms_with(HALL, "");
    let (opening, count) = (studio.session.plan().unwrap().clone(), |studio: &Studio, kind| {
        studio.session.plan().unwrap().of_kind(kind).count()
    });
    drag(&mut studio, PlanTool::Move, vec2(1.0, 2.0), vec2(1.0, 2.0));
    assert!(!studio.session.can_undo(), "a click on a corner is no edit");
    // The right wall goes with its door.
    drag(&mut studio, PlanTool::Move, vec2(6.1, 0.55), vec2(9.0, 0.7));
    assert_eq!((studio.session.plan().unwrap().extent()[1], count(&studio, LineKind::Wall)), (ivec2(9, 4), 4));
    assert!(studio.session.plan().unwrap().lines.iter().flat_map(|line| line.ends).all(|end| end.x != 6));
    drag(&mut studio, PlanTool::Move, vec2(0.1, 0.1), vec2(1.9, 0.2));
    assert!(
        studio.session.plan().unwrap().has_corner(ivec2(2, 0))
            && !studio.session.plan().unwrap().has_corner(IVec2::ZERO)
    );
    drag(&mut studio, PlanTool::Draw(LineKind::Door), vec2(6.0, 0.0), vec2(4.0, 0.0));
    assert_eq!([LineKind::Wall, LineKind::Door].map(|kind| count(&studio, kind)), [5, 3]);
    drag(&mut studio, PlanTool::Erase, vec2(5.0, 0.1), vec2(5.0, 0.1));
    assert_eq!([LineKind::Wall, LineKind::Door].map(|kind| count(&studio, kind)), [6, 2]);
    drag(&mut studio, PlanTool::Draw(LineKind::Platform), vec2(3.0, 1.0), vec2(5.0, 3.0));
    assert_eq!(count(&studio, LineKind::Platform), 1);

    let mut cancelled = Drafting::press(&mut studio.session, PlanTool::Draw(LineKind::Wall), Vec2::ZERO).unwrap();
    cancelled.drag(&mut studio.session, vec2(9.0, 9.0)).unwrap();
    assert!(studio.session.plan().unwrap().ring().is_err());
    cancelled.cancel(&mut studio.session);
    for _ in 0..5 {
        assert!(studio.session.plan().unwrap().ring().is_ok() && studio.session.undo());
    }
    assert!(studio.session.plan() == Some(&opening) && !studio.session.can_undo());
}
