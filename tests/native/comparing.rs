//! The wipe, and building the stack up.

use scumble_studio::geometry::Image;
use scumble_studio::scene::Command;
use scumble_studio::{Against, Studio};
use scumble_tests::{Bench, workbench};

const SIDE: u32 = 64;

/// The left quarter of one picture, and the rest of another.
fn joined(left: &Image, right: &Image) -> Image {
    Image::from_fn(SIDE, SIDE, |x, y| if x < SIDE / 4 { left } else { right }.pixel(x, y))
}

fn wiped(studio: &mut Studio, against: Against) -> Image {
    studio.compare(Some(against));
    studio.move_wipe(0.25);
    let picture = studio.shot(SIDE);
    studio.compare(None);
    picture
}

#[test]
fn each_side_of_the_wipe_is_exactly_its_own_picture_at_the_same_time_and_camera() {
    let mut studio = workbench();
    studio.pin();
    let closer = studio.session.view().camera.zoomed(1.5);
    studio.at(0.4).session.look(closer);
    let opening = studio.shot(SIDE);
    let tuned = studio.tune("brush", "amount=1").shot(SIDE);
    studio
        .session
        .edit("brush", &studio.session.document().entry("brush").unwrap().source.text.replace("2.0 * b", "3.0 * b"))
        .unwrap();
    let (now, document) = (studio.shot(SIDE), studio.session.document().clone());

    assert!(now != tuned && tuned != opening);
    assert!(wiped(&mut studio, Against::Original("brush".into())) == joined(&tuned, &now));
    assert!(wiped(&mut studio, Against::Pinned) == joined(&opening, &now));
    let against_off = wiped(&mut studio, Against::Off("brush".into()));
    assert!(*studio.session.document() == document);
    studio.session.apply(Command::Enable { id: "brush".into(), is_enabled: false }).unwrap();
    assert!(against_off == joined(&studio.shot(SIDE), &now));
}

#[test]
fn a_comparison_ends_with_its_technique() {
    let mut studio = workbench();
    studio.compare(Some(Against::Off("brush".into())));
    studio.session.apply(Command::Remove { id: "brush".into() }).unwrap();
    studio.shot(4);
    assert!(studio.comparing().is_none() && studio.is_built());
}

#[test]
fn building_up_shows_the_first_few_techniques_and_is_no_edit() {
    let mut studio = workbench();
    studio.show_one_by_one(Some(2));
    let (state, picture) = (studio.one_by_one().unwrap(), studio.shot(SIDE));
    assert_eq!(
        (state.shown, state.total, state.newest.as_deref(), studio.session.can_undo()),
        (2, 5, Some("brush"), false)
    );
    studio.show_one_by_one(None);
    assert!(studio.shot(SIDE) != picture);
    studio.session.enable_only(&["wobble", "brush"]).unwrap();
    assert!(studio.shot(SIDE) == picture);
}

#[test]
fn another_device_gives_the_same_picture_and_ignores_a_build_from_the_last() {
    let mut studio = workbench().with_built_in("restoration", "");
    let picture = wiped(&mut studio, Against::Off("brush".into()));
    studio.compare(Some(Against::Off("brush".into())));
    let stale = studio.begin_build().unwrap();
    studio.move_to(&pollster::block_on(scumble_studio::Gpu::headless()).unwrap());
    studio.finish_build(pollster::block_on(stale.wait())).unwrap();
    assert!(!studio.viewport.can_draw() && wiped(&mut studio, Against::Off("brush".into())) == picture);
}
