//! A glTF file's JSON and the bytes that it points to.

use std::borrow::Cow;

use base64::Engine;
use gltf::json::{self, Index, root::Get};

use super::{ImportError, MAX_FILE_BYTES, ReadFile, damaged};

pub struct Container<'a> {
    pub root: json::Root,
    buffers: Vec<Cow<'a, [u8]>>,
    read_file: ReadFile<'a>,
}

impl<'a> Container<'a> {
    pub fn open(bytes: &'a [u8], read_file: ReadFile<'a>) -> Result<Self, ImportError> {
        if bytes.len() > MAX_FILE_BYTES {
            return Err(ImportError::TooLarge);
        }
        let (text, binary) = split(bytes)?;
        // Compressed files leave out fields that parsing needs, so look for these first.
        let header: Header = json::deserialize::from_slice(text).map_err(damaged)?;
        let version = header.asset.ok_or(ImportError::NotGltf)?.version;
        if !version.as_str().is_some_and(|version| version.starts_with('2')) {
            return Err(ImportError::VersionOne);
        }
        for (part, name) in [("draco", "Draco"), ("meshopt", "meshopt")] {
            if header.extensions_required.iter().any(|extension| extension.contains(part)) {
                return Err(ImportError::Compressed(name));
            }
        }

        let mut container =
            Self { root: json::Root::from_slice(text).map_err(damaged)?, buffers: Vec::new(), read_file };
        let load = |buffer: &json::Buffer| match &buffer.uri {
            Some(uri) => container.fetch(uri).map(Cow::Owned),
            None => Ok(Cow::Borrowed(binary)),
        };
        container.buffers = container.root.buffers.iter().map(load).collect::<Result<_, _>>()?;
        Ok(container)
    }

    pub fn get<T>(&self, index: Index<T>) -> Result<&T, ImportError>
    where
        json::Root: Get<T>,
    {
        let kind = std::any::type_name::<T>().rsplit("::").next().unwrap_or_default().to_lowercase();
        self.root.get(index).ok_or_else(|| damaged(format!("{kind} {} does not exist", index.value())))
    }

    /// The bytes of a buffer view, and its stride if it has one.
    pub fn view(&self, index: Index<json::buffer::View>) -> Result<(&[u8], Option<usize>), ImportError> {
        let view = self.get(index)?;
        let slice = || {
            let start = usize::try_from(view.byte_offset.map_or(0, |offset| offset.0)).ok()?;
            self.buffers.get(view.buffer.value())?.get(start..)?.get(..usize::try_from(view.byte_length.0).ok()?)
        };
        let bytes = slice().ok_or_else(|| damaged(format!("buffer view {} runs past its data", index.value())))?;
        Ok((bytes, view.byte_stride.map(|stride| stride.0).filter(|&stride| stride > 0)))
    }

    /// The bytes of a data URI, or of a file beside the model.
    pub fn fetch(&self, uri: &str) -> Result<Vec<u8>, ImportError> {
        if let Some((_, data)) = uri.strip_prefix("data:").and_then(|rest| rest.split_once(";base64,")) {
            return base64::engine::general_purpose::STANDARD.decode(data).map_err(damaged);
        }
        let name = percent_encoding::percent_decode_str(uri).decode_utf8_lossy().replace('\\', "/");
        (self.read_file)(&name).map_err(|cause| ImportError::MissingFile { name, cause })
    }
}

#[derive(serde::Deserialize)]
#[serde(rename_all = "camelCase")]
struct Header {
    asset: Option<Asset>,
    #[serde(default)]
    extensions_required: Vec<String>,
}

#[derive(serde::Deserialize)]
struct Asset {
    #[serde(default)]
    version: json::Value,
}

/// The JSON and the binary chunk.
fn split(bytes: &[u8]) -> Result<(&[u8], &[u8]), ImportError> {
    if !bytes.starts_with(b"glTF") {
        let text = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes).trim_ascii_start();
        return if text.starts_with(b"{") { Ok((text, &[])) } else { Err(ImportError::NotGltf) };
    }
    if bytes.get(4) == Some(&1) {
        return Err(ImportError::VersionOne);
    }
    let cut_off = || damaged("the file is cut off");
    let (text, rest) = bytes.get(12..).and_then(chunk).ok_or_else(cut_off)?;
    Ok((text, if rest.is_empty() { rest } else { chunk(rest).ok_or_else(cut_off)?.0 }))
}

/// A chunk's data, and what follows it.
fn chunk(bytes: &[u8]) -> Option<(&[u8], &[u8])> {
    bytes.get(8..)?.split_at_checked(u32::from_le_bytes(*bytes.first_chunk()?) as usize)
}
