//! The engine's side of `@draw`: placing, blending and culling.

use glam::{Vec3, vec3};
use scumble_studio::Culling;
use scumble_studio::geometry::instance_mesh;
use scumble_studio::shader::INSTANCE_MESHES;
use scumble_tests::pictures::{assert_color, middle, share};
use scumble_tests::worlds::{OVERHEAD, World, meadow};
use scumble_tests::{Bench, UNLIT, instances_drawn};

#[test]
fn every_mesh_that_draw_can_name_exists_and_fits_its_cube() {
    for (name, triangles) in INSTANCE_MESHES {
        let mesh = instance_mesh(name).unwrap();
        assert!(
            mesh.triangles.len() == triangles as usize
                && mesh.vertices.iter().all(|at| at.position.abs().max_element() <= 1.0001)
        );
    }
}

#[test]
fn each_blend_gives_its_sum() {
    let tint = "fn shade(c: vec3f, s: Surface) -> vec3f { return c + vec3f(0.0, 0.0, 0.25); }";
    let blends = [
        ("lit", [0.5, 0.0, 0.25]),
        ("flat", [0.5, 0.0, 0.0]),
        ("over", [0.375, 0.25, 0.0625]),
        ("add", [0.5, 1.0, 0.25]),
    ];
    for (blend, expected) in blends {
        let sheets = format!(
            "//! @draw(grid, count = 2, blend = {blend})
            fn place(i: Instance) -> Instance {{ var out = i; out.position.y = 1.0 + f32(i.index); return out; }}
            fn surface(s: Surface) -> Surface {{ var out = s; out.albedo = vec3f(0.5, 0.0, 0.0); out.alpha = 0.5; return out; }}"
        );
        let picture = meadow(OVERHEAD, "").with("unlit", UNLIT).with("tint", tint).with("sheets", &sheets).shot(21);
        assert_color(middle(&picture), expected);
        assert_color(picture.pixel(0, 0), [0.0, 1.0, 0.25]);
    }
}

#[test]
fn the_indirect_draw_counts_what_a_cpu_does() {
    let lattice = "//! @draw(ball, count = 4096, scatter = 40)
    fn place(i: Instance) -> Instance {
        var out = i;
        out.position = vec3f(f32(i.index % 64u) - 31.7, 0.0, f32(i.index / 64u) - 31.4) / 4.0;
        out.radius = 0.1 * f32(i.index % 3u);
        return out;
    }";
    let mut studio = meadow(OVERHEAD, "").with("lattice", lattice);
    let drawn = instances_drawn(&mut studio, "lattice", "ball", |studio| _ = studio.shot(16));
    // The view's sides lean out by 1 in 4 from an eye 20 metres up.
    let is_in_view = |index: &u32| {
        let at = vec3((index % 64) as f32 - 31.7, 0.0, (index / 64) as f32 - 31.4) / 4.0;
        let radius = 0.1 * (index % 3) as f32;
        radius > 0.0 && (at.abs().max_element() - 5.0) * 4.0 / 17_f32.sqrt() <= radius
    };
    assert_eq!(drawn as usize, (0..4096).filter(is_in_view).count());
}

#[test]
fn scattered_copies_cover_the_ground_evenly_and_stay_put_as_more_come() {
    let beads = "//! @draw(ball, count = beads, scatter = 1, blend = flat)
    struct Params { /// @range(0, 4096) @default(1024)
        beads: u32 }
    fn place(i: Instance, p: Params) -> Instance { var out = i; out.radius = 0.08; return out; }";
    let mut studio =
        meadow("camera = { pitch = 90, distance = 100, lens = 9.148 }", "").with("unlit", UNLIT).with("beads", beads);
    let few = studio.shot(400);
    let covered = few.pixels.iter().map(|pixel| scumble_tests::pictures::decode(pixel[0])).sum::<f64>() / 160_000.0;
    assert!((covered / (1024.0 * std::f64::consts::PI * 0.0064 / 256.0) - 1.0).abs() < 0.1, "{covered}");
    let made = studio.gpu().objects_created();
    let many = studio.tune("beads", "beads=4096").shot(400);
    assert_eq!(studio.gpu().objects_created(), made);
    // A half-covered pixel is 187.5, which may round either way.
    assert!(few.pixels.iter().zip(&many.pixels).all(|(few, many)| many[0] >= few[0].saturating_sub(1)));
    for culling in [Culling::Finest, Culling::ByChunk] {
        studio.session.display.culling = culling;
        let none = studio.tune("beads", "beads=0").shot(40);
        assert_eq!((share(&none, |pixel| pixel[0] > 0), studio.seen(&none, Vec3::ZERO)[1]), (0.0, 255));
    }
}
