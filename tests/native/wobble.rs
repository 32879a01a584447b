use scumble_studio::geometry::Image;
use scumble_studio::{Studio, View};
use scumble_tests::pictures::{difference, share};
use scumble_tests::{Bench, FROM_ABOVE, UNLIT, scene, swatch};

const NOISES: [&str; 4] = ["Random", "Sine", "Simplex", "Baked"];

fn wobbling(studio: Studio, noise: &str) -> Studio {
    studio.with_built_in("wobble", &format!("noise={noise} amount=0.1 vertical=1"))
}

/// Each pixel is how far that point moved: 0 is -0.2 m and 255 is +0.2 m.
const SHOW_DISPLACEMENT: &str =
    "fn shade(c: vec3f, s: Surface) -> vec3f { return linear_from_srgb(0.5 + (s.position - s.local_position) / 0.4); }";

fn displacements(picture: &Image) -> impl Iterator<Item = glam::DVec3> {
    picture.pixels.iter().map(|&[r, g, b, _]| [r, g, b].map(|byte| (f64::from(byte) / 255.0 - 0.5) * 0.4).into())
}

fn sheet() -> Studio {
    scene(&format!(
        "{FROM_ABOVE}\nobjects = [{{ name = 'sheet', parts = [{{ shape.extrude.outline.rectangle.size = [11, 11] }}] }}]"
    ))
}

/// The share of the sheet whose vertices' displacement `d` meets a condition. It is judged at the
/// vertices, because a pixel on the edge of a thin triangle extrapolates beyond them.
fn share_moved(noise: &str, condition: &str) -> f64 {
    let judge = format!(
        "fn vertex(v: Vertex) -> Vertex {{
            let d = v.position - v.local_position;
            var out = v;
            out.color = vec4f(f32({condition}), 0.0, 0.0, 1.0);
            return out;
        }}"
    );
    share(&wobbling(sheet(), noise).with("judge", &judge).with("unlit", UNLIT).shot(200), |[r, ..]| r > 0)
}

#[test]
fn no_vertex_moves_further_than_root_three_times_the_amount_and_each_axis_is_used() {
    for noise in NOISES {
        assert_eq!(share_moved(noise, "length(d) > sqrt(3.0) * 0.1 || any(abs(d) > vec3f(0.1001))"), 0.0, "{noise}");
        for axis in ["x", "y", "z"] {
            assert!(share_moved(noise, &format!("abs(d.{axis}) > 0.06")) > 0.05, "{noise}, {axis}");
        }
    }
}

#[test]
fn neighbours_move_together_except_under_random() {
    for noise in NOISES {
        let mut studio = wobbling(sheet(), noise).with("show", SHOW_DISPLACEMENT);
        let moved: Vec<_> = displacements(&studio.tune("wobble", "frequency=0.3").shot(64)).collect();
        let gap = moved.windows(2).map(|pair| pair[0].distance(pair[1])).sum::<f64>() / moved.len() as f64;
        assert_eq!(gap > 0.05, noise == "Random", "{noise}: {gap}");
    }
}

#[test]
fn an_amount_of_zero_changes_nothing() {
    assert!(swatch("#c84").with_built_in("wobble", "amount=0").shot(32) == swatch("#c84").shot(32));
}

/// Seen from inside a closed shape, any crack shows the white backdrop. Its corners are split
/// vertices with different normals and UVs, so this holds only if those stay together.
#[test]
fn from_inside_a_shape_with_hard_edges_no_backdrop_shows() {
    let shapes = [
        "shape.box = { size = [3, 3, 3], bevel = 0 }",
        "at = [0, -1.5, 0], shape.cylinder = { radius = 1.5, height = 3, bevel = 0 }",
        "at = [0, -1.5, 0], shape.extrude = { height = 3, bevel = 0, outline.gear = { radius = 2, teeth = 5, depth = 0.4 } }",
    ];
    let black = "fn shade(c: vec3f, s: Surface) -> vec3f { return vec3f(0.0); }";
    for shape in shapes {
        let inside = || {
            let camera = "camera = { yaw = 40, pitch = 25, distance = 0.5, lens = 115 }";
            scene(&format!("backdrop = '#fff'\n{camera}\nobjects = [{{ name = 'room', parts = [{{ {shape} }}] }}]"))
                .with("black", black)
        };
        for noise in NOISES {
            assert_eq!(share(&wobbling(inside(), noise).shot(256), |[r, ..]| r > 0), 0.0, "{noise}, {shape}");
        }
        let by_normal = "fn vertex(v: Vertex) -> Vertex { var out = v; out.position += 0.02 * v.normal + 0.05 * vec3f(v.uv, 0.0); return out; }";
        assert!(
            share(&inside().with("cracks", by_normal).shot(256), |[r, ..]| r > 0) > 0.001,
            "this test can see a crack"
        );
    }
}

/// The map agrees with the surface if the surface is lit and a point just behind it is not.
#[test]
fn the_shadow_map_matches_the_wobbled_depth_seen_from_the_sun() {
    let probe = "fn shade(c: vec3f, s: Surface) -> vec3f {
        let sun = sun_direction();
        return vec3f(sunlight_at(s.position + 0.02 * sun, sun), sunlight_at(s.position - 0.04 * sun, sun), 1.0);
    }";
    let from_sun =
        "sun = { azimuth = 20, elevation = 70 }\ncamera = { yaw = 20, pitch = 70, distance = 1000, lens = 0.1 }";
    for noise in ["Sine", "Simplex", "Baked"] {
        let cube = scene(&format!(
            "{from_sun}\nobjects = [{{ name = 'cube', parts = [{{ shape.box = {{ size = [3, 3, 3], bevel = 0 }} }}] }}]"
        ));
        let picture = wobbling(cube, noise).with("probe", probe).tune("wobble", "frequency=0.7").at(0.4).shot(512);
        assert!(share(&picture, |pixel| pixel == [255, 0, 255, 255]) > 0.995, "{noise}");
    }
}

#[test]
fn a_shadow_only_object_is_never_seen_but_its_shadow_boils() {
    let with_leaf = |leaf: &str| {
        let floor = "{ name = 'floor', kind = 'ground', parts = [{ shape.plane.size = 30 }] }";
        wobbling(scene(&format!("{FROM_ABOVE}\nsun.elevation = 80\nobjects = [{floor}, {leaf}]")), "Simplex")
    };
    let mut studio = with_leaf(
        "{ name = 'leaf', kind = 'shadow', at = [0, 1, 0], parts = [{ shape.extrude.outline.circle.radius = 2 }] }",
    );
    let mut bare = with_leaf("");
    (studio.session.display.view, bare.session.display.view) = (View::Depth, View::Depth);
    assert!(studio.shot(128) == bare.shot(128));

    studio.session.display.view = View::Sunlight;
    let first = studio.shot(128);
    assert!((share(&first, |[r, ..]| r < 128) - std::f64::consts::PI * 4.0 / 100.0).abs() < 0.005);
    assert!(difference(&first, &studio.at(0.2).shot(128)).changed > 0.005);
}
