//! The wipe, the confetti and the graffiti, over pictures that are known.

use scumble_studio::geometry::Image;
use scumble_studio::{Studio, catalogue};
use scumble_tests::pictures::{assert_color, linear, mean_color, share};
use scumble_tests::{Bench, scene};

const BLACK: [u8; 4] = [0, 0, 0, 255];
const WHITE: [u8; 4] = [255; 4];

/// A picture given as the arguments of a `vec3f`, which may use `x.uv`.
fn backdrop(color: &str) -> Studio {
    scene("").with("backdrop", &format!("fn screen(x: Pixel) -> vec3f {{ return vec3f({color}); }}"))
}

fn is_near(a: [u8; 4], b: [u8; 4]) -> bool {
    a.into_iter().zip(b).all(|(a, b)| a.abs_diff(b) <= 2)
}

#[test]
fn a_plain_wipe_covers_a_triangle_and_its_loop_uncovers_the_same_corner_first() {
    let mut studio = backdrop("0").with_built_in("wipe", "edge=0 cover=#ffffff");
    // Up to a half, the triangle's legs are twice the progress. After that, what is left is the triangle.
    for (progress, area) in [(0.0, 0.0), (0.1, 0.02), (0.3, 0.18), (0.5, 0.5), (0.8, 0.92), (1.0, 1.0)] {
        let covered = mean_color(&studio.tune("wipe", &format!("progress={progress}")).shot(64)).x;
        assert!((covered - area).abs() < 0.002, "{progress}: {covered}");
    }
    studio.tune("wipe", "progress=0 speed=0.25");
    for (time, area, corners) in [(0.5, 0.125, [WHITE, BLACK]), (3.0, 0.5, [BLACK, WHITE])] {
        let picture = studio.at(time).shot(64);
        assert!((mean_color(&picture).x - area).abs() < 0.002, "{time}");
        assert_eq!([picture.pixel(0, 0), picture.pixel(63, 63)], corners);
    }
}

#[test]
fn a_trimmed_wipe_starts_and_ends_out_of_sight() {
    let mut studio = backdrop("0").with_built_in("wipe", "edge=1 cover=#ffffff");
    for style in ["Streaks", "Waves", "Zigzag"] {
        for (progress, color) in [(0, BLACK), (1, WHITE)] {
            let picture = studio.tune("wipe", &format!("style={style} progress={progress}")).shot(64);
            assert_eq!(share(&picture, |pixel| pixel == color), 1.0, "{style} at {progress}");
        }
    }
}

#[test]
fn the_confettis_fluid_has_no_divergence_and_keeps_areas() {
    const MEASURE: &str = "
        fn velocity(at: vec2f, p: Params) -> vec2f { return curl(at, 0, p) + curl(at, 1, p) + curl(at, 2, p); }
        fn screen(x: Pixel, p: Params) -> vec3f {
            let h = vec2f(0.004, 0);
            let dx = (velocity(x.uv + h, p) - velocity(x.uv - h, p)) / 0.008;
            let dy = (velocity(x.uv + h.yx, p) - velocity(x.uv - h.yx, p)) / 0.008;
            let a = (carried(x.uv + h, 1, p) - carried(x.uv - h, 1, p)) / 0.008;
            let b = (carried(x.uv + h.yx, 1, p) - carried(x.uv - h.yx, 1, p)) / 0.008;
            let lost = distance(carried(carried(x.uv, 1, p), -1, p), x.uv);
            return vec3f(0.5 + dx.x + dy.y, 0.5 * (a.x * b.y - a.y * b.x) + lost, abs(dx.x));
        }";
    let text = catalogue::techniques().into_iter().find(|(id, _)| *id == "confetti").unwrap().1;
    let code = text.split("fn screen").next().unwrap();
    let picture = scene("").with("flow", &format!("{code}{MEASURE}")).at(3.0).shot(32);
    for &pixel in &picture.pixels {
        assert_color(pixel, [0.5, 0.5, linear(pixel).z]);
    }
    // The two terms cancel, though neither is small.
    assert!(mean_color(&picture).z > 0.1);
}

#[test]
fn confetti_punches_holes_in_the_ribbon_that_equal_the_backdrop() {
    const CREAM: [u8; 4] = [255, 243, 225, 255];
    const MINT: [u8; 4] = [93, 231, 197, 255];
    let mut studio = backdrop("0.2 + 0.3 * x.uv, 0.4").with_built_in("confetti", "veil=0.5 size=0.1");
    let [bare, ribbon, pieces, both] =
        ["amount=0 ribbon=0", "amount=0 ribbon=0.5", "amount=1 ribbon=0", "amount=1 ribbon=0.5"]
            .map(|settings| studio.tune("confetti", settings).shot(160).pixels);
    let mut holes = 0;
    for (index, &pixel) in both.iter().enumerate() {
        if is_near(ribbon[index], CREAM) && pieces[index] == MINT {
            assert!(is_near(pixel, bare[index]), "{index}");
            holes += 1;
        }
    }
    assert!(holes > 30, "{holes}");
    // Away from the pieces the ribbon is whole, and away from the ribbon so are the pieces.
    for (absent, alone) in [(&pieces, &ribbon), (&ribbon, &pieces)] {
        let spoilt = (0..both.len()).filter(|&i| absent[i] == bare[i] && !is_near(both[i], alone[i])).count();
        assert!(spoilt < 10, "{spoilt}");
    }
}

/// It lands at 4.5 seconds, and is gone by 9.5.
const ONE_SPLAT: &str = "count=1 size=0.3 life=5 outline=0 paint=#0000ff";

#[test]
fn a_splat_bursts_runs_and_evaporates() {
    let mut studio = backdrop("0").with_built_in("graffiti", ONE_SPLAT);
    let areas = [4.52, 5.0, 7.5, 8.8, 9.49].map(|time| share(&studio.at(time).shot(150), |pixel| pixel != BLACK));
    let [landing, fresh, run, drying, gone] = areas;
    assert!(landing > 0.0 && landing < fresh / 4.0 && fresh > 0.1 && run > fresh, "{areas:?}");
    assert!(drying > 0.0 && drying < run / 2.0 && gone == 0.0, "{areas:?}");
}

#[test]
fn graffiti_shows_either_the_picture_or_a_scrolling_pattern() {
    let mut studio = backdrop("0").with_built_in("graffiti", ONE_SPLAT);
    let [on_black, later] = [6.0, 6.5].map(|time| studio.at(time).shot(150));
    let on_white = backdrop("1").with_built_in("graffiti", ONE_SPLAT).at(6.0).shot(150);
    let all = || (2..150).flat_map(|y| (2..150).map(move |x| (x, y)));
    let pair = |x, y| [&on_black, &on_white].map(|picture: &Image| picture.pixel(x, y));
    let clear = all().filter(|&(x, y)| pair(x, y) == [BLACK, WHITE]).count();
    let painted: Vec<_> = all().filter(|&(x, y)| pair(x, y)[0] == pair(x, y)[1]).collect();
    // The rest is the antialiased edge.
    assert!(painted.len() > 2000 && all().count() - clear - painted.len() < painted.len() / 4);

    // In half a second the pattern moves a fifth of a 10-pixel cell, up and to the left.
    let motifs: Vec<_> = painted.into_iter().filter(|&(x, y)| on_black.pixel(x, y) != [0, 0, 255, 255]).collect();
    let moved = motifs.iter().filter(|&&(x, y)| is_near(on_black.pixel(x, y), later.pixel(x - 2, y - 2))).count();
    assert!(motifs.len() > 400 && moved > motifs.len() * 3 / 4, "{moved} of {}", motifs.len());
}
