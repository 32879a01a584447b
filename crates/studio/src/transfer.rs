//! Models, images and a project's meshes as byte arrays, which is how they pass from a worker to the page.
//!
//! A model's or an image's first array is JSON. The rest are raw, so the page has only to copy them.

use std::sync::Arc;

use scumble_geometry::{Image, Material, Mesh};
use scumble_scene::{Imported, ModelFiles, Prebuilt};
use serde::{Deserialize, Serialize};

use crate::ImageFile;

/// Takes each array in turn.
pub type Send<'a> = &'a mut dyn FnMut(&[u8]);

/// Gives each array in turn, copied straight into memory of the right kind.
pub trait Receive {
    fn next<T: bytemuck::Pod>(&mut self) -> Option<Vec<T>>;
}

#[derive(Serialize, Deserialize)]
struct ModelHeader {
    /// Each with the index of its image.
    materials: Vec<(Material, Option<usize>)>,
    image_sizes: Vec<[u32; 2]>,
    mesh_materials: Vec<usize>,
    triangles: usize,
    warnings: Vec<String>,
    sidecars: Vec<String>,
    missing: std::collections::BTreeSet<String>,
}

pub fn send_model(model: &Imported, send: Send) -> Option<()> {
    let files = model.files.as_ref()?;
    let mut images = Vec::<&Arc<Image>>::new();
    let materials = model.materials.iter().map(|material| {
        let place = material.light.image.as_ref().map(|image| {
            images.iter().position(|known| Arc::ptr_eq(known, image)).unwrap_or_else(|| {
                images.push(image);
                images.len() - 1
            })
        });
        (material.clone(), place)
    });
    let header = ModelHeader {
        materials: materials.collect(),
        image_sizes: images.iter().map(|image| [image.width, image.height]).collect(),
        mesh_materials: model.meshes.iter().map(|(material, _)| *material).collect(),
        triangles: model.triangles,
        warnings: model.warnings.clone(),
        sidecars: files.sidecars.keys().cloned().collect(),
        missing: files.missing.clone(),
    };
    send(&serde_json::to_vec(&header).ok()?);
    images.iter().for_each(|image| send(image.bytes()));
    for (_, mesh) in &model.meshes {
        send(bytemuck::cast_slice(&mesh.vertices));
        send(bytemuck::cast_slice(&mesh.triangles));
    }
    files.sidecars.values().chain([&files.main]).for_each(|bytes| send(bytes));
    Some(())
}

pub fn receive_model(from: &mut impl Receive) -> Option<Imported> {
    let ModelHeader { materials, image_sizes, mesh_materials, triangles, warnings, sidecars, missing } =
        serde_json::from_slice(&from.next()?).ok()?;
    let images =
        image_sizes.into_iter().map(|[width, height]| Some(Arc::new(Image { width, height, pixels: from.next()? })));
    let images = images.collect::<Option<Vec<_>>>()?;
    let meshes = mesh_materials
        .into_iter()
        .map(|material| Some((material, Arc::new(Mesh { vertices: from.next()?, triangles: from.next()? }))));
    let meshes = meshes.collect::<Option<_>>()?;
    let sidecars = sidecars.into_iter().map(|name| Some((name, from.next::<u8>()?.into()))).collect::<Option<_>>()?;
    let textured = |(mut material, image): (Material, Option<usize>)| {
        material.light.image = image.and_then(|at| images.get(at).cloned());
        material
    };
    let files = Some(ModelFiles { sidecars, missing, main: from.next::<u8>()?.into() });
    Some(Imported { materials: materials.into_iter().map(textured).collect(), meshes, triangles, warnings, files })
}

pub fn send_meshes(meshes: &Prebuilt, send: Send) -> Option<()> {
    // Growing by doubling would take up to three times the memory.
    let size = postcard::serialize_with_flavor(meshes, postcard::ser_flavors::Size::default()).ok()?;
    postcard::to_slice(meshes, &mut vec![0; size]).ok().map(|bytes| send(bytes))
}

/// Takes the one array that was sent, so that a page can rest between copying it in and unpacking it.
pub fn unpack_meshes(bytes: &[u8]) -> Option<Prebuilt> {
    postcard::from_bytes(bytes).ok()
}

pub fn send_image(ImageFile { name, bytes, image, notice }: &ImageFile, send: Send) -> Option<()> {
    send(&serde_json::to_vec(&(name, image.width, image.height, notice)).ok()?);
    send(image.bytes());
    send(bytes);
    Some(())
}

pub fn receive_image(from: &mut impl Receive) -> Option<ImageFile> {
    let (name, width, height, notice) = serde_json::from_slice(&from.next()?).ok()?;
    let image = Image { width, height, pixels: from.next()? };
    Some(ImageFile { name, image, bytes: from.next::<u8>()?.into(), notice })
}
