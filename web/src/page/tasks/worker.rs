//! What another instance of this program does for the page, in a worker. A `Task` and the checker ask for it.

use std::cell::{Cell, RefCell};

use js_sys::{Array, Function, Uint8Array};
use scumble_studio::geometry::{Allowance, Image, ImportError, MAX_FILE_BYTES};
use scumble_studio::scene::{
    Decoders, Files, Imported, MAX_PROJECT_BYTES, PackageError, pack, prebuild, read_beside, unzip_bundle,
};
use scumble_studio::{GifWriter, ImageFile, language, transfer};
use wasm_bindgen::prelude::*;
use web_sys::{Blob, FileReaderSync};

use crate::page::browser::blobs;
use crate::page::parts::{NotLoaded, parts};
use crate::page::wording::words;

thread_local! {
    static IMPORTER: Cell<Option<Importer>> = const { Cell::new(None) };
    static MESH_BUILDER: Cell<Option<MeshBuilder>> = const { Cell::new(None) };
    static UNZIPPER: Cell<Option<Unzipper>> = const { Cell::new(None) };
    static ENCODERS: Cell<Option<Encoders>> = const { Cell::new(None) };
    static GIF: RefCell<Option<GifWriter<Vec<u8>>>> = const { RefCell::new(None) };
}

fn read(file: &Blob, limit: u64) -> Result<Vec<u8>, String> {
    blobs::check_size(file.size(), limit)?;
    let buffer = FileReaderSync::new().and_then(|reader| reader.read_as_array_buffer(file));
    let buffer = buffer.map_err(|_| "the browser could not read it")?;
    Ok(Uint8Array::new(&buffer).to_vec())
}

fn sent(send: impl FnOnce(transfer::Send) -> Option<()>) -> Result<Array, String> {
    let arrays = Array::new();
    send(&mut |bytes| _ = arrays.push(&Uint8Array::from(bytes))).ok_or(super::NOT_HANDED_OVER)?;
    Ok(arrays)
}

pub fn image(width: u32, height: u32, pixels: &[u8]) -> Image {
    Image { width, height, pixels: pixels.as_chunks().0.to_vec() }
}

/// Fetching is a call of its own, because the page never hears of a crash inside an `async` one.
#[wasm_bindgen]
pub async fn fetch_code(name: String) -> Result<(), String> {
    match name.as_str() {
        "importer" => IMPORTER.set(Some(importer().await?)),
        "mesh_builder" => MESH_BUILDER.set(Some(mesh_builder().await?)),
        "unzipper" => UNZIPPER.set(Some(unzipper().await?)),
        "encoders" => ENCODERS.set(Some(encoders().await?)),
        _ => return Err(NotLoaded.into()),
    }
    Ok(())
}

#[wasm_bindgen]
pub fn verdict_on(text: &str) -> String {
    language::verdict(text)
}

/// The width, the height and the bytes of each in turn.
#[wasm_bindgen]
pub fn generate_textures(names: Vec<String>) -> Result<Array, String> {
    let mut all = Array::new();
    for name in names {
        let image = scumble_studio::geometry::generate_texture(&name).ok_or("there is no such texture")?;
        all.extend([JsValue::from(image.width), image.height.into(), Uint8Array::from(image.bytes()).into()]);
    }
    Ok(all)
}

#[wasm_bindgen]
pub fn pack_files(names: Vec<String>, contents: Vec<Uint8Array>) -> Result<Vec<u8>, String> {
    pack(&files_of(names, contents)).map_err(words)
}

fn files_of(names: Vec<String>, contents: Vec<Uint8Array>) -> Files {
    names.into_iter().zip(contents.iter().map(|bytes| bytes.to_vec().into())).collect()
}

#[wasm_bindgen]
pub fn build_meshes(names: Vec<String>, contents: Vec<Uint8Array>) -> Result<Array, String> {
    MESH_BUILDER.get().ok_or(NotLoaded)?(&files_of(names, contents))
}

fn prebuild_meshes(files: &Files) -> Result<Array, String> {
    let meshes = prebuild(&Decoders::NONE.read_from(files)).map_err(words)?;
    sent(|send| transfer::send_meshes(&meshes, send))
}

/// Each file's path and then its bytes.
#[wasm_bindgen]
pub fn unzip_file(file: Blob) -> Result<Array, String> {
    let files = UNZIPPER.get().ok_or(NotLoaded)?(&read(&file, MAX_PROJECT_BYTES)?).map_err(words)?;
    Ok(files.iter().flat_map(|(path, bytes)| [JsValue::from(path), Uint8Array::from(&bytes[..]).into()]).collect())
}

/// A model's share of a project's budget: the longest side of its images, and its new triangles.
type Share = Option<Vec<u32>>;
/// The model as arrays, or a string that says which file it cannot open without.
type Answer = Result<JsValue, String>;

#[wasm_bindgen]
pub fn read_model(model: &str, paths: Vec<String>, files: Vec<Blob>, share: Share, on_progress: Function) -> Answer {
    (IMPORTER.get().ok_or(NotLoaded)?.model)(model, paths, files, share, on_progress)
}

#[wasm_bindgen]
pub fn read_image(name: &str, file: Blob, max_side: u32) -> Result<Array, String> {
    (IMPORTER.get().ok_or(NotLoaded)?.image)(name, file, max_side)
}

/// Only the files that the model names are read. In a project they are where saving put them.
fn import_model(model: &str, paths: Vec<String>, files: Vec<Blob>, share: Share, on_progress: Function) -> Answer {
    let read_path = |path: &str| {
        let place = paths.iter().position(|known| known == path).ok_or("drop it on the page")?;
        read(&files[place], MAX_FILE_BYTES as u64)
    };
    let decoders = Decoders::ALL;
    let read_nearby =
        |name: &str| read_path(decoders.locate(paths.iter().map(String::as_str), model, name).unwrap_or_default());
    let told = Cell::new(0.0);
    let progress = |share: f32| {
        if share >= told.get() + 0.01 {
            told.set(share);
            _ = on_progress.call1(&JsValue::NULL, &share.into());
        }
    };
    let bytes = read_path(model)?;
    let imported = match share.as_deref() {
        Some(&[side, new_triangles]) => {
            let stored = |name: &str| {
                let is_alike = |path: &&String| (decoders.loose_name)(path) == (decoders.loose_name)(name);
                read_path(name).or_else(|cause| read_path(paths.iter().find(is_alike).ok_or(cause)?))
            };
            let allowance = Allowance { side, new_triangles: new_triangles as usize };
            Imported::read_within(&bytes, &read_beside(&stored, model), allowance, &progress)
        }
        _ => Imported::read_within(&bytes, &read_nearby, Allowance::WHOLE, &progress),
    };
    match imported {
        Ok(imported) => sent(|send| transfer::send_model(&imported, send)).map(Into::into),
        Err(cause @ ImportError::MissingFile { .. }) => Ok(words(cause).into()),
        Err(cause) => Err(words(cause)),
    }
}

fn import_image(name: &str, file: Blob, max_side: u32) -> Result<Array, String> {
    let bytes = read(&file, MAX_FILE_BYTES as u64)?;
    let decoded = ImageFile::decode_within(name, &bytes, max_side)?;
    sent(|send| transfer::send_image(&decoded, send))
}

#[wasm_bindgen]
pub fn encode_png(width: u32, height: u32, pixels: &[u8]) -> Result<Vec<u8>, String> {
    (ENCODERS.get().ok_or(NotLoaded)?.png)(image(width, height, pixels))
}

/// Frame 0 begins a GIF.
#[wasm_bindgen]
pub fn add_to_gif(width: u32, height: u32, pixels: &[u8], number: u32, fps: f64) -> Result<(), String> {
    (ENCODERS.get().ok_or(NotLoaded)?.add_to_gif)(image(width, height, pixels), number, fps)
}

#[wasm_bindgen]
pub fn finish_gif() -> Result<Vec<u8>, String> {
    (ENCODERS.get().ok_or(NotLoaded)?.finish_gif)()
}

type MeshBuilder = fn(&Files) -> Result<Array, String>;
type Unzipper = fn(&[u8]) -> Result<Files, PackageError>;
type ModelImporter = fn(&str, Vec<String>, Vec<Blob>, Share, Function) -> Answer;

#[derive(Clone, Copy)]
pub struct Importer {
    model: ModelImporter,
    image: fn(&str, Blob, u32) -> Result<Array, String>,
}

#[derive(Clone, Copy)]
pub struct Encoders {
    png: fn(Image) -> Result<Vec<u8>, String>,
    add_to_gif: fn(Image, u32, f64) -> Result<(), String>,
    finish_gif: fn() -> Result<Vec<u8>, String>,
}

fn add_frame(frame: Image, number: u32, fps: f64) -> Result<(), String> {
    let begin = || GifWriter::new(Vec::new(), [frame.width, frame.height].into(), fps);
    let mut gif = GIF.take().filter(|_| number > 0).map_or_else(begin, Ok).map_err(words)?;
    gif.add(number, frame).map_err(words)?;
    GIF.set(Some(gif));
    Ok(())
}

parts! {
    importers::importer: Importer = Importer { model: import_model, image: import_image };
    meshes::mesh_builder: MeshBuilder = prebuild_meshes;
    panels::unzipper: Unzipper = unzip_bundle;
    exporters::encoders: Encoders = Encoders {
        png: |picture| picture.encode_png().map_err(words),
        add_to_gif: add_frame,
        finish_gif: || GIF.take().ok_or("it has no frames")?.finish().map_err(words),
    };
}
