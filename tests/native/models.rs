//! Someone's model on the table.

use scumble_studio::geometry::Image;
use scumble_studio::scene::{Camera, Command};
use scumble_studio::{Studio, View};
use scumble_tests::glb::{Glb, no_files};
use scumble_tests::pictures::{assert_color, difference, linear, luminance, middle, share};
use scumble_tests::{Bench, UNLIT, scene, workbench};
use serde_json::json;

fn showing(mut studio: Studio, glb: &Glb) -> Studio {
    assert_eq!(studio.drop_model("model.glb", &glb.bytes(), &no_files), [""; 0]);
    studio
}

fn is_green([r, g, b, _]: [u8; 4]) -> bool {
    g > r.saturating_add(30) && g > b.saturating_add(30)
}

#[test]
fn a_model_of_any_size_gives_the_same_framed_picture() {
    let picture_of = |center, side| showing(workbench(), &Glb::cube(center, side, [0.0, 0.6, 0.0])).shot(128);
    let picture = picture_of(0.0, 1.0);
    assert!((0.2..0.6).contains(&share(&picture, is_green)) && is_green(middle(&picture)));
    assert!(
        (0..128)
            .all(|at| [(at, 3), (at, 124), (3, at), (124, at)].iter().all(|&(x, y)| !is_green(picture.pixel(x, y))))
    );
    for (center, side) in [(0.0, 0.002), (6_291_456.0, 4096.0)] {
        assert!(difference(&picture, &picture_of(center, side)).changed < 0.002, "side {side}");
    }
}

#[test]
fn the_stack_works_on_a_model_and_its_long_edges_get_vertices_to_wobble() {
    let mut studio = showing(workbench(), &Glb::cube(0.0, 1.0, [0.1, 0.6, 0.1]));
    let model = studio.session.scene().nodes.last().unwrap().clone();
    let (_, mesh) = &model.meshes[0];
    assert!(
        mesh.triangles
            .iter()
            .map(|&triangle| mesh.corners(triangle))
            .all(|[a, b, c]| [a - b, b - c, c - a].iter().all(|edge| edge.length() < 0.22))
    );

    let on_model = |picture: Image| Image::from_fn(48, 48, |x, y| picture.pixel(40 + x, 40 + y));
    let whole = on_model(studio.shot(128));
    for id in ["brush", "shadow_texture", "luminance_remap"] {
        studio.session.apply(Command::Enable { id: id.into(), is_enabled: false }).unwrap();
        assert!(difference(&whole, &on_model(studio.shot(128))).changed > 0.05, "{id}");
        studio.session.undo();
    }
}

#[test]
fn shadow_colours_are_darker_and_cooler_versions_of_the_models_own() {
    for color in [[0.8, 0.2, 0.02], [0.05, 0.5, 0.1], [0.9, 0.9, 0.9]] {
        let mut studio = showing(workbench(), &Glb::cube(0.0, 1.0, color));
        studio.session.enable_only(&[]).unwrap();
        let [lit, shadow] = [View::Albedo, View::ShadowAlbedo].map(|view| {
            studio.session.display.view = view;
            linear(middle(&studio.shot(16)))
        });
        assert!((0.2..0.65).contains(&(luminance(shadow) / luminance(lit))), "{lit} {shadow}");
        assert!(
            shadow.z / shadow.y > 1.5 * lit.z / lit.y && (shadow.x > shadow.y) == (lit.x > lit.y),
            "{lit} {shadow}"
        );
    }
}

#[test]
fn a_texture_shows_the_right_way_up_and_vertex_colours_multiply_it() {
    let corners = [[0.0, 0.0], [0.0, 1.0], [1.0, 1.0], [0.0, 0.0], [1.0, 1.0], [1.0, 0.0]];
    let mut glb = Glb::of(&corners.map(|[u, v]| [u, -v, 0.0])).colored([1.0; 3]);
    glb.attribute("TEXCOORD_0", &corners);
    glb.attribute("COLOR_0", &[[1.0, 1.0, 0.0]; 6]);
    let texture = Image::from_fn(2, 2, |x, y| [255 * x as u8, 255 * y as u8, 255, 255]);
    glb.json["images"] = json!([{ "bufferView": glb.view(&texture.encode_png().unwrap()), "mimeType": "image/png" }]);
    glb.json["samplers"] = json!([{ "magFilter": 9728 }]);
    glb.json["textures"] = json!([{ "source": 0, "sampler": 0 }]);
    glb.json["materials"][0]["pbrMetallicRoughness"]["baseColorTexture"] = json!({ "index": 0 });
    let mut studio = showing(scene(""), &glb);
    studio.session.display.view = View::Albedo;
    let picture = studio.shot(64);
    let seen = [(24, 22), (40, 22), (24, 42), (40, 42)].map(|(x, y)| picture.pixel(x, y));
    assert_eq!(seen, [[0, 0, 0, 255], [255, 0, 0, 255], [0, 255, 0, 255], [255, 255, 0, 255]]);
}

/// Voxel exporters merge faces like this, which leaves vertices in the middle of longer edges.
#[test]
fn t_junctions_do_not_crack_under_wobble() {
    let quad = |[x0, z0, x1, z1]: [f32; 4]| {
        [[x0, z0], [x0, z1], [x1, z1], [x0, z0], [x1, z1], [x1, z0]].map(|[x, z]| [x, 0.0, z])
    };
    let glb = Glb::of(
        &[[0.0, 0.0, 1.0, 2.0], [1.0, 0.0, 2.0, 0.77], [1.0, 0.77, 2.0, 1.1], [1.0, 1.1, 2.0, 2.0]].map(quad).concat(),
    );
    let black = "fn shade(c: vec3f, s: Surface) -> vec3f { return vec3f(0.0); }";
    let mut studio = showing(scene("backdrop = '#fff'"), &glb)
        .with("black", black)
        .with_built_in("wobble", "noise=Random amount=0.02");
    studio.session.look(Camera { pitch: 90.0, distance: 7.0, ..Camera::default() });
    assert_eq!(share(&studio.shot(256), |[r, ..]| r > 0), 0.0);
}

#[test]
fn a_bad_file_changes_nothing_and_putting_a_model_away_brings_the_scene_back() {
    let mut studio = workbench();
    let (document, picture) = (studio.session.document().clone(), studio.shot(64));
    let error = scumble_studio::scene::Imported::read(b"hello", &no_files, &|_| ()).unwrap_err();
    assert_eq!(error.to_string(), "it is not a glTF model, nor an OBJ; export it as glTF Binary (.glb)");
    assert_eq!(studio.session.document(), &document);

    let mut studio = showing(studio, &Glb::cube(0.0, 1.0, [1.0; 3]));
    assert!(studio.shot(64) != picture);
    studio.session.apply(Command::SetTabModel(None)).unwrap();
    assert!(studio.shot(64) == picture);
}

/// A white sheet facing the camera at a depth, with a material of its own.
fn add_sheet(glb: &mut Glb, depth: f32, material: serde_json::Value) {
    let corners = glb
        .floats(&[[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 0.0], [1.0, 1.0], [0.0, 1.0]].map(|[x, y]| [x, y, depth]));
    glb.json["materials"].as_array_mut().unwrap().push(material);
    let primitive = json!({ "attributes": { "POSITION": corners }, "material": glb.json["materials"].as_array().unwrap().len() - 1 });
    glb.json["meshes"][0]["primitives"].as_array_mut().unwrap().push(primitive);
}

#[test]
fn blended_sheets_mix_from_back_to_front_and_masked_ones_are_all_or_nothing() {
    let color_through = |sheets: &[(f32, &str, [f32; 4])]| {
        let mut glb = Glb::of(&[]).colored([1.0; 3]);
        glb.json["meshes"][0]["primitives"] = json!([]);
        for (depth, mode, color) in sheets {
            add_sheet(
                &mut glb,
                *depth,
                json!({ "alphaMode": mode, "alphaCutoff": 0.3, "pbrMetallicRoughness": { "baseColorFactor": color } }),
            );
        }
        middle(&showing(scene("backdrop = '#00f'"), &glb).with("unlit", UNLIT).shot(32))
    };
    let (red, green) = ((0.02, "BLEND", [1.0, 0.0, 0.0, 0.5]), (0.0, "BLEND", [0.0, 1.0, 0.0, 0.25]));
    assert_color(color_through(&[red, green]), [0.5, 0.125, 0.375]);
    assert_color(color_through(&[green, red]), [0.5, 0.125, 0.375]);
    assert_color(color_through(&[green, (0.02, "BLEND", [1.0, 0.0, 0.0, 1.0])]), [1.0, 0.0, 0.0]);
    assert_color(color_through(&[(0.0, "MASK", [1.0, 0.0, 0.0, 0.4])]), [1.0, 0.0, 0.0]);
    assert_color(color_through(&[(0.0, "MASK", [1.0, 0.0, 0.0, 0.2])]), [0.0, 0.0, 1.0]);
}

#[test]
fn a_mesh_too_large_for_one_buffer_keeps_every_triangle_when_it_is_split() {
    let (_, whole) =
        &scumble_studio::geometry::import_model(&Glb::cube(0.0, 1.0, [1.0; 3]).bytes(), &no_files).unwrap().parts[0];
    let parts = whole.split(5);
    let corners = |mesh: &scumble_studio::geometry::Mesh| {
        mesh.triangles.iter().map(|&triangle| mesh.corners(triangle)).collect::<Vec<_>>()
    };
    assert_eq!(parts.iter().flat_map(corners).collect::<Vec<_>>(), corners(whole));
    assert_eq!(parts.iter().map(|part| part.vertices.len()).collect::<Vec<_>>(), [15, 15, 6]);
}

#[test]
fn an_inverted_hull_outlines_a_model_and_neither_hides_nor_shades_it() {
    let sunlit = "fn light(l: Light, s: Surface) -> vec3f { return s.albedo * l.visibility; }";
    let picture_with = |is_double_sided: bool| {
        let mut glb = Glb::cube(0.0, 1.0, [0.0, 1.0, 0.0]);
        let hull = Glb::corners_of_cube(0.0, -1.1);
        let primitive = json!({ "attributes": { "POSITION": glb.floats(&hull) }, "material": 1 });
        glb.json["meshes"][0]["primitives"].as_array_mut().unwrap().push(primitive);
        let ink =
            json!({ "doubleSided": is_double_sided, "pbrMetallicRoughness": { "baseColorFactor": [0, 0, 0, 1] } });
        glb.json["materials"].as_array_mut().unwrap().push(ink);
        showing(scene("backdrop = '#fff'"), &glb).with("sunlit", sunlit).shot(64)
    };
    let outlined = picture_with(false);
    assert!(
        share(&outlined, |pixel| pixel == [0, 255, 0, 255]) > 0.15
            && share(&outlined, |[_, green, ..]| green == 0) > 0.03
    );
    assert_eq!(share(&picture_with(true), is_green), 0.0);
}

#[test]
fn a_sheet_is_turned_to_show_its_face() {
    for [x, z] in [[1.0, 0.0], [-1.0, 0.0], [0.0, 1.0], [0.6, -0.8]] {
        let sheet = Glb::of(&[[0.0, 0.0, 0.0], [x, 0.0, z], [0.0, 1.0, 0.0]]).colored([0.0, 1.0, 0.0]);
        assert!(share(&showing(scene(""), &sheet).with("unlit", UNLIT).shot(32), is_green) > 0.15, "{x} {z}");
    }
}
