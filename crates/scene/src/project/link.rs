//! A project in the fragment of a URL: `project=VERSION.LENGTH.DATA`.
//!
//! The data is base64url of zlib of the files, each as a name, the CRC-32 of a built-in file, and its
//! differences from that file. So a link holds the whole project, and pays only for what was changed.

use std::collections::HashSet;
use std::io::{Read, Write};

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use flate2::read::ZlibDecoder;
use flate2::write::ZlibEncoder;
use flate2::{Compression, Crc};

use super::delta;
use crate::files::{MAX_LINK_BYTES, VERSION};
use crate::{Files, MAX_FILES, PackageError, safe_name};

const KEY: &str = "project=";

fn checksum(bytes: &[u8]) -> [u8; 4] {
    let mut crc = Crc::new();
    crc.update(bytes);
    crc.sum().to_le_bytes()
}

/// What follows the `#`. `bases` are files that every later Scumble will have too.
pub fn fragment_of(files: &Files, bases: &[&str]) -> Result<String, PackageError> {
    if files.len() > MAX_FILES || files.values().map(|bytes| bytes.len()).sum::<usize>() > MAX_LINK_BYTES / 8 {
        return Err(PackageError::LinkTooLarge);
    }
    let mut packed = Vec::new();
    for (name, bytes) in files {
        let candidates = [&[][..]].into_iter().chain(most_alike(bytes, bases));
        let deltas = candidates.map(|base| [&checksum(base)[..], &delta::encode(base, bytes)].concat());
        delta::push_run(&mut packed, name.as_bytes());
        packed.extend(deltas.min_by_key(Vec::len).unwrap_or_default());
    }
    let mut compressed = deflate(&packed);
    // Chat programs leave a last `-` or `_` out of a link, and this way it ends in `A`.
    compressed.resize((compressed.len() + 1).next_multiple_of(3), 0);
    let data = URL_SAFE_NO_PAD.encode(compressed);
    Ok(format!("{KEY}{VERSION}.{}.{data}", data.len()))
}

/// The base that a file most likely came from: the one that has the most bytes of its lines.
fn most_alike<'a>(file: &[u8], bases: &[&'a str]) -> Option<&'a [u8]> {
    let lines: HashSet<&[u8]> = file.split(|byte| *byte == b'\n').map(<[u8]>::trim_ascii).collect();
    let shared = |base: &str| -> usize {
        let own: HashSet<&[u8]> = base.lines().map(|line| line.as_bytes().trim_ascii()).collect();
        own.intersection(&lines).map(|line| line.len()).sum()
    };
    bases.iter().max_by_key(|base| (base.as_bytes() == file, shared(base))).map(|base| base.as_bytes())
}

fn deflate(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::best());
    encoder.write_all(bytes).and_then(|()| encoder.finish()).unwrap_or_default()
}

/// Whether a URL holds a project, or the start of one.
pub fn has_link(url: &str) -> bool {
    url.split_once('#')
        .is_some_and(|(_, fragment)| fragment.starts_with(KEY) || !fragment.is_empty() && KEY.starts_with(fragment))
}

/// Takes a whole URL. Line breaks in it and punctuation after it do no harm.
pub fn read_link(url: &str, bases: &[&str]) -> Result<Files, PackageError> {
    let cut_off = || PackageError::CutOff(String::new());
    let fragment = url.split_once('#').and_then(|(_, fragment)| fragment.strip_prefix(KEY)).ok_or_else(cut_off)?;
    let fragment = fragment.replace("%20", "").replace("%0A", "").replace("%0D", "");
    let fragment: String = fragment.split_whitespace().collect();
    let (version, rest) = fragment.split_once('.').ok_or_else(cut_off)?;
    match version.parse::<u32>() {
        Ok(VERSION) => {}
        Ok(other) => return Err(PackageError::NewerLink(other)),
        Err(_) => return Err(PackageError::DamagedLink),
    }
    let (length, data) = rest.split_once('.').ok_or_else(cut_off)?;
    let length: usize = length.parse().map_err(|_| PackageError::DamagedLink)?;
    let present = data.find(|c: char| !c.is_ascii_alphanumeric() && c != '-' && c != '_').unwrap_or(data.len());
    if data.len() < length {
        return Err(PackageError::CutOff(format!(": the last {} of its characters are missing", length - present)));
    }
    if present < length {
        return Err(PackageError::DamagedLink);
    }
    let compressed = URL_SAFE_NO_PAD.decode(&data[..length]).map_err(|_| PackageError::DamagedLink)?;
    let mut packed = Vec::new();
    let inflated = ZlibDecoder::new(&compressed[..]).take(MAX_LINK_BYTES as u64 + 1).read_to_end(&mut packed);
    if inflated.map_err(|_| PackageError::DamagedLink)? > MAX_LINK_BYTES {
        return Err(PackageError::LinkTooLarge);
    }
    read_files(&packed, bases)
}

fn read_files(mut packed: &[u8], bases: &[&str]) -> Result<Files, PackageError> {
    let bases: Vec<([u8; 4], &[u8])> =
        [""].iter().chain(bases).map(|base| (checksum(base.as_bytes()), base.as_bytes())).collect();
    let mut files = Files::new();
    let mut room = MAX_LINK_BYTES;
    for _ in 0..=MAX_FILES {
        if packed.is_empty() {
            return Ok(files);
        }
        let name = String::from_utf8_lossy(delta::take_run(&mut packed).ok_or(PackageError::DamagedLink)?).into_owned();
        let wanted = packed.split_off(..4).ok_or(PackageError::DamagedLink)?;
        let (_, base) = bases.iter().find(|(checksum, _)| checksum == wanted).ok_or(PackageError::UnknownBase)?;
        let bytes = delta::decode(base, &mut packed, room).ok_or(PackageError::DamagedLink)?;
        room = room.checked_sub(bytes.len()).ok_or(PackageError::LinkTooLarge)?;
        files.insert(safe_name(&name).ok_or(PackageError::Outside(name))?, bytes.into());
    }
    Err(PackageError::LinkTooLarge)
}
