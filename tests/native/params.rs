use proptest::prelude::*;
use scumble_studio::Slider;
use scumble_studio::scene::Source;
use scumble_studio::shader::{Control, Param, Value};
use scumble_tests::seeded;

fn param(comment: &str, ty: &str) -> Param {
    let text = format!(
        "struct Params {{\n/// {comment}\nmy_value: {ty} }}\nfn screen(x: Pixel, p: Params) -> vec3f {{ return x.color; }}"
    );
    Source::new(&text).checked.unwrap().params[0].clone()
}

#[test]
fn prose_becomes_the_tooltip_and_annotations_the_control() {
    let found = param("How far (see a@b.c),\n/// at most. @default(2) @unit(m) @log @range(0.5, 8)", "f32");
    assert_eq!(
        (found.label().as_str(), found.tooltip.as_str(), found.unit.as_str()),
        ("My value", "How far (see a@b.c), at most.", "m")
    );
    assert_eq!((found.control, found.default), (Control::Slider { min: 0.5, max: 8.0, logarithmic: true }, vec![2.0]));
    assert_eq!((param("", "vec2f").control, param("@range(2, 4)", "i32").default), (Control::Number, vec![2.0]));
}

#[test]
fn values_are_read_as_people_type_them() {
    let length = param("@range(-1, 1) @unit(m)", "f32");
    for text in ["-0.5", " -.5 m", "−0.5m", "-5e-1", "-0.5f"] {
        assert_eq!(length.parse(text), Ok(Value::Numbers(vec![-0.5])), "{text}");
    }
    for text in ["", "NaN", "inf", "2", "half", "0.5 cm"] {
        assert!(length.parse(text).is_err(), "{text}");
    }
    let mode = param("@enum(Soft, Hard)", "u32");
    assert!(["hard", "Hard", "1", "1.0"].iter().all(|text| mode.parse(text) == Ok(Value::Choice("Hard".into()))));
    assert_eq!(param("@color", "vec3f").parse("#F00"), Ok(Value::Numbers(vec![1.0, 0.0, 0.0])));
}

#[test]
fn a_stored_value_adapts_to_an_edited_field() {
    let stored = Value::Numbers(vec![7.6]);
    assert_eq!(param("@range(0, 5)", "f32").resolve(Some(&stored)), [5.0]);
    assert_eq!(param("", "u32").resolve(Some(&stored)), [8.0]);
    assert_eq!(param("@default(1, 2)", "vec2f").resolve(Some(&stored)), [1.0, 2.0]);
    assert_eq!(param("@enum(New, Hard, Soft)", "u32").resolve(Some(&Value::Choice("Soft".into()))), [2.0]);
}

#[test]
fn a_logarithmic_slider_has_the_geometric_mean_in_its_middle() {
    let slider = Slider::of(&param("@range(0.1, 10) @log", "f32")).unwrap();
    assert_eq!([0.0, 0.5, 1.0].map(|share| slider.value_at(share * slider.max)), [0.1, 1.0, 10.0]);
    assert_eq!(
        (Slider::show(0.1 + 0.2), Slider::of(&param("@range(0, 0.1)", "f32")).unwrap().step),
        ("0.3".to_owned(), 0.001)
    );
}

proptest! {
    #![proptest_config(seeded!(64))]

    #[test]
    fn every_slider_position_is_a_value_that_can_be_typed_back(min in 0.001..50.0_f64, span in 0.001..1000.0_f64, is_log: bool, share in 0.0..=1.0_f64) {
        let field = param(&format!("@range({min}, {}) {}", min + span, if is_log { "@log" } else { "" }), "f32");
        let slider = Slider::of(&field).unwrap();
        let value = slider.value_at(slider.min + share * (slider.max - slider.min));
        prop_assert_eq!(field.parse(&field.format(&[value])), Ok(Value::Numbers(vec![value])));
        prop_assert!((slider.share(value) - share).abs() < 0.02);
    }
}
