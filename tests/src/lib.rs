//! What the native tests share. They drive the real studio and read real pixels; with no adapter they fail.

pub mod glb;
pub mod pictures;
pub mod play;
pub mod rooms;
pub mod sets;
pub mod worlds;

use std::sync::LazyLock;

use scumble_studio::geometry::Image;
use scumble_studio::scene::{Document, Files, PROJECT_FILE, load_project};
use scumble_studio::{Gpu, Studio, catalogue};

static GPU: LazyLock<Gpu> =
    LazyLock::new(|| pollster::block_on(Gpu::headless()).expect("the tests need a graphics adapter"));

/// Looks straight down on a square 10 metres wide, with +X to the right and +Z down.
pub const FROM_ABOVE: &str = "camera = { pitch = 90, distance = 1000, lens = 0.572953 }";

pub fn gpu() -> &'static Gpu {
    &GPU
}

/// The files of a folder in `tests/fixtures`.
pub fn fixture(name: &str) -> Files {
    let folder = std::fs::read_dir(format!("{}/fixtures/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap();
    let file = |entry: std::fs::DirEntry| {
        (entry.file_name().into_string().unwrap(), std::fs::read(entry.path()).unwrap().into())
    };
    folder.map(|entry| file(entry.unwrap())).collect()
}

pub fn studio_for(document: Document) -> Studio {
    Studio::new(&GPU, document)
}

pub fn workbench() -> Studio {
    studio_for(catalogue::scene("workbench").unwrap())
}

/// A studio on a project given as the text of its scumble.toml, less the version.
pub fn scene(text: &str) -> Studio {
    let read = |name: &str| {
        if name == PROJECT_FILE { Ok(format!("version = 1\n{text}").into_bytes()) } else { Err("absent".to_owned()) }
    };
    studio_for(load_project(&read, &catalogue::techniques()).unwrap_or_else(|error| panic!("{error}")))
}

/// A sunlit floor of one colour that fills the picture.
pub fn swatch(color: &str) -> Studio {
    scene(&format!(
        r##"{FROM_ABOVE}
        materials.paint = {{ light = "{color}", shadow = "#0000ff" }}
        objects = [{{ name = "floor", material = "paint", edge_length = 50, parts = [{{ shape.plane.size = 30 }}] }}]"##
    ))
}

/// A `light` hook that shows albedo as it is.
pub const UNLIT: &str = "fn light(l: Light, s: Surface) -> vec3f { return s.albedo; }";

pub trait Bench {
    /// Adds a technique that must compile.
    fn with(self, id: &str, text: &str) -> Self;
    /// Adds a built-in technique, with settings such as `"amount=0.1 noise=Sine"`.
    fn with_built_in(self, id: &str, settings: &str) -> Self;
    fn tune(&mut self, id: &str, settings: &str) -> &mut Self;
    fn at(&mut self, seconds: f64) -> &mut Self;
    /// A square picture.
    fn shot(&mut self, side: u32) -> Image;
}

impl Bench for Studio {
    fn with(mut self, id: &str, text: &str) -> Self {
        let id = self.add(id, text).unwrap();
        pollster::block_on(self.build()).unwrap();
        assert_eq!(self.diagnostic(&id), None);
        self
    }

    fn with_built_in(mut self, id: &str, settings: &str) -> Self {
        let id = self.add_built_in(id).unwrap();
        self.tune(&id, settings);
        self
    }

    fn tune(&mut self, id: &str, settings: &str) -> &mut Self {
        for (name, value) in settings.split_whitespace().map(|setting| setting.split_once('=').unwrap()) {
            self.set(id, name, value, None).unwrap();
        }
        self
    }

    fn at(&mut self, seconds: f64) -> &mut Self {
        self.clock.seconds = seconds;
        self
    }

    fn shot(&mut self, side: u32) -> Image {
        pollster::block_on(self.capture([side; 2].into())).unwrap()
    }
}

/// For properties: quick, and the same cases on every run.
#[macro_export]
macro_rules! seeded {
    ($cases:expr) => {
        proptest::test_runner::Config {
            cases: $cases,
            rng_seed: proptest::test_runner::RngSeed::Fixed(1),
            failure_persistence: None,
            ..Default::default()
        }
    };
}

/// Splits a text that has « and » round a part of it into the plain text and that part's span.
pub fn unmark(marked: &str) -> (String, std::ops::Range<usize>) {
    let (start, end) = (marked.find('«').expect("no «"), marked.find('»').expect("no »"));
    (marked.replace(['«', '»'], ""), start..end - '«'.len_utf8())
}
