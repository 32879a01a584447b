//! Runs the real binary in an empty folder.

mod art;
mod commands;
#[cfg(unix)]
mod files;
mod teaching;
#[cfg(target_os = "linux")]
mod window;

use std::fs;
use std::process::Command;

use scumble_studio::geometry::Image;
use scumble_tests::pictures::middle;
use serde_json::Value;

/// A red floor seen from above, 10 metres from top to bottom, under the technique `mine`.
const FLOOR: &str = r##"version = 1
camera = { pitch = 90, distance = 20, lens = 28.07 }
area.size = 16
strokes = []
stack = [{ technique = "mine" }]
materials.lino = { light = "#ff0000" }
objects = [{ name = "floor", kind = "ground", material = "lino", parts = [{ shape.plane.size = 30 }] }]
"##;

pub struct Folder(pub tempfile::TempDir);

impl Folder {
    pub fn with(files: &[(&str, &[u8])]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        for (name, bytes) in files {
            fs::create_dir_all(folder.path().join(name).parent().unwrap()).unwrap();
            fs::write(folder.path().join(name), bytes).unwrap();
        }
        Self(folder)
    }

    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_scumble"));
        command.current_dir(self.0.path()).args(arguments.split_whitespace());
        command
    }

    /// The exit status, and everything printed.
    pub fn run(&self, arguments: &str) -> (i32, String) {
        let output = self.command(arguments).output().unwrap();
        (output.status.code().unwrap(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
    }

    pub fn json(&self, arguments: &str) -> Value {
        serde_json::from_str(&self.run(arguments).1).unwrap()
    }

    pub fn png(&self, arguments: &str) -> Vec<u8> {
        assert_eq!(self.run(&format!("render {arguments} --size 96x64 -o out.png")), (0, String::new()));
        fs::read(self.0.path().join("out.png")).unwrap()
    }

    pub fn color(&self, arguments: &str) -> [u8; 4] {
        middle(&Image::decode(&self.png(arguments)).unwrap())
    }
}
