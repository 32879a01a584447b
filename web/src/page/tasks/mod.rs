//! Slow work that leaves the page responsive. Each task has a worker of its own, shows its progress, and can be cancelled.

pub mod checker;
pub mod reading;
mod worker;

use js_sys::{Array, JsString, Uint8Array};
use leptos::prelude::*;
use scumble_studio::geometry::Allowance;
use scumble_studio::scene::{Files, Imported, Prebuilt, has_extension};
use scumble_studio::{ImageFile, Project, transfer};
use wasm_bindgen::prelude::*;
use web_sys::Blob;

use super::browser::blobs::Arrivals;
use super::browser::glue::{self, Instance, words_of};

const NOT_HANDED_OVER: &str = "it could not be handed over";

#[wasm_bindgen]
extern "C" {
    /// The script that loads this program.
    #[wasm_bindgen(thread_local_v2, js_namespace = ["import", "meta"], js_name = url)]
    static SCRIPT: JsString;
}

/// Tells the glue what its workers are to run.
pub fn prepare() {
    glue::use_program(&SCRIPT.with(|url| String::from(url)), wasm_bindgen::module());
}

/// Why a model did not open, in words.
pub enum ModelError {
    /// Dropping that file will open it.
    MissingFile(String),
    Other(String),
}

impl From<String> for ModelError {
    fn from(words: String) -> Self {
        Self::Other(words)
    }
}

impl From<ModelError> for String {
    fn from((ModelError::MissingFile(words) | ModelError::Other(words)): ModelError) -> Self {
        words
    }
}

#[derive(Clone)]
pub struct Task {
    pub label: String,
    /// From 0 to 1.
    pub progress: ArcRwSignal<f32>,
    /// Stopping this worker cancels the task.
    pub instance: Instance,
}

impl Task {
    pub fn new(label: String) -> Self {
        Self { label, progress: ArcRwSignal::new(0.0), instance: Instance::new() }
    }

    /// Runs a task that is not shown.
    pub async fn quietly<T>(work: impl AsyncFnOnce(&Task) -> T) -> T {
        let task = Self::new(String::new());
        let result = work(&task).await;
        task.instance.stop();
        result
    }

    /// Shows how far it has got. Fails if it has been cancelled.
    pub fn reach(&self, share: f32) -> Result<(), String> {
        self.progress.set(share);
        if self.instance.is_stopped() { Err("it was cancelled".to_owned()) } else { Ok(()) }
    }

    /// Calls one of the functions of worker.rs.
    pub async fn call<const N: usize>(&self, name: &str, inputs: [JsValue; N]) -> Result<JsValue, String> {
        let progress = self.progress.clone();
        let on_progress = Closure::<dyn Fn(f32)>::new(move |share| progress.set(share));
        self.instance.call(name, inputs.into_iter().collect(), on_progress.as_ref()).await.map_err(words_of)
    }

    /// A model of a project has a share of its budget. One that is dropped has none yet.
    pub async fn read_model(
        &self,
        model: &str,
        files: &Arrivals,
        share: Option<Allowance>,
    ) -> Result<Imported, ModelError> {
        self.call("fetch_code", ["importer".into()]).await?;
        let (paths, blobs): (Array, Array) = (files.keys().map(JsValue::from).collect(), files.values().collect());
        let share = share.map(|share| vec![share.side, share.new_triangles as u32]);
        let sent = self.call("read_model", [model.into(), paths.into(), blobs.into(), share.into()]).await?;
        if let Some(words) = sent.as_string() {
            return Err(ModelError::MissingFile(words));
        }
        Ok(received(&sent, transfer::receive_model)?)
    }

    /// With no worker to be had there are no meshes, and opening builds them itself.
    pub async fn build_meshes(&self, files: &Files) -> Result<Prebuilt, String> {
        let mut texts = files.clone();
        texts.retain(|name, _| has_extension(name, &["toml"]));
        // The worker cannot match accents loosely, or read old encodings, without the importers.
        if !Project::is_all_text(&texts) || self.call("fetch_code", ["mesh_builder".into()]).await.is_err() {
            return Ok(Prebuilt::default());
        }
        let (names, contents): (Array, Array) =
            texts.iter().map(|(name, bytes)| (JsValue::from(name), Uint8Array::from(&bytes[..]))).unzip();
        let sent = self.call("build_meshes", [names.into(), contents.into()]).await?;
        let bytes = received(&sent, transfer::Receive::next)?;
        reading::take_a_turn().await;
        transfer::unpack_meshes(&bytes).ok_or_else(|| NOT_HANDED_OVER.to_owned())
    }

    pub async fn read_image(&self, name: &str, file: &Blob, max_side: u32) -> Result<ImageFile, String> {
        self.call("fetch_code", ["importer".into()]).await?;
        let sent = self.call("read_image", [name.into(), file.into(), max_side.into()]).await?;
        received(&sent, transfer::receive_image)
    }
}

/// Puts together what a worker has sent as arrays.
fn received<T>(arrays: &JsValue, receive: fn(&mut Received) -> Option<T>) -> Result<T, String> {
    let mut arrays = Received(Array::from(arrays).to_vec().into_iter());
    receive(&mut arrays).ok_or_else(|| NOT_HANDED_OVER.to_owned())
}

struct Received(std::vec::IntoIter<JsValue>);

impl transfer::Receive for Received {
    fn next<T: bytemuck::Pod>(&mut self) -> Option<Vec<T>> {
        let bytes: Uint8Array = self.0.next()?.unchecked_into();
        // Running out of memory here would otherwise stop the whole page.
        let mut items = bytemuck::try_zeroed_vec(bytes.length() as usize / size_of::<T>()).ok()?;
        bytes.copy_to(bytemuck::cast_slice_mut(&mut items));
        Some(items)
    }
}
