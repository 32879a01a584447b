use scumble_studio::geometry::Image;
use scumble_tests::pictures::{difference, share};
use scumble_tests::{Bench, swatch};

/// Shows a `vec3f` from -1 to 1 as bytes, over a slanted slice of space `p` that crosses the origin.
fn plot(body: &str) -> Image {
    let text = format!(
        "fn value(p: vec3f) -> vec3f {{ {body} }}
        fn screen(pixel: Pixel) -> vec3f {{
            let p = vec3f(pixel.uv * 9.0 - 4.0, pixel.uv.x * 2.3 - pixel.uv.y * 3.1);
            return linear_from_srgb(0.5 + 0.5 * value(p));
        }}"
    );
    swatch("#fff").with("plot", &text).shot(128)
}

#[test]
fn tiled_simplex_repeats_at_its_period_along_each_axis_and_not_before() {
    let shifted = |by: &str| plot(&format!("return vec3f(simplex_tiled(p + vec3f({by}), 3).w);"));
    let original = shifted("0.0");
    for period in ["3, 0, 0", "0, -3, 0", "0, 0, 6"] {
        assert!(difference(&original, &shifted(period)).largest <= 1, "{period}");
    }
    assert!(difference(&original, &shifted("2, 0, 0")).changed > 0.7);
}

#[test]
fn the_gradient_matches_finite_differences() {
    let analytic = plot("return simplex_tiled(p, 256).xyz / 6.0;");
    let measured = plot(
        "let e = vec2f(0.004, 0.0);
        let ahead = vec3f(simplex(p + e.xyy), simplex(p + e.yxy), simplex(p + e.yyx));
        let behind = vec3f(simplex(p - e.xyy), simplex(p - e.yxy), simplex(p - e.yyx));
        return (ahead - behind) / 0.008 / 6.0;",
    );
    assert!(difference(&analytic, &measured).largest <= 2);
    assert!(share(&analytic, |[r, ..]| r.abs_diff(128) > 20) > 0.3, "the gradient is not simply flat");
}

#[test]
fn each_noise_has_three_centred_and_unrelated_channels() {
    for (body, least_spread) in [("return simplex3(p * 4.0);", 0.25), ("return 2.0 * hash3_at(p) - 1.0;", 0.55)] {
        let picture = plot(body);
        let mean_of = |term: &dyn Fn([f64; 4]) -> f64| {
            picture.pixels.iter().map(|pixel| term(pixel.map(|byte| f64::from(byte) / 127.5 - 1.0))).sum::<f64>()
                / picture.pixels.len() as f64
        };
        for channel in 0..3 {
            let variance = mean_of(&|value| value[channel].powi(2));
            assert!(mean_of(&|value| value[channel]).abs() < 0.03, "{body}");
            assert!(variance.sqrt() > least_spread, "{body}");
            assert!(mean_of(&|value| value[channel] * value[(channel + 1) % 3]).abs() < 0.08 * variance, "{body}");
        }
    }
}
