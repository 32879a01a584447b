use std::sync::LazyLock;

use proptest::prelude::*;
use scumble_studio::catalogue;
use scumble_studio::scene::{Command, Document, Held, History, Setting, Source};
use scumble_studio::shader::Value;
use scumble_tests::seeded;

static OPENING: LazyLock<Document> = LazyLock::new(|| catalogue::scene("workbench").unwrap());

fn set(id: &str, number: f64) -> Command {
    Command::Set {
        id: id.into(),
        material: None,
        name: "amount".into(),
        setting: Some(Setting::Value(Value::Numbers(vec![number]))),
    }
}

fn any_command() -> impl Strategy<Value = Command> {
    (0..8, 0..OPENING.stack.len(), 0..30_usize).prop_map(|(kind, index, number)| {
        let (entry, id) = (OPENING.stack[index].clone(), OPENING.stack[index].id.clone());
        match kind {
            0 => Command::Insert { entry, index: number },
            1 => Command::Remove { id },
            2 => Command::Move { id, index: number },
            3 => Command::Enable { id, is_enabled: number % 2 == 0 },
            4 => Command::Edit { id, source: Source::new(&"{".repeat(number + 1)) },
            5 => Command::Hold(Some(Held::lifted_along(number, glam::Vec3::Y))),
            6 => Command::Rate(number as u32),
            _ => set(&id, number as f64),
        }
    })
}

proptest! {
    #![proptest_config(seeded!(200))]

    #[test]
    fn any_commands_undo_to_the_start_and_redo_to_the_end(commands in prop::collection::vec(any_command(), 0..25)) {
        let mut history = History::new(OPENING.clone());
        for command in commands {
            let before = history.document().clone();
            prop_assert!(history.apply(command).is_ok() || *history.document() == before);
        }
        let end = history.document().clone();
        while history.undo() {}
        let opening = Document { held: end.held, ..OPENING.clone() };
        prop_assert!(*history.document() == opening);
        while history.redo() {}
        prop_assert!(*history.document() == end);
    }
}

#[test]
fn one_drag_is_one_step_and_undo_leaves_the_camera_alone() {
    let mut history = History::new(OPENING.clone());
    for drag in [[0.1, 0.2], [0.3, 0.4]] {
        drag.into_iter().for_each(|number| history.apply(set("brush", number)).unwrap());
        history.end_step();
    }
    let camera = OPENING.camera.zoomed(2.0);
    history.apply(Command::Look(camera)).unwrap();
    assert!(history.undo());
    assert_eq!(
        history.document().entry("brush").unwrap().tuning.shared["amount"],
        Setting::Value(Value::Numbers(vec![0.2]))
    );
    assert!(history.undo() && !history.undo());
    assert_eq!(history.document().camera, camera);
}

#[test]
fn an_edit_back_to_the_text_before_takes_its_step_back() {
    let mut history = History::new(OPENING.clone());
    for text in ["a", "b", "a"] {
        history.apply(Command::Edit { id: "brush".into(), source: Source::new(text) }).unwrap();
        history.end_step();
    }
    assert!(history.undo() && *history.document() == *OPENING);
    assert!(history.redo() && history.redo() && &*history.document().entry("brush").unwrap().source.text == "b");
}
