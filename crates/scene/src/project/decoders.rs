//! The code that reads images, models and old text encodings, as a value. Whatever is handed it does not link it, so the page can fetch it late.

use std::cell::LazyCell;
use std::cmp::Reverse;
use std::collections::BTreeMap;

use bytemuck::Zeroable;
use scumble_geometry::{Allowance, Declared, DeclaredImage, Image, Material, Mesh, Progress, ReadFile, declared_by};
use scumble_shader::{decode_text, tidy_text};

use crate::files::{folder_of, stem};
use crate::{Files, IMAGE_EXTENSIONS, Imported, has_extension, loose_name, safe_name, storable_name};

/// An error is its cause, in words.
#[derive(Clone, Copy)]
pub struct Decoders {
    pub text: fn(&[u8]) -> String,
    /// Takes the longest side that the image may have.
    pub image: fn(&[u8], u32) -> Result<Image, String>,
    pub image_header: fn(&[u8]) -> Result<DeclaredImage, String>,
    pub model: fn(&[u8], ReadFile, Allowance, Progress) -> Result<Imported, String>,
    pub model_header: fn(&[u8], ReadFile) -> Result<Declared, String>,
    /// [`loose_name`], which needs Unicode's tables.
    pub loose_name: fn(&str) -> String,
}

impl Decoders {
    pub const ALL: Self = Self {
        text: decode_text,
        image: |bytes, side| Image::decode_within(bytes, side).map_err(|cause| cause.to_string()),
        image_header: |bytes| Image::declared_by(bytes).map_err(|cause| cause.to_string()),
        model: |bytes, read_file, allowance, progress| {
            Imported::read_within(bytes, read_file, allowance, progress).map_err(|cause| cause.to_string())
        },
        model_header: |bytes, read_file| declared_by(bytes, read_file).map_err(|cause| cause.to_string()),
        loose_name,
    };

    /// For building a project's own meshes, which its images and models have no part in.
    pub(super) const STAND_INS: Self = Self {
        image: |_, _| Ok(Image::from_fn(1, 1, |_, _| [255; 4])),
        model: |_, _, _, _| {
            let meshes = vec![(0, Mesh { vertices: vec![Zeroable::zeroed()], triangles: Vec::new() }.into())];
            let materials = vec![Material::plain("")];
            Ok(Imported { materials, meshes, triangles: 0, warnings: Vec::new(), files: None })
        },
        ..Self::NONE
    };

    /// Enough for a project whose files are all TOML and WGSL in UTF-8, with names in ASCII.
    pub const NONE: Self = Self {
        text: |bytes| tidy_text(&String::from_utf8_lossy(bytes)),
        image: |_, _| Err("it is not an image".to_owned()),
        image_header: |_| Err("it is not an image".to_owned()),
        model: |_, _, _, _| Err("it is not a model".to_owned()),
        model_header: |_, _| Err("it is not a model".to_owned()),
        loose_name: str::to_ascii_lowercase,
    };

    /// Reads files in memory as a folder is read. A project made on Windows or macOS may spell a name in two ways.
    pub fn read_from(self, files: &Files) -> impl Fn(&str) -> Result<Vec<u8>, String> {
        let loosely = LazyCell::new(move || -> BTreeMap<_, _> {
            files.iter().map(|(name, bytes)| ((self.loose_name)(name), bytes)).collect()
        });
        move |name| {
            let stored = storable_name(name);
            let alike = |name: &str| loosely.get(&(self.loose_name)(name)).copied();
            let found =
                files.get(&stored).or_else(|| alike(&stored)).or_else(|| alike(&safe_name(&name.replace(':', "_"))?));
            let cause = match safe_name(name) {
                Some(_) => "the project has no such file",
                None => "it is outside the project's folder",
            };
            found.map(|bytes| bytes.to_vec()).ok_or_else(|| cause.to_owned())
        }
    }

    /// The path that a model means by a name. Models name files as they were on their author's disk, so this takes the
    /// path that ends most like it, whatever its case, and then the one nearest to the model. An image may have been converted
    /// to another format since.
    pub fn locate<'a>(self, paths: impl IntoIterator<Item = &'a str>, model: &str, name: &str) -> Option<&'a str> {
        let folder = folder_of(model);
        let exact = safe_name(&format!("{folder}{name}")).unwrap_or_else(|| name.to_owned());
        let wanted = (self.loose_name)(&exact);
        let ranked = paths.into_iter().filter_map(|path| {
            let lower = (self.loose_name)(path);
            let shared = lower.rsplit('/').zip(wanted.rsplit(['/', '\\'])).take_while(|(a, b)| a == b).count();
            let is_converted = has_extension(path, &IMAGE_EXTENSIONS)
                && !has_extension(name, &["bin", "mtl"])
                && stem(&lower) == stem(&wanted);
            let rank = (path == exact, shared, path.starts_with(folder), Reverse(path));
            (shared > 0 || is_converted).then_some(rank)
        });
        ranked.max().map(|(.., path)| path.0)
    }
}
