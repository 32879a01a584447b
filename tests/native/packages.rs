//! .scumble files and links: those that have been released, and those that are wrong.

use std::io::Write;

use base64::Engine;
use proptest::prelude::*;
use scumble_studio::scene::{Files, MAX_FILES, PROJECT_FILE, fragment_of, pack, read_link, unpack};
use scumble_studio::{Project, catalogue};
use scumble_tests::pictures::assert_snapshot;
use scumble_tests::{Bench, seeded, studio_for};

const FIXTURES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/fixtures");

fn folder() -> Files {
    let root = format!("{FIXTURES}/version-1-saved");
    let paths = ["", "model", "images"].into_iter().flat_map(|inner| {
        std::fs::read_dir(format!("{root}/{inner}")).unwrap().map(move |entry| (inner, entry.unwrap()))
    });
    let named = |(inner, entry): (&str, std::fs::DirEntry)| {
        let name = format!("{inner}/{}", entry.file_name().display());
        Some((name.trim_start_matches('/').to_owned(), std::fs::read(entry.path()).ok()?.into()))
    };
    paths.filter_map(named).collect()
}

fn link() -> String {
    std::fs::read_to_string(format!("{FIXTURES}/version-1-saved.link")).unwrap().trim().to_owned()
}

fn problem_with(link: &str) -> String {
    Project::files_in_link(link).err().unwrap().to_string()
}

fn link_of(packed: &[u8]) -> String {
    let mut encoder = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(packed).unwrap();
    let data = base64::engine::general_purpose::URL_SAFE_NO_PAD.encode(encoder.finish().unwrap());
    format!("#project=1.{}.{data}", data.len())
}

fn checksum(text: &str) -> u32 {
    let mut crc = flate2::Crc::new();
    crc.update(text.as_bytes());
    crc.sum()
}

/// The three hold every key that saving writes, and must never be edited to suit new code.
#[test]
fn a_saved_project_of_version_1_opens_whole_as_a_folder_a_file_and_a_link() {
    let file = unpack(&std::fs::read(format!("{FIXTURES}/version-1-saved.scumble")).unwrap()).unwrap();
    assert!(folder() == file && file == Project::files_in_link(&link()).unwrap());
    let mut studio = studio_for(scumble_tests::open(&file, &[]).unwrap().document);
    let document = studio.session.document().clone();
    assert_eq!(
        (document.title.as_str(), document.presets[0].name.as_str(), document.strokes.len(), document.time),
        ("Saved in version 1", "Mine", 3, 12.8)
    );
    assert!(studio.diagnostic("broken").is_some() && document.entry("broken").unwrap().tuning.shared.len() == 2);
    assert!(
        document.shown_model().is_some()
            && document.adrift.len() == 1
            && document.repaints.len() == 1
            && document.images.len() == 1
    );
    assert_snapshot("version-1-saved", &studio.shot(200));
}

#[test]
fn every_text_that_a_released_link_may_be_written_against_is_still_here() {
    let listed = std::fs::read_to_string(format!("{FIXTURES}/link-bases.txt")).unwrap();
    let known: Vec<String> =
        catalogue::link_bases().into_iter().map(|text| format!("{:08x}", checksum(text))).collect();
    for line in listed.lines() {
        assert!(
            known.iter().any(|known| line.starts_with(known)),
            "links need the old text of {line}: put it in static/retired/ as a .txt file"
        );
    }
    let unlisted = catalogue::files()
        .map(|(path, text)| format!("{:08x} {path}\n", checksum(text)))
        .filter(|line| !listed.contains(line));
    let unlisted: String = unlisted.collect();
    assert!(unlisted.is_empty(), "add these to tests/fixtures/link-bases.txt:\n{unlisted}");
}

#[test]
fn a_link_cut_off_anywhere_is_reported_as_cut_off() {
    let link = link();
    for end in link.find('#').unwrap() + 2..link.len() {
        assert!(
            scumble_studio::scene::has_link(&link[..end])
                && problem_with(&link[..end]).starts_with("the link is cut off"),
            "{end}"
        );
    }
    assert!(problem_with(&format!("{}…", &link[..link.len() - 50])).contains("the last 50 of its characters"));
    assert!(Project::files_in_link(&format!("{}\r\n  {}).", &link[..76], &link[76..])).unwrap() == folder());
}

#[test]
fn a_newer_version_is_refused_by_name() {
    assert_eq!(problem_with("#project=2.whatever"), "the link is version 2, and this Scumble reads version 1");
    assert!(problem_with(&link_of(b"\x01a\x01\x02\x03\x04\0\0")).contains("newer Scumble"));
    let files = Files::from([(PROJECT_FILE.to_owned(), b"version = 3\nnew = true"[..].into())]);
    assert!(scumble_tests::open(&files, &[]).err().unwrap().to_string().contains("this project is version 3"));
}

#[test]
fn a_small_link_or_zip_that_unpacks_to_a_huge_one_is_refused() {
    assert!(problem_with(&link_of(&vec![0; 5 << 20])).contains("limit of 4 MiB"));
    // Each four bytes copy 1,000 of a built-in file.
    let copies = [
        &b"\x01a"[..],
        &checksum(catalogue::technique("brush").unwrap()).to_le_bytes(),
        &b"\0\xe8\x07\0".repeat(500_000),
    ]
    .concat();
    assert!(problem_with(&link_of(&copies)).contains("limit of 4 MiB"));

    let zip = pack(&Files::from([(PROJECT_FILE.to_owned(), vec![b' '; 1 << 20].into())])).unwrap();
    let claiming = |size: u32| {
        let (mut zip, entry) = (zip.clone(), zip.windows(4).position(|bytes| bytes == b"PK\x01\x02").unwrap());
        zip[entry + 24..entry + 28].copy_from_slice(&size.to_le_bytes());
        unpack(&zip).unwrap_err().to_string()
    };
    assert!(claiming(4_000_000_000).contains("limit of 768 MiB") && claiming(10).contains("damaged"));
    assert!(unpack(&zip[..zip.len() / 2]).unwrap_err().to_string().contains("cut off"));
}

#[test]
fn no_name_in_a_zip_or_a_link_leads_outside_the_project() {
    for name in ["../a", "a/../../b", "/etc/a", "C:\\a", "..\\a", "https://example.org/a.png"] {
        let zip = pack(&Files::from([(name.to_owned(), [][..].into())])).unwrap();
        assert!(unpack(&zip).unwrap_err().to_string().contains("outside the project's folder"), "{name}");
        assert!(
            problem_with(&link_of(&[&[name.len() as u8], name.as_bytes(), &[0; 6]].concat())).contains("outside"),
            "{name}"
        );
        let toml = format!("version = 1\nmaterials.a.light = '{name}'");
        let error = scumble_tests::open(&Files::from([(PROJECT_FILE.to_owned(), toml.as_bytes().into())]), &[])
            .err()
            .unwrap()
            .to_string();
        assert!(error.starts_with("scumble.toml:2:") && error.contains("outside"), "{error}");
    }
}

#[test]
fn a_project_saved_and_zipped_on_windows_gives_the_same_picture() {
    let clean = studio_for(scumble_tests::open(&folder(), &[]).unwrap().document).shot(64);
    let encodings: [fn(String) -> Vec<u8>; 3] = [
        |text| format!("\u{feff}{text}").into(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        |text| text.replace("    ", "\t").replace(" = ", "\u{a0}= ").trim_end().into(),
    ];
    for encode in encodings {
        let saved = |(name, bytes): (String, std::sync::Arc<[u8]>)| {
            let text = str::from_utf8(&bytes).ok().filter(|_| name.ends_with(".wgsl") || name == PROJECT_FILE);
            (
                format!("My project\\{}", name.replace('/', "\\")),
                text.map_or(bytes.clone(), |text| encode(text.replace('\n', "\r\n")).into()),
            )
        };
        let files = unpack(&pack(&folder().into_iter().map(saved).collect()).unwrap()).unwrap();
        assert!(studio_for(scumble_tests::open(&files, &[]).unwrap().document).shot(64) == clean);
    }
}

proptest! {
    #![proptest_config(seeded!(300))]

    #[test]
    fn a_link_or_zip_with_a_changed_byte_is_refused_or_unharmed(place: prop::sample::Index, byte in b'0'..=b'z') {
        let (mut link, mut zip) = (link().into_bytes(), pack(&folder()).unwrap());
        *place.get_mut(&mut link) = byte;
        *place.get_mut(&mut zip) = byte;
        prop_assert!(Project::files_in_link(str::from_utf8(&link).unwrap()).map_or(true, |files| files == folder()));
        prop_assert!(unpack(&zip).map_or(true, |files| files.values().all(|bytes| folder().values().any(|known| known == bytes) || bytes.is_empty())));
    }

    #[test]
    fn any_bytes_inside_a_link_are_read_without_a_panic(bytes in prop::collection::vec(prop_oneof![Just(0), 0..9_u8, any::<u8>()], 0..60)) {
        prop_assert!(Project::files_in_link(&link_of(&bytes)).map_or(true, |files| files.len() <= bytes.len()));
    }
}

#[test]
fn a_link_is_only_made_of_as_many_files_as_open() {
    let numbered = |count: usize| -> Files { (0..count).map(|n| (format!("{n}.txt"), [b'x'].into())).collect() };
    let link = format!("#{}", fragment_of(&numbered(MAX_FILES), &[]).unwrap());
    assert_eq!(read_link(&link, &[]).unwrap(), numbered(MAX_FILES));
    assert!(fragment_of(&numbered(MAX_FILES + 1), &[]).is_err());
}
