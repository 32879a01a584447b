//! The engine's side of fields, through techniques that no Rust knows of.

use glam::{Vec3, vec4};
use scumble_studio::scene::{Command, Source};
use scumble_studio::shader::link;
use scumble_tests::pictures::{assert_color, middle};
use scumble_tests::worlds::{OVERHEAD, Texels, World, brush, fixed_field, meadow};
use scumble_tests::{Bench, FROM_ABOVE};

const LIFE: &str = "//! @field(life, size = 16, replay = 1)
fn simulate(cell: Cell) -> vec4f {
    if cell.is_first {
        let at = cell.texel.x + 16 * cell.texel.y;
        return vec4f(f32(at == 18 || at == 35 || at == 49 || at == 50 || at == 51));
    }
    var around = -cell.value.r;
    for (var i = 0; i < 9; i++) {
        around += field_texel(life, (cell.texel + vec2i(i % 3, i / 3) + 15) % 16).r;
    }
    return vec4f(f32(around == 3.0 || (around == 2.0 && cell.value.r == 1.0)));
}";

const COUNTER: &str = "//! @field(count, size = 4, replay = 50)
fn simulate(cell: Cell) -> vec4f { return vec4f(cell.value.r + 1.0, seconds(), cell.dt, 0.0); }";

const TALLY: &str = "//! @field(tally, size = 8, painted)
struct Params { /// @default(1)
    each: f32, shine: f32 }
fn worth(p: Params) -> f32 { return p.each; }
fn simulate(cell: Cell, p: Params) -> vec4f {
    if cell.brush.is_down { return cell.value + vec4f(worth(p), cell.brush.radius, 0.0, 0.0); }
    return cell.value;
}
fn shade(c: vec3f, s: Surface, p: Params) -> vec3f { return c + p.shine; }";

fn alive(life: &Texels) -> Vec<(usize, usize)> {
    (0..256).filter(|&at| life.values[at].x == 1.0).map(|at| (at % 16, at / 16)).collect()
}

#[test]
fn a_glider_from_a_string_moves_one_cell_in_four_ticks_and_wraps() {
    let glider = [(2, 1), (3, 2), (1, 3), (2, 3), (3, 3)];
    let mut studio = meadow(FROM_ABOVE, "").with("life", LIFE);
    assert_eq!(alive(&studio.field("life")), glider);
    for tick in 1..=64 {
        studio.session.advance(1.0 / 60.0);
        let found = alive(&studio.field("life"));
        match tick {
            4 => assert_eq!(found, glider.map(|(x, z)| (x + 1, z + 1))),
            64 => assert_eq!(found, glider),
            _ => assert_eq!(found.len(), 5),
        }
    }
}

#[test]
fn a_short_replay_does_not_restart_on_slow_frames() {
    let mut studio = meadow(FROM_ABOVE, "").with("life", LIFE);
    let start = alive(&studio.field("life"));
    for frames in 1..=3 {
        studio.session.advance(0.2);
        assert_eq!(
            alive(&studio.field("life")),
            start.iter().map(|(x, z)| (x + 3 * frames, z + 3 * frames)).collect::<Vec<_>>()
        );
    }
}

#[test]
fn any_time_is_reached_in_the_declared_number_of_ticks() {
    for (time, wrapped) in [(0.0, 0.0), (2.5, 2.5), (-1.0, 3599.0), (3.6e9 + 7.0, 7.0)] {
        let found = meadow(FROM_ABOVE, "").with("count", COUNTER).at(time).field("count");
        assert_eq!(found.texel(1, 2), vec4(50.0, wrapped, 1.0 / 60.0, 0.0));
    }
}

#[test]
fn a_field_outlives_edits_and_resizes_but_not_a_reset_or_a_jump() {
    let mut studio = meadow(FROM_ABOVE, "").with("count", COUNTER);
    let count = |studio: &mut scumble_studio::Studio| studio.field("count").texel(0, 0).x;
    assert_eq!((count(&mut studio), count(studio.at(0.5))), (50.0, 80.0));
    studio.shot(33);
    studio.session.edit("count", &COUNTER.replace("+ 1.0", "+ 2.0")).unwrap();
    studio.session.add_built_in("vignette").unwrap();
    assert_eq!((count(&mut studio), count(studio.at(0.6))), (80.0, 92.0));
    studio.session.edit("count", "broken").unwrap();
    assert_eq!(count(studio.at(0.7)), 104.0);
    studio.session.reset_fields().unwrap();
    assert_eq!(count(&mut studio), 100.0);
    assert_eq!((count(studio.at(0.8)), count(studio.at(0.1)), count(studio.at(900.0))), (112.0, 100.0, 100.0));
}

#[test]
fn a_painted_field_is_its_strokes_whatever_undo_and_the_clock_have_done() {
    let mut studio = meadow(FROM_ABOVE, "").with("tally", TALLY);
    let tally =
        |studio: &mut scumble_studio::Studio| studio.field("tally").texel(3, 3).truncate().truncate().to_array();
    // More strokes than there are checkpoints, and longer ones than fit in a pass.
    for stroke in 1..=20 {
        assert_eq!(
            tally(studio.stroke(&[[0.0, 0.0]], brush(2.0), 130)),
            [130.0, 260.0].map(|each| each * stroke as f32)
        );
    }
    for stroke in (0..20).rev() {
        studio.session.undo();
        assert_eq!(tally(&mut studio)[0], 130.0 * stroke as f32);
    }
    studio.session.redo();
    studio.at(0.0).stroke(&[[0.0, 0.0]], brush(1.0), 5);
    studio.stroke(&[[0.0, 0.0]], scumble_studio::scene::Brush { channels: Vec3::ZERO, ..brush(1.0) }, 5);
    assert_eq!(tally(studio.at(-50.0)), [135.0, 265.0]);
    assert_eq!(tally(studio.tune("tally", "each=2")), [270.0, 265.0]);
    studio.session.clear_strokes().unwrap();
    assert_eq!(tally(&mut studio), [0.0; 2]);
}

#[test]
fn only_the_parameters_that_simulate_reads_call_for_a_new_fold() {
    assert_eq!(Source::new(TALLY).checked.unwrap().needs.simulated_params, [0]);
}

#[test]
fn another_file_reads_a_field_by_place_or_by_mean_and_reads_0_without_it() {
    let reader = "//! @reads(slope)
    fn light(l: Light, s: Surface) -> vec3f {
        return vec3f(field_at(slope, s.position).r, field_mean(slope).g, f32(has_field(slope)));
    }";
    let mut studio = meadow(OVERHEAD, "").with("reader", reader);
    assert_color(middle(&studio.shot(9)), [0.0; 3]);
    let mut studio = studio.with("slope", &fixed_field("slope", "vec4f(cell.uv.x, cell.uv.y * cell.uv.y, 0.0, 0.0)"));
    let picture = studio.shot(125);
    assert_color(studio.seen(&picture, Vec3::new(4.0, 0.0, -2.0)), [0.75, 1.0 / 3.0, 1.0]);
    studio.session.apply(Command::Enable { id: "slope".to_owned(), is_enabled: false }).unwrap();
    assert_color(middle(&studio.shot(9)), [0.0; 3]);
}

#[test]
fn a_channels_view_is_orange_above_0_and_blue_below() {
    let signed = fixed_field("signed", "vec4f(0.0, select(-1.0, 2.0, cell.position.x > 0.0), 0.5, 0.0)");
    let mut studio = meadow(FROM_ABOVE, "").with("signed", &signed.replace("replay = 1", "replay = 1, range = 2"));
    let mut sides = |view: &str| {
        studio.session.show(view).unwrap();
        assert_eq!(studio.session.shown(), view);
        let picture = studio.shot(8);
        [picture.pixel(1, 4), picture.pixel(6, 4)].map(|[r, g, b, _]| [r, g, b])
    };
    let is_near = |found: [[u8; 3]; 2], expected: [[u8; 3]; 2]| {
        found.as_flattened().iter().zip(expected.as_flattened()).all(|(a, b)| a.abs_diff(*b) <= 1)
    };
    assert!(is_near(sides("signed.g"), [[25, 76, 127], [255, 153, 51]]));
    assert!(is_near(sides("signed.r"), [[0; 3]; 2]));
    assert!(is_near(sides("signed"), [[0, 127, 64], [0, 255, 64]]));
    assert!(studio.session.show("signed.q").unwrap_err().to_string().contains("did you mean `signed."));
}

#[test]
fn fields_count_as_textures_once_however_many_files_read_them() {
    let reader = |id: &str, names: &str| {
        let text = format!("//! @reads({names})\nfn surface(s: Surface) -> Surface {{ return s; }}");
        (id.to_owned(), Source::new(&text).checked.unwrap())
    };
    let mut stack = vec![reader("one", "a, b, c, d, e"), reader("two", "a, b, c, d, e, f, g, h")];
    assert!(link(&stack, false).is_ok());
    stack.push(reader("three", "i"));
    assert_eq!(link(&stack, false).unwrap_err().id(), "three");
}
