//! An image's levels of detail, made to suit what its alpha means.

use std::borrow::Cow;
use std::sync::LazyLock;

use super::Image;

/// How a shader will read an image.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum TextureUse {
    /// Four channels that have nothing to do with one another.
    Data,
    /// Data that was drawn on a clear layer, over a level of grey.
    Layer(u8),
    /// Colour, whose alpha hides nothing.
    Color,
    /// Colour that is cut away where its alpha is below a level, or blended if that level is 0.
    CutOut(u8),
}

impl TextureUse {
    pub fn is_color(self) -> bool {
        matches!(self, TextureUse::Color | TextureUse::CutOut(_))
    }
}

impl Image {
    /// From the full size down to one pixel.
    pub fn mipmaps(&self, purpose: TextureUse) -> Vec<Cow<'_, Image>> {
        let is_opaque = || self.pixels.iter().all(|pixel| pixel[3] == 255);
        let purpose = if matches!(purpose, TextureUse::CutOut(_)) && is_opaque() { TextureUse::Color } else { purpose };
        let first =
            if let TextureUse::Layer(bare) = purpose { Cow::Owned(self.over(bare)) } else { Cow::Borrowed(self) };
        let next = |level: &Cow<Image>| level.halved(purpose).map(Cow::Owned);
        let mut levels: Vec<Cow<Image>> = std::iter::successors(Some(first), next).collect();
        if let TextureUse::CutOut(cutoff) = purpose {
            fill_clear_texels(&mut levels);
            let share = 1.0 - self.filtered_alphas().partition_point(|&it| it < cutoff.into()) as f32 / SAMPLES as f32;
            for level in levels[1..].iter_mut().filter(|_| cutoff > 0 && share > 0.0 && share < 1.0) {
                level.to_mut().keep_coverage(cutoff, share);
            }
        }
        levels
    }

    /// Laid over a level of grey. Its alpha stays.
    pub fn over(&self, bare: u8) -> Self {
        let laid = |&[r, g, b, alpha]: &[u8; 4]| {
            let under = u32::from(bare) * u32::from(255 - alpha);
            let [r, g, b] = [r, g, b].map(|own| ((u32::from(own) * u32::from(alpha) + under + 127) / 255) as u8);
            [r, g, b, alpha]
        };
        Self { pixels: self.pixels.iter().map(laid).collect(), ..*self }
    }

    /// The next mipmap, or `None` at one pixel.
    fn halved(&self, purpose: TextureUse) -> Option<Self> {
        if self.pixels.len() == 1 {
            return None;
        }
        let (width, height) = ((self.width / 2).max(1), (self.height / 2).max(1));
        let row = |y: u32| &self.pixels[(y.min(self.height - 1) * self.width) as usize..][..self.width as usize];
        let mut pixels = Vec::with_capacity((width * height) as usize);
        for y in 0..height {
            let (upper, lower) = (row(2 * y), row(2 * y + 1));
            for x in 0..width {
                let (left, right) = (2 * x as usize, (2 * x + 1).min(self.width - 1) as usize);
                let block = [upper[left], upper[right], lower[left], lower[right]];
                // Halves round up and down by turns, or each level would be brighter than the last.
                let mean = mean_of_bytes(block, (x + y) % 2 == 1);
                pixels.push(if purpose.is_color() { mean_of_light(block, mean, purpose) } else { mean });
            }
        }
        Some(Self { width, height, pixels })
    }

    /// Alpha as a sampler blends it, at places all over the image, in ascending order.
    fn filtered_alphas(&self) -> Vec<f32> {
        let mut random = fastrand::Rng::with_seed(0);
        let mut sample = || {
            let [x, y] = [self.width, self.height].map(|side| random.u32(..side));
            let [across, down] = [random.f32(), random.f32()];
            let alpha = |x: u32, y: u32| f32::from(self.pixel(x % self.width, y % self.height)[3]);
            let row = |y: u32| alpha(x, y) + (alpha(x + 1, y) - alpha(x, y)) * across;
            row(y) + (row(y + 1) - row(y)) * down
        };
        let mut alphas: Vec<f32> = (0..SAMPLES).map(|_| sample()).collect();
        alphas.sort_by(f32::total_cmp);
        alphas
    }

    /// Scales alpha until a share of the image passes the cutoff, after Ignacio Castaño. Otherwise leaves thin away.
    fn keep_coverage(&mut self, cutoff: u8, share: f32) {
        // Where fine detail has become an even grey, only noise can let a part of it pass.
        let mut random = fastrand::Rng::with_seed(1);
        for [.., alpha] in &mut self.pixels {
            let reach = 0.25 * f32::from((*alpha).min(255 - *alpha));
            *alpha = (f32::from(*alpha) + reach * (2.0 * random.f32() - 1.0)).round() as u8;
        }
        let passing = self.filtered_alphas()[(((1.0 - share) * SAMPLES as f32) as usize).min(SAMPLES - 1)];
        // Clear stays clear and solid stays solid, and the level that should just pass goes to the cutoff.
        let (from, to) = (passing.clamp(1.0, 254.0), f32::from(cutoff));
        for [.., alpha] in &mut self.pixels {
            let old = f32::from(*alpha);
            let new = if old < from { old * to / from } else { to + (old - from) * (255.0 - to) / (255.0 - from) };
            *alpha = new.round() as u8;
        }
    }
}

#[inline]
fn mean_of_bytes([a, b, c, d]: [[u8; 4]; 4], rounds_halves_up: bool) -> [u8; 4] {
    let rounding = 1 + u32::from(rounds_halves_up);
    let mean =
        |i: usize| ((u32::from(a[i]) + u32::from(b[i]) + u32::from(c[i]) + u32::from(d[i]) + rounding) / 4) as u8;
    [mean(0), mean(1), mean(2), mean(3)]
}

/// Corrects the `mean` of a block's bytes, so that colour is averaged as light.
fn mean_of_light(block: [[u8; 4]; 4], mut mean: [u8; 4], purpose: TextureUse) -> [u8; 4] {
    static LINEAR: LazyLock<[f32; 256]> = LazyLock::new(|| std::array::from_fn(|byte| (byte as f32 / 255.0).powf(2.2)));
    let linear = &*LINEAR;
    let is_cut = matches!(purpose, TextureUse::CutOut(_));
    // What is cut away has no say in the colour.
    let weight = |pixel: &[u8; 4]| if is_cut { f32::from(pixel[3]) + 1e-3 } else { 1.0 };
    let total: f32 = block.iter().map(weight).sum();
    for channel in (0..3).filter(|&channel| block.iter().any(|pixel| pixel[channel] != block[0][channel])) {
        let light = block.iter().map(|pixel| weight(pixel) * linear[usize::from(pixel[channel])]).sum::<f32>() / total;
        mean[channel] = linear.partition_point(|&level| level < light * 0.995).min(255) as u8;
    }
    // A texel that rounded to clear would lose its colour.
    mean[3] = mean[3].max(u8::from(is_cut && block.iter().any(|pixel| pixel[3] > 0)));
    mean
}

/// How many places coverage is measured at.
const SAMPLES: usize = 4096;

/// Gives each clear texel the colour of the paint near it. Filtering would otherwise blend in its own, often black.
fn fill_clear_texels(levels: &mut [Cow<Image>]) {
    for coarser in (1..levels.len()).rev() {
        let ([.., level], [parent, ..]) = levels.split_at_mut(coarser) else { continue };
        let Image { width, pixels, .. } = level.to_mut();
        for (index, pixel) in (0..).zip(pixels).filter(|(_, pixel)| pixel[3] == 0) {
            let (x, y) = ((index % *width / 2).min(parent.width - 1), (index / *width / 2).min(parent.height - 1));
            pixel[..3].copy_from_slice(&parent.pixel(x, y)[..3]);
        }
    }
}
