//! OBJ and MTL files, and finding the files that a model names.

use glam::{Vec2, Vec3, vec2};
use proptest::prelude::*;
use scumble_studio::geometry::{Image, Mesh, Model, Wrap, import_model};
use scumble_studio::scene::{Decoders, main_model};
use scumble_tests::glb::no_files;
use scumble_tests::seeded;

const SQUARE: &str = "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\n";

fn import(text: &str, files: &[(&str, &[u8])]) -> Model {
    let read = |name: &str| {
        files.iter().find(|(known, _)| *known == name).map(|(_, bytes)| bytes.to_vec()).ok_or("absent".to_owned())
    };
    import_model(text.as_bytes(), &read).unwrap()
}

/// Each triangle's area as seen from +Z, which is below 0 if it faces away.
fn areas(mesh: &Mesh) -> Vec<f32> {
    mesh.triangles
        .iter()
        .map(|&triangle| mesh.corners(triangle))
        .map(|[a, b, c]| (b - a).cross(c - a).z / 2.0)
        .collect()
}

#[test]
fn a_file_reads_the_same_however_it_was_saved() {
    let plain = format!("{SQUARE}f 1 2 3 4\n");
    let utf16: Vec<u8> = format!("\u{feff}{plain}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let latin = [b"# caf\xe9\n", plain.as_bytes()].concat();
    let others = [
        plain.replace('\n', "\r\n"),
        plain.replace('\n', "\r"),
        plain.replace(' ', " \t"),
        plain.replace("1 0 0", "1,0 0,0 0,0"),
        format!("\u{feff}{SQUARE}f -4 -3 \\\r\n -2 -1 # a square"),
        format!("o thing\n{SQUARE}g side\ns off\nf 1// 2// 3// 4//"),
        "v 6378000.1 0 0\nv 6378000.2 0 0\nv 6378000.2 0.1 0\nv 6378000.1 0.1 0\nf 1 2 3 4".to_owned(),
    ];
    let expected = import(&plain, &[]).parts.remove(0).1;
    for bytes in others.map(String::into_bytes).into_iter().chain([utf16, latin]) {
        let (_, mesh) = &import_model(&bytes, &no_files).unwrap().parts[0];
        let is_same =
            mesh.vertices.iter().zip(&expected.vertices).all(|(a, b)| a.position.abs_diff_eq(b.position, 1e-6));
        assert!(is_same && mesh.triangles == expected.triangles, "{}", String::from_utf8_lossy(&bytes));
    }
}

#[test]
fn a_face_without_normals_gets_its_own_and_gentle_bends_are_smoothed() {
    let mixed = import(&format!("{SQUARE}vn 1 0 0\nf 1//1 2//1 3//1\nf 1 3 4"), &[]).parts.remove(0).1;
    assert_eq!(
        mixed.triangles.iter().map(|triangle| mixed.vertices[triangle[0] as usize].normal).collect::<Vec<_>>(),
        [Vec3::X, Vec3::Z]
    );
    for (rise, is_smooth) in [(0.2, true), (2.0, false)] {
        let roof = format!("v -1 0 0\nv 0 0 {rise}\nv 0 1 {rise}\nv -1 1 0\nv 1 0 0\nv 1 1 0\nf 1 2 3 4\nf 2 5 6 3");
        let mesh = import(&roof, &[]).parts.remove(0).1;
        let mut ridge = mesh.vertices.iter().filter(|vertex| vertex.position.x == 0.0);
        assert!(ridge.all(|vertex| vertex.normal.abs_diff_eq(Vec3::Z, 1e-5) == is_smooth), "{rise}");
    }
}

#[test]
fn materials_textures_and_vertex_colours_arrive() {
    let wood = Image::from_fn(1, 1, |_, _| [1, 2, 3, 255]).encode_png().unwrap();
    let holes = Image::from_fn(2, 1, |x, _| [255 * x as u8; 4]).encode_png().unwrap();
    let mtl = b"newmtl old oak\nKd 0 0 0\nmap_Kd -s 2 2 1 -o 0.5 0 -clamp on maps\\old oak.png\n\
                newmtl glass\nKd 0.5 0.5 1\nd 0.25\nnewmtl leaf\nmap_d -o 0 0 0 01 holes.png # cut by hand\nnewmtl bare\nKd 1 0 0\nmap_Kd gone.jpg";
    let faces =
        ["old oak", "glass", "leaf", "bare", "unknown"].map(|name| format!("usemtl {name}\nf 1/1 2/1 5/1\n")).concat();
    let model = import(
        &format!("mtllib absent.mtl my\\ paints.mtl\n{SQUARE}v 0 1 0 1 0.5 0\nvt 0.25 0.125\n{faces}"),
        &[("my paints.mtl", mtl), ("maps/old oak.png", &wood), ("01 holes.png", &holes)],
    );
    let [(oak, mesh), (glass, _), (leaf, _), (bare, _), (unknown, _)] = &model.parts[..] else {
        panic!("{:?}", model.parts.len())
    };
    assert_eq!(
        (oak.light.color, oak.light.image.as_ref().unwrap().pixels[0], oak.wrap),
        (Vec3::ONE, [1, 2, 3, 255], [Wrap::Clamp; 2])
    );
    assert_eq!(mesh.vertices[0].uv, vec2(1.0, 0.75));
    assert!(
        Vec3::from_slice(&mesh.vertices[2].color).abs_diff_eq([1.0, 0.214, 0.0].into(), 1e-3)
            && mesh.vertices[0].color == [1.0; 4]
    );
    assert!(glass.opacity == Some(0.25) && glass.light.color.abs_diff_eq([0.214, 0.214, 1.0].into(), 1e-3));
    assert_eq!((leaf.alpha_cutoff, leaf.light.image.as_ref().unwrap().pixels[0][3]), (0.5, 0));
    assert_eq!((bare.light.color, unknown.light.color), (Vec3::X, Vec3::ONE));
    assert_eq!(
        model.warnings,
        [
            "some colours are left out: it needs the file `absent.mtl`: absent",
            "no MTL file describes `unknown`, so it is white",
            "the texture of `bare` is left out: it needs the file `gone.jpg`: absent",
        ]
    );
}

#[test]
fn zbrush_polypaint_colours_the_vertices() {
    let mesh =
        import(&format!("{SQUARE}#MRGB ffff0000ff00ff00\n#MRGB ff0000ffff000000\nf 1 2 3 4"), &[]).parts.remove(0).1;
    let colors: Vec<Vec3> = mesh.vertices.iter().map(|vertex| Vec3::from_slice(&vertex.color).round()).collect();
    assert_eq!(colors, [Vec3::X, Vec3::Y, Vec3::Z, Vec3::ZERO]);
}

#[test]
fn a_bad_file_is_refused_with_its_line() {
    let cases = [
        (format!("{SQUARE}f 1 2 9"), "line 5: a face uses vertex 9 of 4"),
        (format!("{SQUARE}v 1 two 3\nf 1 2 3"), "line 5: expected numbers after `v`"),
        (format!("{SQUARE}v nan 0 0\nf 1 2 5"), "not a finite number"),
        (format!("{SQUARE}l 1 2"), "no triangles"),
        (format!("{SQUARE}{}", format!("f{}\n", " 1".repeat(10_002)).repeat(301)), "limit of 3000000 triangles"),
    ];
    for (text, cause) in cases {
        let message = import_model(text.as_bytes(), &no_files).unwrap_err().to_string();
        assert!(message.contains(cause), "`{message}` does not say `{cause}`");
    }
}

#[test]
fn a_models_files_are_found_wherever_its_author_kept_them() {
    let paths = [
        "__MACOSX/fox/._fox.glb",
        "fox/source/Fox.OBJ",
        "fox/source/old/fox.glb",
        "fox/textures/fur.png",
        "fox/source/Eye.PNG",
        "wolf/eye.png",
    ];
    assert_eq!(main_model(paths), Some("fox/source/Fox.OBJ"));
    for (name, found) in [
        ("../textures/fur.png", Some(3)),
        ("C:/Users/art/fur.png", Some(3)),
        ("eye.png", Some(4)),
        ("../../wolf/eye.png", Some(5)),
        ("fur.tga", Some(3)),
        ("fur.bin", None),
        ("ur.png", None),
    ] {
        assert_eq!(Decoders::ALL.locate(paths, "fox/source/Fox.OBJ", name), found.map(|index| paths[index]), "{name}");
    }
}

proptest! {
    #![proptest_config(seeded!(300))]

    #[test]
    fn a_concave_face_is_covered_once_and_keeps_its_side(radii in prop::collection::vec(0.1..1.0_f32, 4..40), first: prop::sample::Index, is_reversed: bool) {
        let turn = std::f32::consts::TAU / radii.len() as f32 * if is_reversed { -1.0 } else { 1.0 };
        let mut points: Vec<Vec2> = (0_u8..).zip(&radii).map(|(step, radius)| Vec2::from_angle(turn * f32::from(step)) * radius).collect();
        points.rotate_left(first.index(radii.len()));
        let vertices: String = points.iter().map(|point| format!("v {} {} 0\n", point.x, point.y)).collect();
        let face: String = (1..=points.len()).map(|number| format!(" {number}")).collect();
        let areas = areas(&import(&format!("{vertices}f{face}"), &[]).parts[0].1);

        let size = (points.iter().copied().fold(Vec2::MIN, Vec2::max) - points.iter().copied().fold(Vec2::MAX, Vec2::min)).max_element();
        let shoelace: f32 = points.iter().zip(points.iter().cycle().skip(1)).map(|(a, b)| a.perp_dot(*b) / 2.0 / size / size).sum();
        prop_assert!((areas.iter().sum::<f32>() - shoelace).abs() < 1e-4 && areas.iter().all(|area| area * shoelace.signum() > -1e-6));
    }

    #[test]
    fn any_words_are_refused_or_sound(words in prop::collection::vec(prop::sample::select(vec![
        "\nv", "\nvt", "\nvn", "\nf", "\nf 1 2", "\nusemtl", "\nmtllib", "\nnewmtl", "\nmap_Kd", "\nKd", "-s", "1", "-1", "3", "0", "2/1/1", "4//9", "1e999", "é", "#", "\\",
    ]), 0..30)) {
        let text = format!("{SQUARE}{}", words.join(" "));
        for (_, mesh) in import_model(text.as_bytes(), &|_| Ok(text.clone().into_bytes())).map(|model| model.parts).unwrap_or_default() {
            prop_assert!(mesh.triangles.iter().flat_map(|&triangle| mesh.corners(triangle)).all(|at| at.abs().max_element() <= 0.5001));
        }
    }
}

fn material_of(lines: &str, files: &[(&str, &[u8])]) -> scumble_studio::geometry::Material {
    let (text, library) =
        (format!("mtllib a.mtl\n{SQUARE}vt 0 0\nusemtl a\nf 1/1 2/1 3/1"), format!("newmtl a\n{lines}"));
    import(&text, &[files, &[("a.mtl", library.as_bytes())]].concat()).parts.remove(0).0
}

#[test]
fn a_colour_reads_the_same_in_bytes_and_with_commas() {
    let plain = material_of("Kd 0.8 0.25 0.1", &[]).light.color;
    assert!(plain.abs_diff_eq(Vec3::new(0.6038, 0.0509, 0.01), 1e-3));
    for line in ["Kd 0.8, 0.25, 0.1", "Kd 0,8 0,25 0,1", "Kd 0.8,0.25,0.1"] {
        assert_eq!(material_of(line, &[]).light.color, plain, "{line}");
    }
    let in_bytes = material_of("Kd 204 64 26", &[]).light.color;
    assert!(in_bytes.abs_diff_eq(plain, 1e-3), "{in_bytes}");
}

#[test]
fn a_mask_is_read_from_its_alpha_if_it_has_any_and_else_from_its_grey() {
    let green = Image::from_fn(2, 1, |_, _| [0, 255, 0, 255]).encode_png().unwrap();
    for texels in [[[255, 255, 255, 0], [255; 4]], [[0, 0, 0, 255], [255; 4]], [[0; 4], [0, 0, 0, 255]]] {
        let mask = Image::from_fn(2, 1, |x, _| texels[x as usize]).encode_png().unwrap();
        let material = material_of("map_Kd green.png\nmap_d mask.png", &[("green.png", &green), ("mask.png", &mask)]);
        let alphas: Vec<u8> = material.light.image.unwrap().pixels.iter().map(|texel| texel[3]).collect();
        assert_eq!(alphas, [0, 255], "{texels:?}");
    }
}

#[test]
fn an_accent_matches_however_a_system_writes_it() {
    let [composed, decomposed] = ["Écorce.png", "E\u{301}corce.png"];
    for [stored, named] in [[composed, decomposed], [decomposed, composed]] {
        assert_eq!(Decoders::ALL.locate(["other.png", stored], "tree.obj", named), Some(stored));
    }
}

#[test]
fn several_missing_textures_are_listed_in_one_warning() {
    let obj = "mtllib a.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nusemtl a\nf 1/1 2/1 3/1\nusemtl b\nf 3/1 2/1 1/1";
    let read = |name: &str| match name {
        "a.mtl" => Ok(b"newmtl a\nmap_Kd bark.png\nnewmtl b\nmap_Kd leaf.png".to_vec()),
        _ => Err("absent".to_owned()),
    };
    let model = scumble_studio::scene::Imported::read(obj.as_bytes(), &read, &|_| ()).unwrap();
    assert_eq!(model.warnings, ["2 textures are left out, because these files are missing: `bark.png`, `leaf.png`"]);
}

#[test]
fn the_limit_on_materials_counts_names_and_not_uses() {
    let using = |count: usize| (0..count).map(|number| format!("usemtl m{number}\n")).collect::<String>();
    assert_eq!(import(&format!("{SQUARE}{}usemtl m0\nf 1 2 3\n", using(4096)), &[]).parts[0].0.name, "m0");
    let error = import_model(format!("{SQUARE}{}f 1 2 3\n", using(4097)).as_bytes(), &no_files).unwrap_err();
    assert!(error.to_string().contains("4096"), "{error}");
}
