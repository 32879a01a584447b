//! Editing polygons and their styles, and what pools do to a scene.

use glam::{Vec2, Vec3, vec2};
use scumble_studio::building::{Chosen, PolygonEditor, add_profile_point, move_profile_point, switch_anchor};
use scumble_studio::geometry::Image;
use scumble_studio::scene::{Files, PROJECT_FILE, fragment_of};
use scumble_studio::{Project, Studio, Target};
use scumble_tests::pictures::{assert_color, assert_snapshot, difference, share};
use scumble_tests::rooms::reopened;
use scumble_tests::sets::{pointer_over, yard};
use scumble_tests::worlds::{NOON, brush};
use scumble_tests::{Bench, UNLIT, built_in, studio_for, workbench};

const SQUARE: &str = "polygons = [{ name = 'hut', style = 'block', points = [[-2, -2], [2, -2], [2, 2], [-2, 2]] }]";

fn drag(editor: &mut PolygonEditor, studio: &mut Studio, path: &[[f32; 3]]) {
    let pointers: Vec<_> = path.iter().map(|at| pointer_over(studio, *at)).collect();
    editor.press(&mut studio.session, pointers[0]).unwrap();
    pointers[1..].iter().for_each(|pointer| _ = editor.drag(&mut studio.session, *pointer).unwrap());
    editor.release(&mut studio.session);
}

fn hut(settings: &str) -> (Studio, PolygonEditor) {
    let (mut studio, mut editor) =
        (yard(&format!("{SQUARE}\n{settings}"), "").with("unlit", UNLIT), PolygonEditor::default());
    drag(&mut editor, &mut studio, &[[0.5, 1.0, 1.0]]);
    assert_eq!(editor.chosen, Some(Chosen::Polygon("hut".to_owned())));
    (studio, editor)
}

/// In square metres, on a picture from above.
fn red_area(studio: &mut Studio) -> f64 {
    (100.0 * share(&studio.shot(100), |[red, green, ..]| red > green)).round()
}

#[test]
fn points_are_dragged_added_and_deleted_and_each_drag_is_one_step() {
    let (mut studio, mut editor) = hut("");
    let opening = studio.session.document().clone();
    drag(&mut editor, &mut studio, &[[2.0, 0.0, 2.0], [3.0, 0.0, 3.0], [4.0, 0.0, 2.0]]);
    assert_eq!((editor.points(&studio.session)[2], red_area(&mut studio)), (vec2(4.0, 2.0), 20.0));
    // From the middle of an edge, inwards, which makes it concave.
    drag(&mut editor, &mut studio, &[[0.0, 0.0, -2.0], [0.0, 0.0, 0.0]]);
    assert_eq!((editor.points(&studio.session)[1], red_area(&mut studio)), (Vec2::ZERO, 16.0));
    drag(&mut editor, &mut studio, &[[-1.0, 1.0, 1.0], [-1.0, 1.0, 2.0]]);
    assert_eq!(editor.points(&studio.session)[0], vec2(-2.0, -1.0));
    for _ in 0..2 {
        editor.remove_point(&mut studio.session).unwrap();
    }
    assert!(editor.remove_point(&mut studio.session).unwrap_err().to_string().contains("at least 3 points"));
    assert!(
        (0..4).all(|_| studio.session.undo()) && *studio.session.document() == opening && red_area(&mut studio) == 16.0
    );
    drag(&mut editor, &mut studio, &[[4.5, 0.0, 4.5]]);
    assert_eq!(editor.chosen, None);
}

#[test]
fn the_mast_sets_the_height_and_an_outline_is_mirrored_scaled_and_stacked() {
    let (mut studio, mut editor) = hut("camera = { pitch = 25, distance = 20 }");
    drag(&mut editor, &mut studio, &[[0.0, 1.0, 0.0], [0.0, 2.5, 0.0]]);
    assert_eq!(editor.polygon(&studio.session).unwrap().height, 2.5);
    editor.set_points(&mut studio.session, vec![vec2(0.0, 0.0), vec2(3.0, 0.0), vec2(0.0, 4.0)]).unwrap();
    editor.mirror(&mut studio.session).unwrap();
    assert_eq!(editor.points(&studio.session), [vec2(2.0, 0.0), vec2(-1.0, 0.0), vec2(2.0, 4.0)]);
    editor.resize(&mut studio.session, 20.0).unwrap();
    assert_eq!(editor.points(&studio.session), [vec2(5.0, -4.0), vec2(-7.0, -4.0), vec2(5.0, 12.0)]);
    editor.stack(&mut studio.session).unwrap();
    let upper = studio.session.scene().nodes.iter().find(|object| object.name == "hut 2").unwrap();
    assert_eq!((upper.bounds.min, upper.bounds.max), (Vec3::new(-7.0, 2.5, -4.0), Vec3::new(5.0, 5.0, 12.0)));
}

#[test]
fn a_crossing_is_marked_and_the_last_good_mesh_stays_even_after_saving() {
    let (mut studio, mut editor) = hut("");
    drag(&mut editor, &mut studio, &[[2.0, 0.0, 2.0], [4.0, 0.0, 2.0], [-4.0, 0.0, 1.0], [-4.0, 0.0, -2.0 + 3.0]]);
    let mark = editor.handles(&studio.session, Vec2::splat(1000.0)).unwrap().mistake.unwrap();
    assert!(mark.distance(pointer_over(&studio, [-2.0, 0.0, 0.0]).at) < 1.0, "{mark}");
    let mut again = reopened(&studio);
    assert!(red_area(&mut studio) == 20.0 && again.shot(64) == studio.shot(64));
    assert_eq!(
        again.session.document().warnings().collect::<Vec<_>>(),
        ["the polygon `hut` is not rebuilt: its outline crosses itself"]
    );
    drag(&mut editor, &mut studio, &[[-4.0, 0.0, 1.0], [2.0, 0.0, 2.0]]);
    assert!(red_area(&mut studio) == 16.0 && editor.polygon(&studio.session).unwrap().last_good.is_none());
}

#[test]
fn an_edited_profile_becomes_the_projects_own_and_is_saved_with_it() {
    let (mut studio, editor) = hut("");
    editor.restyle(&mut studio.session, "brick").unwrap();
    let (kit, height) = (studio.session.style_named("brick").unwrap(), editor.polygon(&studio.session).unwrap().height);
    let reach = |studio: &Studio| studio.session.scene().nodes.last().unwrap().bounds.max.x;
    studio
        .session
        .edit_style("brick", |style| {
            let index = add_profile_point(style, 0, height);
            let place = style.profile[index].place(height);
            switch_anchor(&mut style.profile[index], height);
            assert!(style.profile[index].down.is_some() && style.profile[index].place(height).distance(place) < 1e-3);
            move_profile_point(&mut style.profile[index], vec2(1.5, place.y), height);
        })
        .unwrap();
    assert!((reach(&studio) - 3.5).abs() < 0.1);
    assert_eq!(reopened(&studio).session.style_named("brick").unwrap(), studio.session.style_named("brick").unwrap());
    let too_few = studio.session.edit_style("brick", |style| style.profile.truncate(1));
    assert!(too_few.unwrap_err().to_string().contains("2 to 48 points"));
    studio.session.edit_style("brick", |style| *style = (*kit).clone()).unwrap();
    assert!(!studio.session.document().set.styles.contains_key("brick"));

    let names: Vec<String> = studio.session.document().set.style_names().into_iter().map(str::to_owned).collect();
    let copies: Vec<String> = names.iter().map(|name| studio.session.copy_style(name).unwrap()).collect();
    let again = reopened(&studio);
    assert!(
        names
            .iter()
            .zip(&copies)
            .all(|(name, copy)| again.session.style_named(copy).unwrap() == studio.session.style_named(name).unwrap())
    );
}

#[test]
fn a_sunken_polygon_cuts_the_ground_and_is_on_the_map_wherever_it_goes() {
    let (mut studio, mut editor) = (yard(NOON, "").with("unlit", UNLIT), PolygonEditor::default());
    editor.create(&mut studio.session, "pit", Vec3::ZERO).unwrap();
    editor
        .set_points(&mut studio.session, vec![vec2(1.0, 1.0), vec2(4.0, 1.0), vec2(4.0, 4.0), vec2(1.0, 4.0)])
        .unwrap();
    let depth_at = |studio: &Studio, x: f32| studio.session.scene().height_map().at(vec2(x, 2.0)).water_depth;
    assert_eq!((red_area(&mut studio), depth_at(&studio, 2.0), depth_at(&studio, -2.0)), (9.0, 0.75, 0.0));
    editor.transform(&mut studio.session, |offset| offset - vec2(5.0, 0.0)).unwrap();
    assert_eq!((red_area(&mut studio), depth_at(&studio, 2.0), depth_at(&studio, -2.0)), (9.0, 0.0, 0.75));
    assert_color(studio.shot(100).pixel(75, 75), [0.0, 1.0, 0.0]);
}

#[test]
fn a_pool_or_a_fountain_brings_water_with_it_in_one_step_and_ripples() {
    for style in ["pool", "fountain"] {
        let (mut studio, mut editor) = (workbench(), PolygonEditor::default());
        let (opening, middle) = (studio.session.document().clone(), studio.session.scene().area.center);
        editor.create(&mut studio.session, style, Vec3::new(middle.x, 0.0, middle.y)).unwrap();
        let is_wet = |at: &Vec2| studio.session.scene().height_map().at(*at).water_depth > 0.1;
        let wet = (0..100)
            .map(|step| middle + vec2((step % 10) as f32 - 4.5, (step / 10) as f32 - 4.5) / 5.0)
            .find(is_wet)
            .unwrap();
        studio
            .session
            .pen_down(Vec3::new(wet.x, 0.0, wet.y), scumble_studio::scene::Brush { channels: Vec3::ZERO, ..brush(0.5) })
            .unwrap();
        studio.session.advance(0.2);
        studio.shot(32);
        let ripples = pollster::block_on(studio.viewport.read_field("ripples")).unwrap();
        assert!(
            ripples.iter().any(|texel| texel.x.abs() > 0.005) && studio.session.document().entry("water").is_ok(),
            "{style}"
        );
        assert!(studio.session.undo() && studio.session.undo() && *studio.session.document() == opening);
    }
}

#[test]
fn the_lagoons_pool_and_hotel_are_reshaped_and_a_link_and_a_glb_have_that() {
    let (mut studio, mut editor) = (studio_for(built_in("lagoon")), PolygonEditor::default());
    let depth_at = |studio: &Studio| studio.session.scene().height_map().at(vec2(3.0, 0.5)).water_depth;
    drag(&mut editor, &mut studio, &[[5.0, 1.25, 7.0]]);
    assert!(editor.chosen == Some(Chosen::Polygon("pool".to_owned())) && depth_at(&studio) == 0.0);
    let level = editor.polygon(&studio.session).unwrap().level;
    drag(&mut editor, &mut studio, &[[3.0, level, 2.9], [3.0, level, -2.0]]);
    assert!(depth_at(&studio) > 1.0);
    editor.choose(Some(Chosen::Polygon("hotel 3".to_owned())));
    editor.change(&mut studio.session, |polygon| polygon.height = 12.0).unwrap();

    let link = studio.session.share_link("").unwrap().link.unwrap();
    let linked = scumble_tests::open(&Project::files_in_link(&link).unwrap(), &[]).unwrap();
    assert!(
        link.len() < 2500 && linked.document.set.polygons == studio.session.document().set.polygons,
        "{}",
        link.len()
    );
    assert_eq!(scumble_tests::studio_for(linked).summary(), "polygons");
    studio.session.enable_only(&[]).unwrap();
    let glb =
        gltf::Gltf::from_slice(&pollster::block_on(studio.export(Target::Glb)).unwrap().files["lagoon.glb"]).unwrap();
    let tower = glb.meshes().find(|mesh| mesh.name() == Some("hotel 3")).unwrap();
    assert!(tower.primitives().any(|part| part.bounding_box().max[1] > 17.0));
}

#[test]
fn a_link_to_the_lagoon_from_before_it_had_polygons_opens_as_it_did_and_todays_view_is_that_too() {
    let text = include_str!("../../static/retired/lagoon-2.txt");
    let tiles = include_str!("../../static/scenes/lagoon/tiles.wgsl");
    let based = text.replacen("title", "based_on = \"lagoon\"\ntitle", 1);
    let files = Files::from([
        (PROJECT_FILE.to_owned(), based.as_bytes().into()),
        ("tiles.wgsl".to_owned(), tiles.as_bytes().into()),
    ]);
    let link = format!("#{}", fragment_of(&files, &[text]).unwrap());
    let project = scumble_tests::open(&Project::files_in_link(&link).unwrap(), &[]).unwrap();
    let mut old = scumble_tests::studio_for(project);
    assert_eq!((old.has_work(), old.summary().as_str()), (false, ""));
    let then = old.shot(320);
    assert_snapshot("lagoon-before-polygons", &then);
    let now = studio_for(built_in("lagoon")).shot(320);
    assert!(difference(&then, &now).mean < 3.0);
    // The hotel's window bars and the pool's ripples fall a little differently. They are right of this, and lower.
    let elsewhere = |picture: &Image| {
        Image::from_fn(
            320,
            320,
            |x, y| if x > 80 && y > 160 || x > 170 && y > 90 { [0; 4] } else { picture.pixel(x, y) },
        )
    };
    let found = difference(&elsewhere(&then), &elsewhere(&now));
    assert!(found.changed < 0.003, "{found:?}");
}

#[test]
fn a_polygon_past_the_suns_reach_shades_nothing_but_what_is_behind_it() {
    let sun = "sun = { azimuth = -90, elevation = 45, reach = 1.5 }";
    let mut studio = yard(&format!("{SQUARE}\n{sun}"), "");
    studio.session.show("sunlight").unwrap();
    let picture = studio.shot(50);
    assert!([(25, 3), (25, 46), (3, 25), (46, 25)].iter().all(|(x, y)| picture.pixel(*x, *y)[0] == 255));
}

#[test]
fn the_manuals_examples_open() {
    let blocks =
        include_str!("../../docs/sets.md").split("```toml").skip(1).map(|rest| rest.split("```").next().unwrap());
    let text: String =
        blocks.flat_map(str::lines).filter(|line| !line.starts_with("areas")).flat_map(|line| [line, "\n"]).collect();
    let set = scumble_tests::scene(&text).session.document().set.clone();
    assert_eq!((set.polygons.len(), set.placed.len(), set.styles.len()), (1, 1, 1));
}
