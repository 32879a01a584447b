//! `list`, `check`, `inspect`, `render` and `new`.

use std::fs;

use scumble_studio::geometry::Image;
use scumble_tests::glb::Glb;
use scumble_tests::pictures::assert_color;
use serde_json::{Value, json};

use crate::{FLOOR, Folder};

const GREY: &str = "struct Params {\n/// @range(0, 1) @default(0.5)\nlevel: f32 }\nfn screen(x: Pixel, p: Params) -> vec3f { return vec3f(p.level); }";
const BROKEN: &str = "// 🎨\nfn screen(x: Pixel) -> vec3f {\n\treturn colour;\n}";

#[test]
fn render_gives_the_same_bytes_within_a_held_frame_and_others_in_the_next() {
    let folder = Folder::with(&[]);
    let [first, same, half_a_day_on, next] =
        ["0.01", "0.19", "43200.01", "0.21"].map(|time| folder.png(&format!("workbench --time {time}")));
    assert!(first == same && first == half_a_day_on && first != next);
    let picture = Image::decode(&first).unwrap();
    assert_eq!((picture.width, picture.height), (96, 64));
}

#[test]
fn only_add_and_set_arrange_the_stack() {
    let halve = b"fn screen(x: Pixel) -> vec3f { return x.color * 0.5; }";
    let folder = Folder::with(&[("my.grey.wgsl", GREY.as_bytes()), ("fx/halve.wgsl", halve)]);
    assert_eq!(folder.color("workbench --only none --add my.grey.wgsl"), [188, 188, 188, 255]);
    assert_color(
        folder.color("workbench --add my.grey.wgsl --add fx/halve.wgsl --add fx/halve.wgsl --set my.grey.level=0.8"),
        [0.2; 3],
    );
    let brushed = folder.png("workbench --only brush --set brush.amount=1");
    assert!(brushed == folder.png("workbench --only none --add brush --set brush.amount=1"));
    assert!(brushed != folder.png("workbench --only none"));
}

#[test]
fn model_texture_view_and_project_folders_reach_the_picture() {
    let magenta = Image::from_fn(2, 2, |_, _| [255, 0, 255, 255]).encode_png().unwrap();
    let project = "\u{feff}version = 1\r\nbackdrop = \"#336699\"\r\n";
    let cube = Glb::cube(0.0, 1.0, [0.0, 0.0, 1.0]).bytes();
    let folder = Folder::with(&[("cube.glb", &cube), ("ink.png", &magenta), ("mine/scumble.toml", project.as_bytes())]);
    assert_eq!(folder.color("mine"), [0x33, 0x66, 0x99, 255]);
    assert_eq!(folder.color("mine/scumble.toml --model cube.glb --view albedo"), [0, 0, 255, 255]);
    let all_strokes = "--only brush --set brush.paint=Plain --set brush.amount=1 --view albedo";
    assert_eq!(
        folder.color(&format!("workbench --model cube.glb --texture brush.strokes=ink.png {all_strokes}")),
        [255, 0, 255, 255]
    );
    // The middle of the picture is the camera, whose materials have brushes of their own.
    assert_eq!(folder.color(&format!("workbench --texture brush.strokes=white {all_strokes}")), [255; 4]);
}

#[test]
fn list_describes_scenes_and_parameters() {
    let folder = Folder::with(&[]);
    let list = folder.json("list --json");
    let find = |items: &Value, key: &str, name: &str| {
        items.as_array().unwrap().iter().find(|item| item[key] == name).unwrap().clone()
    };
    let stack = find(&list["scenes"], "id", "workbench")["stack"].clone();
    assert!(
        ["wobble", "brush", "luminance_remap", "shadow_texture"]
            .iter()
            .all(|id| stack.as_array().unwrap().contains(&json!(id)))
    );
    let strength = find(&find(&list["techniques"], "id", "shadow_texture")["params"], "name", "strength");
    assert_eq!(strength, json!({ "name": "strength", "default": 1.0, "min": 0.0, "max": 1.0 }));
    assert_eq!(find(&list["lessons"], "id", "first-shader")["steps"][2], "dim");
    assert!(folder.run("list").1.contains("Random, Sine, Simplex, Baked"));
}

#[test]
fn inspect_goes_by_content() {
    let image = Image::from_fn(5, 3, |_, _| [0; 4]).encode_png().unwrap();
    let folder = Folder::with(&[("a.GLB", &Glb::cube(0.0, 1.0, [1.0; 3]).bytes()), ("really-png.jpg", &image)]);
    assert_eq!(folder.json("inspect a.GLB --json"), json!({ "triangles": 12, "materials": ["paint"], "warnings": [] }));
    assert_eq!(folder.json("inspect really-png.jpg --json"), json!({ "width": 5, "height": 3 }));
}

#[test]
fn check_reports_every_file_by_line_and_column_with_no_gpu() {
    let folder = Folder::with(&[("good.wgsl", GREY.as_bytes()), ("bad.wgsl", BROKEN.as_bytes())]);
    assert!(folder.command("check good.wgsl").env("WGPU_BACKEND", "none").output().unwrap().status.success());
    let (status, text) = folder.run("check bad.wgsl absent.wgsl good.wgsl");
    assert!(
        status == 1 && text.starts_with("bad.wgsl:3:9: error: ") && text.contains("cannot read absent.wgsl"),
        "{text}"
    );
}

#[test]
fn bad_input_exits_with_1_and_bad_usage_with_2_and_neither_touches_the_output() {
    let escaping = b"version = 1\nmaterials.a.light = '../out.png'";
    let files: [(&str, &[u8]); 4] = [
        ("bad.wgsl", BROKEN.as_bytes()),
        ("junk.glb", b"junk"),
        ("out.png", b"precious"),
        ("p/scumble.toml", escaping),
    ];
    let folder = Folder::with(&files);
    for (arguments, expected, words) in [
        ("workbnech", 1, "did you mean `workbench`?"),
        ("junk.glb", 1, "a model, not a project. Try `scumble render workbench --model junk.glb`"),
        (".", 1, "neither a scene id nor a folder"),
        ("p", 1, "outside the project's folder"),
        ("workbench --add bad.wgsl", 1, "bad.wgsl:3:9"),
        ("workbench --add absent.wgsl", 1, "cannot read absent.wgsl"),
        ("workbench --add wobbel", 1, "did you mean `wobble`?"),
        ("workbench --only brsh", 1, "did you mean `brush`?"),
        ("workbench --set wobble.amont=1", 1, "did you mean `amount`?"),
        ("workbench --set wobble.amount=5", 1, "outside the range 0 to 0.1"),
        ("workbench --model junk.glb", 1, "cannot open junk.glb: it is not a glTF model"),
        ("workbench --texture brush.strokes=junk.glb", 1, "cannot open junk.glb: it is not a PNG"),
        ("workbench --size 99999x10", 1, "pixels a side"),
        ("workbench --size 0x10", 2, "above 0"),
        ("workbench --time nan", 2, "number of seconds"),
        ("workbench --set wobble", 2, "a dot"),
        ("workbench --view xray", 2, "normals"),
    ] {
        let (status, text) = folder.run(&format!("render {arguments} -o out.png"));
        assert!(status == expected && text.contains(words), "{arguments}: {status}, {text}");
    }
    let (status, text) = folder.run("render workbench --size 8x8 -o absent/out.png");
    assert!(status == 1 && text.contains("cannot write absent/out.png"), "{text}");
    assert_eq!(fs::read(folder.0.path().join("out.png")).unwrap(), b"precious");
    assert_eq!(fs::read_dir(folder.0.path()).unwrap().count(), files.len());
}

#[test]
fn new_writes_a_project_that_renders_as_its_scene_does_as_a_folder_and_as_a_file() {
    let folder = Folder::with(&[("taken/notes.txt", b"mine")]);
    assert_eq!([folder.run("new workbench a/bench").0, folder.run("new a/bench bench.scumble").0], [0, 0]);
    let picture = folder.png("workbench --preset moonlit");
    assert!(
        folder.png("a/bench --preset Moonlit") == picture && folder.png("bench.scumble --preset moonlit") == picture
    );

    fs::write(folder.0.path().join("a/bench/brush.wgsl"), BROKEN).unwrap();
    let (status, printed) = folder.run("render a/bench -o out.png");
    assert!(status == 1 && printed.starts_with("a/bench/brush.wgsl:3:9: error"), "{printed}");
    for (arguments, cause) in [
        ("new workbench taken", "not empty"),
        ("new workbench bench.scumble", "exists"),
        ("new bench nowhere", "no scene `bench`"),
    ] {
        let (status, printed) = folder.run(arguments);
        assert!(status == 1 && printed.contains(cause), "{printed}");
    }
    assert!(
        fs::read_dir(folder.0.path().join("taken")).unwrap().count() == 1 && !folder.0.path().join("nowhere").exists()
    );
}

#[test]
fn a_link_renders_as_its_file_does_and_a_cut_one_says_so() {
    let fixture = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/fixtures/version-1-saved");
    let (link, folder) = (
        fs::read_to_string(format!("{fixture}.link")).unwrap(),
        Folder::with(&[("it.scumble", &fs::read(format!("{fixture}.scumble")).unwrap())]),
    );
    assert!(folder.png(&format!("{link} --only dye")) == folder.png("it.scumble --only dye --time 12.8"));
    let (status, printed) = folder.run(&format!("render {} -o out.png", &link[..500]));
    assert!(status == 1 && printed.contains("the link is cut off"), "{printed}");
}

#[test]
fn a_loop_that_never_ends_is_a_warning_from_check_and_from_render() {
    let stuck = "fn screen(x: Pixel) -> vec3f {\n  var i = 0;\n  while i < 4 { }\n  return x.color;\n}";
    let folder = Folder::with(&[("stuck.wgsl", stuck.as_bytes())]);
    for arguments in ["check stuck.wgsl", "render workbench --only none --add stuck.wgsl --size 64x64 -o out.png"] {
        let (status, printed) = folder.run(arguments);
        assert!(
            status == 0 && printed.contains("stuck.wgsl:3:3: warning: this loop would run past the budget"),
            "{printed}"
        );
    }
}

#[test]
fn a_trigger_goes_off_at_time_0_and_a_scene_without_rooms_says_so() {
    let age =
        b"fn screen(pixel: Pixel) -> vec3f { let it = recent_trigger(0u); return vec3f(it.age, -it.position.x, 0.0); }";
    let folder = Folder::with(&[("it/scumble.toml", FLOOR.as_bytes()), ("it/mine.wgsl", age)]);
    assert_eq!(folder.color("it --trigger -1,0,0 --time 0.5"), [188, 255, 0, 255]);
    for (option, cause) in [("--trigger flor", "did you mean `floor`?"), ("--room 2", "the scene has no rooms")] {
        let (status, printed) = folder.run(&format!("render it {option} -o out.png"));
        assert!(status == 1 && printed.contains(cause), "{printed}");
    }
}

#[test]
fn thumbnails_writes_just_those_asked_for() {
    let folder = Folder::with(&[]);
    assert_eq!(folder.run("thumbnails out posterize").0, 0);
    let picture = Image::decode(&fs::read(folder.0.path().join("out/posterize.jpg")).unwrap()).unwrap();
    assert_eq!(
        (picture.width, picture.height, fs::read_dir(folder.0.path().join("out")).unwrap().count()),
        (384, 216, 1)
    );
    assert!(folder.run("thumbnails out posterise").1.contains("did you mean `posterize`?"));
}

#[test]
fn a_track_replays_the_same_way_at_any_rate_and_however_it_was_saved() {
    let text = "scumble track 1\n20 1 0\n1 1 0 jump\n39 0 -1\n";
    let utf16: Vec<u8> =
        format!("\u{feff}{}", text.replace('\n', "\r\n")).encode_utf16().flat_map(u16::to_le_bytes).collect();
    let folder =
        Folder::with(&[("a.track", text.as_bytes()), ("b.track", &utf16), ("bad.track", b"scumble track 1\n5 up")]);
    let scene = "grove --only restoration";
    let end = folder.png(&format!("{scene} --track a.track"));
    assert!(end == folder.png(&format!("{scene} --track b.track --time 1")));
    assert!(end != folder.png(&format!("{scene} --track a.track --time 0.5")));
    for fps in [30, 144] {
        let film = format!(
            "render {scene} --track a.track --size 96x64 --fps {fps} --frames {}..={fps} -o {fps}_#.png",
            fps - 2
        );
        assert_eq!(folder.run(&film).0, 0);
        assert!(end == std::fs::read(folder.0.path().join(format!("{fps}_{fps}.png"))).unwrap(), "{fps}");
    }
    for (arguments, cause) in [
        ("grove --track bad.track", "cannot play bad.track: line 2: expected a number of ticks"),
        ("workbench --track a.track", "a track needs a scene with a terrain or rooms"),
        ("grove --track a.track --time 1e9", "this track can be shown from 0 to 601 s"),
    ] {
        let (status, printed) = folder.run(&format!("render {arguments} -o x.png"));
        assert!(status == 1 && printed.contains(cause), "{printed}");
    }
}

#[test]
fn a_still_can_be_a_jpeg() {
    let folder = Folder::with(&[("scumble.toml", crate::FLOOR.as_bytes()), ("mine.wgsl", GREY.as_bytes())]);
    assert_eq!(folder.run("render . --size 32x16 -o a.JPG").0, 0);
    let bytes = fs::read(folder.0.path().join("a.JPG")).unwrap();
    let (grey, exact) = (Image::decode(&bytes).unwrap().pixel(16, 8), folder.color("."));
    assert!(bytes.starts_with(&[0xff, 0xd8]) && (0..3).all(|channel| grey[channel].abs_diff(exact[channel]) < 3));
    assert_eq!(folder.run("render . --frames 0..2 -o a.jpg").0, 2);
}
