//! What meshes and images cost, counted before they are made, and how a budget is shared among them.

/// Of all the images that are in use together. With their mipmaps on the GPU they take about 600 MB.
const KEPT_MEGAPIXELS: u64 = 64;
/// What images may keep even if their files have next to no size, as in a link.
const FREE_MEGAPIXELS: u64 = 16;
/// Decoding takes time even where the result is scaled down.
const DECODED_MEGAPIXELS: u64 = 256;
/// Real pictures earn more free and decoded pixels by their size on disk.
const PIXELS_A_BYTE: u64 = 64;
/// The most triangles that edge splitting may add to one object, and to a whole scene or to all of a project's models.
const NEW_TRIANGLES_AN_OBJECT: usize = 400_000;
const NEW_TRIANGLES: usize = 3_000_000;

/// What a shape takes to build.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cost {
    pub triangles: u64,
    /// Distances that a terrain measures, each of which takes a few nanoseconds.
    pub measurements: u64,
}

/// What a file says that it holds.
#[derive(Clone, Debug, Default)]
pub struct Declared {
    pub triangles: usize,
    pub images: Vec<DeclaredImage>,
}

#[derive(Clone, Copy, Debug)]
pub struct DeclaredImage {
    pub size: [u32; 2],
    pub file_bytes: usize,
}

/// One model's or image's share of a budget.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Allowance {
    /// Images are scaled down until their longer side is this.
    pub side: u32,
    pub new_triangles: usize,
}

#[derive(Debug, thiserror::Error)]
#[error(
    "the images are past the limit of {DECODED_MEGAPIXELS} megapixels in all, and {PIXELS_A_BYTE} pixels more \
     for each byte of their files"
)]
pub struct TooManyPixels;

impl Allowance {
    pub const WHOLE: Self = Self { side: u32::MAX, new_triangles: NEW_TRIANGLES_AN_OBJECT };

    /// The longest side at which some images all fit in memory.
    pub fn side_for(images: &[DeclaredImage]) -> Result<u32, TooManyPixels> {
        let pixels_at = |side: u32| -> u64 {
            let sizes = images.iter().map(|image| fitted_size(image.size, side));
            sizes.map(|[width, height]| u64::from(width) * u64::from(height)).sum()
        };
        let bytes: u64 = images.iter().map(|image| image.file_bytes as u64).sum();
        if pixels_at(u32::MAX) > (DECODED_MEGAPIXELS << 20) + PIXELS_A_BYTE * bytes {
            return Err(TooManyPixels);
        }
        let mut sides = [u32::MAX].into_iter().chain((1..15).rev().map(|power| 1 << power));
        let kept = ((FREE_MEGAPIXELS << 20) + PIXELS_A_BYTE * bytes).min(KEPT_MEGAPIXELS << 20);
        Ok(sides.find(|side| pixels_at(*side) <= kept).unwrap_or(1))
    }

    /// The most triangles that edge splitting may add to each of some objects. Those that want fewer leave more for the rest.
    pub fn new_triangles_for(mut wanted: Vec<usize>) -> usize {
        wanted.sort_unstable();
        let mut left = NEW_TRIANGLES;
        for (index, own) in wanted.iter().enumerate() {
            let share = left / (wanted.len() - index);
            if share < NEW_TRIANGLES_AN_OBJECT.min(*own) {
                return share.max(1);
            }
            left -= NEW_TRIANGLES_AN_OBJECT.min(*own);
        }
        NEW_TRIANGLES_AN_OBJECT
    }
}

/// A size scaled down evenly until its longer side is at most `side`.
pub fn fitted_size(size: [u32; 2], side: u32) -> [u32; 2] {
    let longer = size[0].max(size[1]);
    let scaled = |old: u32| (u64::from(old) * u64::from(side) / u64::from(longer)).max(1) as u32;
    if longer <= side { size } else { size.map(scaled) }
}
