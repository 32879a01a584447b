//! Presets and materials.

use glam::vec2;
use scumble_studio::geometry::Image;
use scumble_studio::scene::{Setting, Source};
use scumble_studio::{MaterialColor, Studio, catalogue};
use scumble_tests::pictures::{assert_color, assert_snapshot, middle};
use scumble_tests::{Bench, UNLIT, built_in, studio_for, swatch, workbench};

#[test]
fn each_scene_has_three_presets_or_more_whose_values_all_fit_and_each_is_one_step() {
    const SIDE: u32 = 192;
    let mut pictures = Vec::new();
    for id in catalogue::scene_ids() {
        let mut studio = studio_for(built_in(id));
        let opening = studio.session.document().clone();
        assert_eq!(opening.presets.len(), if id == "workbench" { 4 } else { 3 });
        for preset in opening.presets.iter() {
            studio.session.apply_preset(preset).unwrap();
            assert!(preset.is_shown_by(studio.session.document()) && !preset.summary.is_empty());
            for entry in &studio.session.document().stack {
                for (name, setting) in &entry.tuning.shared {
                    let text = studio
                        .session
                        .control_state(&entry.id, name, None)
                        .unwrap_or_else(|| panic!("{}.{name}", entry.id))
                        .text;
                    assert_eq!(
                        entry.parse_setting(name, &text, &[]).as_ref(),
                        Ok::<&Setting, _>(setting),
                        "{}",
                        preset.name
                    );
                }
            }
            pictures.push(studio.shot(SIDE));
            assert!(studio.session.undo() && *studio.session.document() == opening);
        }
    }
    let sheet = Image::from_fn(3 * SIDE, (pictures.len() as u32).div_ceil(3) * SIDE, |x, y| {
        pictures.get((y / SIDE * 3 + x / SIDE) as usize).map_or([255; 4], |picture| picture.pixel(x % SIDE, y % SIDE))
    });
    assert_snapshot("presets", &sheet);
}

#[test]
fn a_saved_preset_brings_a_look_back_and_leaves_code_alone() {
    let mut studio = workbench().with_built_in("posterize", "levels=5");
    let look = studio.tune("brush", "amount=1").shot(64);
    studio.session.save_preset(" Mine ").unwrap();
    studio.session.apply_preset(&studio.session.opening_preset()).unwrap();
    assert!(studio.shot(64) == workbench().shot(64));
    studio.session.edit("brush", "broken").unwrap();
    studio.session.apply_preset(&studio.session.preset("mine").unwrap()).unwrap();
    assert!(studio.shot(64) == look && &*studio.session.document().entry("brush").unwrap().source.text == "broken");
    studio.session.remove_preset("Mine").unwrap();
    assert!(studio.session.preset("Mine").is_err() && studio.session.save_preset(" ").is_err());
}

#[test]
fn presets_keep_their_looks_when_values_are_written_to_source() {
    let mut studio = workbench();
    let looks = |studio: &mut Studio| {
        [studio.session.preset("Moonlit").unwrap(), studio.session.opening_preset()].map(|preset| {
            studio.session.apply_preset(&preset).unwrap();
            studio.shot(64)
        })
    };
    let before = looks(&mut studio);
    let text = studio.tune("brush", "scale=2 strokes=white paint=Plain").session.text_with_values("brush").unwrap();
    studio.session.adopt_defaults("brush", Source::new(&text)).unwrap();
    assert!(looks(&mut studio) == before);
}

#[test]
fn a_click_finds_the_material_under_it() {
    let studio = workbench();
    assert_eq!(
        [vec2(0.5, 0.04), vec2(0.13, 0.3)].map(|uv| studio.session.material_at(uv, 1.13)),
        [Some("table"), Some("spun_brass")]
    );
}

#[test]
fn a_materials_colours_reach_the_picture_and_one_drag_is_one_step() {
    let mut studio = swatch("#f00").with("unlit", UNLIT);
    for hex in ["#00ff00", "#0000bc"] {
        studio.session.set_material_color("paint", MaterialColor::Light, hex).unwrap();
    }
    studio.session.end_step();
    studio.session.set_material_color("paint", MaterialColor::Emission, "#ff0000").unwrap();
    assert_color(middle(&studio.shot(4)), [1.0, 0.0, 0.5]);
    studio.session.set_material_color("paint", MaterialColor::Shadow, "#ffffff").unwrap();
    studio.session.show("shadow_albedo").unwrap();
    assert_color(middle(&studio.shot(4)), [1.0; 3]);
    studio.session.show("final").unwrap();
    assert!(
        studio.session.undo() && studio.session.undo() && !studio.session.material_state("paint").unwrap().is_changed
    );
    assert_color(middle(&studio.shot(4)), [1.0, 0.0, 0.0]);
}
