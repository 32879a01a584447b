use std::sync::LazyLock;

use proptest::prelude::*;
use scumble_studio::Session;
use scumble_studio::scene::{Command, Document, Setting, Source};
use scumble_studio::shader::Value;
use scumble_tests::{built_in, seeded};

static OPENING: LazyLock<Document> = LazyLock::new(|| built_in("workbench").document);

fn set(id: &str, number: f64) -> Command {
    Command::SetValue {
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
            5 => Command::Retitle(number.to_string()),
            6 => Command::Rate(number as u32),
            _ => set(&id, number as f64),
        }
    })
}

proptest! {
    #![proptest_config(seeded!(200))]

    #[test]
    fn any_commands_undo_to_the_start_and_redo_to_the_end(commands in prop::collection::vec(any_command(), 0..25)) {
        let mut session = Session::new(OPENING.clone());
        for command in commands {
            let before = session.document().clone();
            prop_assert!(session.apply(command).is_ok() || *session.document() == before);
        }
        let end = session.document().clone();
        while session.undo() {}
        prop_assert!(*session.document() == *OPENING);
        while session.redo() {}
        prop_assert!(*session.document() == end);
    }
}

#[test]
fn one_drag_is_one_step_and_undo_leaves_the_camera_alone() {
    let mut session = Session::new(OPENING.clone());
    for drag in [[0.1, 0.2], [0.3, 0.4]] {
        drag.into_iter().for_each(|number| session.apply(set("brush", number)).unwrap());
        session.end_step();
    }
    let camera = OPENING.opens_at.camera.zoomed(2.0);
    session.look(camera);
    assert!(session.undo());
    assert_eq!(
        session.document().entry("brush").unwrap().tuning.shared["amount"],
        Setting::Value(Value::Numbers(vec![0.2]))
    );
    assert!(session.undo() && !session.undo());
    assert_eq!(session.view().camera, camera);
}

#[test]
fn an_edit_back_to_the_text_before_takes_its_step_back() {
    let mut session = Session::new(OPENING.clone());
    for text in ["a", "b", "a"] {
        session.apply(Command::Edit { id: "brush".into(), source: Source::new(text) }).unwrap();
        session.end_step();
    }
    assert!(session.undo() && *session.document() == *OPENING);
    assert!(session.redo() && session.redo() && &*session.document().entry("brush").unwrap().source.text == "b");
}
