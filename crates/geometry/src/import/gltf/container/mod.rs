//! A glTF file's JSON and the bytes that it points to.

mod meshopt;

use std::borrow::Cow;
use std::collections::BTreeMap;

use base64::Engine;
use gltf::json::{self, Index, Value, root::Get};

use crate::import::{ImportError, MAX_FILE_BYTES, ReadFile, Result, damaged, fetch};

pub struct Container<'a> {
    pub root: json::Root,
    buffers: Vec<Cow<'a, [u8]>>,
    /// The buffer views that were compressed, by index.
    unpacked: BTreeMap<usize, Vec<u8>>,
    read_file: ReadFile<'a>,
}

impl<'a> Container<'a> {
    pub fn open(text: &[u8], binary: &'a [u8], read_file: ReadFile<'a>) -> Result<Self> {
        let mut container = Self { root: parse(text)?, buffers: Vec::new(), unpacked: BTreeMap::new(), read_file };
        let mut room = MAX_FILE_BYTES;
        for buffer in &container.root.buffers {
            let bytes = match &buffer.uri {
                _ if meshopt::is_fallback(buffer) => Cow::Borrowed(&[][..]),
                Some(uri) => Cow::Owned(container.fetch(uri)?),
                None => Cow::Borrowed(binary),
            };
            room = room.checked_sub(if buffer.uri.is_some() { bytes.len() } else { 0 }).ok_or(ImportError::TooLarge)?;
            container.buffers.push(bytes);
        }
        container.unpacked = meshopt::unpack_views(&container)?;
        Ok(container)
    }

    pub fn get<T>(&self, index: Index<T>) -> Result<&T>
    where
        json::Root: Get<T>,
    {
        let kind = std::any::type_name::<T>().rsplit("::").next().unwrap_or_default().to_lowercase();
        self.root.get(index).ok_or_else(|| damaged(format!("{kind} {} does not exist", index.value())))
    }

    /// The bytes of a buffer view, and its stride if it has one.
    pub fn view(&self, index: Index<json::buffer::View>) -> Result<(&[u8], Option<usize>)> {
        let view = self.get(index)?;
        let start = view.byte_offset.map_or(0, |offset| offset.0);
        let stored = || self.slice(view.buffer.value(), start, view.byte_length.0);
        let bytes = self.unpacked.get(&index.value()).map(Vec::as_slice).or_else(stored);
        let bytes = bytes.ok_or_else(|| damaged(format!("buffer view {} runs past its data", index.value())))?;
        Ok((bytes, view.byte_stride.map(|stride| stride.0).filter(|&stride| stride > 0)))
    }

    pub fn slice(&self, buffer: usize, start: u64, length: u64) -> Option<&[u8]> {
        self.buffers.get(buffer)?.get(usize::try_from(start).ok()?..)?.get(..usize::try_from(length).ok()?)
    }

    /// The bytes of a data URI, or of a file beside the model.
    pub fn fetch(&self, uri: &str) -> Result<Vec<u8>> {
        match uri.strip_prefix("data:").and_then(|rest| rest.split_once(";base64,")) {
            Some((_, data)) => base64::engine::general_purpose::STANDARD.decode(data).map_err(damaged),
            None => fetch(self.read_file, &percent_encoding::percent_decode_str(uri).decode_utf8_lossy()),
        }
    }
}

fn parse(text: &[u8]) -> Result<json::Root> {
    let mut file: Value = json::deserialize::from_slice(text).map_err(damaged)?;
    let version = &file.get("asset").ok_or(ImportError::NotGltf)?["version"];
    if !version.as_str().is_some_and(|version| version.starts_with('2')) {
        return Err(ImportError::VersionOne);
    }
    // The crate refuses some valid files for what is never read here, and for a scene with no list of nodes.
    if let Some(keys) = file.as_object_mut() {
        keys.retain(|key, _| key != "animations" && key != "cameras");
    }
    let scenes = file.get_mut("scenes").and_then(Value::as_array_mut).into_iter().flatten();
    for scene in scenes.filter_map(Value::as_object_mut) {
        scene.entry("nodes").or_insert(Value::Array(Vec::new()));
    }
    make_whole(&mut file);
    json::deserialize::from_value(file).map_err(damaged)
}

/// glTF allows a count or an index to be written as `24.0` or `2.4e1`.
fn make_whole(value: &mut Value) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(make_whole),
        Value::Object(members) => members.values_mut().for_each(make_whole),
        _ => {
            if let Some(number) = value.as_f64().filter(|it| it.fract() == 0.0 && (0.0..1e15).contains(it)) {
                *value = (number as u64).into();
            }
        }
    }
}
