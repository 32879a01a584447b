use glam::{Quat, Vec2, vec2};
use scumble_studio::scene::Kind;
use scumble_studio::{Pointer, Studio, ToolKind, Toolbox};
use scumble_tests::{FROM_ABOVE, scene, workbench};

/// A plank to the left and a ball to the right, with an unseen leaf over both.
fn two_props() -> Studio {
    scene(&format!(
        "{FROM_ABOVE}
        sun.elevation = 90
        objects = [
            {{ name = 'plank', at = [-3, 0.1, 0], parts = [{{ shape.box.size = [1, 0.2, 6] }}] }},
            {{ name = 'ball', at = [3, 1, 0], parts = [{{ shape.sphere.radius = 1 }}] }},
            {{ name = 'floor', kind = 'ground', parts = [{{ shape.plane.size = 30 }}] }},
            {{ name = 'leaf', kind = 'shadow', parts = [{{ shape.plane.size = 9 }}] }},
        ]"
    ))
}

fn pointer(id: i32, at: Vec2) -> Pointer {
    Pointer { id, at, picture_size: Vec2::splat(1000.0) }
}

fn stroke(studio: &mut Studio, tool: ToolKind, from: [f32; 2], to: [f32; 2]) {
    let mut toolbox = Toolbox::new(tool);
    toolbox.press(&mut studio.session, pointer(1, from.into()), None).unwrap();
    for step in 1..=4 {
        toolbox.point(&mut studio.session, pointer(1, Vec2::from(from).lerp(to.into(), step as f32 / 4.0))).unwrap();
    }
    toolbox.release(&mut studio.session, pointer(1, to.into())).unwrap();
    studio.session.advance(1.0);
}

#[test]
fn a_click_lifts_a_part_and_another_puts_it_down() {
    let mut studio = two_props();
    let mut click = |x: f32| {
        // No hand is perfectly still.
        stroke(&mut studio, ToolKind::Lift, [x, 500.0], [x + 2.0, 501.0]);
        studio.session.view().held.map(|held| held.node)
    };
    assert_eq!([200.0, 200.0, 800.0, 200.0, 500.0].map(&mut click), [Some(0), None, Some(1), Some(0), None]);
}

#[test]
fn a_drag_turns_a_part_clear_of_the_ground_and_is_no_edit() {
    let mut studio = two_props();
    let camera = studio.session.view().camera;
    // Dragging down by this much rolls it a quarter turn about the picture's horizontal.
    stroke(&mut studio, ToolKind::Lift, [200.0, 500.0], [200.0, 500.0 + 100.0 * std::f32::consts::PI]);
    let session = &studio.session;
    assert!(session.view().held.unwrap().turn.angle_between(Quat::from_rotation_x(std::f32::consts::FRAC_PI_2)) < 0.01);
    let pose = session.poses()[0];
    let bounds = session.scene().nodes[0].bounds.transformed(pose.world_from_local);
    assert!(bounds.min.y > 0.2 && (bounds.size().y - 6.0).abs() < 0.05, "{bounds:?}");
    assert_eq!(session.view().camera, camera);
    assert!(!studio.session.can_undo());
}

#[test]
fn every_part_of_the_workbench_stays_under_the_pointer_that_lifted_it() {
    let mut studio = workbench();
    stroke(&mut studio, ToolKind::Lift, [5.0, 995.0], [5.0, 995.0]);
    let mut spots = std::collections::BTreeMap::<usize, Vec<Vec2>>::new();
    for at in (0..70 * 70).map(|index| vec2((index % 70) as f32, (index / 70) as f32) / 70.0) {
        spots.extend(
            studio
                .session
                .pick(Kind::Prop, at, 1.0)
                .map(|prop| (prop, [spots.get(&prop).cloned().unwrap_or_default(), vec![at]].concat())),
        );
    }
    assert_eq!(spots.len(), studio.session.scene().nodes.iter().filter(|object| object.tags[0] == "prop").count());
    for (prop, spots) in spots {
        let at = (spots[spots.len() / 2] * 1000.0).to_array();
        stroke(&mut studio, ToolKind::Lift, at, at);
        assert_eq!(studio.session.view().held.map(|held| held.node), Some(prop));
        stroke(&mut studio, ToolKind::Lift, at, at);
        assert_eq!(studio.session.view().held, None);
    }
}

#[test]
fn orbit_pan_and_pinch_move_only_the_camera() {
    let mut studio = workbench();
    let opening = studio.session.document().clone();
    stroke(&mut studio, ToolKind::Orbit, [500.0, 500.0], [700.0, -5000.0]);
    let camera = studio.session.view().camera;
    assert!((camera.yaw - (opening.opens_at.camera.yaw - 30.0)).abs() < 0.01 && camera.pitch == 8.0, "{camera:?}");

    studio.session.reset_view().unwrap();
    stroke(&mut studio, ToolKind::Pan, [500.0, 500.0], [600.0, 500.0]);
    let ray = studio.session.view().camera.ray(vec2(0.6, 0.5), 1.0);
    assert!(
        ray.at(-ray.origin.y / ray.direction.y).distance(opening.opens_at.camera.target) < 0.01,
        "the table follows the pointer"
    );

    let mut pinch = Toolbox::new(ToolKind::Lift);
    pinch.press(&mut studio.session, pointer(1, vec2(400.0, 500.0)), None).unwrap();
    pinch.press(&mut studio.session, pointer(2, vec2(500.0, 500.0)), None).unwrap();
    pinch.point(&mut studio.session, pointer(2, vec2(600.0, 500.0))).unwrap();
    for id in [1, 2] {
        pinch.release(&mut studio.session, pointer(id, vec2(600.0, 500.0))).unwrap();
    }
    assert_eq!(studio.session.view().camera.distance, opening.opens_at.camera.distance / 2.0);
    studio.session.reset_view().unwrap();
    assert_eq!(studio.session.document(), &opening);
}

#[test]
fn the_sun_goes_where_it_is_dragged_and_stays_above_the_horizon() {
    let mut studio = two_props();
    let mut sun_at = |at: [f32; 2]| {
        stroke(&mut studio, ToolKind::Sun, at, at);
        studio.session.document().sun.direction()
    };
    assert!(sun_at([500.0, 500.0]).y > 0.9999);
    let (right, top) = (sun_at([700.0, 500.0]), sun_at([500.0, -900.0]));
    assert!(right.x > 0.5 && right.z.abs() < 1e-4 && top.z < -0.9 && top.y > 0.2, "{right} {top}");
}
