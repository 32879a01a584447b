use glam::{Quat, Vec2, vec2};
use scumble_studio::scene::Motion;
use scumble_studio::{Gesture, Pointer, Studio, Tool};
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

fn stroke(studio: &mut Studio, tool: Tool, from: [f32; 2], to: [f32; 2]) {
    let mut gesture = Gesture::default();
    gesture.press(studio, tool, pointer(1, from.into())).unwrap();
    for step in 1..=4 {
        gesture.drag(studio, pointer(1, Vec2::from(from).lerp(to.into(), step as f32 / 4.0))).unwrap();
    }
    gesture.release(studio, pointer(1, to.into())).unwrap();
    studio.advance(1.0);
}

#[test]
fn a_click_lifts_a_part_and_another_puts_it_down() {
    let mut studio = two_props();
    let mut click = |x: f32| {
        // No hand is perfectly still.
        stroke(&mut studio, Tool::Lift, [x, 500.0], [x + 2.0, 501.0]);
        studio.document().held.map(|held| held.object)
    };
    assert_eq!([200.0, 200.0, 800.0, 200.0, 500.0].map(&mut click), [Some(0), None, Some(1), Some(0), None]);
}

#[test]
fn a_drag_turns_a_part_clear_of_the_ground_and_is_no_edit() {
    let mut studio = two_props();
    let camera = studio.document().camera;
    // Dragging down by this much rolls it a quarter turn about the picture's horizontal.
    stroke(&mut studio, Tool::Lift, [200.0, 500.0], [200.0, 500.0 + 100.0 * std::f32::consts::PI]);
    let document = studio.document();
    assert!(document.held.unwrap().turn.angle_between(Quat::from_rotation_x(std::f32::consts::FRAC_PI_2)) < 0.01);
    let pose = Motion::settled(document.held).poses(document)[0];
    let bounds = document.stage().objects[0].bounds.transformed(pose.world_from_local);
    assert!(bounds.min.y > 0.2 && (bounds.size().y - 6.0).abs() < 0.05, "{bounds:?}");
    assert_eq!(document.camera, camera);
    assert!(!studio.can_undo());
}

#[test]
fn every_part_of_the_workbench_stays_under_the_pointer_that_lifted_it() {
    let mut studio = workbench();
    stroke(&mut studio, Tool::Lift, [5.0, 995.0], [5.0, 995.0]);
    let mut spots = std::collections::BTreeMap::<usize, Vec<Vec2>>::new();
    for at in (0..70 * 70).map(|index| vec2((index % 70) as f32, (index / 70) as f32) / 70.0) {
        spots.extend(
            studio.pick(at, 1.0).map(|prop| (prop, [spots.get(&prop).cloned().unwrap_or_default(), vec![at]].concat())),
        );
    }
    assert_eq!(spots.len(), studio.document().stage().objects.iter().filter(|object| object.tags[0] == "prop").count());
    for (prop, spots) in spots {
        let at = (spots[spots.len() / 2] * 1000.0).to_array();
        stroke(&mut studio, Tool::Lift, at, at);
        assert_eq!(studio.document().held.map(|held| held.object), Some(prop));
        stroke(&mut studio, Tool::Lift, at, at);
        assert_eq!(studio.document().held, None);
    }
}

#[test]
fn orbit_pan_and_pinch_move_only_the_camera() {
    let mut studio = workbench();
    let opening = studio.document().clone();
    stroke(&mut studio, Tool::Orbit, [500.0, 500.0], [700.0, -5000.0]);
    let camera = studio.document().camera;
    assert!((camera.yaw - (opening.camera.yaw - 30.0)).abs() < 0.01 && camera.pitch == 8.0, "{camera:?}");

    studio.reset_view().unwrap();
    stroke(&mut studio, Tool::Pan, [500.0, 500.0], [600.0, 500.0]);
    let ray = studio.document().camera.ray(vec2(0.6, 0.5), 1.0);
    assert!(
        ray.at(-ray.origin.y / ray.direction.y).distance(opening.camera.target) < 0.01,
        "the table follows the pointer"
    );

    let mut pinch = Gesture::default();
    pinch.press(&mut studio, Tool::Lift, pointer(1, vec2(400.0, 500.0))).unwrap();
    pinch.press(&mut studio, Tool::Lift, pointer(2, vec2(500.0, 500.0))).unwrap();
    pinch.drag(&mut studio, pointer(2, vec2(600.0, 500.0))).unwrap();
    for id in [1, 2] {
        pinch.release(&mut studio, pointer(id, vec2(600.0, 500.0))).unwrap();
    }
    assert_eq!(studio.document().camera.distance, opening.camera.distance / 2.0);
    studio.reset_view().unwrap();
    assert_eq!(studio.document(), &opening);
}

#[test]
fn the_sun_goes_where_it_is_dragged_and_stays_above_the_horizon() {
    let mut studio = two_props();
    let mut sun_at = |at: [f32; 2]| {
        stroke(&mut studio, Tool::Sun, at, at);
        studio.document().sun.direction()
    };
    assert!(sun_at([500.0, 500.0]).y > 0.9999);
    let (right, top) = (sun_at([700.0, 500.0]), sun_at([500.0, -900.0]));
    assert!(right.x > 0.5 && right.z.abs() < 1e-4 && top.z < -0.9 && top.y > 0.2, "{right} {top}");
}
