use glam::{DVec3, Vec3};
use scumble_studio::Studio;
use scumble_studio::scene::Held;
use scumble_tests::pictures::{assert_color, linear, luminance, middle};
use scumble_tests::{Bench, UNLIT, swatch};

const NEUTRAL: &str = "desaturation=0 minimum_black=0 tone=0";

fn remapped(color: &str, settings: &str) -> Studio {
    swatch(color).with("unlit", UNLIT).with_built_in("luminance_remap", &format!("{NEUTRAL} {settings}"))
}

#[test]
fn pure_colours_turn_to_the_greys_of_linear_light() {
    for (color, grey) in [("#ff0000", 127), ("#00ff00", 220), ("#0000ff", 76)] {
        assert_eq!(middle(&remapped(color, "desaturation=1").shot(4)), [grey, grey, grey, 255]);
    }
}

#[test]
fn desaturation_keeps_luminance() {
    let base = linear([0xe4, 0x57, 0x3d, 255]);
    for amount in [0.0, 0.22, 0.6] {
        let pixel = middle(&remapped("#e4573d", &format!("desaturation={amount}")).shot(4));
        assert!((luminance(linear(pixel)) - luminance(base)).abs() < 0.003);
        assert_color(pixel, base.lerp(DVec3::splat(luminance(base)), amount));
    }
}

#[test]
fn black_becomes_the_black_level_mixed_with_the_tone() {
    let (black, tone, color) = (0.1, 0.3, linear([0x40, 0x80, 0xff, 255]));
    let pixel = middle(&remapped("#000000", "desaturation=0.5 minimum_black=0.1 tone=0.3 tone_color=#4080ff").shot(4));
    assert_color(pixel, (1.0 - tone) * black + tone * color);
    assert_color(middle(&remapped("#ffffff", "minimum_black=0.3").shot(4)), [1.0; 3]);
}

#[test]
fn colour_returns_as_a_part_rises_and_a_held_part_is_unchanged() {
    let mut studio = remapped("#ff0000", "desaturation=1");
    studio.session.hold(Some(Held::lifted_along(0, Vec3::Y)));
    let grey = DVec3::splat(0.2126);
    assert_color(middle(&studio.shot(4)), grey);
    studio.session.advance(0.175);
    assert_color(middle(&studio.shot(4)), grey.lerp(DVec3::X, 0.5));
    studio.session.advance(0.2);
    assert_eq!(middle(&studio.tune("luminance_remap", "minimum_black=0.3 tone=0.6").shot(4)), [255, 0, 0, 255]);
}
