use glam::DVec3;
use scumble_studio::geometry::Image;
use scumble_studio::scene::{Command, Sun};
use scumble_studio::{Studio, View};
use scumble_tests::pictures::{assert_color, decode, middle, share};
use scumble_tests::{Bench, FROM_ABOVE, scene, workbench};

const RED: [u8; 4] = [255, 0, 0, 255];
const BLUE: [u8; 4] = [0, 0, 255, 255];

/// Red in the light and blue in shadow, with the sun to the left.
fn red_and_blue(elevation: f64, parts: &str) -> Studio {
    scene(&format!(
        "{FROM_ABOVE}
        sun = {{ azimuth = -90, elevation = {elevation} }}
        stack = [{{ technique = 'shadow_texture' }}]
        materials.paint = {{ light = '#f00', shadow = '#00f' }}
        objects = [
            {{ name = 'floor', kind = 'ground', material = 'paint', parts = [{{ shape.plane.size = 30 }}] }},
            {{ name = 'thing', material = 'paint', parts = [{parts}] }},
        ]"
    ))
}

/// How many pixels of a row are blue, counting those on an edge by their share.
fn shadow_in_row(picture: &Image, y: u32) -> f64 {
    (0..picture.width).map(|x| decode(picture.pixel(x, y)[2])).sum()
}

/// By geometry alone: whether the point seen at (x, z) from above is lit, with a ball of radius 1.5 at (-2, 1.5, 0).
fn is_lit_beside_ball(x: f64, z: f64) -> bool {
    let (sun, across) =
        (DVec3::new(-35_f64.to_radians().cos(), 35_f64.to_radians().sin(), 0.0), DVec3::new(x + 2.0, 0.0, z));
    match 1.5 * 1.5 - across.length_squared() {
        // The terminator is the middle of the band over which sunlight fades in.
        rise @ 0.0.. => across.with_y(rise.sqrt()).dot(sun) / 1.5 > 0.1,
        _ => across.with_y(-1.5).cross(sun).length() > 1.5,
    }
}

#[test]
fn away_from_edges_there_is_only_the_light_texture_or_the_shadow_texture() {
    let picture = red_and_blue(35.0, "{ at = [-2, 1.5, 0], shape.sphere.radius = 1.5 }").shot(256);
    let mut judged = 0;
    for (x, y) in (0..256).flat_map(|x| (0..256).map(move |y| (x, y))) {
        let metres = |pixel: u32, step: u32| (f64::from(pixel) - 2.0 + f64::from(step) / 4.0) / 25.6 - 5.0;
        let lit = (0..21 * 21).filter(|index| is_lit_beside_ball(metres(x, index % 21), metres(y, index / 21))).count();
        if lit % (21 * 21) == 0 {
            assert_eq!(picture.pixel(x, y), if lit == 0 { BLUE } else { RED }, "at {x}, {y}");
            judged += 1;
        }
    }
    assert!(judged > 60_000 && share(&picture, |pixel| pixel == BLUE) > 0.08);
}

#[test]
fn strength_mixes_the_two_textures() {
    let mut studio = red_and_blue(35.0, "{ at = [-2, 1.5, 0], shape.sphere.radius = 1.5 }");
    assert_color(middle(&studio.tune("shadow_texture", "strength=0.25").shot(64)), [0.75, 0.0, 0.25]);
    assert_eq!(share(&studio.tune("shadow_texture", "strength=0").shot(64), |pixel| pixel == RED), 1.0);
}

#[test]
fn a_post_casts_a_shadow_of_its_height_over_the_tangent_of_the_elevation() {
    for elevation in [20.0_f64, 35.0, 60.0] {
        let picture =
            red_and_blue(elevation, "{ at = [-4, 1.25, 0], shape.box = { size = [0.5, 2.5, 1], bevel = 0 } }")
                .shot(400);
        let (length, expected) = (shadow_in_row(&picture, 200) / 40.0, 2.5 / elevation.to_radians().tan());
        assert!((length - expected).abs() < 0.04, "at {elevation} degrees: {length}, expected {expected}");
    }
}

#[test]
fn a_slanted_shadow_edge_is_straight_and_antialiased() {
    let picture =
        red_and_blue(30.0, "{ at = [-11.5, 4, 0], turn = [0, 7, 0], shape.box = { size = [9, 0.1, 20], bevel = 0 } }")
            .shot(512);
    let edge: Vec<f64> = (0..512).map(|y| shadow_in_row(&picture, y)).collect();
    let offsets: Vec<f64> = edge.iter().zip(0..).map(|(x, y)| x - 7_f64.to_radians().tan() * f64::from(y)).collect();
    let mean = offsets.iter().sum::<f64>() / 512.0;
    let worst = offsets.iter().map(|offset| (offset - mean).abs()).fold(0.0, f64::max);
    let typical = (offsets.iter().map(|offset| (offset - mean).powi(2)).sum::<f64>() / 512.0).sqrt();
    // Steps of one whole pixel would stray by 0.5 at worst, and by 0.29 as a root mean square.
    assert!(mean > 100.0 && worst < 0.4 && typical < 0.18, "{worst} pixels from straight, typically {typical}");
}

#[test]
fn lit_surfaces_show_no_acne_at_any_sun_height() {
    let mark = "fn shade(c: vec3f, s: Surface) -> vec3f {
        let faces_sun = dot(s.normal, sun_direction()) > 0.25;
        return vec3f(f32(faces_sun && s.sunlight < 0.97), f32(faces_sun), 0.0);
    }";
    for shape in [
        "sphere.radius = 3",
        "box = { size = [7, 0.5, 7], bevel = 0.2 }",
        "cylinder = { radius = 3, height = 3, bevel = 0.3 }",
    ] {
        let mut studio =
            scene(&format!("objects = [{{ name = 'thing', parts = [{{ shape.{shape} }}] }}]")).with("mark", mark);
        for elevation in [16.0, 35.0, 60.0, 90.0] {
            studio
                .session
                .apply(Command::Light(Sun { azimuth: -50.0, elevation, ..studio.session.document().sun }))
                .unwrap();
            let picture = studio.shot(200);
            assert!(share(&picture, |[_, g, ..]| g == 255) > 0.1);
            assert_eq!(share(&picture, |[r, ..]| r > 0), 0.0, "{shape} at {elevation} degrees");
        }
    }
}

#[test]
fn the_ground_darkens_beside_what_rests_on_it_and_not_under_what_floats() {
    let contact_at = |height: f32| {
        let mut studio = red_and_blue(60.0, &format!("{{ at = [0, {height}, 0], shape.box.size = [6, 1, 6] }}"));
        studio.session.display.view = View::Contact;
        let picture = studio.shot(200);
        [161, 190, 100].map(|x| picture.pixel(x, 100)[0])
    };
    let [beside, far, on_top] = contact_at(0.5);
    assert!(beside > 60 && far == 0 && on_top == 0, "{beside} {far} {on_top}");
    assert_eq!(contact_at(2.0), [0; 3]);
}

#[test]
fn the_tables_shadow_runs_from_pink_to_purple_down_the_frame() {
    let mut studio = workbench();
    studio.session.enable_only(&["shadow_texture"]).unwrap();
    let picture = studio.shot(128);
    let ([top_red, top_green, top_blue, _], [red, green, blue, _]) = (picture.pixel(126, 1), picture.pixel(1, 126));
    assert!(top_red > 230 && top_red > top_blue + 60 && top_blue > top_green, "the top is not pink");
    assert!(blue > red + 40 && red > green, "the bottom is not purple");
}

#[test]
fn a_map_that_is_kept_between_frames_gives_the_picture_that_a_new_one_does() {
    const SWELLING: &str = "//! @applies(!ground)
//! @texture(shift, white)
//! @field(heap, size = 4, painted)
struct Params { lift: f32 }
fn simulate(cell: Cell, p: Params) -> vec4f { return max(cell.value, vec4f(f32(cell.brush.is_down))); }
fn vertex(v: Vertex, p: Params) -> Vertex {
    var out = v;
    out.position.y += p.lift + cycle(9.0) + sample_sharp(shift, vec2f(0.3)).r + field_at(heap, v.position).r;
    return out;
}";
    let mut studio = scene(
        r##"camera = { pitch = 50, distance = 16 }
materials.clay.light = "#e4573d"
objects = [
    { name = "floor", kind = "ground", material = "clay", parts = [{ shape.plane.size = 30 }] },
    { name = "ball", material = "clay", at = [0, 0.5, 0], parts = [{ shape.sphere.radius = 0.5 }] },
]"##,
    )
    .with("swelling", SWELLING);
    let changes: [&dyn Fn(&mut Studio); 8] = [
        &|studio| _ = studio.tune("swelling", "lift=-1"),
        &|studio| _ = studio.tune("swelling", "shift=simplex"),
        &|studio| _ = studio.at(4.0),
        &|studio| studio.session.apply(Command::SetStrokes(Default::default())).unwrap(),
        &|studio| studio.session.apply(Command::Light(Sun { azimuth: 20.0, ..studio.session.document().sun })).unwrap(),
        &|studio| studio.session.look(studio.session.view().camera.zoomed(1.5)),
        &|studio| studio.session.edit("swelling", &SWELLING.replace("position.y", "position.x")).unwrap(),
        &|studio| studio.session.edit("swelling", &SWELLING.replace("!ground", "ground")).unwrap(),
    ];
    let mut before = studio.shot(64);
    for (index, change) in changes.iter().enumerate() {
        change(&mut studio);
        let after = studio.shot(64);
        assert!(after != before && after == studio.detached().shot(64), "change {index}");
        before = after;
    }
}
