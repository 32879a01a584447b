//! Eight-bit RGBA pixels.

use std::io::Cursor;
use std::sync::LazyLock;

use image::{DynamicImage, ImageDecoder, ImageEncoder, ImageReader};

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
    let (mut png, kind) =
        (Vec::new(), if is_grey { image::ExtendedColorType::L16 } else { image::ExtendedColorType::Rgb16 });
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
        Self {
            width,
            height,
            pixels: (0..width * height).map(|index| pixel_at(index % width, index / width)).collect(),
        }
    }

    pub fn pixel(&self, x: u32, y: u32) -> [u8; 4] {
        self.pixels[(y * self.width + x) as usize]
    }

    pub fn bytes(&self) -> &[u8] {
        self.pixels.as_flattened()
    }

    /// Reads a PNG, JPEG or WebP, turned upright as its EXIF data asks.
    pub fn decode(bytes: &[u8]) -> Result<Self, ImageError> {
        let format = image::guess_format(bytes).ok().filter(|format| format.reading_enabled());
        let mut decoder =
            ImageReader::with_format(Cursor::new(bytes), format.ok_or(ImageError::UnknownFormat)?).into_decoder()?;
        let (width, height) = decoder.dimensions();
        if width.max(height) > MAX_SIDE || u64::from(width) * u64::from(height) > MAX_MEGAPIXELS << 20 {
            return Err(ImageError::TooLarge(width, height));
        }
        let orientation = decoder.orientation()?;
        let mut decoded = DynamicImage::ImageRgba8(DynamicImage::from_decoder(decoder)?.into_rgba8());
        decoded.apply_orientation(orientation);
        let pixels = decoded.as_bytes().as_chunks().0.to_vec();
        Ok(Self { width: decoded.width(), height: decoded.height(), pixels })
    }

    /// Scaled down evenly until its longer side is `side`, or `None` if it fits already.
    pub fn fitted(&self, side: u32) -> Option<Self> {
        let longer = Some(u64::from(self.width.max(self.height))).filter(|&longer| longer > side.into())?;
        let [width, height] =
            [self.width, self.height].map(|old| (u64::from(old) * u64::from(side) / longer).max(1) as u32);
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

    /// Alpha is dropped.
    pub fn encode_jpeg(&self) -> Result<Vec<u8>, ImageError> {
        let rgb: Vec<u8> = self.bytes().chunks_exact(4).flat_map(|pixel| &pixel[..3]).copied().collect();
        let mut jpeg = Vec::new();
        let encoder = image::codecs::jpeg::JpegEncoder::new_with_quality(&mut jpeg, 78);
        encoder.write_image(&rgb, self.width, self.height, image::ExtendedColorType::Rgb8)?;
        Ok(jpeg)
    }

    /// The next mipmap, or `None` at one pixel. Colour is averaged as light, not as sRGB bytes.
    pub fn halved(&self, is_color: bool) -> Option<Self> {
        static LINEAR: LazyLock<[f32; 256]> =
            LazyLock::new(|| std::array::from_fn(|byte| (byte as f32 / 255.0).powf(2.2)));
        let linear = &*LINEAR;
        let average = |x: u32, y: u32| {
            let at = |dx: u32, dy: u32| self.pixel((2 * x + dx).min(self.width - 1), (2 * y + dy).min(self.height - 1));
            let block = [at(0, 0), at(1, 0), at(0, 1), at(1, 1)];
            std::array::from_fn(|channel| {
                let bytes = block.map(|pixel| pixel[channel]);
                if is_color && channel < 3 && bytes != [bytes[0]; 4] {
                    let mean = bytes.iter().map(|&byte| linear[usize::from(byte)]).sum::<f32>() / 4.0;
                    return linear.partition_point(|&level| level < mean * 0.995).min(255) as u8;
                }
                // Halves round up and down by turns, or each level would be brighter than the last.
                ((bytes.iter().map(|&byte| u32::from(byte)).sum::<u32>() + 1 + (x + y) % 2) / 4) as u8
            })
        };
        (self.pixels.len() > 1).then(|| Self::from_fn((self.width / 2).max(1), (self.height / 2).max(1), average))
    }
}
