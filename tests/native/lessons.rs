//! Reading lessons, packs and hand-ins.

use proptest::prelude::*;
use scumble_lesson::{Answer, Cues, HandIn, Lesson, built_in_files, split};
use scumble_studio::scene::Files;
use scumble_tests::{fixture, seeded};

fn changed(name: &str, change: impl Fn(&str) -> String) -> Files {
    let mut files = fixture("version-1-lesson");
    let text = change(&String::from_utf8_lossy(&files[name]));
    files.insert(name.to_owned(), text.into_bytes().into());
    files
}

fn refusal(name: &str, old: &str, new: &str) -> String {
    Lesson::read("ramp", &changed(name, |text| text.replacen(old, new, 1))).unwrap_err().to_string()
}

#[test]
fn every_built_in_lesson_has_three_to_six_steps_and_every_coding_step_its_hints_and_other_answers() {
    let folders = split(&built_in_files(), "").unwrap();
    let mut lessons: Vec<Lesson> = folders.iter().map(|(id, files)| Lesson::read(id, files).unwrap()).collect();
    Lesson::sort(&mut lessons);
    let ids: Vec<&str> = lessons.iter().map(|lesson| lesson.id.as_str()).collect();
    assert_eq!(
        ids.join(" "),
        "first-shader wobble brush shadow-texture luminance-remap caustics ripples restoration lighting-models sketch-lines explosion"
    );
    for Lesson { id, steps, credit, files, .. } in &lessons {
        assert!((3..=6).contains(&steps.len()), "{id}");
        assert_eq!(credit.is_some(), id != "first-shader", "{id}");
        assert!(steps.iter().filter(|step| step.solution.is_some()).count() >= 2, "{id}");
        for step in steps.iter().filter(|step| step.solution.is_some()) {
            assert!(step.hints.len() >= 2, "{id}/{}", step.id);
            for kind in ["right", "wrong"] {
                let answer = String::from_utf8_lossy(&files[&format!("{}.{kind}.wgsl", step.id)]).into_owned();
                assert!(Some(&answer) != step.solution.as_ref() && Some(&answer) != step.starter.as_ref());
            }
        }
    }
}

#[test]
fn version_1_of_a_lesson_and_of_a_hand_in_always_open() {
    let lesson = Lesson::read("ramp", &fixture("version-1-lesson")).unwrap();
    assert_eq!((&*lesson.title, lesson.minutes, lesson.scene, &*lesson.technique), ("Ramp", Some(2), None, "ramp"));
    let [see, write] = &lesson.steps[..] else { panic!("it has two steps") };
    assert_eq!((&*see.title, see.links.len(), see.solution.is_some()), ("Flat grey", 2, false));
    assert!(see.body.contains("<img src=\"data:image/svg+xml;base64,"));
    assert_eq!(write.hints, ["<p>Use <code>pixel.uv.x</code>.</p>\n", "<p>Multiply.</p>\n"]);
    assert_eq!(write.checks[1].in_words(), "Level 0.3 and time 0.5 s");

    let hand_in = HandIn::read(include_bytes!("../fixtures/version-1.scumble.json")).unwrap();
    let [Answer { step, code, hints: 2, saw_solution: true, .. }] = &hand_in.answers[..] else { panic!("{hand_in:?}") };
    assert!(hand_in.name == "Élève 1" && step == "write" && code.contains("vec3f(pixel.uv.x) * p.level"));
}

#[test]
fn a_lesson_reads_the_same_however_it_was_saved() {
    let plain = fixture("version-1-lesson");
    let utf16 = |text: &str| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let windows = |text: &str| format!("\u{feff}{}", text.replace('\n', "\r\n")).into_bytes();
    let old_mac = |text: &str| text.replace('\n', "\r").into_bytes();
    for save in [&utf16 as &dyn Fn(&str) -> Vec<u8>, &windows, &old_mac] {
        let file = |(name, bytes): (&String, &std::sync::Arc<[u8]>)| match name.ends_with(".svg") {
            true => (name.clone(), bytes.clone()),
            false => (name.to_uppercase(), save(&String::from_utf8_lossy(bytes)).into()),
        };
        let saved = Lesson::read("ramp", &plain.iter().map(file).collect()).unwrap();
        assert_eq!(saved.steps, Lesson::read("ramp", &plain).unwrap().steps);
    }
}

#[test]
fn a_mistake_in_a_lesson_is_named_with_its_place() {
    for (name, old, new, place, words) in [
        ("lesson.toml", "version = 1", "version = 2\nsound = 1", "1:11", "version 2"),
        ("lesson.toml", "\"Ramp\"", "“Ramp”", "2:9", "Quotes must be plain"),
        ("lesson.toml", "minutes", "minuets", "5:1", "minuets"),
        ("lesson.toml", "order = 20", "scene = \"lagon\"", "6:9", "lagoon"),
        ("lesson.toml", "rate:4", "rat:4", "8:8", "`rate`"),
        ("lesson.toml", "\"see\"", "\"../see\"", "11:6", "letters, digits"),
        ("lesson.toml", "\"see\"", "\"look\"", "11:6", "needs `look.md`"),
        ("lesson.toml", "\"write\"", "\"SEE\"", "15:6", "an earlier step"),
        ("lesson.toml", "\"set:level=0.8\", ", "", "15:6", "2 to 8 `checks`"),
        ("see.md", "set:level=1", "javascript:alert(1)", "3:9", "a web address or cues"),
        ("see.md", "dot.svg", "https://example.com/dot.svg", "5:1", "must be in it"),
    ] {
        let said = refusal(name, old, new);
        assert!(said.starts_with(&format!("ramp/{name}:{place}: error")) && said.contains(words), "{said}");
    }
    assert!(refusal("see.md", "Make", &"long ".repeat(200_000)).contains("limit of 256 KiB"));
}

#[test]
fn a_pack_is_split_by_folder_at_any_depth_without_its_clutter() {
    let pack = |paths: &[&str]| paths.iter().map(|&path| (path.to_owned(), [].into())).collect::<Files>();
    let ids = |paths: &[&str]| split(&pack(paths), "loose").map(|lessons| lessons.into_keys().collect::<Vec<_>>());
    assert_eq!(ids(&["term/a/lesson.toml", "b/Lesson.TOML", "__MACOSX/c/lesson.toml"]).unwrap(), ["a", "b"]);
    assert_eq!(ids(&["lesson.toml", "see.md"]).unwrap(), ["loose"]);
    assert!(ids(&["x/a/lesson.toml", "y/a/lesson.toml"]).unwrap_err().contains("`a`"));
    assert!(ids(&["see.md"]).unwrap_err().contains("no lesson.toml"));
}

#[test]
fn a_hand_in_that_cannot_be_read_says_why() {
    let why = |text: &str| HandIn::read(text.as_bytes()).unwrap_err();
    assert_eq!(why("{\"scumble_hand_in\": 1, \"na"), "it is cut off");
    assert_eq!(why("[1]"), "it is not a hand-in");
    assert!(why("{\"scumble_hand_in\": 2}").contains("version 2"));
    assert_eq!(HandIn::new(" ../李 雷: ", Vec::new()).file_name(), "李-雷.scumble.json");
}

fn pieces(pieces: &'static [&'static str]) -> impl Strategy<Value = String> {
    prop::collection::vec(prop::sample::select(pieces), 0..14).prop_map(|pieces| pieces.concat())
}

proptest! {
    #![proptest_config(seeded!(400))]

    #[test]
    fn nothing_that_an_author_writes_becomes_markup(markdown in pieces(&[
        "<script>", "<b onclick=\"x\">", "<!--", "-->", "\"", "\n", "\n\n", "# ", "## Hint\n", "## ", "`", "```\n", "[", "![",
        "](dot.svg)", "](off:ramp)", "](https://a\"onclick=\"x)", "<https://a>", "&lt;script&gt;", "*", "- ", "é ",
    ])) {
        const OURS: &str = "p h3 pre code span img a em strong ul li hr br";
        let Ok(lesson) = Lesson::read("ramp", &changed("see.md", |_| markdown.clone())) else { return Ok(()) };
        let html = lesson.steps[0].hints.concat() + &lesson.steps[0].body;
        for tag in html.split('<').skip(1).map(|rest| rest.split('>').next().unwrap()) {
            let name = tag.trim_start_matches('/').split(' ').next().unwrap();
            prop_assert!(OURS.split(' ').any(|ours| ours == name) && !tag.contains("onclick=\""), "{html}");
        }
    }

    #[test]
    fn cues_parse_alike_together_and_apart(cues in prop::collection::vec(pieces(&[
        "set:", "on:", "only:", "camera:", "time:", "rate:", "target", "yaw", "none", "=", ",", ".", " ", "1", "-", "NaN", "é",
    ]), 0..3)) {
        let apart = cues.iter().try_fold(Cues::default(), |so_far, cue| Cues::parse(cue).map(|cue| so_far.then(&cue)));
        prop_assert_eq!(Cues::parse(&cues.join(";")), apart);
    }

    #[test]
    fn a_hand_in_comes_back_whole(name in "\\PC{0,12}", code in any::<String>(), hints in 0..9usize) {
        let answer = Answer { lesson: name.clone(), step: "a".to_owned(), code, hints, saw_solution: hints > 4 , ..Answer::default() };
        let hand_in = HandIn::new(&name, vec![answer]);
        prop_assert_eq!(HandIn::read(hand_in.to_json().as_bytes()), Ok(hand_in));
    }
}
