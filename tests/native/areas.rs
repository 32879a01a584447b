//! Streaming: which version of each area is drawn, and the files that areas are kept in.

use glam::{Vec2, Vec3, vec2};
use proptest::prelude::*;
use scumble_studio::building::{Chosen, PolygonEditor};
use scumble_studio::scene::{Files, NodeSource, PROJECT_FILE};
use scumble_studio::{AREA_BUDGET, Key, Studio, Target, ToolKind, Toolbox};
use scumble_tests::rooms::reopened;
use scumble_tests::sets::{brush_of, on_floor, paint, yard};
use scumble_tests::{Bench, FROM_ABOVE, built_in, load, read_from, seeded, studio_for};

/// A row of areas 30 metres apart along X. Each is an L, 20 metres a side, that lacks its corner at +X and +Z.
fn town_files(count: usize) -> Files {
    let area = |index: usize| {
        let shifted =
            |points: &[[usize; 2]]| format!("{:?}", Vec::from_iter(points.iter().map(|[x, z]| [x + 30 * index, *z])));
        let house = |z: usize| {
            format!(
                "{{ style = 'brick', height = 4, points = {} }}",
                shifted(&[[0, z], [4, z], [4, z + 4], [0, z + 4]])
            )
        };
        let outline = shifted(&[[0, 0], [20, 0], [20, 4], [4, 4], [4, 20], [0, 20]]);
        format!("# Number {index}\noutline = {outline}\npolygons = [{}]\n", [0, 5, 10, 15].map(house).join(", "))
    };
    let names: Vec<String> = (0..count).map(|index| format!("areas/{index}.toml")).collect();
    let main = format!("version = 1\n{FROM_ABOVE}\nstreaming = [5, 8]\nareas = {names:?}\n");
    let files = names.iter().cloned().zip((0..count).map(area)).chain([(PROJECT_FILE.to_owned(), main)]);
    files.map(|(name, text)| (name, text.as_bytes().into())).collect()
}

fn town(count: usize) -> Studio {
    studio_for(load(&read_from(&town_files(count))).unwrap())
}

fn loaded(studio: &Studio) -> Vec<usize> {
    studio.session.zones().iter().enumerate().filter(|(_, zone)| zone.is_loaded).map(|(index, _)| index).collect()
}

fn go(studio: &mut Studio, x: f32, z: f32) -> Vec<usize> {
    studio.session.travel_to(vec2(x, z));
    studio.session.finish_areas();
    loaded(studio)
}

proptest! {
    #![proptest_config(seeded!(16))]

    #[test]
    fn in_every_frame_each_area_shows_its_proxy_or_all_of_its_detail(
        walk in prop::collection::vec((-15.0..125.0_f32, -12.0..30.0_f32, 1..6_u8, 0..6_u8), 1..24),
    ) {
        let (mut studio, mut editor) = (town(4), PolygonEditor::default());
        for (x, z, frames, action) in walk {
            studio.session.travel_to(vec2(x, z));
            editor.choose(Some(Chosen::Polygon(format!("brick {}", 2 + 2 * frames))));
            match action {
                0 => editor.change(&mut studio.session, |polygon| polygon.height = 2.0 + z.abs() / 10.0).unwrap(),
                1 => _ = studio.session.undo(),
                _ => {}
            }
            for _ in 0..frames {
                studio.session.advance(0.016);
                let count = |made: NodeSource| studio.session.scene().nodes.iter().filter(|it| it.source == made).count();
                for (area, zone) in studio.session.zones().iter().enumerate() {
                    let shown = (count(NodeSource::Proxy(area)), count(NodeSource::Detail(area)));
                    prop_assert_eq!(shown, if zone.is_loaded { (0, 4) } else { (1, 0) });
                }
            }
        }
    }
}

#[test]
fn distance_is_to_the_outline_and_dithering_across_a_boundary_loads_once() {
    let mut studio = town(2);
    // Well inside its box, but 12 metres from the L.
    assert!(go(&mut studio, 16.0, 16.0).is_empty());
    let states: Vec<bool> =
        [9.1, 8.9, 9.1, 8.9, 11.9, 8.9, 12.1, 11.9, 9.1].map(|x| go(&mut studio, x, 16.0) == [0]).to_vec();
    assert_eq!(states, [false, true, true, true, true, true, false, false, false]);
    assert_eq!(go(&mut studio, 25.0, 2.0), [0, 1]);
    assert!(!studio.session.can_undo() && !studio.has_work());
}

#[test]
fn loading_is_sliced_across_frames_and_gives_what_loading_at_once_does() {
    let meshes = |studio: &Studio| Vec::from_iter(studio.session.scene().nodes.iter().flat_map(|it| it.meshes.clone()));
    let (mut sliced, mut whole, mut bytes) = (town(1), town(1), vec![0]);
    while !sliced.session.zones()[0].is_loaded {
        sliced.session.advance(0.016);
        bytes.push(sliced.session.zones()[0].bytes);
    }
    whole.session.finish_areas();
    let triangles: usize = meshes(&whole).iter().map(|(_, mesh)| mesh.triangles.len()).sum();
    assert!(meshes(&sliced) == meshes(&whole) && triangles > 2 * AREA_BUDGET);
    assert!(bytes.len() > 2 && bytes.is_sorted(), "{bytes:?}");
}

#[test]
fn loaded_detail_takes_the_same_memory_however_many_areas_there_are() {
    let bytes = [4, 40].map(|count| {
        let mut studio = town(count);
        (0..4).for_each(|index| _ = go(&mut studio, 30.0 * index as f32 - 5.0, 2.0));
        studio.session.zones().iter().map(|zone| zone.bytes).sum::<usize>()
    });
    assert!(bytes[0] == bytes[1] && bytes[0] > 1_000_000, "{bytes:?}");
}

#[test]
fn a_proxy_is_plainer_follows_its_area_and_has_its_own_colour_in_the_zones_view() {
    let (mut studio, mut editor) = (town(2), PolygonEditor::default());
    let size = |studio: &Studio, area: usize| {
        let objects = studio.session.scene().nodes.iter();
        let own: Vec<_> =
            objects.filter(|it| [NodeSource::Proxy(area), NodeSource::Detail(area)].contains(&it.source)).collect();
        (
            own.iter().flat_map(|it| &it.meshes).map(|(_, mesh)| mesh.triangles.len()).sum::<usize>(),
            own[0].bounds.max.y.round(),
        )
    };
    assert!(go(&mut studio, 2.0, 2.0) == [0] && 10 * size(&studio, 1).0 < size(&studio, 0).0);
    editor.choose(Some(Chosen::Polygon("brick 6".to_owned())));
    editor.change(&mut studio.session, |polygon| polygon.height = 9.0).unwrap();
    assert_eq!((loaded(&studio), size(&studio, 1).1), (vec![0], 9.0));

    studio.session.show("zones").unwrap();
    let detail = studio.shot(20).pixel(10, 10);
    studio.session.arrange(|set| (set.streaming.load, set.streaming.unload) = (0.0, 0.1)).unwrap();
    go(&mut studio, -1.0, 2.0);
    let proxy = studio.shot(20).pixel(16, 10);
    assert!(detail[1] > detail[0] + 60 && proxy[0] > proxy[1] + 40, "{detail:?} {proxy:?}");
    studio.session.show("final").unwrap();
    let glb =
        gltf::Gltf::from_slice(&pollster::block_on(studio.export(Target::Glb)).unwrap().files["scumble.glb"]).unwrap();
    assert_eq!(glb.meshes().count(), 8);
}

#[test]
fn an_edit_changes_only_its_own_areas_file() {
    let (mut studio, mut editor) = (town(3), PolygonEditor::default());
    assert_eq!(studio.session.save().unwrap(), town_files(3));
    editor.choose(Some(Chosen::Polygon("brick 6".to_owned())));
    editor.change(&mut studio.session, |polygon| polygon.height = 9.0).unwrap();
    let saved = studio.session.save().unwrap();
    let changed: Vec<&String> = saved.keys().filter(|name| saved[*name] != town_files(3)[*name]).collect();
    assert!(changed == ["areas/1.toml"] && saved["areas/1.toml"].starts_with(b"# Number 1\n"), "{changed:?}");
    let heights = |studio: &Studio| {
        Vec::from_iter(studio.session.document().set.polygons.iter().map(|it| (it.name.clone(), it.height)))
    };
    assert_eq!(heights(&reopened(&studio)), heights(&studio));
}

#[test]
fn a_project_is_split_into_an_area_and_joined_again_with_nothing_lost() {
    let (mut studio, mut editor) = (yard("", ""), PolygonEditor::default());
    editor.create(&mut studio.session, "bricks", Vec3::new(12.0, 0.0, 0.0)).unwrap();
    let mut brush = brush_of(&studio, &["post"], 1);
    (brush.settings.count, brush.settings.band) = (1, [0.0; 2]);
    paint(&mut brush, &mut studio, &[on_floor(12.0, 2.5), on_floor(-9.0, 0.0)]);
    let whole = studio.session.save().unwrap();
    editor.add_area(&mut studio.session).unwrap();
    assert_eq!(loaded(&studio), [0]);
    let text = |studio: &Studio, name: &str| String::from_utf8(studio.session.save().unwrap()[name].to_vec()).unwrap();
    let (main, area) = (text(&studio, PROJECT_FILE), text(&studio, "areas/area-1.toml"));
    assert!(area.contains("\"bricks\"") && area.contains("post 1 12") && !area.contains("post 2"), "{area}");
    assert!(!main.contains("polygons") && main.contains("post 2 -9") && !main.contains("post 1 12"), "{main}");

    let mut again = reopened(&studio);
    assert_eq!(again.session.document().set.differs_from(&studio.session.document().set).count(), 0);
    editor.remove(&mut again.session).unwrap();
    let joined = reopened(&again);
    assert!(again.session.save().unwrap().keys().eq(whole.keys()));
    assert_eq!(
        joined.session.document().set.differs_from(&studio.session.document().set).collect::<Vec<_>>(),
        ["areas"]
    );
}

#[test]
fn the_lagoons_town_is_out_of_its_opening_view_and_can_be_reached() {
    let mut studio = studio_for(built_in("lagoon"));
    studio.session.enable_only(&["sky"]).unwrap();
    let size = [260, 100].into();
    let (with_town, areas) =
        (pollster::block_on(studio.capture(size)).unwrap(), studio.session.document().set.areas.clone());
    assert!(areas.len() >= 8 && loaded(&studio).is_empty());
    let is_home = |at: Vec2| at.length() < 30.0;
    let without = |set: &mut scumble_studio::scene::Set| {
        std::sync::Arc::make_mut(&mut set.polygons).retain(|polygon| is_home(polygon.middle()));
        (set.areas, set.placed) = Default::default();
    };
    studio.session.arrange(without).unwrap();
    assert!(pollster::block_on(studio.capture(size)).unwrap() == with_town);
    studio.session.undo();
    for _ in 0..400 {
        Toolbox::new(ToolKind::Orbit).key_down(&mut studio.session, Key::Arrow(vec2(0.0, -0.075)), true).unwrap();
    }
    studio.session.finish_areas();
    assert!(studio.session.view().camera.target.z > 40.0 && (1..areas.len()).contains(&loaded(&studio).len()));
}

#[test]
fn what_is_in_the_wrong_file_stays_there_until_the_set_changes_and_is_then_moved_whole() {
    let hut = |name: &str, x: i32| {
        format!(
            "polygons = [{{ name = '{name}', style = 'lawn', points = [[{x}, 1], [{x}, 2], [{}, 2], [{x}, 1]] }}]",
            x + 1
        )
    };
    let main = format!(
        "version = 1\nareas = ['a.toml']\n{}\nplaced = '''\n# Trees\npine 1 2 0 2 0 0 0 1'''\n",
        hut("inside", 1)
    );
    let area =
        format!("outline = [[0, 0], [9, 0], [0, 9]]\n{}\nplaced = 'pine 2 40 0 2 0 0 0 1'\n", hut("outside", 20));
    let files =
        Files::from([(PROJECT_FILE.to_owned(), main.as_bytes().into()), ("a.toml".to_owned(), area.as_bytes().into())]);
    let (mut studio, mut editor) = (studio_for(load(&read_from(&files)).unwrap()), PolygonEditor::default());
    // The desktop window saves scumble.toml alone.
    assert!(studio.session.save().unwrap() == files && studio.session.document().warnings().count() == 0);
    editor.choose(Some(Chosen::Polygon("inside".to_owned())));
    editor.change(&mut studio.session, |polygon| polygon.height = 2.0).unwrap();
    assert_eq!(reopened(&studio).session.document().set.differs_from(&studio.session.document().set).count(), 0);
    assert!(String::from_utf8_lossy(&studio.session.save().unwrap()["a.toml"]).contains("pine 1 "));
}

#[test]
fn a_pool_is_sunk_into_a_terrace_of_another_area() {
    let terrace = "polygons = [{ style = 'block', points = [[-4, -4], [24, -4], [24, 4], [-4, 4]] }]";
    let (mut studio, mut editor) = (yard(terrace, ""), PolygonEditor::default());
    editor.create(&mut studio.session, "pit", Vec3::Y).unwrap();
    editor.add_area(&mut studio.session).unwrap();
    assert!(studio.session.scene().nodes.iter().any(|it| it.name == "block" && it.source == NodeSource::Polygon));
    let depth = studio.session.scene().height_map().at(Vec2::ZERO).water_depth;
    assert!((depth - 0.75).abs() < 1e-5, "{depth}");
}
