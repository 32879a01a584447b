//! The real ripple simulation, started from known shapes. The pool spans texels 32 to 223 each way.

use std::f64::consts::PI;

use glam::Vec3;
use scumble_studio::scene::{Brush, Command, Stroke};
use scumble_studio::{Studio, catalogue};
use scumble_tests::Bench;
use scumble_tests::worlds::{OVERHEAD, Texels, World, brush, pool};

const WET: std::ops::Range<usize> = 32..224;

/// The built-in hook, after a first tick that sets the height. `changes` may take `q` past its sliders.
fn starting_from(height: &str, changes: &str) -> Studio {
    let built_in = catalogue::technique("ripples").unwrap().replace("fn simulate(", "fn built_in(");
    let text = format!(
        "{built_in}
        fn simulate(cell: Cell, p: Params) -> vec4f {{
            let wet = f32(all(abs(cell.position.xz) < vec2f(6.0)));
            if cell.is_first {{ return wet * vec4f({height}, 0.0, 0.0, 1.0); }}
            var q = p;
            {changes}
            return built_in(cell, q);
        }}"
    );
    let mut studio = pool(OVERHEAD, "").with("ripples", &text.replace("replay = 240", "replay = 60"));
    studio.tune("ripples", "breeze=0");
    studio
}

const UNDAMPED: &str = "q.damping = 1.0; q.settle = 0.0;";
const ROUGH: &str = "hash3_at(cell.position).x - 0.4";

#[test]
fn a_standing_wave_between_the_walls_keeps_the_time_that_theory_gives() {
    let q = 2.0 * PI / 32.0;
    for stiffness in [0.1, 1.0] {
        let mut studio = starting_from(&format!("cos({q} * (f32(cell.texel.x) - 31.5))"), UNDAMPED);
        studio.tune("ripples", &format!("stiffness={stiffness}"));
        let omega = 2.0 * (f64::sqrt(stiffness) / 2.0 * (q / 2.0).sin()).asin();
        for tick in [0, 25, 70, 120, 175] {
            let (field, steps) = (studio.at(f64::from(tick) / 60.0).field("ripples"), f64::from(59 + tick));
            let amplitude = ((steps + 0.5) * omega).cos() / (omega / 2.0).cos();
            for x in WET {
                let expected = amplitude * (q * (x as f64 - 31.5)).cos();
                assert!((f64::from(field.texel(x, 100).x) - expected).abs() < 1e-3, "tick {tick}, texel {x}");
            }
            assert_eq!([field.texel(31, 100).x, field.texel(224, 100).x], [0.0; 2]);
        }
    }
}

#[test]
fn unforced_water_keeps_its_volume_and_so_does_a_splash() {
    let mut studio = starting_from("0.01 * exp(-dot(cell.position, cell.position))", "q.settle = 0.0;");
    let volume = 0.01 * PI * 256.0;
    assert!((studio.field("ripples").sum(0) / volume - 1.0).abs() < 1e-3);
    let splashed = studio.stroke(&[[1.0, 1.0], [2.0, 1.0]], brush(0.5), 30).field("ripples");
    assert!(splashed.at(1.9, 1.0).x.abs() > 0.01);
    assert!((studio.at(1.4).field("ripples").sum(0) / volume - 1.0).abs() < 0.01);
}

/// What the scheme conserves with no damping. Its springs are stretched between this tick's heights and the last's.
fn energy(field: &Texels, [stiffness, damping, settle]: [f64; 3]) -> f64 {
    let heights = |x: usize, z: usize| {
        let value = field.texel(x, z).as_dvec4();
        glam::dvec2(value.x, value.x - value.y)
    };
    let own = |(x, z): (usize, usize)| {
        let beside = [(x + 1, z), (x, z + 1)].into_iter().filter(|(x, z)| WET.contains(x) && WET.contains(z));
        let stretch: f64 = beside.map(|(far_x, far_z)| (heights(far_x, far_z) - heights(x, z)).element_product()).sum();
        let speed = f64::from(field.texel(x, z).y);
        (1.0 + 1.0 / damping) / 2.0 * speed * speed
            + stiffness / 4.0 * stretch
            + settle * heights(x, z).element_product()
    };
    WET.flat_map(|z| WET.map(move |x| (x, z))).map(own).sum()
}

#[test]
fn energy_decays_at_every_extreme_of_the_sliders() {
    let mut studio = starting_from(ROUGH, "");
    let technique = studio.session.document().entry("ripples").unwrap().last_good.clone().unwrap();
    for corner in 0..8 {
        let settings: [f64; 3] = std::array::from_fn(|index| {
            let name = ["stiffness", "damping", "settle"][index];
            let (least, most) = technique.param(name).unwrap().range().unwrap();
            let value = if corner >> index & 1 == 0 { least } else { most };
            studio.tune("ripples", &format!("{name}={value}"));
            value
        });
        let energies = [0.0, 0.02, 0.5, 1.0, 1.5].map(|time| energy(&studio.at(time).field("ripples"), settings));
        assert!(energies.is_sorted_by(|a, b| a > b) && energies[4] > 0.0, "{settings:?}: {energies:?}");
        assert!(energies[4] < 0.95 * energies[0], "{settings:?}: {energies:?}");
    }
}

/// A clamp, or a scrub of large or small values, would break the proportion.
#[test]
fn no_height_is_clamped_or_scrubbed() {
    let heights = |scale: f32| {
        let field = starting_from(&format!("{scale:e} * ({ROUGH})"), "").field("ripples");
        field.values.iter().map(|value| value.truncate().truncate() / scale).collect::<Vec<_>>()
    };
    let plain = heights(1.0);
    assert!(plain.iter().any(|value| value.x > 0.1));
    for scale in [2_f32.powi(40), 2_f32.powi(-40)] {
        assert!(heights(scale).iter().zip(&plain).all(|(a, b)| a.abs_diff_eq(*b, 1e-5)));
    }
}

#[test]
fn the_water_is_the_same_at_30_and_144_frames_a_second() {
    let after_a_second = |rate: u32| {
        let mut studio = pool(OVERHEAD, "").with_built_in("ripples", "");
        let wake = Stroke::along(&[Vec3::ZERO, Vec3::X * 3.0], Brush { channels: Vec3::ZERO, ..brush(0.5) }, 10, 30);
        studio.session.apply(Command::BeginStroke(wake)).unwrap();
        for _ in 0..rate {
            studio.shot(4);
            studio.session.advance(1.0 / f64::from(rate));
        }
        studio.field("ripples")
    };
    let slow = after_a_second(30);
    assert!(slow.values.iter().any(|value| value.x.abs() > 0.01));
    assert!(slow == after_a_second(144));
}

#[test]
fn a_wall_stops_ripples_and_the_breeze_never_stops_them() {
    let wall = "{ name = 'wall', kind = 'scenery', edge_length = 50, parts = [{ shape.box.size = [0.3, 2.2, 14] }] }";
    let mut studio = pool(OVERHEAD, wall).with_built_in("ripples", "breeze=0");
    let field = studio.stroke(&[[2.0, 0.0]], brush(0.5), 120).field("ripples");
    let moves = |field: &Texels, columns: std::ops::Range<usize>| {
        columns.into_iter().any(|x| field.texel(x, 128).x.abs() > 1e-4)
    };
    assert!(moves(&field, 131..140) && !moves(&field, 0..128));
    assert!(moves(&studio.tune("ripples", "breeze=1").at(5000.0).field("ripples"), 32..128));
}
