//! Someone's images in texture slots.

use scumble_studio::geometry::Image;
use scumble_studio::scene::Side;
use scumble_studio::{Gpu, ImageFile, ImageSlot, Session, Studio};
use scumble_tests::pictures::{assert_color, middle};
use scumble_tests::{Bench, UNLIT, scene, studio_for, swatch};

const SHOW: &str = "//! @texture(data, white)\n//! @texture(paint, white, color)
    fn screen(x: Pixel) -> vec3f { return vec3f(sample_sharp(data, x.uv).r, sample_sharp(paint, x.uv).g, 0); }";

fn flat(color: [u8; 4]) -> Vec<u8> {
    Image::from_fn(2, 2, |_, _| color).encode_png().unwrap()
}

fn file(name: &str, bytes: &[u8]) -> ImageFile {
    ImageFile::decode(name, bytes, 8192).unwrap()
}

/// Dark on the left and light on the right, with EXIF data that asks for a quarter turn clockwise.
fn sideways_jpeg() -> Vec<u8> {
    let (mut jpeg, pixels) =
        (Vec::new(), (0..32 * 16).map(|index| if index % 32 < 16 { 0 } else { 255 }).collect::<Vec<u8>>());
    image::codecs::jpeg::JpegEncoder::new(&mut jpeg).encode(&pixels, 32, 16, image::ExtendedColorType::L8).unwrap();
    let exif = b"\xff\xe1\0\x22Exif\0\0MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0";
    [&jpeg[..2], exif, &jpeg[2..]].concat()
}

#[test]
fn the_same_bytes_are_colour_in_one_slot_and_data_in_another() {
    let mut studio = scene("").with("show", SHOW);
    for slot in ["data", "paint"] {
        studio.drop_image("show", slot, "grey.png", &flat([128; 4])).unwrap();
    }
    assert_color(middle(&studio.shot(8)), [0.502, 0.216, 0.0]);
}

#[test]
fn a_photograph_is_turned_upright_and_its_own_file_is_kept() {
    let (mut studio, jpeg) = (scene("").with("show", SHOW), sideways_jpeg());
    studio.drop_image("show", "data", "tried.png", &flat([9; 4])).unwrap();
    studio.drop_image("show", "data", "Photo.JPG", &jpeg).unwrap();
    let picture = studio.shot(16);
    assert!(picture.pixel(8, 4)[0] < 30 && picture.pixel(8, 12)[0] > 240);
    let files = studio.session.save().unwrap();
    let images: Vec<_> = files
        .iter()
        .filter(|(name, _)| name.starts_with("images/"))
        .map(|(name, bytes)| (name.as_str(), &bytes[..]))
        .collect();
    assert_eq!(images, [("images/Photo.JPG", &jpeg[..])]);

    // The same name again is a new version of the same image.
    let mut opened = studio_for(scumble_tests::open(&files, &[]).unwrap().document);
    assert!(opened.shot(16) == picture);
    opened.drop_image("show", "paint", "Photo.JPG", &flat([255, 0, 0, 255])).unwrap();
    let mut reopened = studio_for(scumble_tests::open(&opened.session.save().unwrap(), &[]).unwrap().document);
    assert_eq!([middle(&opened.shot(4)), middle(&reopened.shot(4))], [[255, 0, 0, 255]; 2]);
}

#[test]
fn an_image_past_the_devices_limit_is_scaled_to_it_with_a_notice() {
    let gpu = pollster::block_on(Gpu::headless_within(2048)).unwrap();
    let wide = Image::from_fn(20_000, 10, |x, _| [if x < 5000 { 255 } else { 0 }, 0, 0, 255]).encode_png().unwrap();
    let decoded = ImageFile::decode("wide.png", &wide, gpu.max_side()).unwrap();
    assert_eq!(
        decoded.notice.as_deref(),
        Some("wide.png is 20000x10, and is scaled to this device's limit of 2048 pixels a side")
    );
    assert_eq!((decoded.image.width, decoded.image.height), (2048, 1));

    // A project keeps the whole image, for a device that has room for it.
    let mut roomy = scene("").with("show", SHOW);
    roomy.drop_image("show", "data", "wide.png", &wide).unwrap();
    let picture =
        Studio::new(&gpu, Session::new(scumble_tests::open(&roomy.session.save().unwrap(), &[]).unwrap())).shot(16);
    assert_eq!([3, 4].map(|x| picture.pixel(x, 8)[0]), [255, 0]);
}

#[test]
fn a_material_takes_an_image_for_its_light_and_its_shadow() {
    let both = "fn light(l: Light, s: Surface) -> vec3f { return vec3f(s.albedo.r, s.shadow_albedo.gb); }";
    let mut studio = swatch("#00ff00").with("both", both);
    let before = studio.shot(8);
    for (side, name, color) in
        [(Side::Light, "day.png", [128, 0, 0, 255]), (Side::Shadow, "night.png", [0, 255, 64, 255])]
    {
        studio
            .session
            .put_image(&ImageSlot::Material { name: "paint".to_owned(), side }, file(name, &flat(color)))
            .unwrap();
    }
    let mut opened = studio_for(scumble_tests::open(&studio.session.save().unwrap(), &[]).unwrap().document);
    assert_eq!([middle(&studio.shot(8)), middle(&opened.shot(8))], [[128, 255, 64, 255]; 2]);
    assert!(studio.session.undo() && studio.session.undo() && studio.shot(8) == before);
}

#[test]
fn a_painted_field_starts_as_its_image() {
    let mut studio = scene("area.size = 10\nstrokes = []").with_built_in("restoration", "");
    for (level, expected) in [(255, 1.0), (64, 0.251)] {
        let corner =
            Image::from_fn(16, 16, |x, y| if x < 8 && y >= 8 { [level, level, level, 255] } else { [0, 0, 0, 255] });
        studio.drop_image("restoration", "mask", "mask.png", &corner.encode_png().unwrap()).unwrap();
        studio.shot(8);
        let texels = pollster::block_on(studio.viewport.read_field("mask")).unwrap();
        let [inside, outside] = [(100, 400), (400, 400)].map(|(x, z)| texels[512 * z + x].x);
        assert!((inside - expected).abs() < 1e-3 && outside == 0.0, "{inside} {outside}");
    }
}

#[test]
fn water_takes_a_ramp_from_its_shore_to_its_deeps() {
    let ramp =
        Image::from_fn(8, 1, |x, _| if x < 4 { [255, 0, 0, 255] } else { [0, 255, 0, 255] }).encode_png().unwrap();
    let pond = format!(
        r#"{}
        objects = [
            {{ name = "bed", kind = "ground", parts = [{{ shape.plane.size = 30 }}] }},
            {{ name = "pond", kind = "water", at = [0, 1, 0], parts = [{{ shape.plane.size = 30 }}] }},
        ]"#,
        "camera = { pitch = 90, distance = 20 }"
    );
    let mut studio =
        scene(&pond).with("unlit", UNLIT).with_built_in("water", "reflection=0 glints=0 murk=0 blue_shadows=0");
    studio.drop_image("water", "ramp", "ramp.png", &ramp).unwrap();
    assert_color(middle(&studio.tune("water", "depth=10").shot(16)), [1.0, 0.0, 0.0]);
    assert_color(middle(&studio.tune("water", "depth=0.5").shot(16)), [0.0, 1.0, 0.0]);
}
