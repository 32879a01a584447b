//! Live editing, as the page does it.

use scumble_studio::scene::{Command, Source};
use scumble_studio::shader::Hook;
use scumble_studio::{Status, Studio};
use scumble_tests::pictures::{assert_color, middle};
use scumble_tests::{Bench, built_in, swatch, workbench};

fn grey(fields: &str, level: &str) -> String {
    format!("struct Params {{\n{fields}\n}}\nfn screen(pixel: Pixel, p: Params) -> vec3f {{ return vec3f({level}); }}")
}

const LEVEL: &str = "/// @range(0, 1) @default(0.5)\nlevel: f32,";

fn ids(studio: &Studio) -> Vec<String> {
    studio.rows().into_iter().map(|row| row.id).collect()
}

#[test]
fn moving_a_slider_creates_no_pipeline_texture_buffer_or_bind_group() {
    let mut studio = workbench();
    let before = studio.shot(64);
    let created = studio.gpu().objects_created();
    studio
        .tune("brush", "amount=1 scale=1")
        .tune("wobble", "noise=Baked")
        .tune("luminance_remap", "tone_color=#00ff00");
    assert!(studio.begin_build().is_none());
    assert!(studio.shot(64) != before);
    assert_eq!(studio.gpu().objects_created(), created);
}

#[test]
fn an_edit_leaves_the_other_programs_as_they_were() {
    let mut studio = workbench().with("grey", &grey(LEVEL, "p.level"));
    let scene_source = studio.linked_source("brush");
    studio.session.edit("grey", &grey(LEVEL, "p.level * 0.5")).unwrap();
    assert_color(middle(&studio.shot(4)), [0.25; 3]);
    assert_eq!(studio.linked_source("brush"), scene_source);
    assert!(studio.linked_source("grey").contains("fn grey__screen") && !scene_source.contains("grey__"));
    assert!(studio.linked_source("vignette").contains("fn vignette__screen"), "one that is off is linked alone");
}

#[test]
fn values_survive_by_name_through_reordering_removal_and_errors() {
    let mut studio = swatch("#fff").with("grey", &grey(LEVEL, "p.level"));
    studio.tune("grey", "level=0.25");
    studio
        .session
        .edit("grey", &grey(&format!("/// @default(0.125)\nextra: vec3f,\n{LEVEL}"), "p.level + p.extra.x"))
        .unwrap();
    assert_eq!(
        studio.session.controls("grey").iter().map(|field| field.label.as_str()).collect::<Vec<_>>(),
        ["Extra", "Level"]
    );
    assert_color(middle(&studio.shot(4)), [0.375; 3]);

    for text in [grey("other: f32", "p.other"), "broken".to_owned(), grey(LEVEL, "p.level")] {
        studio.session.edit("grey", &text).unwrap();
    }
    assert_color(middle(&studio.shot(4)), [0.25; 3]);
    studio.session.reset("grey", "level", None).unwrap();
    assert_color(middle(&studio.shot(4)), [0.5; 3]);
}

#[test]
fn broken_text_is_kept_while_the_last_good_version_and_its_sliders_run_on() {
    let mut studio = swatch("#fff").with("grey", &grey(LEVEL, "p.level"));
    let broken = grey(LEVEL, "p.levle");
    studio.session.edit("grey", &broken).unwrap();
    assert_eq!(&*studio.session.document().entry("grey").unwrap().source.text, broken);
    assert!(matches!(&studio.rows()[0].status, Status::Broken(error) if &broken[error.span.clone()] == "levle"));
    assert_color(middle(&studio.tune("grey", "level=0.75").shot(4)), [0.75; 3]);
    studio.session.restore_text("grey").unwrap();
    assert_eq!(studio.rows()[0].status, Status::Live);
}

#[test]
fn what_the_device_refuses_is_blamed_on_the_edit_and_the_version_before_runs_on() {
    let mut studio = swatch("#fff").with("grey", &grey(LEVEL, "p.level"));
    // naga accepts this, but a screen pass has no object to read.
    studio.session.edit("grey", &grey(LEVEL, "engine_object.focus")).unwrap();
    assert_color(middle(&studio.shot(4)), [0.5; 3]);
    assert!(matches!(studio.rows()[0].status, Status::Broken(_)));
    studio.session.edit("grey", &grey(LEVEL, "0.25")).unwrap();
    assert_color(middle(&studio.shot(4)), [0.25; 3]);
}

#[test]
fn an_edit_made_during_a_build_is_built_next() {
    let mut studio = swatch("#fff").with("grey", &grey(LEVEL, "0.0"));
    studio.session.edit("grey", &grey(LEVEL, "0.25")).unwrap();
    let build = studio.begin_build().unwrap();
    studio.session.edit("grey", &grey(LEVEL, "0.75")).unwrap();
    assert!(studio.begin_build().is_none());
    studio.finish_build(pollster::block_on(build.wait())).unwrap();
    assert!(!studio.is_built());
    assert_color(middle(&studio.shot(4)), [0.75; 3]);
}

#[test]
fn a_stack_with_too_many_textures_names_the_technique_that_does_not_fit() {
    let slots: String = (0..5).map(|index| format!("//! @texture(t{index}, white)\n")).collect();
    let text = format!("{slots}fn shade(c: vec3f, s: Surface) -> vec3f {{ return sample(t4, s.uv).rgb * 0.5; }}");
    let mut studio = swatch("#fff").with("first", &text);
    studio.session.add("second", &text.replace("0.5", "0.1")).unwrap();
    assert_color(middle(&studio.shot(4)), [0.5; 3]);
    assert!(
        studio.diagnostic("second").unwrap().message.contains("`second` takes the stack past the limit of 8 textures")
    );
    studio.session.apply(Command::Enable { id: "first".into(), is_enabled: false }).unwrap();
    assert_color(middle(&studio.shot(4)), [0.1; 3]);
    assert_eq!(studio.diagnostic("second"), None);
}

#[test]
fn a_duplicate_follows_its_original_and_has_values_of_its_own() {
    let mut studio = workbench();
    studio.tune("brush", "amount=0.2");
    assert_eq!(
        [studio.session.duplicate("brush").unwrap(), studio.session.duplicate("brush_2").unwrap()],
        ["brush_2", "brush_3"]
    );
    assert_eq!(ids(&studio)[1..4], ["brush", "brush_2", "brush_3"]);
    assert_eq!(studio.rows()[2].title, "Brush strokes 2");
    studio.tune("brush_2", "amount=0.9");
    assert_eq!(
        ["brush", "brush_2", "brush_3"].map(|id| studio.session.control_state(id, "amount", None).unwrap().text),
        ["0.2", "0.9", "0.2"]
    );
}

#[test]
fn a_technique_added_back_brings_the_scenes_tuning() {
    let mut studio = workbench();
    studio.session.apply(Command::Remove { id: "brush".into() }).unwrap();
    studio.session.add_built_in("brush").unwrap();
    assert_eq!(studio.session.document().entry("brush"), built_in("workbench").document.entry("brush"));
    assert!(!studio.has_work());
    assert!(studio.tune("brush", "amount=1").has_work());
}

#[test]
fn shifting_stays_within_surface_or_screen_techniques() {
    let mut studio = swatch("#fff");
    for hook in [Hook::Vertex, Hook::Screen, Hook::Shade, Hook::Surface] {
        studio.session.add_starter(hook).unwrap();
    }
    studio.session.shift("my_vertex", 1).unwrap();
    assert_eq!(ids(&studio), ["my_screen", "my_shade", "my_vertex", "my_surface"]);
    studio.session.shift("my_surface", -9).unwrap();
    assert_eq!(ids(&studio), ["my_screen", "my_surface", "my_shade", "my_vertex"]);
}

#[test]
fn a_lighting_model_says_when_a_later_one_replaces_it() {
    let mut studio = workbench();
    studio.session.add_starter(Hook::Light).unwrap();
    let row = studio.rows().into_iter().find(|row| row.id == "shadow_texture").unwrap();
    assert_eq!(row.status, Status::ReplacedBy("My light".into()));
}

#[test]
fn a_value_for_one_material_is_work_and_looking_around_is_not() {
    let mut studio = workbench();
    let id = studio.session.add_starter(Hook::Surface).unwrap();
    let before = studio.session.document_on_show();
    studio.session.look(studio.session.view().camera.zoomed(2.0));
    assert!(!studio.session.document_on_show().has_work_since(&before));
    studio.session.set(&id, "stripes", "5", Some("table")).unwrap();
    assert!(studio.session.document().has_work_since(&before));
}

#[test]
fn a_materials_value_follows_the_shared_one_until_it_is_set_and_again_once_it_is_reset() {
    let mut studio = workbench();
    let on_table = |studio: &Studio| studio.session.control_state("brush", "scale", Some("table")).unwrap();
    let opening = on_table(&studio);
    let doubled = 2.0 * studio.session.control_state("brush", "scale", None).unwrap().components[0];
    studio.tune("brush", &format!("scale={doubled}")).session.set("brush", "scale", "1", Some("table")).unwrap();
    assert!(!opening.is_set && on_table(&studio).is_set && on_table(&studio).components == [1.0]);
    assert_eq!(studio.session.control_state("brush", "scale", None).unwrap().set_apart, 1);
    studio.session.reset("brush", "scale", Some("table")).unwrap();
    assert_eq!(on_table(&studio).components, [2.0 * opening.components[0]]);
}

#[test]
fn sharing_a_texture_reaches_every_material_in_one_undo_step() {
    let mut studio = workbench();
    let on_brass = |studio: &Studio| studio.session.control_state("brush", "strokes", Some("brass")).unwrap().text;
    assert_eq!(on_brass(studio.tune("brush", "strokes=white")), "brush_swirls");
    studio.session.share("brush", "strokes").unwrap();
    assert_eq!(
        (on_brass(&studio).as_str(), studio.session.control_state("brush", "strokes", None).unwrap().set_apart),
        ("white", 0)
    );
    studio.session.undo();
    assert_eq!(on_brass(&studio), "brush_swirls");
}

#[test]
fn opening_a_file_again_updates_it_and_keeps_its_values() {
    let mut studio = swatch("#fff");
    studio.session.open_technique("grey", Source::new(&grey(LEVEL, "p.level"))).unwrap();
    studio
        .tune("grey", "level=0.8")
        .session
        .open_technique("grey", Source::new(&grey(LEVEL, "p.level * 0.5")))
        .unwrap();
    assert_eq!(ids(&studio), ["grey"]);
    assert_color(middle(&studio.shot(4)), [0.4; 3]);
    studio.session.undo();
    assert_color(middle(&studio.shot(4)), [0.8; 3]);
}

#[test]
fn a_switch_asks_for_one_frame_and_only_once_it_is_compiled() {
    let mut studio = swatch("#f00").with("it", "fn screen(x: Pixel) -> vec3f { return vec3f(0, 1, 0); }");
    for is_enabled in [false, true] {
        studio.shot(4);
        studio.session.apply(Command::Enable { id: "it".to_owned(), is_enabled }).unwrap();
        assert!(!studio.is_stale());
        pollster::block_on(studio.build()).unwrap();
        assert!(studio.is_stale());
        assert_eq!(studio.shot(4).pixel(2, 2) == [0, 255, 0, 255], is_enabled);
    }
}
