//! `cargo xtask gallery`: the README's loop and pictures, and the splash's stills, as `scumble render` draws them.

use std::fs;

use anyhow::Result;

use crate::shell::{announce, build_tests, built_program, command, root, run};

const TOWN: &str = "target/gallery-town";
const TOWN_CAMERA: &str =
    "camera = { target = [-11, 3, 51], yaw = 188, pitch = 22, distance = 43, lens = 58, aspect = 1.38 }";

const STILL: &str = "--size 800x580";
/// Small enough to come at once on a shared connection, and tall: a narrow picture keeps its width, so cropping this matches it.
const SPLASH: &str = "--size 360x440";
const PICTURES: [(&str, &str, &str); 7] = [
    ("workbench.jpg", "workbench", STILL),
    ("lagoon.jpg", "lagoon", STILL),
    ("grove.jpg", "grove --track docs/gallery/grove.track", STILL),
    ("paper-rooms.jpg", "paper-rooms", STILL),
    ("hillside.jpg", "hillside", STILL),
    ("town.jpg", TOWN, STILL),
    ("loop.gif", "lagoon --track docs/gallery/lagoon.track", "--size 420x240 --time 0.6 --fps 10"),
];

fn scumble(arguments: &str) -> Result<()> {
    run(command(built_program("debug", "scumble")?).args(arguments.split(' ')))
}

pub fn gallery() -> Result<()> {
    build_tests()?;
    _ = fs::remove_dir_all(root().join(TOWN));
    scumble(&format!("new lagoon {TOWN}"))?;
    let project = root().join(TOWN).join("scumble.toml");
    let text = fs::read_to_string(&project)?;
    let lines = text.lines().map(|line| if line.starts_with("camera =") { TOWN_CAMERA } else { line });
    fs::write(project, lines.collect::<Vec<_>>().join("\n"))?;
    for scene in fs::read_dir(root().join("static/scenes"))? {
        let scene = scene?.file_name().display().to_string();
        scumble(&format!("render {scene} {SPLASH} -o static/stills/{scene}.jpg"))?;
    }
    PICTURES.iter().try_for_each(|(name, source, options)| {
        announce(&format!("Rendering docs/gallery/{name}"));
        scumble(&format!("render {source} {options} -o docs/gallery/{name}"))
    })
}
