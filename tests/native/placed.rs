//! Placed assets once they are in the document: drawn, culled, grown, saved and exported.

use std::sync::Arc;

use glam::{Quat, Vec3, vec2, vec3};
use proptest::prelude::*;
use scumble_studio::scene::{Imported, PROJECT_FILE, Placed, Placing};
use scumble_studio::{Culling, Profiler, Project, Studio, Target};
use scumble_tests::glb::{Glb, no_files};
use scumble_tests::pictures::{assert_color, difference, share};
use scumble_tests::rooms::reopened;
use scumble_tests::sets::{brush_of, on_floor, paint, yard};
use scumble_tests::worlds::fixed_field;
use scumble_tests::{Bench, UNLIT, built_in, load, seeded, studio_for};

fn is_red([red, green, ..]: [u8; 4]) -> bool {
    red > 100 && green < 50
}

fn with_copies(lines: &str) -> Studio {
    yard(&format!("sun = {{ azimuth = -90, elevation = 45 }}\nplaced = '''\n{lines}'''"), "")
}

#[test]
fn a_copy_is_drawn_and_casts_its_shadow_as_an_object_in_its_place_would() {
    let object = r#"{ name = "it", kind = "scenery", edge_length = 50, at = [1, 0.5, -2], turn = [20, 70, -35], scale = 3.5, parts = [{ group = "post" }] }"#;
    let [mut copy, mut plain] =
        [with_copies("post 1 1 0.5 -2 70 20 -35 3.5"), yard("sun = { azimuth = -90, elevation = 45 }", object)];
    for view in ["normals", "albedo", "sunlight"] {
        let [a, b] =
            [&mut copy, &mut plain].map(|studio| studio.session.show(view).map(|()| studio.shot(128)).unwrap());
        assert!(difference(&a, &b).changed < 0.012, "{view}: {:?}", difference(&a, &b));
        assert!(share(&a, |pixel| pixel != a.pixels[0]) > 0.02, "{view}");
    }
}

#[test]
fn copies_are_instanced_and_those_out_of_view_are_culled_with_no_change_to_the_picture() {
    let line = |index: i32| format!("ball {} {} 0 {} 0 0 0 1\n", index + 1, index % 60 - 30, index / 60 - 30);
    let mut studio = with_copies(&(0..3600).map(line).collect::<String>());
    let each = studio.session.document().set.asset("ball").unwrap().triangles() as u64;
    let mut measure = |culling: Culling| {
        studio.session.display.culling = culling;
        let mut copy = studio.detached();
        copy.session.display.culling = culling;
        let began = std::time::Instant::now();
        let profiler =
            pollster::block_on(Profiler::start(copy, [64, 64].into(), || began.elapsed().as_secs_f64())).unwrap();
        (studio.shot(64), profiler.profile.tally)
    };
    let ((all_picture, all), (picture, culled)) = (measure(Culling::Off), measure(Culling::Finest));
    assert!(picture == all_picture && share(&picture, is_red) > 0.1);
    assert!(all.draws == culled.draws && all.draws < 10, "{all:?}");
    // Three passes draw them, and about 13 by 13 are near enough to the view.
    let left_out = (all.triangles - culled.triangles) / each / 3;
    assert!((3300..3500).contains(&left_out), "{left_out}");
}

#[test]
fn foliage_grows_where_the_mask_is_painted_and_each_copy_has_its_own_pivot_and_seed() {
    let copies = "ball 1 -2.5 0 0 0 0 0 4\nball 2 2.5 0 0 0 0 0 4";
    let mut studio =
        with_copies(copies).with("mask", &fixed_field("mask", "vec4f(0, 0, 1, 1) * f32(cell.position.x > 0.0)"));
    let sides = |studio: &mut Studio| {
        let picture = studio.shot(40);
        [10, 30].map(|x| is_red(picture.pixel(x, 20)))
    };
    assert_eq!(sides(&mut studio), [true, true]);
    assert_eq!(sides(&mut studio.with_built_in("growth", "")), [false, true]);

    let hook = "fn vertex(v: Vertex) -> Vertex { var out = v; out.data = vec4f(0.5 + v.pivot.x / 10.0, f32(v.seed % 4u) / 4.0, 0.0, 0.0); return out; }
        fn light(l: Light, s: Surface) -> vec3f { return s.data.rgb; }";
    let picture = with_copies(copies).with("pivots", hook).shot(40);
    assert_color(picture.pixel(10, 20), [0.25, 0.25, 0.0]);
    assert_color(picture.pixel(30, 20), [0.75, 0.5, 0.0]);
}

#[test]
fn the_picking_view_colours_what_is_paintable_by_its_normal_and_rules_it_each_metre() {
    let mut studio =
        yard("", r#"{ name = "crate", at = [3, 0, 3], edge_length = 50, parts = [{ shape.box.size = [2, 2, 2] }] }"#);
    studio.session.show("picking").unwrap();
    let picture = studio.shot(200);
    assert_color(picture.pixel(110, 110), [0.25, 1.0, 0.25]);
    let [on_x, on_z, unpaintable] = [(120, 110), (110, 120), (170, 170)].map(|(x, y)| picture.pixel(x, y));
    assert!(
        on_x[0] > on_x[2] + 20 && on_z[2] > on_z[0] + 20 && unpaintable[1] < 120,
        "{on_x:?} {on_z:?} {unpaintable:?}"
    );
}

proptest! {
    #![proptest_config(seeded!(128))]

    #[test]
    fn a_line_reads_back_as_the_same_copy(at in prop::array::uniform3(-5000.0..5000.0_f32), turn in any::<[i8; 3]>(), scale in 0.01..100.0_f32) {
        let rotation = Quat::from_scaled_axis(Vec3::from(turn.map(f32::from)) / 40.0);
        let copy = Placing::new("old \"oak\" 2".into(), at.into(), rotation, scale);
        prop_assert!(copy.position().distance(at.into()) < 0.01 && copy.rotation().angle_between(rotation) < 0.03);
        prop_assert_eq!(Placing::parse(&copy.to_string()), Some(copy));
    }

    #[test]
    fn the_grid_finds_and_erases_what_brute_force_does(
        places in prop::collection::vec([-20.0..20.0_f32, -2.0..2.0, -20.0..20.0], 1..200), x in -20.0..20.0_f32, radius in 0.1..12.0_f32,
    ) {
        let mut placed = Placed::default();
        places.iter().for_each(|at| placed.add(Placing::new("it".into(), (*at).into(), Quat::IDENTITY, 1.0)));
        let (before, middle) = (placed.clone(), vec3(x, 0.0, -x));
        let kept: Vec<&Placing> = before.in_order().into_iter().filter(|it| it.position().distance(middle) > radius).collect();
        prop_assert_eq!(placed.erase(middle, radius), places.len() - kept.len());
        prop_assert_eq!((placed.len(), placed.in_order(), before.len()), (kept.len(), kept, places.len()));
    }
}

#[test]
fn copies_come_back_from_a_file_and_a_link_and_too_many_are_left_out_of_a_link() {
    let mut studio = studio_for(built_in("hillside"));
    let mut brush = scumble_studio::building::AssetBrush::new(&studio.session, 1);
    for u in [0.6, 0.7, 0.8, 0.9] {
        brush.point(&mut studio.session, Some((vec2(u, 0.85), 1.4))).unwrap();
        brush.press(&mut studio.session).unwrap();
        brush.release(&mut studio.session);
    }
    let copies = studio.session.document().set.placed.clone();
    assert!(studio.has_work() && studio.summary() == "placed assets");
    assert_eq!(reopened(&studio).session.document().set.placed.in_order(), copies.in_order());
    let shared = studio.session.share_link("").unwrap();
    let linked = scumble_tests::open(&Project::files_in_link(&shared.link.unwrap()).unwrap(), &[]).unwrap();
    assert!(shared.left_out.is_empty() && linked.document.set.placed.in_order() == copies.in_order());

    (brush.settings.spacing, brush.settings.count) = (scumble_studio::building::Spacing::None, 64);
    (0..30).for_each(|_| _ = brush.press(&mut studio.session).unwrap());
    let shared = studio.session.share_link("").unwrap();
    assert!(shared.link.is_some() && shared.left_out == ["the placed assets"]);
}

#[test]
fn an_imported_model_is_painted_saved_and_left_out_of_a_link_that_it_would_not_fit() {
    let mut studio = yard("", "").with("unlit", UNLIT);
    let model = || Arc::new(Imported::read(&Glb::cube(0.0, 1.0, [1.0, 0.0, 0.0]).bytes(), &no_files, &|_| ()).unwrap());
    let names = ["C:\\art\\my  \"big\"\tcube.v2.glb", "ball.glb"]
        .map(|file| studio.session.add_asset(file, model()).unwrap().name.to_string());
    assert_eq!(names, ["my \"big\" cube.v2", "ball 2"]);
    let mut brush = brush_of(&studio, &[&names[0], &names[1]], 1);
    (brush.settings.radius, brush.settings.is_in_order, brush.settings.count) = (4.0, true, 4);
    paint(&mut brush, &mut studio, &[on_floor(0.0, 0.0)]);
    let picture = studio.shot(64);
    // Each is about 1.5 metres square, on a picture of 100 square metres.
    assert!((0.05..0.14).contains(&share(&picture, is_red)), "{}", share(&picture, is_red));
    assert!(reopened(&studio).shot(64) == picture);
    assert_eq!(
        studio.session.document().set.without_models().map(|set| (set.assets.len(), set.placed.len())),
        Some((2, 0))
    );
}

#[test]
fn copies_are_exported_as_instances_of_one_mesh_and_as_transforms() {
    let mut studio = with_copies("post 4 1 2 3 90 0 0 1.5\npost 9 -1 0 0 0 0 0 1\nball 5 0 0 0 0 0 0 1");
    let files = pollster::block_on(studio.export(Target::Glb)).unwrap().files;
    let glb = gltf::Gltf::from_slice(&files["scumble.glb"]).unwrap();
    let node = |name: &str| glb.nodes().find(|node| node.name() == Some(name)).unwrap();
    assert_eq!(
        node("post").children().map(|child| child.mesh().unwrap().index()).collect::<Vec<_>>(),
        [node("post 9").mesh().unwrap().index(); 2]
    );
    let world_from_local = glam::Mat4::from_cols_array_2d(&node("post 4").transform().matrix());
    assert!(
        glb.meshes().count() == 3 && world_from_local.transform_point3(Vec3::Z).distance(vec3(2.5, 2.0, 3.0)) < 1e-5
    );

    let listed: Vec<serde_json::Value> = serde_json::from_slice(&files["placed.json"]).unwrap();
    assert_eq!(
        listed.iter().map(|copy| copy["name"].as_str().unwrap()).collect::<Vec<_>>(),
        ["post 4", "ball 5", "post 9"]
    );
    let expected = r#"{"asset":"post","name":"post 9","rotation":[0,0,0,1],"scale":[1,1,1],"translation":[-1,0,0]}"#;
    assert_eq!(listed[2], serde_json::from_str::<serde_json::Value>(expected).unwrap());
}

#[test]
fn each_mistake_in_a_set_is_reported_on_its_line() {
    let square = "points = [[0, 0], [1, 0], [1, 1]]";
    let cases = [
        (
            "placed = '''\npine 1 0 0 0 0 0 0 1\npien 2 0 0 0 0 0 0 1'''".to_owned(),
            "scumble.toml:4:1",
            "did you mean `pine`",
        ),
        ("placed = '''\npine 1 0 0 nan 0 0 0 1'''".to_owned(), "scumble.toml:3:1", "ASSET NUMBER X Y Z"),
        (format!("polygons = [{{ style = 'brik', {square} }}]"), "scumble.toml:2:23", "did you mean `brick`"),
        (
            format!("polygons = [{{ style = 'brick', height = 0, {square} }}]"),
            "scumble.toml:2:13",
            "`height` of 0.02 to 60",
        ),
        (
            format!("polygons = [{{ style = 'brick', paint.a = 'nope', {square} }}]"),
            "scumble.toml:2:13",
            "no material `nope`",
        ),
        ("polygons = [{ style = 'brick', points = [[0, 0]] }]".to_owned(), "scumble.toml:2:13", "3 to 64 points"),
        ("styles.mine = { height = 1, profile = [{}] }".to_owned(), "scumble.toml:2:15", "2 to 48 points"),
        ("assets.mine = {}".to_owned(), "scumble.toml:2:15", "needs a `group`"),
        ("streaming = [9, 3]".to_owned(), "scumble.toml:2:13", "a greater one to unload"),
        ("areas = ['../a.toml']".to_owned(), "scumble.toml:2:10", "outside the project's folder"),
        ("areas = ['scumble.toml']".to_owned(), "scumble.toml:2:1", "unknown field `areas`"),
        (
            format!("polygons = [{}]", format!("{{ style = 'pool', {square} }},").repeat(65)),
            "scumble.toml:2:3469",
            "64 sunk ones",
        ),
        ("areas = ['a.toml']".to_owned(), "a.toml:2:1", "unknown field `polygon`"),
        (
            format!("placed = '''{}'''", "pine 1 0 0 0 0 0 0 1\n".repeat(60_000)),
            "scumble.toml:2:10",
            "50000000 triangles",
        ),
    ];
    for (text, place, cause) in cases {
        let read = |name: &str| {
            Ok(if name == PROJECT_FILE {
                format!("version = 1\n{text}")
            } else {
                "outline = []\npolygon = 1".to_owned()
            }
            .into_bytes())
        };
        let report = load(&read).err().unwrap().to_string();
        assert!(report.contains(place) && report.contains(cause), "{report}");
    }
}
