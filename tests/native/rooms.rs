//! Building rooms, walking through them, and folding them.

use std::sync::Arc;

use glam::{Vec3, vec2};
use scumble_studio::geometry::{Image, Mesh};
use scumble_studio::scene::{Command, Kind, SceneBuilder, ViewState, Viewpoint};
use scumble_studio::{Drafting, Key, PlanTool, Project, ROOM_BUDGET, Session, Studio, ToolKind};
use scumble_tests::pictures::{difference, share};
use scumble_tests::rooms::{HALL, reopened, rooms_with};
use scumble_tests::{Bench, UNLIT, built_in, load, studio_for};

/// A picture this wide has ten pixels to the metre.
const SIDE: u32 = 300;

fn mesh_of(studio: &Studio, room: u32, material: &str) -> Arc<Mesh> {
    let stage = studio.session.scene();
    let found =
        studio.room_node(room).unwrap().meshes.iter().find(|(index, _)| stage.materials[*index].name == material);
    found.map(|(_, mesh)| mesh.clone()).unwrap_or_default()
}

fn pixel_at(picture: &Image, x: f32, z: f32) -> [u8; 4] {
    picture.pixel((10.0 * x + 150.0) as u32, (10.0 * z + 150.0) as u32)
}

fn drag_corner(studio: &mut Studio, from: [f32; 2], to: [f32; 2]) {
    let mut drafting = Drafting::press(&mut studio.session, PlanTool::Move, from.into()).unwrap();
    drafting.drag(&mut studio.session, to.into()).unwrap();
    drafting.release(&mut studio.session);
}

#[test]
fn a_room_has_the_tiles_that_its_plan_calls_for_in_one_mesh_for_each_material() {
    let studio = rooms_with(HALL, "");
    let (room, quads) = (studio.room_node(2).unwrap(), |name| mesh_of(&studio, 2, name).triangles.len() / 2);
    // The back and the left are tall. The front, the right and two doors are low.
    assert_eq!((quads("red") + quads("blue"), quads("green"), room.lamps.len()), (6 + 2, 6 + 2 + 2, 2));
    assert!(room.meshes.is_sorted_by(|a, b| a.0 < b.0));
    assert!(room.bounds.min.abs_diff_eq(Vec3::new(-3.0, 0.0, -4.0), 1e-4), "{:?}", room.bounds);
    assert!(room.bounds.max.abs_diff_eq(Vec3::new(3.0, 2.06, 0.0), 1e-4), "{:?}", room.bounds);
    for vertex in ["red", "green"].iter().flat_map(|name| mesh_of(&studio, 2, name).vertices.clone()) {
        assert!(vertex.normal.dot(Vec3::new(0.0, 0.0, -2.0) - vertex.position) > 1.9, "walls face inwards");
    }
    assert_eq!(studio.room_node(1).unwrap().position, Vec3::new(-7.0, 0.0, 0.0));

    // Of the 12 cells that a diagonal leaves whole or cut, 3 + 2 + 1 lie wholly inside.
    let wedge = rooms_with("{ walls = [[0, 0, 4, 4]], doors = [[4, 4, 0, 4], [0, 4, 0, 0]] }", "");
    assert_eq!(4 * mesh_of(&wedge, 2, "grey").triangles.len(), mesh_of(&studio, 2, "grey").triangles.len());
}

#[test]
fn a_seed_picks_the_sequence_and_tiles_come_in_proportion_to_their_weights() {
    let mut studio = rooms_with(&[HALL; 4].join(","), "");
    let (mut sequences, mut quads) = (Vec::new(), [0, 0]);
    for seed in 0..100 {
        studio.session.reseed_rooms(seed).unwrap();
        studio.session.finish_rooms();
        let sequence: Vec<usize> = (1..=40).map(|room| studio.session.rooms().unwrap().plan_of(room)).collect();
        assert!(sequence.windows(2).all(|pair| pair[0] != pair[1]));
        assert!(sequence.chunks(4).all(|round| (0..4).all(|plan| round.contains(&plan))));
        assert!(!sequences.contains(&sequence));
        sequences.push(sequence);
        for (count, name) in quads.iter_mut().zip(["red", "blue"]) {
            *count += (1..=3).map(|room| mesh_of(&studio, room, name).triangles.len() / 2).sum::<usize>();
        }
    }
    // 2,400 tiles at one in four: 600, with a standard deviation of 21.
    assert!(quads[0] + quads[1] == 2400 && quads[1].abs_diff(600) < 65, "{quads:?}");
    assert_eq!(mesh_of(&reopened(&studio), 3, "blue"), mesh_of(&studio, 3, "blue"));
}

#[test]
fn sliced_and_unsliced_rooms_are_identical_and_a_slice_keeps_to_its_budget() {
    let Project { document, builder: mut stale, .. } = built_in("paper-rooms");
    stale.follow(&document, &ViewState::new(Viewpoint { room: 40, ..document.opens_at }));
    let mut whole = stale.clone();
    whole.build_rooms(f64::INFINITY, false);
    let triangles = |builder: &SceneBuilder| -> usize {
        let rooms = builder.scene().nodes.iter().filter(|node| (38..=41).contains(&node.source.room()));
        rooms.flat_map(|room| &room.meshes).map(|(_, mesh)| mesh.triangles.len()).sum()
    };
    for budget in [300.0, ROOM_BUDGET] {
        let (mut sliced, mut frames) = (stale.clone(), 0.0);
        while sliced.room_progress().is_some() {
            sliced.build_rooms(budget, true);
            frames += 1.0;
            // One tile may run over.
            assert!(triangles(&sliced) as f64 <= frames * budget + 5000.0);
        }
        assert!((frames - triangles(&whole) as f64 / budget).abs() < 1.0 + 5000.0 / budget && frames > 2.0);
        for (a, b) in sliced.scene().nodes.iter().zip(&whole.scene().nodes) {
            assert!((&a.meshes, &a.lamps, a.position) == (&b.meshes, &b.lamps, b.position), "{}", a.name);
        }
    }
}

#[test]
fn slow_motion_shows_a_room_going_up_and_full_speed_never_shows_half_of_one() {
    let mut studio = studio_for(built_in("paper-rooms"));
    let size = |studio: &Studio| {
        studio.room_node(2).map_or(0, |room| room.meshes.iter().map(|(_, mesh)| mesh.triangles.len()).sum())
    };
    let sizes_seen = |studio: &mut Studio, slowness: f32| {
        studio.session.slow_motion = slowness;
        studio.session.rebuild_room();
        let mut sizes: Vec<usize> = vec![size(studio)];
        while studio.session.room_progress().is_some() {
            studio.session.advance(1.0 / 60.0);
            sizes.push(size(studio));
        }
        sizes
    };
    let (whole, quick, slow) = (size(&studio), sizes_seen(&mut studio, 1.0), sizes_seen(&mut studio, 50.0));
    assert!(quick.iter().all(|size| [0, whole].contains(size)) && quick.last() == Some(&whole));
    assert!(slow.is_sorted() && slow.iter().any(|size| (whole / 3..2 * whole / 3).contains(size)));
    assert!((slow.len() as f64 / (50.0 * whole as f64 / ROOM_BUDGET) - 1.0).abs() < 0.15, "{}", slow.len());
    assert!(!studio.session.can_undo() && !studio.has_work());
}

#[test]
fn walking_on_reuses_buffers_and_draws_what_a_fresh_start_does() {
    let mut studio = rooms_with(HALL, "").with("unlit", UNLIT).with_built_in("fold", "");
    let (opening, mut made) = (studio.session.document().clone(), Vec::new());
    for _ in 0..12 {
        studio.session.walk(1).unwrap();
        studio.session.advance(5.0);
        studio.shot(16);
        made.push(studio.gpu().objects_created());
    }
    // Each of four rooms may gain a fifth material, with two buffers. The nodes may outgrow their buffer and group.
    assert!(made[11] - made[0] <= 4 * 2 + 2, "{made:?}");
    let camera = studio.session.view().camera;
    studio.session.look(scumble_studio::scene::Camera { yaw: 170.0, ..camera });
    assert!(studio.session.room().unwrap() == 14 && studio.shot(SIDE) == reopened(&studio).shot(SIDE));
    assert!(!studio.session.document().has_work_since(&opening));
}

#[test]
fn a_walk_slides_the_rooms_without_a_jump_and_opens_the_next() {
    let mut session = rooms_with(HALL, "").session;
    let state = |session: &Session, room: u32| {
        let index = session.scene().nodes.iter().position(|object| object.name == format!("room {room}")).unwrap();
        let pose = session.poses()[index];
        (pose.world_from_local.w_axis.x, pose.opened)
    };
    let before = [(-7.0, 1.0), (0.0, 1.0), (7.0, 0.0)];
    assert_eq!([1, 2, 3].map(|room| state(&session, room)), before);
    session.walk(1).unwrap();
    for expected in [before, [(-10.5, 0.5), (-3.5, 1.0), (3.5, 0.5)], [(-14.0, 0.0), (-7.0, 1.0), (0.0, 1.0)]] {
        assert_eq!([1, 2, 3].map(|room| state(&session, room)), expected);
        session.advance(1.0);
    }
}

#[test]
fn quick_steps_are_taken_in_turn_and_undo_leads_back_only_to_a_changed_plan() {
    let (mut studio, at) = (rooms_with(HALL, ""), |studio: &Studio| studio.session.room().unwrap());
    studio.session.reseed_rooms(9).unwrap();
    studio.session.apply(Command::Rate(3)).unwrap();
    (0..3).for_each(|_| studio.session.walk(1).unwrap());
    let reached = [(); 4].map(|()| (at(&studio), studio.session.advance(2.0)).0);
    assert_eq!(reached, [3, 4, 5, 5]);
    assert!(studio.session.undo() && at(&studio) == 5 && studio.session.undo() && at(&studio) == 2);
}

#[test]
fn an_open_fold_is_the_static_room_and_a_closed_one_keeps_its_lengths() {
    let mut studio = rooms_with(HALL, "").with("unlit", UNLIT);
    let standing = studio.shot(SIDE);
    let mut studio = studio.with_built_in("fold", "");
    let folded = studio.shot(SIDE);
    let left = |picture: &Image| Image::from_fn(185, SIDE, |x, y| picture.pixel(x, y));
    assert!(left(&standing) == left(&folded));
    // Room 3 spans X from 4 to 10. Its back wall, 2 m tall, now covers Z from -4 to -2.
    let is_wall = |[red, green, blue, _]: [u8; 4]| green == 0 && red.max(blue) == 255;
    assert_eq!([-4.2, -3.8, -2.2, -1.8].map(|z| is_wall(pixel_at(&folded, 8.3, z))), [false, true, true, false]);
    assert!(!is_wall(pixel_at(&standing, 8.3, -3.0)));

    // Half way, 90° × (1 - smoothstep(0.5)) is 45°, and a wall covers 2 sin 45° of the floor.
    let half = studio.tune("fold", "opened=0.25 stagger=0").shot(SIDE);
    assert_eq!([-3.9, -2.75, -2.45].map(|z| is_wall(pixel_at(&half, 1.3, z))), [true, true, false]);
    // With any delay, a triangle's area in the world is its area on the tile.
    let areas = "fn shade(color: vec3f, s: Surface) -> vec3f {
        let world = length(cross(dpdx(s.position), dpdy(s.position)));
        let local = length(cross(dpdx(s.local_position), dpdy(s.local_position)));
        return vec3f(f32(abs(world / local - 1.0) > 0.01), 0.0, 0.0); }";
    let mut studio = studio.with("areas", areas);
    for opened in [0.1, 0.4] {
        let stretched = studio.tune("fold", &format!("opened={opened} stagger=1")).shot(SIDE);
        assert!(share(&stretched, |pixel| pixel[0] > 0) < 0.0005);
    }
}

#[test]
fn a_sheet_casts_a_shadow_from_either_side_and_as_it_leans() {
    let shadow = "fn light(l: Light, s: Surface) -> vec3f { return vec3f(l.visibility); }";
    let ground = r#"objects = [{ name = "table", kind = "ground", parts = [{ shape.plane.size = 60 }] }]"#;
    let lit = |azimuth: i32, fold: &str, z: f32| {
        let sun = format!("sun = {{ azimuth = {azimuth}, elevation = 45 }}\n{ground}");
        let picture = rooms_with(HALL, &sun).with("shadow", shadow).with_built_in("fold", fold).shot(SIDE);
        pixel_at(&picture, 1.3, z)[0] > 128
    };
    // The back wall is at Z = -4, so its shadow is 2 m long on one side or the other.
    assert_eq!(
        [lit(0, "", -5.8), lit(0, "", -6.4), lit(180, "", -2.3), lit(180, "", -1.7)],
        [false, true, false, true]
    );
    // Leaning in at 45°, its top is 1.41 m out and 1.41 m up, and is lifted a little more.
    assert_eq!([-1.4, -0.6].map(|z| lit(180, "opened=0.25 stagger=0", z)), [false, true]);
}

#[test]
fn a_crossing_plan_leaves_the_room_as_it_was_and_opens_with_a_warning() {
    let mut studio = rooms_with(HALL, "").with("unlit", UNLIT);
    let opening = studio.shot(SIDE);
    drag_corner(&mut studio, [0.0, 0.0], [9.0, 6.0]);
    studio.session.rebuild_room();
    assert!(studio.session.room_progress().is_none() && studio.shot(SIDE) == opening && studio.has_work());
    assert!(studio.summary().ends_with("floorplans"));
    let opened = reopened(&studio);
    let warnings: Vec<String> = opened.session.document().warnings().collect();
    // The wall from 0, 2 meets the front at 4.5, 4.
    assert_eq!(warnings, ["the floorplan `Hall` is not rebuilt: walls cross near 5, 4"]);
    assert!(reopened(&opened).with("unlit_again", UNLIT).shot(SIDE) == opening);

    drag_corner(&mut studio, [9.0, 6.0], [2.0, 0.0]);
    assert!(difference(&opening, &studio.shot(SIDE)).changed > 0.005);
    assert!(studio.session.undo() && studio.session.undo() && studio.shot(SIDE) == opening);
}

#[test]
fn rooms_go_on_being_built_round_a_model_and_a_lifted_prop() {
    let mut studio =
        rooms_with(HALL, r#"objects = [{ name = "ball", at = [0, 1, 5], parts = [{ shape.sphere.radius = 1 }] }]"#);
    studio.press_key(ToolKind::Lift, Key::Enter);
    studio.session.reseed_rooms(5).unwrap();
    studio.session.finish_rooms();
    assert!(studio.session.undo() && studio.session.view().held.is_some());
    studio.drop_model("it.obj", b"v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n", &|_| Err(String::new()));
    studio.session.walk(5).unwrap();
    studio.session.finish_rooms();
    assert!(studio.room_node(7).is_some());
    studio.session.show_tab_model(false).unwrap();
    assert!(studio.room_node(7).is_some());
    assert_eq!(studio.session.pick(Kind::Prop, vec2(0.01, 0.01), 1.0), None);
}

#[test]
fn mistakes_in_rooms_name_their_cause() {
    for (rooms, cause) in [
        ("plans = [], biome = {}", "rooms need 1 to 64 plans"),
        ("at = 0, plans = [{}], biome = {}", "rooms are numbered from 1 to 9999"),
        ("plans = [{ walls = [[0, 0, 13, 0]] }], biome = {}", "a length, and ends between 0, 0 and 12, 9"),
        ("plans = [{ zones = [[0, 0, 3, 0]] }], biome = {}", "needs an area"),
        ("plans = [{}], biome.walls.shojo = 1", "there is no group `shojo`: did you mean `shoji`?"),
        ("plans = [{}], biome.walls.shoji = -1", "a weight of 0 or more"),
    ] {
        let text = format!("version = 1\ngroups.shoji = []\nrooms = {{ {rooms} }}");
        let error = load(&|_| Ok(text.clone().into_bytes())).unwrap_err().to_string();
        assert!(error.contains(cause) && error.contains("scumble.toml:3:"), "{error}");
    }
}

#[test]
fn undo_and_redo_both_lead_to_the_room_that_was_changed() {
    let mut session = scumble_studio::Session::new(scumble_tests::built_in("paper-rooms"));
    session.go_to_room(2).unwrap();
    session.reseed_rooms(99).unwrap();
    for travel in [scumble_studio::Session::undo, scumble_studio::Session::redo] {
        session.go_to_room(5).unwrap();
        assert!(travel(&mut session));
        assert_eq!(session.room(), Some(2));
    }
}
