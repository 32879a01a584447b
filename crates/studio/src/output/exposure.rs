//! Takes a picture of any size, in tiles if it must.

use glam::UVec2;
use scumble_geometry::Image;
use scumble_render::{Capture, GpuError, MAX_PICTURE_SIDE, Tile, View};

use crate::{Limits, Studio};

/// A tile of this side takes about as much memory as a 4K screen does.
const MODEST_SIDE: u32 = 2880;

/// A picture that is being taken, one tile at a time.
pub struct Exposure {
    tiles: Vec<Tile>,
    done: usize,
    capture: Capture,
    picture: Image,
    /// What to tell someone whose techniques may read further than the tiles overlap.
    pub notice: Option<String>,
}

impl Exposure {
    /// From 0 to 1.
    pub fn progress(&self) -> f32 {
        self.done as f32 / self.tiles.len() as f32
    }

    /// Draws the next tile, and returns the picture after the last. It can then be taken again.
    pub async fn step(&mut self, studio: &mut Studio) -> Result<Option<Image>, GpuError> {
        let tile @ Tile { whole, origin, kept: [from, to], .. } = self.tiles[self.done];
        studio.draw_tile(&self.capture.view, Limits::NONE, Some(tile));
        let drawn = self.capture.read().await?;
        if self.tiles.len() == 1 {
            return Ok(Some(drawn));
        }
        self.picture.pixels.resize(whole.element_product() as usize, [0; 4]);
        for y in from.y..to.y {
            let row = ((y - origin.y) * drawn.width + from.x - origin.x) as usize;
            let width = (to.x - from.x) as usize;
            self.picture.pixels[(y * whole.x + from.x) as usize..][..width]
                .copy_from_slice(&drawn.pixels[row..][..width]);
        }
        self.done = (self.done + 1) % self.tiles.len();
        Ok((self.done == 0).then(|| Image { pixels: std::mem::take(&mut self.picture.pixels), ..self.picture }))
    }

    pub async fn finish(&mut self, studio: &mut Studio) -> Result<Image, GpuError> {
        loop {
            if let Some(picture) = self.step(studio).await? {
                return Ok(picture);
            }
        }
    }
}

impl Studio {
    /// Compiles what is needed, and plans a picture.
    pub async fn expose(&mut self, size: UVec2) -> Result<Exposure, GpuError> {
        // Views of a map or a field fill whatever they are drawn on, so they cannot be tiled.
        let is_of_scene = self.session.display.view != View::Shadow && self.session.display.field_view.is_none();
        let limit = if is_of_scene { MAX_PICTURE_SIDE } else { MAX_PICTURE_SIDE.min(self.gpu().max_side()) };
        if size.min_element() == 0 || size.max_element() > limit {
            return Err(GpuError::BadSize { width: size.x, height: size.y, limit });
        }
        self.build().await?;
        let members = self.viewport.programs().flat_map(|program| &program.members);
        let readers = members.filter(|member| member.technique.needs.other_pixels);
        let reader = readers.max_by_key(|member| !member.technique.needs.sees_through);
        // A screen hook may read anywhere, which only one tile gets right. Water reads close by.
        let needs_whole = !is_of_scene || reader.is_some_and(|member| !member.technique.needs.sees_through);
        let is_modest = size.element_product() <= MODEST_SIDE * MODEST_SIDE;
        let side = self.gpu().max_side().min(if needs_whole || is_modest { u32::MAX } else { MODEST_SIDE });
        let reach = if reader.is_some() { Tile::reach(size, side) } else { 0 };
        let tiles = Tile::covering(size, side, reach);
        let notice = reader.filter(|_| needs_whole && tiles.len() > 1).map(|member| {
            let title = member.technique.title(&member.id);
            format!("this size is drawn in tiles, so {title} can read only {reach} pixels from the one that it colours")
        });
        let capture = Capture::new(self.gpu(), tiles[0].size)?;
        let picture = Image { width: size.x, height: size.y, pixels: Vec::new() };
        Ok(Exposure { tiles, done: 0, capture, picture, notice })
    }

    /// Compiles what is needed, draws, and reads the picture back.
    pub async fn capture(&mut self, size: UVec2) -> Result<Image, GpuError> {
        self.expose(size).await?.finish(self).await
    }
}
