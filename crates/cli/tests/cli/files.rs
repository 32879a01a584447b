//! What the command line leaves on the disk, however it ends.

use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::process::{Command, Stdio};

use scumble_studio::geometry::Image;
use scumble_studio::scene::{Files, pack};

use crate::{FLOOR, Folder};

const PLAIN: &[u8] = b"fn light(l: Light, s: Surface) -> vec3f { return s.albedo; }";

fn floor() -> Folder {
    Folder::with(&[("p/scumble.toml", FLOOR.as_bytes()), ("p/mine.wgsl", PLAIN)])
}

#[test]
fn a_private_file_stays_private_when_it_is_replaced() {
    let folder = floor();
    for (arguments, name) in
        [("render p --size 8x8 -o out.png", "out.png"), ("export p --to wgsl -o out", "out/values.json")]
    {
        let path = folder.0.path().join(name);
        assert_eq!(folder.run(arguments).0, 0);
        fs::set_permissions(&path, Permissions::from_mode(0o600)).unwrap();
        assert_eq!(folder.run(arguments).0, 0);
        assert_eq!(path.metadata().unwrap().permissions().mode() & 0o777, 0o600, "{name}");
    }
}

#[test]
fn ctrl_c_leaves_nothing_behind() {
    let folder = floor();
    let out = folder.0.path().join("out");
    fs::create_dir(&out).unwrap();
    let mut child = folder.command("render p --size 64x64 --frames 0..100000 -o out/loop.gif").spawn().unwrap();
    while out.read_dir().unwrap().next().is_none() {
        assert!(child.try_wait().unwrap().is_none());
        std::thread::sleep(std::time::Duration::from_millis(20));
    }
    Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap();
    assert_eq!((child.wait().unwrap().code(), out.read_dir().unwrap().count()), (Some(130), 0));

    // A power cut leaves no chance to tidy.
    fs::write(out.join(".scumble-left"), "").unwrap();
    assert_eq!(folder.run("new p out").0, 0);
}

#[test]
fn nothing_fails_because_nobody_reads_its_warnings() {
    let (folder, arguments) = (floor(), "render p --add idle.wgsl --size 8x8 -o out.png");
    let idle = "//! @applies(absent)\nfn surface(s: Surface) -> Surface { return s; }";
    fs::write(folder.0.path().join("idle.wgsl"), idle).unwrap();
    assert!(folder.run(arguments).1.starts_with("warning:"));
    for (arguments, status) in [(arguments, 0), ("render absent -o out.png", 1)] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        assert_eq!(folder.command(arguments).stderr(Stdio::from(writer)).status().unwrap().code(), Some(status));
    }
}

#[test]
fn a_project_opens_as_a_folder_whatever_its_images_are_called() {
    let green = Image::from_fn(2, 2, |_, _| [0, 255, 0, 255]).encode_png().unwrap();
    for [named, stored] in [["shot 10:30.png"; 2], ["\u{c9}corce.png", "E\u{301}corce.png"], ["bark.png", "Bark.PNG"]] {
        let manifest = FLOOR.replace("#ff0000", named);
        let files = [("scumble.toml", manifest.as_bytes()), ("mine.wgsl", PLAIN), (stored, &green)];
        let zipped: Files = files.iter().map(|(name, bytes)| ((*name).to_owned(), (*bytes).into())).collect();
        let folder = Folder::with(&[&files[..], &[("zipped.scumble", &pack(&zipped).unwrap())]].concat());
        assert_eq!(
            (folder.run("new . from-folder").0, folder.run("new zipped.scumble from-file").0),
            (0, 0),
            "{named}"
        );
        for source in [".", "from-folder", "from-file"] {
            assert_eq!(folder.color(source), [0, 255, 0, 255], "{named} in {source}");
        }
    }
}
