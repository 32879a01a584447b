//! Models added to a scene.

use std::sync::Arc;

use glam::{Vec2, Vec3, vec2, vec3};
use scumble_studio::geometry::Image;
use scumble_studio::scene::{Imported, Placement};
use scumble_studio::{Key, Pointer, Studio, ToolKind, Toolbox, catalogue, transfer};
use scumble_tests::glb::{Glb, no_files};
use scumble_tests::pictures::{assert_color, difference, middle, share};
use scumble_tests::{Bench, UNLIT, built_in, studio_for, swatch};

/// A green slab, twice as long in X as in Z.
fn slab() -> Arc<Imported> {
    let mut glb = Glb::cube(0.0, 1.0, [0.0, 1.0, 0.0]);
    glb.json["nodes"][0]["scale"] = serde_json::json!([1, 0.1, 0.5]);
    Arc::new(Imported::read(&glb.bytes(), &no_files, &|_| ()).unwrap())
}

fn is_green([r, g, b, _]: [u8; 4]) -> bool {
    g > r.saturating_add(60) && g > b.saturating_add(60)
}

/// The least and greatest X and Z of what is green, in metres, on a picture of ten metres from above.
fn green_extent(picture: &Image) -> [Vec2; 2] {
    let pixels = (0..picture.height)
        .flat_map(|y| (0..picture.width).map(move |x| (x, y)))
        .filter(|&(x, y)| is_green(picture.pixel(x, y)));
    let metres: Vec<Vec2> =
        pixels.map(|(x, y)| (vec2(x as f32, y as f32) + 0.5) / picture.width as f32 * 10.0 - 5.0).collect();
    [metres.iter().copied().fold(Vec2::MAX, Vec2::min), metres.iter().copied().fold(Vec2::MIN, Vec2::max)]
}

fn floor_with_slab(placement: Placement) -> Studio {
    let mut studio = swatch("#ff0000").with("unlit", UNLIT);
    studio.session.add_prop("art/slab.glb", slab()).unwrap();
    studio.session.place_prop(|it| *it = placement).unwrap();
    studio.session.end_step();
    studio
}

#[track_caller]
fn assert_extent(studio: &mut Studio, expected: [[f32; 2]; 2]) {
    let found = green_extent(&studio.shot(100));
    assert!(found.iter().zip(expected).all(|(found, expected)| found.abs_diff_eq(expected.into(), 0.12)), "{found:?}");
}

#[test]
fn a_prop_is_moved_turned_and_scaled_with_nothing_uploaded_again() {
    let mut studio = floor_with_slab(Placement { at: vec3(1.0, 0.0, -2.0), turn: Vec3::ZERO, size: 4.0 });
    assert_extent(&mut studio, [[-1.0, -3.0], [3.0, -1.0]]);
    let created = studio.gpu().objects_created();
    studio.session.place_prop(|it| (it.turn.y, it.size) = (90.0, 2.0)).unwrap();
    assert_extent(&mut studio, [[0.5, -3.0], [1.5, -1.0]]);
    assert_eq!(studio.gpu().objects_created(), created);
    assert!(studio.session.place_prop(|it| it.size = 0.0).unwrap_err().to_string().contains("size of 0.05 to 100"));
}

#[test]
fn hooks_see_a_scaled_prop_in_metres_and_resting_on_the_ground() {
    let show = "fn shade(c: vec3f, s: Surface) -> vec3f { return vec3f(s.local_position.y, s.position.y, length(s.local_normal) / 2); }";
    let mut studio = floor_with_slab(Placement { at: Vec3::Y * 0.25, turn: Vec3::ZERO, size: 2.0 }).with("show", show);
    assert_color(middle(&studio.shot(32)), [0.2, 0.47, 0.5]);
}

#[test]
fn a_drag_keeps_the_prop_under_the_pointer_and_is_one_step() {
    let mut studio = floor_with_slab(Placement { at: Vec3::ZERO, turn: Vec3::ZERO, size: 2.0 });
    assert!(studio.session.tools().contains(&ToolKind::Move));
    let (mut toolbox, pointer) =
        (Toolbox::new(ToolKind::Move), |x, y| Pointer { id: 0, at: vec2(x, y), picture_size: Vec2::splat(100.0) });
    toolbox.press(&mut studio.session, pointer(55.0, 50.0), None).unwrap();
    for (x, y) in [(70.0, 60.0), (85.0, 30.0)] {
        toolbox.point(&mut studio.session, pointer(x, y)).unwrap();
    }
    toolbox.release(&mut studio.session, pointer(85.0, 30.0)).unwrap();
    assert_extent(&mut studio, [[2.0, -2.5], [4.0, -1.5]]);
    studio.session.undo();
    assert_extent(&mut studio, [[-1.0, -0.5], [1.0, 0.5]]);
}

#[test]
fn copies_share_one_file_and_open_again_as_they_were() {
    let mut studio = floor_with_slab(Placement { at: vec3(-2.0, 0.1, 0.0), turn: vec3(10.0, 30.0, 0.0), size: 2.0 });
    studio.session.duplicate_prop().unwrap();
    studio.session.set_material_color("slab 2: paint", scumble_studio::MaterialColor::Light, "#ffffff").unwrap();
    (0..2).for_each(|_| studio.press_key(ToolKind::Lift, Key::Enter));
    studio.session.settle();
    let files = studio.session.save().unwrap();
    assert_eq!(files.keys().filter(|name| name.ends_with(".glb")).collect::<Vec<_>>(), ["props/slab/slab.glb"]);
    let mut opened = studio_for(scumble_tests::open(&files, &[]).unwrap().document);
    assert!(opened.shot(64) == studio.shot(64) && opened.session.save().unwrap() == files);
    assert_eq!(opened.session.view().held.map(|held| held.node), Some(1));

    let both = studio.shot(64);
    studio.session.remove_prop().unwrap();
    assert!(studio.shot(64) != both && studio.session.document().props[0].name == "slab");
}

#[test]
fn a_model_joins_each_scene_where_it_can_be_seen_and_the_scene_stays() {
    for id in catalogue::scene_ids() {
        let mut studio = studio_for(built_in(id));
        studio.session.enable_only(&[]).unwrap();
        let before = studio.shot(96);
        studio.session.show_model("slab.glb", &slab()).unwrap();
        studio.session.keep_model_as_prop().unwrap();
        let after = studio.shot(96);
        assert!(
            (0.002..0.15).contains(&difference(&before, &after).changed)
                && share(&after, is_green) > share(&before, is_green),
            "{id}"
        );
    }
}

struct Arrays(std::vec::IntoIter<Vec<u8>>);

impl transfer::Receive for Arrays {
    fn next<T: bytemuck::Pod>(&mut self) -> Option<Vec<T>> {
        Some(self.0.next()?.chunks_exact(size_of::<T>()).map(bytemuck::pod_read_unaligned).collect())
    }
}

#[test]
fn a_model_comes_from_a_worker_whole() {
    let texture = Image::from_fn(3, 2, |x, y| [x as u8, y as u8, 7, 255]);
    let read = |name: &str| {
        Ok(if name == "a.mtl" {
            b"newmtl a\nmap_Kd a.png\nnewmtl b\nmap_Kd a.png".to_vec()
        } else {
            texture.encode_png().unwrap()
        })
    };
    let sent = Imported::read(
        b"mtllib a.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nusemtl a\nf 1 2 3\nusemtl b\nf 3 2 1\nl 1 2",
        &read,
        &|_| (),
    )
    .unwrap();
    let mut arrays = Vec::new();
    transfer::send_model(&sent, &mut |bytes| arrays.push(bytes.to_vec())).unwrap();
    let received = transfer::receive_model(&mut Arrays(arrays.into_iter())).unwrap();
    assert_eq!(format!("{received:?}"), format!("{sent:?}"));
    assert!(received.materials.iter().all(|material| material.light.image.as_deref() == Some(&texture)));
}
