//! What the native tests share. They drive the real studio and read real pixels; with no adapter they fail.

pub mod glb;
pub mod pictures;
pub mod play;
pub mod rooms;
pub mod sets;
pub mod worlds;

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock, OnceLock};

use scumble_studio::geometry::{Image, ReadFile, instance_mesh};
use scumble_studio::scene::{Command, Decoders, Document, Files, Imported, Node, PROJECT_FILE, ProjectError, Source};
use scumble_studio::{
    Error, Gpu, ImageFile, ImageSlot, Key, Project, Session, Studio, ToolKind, Toolbox, catalogue, scene,
};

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

pub fn studio_for(project: impl Into<Project>) -> Studio {
    Studio::new(&GPU, Session::new(project))
}

/// A built-in scene. Each is loaded once, for all the tests.
pub fn built_in(id: &str) -> Project {
    static LOADED: LazyLock<BTreeMap<&str, OnceLock<Project>>> =
        LazyLock::new(|| catalogue::scene_ids().into_iter().map(|id| (id, OnceLock::new())).collect());
    LOADED[id].get_or_init(|| Project::built_in(id).unwrap()).clone()
}

/// A project in which a technique with a mistake is an error.
pub fn load(read_file: ReadFile) -> Result<Document, ProjectError> {
    Decoders::ALL.load(read_file, &catalogue::techniques()).map(|loaded| loaded.document)
}

/// Opens a project with every importer, and nothing read ahead.
pub fn open(files: &Files, checked: &[Source]) -> Result<Project, Error> {
    Project::open(files, checked, Default::default(), Decoders::ALL)
}

pub fn read_from(files: &Files) -> impl Fn(&str) -> Result<Vec<u8>, String> {
    Decoders::ALL.read_from(files)
}

pub fn workbench() -> Studio {
    studio_for(built_in("workbench"))
}

/// A studio on a project given as the text of its scumble.toml, less the version.
pub fn scene(text: &str) -> Studio {
    let read = |name: &str| {
        if name == PROJECT_FILE { Ok(format!("version = 1\n{text}").into_bytes()) } else { Err("absent".to_owned()) }
    };
    studio_for(load(&read).unwrap_or_else(|error| panic!("{error}")))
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
    /// Decodes a file, as the page's worker does, and puts it in a technique's slot.
    fn drop_image(&mut self, id: &str, slot: &str, file_name: &str, bytes: &[u8]) -> Result<(), Error>;
    /// Reads a model, as the page's worker does, and shows it. Returns its warnings.
    fn drop_model(&mut self, name: &str, bytes: &[u8], read_file: ReadFile) -> Vec<String>;
    /// Presses a key with a tool in hand.
    fn press_key(&mut self, tool: ToolKind, key: Key);
    /// Whether the list of drafts would have anything to say of it.
    fn has_work(&self) -> bool;
    fn room_node(&self, number: u32) -> Option<&Arc<Node>>;
    /// A square picture.
    fn shot(&mut self, side: u32) -> Image;
}

impl Bench for Studio {
    fn with(mut self, id: &str, text: &str) -> Self {
        let id = self.session.add(id, text).unwrap();
        pollster::block_on(self.build()).unwrap();
        assert_eq!(self.diagnostic(&id), None);
        self
    }

    fn with_built_in(mut self, id: &str, settings: &str) -> Self {
        let id = self.session.add_built_in(id).unwrap();
        self.tune(&id, settings);
        self
    }

    fn tune(&mut self, id: &str, settings: &str) -> &mut Self {
        for (name, value) in settings.split_whitespace().map(|setting| setting.split_once('=').unwrap()) {
            self.session.set(id, name, value, None).unwrap();
        }
        self
    }

    fn at(&mut self, seconds: f64) -> &mut Self {
        self.session.clock.seconds = seconds;
        self
    }

    fn drop_image(&mut self, id: &str, slot: &str, file_name: &str, bytes: &[u8]) -> Result<(), Error> {
        let slot = ImageSlot::Technique { id: id.to_owned(), name: slot.to_owned(), material: None };
        self.session.put_image(&slot, ImageFile::decode(file_name, bytes, self.gpu().max_side())?)
    }

    fn drop_model(&mut self, name: &str, bytes: &[u8], read_file: ReadFile) -> Vec<String> {
        let model = Arc::new(Imported::read(bytes, read_file, &|_| ()).unwrap());
        self.session.show_model(name, &model).unwrap();
        self.warnings_about(&model)
    }

    fn press_key(&mut self, tool: ToolKind, key: Key) {
        assert!(Toolbox::new(tool).key_down(&mut self.session, key, false).unwrap());
    }

    fn has_work(&self) -> bool {
        !self.summary().is_empty()
    }

    fn room_node(&self, number: u32) -> Option<&Arc<Node>> {
        self.session.scene().nodes.iter().find(|node| node.source.room() == number)
    }

    fn shot(&mut self, side: u32) -> Image {
        pollster::block_on(self.capture([side; 2].into())).unwrap()
    }
}

/// How many copies of its mesh a technique adds to the tally of a frame that `draw` draws. Leaves it switched on.
pub fn instances_drawn(studio: &mut Studio, id: &str, mesh: &str, draw: impl Fn(&mut Studio)) -> u64 {
    let [without, with] = [false, true].map(|is_enabled| {
        studio.session.apply(Command::Enable { id: id.to_owned(), is_enabled }).unwrap();
        pollster::block_on(studio.build()).unwrap();
        // Only the first frame steps the fields and draws the maps, so the second is counted.
        draw(studio);
        studio.viewport.renderer.forget_objects();
        studio.viewport.renderer.start_tally();
        draw(studio);
        pollster::block_on(studio.viewport.renderer.finish_tally()).unwrap().triangles
    });
    let each = instance_mesh(mesh).unwrap().triangles.len() as u64;
    assert_eq!((with - without) % each, 0, "{with} triangles with `{id}`, and {without} without");
    (with - without) / each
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
