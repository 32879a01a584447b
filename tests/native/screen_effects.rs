//! The built-in screen effects, on pictures and shapes whose right answers are known.

use scumble_studio::geometry::Image;
use scumble_studio::{Studio, catalogue};
use scumble_tests::pictures::{assert_color, assert_snapshot, difference, linear, mean_color, middle, share};
use scumble_tests::{Bench, UNLIT, built_in, scene, studio_for};

/// A grey picture, given as an expression of `uv`.
fn pattern(level: &str) -> Studio {
    scene("").with("pattern", &format!("fn screen(x: Pixel) -> vec3f {{ let uv = x.uv; return vec3f({level}); }}"))
}

/// White objects on a white floor. From 20 metres above, the floor in view is 10 metres wide.
fn white_floor(pitch: u32, objects: &str) -> Studio {
    let floor = "{ name = 'floor', parts = [{ shape.plane.size = 100 }], edge_length = 200 }";
    let camera = format!("camera = {{ pitch = {pitch}, distance = 20, lens = 28.0725 }}");
    scene(&format!("{camera}\nobjects = [{floor}, {objects}]")).with("unlit", UNLIT)
}

/// A block 4 metres wide, in the middle of the floor.
fn block(height: f32) -> String {
    format!(
        "{{ name = 'block', parts = [{{ shape.extrude = {{ height = {height}, bevel = 0, outline.rectangle.size = [4, 4] }} }}] }}"
    )
}

fn row(picture: &Image, y: u32) -> Vec<f64> {
    (0..picture.width).map(|x| linear(picture.pixel(x, y)).x).collect()
}

fn is_white(picture: &Image) -> bool {
    share(picture, |pixel| pixel[0] < 254) == 0.0
}

#[test]
fn depth_and_normals_are_read_back_from_the_picture() {
    let depth = "fn screen(x: Pixel) -> vec3f { return vec3f(depth_at(x.uv) / 40); }";
    let picture = white_floor(90, &block(8.0)).with("depth", depth).shot(64);
    assert_color(middle(&picture), [0.3; 3]);
    assert_color(picture.pixel(0, 0), [0.5; 3]);

    let normal = "fn screen(x: Pixel) -> vec3f { return 0.5 + 0.5 * normal_at(x.uv); }";
    let picture = white_floor(30, &block(3.0)).with("normal", normal).shot(64);
    assert_color(middle(&picture), [0.5, 0.5, 1.0]);
    for (x, y) in [(0, 0), (63, 0), (0, 63), (63, 63), (5, 30)] {
        assert_color(picture.pixel(x, y), [0.5, 1.0, 0.5]);
    }
}

#[test]
fn plain_bloom_keeps_a_constant_and_the_total_light() {
    const PLAIN: &str = "threshold=0 boost=1 tint=#ffffff amount=0.5";
    assert_color(middle(&pattern("0.4").with_built_in("bloom", PLAIN).shot(32)), [0.4; 3]);

    let spot = || pattern("0.9 * f32(all(abs(uv - 0.5) < vec2f(0.0625)))");
    let picture = spot().with_built_in("bloom", PLAIN).shot(128);
    let total = mean_color(&picture).x / (0.9 * 0.125 * 0.125);
    assert!((total - 1.0).abs() < 0.02, "{total}");
    let across = row(&picture, 64);
    assert!(across[74] > 0.02 && across[72..].is_sorted_by(|a, b| a >= b) && across[127] == 0.0, "{across:?}");
    assert!((0..64).all(|x| (across[x] - across[127 - x]).abs() < 0.01));

    let dim = spot().with_built_in("bloom", "threshold=0.95").shot(128);
    assert_eq!(difference(&dim, &spot().shot(128)).mean, 0.0);
}

#[test]
fn bloom_spreads_as_far_in_a_picture_of_any_size() {
    let mut studio = pattern("f32(uv.x < 0.5)").with_built_in("bloom", "threshold=0 tint=#ffffff");
    // Each of these has a pixel whose middle is 0.525 of the way across.
    let [small, large] = [60, 420].map(|side| row(&studio.shot(side), side / 2)[(side * 21 / 40) as usize]);
    assert!(small > 0.02 && (small / large - 1.0).abs() < 0.15, "{small} and {large}");
}

#[test]
fn occlusion_darkens_corners_and_nothing_beyond_its_radius() {
    const SETTINGS: &str = "strength=10 radius=0.5 tint=#000000";
    for pitch in [90, 35] {
        assert!(is_white(&white_floor(pitch, "").with_built_in("occlusion", SETTINGS).shot(100)), "{pitch}");
    }
    // The block's top is 0.2 metres up, so its edge is at pixel 140.4, and the radius is 10 pixels.
    let across = row(&white_floor(90, &block(0.2)).with_built_in("occlusion", SETTINGS).shot(200), 100);
    assert!(across[141] < 0.8 && across[141] < across[145], "{across:?}");
    assert!(across[100..137].iter().chain(&across[153..]).all(|&level| level == 1.0), "{across:?}");
    // What is far in front shelters nothing.
    assert!(is_white(&white_floor(90, &block(4.0)).with_built_in("occlusion", SETTINGS).shot(100)));
}

#[test]
fn the_roberts_cross_of_a_step_is_root_two_times_its_height() {
    let text = catalogue::techniques().into_iter().find(|(id, _)| *id == "sketch_lines").unwrap().1;
    let code = text.split("fn screen").next().unwrap();
    let shown = format!("{code}fn screen(x: Pixel, p: Params) -> vec3f {{ return pass_at(x.uv).bbb; }}");
    let step = "fn screen(x: Pixel) -> vec3f { return vec3f(0.2, select(0.1, 0.4, x.uv.x > 0.5), 0.7); }";
    let picture = scene("").with("step", step).with("edges", &shown).shot(20);
    for x in 0..20 {
        assert_color(picture.pixel(x, 10), [if x == 9 { 0.3 * 2_f64.sqrt() } else { 0.0 }; 3]);
    }
}

#[test]
fn sketch_lines_follow_outlines_and_folds_and_leave_planes_bare() {
    const STEADY: &str = "jitter=0 folds=1 ink=#000000";
    for pitch in [90, 25] {
        assert!(is_white(&white_floor(pitch, "").with_built_in("sketch_lines", STEADY).shot(100)), "{pitch}");
    }
    // The top is 16 metres from the eye, where the view is 8 wide, so it covers pixels 25 to 74.
    let across = row(&white_floor(90, &block(4.0)).with_built_in("sketch_lines", STEADY).shot(100), 50);
    assert_eq!((0..100).filter(|&x| across[x] < 0.9).collect::<Vec<_>>(), [25, 74]);

    // Down the middle are the far edge of the top, the fold to the front, and the fold to the floor.
    let lines = |settings: &str| {
        let picture = white_floor(45, &block(2.0)).with_built_in("sketch_lines", settings).shot(200);
        let is_inked: Vec<bool> = (0..200).map(|y| picture.pixel(100, y)[0] < 240).collect();
        is_inked.windows(2).filter(|pair| *pair == [false, true]).count()
    };
    assert_eq!([lines(STEADY), lines("jitter=0 folds=0")], [3, 1]);
}

#[test]
fn sketch_lines_boil_on_held_frames_and_only_if_asked() {
    let mut studio = white_floor(90, &block(4.0)).with_built_in("sketch_lines", "jitter=6");
    let [first, same, next] = [0.01, 0.19, 0.21].map(|time| studio.at(time).shot(100));
    assert!(first == same && first != next);
    studio.tune("sketch_lines", "boil=false");
    assert!(studio.at(0.01).shot(100) == studio.at(0.21).shot(100));
}

#[test]
fn depth_of_field_keeps_the_focus_sharp_and_blurs_the_rest_by_the_formula() {
    // Stripes 36 pixels wide cross the top of the block, which is 16 metres away, and the floor, at 20.
    let stripes = "fn screen(x: Pixel) -> vec3f { return vec3f(floor(x.uv.x * 20) % 2); }";
    let striped = || white_floor(90, &block(4.0)).with("stripes", stripes);
    let (sharp, picture) =
        (striped().shot(720), striped().with_built_in("depth_of_field", "aperture=40 focus=0.5,0.5").shot(720));
    let top = |picture: &Image| Image::from_fn(356, 356, |x, y| picture.pixel(182 + x, 182 + y));
    assert!(top(&picture) == top(&sharp));

    // The floor's radius is 40 × (1 - 16 / 20) = 8 pixels. Half a radius from an edge, a disc is 19.6% over it.
    let across = row(&picture, 60);
    for (x, expected) in [(98, 0.0), (104, 0.196), (108, 0.5), (112, 0.804), (118, 1.0)] {
        let level = (across[x - 1] + across[x]) / 2.0;
        assert!((level - expected).abs() < 0.07, "{x}: {level}");
    }
}

#[test]
fn a_blurred_foreground_spreads_over_a_sharp_background() {
    let by_depth = "fn screen(x: Pixel) -> vec3f { return vec3f(f32(depth_at(x.uv) < 18)); }";
    let mut studio = white_floor(90, &block(4.0))
        .with("by_depth", by_depth)
        .with_built_in("depth_of_field", "aperture=40 focus=0.1,0.1");
    // The block starts at pixel 180, and its radius is 40 × (20 / 16 - 1) = 10.
    let across = row(&studio.shot(720), 360);
    assert!(across[167] == 0.0 && across[176] > 0.1 && across[193] > 0.99, "{:?}", &across[165..195]);
}

#[test]
fn oil_paint_flattens_speckle_and_keeps_an_edge() {
    let speckled = "select(0.1, 0.6, uv.x > 0.5) * (0.8 + 0.4 * hash3_at(vec3f(uv, 0)).x)";
    let picture = pattern(speckled).with_built_in("oil_paint", "size=20 bristles=0").shot(200);
    // The speckle reaches a fifth of each level.
    for y in [50, 100, 150] {
        for (x, level) in row(&picture, y).into_iter().enumerate().filter(|(x, _)| !(99..=100).contains(x)) {
            assert!((level / if x < 100 { 0.1 } else { 0.6 } - 1.0).abs() < 0.1, "{x}, {y}: {level}");
        }
    }
}

#[test]
fn watercolour_darkens_the_rim_of_a_wash_and_leaves_white_as_paper() {
    const SMOOTH: &str = "water=0 bleed=0 blooms=0 grain=0 margin=0 paper=#ffffff";
    let wash = || pattern("select(0.4, 1.0, uv.x > 0.5)");
    let across = row(&wash().with_built_in("watercolor", SMOOTH).shot(720), 360);
    assert!(
        across[358] < 0.25 && across[10..350].iter().all(|level| (level - 0.4).abs() < 0.01),
        "{:?}",
        &across[345..365]
    );
    assert!(across[363..].iter().all(|&level| level > 0.99));

    let picture = wash().with_built_in("watercolor", "blooms=0 grain=1 margin=30 paper=#ff8000").shot(200);
    assert_eq!([picture.pixel(0, 100), picture.pixel(150, 100)], [[255, 128, 0, 255]; 2]);
    let grain = &row(&picture, 100)[30..80];
    assert!(grain.windows(2).filter(|pair| (pair[0] - pair[1]).abs() > 0.02).count() > 20, "{grain:?}");
}

#[test]
fn each_effect_looks_as_it_did_when_it_was_last_looked_at() {
    const SIDE: u32 = 192;
    let workbench = built_in("workbench").document;
    let pictures = ["bloom", "occlusion", "sketch_lines", "depth_of_field", "oil_paint", "watercolor"]
        .map(|id| studio_for(workbench.clone()).with_built_in(id, "").shot(SIDE));
    let sheet = Image::from_fn(3 * SIDE, 2 * SIDE, |x, y| {
        pictures[(y / SIDE * 3 + x / SIDE) as usize].pixel(x % SIDE, y % SIDE)
    });
    assert_snapshot("screen-effects", &sheet);
}
