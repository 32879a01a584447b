//! Converts pixels from an image's own colour profile to sRGB.

use moxcms::{ColorProfile, DataColorSpace, Layout, TransformOptions};

/// A profile that cannot be read, or is not for RGB, leaves the pixels as they are.
pub fn convert_to_srgb(pixels: &mut [[u8; 4]], profile: &[u8]) -> Option<()> {
    let own = ColorProfile::new_from_slice(profile).ok().filter(|own| own.color_space == DataColorSpace::Rgb)?;
    let srgb = ColorProfile::new_srgb();
    let transform = own.create_transform_8bit(Layout::Rgba, &srgb, Layout::Rgba, TransformOptions::default()).ok()?;
    let convert = |pixels: &mut [[u8; 4]]| {
        let source = pixels.as_flattened().to_vec();
        transform.transform(&source, pixels.as_flattened_mut()).ok()
    };
    // Most profiles are sRGB under another name. Converting those would only add rounding to data such as masks.
    let probes = [[200, 60, 60, 255], [60, 200, 60, 255], [60, 60, 200, 255], [20, 20, 20, 255], [128, 128, 128, 255]];
    let mut converted = probes;
    convert(&mut converted)?;
    let is_srgb = probes.as_flattened().iter().zip(converted.as_flattened()).all(|(a, b)| a.abs_diff(*b) <= 1);
    if is_srgb { Some(()) } else { pixels.chunks_mut(1 << 16).try_for_each(convert) }
}
