//! Reads text files however an editor saved them.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};

/// The detector reads only 7 MB a second, so it is shown no more than this many words, and none that is all ASCII.
const WORDS_TO_DETECT_BY: usize = 10_000;
/// Tells the detector to expect Windows-1252 before other old encodings, as a browser does on a French site.
const WESTERN_DOMAIN: &[u8] = b"fr";

/// Decodes a text file, dropping a byte-order mark and carriage returns.
pub fn decode_text(bytes: &[u8]) -> String {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    let words = bytes.split_inclusive(|byte| byte.is_ascii_whitespace() || *byte == b'"');
    words.filter(|word| !word.is_ascii()).take(WORDS_TO_DETECT_BY).for_each(|word| _ = detector.feed(word, false));
    detector.feed(&[], true);
    tidy_text(&detector.guess(Some(WESTERN_DOMAIN), Utf8Detection::Allow).decode(bytes).0)
}

/// Drops a byte-order mark and carriage returns.
pub fn tidy_text(text: &str) -> String {
    text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n")
}

/// What UTF-16 with no byte-order mark decodes to.
#[derive(Debug, thiserror::Error)]
#[error("the file looks like UTF-16 with no byte-order mark. Save it as UTF-8")]
pub struct NotText;

pub fn check_text(text: &str) -> Result<(), NotText> {
    if text.chars().take(2).filter(|letter| *letter == '\0').count() == 1 { Err(NotText) } else { Ok(()) }
}
