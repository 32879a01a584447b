//! Large pictures, runs of frames, and GIFs.

use glam::{UVec2, uvec2};
use pollster::block_on;
use proptest::prelude::*;
use scumble_studio::geometry::Image;
use scumble_studio::scene::{Document, Viewpoint};
use scumble_studio::{Film, GifWriter, Gpu, Session, Studio, Tile, catalogue};
use scumble_tests::pictures::{assert_color, difference, middle};
use scumble_tests::{Bench, built_in, scene, studio_for};

const CLOCK: &str = "fn screen(x: Pixel) -> vec3f { return vec3f(fract(seconds()), 0, 0); }";

fn frames(studio: &mut Studio, film: &Film) -> Vec<Image> {
    let mut reel = block_on(studio.load_reel(film.clone(), UVec2::splat(16))).unwrap();
    reel.numbers().filter_map(|number| block_on(reel.frame(studio, number)).unwrap()).collect()
}

/// Drawn whole, and on a device that needs tiles for it. The shadow map is 2048 texels a side on both.
fn whole_and_tiled(document: Document, size: UVec2) -> [Image; 2] {
    let small = block_on(Gpu::headless_within(2048)).unwrap();
    assert!(size.max_element() > small.max_side());
    [studio_for(document.clone()), Studio::new(&small, Session::new(document))].map(|mut studio| {
        let png = block_on(studio.capture(size)).unwrap().encode_png().unwrap();
        Image::decode(&png).unwrap()
    })
}

#[test]
fn each_pixel_of_a_tiled_picture_knows_its_own_place() {
    let place =
        "fn screen(x: Pixel) -> vec3f { return linear_from_srgb(vec3f(floor(x.uv * picture_size()) % 251, 0) / 255); }";
    let shift = "fn screen(x: Pixel) -> vec3f { return picture_at(x.uv + vec2f(100, -60) / picture_size()); }";
    let [_, tiled] = whole_and_tiled(
        scene("").with("place", place).with("shift", shift).session.document().clone(),
        uvec2(2501, 2103),
    );
    let expected = Image::from_fn(2501, 2103, |x, y| {
        [((x + 100).min(2500) % 251) as u8, (y.saturating_sub(60) % 251) as u8, 0, 255]
    });
    assert_eq!(difference(&tiled, &expected).changed, 0.0);
}

#[test]
fn each_scene_has_no_seam_when_it_is_larger_than_the_device_allows() {
    for id in catalogue::scene_ids() {
        let document = built_in(id).document;
        // A strip across the middle of the usual view.
        let camera = scumble_studio::scene::Camera {
            lens: document.opens_at.camera.lens / 20.0,
            aspect: 0.1,
            ..document.opens_at.camera
        };
        let [whole, tiled] = whole_and_tiled(
            Document { opens_at: Viewpoint { camera, ..document.opens_at }, ..document },
            uvec2(2200, 80),
        );
        for x in (0..2200).step_by(20) {
            let [a, b] = [&whole, &tiled].map(|picture| Image::from_fn(20, 80, |dx, y| picture.pixel(x + dx, y)));
            assert!(difference(&a, &b).mean < 1.0, "{id} at {x}: {:?}", difference(&a, &b));
        }
    }
}

#[test]
fn a_technique_that_may_read_past_its_tile_is_named() {
    let small = block_on(Gpu::headless_within(2048)).unwrap();
    let mut studio = Studio::new(
        &small,
        scene("").with("mirror", "fn screen(x: Pixel) -> vec3f { return picture_at(1 - x.uv); }").session,
    );
    assert_eq!(block_on(studio.expose(uvec2(2048, 8))).unwrap().notice, None);
    assert!(
        block_on(studio.expose(uvec2(4800, 8))).unwrap().notice.unwrap().contains("Mirror can read only 400 pixels")
    );
}

#[test]
fn any_range_gives_the_frames_of_the_whole_run() {
    // It remembers everything, and reads its own mean, so any trace of where the film began would show.
    let sum = "//! @field(sum, size = 4, replay = 5)
        fn simulate(c: Cell) -> vec4f { return c.value + 0.02 * fract(seconds()) + 0.01 * field_mean(sum); }
        fn screen(x: Pixel) -> vec3f { return field_texel(sum, vec2i(0)).rgb; }";
    let (studio, film) = (|| scene("").with("sum", sum), Film { frames: 0..6, fps: 10.0, start: 0.25, blended: 0 });
    let whole = frames(&mut studio(), &film);
    assert!(whole.windows(2).all(|pair| pair[0] != pair[1]));
    assert!(frames(&mut studio(), &Film { frames: 4..6, ..film }) == whole[4..]);
    assert!(studio().at(0.25).shot(16) == whole[0]);
}

#[test]
fn a_blended_loop_fades_in_from_what_would_follow_its_end() {
    let film = Film { frames: 0..4, fps: 10.0, start: 0.0, blended: 1 };
    let mut studio = scene("")
        .with("clock", &CLOCK.replace("vec3f(fract(seconds()), 0, 0)", "linear_from_srgb(vec3f(seconds(), 0, 0))"));
    let reds: Vec<u8> = frames(&mut studio, &film).iter().map(|picture| middle(picture)[0]).collect();
    assert!(reds.iter().zip([51, 26, 51, 77]).all(|(red, expected)| red.abs_diff(expected) <= 1), "{reds:?}");
}

#[test]
fn a_gif_has_the_right_frames_and_keeps_time() {
    let film = Film { frames: 0..6, fps: 30.0, start: 0.1, blended: 0 };
    let mut writer = GifWriter::new(Vec::new(), UVec2::splat(16), film.fps).unwrap();
    (0..)
        .zip(frames(&mut scene("").with("clock", CLOCK), &film))
        .for_each(|(number, picture)| writer.add(number, picture).unwrap());
    let (bytes, mut options, mut delays) = (writer.finish().unwrap(), gif::DecodeOptions::new(), Vec::new());
    options.set_color_output(gif::ColorOutput::RGBA);
    let mut decoder = options.read_info(&bytes[..]).unwrap();
    while let Some(frame) = decoder.read_next_frame().unwrap() {
        assert_color(*frame.buffer.first_chunk().unwrap(), [0.1 + delays.len() as f64 / 30.0, 0.0, 0.0]);
        delays.push(frame.delay);
    }
    assert_eq!((delays, decoder.repeat()), (vec![3, 4, 3, 3, 4, 3], gif::Repeat::Infinite));
}

proptest! {
    #![proptest_config(scumble_tests::seeded!(500))]

    #[test]
    fn tiles_keep_each_pixel_once_with_room_to_read_round_it(width in 1..=8192_u32, height in 1..=8192_u32, side in 512..5000_u32, overlaps: bool) {
        let whole = uvec2(width, height);
        let reach = if overlaps { Tile::reach(whole, side) } else { 0 };
        let (mut area, mut next) = (0, UVec2::ZERO);
        for Tile { origin, size, kept: [from, to], .. } in Tile::covering(whole, side, reach) {
            prop_assert!(from == next && size.max_element() <= side && origin % 2 == UVec2::ZERO && (origin + size).cmple(whole).all());
            prop_assert!(origin.cmple(from.saturating_sub(UVec2::splat(reach))).all() && (origin + size).cmpge((to + reach).min(whole)).all());
            (area, next) = (area + (to - from).element_product(), if to.x == width { uvec2(0, to.y) } else { uvec2(to.x, from.y) });
        }
        prop_assert_eq!(area, width * height);
    }
}

#[test]
fn a_simulation_carries_on_between_fixed_starts_so_any_range_matches_the_whole_film() {
    let counter = "//! @field(ticks, size = 2, replay = 10)
fn simulate(cell: Cell) -> vec4f { return cell.value + 1.0; }
fn screen(x: Pixel) -> vec3f { return linear_from_srgb(vec3f(field_texel(ticks, vec2i(0)).r / 255.0)); }";
    let ticks_in = |range, blended| {
        let film = Film { frames: range, fps: 2.0, start: 0.0, blended };
        frames(&mut scene("").with("counter", counter), &film).iter().map(|frame| middle(frame)[0]).collect::<Vec<_>>()
    };
    // A frame is 30 ticks, and every fourth starts again with the replay alone.
    assert_eq!(ticks_in(0..7, 0), [10, 40, 70, 100, 10, 40, 70]);
    assert_eq!(ticks_in(2..6, 0), [70, 100, 10, 40]);
    assert_eq!(ticks_in(1..4, 1), [25, 70, 100]);
}
