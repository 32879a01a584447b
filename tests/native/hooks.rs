//! Techniques that no Rust has heard of, loaded from strings.

use glam::DVec3;
use scumble_studio::geometry::Image;
use scumble_studio::{Studio, View};
use scumble_tests::pictures::{assert_color, decode, middle, share};
use scumble_tests::{Bench, FROM_ABOVE, UNLIT, scene, swatch};

/// A white tile 2 metres wide in the middle of a black picture, one metre up.
fn tile(more_objects: &str) -> Studio {
    let tile = "{ name = 'tile', tags = ['special'], at = [0, 1, 0], parts = [{ shape.extrude.outline.rectangle.size = [2, 2] }] }";
    scene(&format!("{FROM_ABOVE}\nsun = {{ azimuth = 0, elevation = 45 }}\nobjects = [{tile}, {more_objects}]"))
}

const FLOOR: &str = "{ name = 'floor', kind = 'ground', parts = [{ shape.plane.size = 30 }] }";

/// The pixel over a point of the ground.
fn over(picture: &Image, x: f32, z: f32) -> [u8; 4] {
    picture.pixel(((x / 10.0 + 0.5) * picture.width as f32) as u32, ((z / 10.0 + 0.5) * picture.height as f32) as u32)
}

#[test]
fn a_vertex_hook_moves_an_object_and_its_shadow() {
    let slide = "//! @applies(special)
        struct Params { /// @default(3)\n by: f32 }
        fn vertex(v: Vertex, p: Params) -> Vertex { var out = v; out.position.x += p.by * v.pivot.y; return out; }";
    let picture = tile("").with("unlit", UNLIT).with("slide", slide).shot(50);
    assert_eq!([0.0, 1.8, 2.2, 3.8, 4.2].map(|x| over(&picture, x, 0.0)[0]), [0, 0, 255, 255, 0]);

    let mut studio = tile(FLOOR).with("slide", slide);
    studio.session.display.view = View::Sunlight;
    let picture = studio.shot(100);
    assert_eq!([0.0, 3.0].map(|x| over(&picture, x, -1.5)[0]), [255, 0]);
}

#[test]
fn a_surface_hook_runs_before_lighting_and_emission_is_added_after() {
    let paint = "fn surface(s: Surface) -> Surface { var out = s; out.albedo = vec3f(0.5, 0.0, 0.0); out.emission = vec3f(0.0, 0.25, 0.0); return out; }";
    // The default sun is white, with an ambient light of 0.3.
    assert_color(middle(&tile("").with("paint", paint).shot(20)), [0.5 * (45_f64.to_radians().sin() + 0.3), 0.25, 0.0]);
}

#[test]
fn alpha_or_discard_cuts_a_hole_in_the_picture_and_in_the_shadow() {
    for statement in ["out.alpha = step(0.0, s.position.x);", "if s.position.x < 0.0 { discard; }"] {
        let cut =
            format!("//! @applies(prop)\nfn surface(s: Surface) -> Surface {{ var out = s; {statement} return out; }}");
        let picture = tile("").with("unlit", UNLIT).with("cut", &cut).shot(50);
        assert_eq!([-0.5, 0.5].map(|x| over(&picture, x, 0.0)[0]), [0, 255]);
        let mut studio = tile(FLOOR).with("cut", &cut);
        studio.session.display.view = View::Sunlight;
        let picture = studio.shot(100);
        assert_eq!([-0.5, 0.5].map(|x| over(&picture, x, -1.5)[0]), [255, 0]);
    }
}

#[test]
fn the_last_light_hook_replaces_the_lighting_model() {
    let lambert = "fn light(l: Light, s: Surface) -> vec3f { return vec3f(dot(s.normal, l.direction), l.visibility, l.ambient.b); }";
    let picture = tile(FLOOR).with("unlit", UNLIT).with("lambert", lambert).shot(100);
    assert_color(over(&picture, 3.0, 3.0), [0.5_f64.sqrt(), 1.0, 0.3]);
    assert_color(over(&picture, 0.0, -1.5), [0.5_f64.sqrt(), 0.0, 0.3]);
}

#[test]
fn shade_and_screen_hooks_chain_in_stack_order_and_keep_values_above_one() {
    for (start, input) in [("fn shade(c: vec3f, s: Surface)", "c"), ("fn screen(pixel: Pixel)", "pixel.color")] {
        let [add, scale] =
            ["+ 3.0", "* 0.1"].map(|operation| format!("{start} -> vec3f {{ return {input} {operation}; }}"));
        let mut studio = swatch("#fff").with("unlit", UNLIT).with("add", &add).with("scale", &scale);
        assert_color(middle(&studio.shot(4)), [0.4; 3]);
        studio.session.shift("scale", -1).unwrap();
        assert_color(middle(&studio.shot(4)), [1.0; 3]);
    }
}

#[test]
fn a_screen_hook_has_its_origin_at_the_top_left_and_can_read_elsewhere() {
    let ramp = "fn screen(pixel: Pixel) -> vec3f { return vec3f(pixel.uv, picture_size().x / 40.0); }";
    let mut studio = swatch("#fff").with("ramp", ramp);
    assert_color(studio.shot(10).pixel(1, 7), [0.15, 0.75, 0.25]);
    let flip = "fn screen(pixel: Pixel) -> vec3f { return picture_at(1.0 - pixel.uv); }";
    assert_color(studio.with("flip", flip).shot(10).pixel(1, 7), [0.85, 0.25, 0.25]);
}

#[test]
fn linear_half_is_188_and_every_byte_survives_the_frame() {
    assert_eq!(
        middle(&swatch("#fff").with("half", "fn screen(pixel: Pixel) -> vec3f { return vec3f(0.5); }").shot(4)),
        [188, 188, 188, 255]
    );
    let bytes =
        "fn screen(pixel: Pixel) -> vec3f { return linear_from_srgb(vec3f(floor(pixel.uv.x * 256.0) / 255.0)); }";
    let picture = swatch("#fff").with("bytes", bytes).shot(256);
    assert!((0..256).all(|x| u32::from(picture.pixel(x, 0)[0]) == x));
}

#[test]
fn every_type_of_parameter_arrives_at_its_own_offset() {
    let text = "struct Params {
            /// @default(0.125)\n a: f32,
            /// @color @default(#ff8000)\n tint: vec3f,
            /// @default(-3)\n count: i32,
            /// @default(0.5, 0.25)\n pair: vec2f,
            /// @enum(A, B, C) @default(C)\n mode: u32,
            /// @toggle @default(true)\n on: f32,
            /// @color @default(#00000033)\n veil: vec4f,
        }
        fn shade(c: vec3f, s: Surface, p: Params) -> vec3f { return vec3f(p.a + p.pair.y, p.tint.g, 0.0); }
        fn screen(pixel: Pixel, p: Params) -> vec3f { return pixel.color + vec3f(0, 0, p.on * p.veil.a * f32(i32(p.mode) - p.count) / 2.0); }";
    let before = "struct Params { odd: f32 } fn shade(c: vec3f, s: Surface, p: Params) -> vec3f { return c + p.odd; }";
    assert_color(middle(&swatch("#fff").with("before", before).with("all", text).shot(4)), [0.375, decode(0x80), 0.5]);
}

#[test]
fn files_may_share_names_with_each_other_the_prelude_members_and_swizzles() {
    let file = |amount: f32| {
        format!(
            "const color = {amount:?}; const x = 1.0; const position = 0.0; alias T = vec3f; var<private> uv: f32;
            struct Pair {{ color: f32, x: f32 }}
            fn luminance(c: T) -> f32 {{ return Pair(color, x).color; }}
            fn screen(pixel: Pixel) -> vec3f {{ return pixel.color + T(luminance(pixel.color) * T(x).x + position + uv); }}"
        )
    };
    let black = "fn shade(c: vec3f, s: Surface) -> vec3f { return vec3f(0.0); }";
    let mut studio =
        swatch("#fff").with("a-b", black).with("a b", black).with("3 ❤\n*/", &file(0.125)).with("fn", &file(0.25));
    assert_color(middle(&studio.shot(4)), [0.375; 3]);
}

#[test]
fn a_texture_slot_is_data_unless_it_is_marked_as_colour() {
    let text = "//! @texture(data, white)\n//! @texture(paint, white, color)
        fn screen(pixel: Pixel) -> vec3f { return vec3f(sample(data, pixel.uv).r, sample(paint, pixel.uv).r, 0.0); }";
    let mut studio = swatch("#fff").with("slots", text);
    let grey = Image::from_fn(3, 3, |_, _| [102, 102, 102, 255]).encode_png().unwrap();
    for slot in ["data", "paint"] {
        studio.drop_image("slots", slot, "grey.png", &grey).unwrap();
    }
    assert_color(middle(&studio.shot(4)), [0.4, decode(102), 0.0]);
}

#[test]
fn a_value_that_is_not_a_number_is_black_and_does_not_spread() {
    let broken = "struct Params { zero: f32 } fn shade(c: vec3f, s: Surface, p: Params) -> vec3f { return vec3f(p.zero / p.zero, 1.0 / p.zero, 0.5); }";
    let lift = "fn screen(pixel: Pixel) -> vec3f { return pixel.color + 0.25; }";
    assert_color(middle(&swatch("#fff").with("broken", broken).with("lift", lift).shot(4)), [0.25, 0.25, 0.75]);
}

#[test]
fn silhouettes_are_antialiased() {
    let mut studio = scene(&format!(
        "{FROM_ABOVE}\nobjects = [{{ name = 'disc', parts = [{{ shape.extrude.outline.circle.radius = 4 }}] }}]"
    ))
    .with("unlit", UNLIT);
    let picture = studio.shot(100);
    let partial = share(&picture, |[r, ..]| r > 0 && r < 255) * 100.0 * 100.0;
    assert!(partial > 0.5 * std::f64::consts::TAU * 40.0, "{partial} pixels are partly covered");
}

#[test]
fn views_show_the_scenes_own_values_without_screen_passes() {
    let mut studio = swatch("#ff0000").with("black", "fn screen(pixel: Pixel) -> vec3f { return vec3f(0.0); }");
    for (view, bytes) in [
        (View::Final, [0.0; 3]),
        (View::Albedo, [255.0, 0.0, 0.0]),
        (View::ShadowAlbedo, [0.0, 0.0, 255.0]),
        (View::Normals, [127.5, 255.0, 127.5]),
        (View::Depth, [127.5; 3]),
        (View::Sunlight, [255.0; 3]),
    ] {
        studio.session.display.view = view;
        let [r, g, b, _] = middle(&studio.shot(8)).map(f64::from);
        assert!(DVec3::new(r, g, b).abs_diff_eq(bytes.into(), 1.0), "{view:?}: {r} {g} {b}");
    }
    let mut studio = tile(FLOOR);
    studio.session.display.view = View::Shadow;
    let map = studio.shot(32);
    assert!(map.pixel(0, 0)[0] == 255 && middle(&map)[0].abs_diff(128) < 10, "the tile is in the middle of the map");
}
