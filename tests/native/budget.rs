//! A project's budget for memory and work.

use scumble_studio::Project;
use scumble_studio::geometry::{Allowance, DeclaredImage, Image};
use scumble_studio::scene::{Files, PROJECT_FILE};
use scumble_tests::scene;

fn open(text: &str, others: Files) -> Result<Project, String> {
    let manifest = (PROJECT_FILE.to_owned(), format!("version = 1\n{text}").into_bytes().into());
    Project::open(&others.into_iter().chain([manifest]).collect(), &[]).map_err(|error| error.to_string())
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
        let mesh = &studio.document().stage().objects[0].meshes[0].1;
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
fn a_scripted_stroke_that_is_made_coarser_says_so() {
    let text = "strokes = [{ path = [[-5, 0], [5, 0]], radius = 30, seconds = 1660 }]";
    let warnings: Vec<String> = open(text, Files::new()).unwrap().document.warnings().collect();
    assert!(warnings.len() == 1 && warnings[0].contains("stroke"), "{warnings:?}");
}
