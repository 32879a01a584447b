use proptest::prelude::*;
use scumble_studio::scene::{Document, PROJECT_FILE};
use scumble_tests::pictures::assert_snapshot;
use scumble_tests::{Bench, seeded, studio_for};

const FIXTURE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/fixtures/version-1");

fn load(text: &str) -> Result<Document, String> {
    let read = |name: &str| match name {
        PROJECT_FILE => Ok(text.as_bytes().to_vec()),
        _ => std::fs::read(format!("{FIXTURE}/{name}")).map_err(|_| "absent".to_owned()),
    };
    scumble_tests::load(&read).map_err(|error| error.to_string())
}

fn fixture() -> String {
    std::fs::read_to_string(format!("{FIXTURE}/{PROJECT_FILE}")).unwrap()
}

/// The fixture uses every field for a table of props, and must never be edited to suit new code.
#[test]
fn a_version_1_project_opens_whole() {
    let document = load(&fixture()).unwrap();
    assert_eq!(
        document.stack.iter().map(|entry| (entry.id.as_str(), entry.is_enabled)).collect::<Vec<_>>(),
        [("stripes", true), ("stripes_2", false)]
    );
    assert_eq!((document.title.as_str(), document.rate, document.scenery.scene.nodes.len()), ("Version 1", 8, 4));
    assert_snapshot("version-1", &studio_for(document).shot(200));
}

/// The same goes for this one, which has the keys and directives for land, water, fields and instances.
#[test]
fn a_version_1_project_outdoors_opens_whole() {
    let read = |name: &str| std::fs::read(format!("{FIXTURE}-outdoors/{name}")).map_err(|_| "absent".to_owned());
    assert_snapshot("version-1-outdoors", &studio_for(scumble_tests::load(&read).unwrap()).shot(240));
}

#[test]
fn a_mistake_is_reported_on_its_line() {
    for (line, cause) in [
        ("titel = 'x'", "unknown field `titel`"),
        ("rate = 40", "2 to 12 frames a second"),
        ("backdrop = 'red'", "expected a colour"),
        ("camera = { distance = 0 }", "`distance` of 0.01"),
        ("sun.azimuth = nan", "expected a number"),
        ("materials.a = { light = '#fff', gloss = 7 }", "from 0 to 1"),
        ("held.object = 'cup'", "no object `cup`"),
        ("stack = [{ technique = 'wobbel' }]", "did you mean `wobble`?"),
        ("stack = [{ technique = 'wobble', set.amont = 1 }]", "did you mean `amount`?"),
        ("stack = [{ technique = 'wobble', set.amount = 9 }]", "outside the range"),
        ("materials.a = { light = 'absent.png' }", "cannot use `absent.png`"),
        ("materials.a = { light = '#fff', set.brush.scale = 1 }", "the stack has no `brush`"),
        ("objects = [{ name = 'a', parts = [] }]", "no parts"),
        ("area.size = 0", "at least 0.1 metres"),
        ("strokes = [{ path = [], radius = 1 }]", "a point in its `path`"),
        ("strokes = [{ path = [[0, 0]], radius = 1, seconds = 999999 }]", "limit of 100000 ticks"),
        ("objects = [{ name = 'a', parts = [{ shape.tree.levels = 40 }] }]", "up to 5 `levels`"),
        (
            "objects = [{ name = 'a', parts = [{ shape.terrain = { size = 9, middle = 9, cell = 1e-9 } }] }]",
            "600 cells",
        ),
        (
            "objects = [{ name = 'a', parts = [{ group = 'g', scatter = { count = 4000000000, within = [0, 1] } }] }]\ngroups.g = []",
            "50000 parts",
        ),
        ("objects = [{ name = 'a', parts = [{ material = 'gold' }] }]", "no material `gold`"),
        ("objects = [{ name = 'a', parts = [{ shape.sphere.radius = -1 }] }]", "`radius` must be above 0"),
        ("objects = [{ name = 'a', parts = [{ scale = 0, shape.sphere.radius = 1 }] }]", "scaled to nothing"),
        ("groups.g = [{ group = 'g' }]\nobjects = [{ name = 'a', parts = [{ group = 'g' }] }]", "contains itself"),
        (
            "objects = [{ name = 'a', parts = [{ group = 'g', repeat.count = 4000000000 }] }]\ngroups.g = []",
            "limit of 50000 parts",
        ),
    ] {
        let message = load(&format!("version = 1\n{line}")).unwrap_err();
        assert!(message.starts_with("scumble.toml:2:") && message.contains(cause), "{message}");
    }
    for newer in ["version = 2", "version = 2\nnew_thing = 1"] {
        assert!(load(newer).unwrap_err().contains("this project is version 2"));
    }
    assert!(load("title = 'A'").unwrap_err().contains("missing field `version`"));
}

proptest! {
    #![proptest_config(seeded!(150))]

    #[test]
    fn a_project_with_a_wild_number_is_refused_or_finite(place: prop::sample::Index, number in "0|-1|1e-30|999999|1e30|nan|inf") {
        let text = fixture();
        let is_numeric = |c: char| c.is_ascii_digit() || c == '.';
        let starts: Vec<usize> = text.match_indices([' ', '[']).map(|(at, _)| at + 1).filter(|&at| text[at..].starts_with(is_numeric)).collect();
        let start = *place.get(&starts);
        let text = format!("{}{number}{}", &text[..start], text[start..].trim_start_matches(is_numeric));
        match load(&text) {
            Ok(document) => prop_assert!(document.scenery.scene.nodes.iter().all(|object| object.bounds.size().is_finite())),
            Err(message) => prop_assert!(message.starts_with("scumble.toml:")),
        }
    }
}
