//! A project's budget for memory and work.

use scumble_studio::geometry::{Allowance, DeclaredImage, Image};
use scumble_studio::scene::{Decoded, Decoders, Files, PROJECT_FILE, Prebuilt, prebuild};
use scumble_studio::{Project, Session, catalogue, transfer};
use scumble_tests::{built_in, read_from, scene};

fn open(text: &str, others: Files) -> Result<Project, String> {
    let manifest = (PROJECT_FILE.to_owned(), format!("version = 1\n{text}").into_bytes().into());
    scumble_tests::open(&others.into_iter().chain([manifest]).collect(), &[]).map_err(|error| error.to_string())
}

#[test]
fn what_is_past_the_budget_is_refused_on_its_own_line() {
    let profile = "[0,0],[1,1],".repeat(1000);
    let gear = "levels = [{ height = 1, slope = 1, outline.gear = { radius = 29, teeth = 240, depth = 0.5 } }]";
    for (part, words) in [
        (
            format!(
                "shape.sweep = {{ outline.circle = {{ radius = 3, at = [9, 0], count = 2000 }}, profile = [{profile}] }}"
            ),
            "triangles",
        ),
        ("repeat.count = 4000000000, shape.sphere.radius = 1".to_owned(), "parts"),
        (format!("repeat.count = 4, shape.terrain = {{ size = 59, middle = 59, cell = 0.1, {gear} }}"), "terrains"),
        (format!("x = [{}]", "{a.b.c.d=1},".repeat(60_000)), "tables"),
    ] {
        let text = format!("[[objects]]\nname = 'a'\nparts = [\n{{ shape.sphere.radius = 1 }},\n{{ {part} }},\n]");
        let said = open(&text, Files::new()).err().expect(words);
        let said = said.lines().next().unwrap();
        assert!(
            said.starts_with("scumble.toml:6:") && said.contains("past the limit") && said.contains(words),
            "{said}"
        );
    }
}

#[test]
fn the_polygon_that_goes_past_a_limit_is_the_one_that_is_named() {
    let pool = |x: usize| format!("{{ style = 'pool', points = [[{x}, 0], [{x}.5, 0], [{x}.5, 2], [{x}, 2]] }},\n");
    let said = open(&format!("polygons = [\n{}]", String::from_iter((0..70).map(pool))), Files::new()).err().unwrap();
    // The first is on line 3, and 64 may be sunk.
    assert!(said.starts_with("scumble.toml:67:") && said.contains("64 sunk"), "{said}");
}

#[test]
fn objects_share_the_triangles_that_splitting_may_add() {
    assert_eq!(Allowance::new_triangles_for(vec![usize::MAX; 3]), 400_000);
    assert_eq!(Allowance::new_triangles_for(vec![usize::MAX; 1000]), 3000);
    // Those that want little leave the rest.
    assert_eq!(Allowance::new_triangles_for([vec![1000; 2000], vec![usize::MAX; 20]].concat()), 50_000);
}

#[test]
fn images_are_scaled_to_fit_together_and_only_a_bomb_is_refused() {
    let images =
        |count: usize, side: u32, file_bytes: usize| vec![DeclaredImage { size: [side; 2], file_bytes }; count];
    assert_eq!(Allowance::side_for(&images(4, 4096, 1 << 20)).unwrap(), u32::MAX);
    assert_eq!(Allowance::side_for(&images(12, 4096, 1 << 20)).unwrap(), 2048);
    assert_eq!(Allowance::side_for(&images(100, 4096, 4 << 20)).unwrap(), 512);
    assert_eq!(Allowance::side_for(&images(4, 4096, 1000)).unwrap(), 2048);
    assert!(Allowance::side_for(&images(100, 4096, 1000)).is_err());
}

#[test]
fn images_are_counted_from_their_headers_before_any_is_decoded() {
    // A JPEG's header, which claims 11,000 pixels a side and has none of them.
    let mut jpeg = Image::from_fn(8, 8, |_, _| [0; 4]).encode_jpeg().unwrap();
    let frame = jpeg.windows(2).position(|marker| marker == [0xff, 0xc0]).unwrap();
    jpeg[frame + 5..frame + 9].copy_from_slice(&[11_000_u16.to_be_bytes(); 2].concat());
    let files = ["a.jpg", "b.jpg", "c.jpg"].map(|name| (name.to_owned(), jpeg.clone().into())).into();
    let said = open("[materials]\na.light = 'a.jpg'\nb.light = 'b.jpg'\nc.light = 'c.jpg'", files).err().unwrap();
    assert!(said.starts_with("scumble.toml:5:") && said.contains("256 megapixels"), "{said}");
}

#[test]
fn a_plate_with_many_holes_has_the_area_that_is_left_and_faces_up() {
    for count in [20, 400] {
        let holes = format!("holes = [{{ circle = {{ radius = 3, at = [900, 0], count = {count} }} }}]");
        let shape =
            format!("shape.extrude = {{ height = 1, bevel = 0, outline.rectangle.size = [2000, 2000], {holes} }}");
        let studio = scene(&format!("objects = [{{ name = 'a', edge_length = 5000, parts = [{{ {shape} }}] }}]"));
        let mesh = &studio.session.scene().nodes[0].meshes[0].1;
        let top = mesh.bounds().max.y;
        let corners = mesh.triangles.iter().map(|triangle| mesh.corners(*triangle));
        let on_top = corners.filter(|corners| corners.iter().all(|corner| corner.y == top));
        let areas =
            on_top.map(|corners| corners.map(|corner| corner.as_dvec3())).map(|[a, b, c]| (b - a).cross(c - a).y / 2.0);
        let removed = 4e6 - areas.sum::<f64>();
        let expected = f64::from(count) * std::f64::consts::PI * 9.0;
        assert!((removed / expected - 1.0).abs() < 0.05, "{count}: {removed} of {expected}");
    }
}

#[test]
fn the_map_of_many_layers_is_coarser_and_that_of_many_slivers_is_not() {
    let ground = |repeat: &str, points: &str| {
        let part =
            format!("{{ repeat = {{ {repeat} }}, shape.facets = {{ points = {points}, faces = [[0, 1, 2]] }} }}");
        scene(&format!("area.size = 10\nobjects = [{{ name = 'a', kind = 'ground', parts = [{part}] }}]"))
    };
    // Each runs from corner to corner, and is a few texels wide at its end.
    let slivers = ground("count = 1000, step = [0, 0.001, 0]", "[[-5, 0, -5], [4.9, 0, 5], [5, 0, 4.9]]");
    let layers = ground("count = 1000, step = [0, 0.001, 0]", "[[-9, 0, -9], [-9, 0, 30], [30, 0, -9]]");
    for (studio, beside) in [(&slivers, 0.0), (&layers, 0.999)] {
        let heights = [[4.0, 4.0], [4.0, 3.8]].map(|at| studio.session.scene().height_map().at(at.into()).ground);
        assert!((heights[0] - 0.999).abs() < 1e-3 && (heights[1] - beside).abs() < 1e-3, "{heights:?}");
    }
    assert!(slivers.session.scene().map_warning().is_none() && layers.session.scene().map_warning().is_some());
}

/// A project's meshes, after they have been through a worker's bytes.
fn prebuilt_for(files: &Files) -> Prebuilt {
    let mut sent = Vec::new();
    transfer::send_meshes(&prebuild(&read_from(files)).unwrap(), &mut |bytes| sent.extend(bytes)).unwrap();
    transfer::unpack_meshes(&sent).unwrap()
}

fn open_on(files: &Files, meshes: Prebuilt) -> Session {
    Session::new(Project::open(files, &[], Decoded { meshes, ..Decoded::default() }, Decoders::ALL).unwrap())
}

fn have_the_same_objects(a: &Session, b: &Session) -> bool {
    let [a, b] = [a, b].map(|session| {
        let objects = session.scene().nodes.iter();
        objects
            .map(|it| (&it.name, it.kind, &it.tags, it.resting(), it.bounds, &it.lamps, &it.meshes))
            .collect::<Vec<_>>()
    });
    a == b
}

#[test]
fn meshes_that_were_built_ahead_give_the_same_scene() {
    for id in catalogue::scene_ids() {
        let direct = Session::new(built_in(id));
        let files = direct.save().unwrap();
        let ahead = open_on(&files, prebuilt_for(&files));
        assert!(have_the_same_objects(&direct, &ahead), "{id}");
        assert!(direct.scene().height_map().spots == ahead.scene().height_map().spots, "{id}");
    }
}

#[test]
fn meshes_that_were_built_ahead_are_not_built_again() {
    let [small, large] = [2, 3].map(|size| {
        let points = format!("[[0, 0], [{size}, 0], [{size}, {size}], [0, {size}]]");
        let text = format!(
            "version = 1
            objects = [{{ name = 'a', kind = 'ground', parts = [{{ shape.plane.size = {size}0 }}] }}]
            polygons = [{{ style = 'pool', points = {points} }}]
            groups.ball = [{{ shape.sphere.radius = {size} }}]
            assets.ball.group = 'ball'
            placed = 'ball 1 0 0 0 0 0 0 1'"
        );
        Files::from([(PROJECT_FILE.to_owned(), text.into_bytes().into())])
    });
    let swapped = open_on(&small, prebuilt_for(&large));
    assert!(have_the_same_objects(&swapped, &open_on(&large, Prebuilt::default())));
    assert!(!have_the_same_objects(&swapped, &open_on(&small, Prebuilt::default())));
}

#[test]
fn a_scripted_stroke_that_is_made_coarser_says_so() {
    let text = "strokes = [{ path = [[-5, 0], [5, 0]], radius = 30, seconds = 1660 }]";
    let warnings: Vec<String> = open(text, Files::new()).unwrap().document.warnings().collect();
    assert!(warnings.len() == 1 && warnings[0].contains("stroke"), "{warnings:?}");
}
