//! `lesson` and `grade`.

use std::fs;

use scumble_lesson::{Answer, HandIn};
use scumble_studio::scene::{Files, pack};
use scumble_tests::fixture;

use crate::Folder;

const LESSON: &str = "version-1-lesson";

/// With the fixture's lesson in `own/`.
fn classroom(others: &[(&str, &[u8])]) -> Folder {
    let lesson: Vec<_> =
        fixture(LESSON).into_iter().map(|(name, bytes)| (format!("own/{LESSON}/{name}"), bytes)).collect();
    Folder::with(
        &lesson.iter().map(|(name, bytes)| (&**name, &**bytes)).chain(others.iter().copied()).collect::<Vec<_>>(),
    )
}

fn text(folder: &Folder, name: &str) -> String {
    fs::read_to_string(folder.0.path().join(name)).unwrap()
}

fn hand_in(name: &str, lesson: &str, statements: &str) -> Vec<u8> {
    let code =
        format!("struct Params {{ level: f32 }}\nfn screen(pixel: Pixel, p: Params) -> vec3f {{\n{statements}\n}}");
    let answer = Answer { lesson: lesson.to_owned(), step: "write".to_owned(), code, ..Answer::default() };
    HandIn::new(name, vec![answer]).to_json().into_bytes()
}

#[test]
fn in_every_built_in_coding_step_the_starter_and_a_near_miss_fail_and_two_answers_pass() {
    let (status, said) = Folder::with(&[]).run("lesson verify");
    assert!(status == 0 && said.ends_with("Verified 11 lessons, with 32 coding steps.\n"), "{said}");
    for proof in [".solution.wgsl passes", ".right.wgsl passes", ".wrong.wgsl fails: ", "still as it began"] {
        assert_eq!(said.matches(proof).count(), 32, "{proof}: {said}");
    }
}

#[test]
fn a_new_lesson_verifies_and_is_never_written_over() {
    let folder = Folder::with(&[]);
    assert_eq!(folder.run("lesson new term/glaze").0, 0);
    let (status, said) = folder.run("lesson verify term");
    assert!(status == 0 && said.ends_with("Verified 1 lesson, with 1 coding step.\n"), "{said}");
    assert_eq!(folder.run("lesson new term/glaze").0, 1);
}

#[test]
fn verify_names_each_way_in_which_a_lesson_is_unsound() {
    let lesson = fixture(LESSON);
    let replaced = |name: &str, old: &str, new: &str| String::from_utf8_lossy(&lesson[name]).replace(old, new);
    for (name, contents, words) in [
        ("write.wgsl", replaced("write.right.wgsl", "", ""), "write.wgsl passes, and it should fail"),
        ("write.right.wgsl", replaced("write.right.wgsl", "uv.x", "uv.y"), "write.right.wgsl fails"),
        ("write.solution.wgsl", replaced("write.solution.wgsl", "uv.x", "uw.x"), "write.solution.wgsl:7:"),
        ("lesson.toml", replaced("lesson.toml", "level=0.3", "level=0.8"), "check 2 draws the same as check 1"),
        ("see.md", replaced("see.md", "off:ramp", "off:rump"), "link 2 of see.md"),
    ] {
        let (status, said) =
            classroom(&[(&format!("own/{LESSON}/{name}"), contents.as_bytes())]).run("lesson verify own");
        assert!(status == 1 && said.contains(words), "{name}: {said}");
    }
}

#[test]
fn a_handout_has_the_text_the_target_and_the_hints_but_no_solution() {
    let folder = Folder::with(&[("ramp.zip", &pack(&fixture(LESSON)).unwrap())]);
    assert_eq!(folder.run("lesson handout ramp.zip -o ramp.html").0, 0);
    let page = text(&folder, "ramp.html");
    for part in ["<h2>2. A ramp</h2>", "After Nobody in particular.", "data:image/png;base64,", "<p>Multiply.</p>"] {
        assert!(page.contains(part), "{part}");
    }
    let (code, _) = page.split_once("You start from").unwrap().1.split_once("</pre>").unwrap();
    assert!(code.contains("screen") && !code.contains("struct") && !code.contains("uv"), "{code}");
}

#[test]
fn grade_checks_everything_again_and_nothing_that_is_handed_in_stops_the_rest() {
    const RIGHT: &str = "return vec3f(p.level * pixel.uv.x);";
    // Within the budget for loops, and minutes of work on a software renderer.
    let noise = "v = simplex3(v + pixel.uv.xyx);".repeat(8);
    let slow = format!("var v = vec3f(p.level); for (var i = 0; i < 19000; i++) {{ {noise} }} return v;");
    let zipped = Files::from([("work.json".to_owned(), hand_in("Student F", LESSON, RIGHT).into())]);
    let folder = classroom(&[
        ("in/1.json", &hand_in("=SUM(A1), \"<img src=x>\"", LESSON, &format!("{RIGHT} // </pre><script>"))),
        ("in/2.json", &hand_in("Student A", LESSON, &slow)),
        ("in/3.json", &hand_in("Student B", LESSON, "return vec3f(0.8 * pixel.uv.x);")),
        ("in/4.json", &hand_in("Student C", LESSON, "return colour;")),
        ("in/5.json", &hand_in("Student D", LESSON, "var x = 0.0; while x >= 0.0 { x += p.level; } return vec3f(x);")),
        ("in/6.json", &hand_in("Student E", "elsewhere", RIGHT)),
        ("in/late/7.zip", &pack(&zipped).unwrap()),
        ("in/8.json", include_bytes!("../../../../tests/fixtures/version-1.scumble.json")),
        ("in/9.json", &hand_in("Student G", LESSON, RIGHT)[..40]),
        ("in/.DS_Store", b"\0"),
    ]);
    let (status, said) = folder.run("grade in --lessons own --timeout 12");
    assert!(status == 0 && said.contains("Graded 9 files"), "{said}");
    let table = text(&folder, "in/grades/grades.csv");
    // A graphics card finishes the slow one, and finds it wrong.
    let table = table.replace("2.json,0,1,0,0,failed", "2.json,0,1,0,0,stopped");
    let expected = "\u{feff}name,file,passed,steps,hints,solutions_seen,version-1-lesson/write,notes
\"'=SUM(A1), \"\"<img src=x>\"\"\",1.json,1,1,0,0,passed,
Student A,2.json,0,1,0,0,stopped,
Student B,3.json,0,1,0,0,failed,
Student C,4.json,0,1,0,0,error,
Student D,5.json,0,1,0,0,failed,
Student E,6.json,0,0,0,0,,\"These steps are unknown, and may need --lessons: elsewhere/write.\"
Student F,late/7.zip/work.json,1,1,0,0,passed,
Élève 1,8.json,1,1,2,1,passed,
9.json,9.json,0,0,0,0,,Not graded: it is cut off.
";
    assert_eq!(table, expected);
    let sheet = text(&folder, "in/grades/index.html");
    assert!(sheet.contains("&lt;img src=x&gt;") && !sheet.contains("<img src=x") && !sheet.contains("<script"));
    assert!(sheet.contains("<ins>+ return colour;</ins>") && sheet.contains("<figcaption>Theirs</figcaption>"));
}

fn zip_of(name: &str, bytes: Vec<u8>) -> Vec<u8> {
    pack(&Files::from([(name.to_owned(), bytes.into())])).unwrap()
}

#[test]
fn grade_reads_zips_in_zips_and_passes_over_its_own_output() {
    let right = HandIn::read(&hand_in("A", LESSON, "return vec3f(p.level * pixel.uv.x);")).unwrap();
    let answer =
        |change: &dyn Fn(Answer) -> Answer, name| HandIn::new(name, vec![change(right.answers[0].clone())]).to_json();
    let untried = answer(&|answer| Answer { code: String::new(), hints: 1, saw_solution: true, ..answer }, "B");
    let spoiled =
        answer(&|answer| Answer { code: "fn".to_owned(), passed_before: Some(answer.code.clone()), ..answer }, "C");
    let folder = classroom(&[
        ("in/class.zip", &zip_of("a.zip", zip_of("a.json", right.to_json().into_bytes()))),
        ("in/b.json", untried.as_bytes()),
        ("in/c.json", spoiled.as_bytes()),
    ]);
    for output in ["in/first", "in/second"] {
        assert_eq!(folder.run(&format!("grade in --lessons own -o {output}")).0, 0);
        let table = text(&folder, &format!("{output}/grades.csv"));
        let rows =
            ["A,class.zip/a.zip/a.json,1,1,0,0,passed,", "B,b.json,0,1,1,1,untried,", "C,c.json,1,1,0,0,passed,"];
        assert_eq!(table.lines().skip(1).collect::<Vec<_>>(), rows);
    }
}

#[test]
fn an_answer_to_a_changed_built_in_lesson_is_not_failed_for_want_of_that_lesson() {
    let folders = scumble_lesson::split(&scumble_lesson::built_in_files(), "").unwrap();
    let (id, files) = folders.iter().next().unwrap();
    let lesson = scumble_lesson::Lesson::read(id, files).unwrap();
    let steps: Vec<_> = lesson.steps.iter().filter(|step| step.solution.is_some()).collect();
    let file = |name: &str, edition: Option<u32>| {
        let (step, code) = (steps[0].id.clone(), steps[0].starter.clone().unwrap());
        HandIn::new(name, vec![Answer { lesson: id.clone(), step, code, edition, ..Answer::default() }]).to_json()
    };
    let [same, other] = [file("A", Some(lesson.edition())), file("B", Some(lesson.edition() ^ 1))];
    let folder = Folder::with(&[("in/a.json", same.as_bytes()), ("in/b.json", other.as_bytes())]);
    let (status, said) = folder.run("grade in");
    assert!(status == 0 && said.contains("b.json: They had another version") && !said.contains("a.json"), "{said}");
    let table = text(&folder, "in/grades/grades.csv");
    let outcomes: Vec<&str> = table.lines().skip(1).map(|row| row.split(',').nth(6).unwrap()).collect();
    assert_eq!(outcomes, ["failed", "unchecked"]);

    let doubt = "do not say which version";
    let (_, said_of_old) = Folder::with(&[("in/c.json", file("C", None).as_bytes())]).run("grade in");
    assert!(said_of_old.contains(doubt) && said_of_old.contains("--lessons") && !said.contains(doubt), "{said_of_old}");
}

#[test]
fn grade_finds_that_it_cannot_write_before_it_marks_anything() {
    // The lesson's solution is broken, which marking would report first.
    let solution = format!("own/{LESSON}/write.solution.wgsl");
    let folder =
        classroom(&[("in/a.json", &hand_in("A", LESSON, "")), ("in/grades/grades.csv/.keep", b""), (&solution, b"fn")]);
    let (status, said) = folder.run("grade in --lessons own");
    assert!(status == 1 && said.contains("grades.csv. If it is open in another program, close it"), "{said}");
}
