//! The built-in grass and flowers.

use glam::{Vec3, vec3};
use scumble_studio::scene::Camera;
use scumble_studio::{Culling, Studio};
use scumble_tests::pictures::{difference, share};
use scumble_tests::worlds::{OVERHEAD, World, meadow};
use scumble_tests::{Bench, FROM_ABOVE, built_in, instances_drawn, scene, studio_for};

/// Instances are red, and everything else is black.
const RED_BLADES: &str =
    "//! @applies(drawn)\nfn shade(c: vec3f, s: Surface) -> vec3f { return vec3f(1.0, 0.0, 0.0); }";
const DARK: &str = "fn shade(c: vec3f, s: Surface) -> vec3f { return vec3f(0.0); }";

/// Makes the parts of instances that pass a test red, and the rest black.
fn marking(test: &str) -> String {
    RED_BLADES.replace("vec3f(1.0,", &format!("vec3f(f32({test}),"))
}

fn drawn(studio: &mut Studio) -> u64 {
    instances_drawn(studio, "grass", "blade", |studio| _ = studio.shot(16))
}

#[test]
fn culling_changes_no_pixel() {
    let mut studio = studio_for(built_in("grove"));
    let opening = studio.session.view().camera;
    let close = Camera { distance: 6.0, pitch: 14.0, yaw: 40.0, target: vec3(-2.0, 0.5, 3.0), ..opening };
    for (camera, settings) in [(opening, ""), (close, "height=1 wind=1.5")] {
        studio.tune("grass", settings).session.look(camera);
        let [all, by_chunk, one_by_one] = [Culling::Off, Culling::ByChunk, Culling::Finest].map(|culling| {
            studio.session.display.culling = culling;
            (studio.shot(200), drawn(&mut studio))
        });
        assert!(all.0 == by_chunk.0 && all.0 == one_by_one.0);
        assert!(
            all.1 > by_chunk.1 && by_chunk.1 > one_by_one.1 && one_by_one.1 > 1000,
            "{} {} {}",
            all.1,
            by_chunk.1,
            one_by_one.1
        );
    }
}

#[test]
fn a_million_blades_are_drawn_both_ways() {
    let mut studio =
        meadow("camera = { pitch = 50, distance = 5, lens = 20 }", "").with_built_in("grass", "blades=1000000");
    let one_by_one = (studio.shot(64), drawn(&mut studio));
    studio.session.display.culling = Culling::ByChunk;
    assert!(studio.shot(64) == one_by_one.0);
    let by_chunk = drawn(&mut studio);
    assert!(one_by_one.1 > 15_000 && by_chunk < 500_000, "{} {by_chunk}", one_by_one.1);
}

#[test]
fn paths_rocks_and_water_hold_no_blades() {
    let land = format!(
        "{FROM_ABOVE}
        area.size = 16
        objects = [
            {{ name = 'land', kind = 'ground', parts = [{{ shape.terrain = {{ size = 20, middle = 20, cell = 0.2, paths = [{{ points = [[-3, -9], [-3, 9]], width = 2 }}] }} }}] }},
            {{ name = 'slab', kind = 'scenery', at = [2, 0, -2], parts = [{{ shape.box.size = [3, 0.04, 3] }}] }},
            {{ name = 'puddle', kind = 'water', at = [2, 0.02, 2.5], parts = [{{ shape.plane.size = 3 }}] }},
        ]"
    );
    for (id, settings) in [("grass", "height=0.3 wind=0"), ("flowers", "")] {
        let mut studio = scene(&land).with_built_in(id, settings).with("dark", DARK).with("red", RED_BLADES);
        let picture = studio.shot(200);
        let has_any = |middle: Vec3, reach: f32| {
            let around = (0..1600).map(|at| vec3((at % 40) as f32, 0.0, (at / 40) as f32) / 20.0 - vec3(1.0, 0.0, 1.0));
            around.map(|offset| studio.seen(&picture, middle + offset * reach)).any(|[r, g, ..]| r > g)
        };
        assert!(has_any(Vec3::ZERO, 4.5), "{id}");
        assert!(
            !has_any(vec3(-3.0, 0.0, 0.0), 0.5)
                && !has_any(vec3(2.0, 0.0, -2.0), 0.9)
                && !has_any(vec3(2.0, 0.0, 2.5), 0.9),
            "{id}"
        );
    }
}

#[test]
fn the_wind_moves_tips_and_leaves_roots() {
    // Seen from under the ground, which is left out, roots are in front.
    let below = "area.size = 8\nbackdrop = '#000'\ncamera = { pitch = -70, distance = 5, lens = 30 }
        objects = [{ name = 'far', at = [50, 0, 0], parts = [{ shape.sphere.radius = 0.1 }] }]";
    let moved = |test: &str| {
        let mut studio = scene(below).with_built_in("grass", "blades=1000 wind=1.5").with("part", &marking(test));
        let [first, later] = [0.0, 1.5].map(|time| studio.at(time).shot(400));
        let is_near = |at: usize| {
            [0, 1, 2, 400, 401, 402, 800, 801, 802]
                .iter()
                .any(|step| later.pixels.get((at + step).wrapping_sub(401)).is_some_and(|pixel| pixel[0] > 0))
        };
        let marked: Vec<usize> = (0..160_000).filter(|&at| first.pixels[at][0] > 128).collect();
        assert!(marked.len() > 50);
        marked.iter().filter(|&&at| !is_near(at)).count() as f64 / marked.len() as f64
    };
    let (roots, tips) = (moved("s.uv.y < 0.04"), moved("s.uv.y > 0.7"));
    assert!(roots < 0.1 && tips > 0.5, "{roots} {tips}");
}

#[test]
fn blades_part_for_the_pointer_and_recover() {
    let mut studio = meadow(OVERHEAD, "")
        .with_built_in("grass", "wind=0 blades=100000")
        .with("dark", DARK)
        .with("tips", &marking("s.uv.y > 0.7"));
    let standing = studio.shot(300);
    studio.session.display.hover = Some(vec3(2.0, 0.0, 2.0));
    let (parted, push) = (studio.at(0.5).shot(300), studio.field("trampled"));
    assert!(push.at(2.6, 2.0).x > 0.5 && push.at(1.4, 2.0).x < -0.5 && push.at(2.0, 2.6).y > 0.5);
    let crop = |picture: &scumble_studio::geometry::Image, corner: u32| {
        scumble_studio::geometry::Image::from_fn(8, 8, |x, y| picture.pixel(corner + x, corner + y))
    };
    assert_eq!(crop(&standing, 60), crop(&parted, 60));
    let cover = |picture| share(&crop(picture, 206), |pixel| pixel[0] > 0);
    assert!(cover(&parted) < 0.5 * cover(&standing), "{} {}", cover(&parted), cover(&standing));

    studio.session.display.hover = None;
    assert!((studio.at(0.9).field("trampled").at(2.6, 2.0).x / push.at(2.6, 2.0).x - (-1.0_f32).exp()).abs() < 0.01);
    studio.at(2.3).shot(4);
    studio.at(3.7).shot(4);
    assert!(difference(&standing, &studio.at(5.0).shot(300)).changed < 0.002);
}
