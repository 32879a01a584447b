use scumble_studio::geometry::{GENERATED_TEXTURES, Image, LOOK_UP_TABLES, TextureUse, generate_texture};
use scumble_tests::pictures::difference;
use scumble_tests::{Bench, swatch};

#[test]
fn generated_textures_tile_and_average_mid_grey() {
    for name in GENERATED_TEXTURES
        .into_iter()
        .filter(|&name| name != "white" && name != "none" && !LOOK_UP_TABLES.contains(&name))
    {
        let image = generate_texture(name).unwrap();
        let side = image.width;
        let mean = image.pixels.iter().map(|pixel| f64::from(pixel[0])).sum::<f64>() / image.pixels.len() as f64;
        // The net is threads of light on black.
        assert!(name == "caustic_net" || (mean - 127.5).abs() < 1.5, "{name}: {mean}");

        // The step across the border is no larger than those inside.
        let step = |a: u32, b: u32| {
            (0..side)
                .map(|at| {
                    image.pixel(a, at)[0].abs_diff(image.pixel(b, at)[0]) as u32
                        + image.pixel(at, a)[0].abs_diff(image.pixel(at, b)[0]) as u32
                })
                .sum::<u32>()
        };
        assert!(step(side - 1, 0) <= (1..side).map(|at| step(at - 1, at)).max().unwrap(), "{name} has a seam");
    }
}

#[test]
fn mipmaps_average_colour_as_light_and_data_as_numbers() {
    let checks = Image::from_fn(2, 2, |x, y| if x == y { [255; 4] } else { [0; 4] });
    assert!(checks.mipmaps(TextureUse::Color)[1].pixels[0][0].abs_diff(188) <= 2);
    assert!(checks.mipmaps(TextureUse::Data)[1].pixels[0][0].abs_diff(128) <= 1);
    let strip = Image::from_fn(5, 1, |_, _| [9; 4]);
    let sizes = strip.mipmaps(TextureUse::Color).into_iter();
    assert_eq!(
        sizes.map(|image| (image.width, image.pixels[0])).collect::<Vec<_>>(),
        [(5, [9; 4]), (2, [9; 4]), (1, [9; 4])]
    );
}

#[test]
fn images_survive_png_and_bad_ones_name_the_cause() {
    let image = Image::from_fn(39, 7, |x, y| [x as u8, y as u8, 3, 200]);
    let png = image.encode_png().unwrap();
    assert_eq!(Image::decode(&png).unwrap(), image);
    assert!(Image::decode(&png[..png.len() / 2]).unwrap_err().to_string().contains("damaged"));
    assert!(Image::decode(b"GIF89a").unwrap_err().to_string().contains("not a PNG or JPEG"));
    let wide = Image::from_fn(70_000, 1, |_, _| [0; 4]).encode_png().unwrap();
    assert!(Image::decode(&wide).unwrap_err().to_string().contains("limit of 65535"));
}

#[test]
fn triplanar_reads_the_mip_level_whose_texels_are_a_pixel_wide() {
    // Stripes of several widths, so that each level is unlike the next. It is not square, so the two axes differ.
    let stripes = Image::from_fn(128, 32, |x, y| {
        let [red, green, blue] = [1, 2, 8].map(|width| 255 * ((x + y) / width % 2) as u8);
        [red, green, blue, 255]
    });
    let shot = |read: &str| {
        let text = format!(
            "//! @texture(stripes, white)
            fn shade(color: vec3f, s: Surface) -> vec3f {{ return {read}.rgb; }}"
        );
        let mut studio = swatch("#fff").with("read", &text);
        studio.drop_image("read", "stripes", "stripes.png", &stripes.encode_png().unwrap()).unwrap();
        studio.shot(64)
    };
    for [x, z] in [[0.02, 0.02], [0.09, 0.09], [0.03, 0.9_f64]] {
        // The picture is 10 metres wide.
        let level = (f64::max(128.0 * x, 32.0 * z) * 10.0 / 64.0).log2().max(0.0);
        let at = format!("(s.position * vec3f({x}, 1, {z}))");
        let expected = shot(&format!("textureSampleLevel(stripes, tile_sampler, {at}.xz, {level:.6})"));
        let found = difference(&expected, &shot(&format!("triplanar(stripes, {at}, s.normal)")));
        assert!(found.largest <= 2, "level {level}: {found:?}");
    }
}
