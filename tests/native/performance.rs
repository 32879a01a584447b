//! What a frame costs, and trading sharpness for speed.

use std::cell::Cell;

use glam::UVec2;
use pollster::block_on;
use scumble_studio::scene::{Command, Source};
use scumble_studio::{Capture, Culling, Pacer, Profiler, Studio};
use scumble_tests::{Bench, FROM_ABOVE, gpu, instances_drawn, scene};

const GREY: &str = "//! Grey\nfn screen(pixel: Pixel) -> vec3f { return vec3f(0.5); }";

/// A plane has 48 cells a side.
const FLOOR_TRIANGLES: u64 = 2 * 48 * 48;

/// All of it is in view.
fn floor() -> Studio {
    scene(&format!(
        r##"{FROM_ABOVE}
        area.size = 8
        materials.earth.light = "#806040"
        objects = [{{ name = "floor", kind = "ground", material = "earth", parts = [{{ shape.plane.size = 8 }}] }}]"##
    ))
}

/// Measured by a clock that gains a second whenever it is read.
fn profiler(studio: &Studio, side: u32) -> Profiler<impl Fn() -> f64 + use<>> {
    let seconds = Cell::new(0.0);
    let now = move || seconds.replace(seconds.get() + 1.0);
    block_on(Profiler::start(studio.detached(), UVec2::splat(side), now)).unwrap()
}

#[test]
fn a_profile_counts_each_draw_triangle_and_texel_and_names_each_pass() {
    let mut profiled = profiler(&floor().with("grey", GREY), 32);
    let small = profiled.profile.clone();
    // The floor, and one triangle each for the contact map's two blurs, the screen hook and the display.
    assert_eq!((small.tally.draws, small.tally.triangles, small.frame_time), (5, FLOOR_TRIANGLES + 4, 1.0));
    let names: Vec<&str> = small.tally.passes.iter().map(|(name, _)| name.as_str()).collect();
    assert_eq!(
        names,
        if gpu().has_timestamps() { &["Shadow map", "Contact map", "Objects", "Grey", "Display"][..] } else { &[] }
    );

    // Four samples of colour and of depth, one more depth, and two pictures.
    let bytes_a_pixel = 4 * (8 + 4) + 4 + 2 * 8;
    let large = profiler(&floor().with("grey", GREY), 64).profile;
    assert_eq!(large.texture_bytes - small.texture_bytes, bytes_a_pixel * (64 * 64 - 32 * 32));

    assert_eq!([(); 2].map(|()| block_on(profiled.step()).unwrap()), [true, false]);
    assert_eq!((profiled.progress(), profiled.profile.costs), (1.0, vec![("Grey".to_owned(), 0.0)]));
}

#[test]
fn instances_that_the_gpu_culls_are_counted_too() {
    let quads = "//! @draw(quad, count = 512, scatter = 1)
        fn place(i: Instance) -> Instance { return i; }";
    let tally = profiler(&floor().with("quads", quads), 32).profile.tally;
    assert_eq!(tally.triangles, FLOOR_TRIANGLES + 2 * 512 + 3);
}

fn fixed_at(scale: f32) -> Pacer {
    let mut pacer = Pacer::default();
    pacer.fixed = Some(scale);
    pacer
}

#[test]
fn a_view_of_thousands_of_layers_is_cut_short_unless_full_quality_is_asked_for() {
    let sheet = "shape.facets = { points = [[-9, 0, -9], [-9, 0, 9], [9, 0, 9], [9, 0, -9]], faces = [[0, 1, 2, 3]] }";
    let sheets = |count: usize| {
        format!("objects = [{{ name = 'a', kind = 'ground', parts = [{{ repeat.count = {count}, {sheet} }}] }}]")
    };
    let copies = |count: usize| {
        let placed: String = (0..count).map(|number| format!("sheet {number} 0 0 0 0 0 0 1\n")).collect();
        format!("groups.sheet = [{{ {sheet} }}]\nassets.sheet.group = 'sheet'\nplaced = '''\n{placed}'''")
    };
    let capture = Capture::new(gpu(), UVec2::splat(8)).unwrap();
    for stack_of in [&sheets as &dyn Fn(usize) -> String, &copies] {
        for (count, is_too_deep) in [(500, false), (4000, true)] {
            let mut studio = scene(&format!("{FROM_ABOVE}\n{}", stack_of(count)));
            let whole = studio.shot(8);
            studio.draw(&capture.view, Pacer::default().limits());
            assert_eq!(studio.viewport.renderer.is_cut_short(), is_too_deep, "{count}");
            // The sheets lie in one place, so those that are drawn give the same picture.
            assert!(block_on(capture.read()).unwrap() == whole);
            studio.draw(&capture.view, fixed_at(1.0).limits());
            assert!(!studio.viewport.renderer.is_cut_short());
        }
    }
}

#[test]
fn a_smaller_picture_thins_grass_and_a_capture_never_does() {
    let mut studio = floor().with_built_in("grass", "blades=51200");
    studio.session.display.culling = Culling::Off;
    let (sharp, capture) = (studio.shot(16), Capture::new(gpu(), UVec2::splat(8)).unwrap());
    let at_half_size = |studio: &mut Studio| studio.draw(&capture.view, fixed_at(0.5).limits());
    assert_eq!(instances_drawn(&mut studio, "grass", "blade", at_half_size), 51200 / 4);
    assert!(studio.shot(16) == sharp);
    assert_eq!(instances_drawn(&mut studio, "grass", "blade", |studio| _ = studio.shot(16)), 51200);
}

#[test]
fn typed_code_asks_for_no_frame_until_it_is_built() {
    let (mut studio, text) = (floor().with("grey", GREY), GREY.replace("0.5", "0.25"));
    studio.shot(4);
    studio.session.type_in("grey", &text).unwrap();
    studio.session.learn(&Source::new(&text));
    assert!(!studio.is_stale());
    block_on(studio.build()).unwrap();
    assert!(studio.is_stale());
}

#[test]
fn a_surface_technique_switches_off_and_on_again_with_nothing_compiled() {
    let blue = "fn shade(color: vec3f, s: Surface) -> vec3f { return vec3f(0, 0, 1); }";
    let [without, with] = [floor(), floor().with("blue", blue)].map(|mut studio| studio.shot(4));
    let mut studio = floor().with("blue", blue);
    studio.shot(4);
    let capture = Capture::new(gpu(), UVec2::splat(4)).unwrap();
    let made = studio.gpu().objects_created();
    for (is_enabled, expected) in [(false, &without), (true, &with), (false, &without)] {
        studio.session.apply(Command::Enable { id: "blue".into(), is_enabled }).unwrap();
        assert!(studio.is_stale() && studio.would_only_trim() != is_enabled);
        studio.draw(&capture.view, Pacer::default().limits());
        assert!(block_on(capture.read()).unwrap() == *expected && !studio.is_stale());
    }
    assert_eq!(studio.gpu().objects_created(), made);
    assert!(studio.shot(4) == without && !studio.would_only_trim());
}

#[test]
fn orbiting_keeps_the_contact_map_unless_a_hook_asks_where_the_camera_is() {
    for (offset, is_redrawn) in [("vec3f(0.1)", false), ("0.01 * eye_position()", true)] {
        let hook = format!("fn vertex(v: Vertex) -> Vertex {{ var out = v; out.position += {offset}; return out; }}");
        let mut studio =
            scene("objects = [{ name = 'ball', parts = [{ shape.sphere.radius = 1 }] }]").with("shift", &hook);
        studio.shot(8);
        let camera = studio.session.view().camera;
        studio.session.look(scumble_studio::scene::Camera { yaw: camera.yaw + 20.0, ..camera });
        assert_eq!(passes_of_next_shot(&mut studio).contains(&"contact map".to_owned()), is_redrawn);
    }
}

/// Also checks that the shot is the one that a fresh renderer gives.
fn passes_of_next_shot(studio: &mut Studio) -> Vec<String> {
    studio.viewport.renderer.start_tally();
    let picture = studio.shot(8);
    let passes = block_on(studio.viewport.renderer.finish_tally()).unwrap().passes;
    assert!(picture == studio.detached().shot(8), "what was kept is out of date");
    passes.into_iter().map(|(name, _)| name).collect()
}

#[test]
fn a_change_to_screen_techniques_alone_draws_no_objects() {
    let scaled = |hook: &str, value: &str| {
        format!(
            "struct Params {{\n/// @range(0, 2) @default(0.9)\nby: f32 }}\nfn {hook} -> vec3f {{ return p.by * {value}; }}"
        )
    };
    let screen = scaled("screen(pixel: Pixel, p: Params)", "pixel.color");
    let mut studio = floor().with("dim", &scaled("shade(color: vec3f, s: Surface, p: Params)", "color"));
    let draws_objects = |studio: &mut Studio| passes_of_next_shot(studio).contains(&"objects".to_owned());
    assert!(draws_objects(&mut studio));
    for id in ["first", "second", "third"] {
        studio = studio.with(id, &screen);
        assert!(!draws_objects(&mut studio) && !draws_objects(studio.tune(id, "by=0.6")), "{id}");
    }
    assert!(draws_objects(studio.tune("dim", "by=2")) && draws_objects(studio.at(0.5)));
    studio = studio.with("deep", "fn screen(pixel: Pixel) -> vec3f { return vec3f(depth_at(pixel.uv) / 2000.0); }");
    assert!(draws_objects(&mut studio));
}

#[test]
fn meshes_can_be_uploaded_ahead_of_the_first_frame_a_few_at_a_time() {
    let [mut plain, mut prepared] = [(); 2].map(|()| scumble_tests::workbench());
    let made = [(); 9].map(|()| {
        prepared.prepare_first_frame();
        prepared.gpu().objects_created()
    });
    assert!(made[0] < made[1] && made[7] == made[8], "{made:?}");
    assert!(plain.shot(64) == prepared.shot(64));
    assert_eq!(plain.gpu().objects_created(), prepared.gpu().objects_created(), "nothing is uploaded twice");
}

#[test]
fn orbiting_keeps_a_drawn_field_unless_its_hooks_ask_where_the_camera_is() {
    let shown =
        "//! @reads(marks)\nfn shade(color: vec3f, s: Surface) -> vec3f { return field_at(marks, s.position).rgb; }";
    for (glow, is_redrawn) in [("vec3f(0.5)", false), ("1e3 * abs(s.to_eye.xzx)", true)] {
        let marks = format!(
            "//! @field(marks, size = 16)\n//! @draw(grid, count = 1, into = marks)
            fn place(i: Instance) -> Instance {{ var out = i; out.position = vec3f(0); out.radius = 3.0; return out; }}
            fn surface(s: Surface) -> Surface {{ var out = s; out.emission = 0.1 * {glow}; return out; }}"
        );
        let mut studio = floor().with("marks", &marks).with("shown", shown);
        assert!(passes_of_next_shot(&mut studio).contains(&"fields".to_owned()));
        let camera = studio.session.view().camera;
        studio.session.look(scumble_studio::scene::Camera { pitch: 89.9, ..camera });
        assert_eq!(passes_of_next_shot(&mut studio).contains(&"fields".to_owned()), is_redrawn);
    }
}

/// A display of 60 Hz, and a GPU whose time for a frame follows the number of pixels.
#[derive(Default)]
struct Machine {
    pacer: Pacer,
    tick: u32,
    is_stale: bool,
    /// When the frame in flight began, and when it will be done.
    drawing: Option<(f64, f64)>,
    /// The seconds of each frame that do not follow its pixels.
    overhead: f64,
}

impl Machine {
    /// Returns the scales that frames were drawn at, without repeats. The picture changes every `gap` ticks.
    fn run(&mut self, seconds: u32, gap: Option<u32>, full_cost: f64) -> Vec<f32> {
        let mut scales = Vec::new();
        for tick in 0..60 * seconds {
            self.tick += 1;
            let now = f64::from(self.tick) / 60.0;
            self.is_stale |= gap.is_some_and(|gap| tick % gap == 0);
            self.pacer.watch(now, self.is_stale, self.drawing.is_some());
            if let Some((began, _)) = self.drawing.take_if(|(_, done)| *done <= now) {
                self.pacer.finish(began, now);
            }
            if self.drawing.is_none() && std::mem::take(&mut self.is_stale) {
                scales.push(self.pacer.scale());
                self.drawing = Some((now, now + self.overhead + full_cost * f64::from(self.pacer.scale()).powi(2)));
            }
        }
        scales.dedup();
        scales
    }
}

const DRAG: Option<u32> = Some(1);
const HELD: Option<u32> = Some(12);

#[test]
fn a_machine_that_keeps_up_stays_sharp() {
    assert_eq!(Machine::default().run(20, DRAG, 0.015), [1.0]);
    assert_eq!(Machine::default().run(20, HELD, 0.15), [1.0]);
    assert_eq!(Machine::default().run(20, Some(120), 1.5), [1.0], "one change at a time");
}

#[test]
fn a_slow_machine_softens_just_enough_while_things_move_and_sharpens_at_rest() {
    assert_eq!(Machine::default().run(20, HELD, 0.3), [1.0, 0.7]);
    let mut machine = Machine::default();
    assert_eq!(machine.run(20, DRAG, 0.13), [1.0, 0.7, 0.5]);
    assert!(machine.pacer.owes_a_picture());
    machine.run(1, None, 0.13);
    assert_eq!((machine.pacer.scale(), machine.pacer.owes_a_picture()), (1.0, false));
    assert_eq!(machine.run(5, DRAG, 0.13), [1.0, 0.5], "the next drag remembers");
    assert_eq!(machine.run(20, DRAG, 0.01), [0.5, 0.7, 1.0], "the scene has become cheap");
}

#[test]
fn a_machine_at_thirty_frames_a_second_softens_to_reach_sixty_unless_that_gains_nothing() {
    assert_eq!(Machine::default().run(20, DRAG, 0.03), [1.0, 0.7]);
    assert_eq!(Machine { overhead: 0.025, ..Machine::default() }.run(60, DRAG, 0.001), [1.0, 0.7, 1.0]);
}

#[test]
fn a_fast_display_gets_about_sixty_frames_a_second_and_a_usual_one_loses_none() {
    for (hertz, expected) in [(30.0, 300..=300), (60.2, 602..=602), (144.0, 600..=621), (240.0, 600..=621)] {
        let mut pacer = Pacer::default();
        let ticks = (0..(10.0 * hertz) as u32).map(|tick| f64::from(tick) / hertz + 0.002 * f64::from(tick % 2));
        let frames = ticks.filter(|&now| pacer.is_due(now).then(|| pacer.begin(now)).is_some()).count();
        assert!(expected.contains(&frames), "{frames} at {hertz} Hz");
    }
}

#[test]
fn a_chosen_quality_is_kept() {
    let mut machine = Machine::default();
    for scale in [1.0, 0.5] {
        machine.pacer.fixed = Some(scale);
        assert_eq!(machine.run(10, DRAG, 0.5), [scale]);
        assert!(!machine.pacer.owes_a_picture());
    }
}

#[test]
fn what_is_out_of_view_is_left_out_unless_a_hook_may_bring_it_in() {
    let slide = "fn vertex(v: Vertex) -> Vertex { var out = v; out.position.x -= 40.0; return out; }";
    let balls = "objects = [{ name = 'row', parts = [{ shape.sphere.radius = 1, repeat = { count = 5, step = [20, 0, 0] } }] }]";
    for (hook, most_share) in [(GREY.replace("vec3f(0.5)", "pixel.color"), 0.6), (slide.to_owned(), 1.0)] {
        let [(all, whole), (drawn, culled)] = [Culling::Off, Culling::Finest].map(|culling| {
            let mut studio = scene(&format!("{FROM_ABOVE}\n{balls}")).with("hook", &hook);
            studio.session.display.culling = culling;
            studio.viewport.renderer.start_tally();
            let picture = studio.shot(32);
            (block_on(studio.viewport.renderer.finish_tally()).unwrap().triangles as f64, picture)
        });
        assert!(culled == whole && whole.pixel(16, 16) != whole.pixel(0, 0));
        assert!(drawn <= most_share * all, "{drawn} of {all}");
    }
}
