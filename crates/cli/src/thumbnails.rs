//! `scumble thumbnails`: the picker's pictures. Each is the part of a scene that its technique changes most.

use std::path::Path;

use anyhow::{Context, Result};
use glam::{UVec2, uvec2};
use pollster::block_on;
use scumble_studio::geometry::Image;
use scumble_studio::scene::{Command, Document};
use scumble_studio::{Gpu, Studio, catalogue};

use crate::files;

const PICTURE: UVec2 = uvec2(1120, 840);
const WINDOW: UVec2 = uvec2(384, 216);
const STRIDE: usize = 16;

pub fn run(folder: &Path) -> Result<String> {
    std::fs::create_dir_all(folder).with_context(|| format!("cannot write {}", folder.display()))?;
    let gpu = block_on(Gpu::headless())?;
    let mut left: Vec<&str> = catalogue::techniques().into_iter().map(|(id, _)| id).collect();
    let scenes = catalogue::scene_tabs().into_iter().map(|(id, _)| catalogue::scene(id));
    let scenes = scenes.collect::<Result<Vec<Document>, _>>()?;
    for scene in &scenes {
        let mut studio = Studio::new(&gpu, scene.clone());
        let opening = block_on(studio.capture(PICTURE))?;
        // What no scene has is shown in the first.
        let is_here = |id: &mut &str| scene.entry(id).is_ok() || scenes.iter().all(|other| other.entry(id).is_err());
        for id in left.extract_if(.., is_here) {
            let was_on = scene.entry(id).map(|entry| entry.is_enabled).ok();
            match was_on {
                Some(was_on) => studio.apply(Command::Enable { id: id.to_owned(), is_enabled: !was_on })?,
                None => drop(studio.add_built_in(id)?),
            }
            let changed = block_on(studio.capture(PICTURE))?;
            studio.undo();
            let (corner, on) =
                (most_changed(&opening, &changed), if was_on == Some(true) { &opening } else { &changed });
            let window = Image::from_fn(WINDOW.x, WINDOW.y, |x, y| on.pixel(corner.x + x, corner.y + y));
            files::write(&folder.join(format!("{id}.jpg")), &window.encode_jpeg()?)?;
        }
    }
    Ok(String::new())
}

/// The corner of the window. Change near its middle counts most, so that something small is not left at an edge.
fn most_changed(before: &Image, after: &Image) -> UVec2 {
    let grid = |size: UVec2, stride: usize| {
        (0..size.y).step_by(stride).flat_map(move |y| (0..size.x).step_by(stride).map(move |x| uvec2(x, y)))
    };
    let change_in = |corner: &UVec2| -> u64 {
        let weighed = |offset: UVec2| {
            let [a, b] = [before, after].map(|picture| picture.pixel(corner.x + offset.x, corner.y + offset.y));
            let change: u64 = a.into_iter().zip(b).map(|(a, b)| u64::from(a.abs_diff(b))).sum();
            change * u64::from(offset.min(WINDOW - offset).element_product())
        };
        grid(WINDOW, 4).map(weighed).sum()
    };
    grid(PICTURE - WINDOW + 1, STRIDE).max_by_key(change_in).unwrap_or_default()
}
