//! Images and materials as other programs save them.

use glam::{DMat3, DVec3};
use scumble_studio::geometry::{Image, TextureUse};
use scumble_studio::scene::Command;
use scumble_studio::scene::{Imported, Sun};
use scumble_studio::{Studio, Target};
use scumble_tests::glb::{Glb, no_files};
use scumble_tests::pictures::{assert_color, encode, linear, middle, share};
use scumble_tests::{Bench, swatch, workbench};
use serde_json::json;
use std::sync::Arc;

/// Apple's Display P3, from its published primaries and the sRGB curve.
fn display_p3() -> Vec<u8> {
    let fixed =
        |numbers: &[f64]| numbers.iter().flat_map(|it| ((it * 65536.0) as i32).to_be_bytes()).collect::<Vec<u8>>();
    let xyz = |numbers: [f64; 3]| [b"XYZ \0\0\0\0", &fixed(&numbers)[..]].concat();
    let curve =
        [b"para\0\0\0\0\0\x03\0\0", &fixed(&[2.4, 1.0 / 1.055, 0.055 / 1.055, 1.0 / 12.92, 0.04045])[..]].concat();
    let white = [0.9642, 1.0, 0.8249];
    let tags = [
        (b"wtpt", xyz(white)),
        (b"rXYZ", xyz([0.5151, 0.2412, -0.0011])),
        (b"gXYZ", xyz([0.2920, 0.6922, 0.0419])),
        (b"bXYZ", xyz([0.1571, 0.0666, 0.7841])),
        (b"rTRC", curve.clone()),
        (b"gTRC", curve.clone()),
        (b"bTRC", curve),
    ];
    let (mut table, mut data, start) = ((tags.len() as u32).to_be_bytes().to_vec(), Vec::new(), 132 + 12 * tags.len());
    for (name, bytes) in tags {
        table.extend([*name, ((start + data.len()) as u32).to_be_bytes(), (bytes.len() as u32).to_be_bytes()].concat());
        data.extend(bytes);
    }
    let mut header = [0; 128];
    header[..4].copy_from_slice(&((start + data.len()) as u32).to_be_bytes());
    header[8..30].copy_from_slice(b"\x04\0\0\0mntrRGB XYZ \x07\xe0\0\x01\0\x01");
    header[36..40].copy_from_slice(b"acsp");
    header[68..80].copy_from_slice(&fixed(&white));
    [&header[..], &table, &data].concat()
}

#[test]
fn a_display_p3_image_is_converted_to_srgb() {
    let (stored, profile) = ([190, 120, 70, 255], display_p3());
    let jpeg = Image::from_fn(16, 16, |_, _| stored).encode_jpeg().unwrap();
    let length = (profile.len() as u16 + 16).to_be_bytes();
    let tagged = [&jpeg[..2], b"\xff\xe2", &length, b"ICC_PROFILE\0\x01\x01", &profile, &jpeg[2..]].concat();
    let to_srgb = DMat3::from_cols_array(&[1.2249, -0.0420, -0.0197, -0.2247, 1.0419, -0.0786, 0.0, 0.0, 1.0979]);
    let expected: DVec3 = to_srgb * linear(middle(&Image::decode(&jpeg).unwrap()));
    let found = middle(&Image::decode(&tagged).unwrap());
    for (byte, expected) in found.into_iter().zip(expected.to_array()) {
        assert!((f64::from(byte) - encode(expected)).abs() < 1.5, "{found:?}");
    }
    assert!(found[0] > stored[0] + 7 && found[2] < stored[2] - 7, "{found:?}");
}

/// Green stalks that cover a quarter of it, on clear black.
fn stalks() -> Image {
    let mut random = fastrand::Rng::with_seed(1);
    let columns: Vec<bool> = (0..256).map(|_| random.f32() < 0.25).collect();
    Image::from_fn(256, 256, |x, _| if columns[x as usize] { [40, 200, 40, 255] } else { [0; 4] })
}

#[test]
fn a_cut_out_keeps_its_cover_and_its_colour_at_every_distance() {
    let image = stalks();
    let cover = |level: &Image| share(level, |texel| texel[3] >= 128);
    for level in image.mipmaps(TextureUse::CutOut(128)).iter().filter(|level| level.width >= 16) {
        assert!((cover(level) - cover(&image)).abs() < 0.1, "{} at {}", cover(level), level.width);
        // Filtering blends in the clear texels, so they need the colour too.
        assert_eq!(share(level, |texel| texel[1].abs_diff(200) <= 2), 1.0, "at {}", level.width);
    }
}

#[test]
fn strokes_drawn_on_a_clear_layer_paint_as_they_do_on_the_plain_ground() {
    let shown = |texel: fn(bool) -> [u8; 4]| {
        let text =
            "//! @texture(strokes, brush_dry)\nfn screen(x: Pixel) -> vec3f { return sample(strokes, x.uv).rrr; }";
        let mut studio = swatch("#fff").with("it", text);
        let png = Image::from_fn(32, 32, |x, _| texel(x < 16)).encode_png().unwrap();
        studio.drop_image("it", "strokes", "mine.png", &png).unwrap();
        let picture = studio.shot(32);
        [8, 24].map(|x| picture.pixels[16 * 32 + x][0])
    };
    let [ink, bare] = shown(|is_inked| [0, 0, 0, 255 * u8::from(is_inked)]);
    assert!(ink == 0 && bare > 150, "{ink} {bare}");
    let [ink, bare] = shown(|is_inked| [255, 255, 255, 255 * u8::from(is_inked)]);
    assert!(ink == 255 && bare < 220, "{ink} {bare}");
}

#[test]
fn an_unlit_material_shows_its_own_colour_in_any_light() {
    let mut glb = Glb::cube(0.0, 1.0, [0.8, 0.2, 0.1]);
    glb.json["materials"][0]["extensions"] = json!({ "KHR_materials_unlit": {} });
    let mut studio = swatch("#fff");
    studio.drop_model("cube.glb", &glb.bytes(), &no_files);
    let dark = Sun { color: glam::Vec3::ZERO, ambient: glam::Vec3::ZERO, ..studio.session.document().sun };
    studio.session.apply(Command::Light(dark)).unwrap();
    assert_color(middle(&studio.shot(32)), [0.8, 0.2, 0.1]);
}

fn cube_that_needs_an_image(read: &dyn Fn(&str) -> Result<Vec<u8>, String>) -> Arc<Imported> {
    let mut glb = Glb::cube(0.0, 1.0, [1.0; 3]);
    glb.attribute("TEXCOORD_0", &[[0.5; 2]; 36]);
    (glb.json["images"], glb.json["textures"]) = (json!([{ "uri": "maps/red.png" }]), json!([{ "source": 0 }]));
    glb.json["materials"][0]["pbrMetallicRoughness"]["baseColorTexture"] = json!({ "index": 0 });
    Arc::new(Imported::read(&glb.bytes(), read, &|_| ()).unwrap())
}

#[test]
fn a_model_that_lacked_an_image_is_completed_wherever_it_is() {
    let red = Image::from_fn(2, 2, |_, _| [255, 0, 0, 255]).encode_png().unwrap();
    let (lacking, whole) = (cube_that_needs_an_image(&no_files), cube_that_needs_an_image(&|_| Ok(red.clone())));
    assert!(lacking.files.as_ref().unwrap().missing.iter().eq(["maps/red.png"]));
    let mut studio = workbench();
    studio.session.add_prop("cube.glb", lacking.clone()).unwrap();
    studio.session.add_asset("cube.glb", lacking.clone()).unwrap();
    studio.session.show_model("cube.glb", &lacking).unwrap();
    studio.session.replace_model(&lacking, &whole).unwrap();
    assert!(studio.session.document().models().map(|(_, model)| Arc::ptr_eq(model, &whole)).eq([true; 3]));
    let reopened = scumble_tests::rooms::reopened(&studio);
    assert_eq!(reopened.session.document().warnings().collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn any_title_exports_under_a_name_that_every_system_takes() {
    for (title, name) in
        [("水彩 Étude", "水彩_étude.hlsl"), ("CON", "scumble_con.hlsl"), ("../a:b", "a_b.hlsl"), ("", "scumble.hlsl")]
    {
        let mut studio: Studio = swatch("#fff").with("it", scumble_tests::UNLIT);
        studio.session.apply(Command::Retitle(title.to_owned())).unwrap();
        let export = pollster::block_on(studio.export(Target::Hlsl)).unwrap();
        assert!(export.files.contains_key(name), "{:?}", export.files.keys());
    }
}
