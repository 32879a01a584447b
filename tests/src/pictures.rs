//! Measuring pictures. The sRGB curve is written out again here so that the product's own is not trusted.

use glam::DVec3;
use scumble_studio::geometry::Image;
use scumble_studio::geometry::TextureUse;

pub fn encode(linear: f64) -> f64 {
    255.0 * if linear <= 0.003_130_8 { 12.92 * linear } else { 1.055 * linear.powf(1.0 / 2.4) - 0.055 }
}

pub fn decode(byte: u8) -> f64 {
    let value = f64::from(byte) / 255.0;
    if value <= 0.040_45 { value / 12.92 } else { ((value + 0.055) / 1.055).powf(2.4) }
}

pub fn linear([r, g, b, _]: [u8; 4]) -> DVec3 {
    [r, g, b].map(decode).into()
}

pub fn luminance(color: DVec3) -> f64 {
    0.2126 * color.x + 0.7152 * color.y + 0.0722 * color.z
}

pub fn middle(picture: &Image) -> [u8; 4] {
    picture.pixel(picture.width / 2, picture.height / 2)
}

pub fn mean_color(picture: &Image) -> DVec3 {
    picture.pixels.iter().copied().map(linear).sum::<DVec3>() / picture.pixels.len() as f64
}

/// The share of pixels that pass a test.
pub fn share(picture: &Image, test: impl Fn([u8; 4]) -> bool) -> f64 {
    picture.pixels.iter().filter(|&&pixel| test(pixel)).count() as f64 / picture.pixels.len() as f64
}

/// Within 2 of 255 on each channel.
#[track_caller]
pub fn assert_color(pixel: [u8; 4], expected_linear: impl Into<DVec3>) {
    let expected = expected_linear.into().map(encode);
    let actual = DVec3::new(pixel[0].into(), pixel[1].into(), pixel[2].into());
    assert!(actual.abs_diff_eq(expected, 2.0), "got {actual}, expected {expected:.1}");
}

/// Out of 255, by each pixel's worst channel.
#[derive(Debug)]
pub struct Difference {
    pub mean: f64,
    /// The share of pixels that differ by more than 8.
    pub changed: f64,
    pub largest: u8,
}

fn gaps<'a>(a: &'a Image, b: &'a Image) -> impl Iterator<Item = u8> + 'a {
    assert_eq!((a.width, a.height), (b.width, b.height));
    a.pixels.iter().zip(&b.pixels).map(|(a, b)| (0..3).map(|channel| a[channel].abs_diff(b[channel])).max().unwrap())
}

pub fn difference(a: &Image, b: &Image) -> Difference {
    let count = a.pixels.len() as f64;
    Difference {
        mean: gaps(a, b).map(f64::from).sum::<f64>() / count,
        changed: gaps(a, b).filter(|&gap| gap > 8).count() as f64 / count,
        largest: gaps(a, b).max().unwrap(),
    }
}

/// Compares with tests/snapshots/NAME.png. On a mismatch it writes what it got, and the difference, under target/.
pub fn assert_snapshot(name: &str, actual: &Image) {
    let root = std::path::Path::new(env!("CARGO_MANIFEST_DIR"));
    let expected =
        std::fs::read(root.join(format!("snapshots/{name}.png"))).map(|bytes| Image::decode(&bytes).unwrap());
    let expected = expected.and_then(|image| match (image.width, image.height) == (actual.width, actual.height) {
        true => Ok(image),
        false => Err(std::io::Error::other("it is another size")),
    });
    // Adapters round edges differently, by less than the eye can see, so blocks of 4 by 4 are compared.
    let softened = |image: &Image| image.mipmaps(TextureUse::Data)[2].clone().into_owned();
    let found = expected.as_ref().map(|expected| difference(&softened(expected), &softened(actual)));
    if found.as_ref().is_ok_and(|found| found.mean < 1.0 && found.changed < 0.015) {
        return;
    }
    let folder = root.join("../target/snapshots");
    std::fs::create_dir_all(&folder).unwrap();
    std::fs::write(folder.join(format!("{name}.png")), actual.encode_png().unwrap()).unwrap();
    if let Ok(expected) = &expected {
        let pixels = gaps(expected, actual).map(|gap| gap.saturating_mul(8)).map(|gap| [gap, gap, gap, 255]).collect();
        std::fs::write(
            folder.join(format!("{name}-difference.png")),
            Image { pixels, ..*actual }.encode_png().unwrap(),
        )
        .unwrap();
    }
    panic!("{name}: {found:?}. Look at target/snapshots/{name}.png and, if it is right, copy it to tests/snapshots/");
}
