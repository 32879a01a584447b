//! Models and images in, and frames and exports out.

use std::fs;

use scumble_studio::geometry::Image;
use scumble_studio::scene::pack;
use scumble_tests::UNLIT;
use scumble_tests::pictures::{assert_color, middle};
use serde_json::json;

use crate::{FLOOR, Folder};

const CLOCK: &str = "fn screen(x: Pixel) -> vec3f { return vec3f(fract(seconds()), 0, 0); }";
const TILE: &[u8] = b"mtllib tile.mtl\nv 0 0 0\nv 0 0 1\nv 1 0 1\nv 1 0 0\nusemtl glaze\nf 1 2 3 4";

fn green() -> Vec<u8> {
    Image::from_fn(2, 2, |_, _| [0, 255, 0, 255]).encode_png().unwrap()
}

fn floor_with(technique: &str, others: &[(&str, &[u8])]) -> Folder {
    Folder::with(
        &[&[("floor/scumble.toml", FLOOR.as_bytes()), ("floor/mine.wgsl", technique.as_bytes())], others].concat(),
    )
}

fn names_in(folder: &Folder, inner: &str) -> Vec<String> {
    let mut names: Vec<_> = fs::read_dir(folder.0.path().join(inner))
        .unwrap()
        .map(|entry| entry.unwrap().file_name().into_string().unwrap())
        .collect();
    names.sort();
    names
}

#[test]
fn a_model_opens_as_a_file_a_folder_or_a_zip_and_as_a_prop() {
    let green = green();
    let files: [(&str, &[u8]); 3] = [
        ("art/Tile.OBJ", TILE),
        ("art/tile.mtl", b"newmtl glaze\nmap_Kd C:\\Users\\art\\GLAZE.png"),
        ("art/maps/glaze.png", &green),
    ];
    let zip = pack(&files.into_iter().map(|(name, bytes)| (name.to_owned(), bytes.into())).collect()).unwrap();
    let wrapped = pack(&[("source/art.zip".to_owned(), zip[..].into())].into()).unwrap();
    let folder = floor_with(UNLIT, &[&files[..], &[("art.zip", &zip), ("shop.zip", &wrapped)]].concat());
    for model in ["art/Tile.OBJ", "art", "art.zip", "shop.zip"] {
        assert_eq!(
            folder.json(&format!("inspect {model} --json")),
            json!({ "triangles": 2, "materials": ["glaze"], "warnings": [] })
        );
        assert_eq!(folder.color(&format!("floor --model {model}")), [0, 255, 0, 255]);
    }
    assert_eq!(folder.color("floor --prop art"), [0, 255, 0, 255]);
    assert_eq!(
        folder.run("inspect floor"),
        (1, "error: cannot open floor: it holds no .glb, .gltf or .obj file\n".to_owned())
    );
}

#[test]
fn a_project_says_what_its_props_lack() {
    let project = format!("{FLOOR}props = [{{ file = 'tile.obj' }}]");
    let folder =
        Folder::with(&[("scumble.toml", project.as_bytes()), ("mine.wgsl", UNLIT.as_bytes()), ("tile.obj", TILE)]);
    let (status, said) = folder.run("render . --size 8x8 -o out.png");
    assert!(
        status == 0 && said.starts_with("warning: tile: some colours are left out: it needs the file `tile.mtl`"),
        "{said}"
    );
}

#[test]
fn an_image_goes_on_a_material() {
    let folder = floor_with(UNLIT, &[("green.png", &green())]);
    assert_eq!(folder.color("floor --texture lino.light=green.png"), [0, 255, 0, 255]);
    let (status, said) = folder.run("render floor --texture lina.light=green.png -o out.png");
    assert!(status == 1 && said.contains("did you mean `lino`"), "{said}");
}

#[test]
fn frames_are_numbered_and_a_split_run_gives_the_same_bytes() {
    let folder = floor_with(CLOCK, &[]);
    for (frames, output) in
        [("0..4", "whole/f.png"), ("0..=1", "split/f_####.png"), ("2..4", "split/f_####.png"), ("9..10", "plain")]
    {
        assert_eq!(
            folder.run(&format!("render floor --size 8x8 --time 0.1 --fps 5 --frames {frames} -o {output}")),
            (0, String::new())
        );
    }
    assert_eq!((names_in(&folder, "whole").len(), names_in(&folder, "plain")), (4, vec!["0009.png".to_owned()]));
    for number in 0..4 {
        let [whole, split] =
            ["whole", "split"].map(|run| fs::read(folder.0.path().join(format!("{run}/f_000{number}.png"))).unwrap());
        assert_eq!(whole, split);
        assert_color(middle(&Image::decode(&whole).unwrap()), [0.1 + 0.2 * f64::from(number), 0.0, 0.0]);
    }
    for misuse in [
        "--frames 3..3 -o a.png",
        "--frames 5 -o a.png",
        "--frames 0..2 --fps 0 -o a.png",
        "--fps 60 -o a.gif",
        "--fps 5 -o a.png",
        "--frames 0..2 --blend 3 -o a.gif",
    ] {
        assert_eq!(folder.run(&format!("render floor {misuse}")).0, 2, "{misuse}");
    }
}

#[test]
fn a_gif_with_no_range_is_one_loop_of_the_held_clock() {
    let folder = floor_with("fn screen(x: Pixel) -> vec3f { return vec3f(f32(held_frame()) / 4); }", &[]);
    assert_eq!(folder.run("render floor --size 8x8 -o loop.gif"), (0, String::new()));
    let mut decoder = gif::Decoder::new(fs::File::open(folder.0.path().join("loop.gif")).unwrap()).unwrap();
    let frames = std::iter::from_fn(|| {
        decoder.read_next_frame().unwrap().map(|frame| (frame.palette.as_ref().unwrap()[0], frame.delay))
    });
    assert_eq!(frames.collect::<Vec<_>>(), [0, 137, 188, 225, 255].map(|grey| (grey, 20)));
}

#[test]
fn export_takes_the_stack_options_and_leaves_other_files_alone() {
    let folder = floor_with(UNLIT, &[("out/notes.txt", b"mine"), ("broken.wgsl", b"fn screen(")]);
    let (status, said) = folder
        .run("export floor --only none --add vignette --set vignette.amount=0.125 --add ripples --to hlsl -o out");
    assert!(status == 0 && said.contains("note: `ripples` is exported as WGSL"), "{said}");
    assert_eq!(
        names_in(&folder, "out"),
        ["README.md", "fields", "notes.txt", "scumble.hlsl", "textures", "values.json", "wgsl"]
    );
    let code = fs::read_to_string(folder.0.path().join("out/scumble.hlsl")).unwrap();
    assert!(
        code.contains("Range(0, 1)) = 0.125") && code.contains("void VignetteScreen_float(") && !code.contains("mine")
    );

    assert_eq!(
        [
            folder.run("export floor --add broken.wgsl --to glsl -o other").0,
            folder.run("export floor --to metal -o other").0
        ],
        [1, 2]
    );
    assert!(!folder.0.path().join("other").exists());
}

#[test]
fn help_has_examples_and_shells_get_completions() {
    let folder = Folder::with(&[]);
    for command in ["", "render", "export", "view", "new", "check", "inspect"] {
        assert!(folder.run(&format!("{command} --help")).1.contains(&format!("\n  scumble {command}")), "{command}");
    }
    for shell in ["bash", "zsh", "fish", "powershell"] {
        let (status, script) = folder.run(&format!("completions {shell}"));
        assert!(status == 0 && script.contains("frames") && script.contains("export"), "{shell}");
    }
}
