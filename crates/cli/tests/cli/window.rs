//! `scumble view`, on a virtual display whose pixels are a file.

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use crate::{FLOOR, Folder};

/// A slow machine is not a hung one.
const PATIENCE: Duration = Duration::from_secs(180);

struct Window {
    folder: Folder,
    display: String,
    /// The viewer, then the display.
    children: [Child; 2],
}

impl Drop for Window {
    fn drop(&mut self) {
        for child in &self.children {
            // A display that is killed outright leaves its lock behind.
            _ = Command::new("kill").arg(child.id().to_string()).status();
        }
        self.children.iter_mut().for_each(|child| _ = child.wait());
    }
}

impl Window {
    fn on(technique: &str) -> Self {
        let folder =
            Folder::with(&[("floor/scumble.toml", FLOOR.as_bytes()), ("floor/mine.wgsl", technique.as_bytes())]);
        let mut server = Command::new("Xvfb");
        server.args("-displayfd 1 -nolisten tcp -screen 0 200x200x24 -fbdir".split(' ')).arg(folder.0.path());
        let mut server = server.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().expect("the tests need Xvfb");
        let display = format!(":{}", BufReader::new(server.stdout.take().unwrap()).lines().next().unwrap().unwrap());
        let log = fs::File::create(folder.0.path().join("log")).unwrap();
        let viewer = folder.command("view floor --size 200x200").env("DISPLAY", &display).stderr(log).spawn().unwrap();
        Self { folder, display, children: [viewer, server] }
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.folder.0.path().join(name)).unwrap()
    }

    /// As many editors save: a new file is renamed over the old.
    fn save(&self, name: &str, text: &str) {
        let [aside, path] = ["~", ""].map(|end| self.folder.0.path().join(format!("floor/{name}{end}")));
        fs::write(&aside, text).and_then(|()| fs::rename(aside, path)).unwrap();
    }

    fn input(&self, words: &str) {
        assert!(
            Command::new("xdotool")
                .args(words.split(' '))
                .env("DISPLAY", &self.display)
                .status()
                .expect("the tests need xdotool")
                .success()
        );
    }

    /// Presses Tab until the title names a tool.
    fn take_up(&self, tool: &str) {
        self.input("search --name Scumble windowfocus --sync");
        let title = || {
            let mut ask = Command::new("xdotool");
            let output =
                ask.args(["search", "--name", "Scumble", "getwindowname"]).env("DISPLAY", &self.display).output();
            String::from_utf8(output.unwrap().stdout).unwrap()
        };
        self.wait_until(|window| {
            let before = title();
            if !before.contains(tool) {
                window.input("key Tab");
                window.wait_until(|_| title() != before);
            }
            before.contains(tool)
        });
    }

    /// The file ends with the screen's rows, in blue, green, red and a spare byte.
    fn color_at(&self, x: usize, y: usize) -> [u8; 3] {
        let file = fs::read(self.folder.0.path().join("Xvfb_screen0")).unwrap();
        let at = file.len() - 4 * 200 * 200 + 4 * (200 * y + x);
        [file[at + 2], file[at + 1], file[at]]
    }

    #[track_caller]
    fn wait_until(&self, is_so: impl Fn(&Self) -> bool) {
        let start = Instant::now();
        while !is_so(self) {
            assert!(
                start.elapsed() < PATIENCE,
                "the middle is {:?}, and it printed: {}",
                self.color_at(100, 100),
                self.read("log")
            );
            std::thread::sleep(Duration::from_millis(30));
        }
    }

    #[track_caller]
    fn wait_for(&self, color: [u8; 3]) {
        self.wait_until(|window| window.color_at(100, 100) == color);
    }
}

fn screen(color: &str) -> String {
    format!("fn screen(x: Pixel) -> vec3f {{\n    return {color};\n}}")
}

#[test]
fn saving_changes_the_window_and_a_mistake_keeps_the_last_good_picture() {
    let window = Window::on(&screen("vec3f(0.5)"));
    window.wait_for([188; 3]);
    window.save("mine.wgsl", &screen("vec3f(0, 1, 0)"));
    window.wait_for([0, 255, 0]);

    window.save("mine.wgsl", &screen("colour"));
    window.wait_until(|window| window.read("log").contains("floor/mine.wgsl:2:12: error"));
    window.save("scumble.toml", &FLOOR.replace("area.size", "aera.size"));
    window.wait_until(|window| window.read("log").contains("floor/scumble.toml:3:1: error"));
    assert_eq!(window.color_at(100, 100), [0, 255, 0]);

    window.save("scumble.toml", &FLOOR.replace("#ff0000", "#0000ff"));
    fs::write(window.folder.0.path().join("floor/mine.wgsl"), scumble_tests::UNLIT).unwrap();
    window.wait_for([0, 0, 255]);
}

#[test]
fn dragging_paints_and_orbits_and_both_outlast_a_reload_and_can_be_saved() {
    let paint = |color: &str| {
        format!(
            "//! @field(wet, size = 64, painted)
            fn simulate(c: Cell) -> vec4f {{ return max(c.value, vec4f(f32(c.brush.is_down && distance_to_brush(c.brush, c.position) < 1))); }}
            fn light(l: Light, s: Surface) -> vec3f {{ return mix(s.albedo, {color}, round(field_at(wet, s.position).r)); }}"
        )
    };
    let window = Window::on(&paint("vec3f(1)"));
    window.wait_for([255, 0, 0]);
    window.input("mousemove 160 100 mousedown 1");
    window.wait_until(|window| window.color_at(160, 100) == [255; 3]);
    // A drag of 0.6 picture heights is a quarter turn.
    window.input("mouseup 1 mousemove 10 20 mousedown 3 mousemove 130 20 mouseup 3");
    window.wait_until(|window| {
        window.color_at(160, 100) == [255, 0, 0] && [40, 160].iter().any(|&y| window.color_at(100, y) == [255; 3])
    });

    window.save("mine.wgsl", &paint("vec3f(0, 1, 0)"));
    window.save("scumble.toml", &FLOOR.replace("#ff0000", "#0000ff"));
    window.wait_until(|window| {
        window.color_at(160, 100) == [0, 0, 255] && [40, 160].iter().any(|&y| window.color_at(100, y) == [0, 255, 0])
    });
    window.input("search --name Scumble windowfocus --sync");
    window.input("key ctrl+s");
    window.wait_until(|window| {
        ["recorded = [", "yaw = -90"].iter().all(|words| window.read("floor/scumble.toml").contains(words))
    });
}

#[test]
fn the_build_tool_places_assets_that_can_be_undone_and_saved() {
    let window = Window::on(scumble_tests::UNLIT);
    window.wait_for([255, 0, 0]);
    window.take_up("Build: assets");
    let times_said = |word: &str| window.read("log").matches(word).count();
    for (count, (input, is_placed)) in
        [("mousemove 100 100 click 1", true), ("key ctrl+z", false), ("key ctrl+y", true)].into_iter().enumerate()
    {
        window.input(input);
        window.input("key ctrl+s");
        window.wait_until(|_| times_said("Saved") > count);
        // Once it has seen this file, it has seen its own save too, which must not cost it its history.
        window.save("mine.wgsl", scumble_tests::UNLIT);
        window.wait_until(|_| times_said("Reloaded") > count);
        assert_eq!(window.read("floor/scumble.toml").contains("placed"), is_placed, "{input}");
    }
}

#[test]
fn the_explore_tool_brings_the_mascot_which_walks_and_leaves_with_it() {
    let window = Window::on(
        "fn light(l: Light, s: Surface) -> vec3f { return select(vec3f(1, 0, 0), vec3f(0, 1, step(4, s.position.x)), s.position.y > 0.2); }",
    );
    window.wait_for([255, 0, 0]);
    window.save(
        "scumble.toml",
        &FLOOR.replace("shape.plane.size = 30", "shape.terrain = { size = 30, middle = 30, cell = 2 }"),
    );
    window.wait_until(|window| window.read("log").contains("Reloaded"));
    // Only the mascot stands above the ground. It is green, and cyan once it is 4 metres to the right.
    let shows = |window: &Window, color| (80..120).any(|x| window.color_at(x, 100) == color);
    window.take_up("Explore");
    window.wait_until(|window| shows(window, [0, 255, 0]));
    window.input("keydown d");
    window.wait_until(|window| shows(window, [0, 255, 255]));
    window.input("keyup d key Tab");
    window.wait_until(|window| (0..200).all(|x| window.color_at(x, 100) == [255, 0, 0]));
}

#[test]
fn with_no_display_it_says_so() {
    let output = Folder::with(&[]).command("view workbench").env_remove("DISPLAY").output().unwrap();
    assert_eq!(
        (output.status.code(), &output.stderr[..]),
        (Some(1), &b"error: cannot open a window: there is no display\n"[..])
    );
}
