//! Answers requests from memory. A path is only ever a key of a map, so none can lead anywhere else.

use std::collections::HashMap;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use anyhow::{Result, ensure};
use axum::Router;
use axum::body::Bytes;
use axum::extract::State;
use axum::http::{HeaderMap, HeaderName, StatusCode, Uri, header};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use brotli::enc::{BrotliCompress, BrotliEncoderParams};
use flate2::{Compression, Crc, write::GzEncoder};
use include_dir::{Dir, include_dir};
use scumble_studio::scene::pack;

use crate::lessons;

static SITE: Dir = include_dir!("$SCUMBLE_SITE_FOLDER");
const LESSONS: &str = "lessons.zip";

struct Asset {
    kind: String,
    bytes: Bytes,
    /// Unless it is compressed already.
    gzipped: Option<Bytes>,
    /// Smaller still, and made in the background because it is slow. Browsers take it only over https and on loopback.
    brotli: OnceLock<Bytes>,
    tag: String,
    /// Whether its name changes with its contents.
    is_immutable: bool,
}

pub fn router(own_lessons: Option<PathBuf>) -> Result<Router> {
    let advice = "In a checkout, `cargo xtask serve` serves it, and `cargo xtask package` builds a binary that has it";
    ensure!(SITE.contains("index.html"), "this binary was built without the page. {advice}");
    let mut assets = HashMap::new();
    for file in SITE.files().chain(SITE.dirs().flat_map(Dir::files)) {
        let name = file.path().to_string_lossy().replace('\\', "/");
        assets.insert(format!("/{name}"), Asset::new(&name, Bytes::from_static(file.contents()))?);
    }
    let assets = Arc::new(assets);
    let shared = assets.clone();
    std::thread::spawn(move || shared.values().for_each(Asset::add_brotli));
    let site = Router::new().fallback(get(built_in)).with_state(assets);
    Ok(match own_lessons {
        Some(path) => site.route(&format!("/{LESSONS}"), get(all_lessons).with_state(Arc::from(path))),
        None => site,
    })
}

async fn built_in(State(assets): State<Arc<HashMap<String, Asset>>>, uri: Uri, headers: HeaderMap) -> Response {
    match assets.get(if uri.path() == "/" { "/index.html" } else { uri.path() }) {
        Some(asset) => asset.respond(&headers),
        None => (StatusCode::NOT_FOUND, "There is nothing here. Scumble is at /\n").into_response(),
    }
}

/// Read afresh each time, so that a teacher can mend a lesson while the class is on.
async fn all_lessons(State(path): State<Arc<Path>>, headers: HeaderMap) -> Response {
    let read = move || Asset::new(LESSONS, pack(&scumble_lesson::merge(&lessons::with_own(Some(&path))?))?.into());
    match tokio::task::spawn_blocking(read).await.unwrap_or_else(|cause| Err(cause.into())) {
        Ok(asset) => asset.respond(&headers),
        Err(error) => {
            say!("error: {error:#}");
            (StatusCode::INTERNAL_SERVER_ERROR, "The lessons cannot be read\n").into_response()
        }
    }
}

impl Asset {
    fn new(name: &str, bytes: Bytes) -> Result<Self> {
        let mut encoder = GzEncoder::new(Vec::new(), Compression::default());
        encoder.write_all(&bytes)?;
        let mut crc = Crc::new();
        crc.update(&bytes);
        let gzipped = Some(encoder.finish()?).filter(|gzipped| gzipped.len() < bytes.len() / 10 * 9).map(Bytes::from);
        let kind = mime_guess::from_path(name).first_or_octet_stream();
        let kind = if kind.type_() == "text" { format!("{kind}; charset=utf-8") } else { kind.to_string() };
        let is_hash = |part: &str| part.len() >= 12 && part.chars().all(|c| c.is_ascii_hexdigit());
        let is_immutable = name.split(['-', '_', '.']).any(is_hash);
        Ok(Self {
            kind,
            tag: format!("W/\"{:x}-{:x}\"", crc.sum(), bytes.len()),
            bytes,
            gzipped,
            brotli: OnceLock::new(),
            is_immutable,
        })
    }

    fn add_brotli(&self) {
        let settings = BrotliEncoderParams { quality: 9, ..Default::default() };
        let mut packed = Vec::new();
        if self.gzipped.is_some() && BrotliCompress(&mut &self.bytes[..], &mut packed, &settings).is_ok() {
            _ = self.brotli.set(packed.into());
        }
    }

    fn respond(&self, request: &HeaderMap) -> Response {
        let listed = |name: HeaderName| {
            request.get_all(name).into_iter().flat_map(|value| value.to_str().unwrap_or_default().split(','))
        };
        let common = [
            (header::ETAG, self.tag.as_str()),
            (header::CACHE_CONTROL, if self.is_immutable { "max-age=31536000, immutable" } else { "no-cache" }),
            (header::VARY, "Accept-Encoding"),
            (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        ];
        if listed(header::IF_NONE_MATCH).any(|tag| tag.trim() == self.tag) {
            return (StatusCode::NOT_MODIFIED, common).into_response();
        }
        let takes = |wanted: &str| {
            listed(header::ACCEPT_ENCODING).any(|coding| {
                let (name, quality) = coding.split_once(';').unwrap_or((coding, ""));
                let quality = quality.trim().strip_prefix("q=").and_then(|number| number.parse().ok());
                name.trim() == wanted && quality != Some(0.0)
            })
        };
        let kind = [(header::CONTENT_TYPE, self.kind.as_str())];
        let codings = [("br", self.brotli.get()), ("gzip", self.gzipped.as_ref())];
        match codings.into_iter().find_map(|(coding, bytes)| Some((coding, bytes.filter(|_| takes(coding))?))) {
            Some((coding, bytes)) => {
                (common, kind, [(header::CONTENT_ENCODING, coding)], bytes.clone()).into_response()
            }
            None => (common, kind, self.bytes.clone()).into_response(),
        }
    }
}
