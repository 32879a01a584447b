//! `scumble thumbnails`: the picker's pictures. Each is the part of a scene that its technique changes most.

use std::path::Path;

use anyhow::{Context, Result};
use glam::{UVec2, uvec2};
use pollster::block_on;
use scumble_studio::geometry::Image;
use scumble_studio::scene::{Command, Document, Entry};
use scumble_studio::{Project, SHOWING_AGE, Session, Studio, catalogue};

use crate::files;

const PICTURE: UVec2 = uvec2(1120, 840);
const WINDOW: UVec2 = uvec2(384, 216);
const STRIDE: usize = 16;

/// With no ids, all of them.
pub fn run(folder: &Path, ids: &[String]) -> Result<String> {
    ids.iter().try_for_each(|id| catalogue::technique(id).map(drop))?;
    std::fs::create_dir_all(folder).with_context(|| format!("cannot write {}", folder.display()))?;
    let gpu = crate::stack::headless()?;
    let open = |(id, _)| Project::built_in(id).map(|project| project.document);
    let scenes = catalogue::scene_tabs().into_iter().map(open).collect::<Result<Vec<Document>, _>>()?;
    let is_wanted = |id: &str| ids.is_empty() || ids.iter().any(|wanted| wanted == id);
    for (id, _) in catalogue::techniques().into_iter().filter(|(id, _)| is_wanted(id)) {
        let studio = Studio::new(&gpu, Session::new(scenes[catalogue::home_of(id, &scenes)].clone()));
        files::write(&folder.join(format!("{id}.jpg")), &thumbnail(studio, id)?.encode_jpeg()?)?;
    }
    Ok(String::new())
}

fn thumbnail(mut studio: Studio, id: &str) -> Result<Image> {
    if studio.session.document().entry(id).is_err() {
        studio.session.add_built_in(id)?;
    }
    let is_one_shot = |entry: &&Entry| entry.last_good.as_ref().is_some_and(|technique| technique.needs.triggers);
    let one_shots: Vec<Entry> = studio.session.document().stack.iter().filter(is_one_shot).cloned().collect();
    if let Some(own) = one_shots.iter().find(|entry| entry.id == id) {
        // A mark on the scene takes longer to show than something drawn, and each would hide the others.
        let is_mark = own.last_good.as_ref().is_some_and(|technique| technique.paints_objects());
        studio.session.set_off_each_kind(-SHOWING_AGE - f64::from(is_mark))?;
        for Entry { id, .. } in one_shots {
            studio.session.apply(Command::Enable { id, is_enabled: false })?;
        }
    }
    let mut picture = |is_enabled| -> Result<Image> {
        studio.session.apply(Command::Enable { id: id.to_owned(), is_enabled })?;
        Ok(block_on(studio.capture(PICTURE))?)
    };
    let (off, on) = (picture(false)?, picture(true)?);
    let corner = most_changed(&off, &on);
    Ok(Image::from_fn(WINDOW.x, WINDOW.y, |x, y| on.pixel(corner.x + x, corner.y + y)))
}

/// The corner of the window. Change near its middle counts most, so that something small is not left at an edge.
/// So does change that is bright afterwards, or what a technique takes away would be chosen over what it leaves.
fn most_changed(before: &Image, after: &Image) -> UVec2 {
    let grid = |size: UVec2, stride: usize| {
        (0..size.y).step_by(stride).flat_map(move |y| (0..size.x).step_by(stride).map(move |x| uvec2(x, y)))
    };
    let change_in = |corner: &UVec2| -> u64 {
        let weighed = |offset: UVec2| {
            let [a, b] = [before, after].map(|picture| picture.pixel(corner.x + offset.x, corner.y + offset.y));
            let change: u64 = a.into_iter().zip(b).map(|(a, b)| u64::from(a.abs_diff(b))).sum();
            let brightness = b[..3].iter().copied().max().map_or(0, u64::from);
            change * brightness * brightness * u64::from(offset.min(WINDOW - offset).element_product())
        };
        grid(WINDOW, 4).map(weighed).sum()
    };
    grid(PICTURE - WINDOW + 1, STRIDE).max_by_key(change_in).unwrap_or_default()
}
