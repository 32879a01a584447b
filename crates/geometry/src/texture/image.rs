//! Eight-bit RGBA pixels.

use std::io::Cursor;

use base64::prelude::{BASE64_STANDARD, Engine};
use image::{DynamicImage, ImageDecoder, ImageEncoder, ImageReader};

use super::profile::convert_to_srgb;
use crate::DeclaredImage;
use crate::budget::fitted_size;

const MAX_SIDE: u32 = 65_535;
const MAX_MEGAPIXELS: u64 = 128;

#[derive(Clone, PartialEq, Eq)]
pub struct Image {
    pub width: u32,
    pub height: u32,
    /// Rows from the top.
    pub pixels: Vec<[u8; 4]>,
}

#[derive(Debug, thiserror::Error)]
pub enum ImageError {
    #[error("it is not a PNG or JPEG image, nor a WebP")]
    UnknownFormat,
    #[error("at {0}x{1} it is past the limit of {MAX_SIDE} pixels a side and {MAX_MEGAPIXELS} megapixels in all")]
    TooLarge(u32, u32),
    #[error("the image is damaged: {0}")]
    Damaged(#[from] image::ImageError),
}

/// A square PNG of 16 bits, for data: grey with one channel to a texel, or RGB with three.
pub fn encode_deep_png(side: u32, channels: &[u16]) -> Result<Vec<u8>, ImageError> {
    let is_grey = channels.len() == (side * side) as usize;
    let mut png = Vec::new();
    let kind = if is_grey { image::ExtendedColorType::L16 } else { image::ExtendedColorType::Rgb16 };
    image::codecs::png::PngEncoder::new(&mut png).write_image(bytemuck::cast_slice(channels), side, side, kind)?;
    Ok(png)
}

impl std::fmt::Debug for Image {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Image({}x{})", self.width, self.height)
    }
}

impl Image {
    pub fn from_fn(width: u32, height: u32, mut pixel_at: impl FnMut(u32, u32) -> [u8; 4]) -> Self {
        let pixels = (0..width * height).map(|index| pixel_at(index % width, index / width)).collect();
        Self { width, height, pixels }
    }

    pub fn pixel(&self, x: u32, y: u32) -> [u8; 4] {
        self.pixels[(y * self.width + x) as usize]
    }

    pub fn bytes(&self) -> &[u8] {
        self.pixels.as_flattened()
    }

    /// Reads a PNG, JPEG or WebP as sRGB, turned upright as its EXIF data asks.
    pub fn decode(bytes: &[u8]) -> Result<Self, ImageError> {
        Self::decode_within(bytes, u32::MAX)
    }

    /// Decodes an image, scaled down until its longer side is `side`.
    pub fn decode_within(bytes: &[u8], side: u32) -> Result<Self, ImageError> {
        let mut decoder = decoder_for(bytes)?;
        let profile = decoder.icc_profile().ok().flatten();
        let mut image = Self::read(decoder, side)?;
        profile.and_then(|profile| convert_to_srgb(&mut image.pixels, &profile));
        Ok(image)
    }

    /// Decodes an image without its colour profile, which glTF says must be ignored.
    pub(crate) fn decode_for_gltf(bytes: &[u8], side: u32) -> Result<Self, ImageError> {
        Self::read(decoder_for(bytes)?, side)
    }

    /// Reads only the header.
    pub fn declared_by(bytes: &[u8]) -> Result<DeclaredImage, ImageError> {
        Ok(DeclaredImage { size: decoder_for(bytes)?.dimensions().into(), file_bytes: bytes.len() })
    }

    fn read(mut decoder: impl ImageDecoder, side: u32) -> Result<Self, ImageError> {
        let (size, orientation) = (decoder.dimensions().into(), decoder.orientation()?);
        let mut decoded = DynamicImage::from_decoder(decoder)?;
        // The image is scaled down before it gets four channels, which may take four times the memory.
        let [width, height] = fitted_size(size, side);
        if [width, height] != size {
            decoded = decoded.thumbnail_exact(width, height);
        }
        let mut decoded = DynamicImage::ImageRgba8(decoded.into_rgba8());
        decoded.apply_orientation(orientation);
        let pixels = decoded.as_bytes().as_chunks().0.to_vec();
        Ok(Self { width: decoded.width(), height: decoded.height(), pixels })
    }

    /// Scaled down evenly until its longer side is `side`, or `None` if it fits already.
    pub fn fitted(&self, side: u32) -> Option<Self> {
        let size = [self.width, self.height];
        let [width, height] = Some(fitted_size(size, side)).filter(|fitted| *fitted != size)?;
        let source = image::ImageBuffer::<image::Rgba<u8>, _>::from_raw(self.width, self.height, self.bytes())?;
        let pixels = image::imageops::thumbnail(&source, width, height).as_chunks().0.to_vec();
        Some(Self { width, height, pixels })
    }

    pub fn encode_png(&self) -> Result<Vec<u8>, ImageError> {
        let mut png = Vec::new();
        let encoder = image::codecs::png::PngEncoder::new(&mut png);
        encoder.write_image(self.bytes(), self.width, self.height, image::ExtendedColorType::Rgba8)?;
        Ok(png)
    }

    /// An address that holds the picture itself, as a PNG.
    pub fn data_url(&self) -> String {
        format!("data:image/png;base64,{}", BASE64_STANDARD.encode(self.encode_png().unwrap_or_default()))
    }

    /// Alpha is dropped.
    pub fn encode_jpeg(&self) -> Result<Vec<u8>, ImageError> {
        let rgb: Vec<u8> = self.bytes().chunks_exact(4).flat_map(|pixel| &pixel[..3]).copied().collect();
        let mut jpeg = Vec::new();
        let encoder = image::codecs::jpeg::JpegEncoder::new_with_quality(&mut jpeg, 78);
        encoder.write_image(&rgb, self.width, self.height, image::ExtendedColorType::Rgb8)?;
        Ok(jpeg)
    }
}

fn decoder_for(bytes: &[u8]) -> Result<impl ImageDecoder, ImageError> {
    let format = image::guess_format(bytes).ok().filter(|it| it.reading_enabled()).ok_or(ImageError::UnknownFormat)?;
    let decoder = ImageReader::with_format(Cursor::new(bytes), format).into_decoder()?;
    let (width, height) = decoder.dimensions();
    // A pixel of more than 32 bits counts for more than one.
    let pixels = (u64::from(width) * u64::from(height)).max(decoder.total_bytes() / 4);
    if width.max(height) > MAX_SIDE || pixels > MAX_MEGAPIXELS << 20 {
        return Err(ImageError::TooLarge(width, height));
    }
    Ok(decoder)
}
