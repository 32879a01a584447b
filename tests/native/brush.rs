use glam::DVec3;
use scumble_studio::geometry::{GENERATED_TEXTURES, Image};
use scumble_tests::pictures::{assert_color, decode, difference, linear, mean_color, middle};
use scumble_tests::{Bench, FROM_ABOVE, UNLIT, scene, swatch, workbench};

const BASE: [u8; 4] = [0x99, 0x66, 0x33, 255];

fn painted(settings: &str) -> scumble_studio::Studio {
    swatch("#996633").with("unlit", UNLIT).with_built_in("brush", settings)
}

#[test]
fn an_amount_of_zero_is_the_identity_through_the_whole_stack() {
    let mut off = workbench();
    off.session.apply(scumble_studio::scene::Command::Enable { id: "brush".into(), is_enabled: false }).unwrap();
    assert!(difference(&workbench().tune("brush", "amount=0").shot(160), &off.shot(160)).largest <= 1);
}

#[test]
fn it_is_a_lerp_to_strokes_read_as_linear_data() {
    let flat = Image::from_fn(2, 2, |_, _| [204, 204, 204, 255]).encode_png().unwrap();
    let base = linear(BASE);
    for (settings, expected) in [
        ("paint=Plain amount=0.25", base.lerp(DVec3::splat(0.8), 0.25)),
        ("paint=Plain amount=1", DVec3::splat(0.8)),
        ("paint=Tinted amount=0.35 hue_shift=0", base * (1.0 + 2.0 * 0.35 * (0.8 - 0.5))),
    ] {
        let mut studio = painted(settings);
        studio.drop_image("brush", "strokes", "flat.png", &flat).unwrap();
        assert_color(middle(&studio.shot(8)), expected);
    }
}

#[test]
fn tinted_strokes_keep_the_mean_colour_with_every_brush() {
    let brushes: Vec<&str> = GENERATED_TEXTURES.into_iter().filter(|name| name.starts_with("brush_")).collect();
    assert!(brushes.len() >= 4);
    let mut seen: Vec<Image> = vec![painted("amount=0").shot(256)];
    for brush in brushes {
        // The picture holds exactly two repeats of the texture each way.
        let picture = painted(&format!("amount=0.8 scale=0.2 strokes={brush}")).shot(256);
        assert!(mean_color(&picture).abs_diff_eq(linear(BASE), 0.003), "{brush}: {}", mean_color(&picture));
        assert!(seen.iter().all(|other| difference(other, &picture).changed > 0.15), "{brush} looks like another");
        seen.push(picture);
    }
}

#[test]
fn strokes_and_wobble_change_at_the_same_moments() {
    let changes = |only: &str| {
        let mut studio = workbench();
        studio.session.enable_only(&[only]).unwrap();
        let pictures = [0.0, 0.199, 0.2, 0.399, 0.4, 0.5].map(|seconds| studio.at(seconds).shot(96));
        pictures.windows(2).map(|pair| pair[0] != pair[1]).collect::<Vec<_>>()
    };
    assert_eq!(changes("brush"), [false, true, false, true, false]);
    assert_eq!(changes("wobble"), [false, true, false, true, false]);
}

#[test]
fn each_material_can_have_its_own_brush_and_scale() {
    let half = |name: &str, x: i32| format!("{{ material = '{name}', at = [{x}, 0, 0], shape.plane.size = 10 }}");
    let mut studio = scene(&format!(
        "{FROM_ABOVE}
        stack = [{{ technique = 'brush', set.amount = 1 }}]
        materials = {{ left.light = '#996633', right.light = '#996633' }}
        objects = [{{ name = 'floor', kind = 'ground', parts = [{}, {}] }}]",
        half("left", -5),
        half("right", 5)
    ));
    let sides = |picture: Image| [0, 32].map(|left| Image::from_fn(32, 64, |x, y| picture.pixel(left + x, y)));
    let [left, mut right] = sides(studio.shot(64));
    for (name, value) in [("strokes", "brush_dabs"), ("scale", "0.1")] {
        studio.session.set("brush", name, value, Some("right")).unwrap();
        let [new_left, new_right] = sides(studio.shot(64));
        assert!(new_left == left && difference(&new_right, &right).changed > 0.1, "{name}");
        right = new_right;
    }
}

#[test]
fn it_paints_the_shadow_colour_too() {
    let mut studio = swatch("#996633").with_built_in("brush", "paint=Plain amount=0.5 strokes=white");
    studio.session.display.view = scumble_studio::View::ShadowAlbedo;
    assert_color(middle(&studio.shot(8)), [0.5, 0.5, 0.5 + 0.5 * decode(255)]);
}
