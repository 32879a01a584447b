//! Setting things off: clicks, what hooks see, scrubbing, looping and saving.

use glam::{Vec2, Vec3, dvec3, vec2};
use scumble_studio::scene::{TriggerSpot, Triggered};
use scumble_studio::{Pointer, Studio, ToolKind, Toolbox};
use scumble_tests::pictures::{assert_color, middle};
use scumble_tests::rooms::reopened;
use scumble_tests::{Bench, FROM_ABOVE, built_in, instances_drawn, load, scene, studio_for};

/// Shows the newest trigger's age, radius and number.
const SHOW: &str = "fn screen(pixel: Pixel) -> vec3f {
    let it = recent_trigger(0u);
    return vec3f(it.age / 4.0, it.radius / 2.0, f32(it.number) / 10.0); }";

fn yard() -> Studio {
    let objects = r#"objects = [
        { name = "floor", kind = "ground", parts = [{ shape.plane.size = 30 }] },
        { name = "box", kind = "scenery", trigger = 5, at = [2, 1, 0], parts = [{ shape.box.size = [1, 2, 1] }] },
    ]"#;
    scene(&format!("{FROM_ABOVE}\n{objects}")).with("show", SHOW)
}

fn triggered(Studio { session, .. }: &Studio, seconds: f64) -> Vec<Triggered> {
    session.view().triggered(session.document(), session.scene(), seconds)
}

fn click(studio: &mut Studio, tool: ToolKind, uv: Vec2) {
    let (mut toolbox, pointer) =
        (Toolbox::new(tool), Pointer { id: 0, at: 100.0 * uv, picture_size: Vec2::splat(100.0) });
    toolbox.press(&mut studio.session, pointer, None).unwrap();
    toolbox.release(&mut studio.session, pointer).unwrap();
}

#[test]
fn a_click_gives_hooks_the_objects_place_size_number_and_age_until_it_is_forgotten() {
    let mut studio = yard();
    assert!(studio.session.tools().contains(&ToolKind::Poke));
    assert_color(middle(&studio.shot(4)), dvec3(1.0, 0.0, 0.0));
    click(studio.at(100.0), ToolKind::Poke, vec2(0.7, 0.5));
    assert_color(middle(&studio.at(101.0).shot(4)), dvec3(0.25, 0.5, 0.5));
    let seen = triggered(&studio, 101.0)[0];
    assert!(seen.position.abs_diff_eq(Vec3::new(2.0, 1.0, 0.0), 1e-4) && seen.object == 1);
    for absent in [99.9, 108.1] {
        assert_color(middle(&studio.at(absent).shot(4)), dvec3(1.0, 0.0, 0.0));
    }

    click(studio.at(102.0), ToolKind::Poke, vec2(0.2, 0.5));
    assert_color(middle(&studio.at(104.0).shot(4)), dvec3(0.5, 0.25, 0.0));
    assert!(triggered(&studio, 104.0)[0].position.abs_diff_eq(Vec3::new(-3.0, 0.5, 0.0), 0.02));
    assert_eq!(triggered(&reopened(&studio), 104.0), triggered(&studio, 104.0));
    assert!(studio.session.undo() && studio.session.document().triggers.len() == 1);
}

#[test]
fn however_fast_the_clicks_no_second_has_more_than_three() {
    let (mut studio, mut ticks) = (yard(), Vec::new());
    for _ in 0..120 {
        click(&mut studio, ToolKind::Poke, vec2(0.7, 0.5));
        ticks.push(studio.session.document().triggers.last().unwrap().tick);
        studio.session.advance(1.0 / 40.0);
    }
    ticks.dedup();
    assert!(ticks.len() >= 8 && ticks.windows(4).all(|four| four[3] - four[0] > 60), "{ticks:?}");
}

#[test]
fn an_effect_can_be_scrubbed_and_looped_while_its_code_changes() {
    let mut studio = yard();
    studio.at(7.5).session.clock.is_paused = true;
    click(&mut studio, ToolKind::Poke, vec2(0.7, 0.5));
    assert_eq!((studio.timeline().stop, studio.timeline().stops), (21, 240));
    studio.scrub_to(180);
    studio.session.edit("show", &SHOW.replace("/ 4.0", "/ 6.0")).unwrap();
    assert_color(middle(&studio.shot(4)), dvec3(0.5, 0.5, 0.5));
    studio.at(60.0).scrub_to(0);
    assert_color(middle(&studio.shot(4)), dvec3(0.0, 0.5, 0.5));

    click(&mut studio, ToolKind::Poke, vec2(0.2, 0.5));
    assert_eq!((studio.session.document().triggers.len(), studio.timeline().stop), (2, 21));
    studio.scrub_to(0);

    (studio.session.clock.is_paused, studio.session.loops_one_shots) = (false, true);
    let ages = [(); 4].map(|()| {
        studio.session.advance(1.5);
        studio.session.clock.seconds - 7.5
    });
    assert_eq!(ages, [1.5, 3.0, 0.0, 1.5]);
}

#[test]
fn instances_that_wait_for_a_trigger_cost_nothing_without_one() {
    let puffs = "//! @draw(quad, count = 40)
        fn place(instance: Instance) -> Instance { var i = instance; i.position = recent_trigger(0u).position; return i; }";
    let mut studio = yard().with("puffs", puffs);
    studio.session.set_off(TriggerSpot::Object("box".to_owned()), 1.0).unwrap();
    let drawn_at = |seconds| instances_drawn(studio.at(seconds), "puffs", "quad", |studio| _ = studio.shot(4));
    assert_eq!([0.5, 2.0, 9.5].map(drawn_at), [0, 40, 0]);
}

#[test]
fn a_crate_by_the_water_makes_ripples_and_the_stir_tool_sets_it_off() {
    let mut studio = studio_for(built_in("lagoon"));
    studio.session.enable_only(&["ripples", "explosion"]).unwrap();
    let energy = |studio: &mut Studio| {
        studio.at(0.5).session.restart_fields();
        studio.shot(16);
        pollster::block_on(studio.viewport.read_field("ripples"))
            .unwrap()
            .iter()
            .map(|texel| texel.x * texel.x)
            .sum::<f32>()
    };
    let calm = energy(studio.tune("ripples", "breeze=0"));
    let middle = studio
        .session
        .view()
        .locate(studio.session.document(), studio.session.scene(), &TriggerSpot::Object("crate".to_owned()))
        .unwrap()
        .position;
    let (uv, before) = (studio.session.uv_at(middle, 1.0).unwrap(), studio.session.document().clone());
    click(studio.at(0.0), ToolKind::Stir, uv);
    assert_eq!(studio.session.document().triggers[0].spot, TriggerSpot::Object("crate".to_owned()));
    let stirred = energy(&mut studio);
    assert!(stirred > 2.0 * calm + 0.01, "{calm} and {stirred}");
    assert!(!studio.session.document().has_work_since(&before));
}

#[test]
fn coming_back_to_a_scene_does_not_set_anything_off_again() {
    let mut studio = yard();
    click(studio.at(3.0), ToolKind::Poke, vec2(0.7, 0.5));
    studio.session.advance(20.0);
    let left = studio.open(yard().session);
    studio.open(left);
    assert_eq!(studio.session.clock.seconds, 23.0);
}

#[test]
fn a_mistaken_trigger_names_its_cause() {
    let error = yard().session.set_off(TriggerSpot::Object("bax".to_owned()), 0.0).unwrap_err();
    assert!(error.to_string().contains("did you mean `box`?"), "{error}");
    for (trigger, cause) in
        [("{ object = \"box\" }", "no object `box`"), ("{ start = 1 }", "either an `object` or an `at`")]
    {
        let text = format!("version = 1\ntriggers = [{trigger}]");
        assert!(load(&|_| Ok(text.clone().into_bytes())).unwrap_err().to_string().contains(cause));
    }
}
