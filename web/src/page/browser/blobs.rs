//! Files as the browser holds them, before they are read.

use std::collections::BTreeMap;

use js_sys::{Array, Uint8Array};
use wasm_bindgen::{JsCast, JsValue};
use web_sys::Blob;

/// Files by their paths, not yet read.
pub type Arrivals = BTreeMap<String, Blob>;

pub fn file_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

pub fn blob_of(bytes: &Uint8Array) -> Blob {
    Blob::new_with_u8_array_sequence(&Array::of1(bytes)).unwrap_or_else(JsValue::unchecked_into)
}

pub fn check_size(bytes: f64, limit: u64) -> Result<(), String> {
    let mebibytes = limit as f64 / f64::from(1 << 20);
    if bytes > limit as f64 { Err(format!("it is past the limit of {mebibytes} MiB")) } else { Ok(()) }
}
