//! `scumble render`.

use std::ops::Range;
use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::error::ErrorKind;
use indicatif::{ProgressBar, ProgressStyle};
use pollster::block_on;
use scumble_studio::geometry::Image;
use scumble_studio::{Film, GifWriter, Studio};

use crate::files::{self, has_extension};
use crate::replay::{Replay, read_track};
use crate::stack::{self, parse_size};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  scumble render workbench -o bench.png
  scumble render workbench --only none --add ink.wgsl --set ink.width=2 -o ink.png
  scumble render workbench --model fox.glb --size 7680x4320 -o fox.png
  scumble render workbench -o loop.gif
  scumble render lagoon --frames 0..120 --fps 30 -o frames/lagoon_####.png
  scumble render grove --track walk.track -o walk.gif")]
pub struct Options {
    /// Where to write a .png, a .jpg or a .gif. Frames are numbered in place of ####, or else at the end of the name
    #[arg(short, long, value_name = "OUT.png", value_parser = parse_output)]
    output: PathBuf,
    /// Width and height in pixels, up to 8192 each
    #[arg(long, value_name = "WxH", default_value = "1280x960", value_parser = parse_size)]
    size: [u32; 2],
    /// Show a buffer instead of the final picture: albedo, shadow_albedo, normals, depth, sunlight, contact, shadow,
    /// picking, zones, a field such as `ripples`, or one of its channels such as `ripples.g`
    #[arg(long, value_name = "NAME", default_value = "final")]
    view: String,
    /// The frames from A up to but not including B, or with A..=B including it [default for a GIF: one second]
    #[arg(long, value_name = "A..B", value_parser = parse_frames)]
    frames: Option<Range<u32>>,
    /// Frames a second. Frame K is at --time + K / N [default: the held rate, or 25 if anything moves smoothly]
    #[arg(long, value_name = "N", value_parser = parse_fps)]
    fps: Option<f64>,
    /// Fade the first FRAMES in from those after the last, so that a scene which never repeats loops without a jump
    #[arg(long, value_name = "FRAMES", default_value = "0")]
    blend: u32,
    /// Play a track that was recorded with Explore, from the project's own time. A PNG then shows its end unless
    /// --time is given, and a GIF shows all of it unless --frames is
    #[arg(long, value_name = "FILE", conflicts_with = "blend")]
    track: Option<PathBuf>,
    #[command(flatten)]
    stack: stack::Options,
}

fn misuse(message: impl std::fmt::Display) -> ! {
    clap::Error::raw(ErrorKind::InvalidValue, format!("{message}\n")).exit()
}

pub fn run(options: &Options) -> Result<String> {
    let is_gif = has_extension(&options.output, &["gif"]);
    let is_film = is_gif || options.frames.is_some();
    if !is_film && (options.fps.is_some() || options.blend > 0) {
        misuse("--fps and --blend need --frames, or an output that ends in .gif");
    }
    let is_jpeg = has_extension(&options.output, &["jpg", "jpeg"]);
    if is_film && is_jpeg {
        misuse("numbered frames are PNGs, so with --frames the output cannot be a JPEG");
    }
    if is_gif && options.fps.is_some_and(|fps| fps > Film::MAX_GIF_FPS) {
        misuse(format!("a GIF plays at most {} frames a second", Film::MAX_GIF_FPS));
    }
    let track = options.track.as_deref().map(read_track).transpose()?;
    let mut arranged = options.stack.open()?;
    let studio = &mut arranged.studio;
    // Which views there are depends on the stack, so clap cannot check this itself.
    studio.session.show(&options.view).unwrap_or_else(|unknown| misuse(unknown));
    let start = studio.session.clock.seconds;
    let mut replay = track.map(|track| Replay::begin(studio, track)).transpose()?;
    if is_film {
        write_film(studio, options, start, replay)?;
    } else {
        if let Some(replay) = &mut replay {
            replay.reach(studio, if options.stack.time.is_some() { start } else { replay.end })?;
        }
        let mut exposure = block_on(studio.expose(options.size.into()))?;
        exposure.notice.iter().for_each(|notice| say!("warning: {notice}"));
        let picture = block_on(exposure.finish(studio))?;
        files::write(&options.output, &if is_jpeg { picture.encode_jpeg()? } else { picture.encode_png()? })?;
    }
    block_on(studio.watch_loops(options.size.into()))?;
    let refusal = studio.session.paint_refusal().filter(|_| options.track.is_some());
    refusal.inspect(|refusal| say!("warning: the mascot stopped painting: {refusal}"));
    arranged.print_warnings();
    Ok(String::new())
}

fn write_film(studio: &mut Studio, options: &Options, start: f64, mut replay: Option<Replay>) -> Result<()> {
    let fps = options.fps.unwrap_or(studio.natural_fps());
    let seconds = replay.as_ref().map_or(1.0, |replay| replay.end - start);
    let frames = options.frames.clone().unwrap_or(0..((seconds * fps).round() as u32).max(1));
    if options.blend as usize > frames.len() {
        misuse(format!("--blend {} is more than the {} frames that there are", options.blend, frames.len()));
    }
    let film = Film { frames, fps, start, blended: options.blend };
    let mut reel = block_on(studio.load_reel(film, options.size.into()))?;
    reel.notice().inspect(|notice| say!("warning: {notice}"));
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} frames, {eta} left")?;
    let bar = ProgressBar::new(reel.numbers().len() as u64).with_style(style);
    let mut for_each = |keep: &mut dyn FnMut(u32, Image) -> Result<()>| {
        bar.tick();
        bar.wrap_iter(reel.numbers()).try_for_each(|number| {
            replay.iter_mut().try_for_each(|replay| replay.reach(studio, start + f64::from(number) / fps))?;
            block_on(reel.frame(studio, number))?.map_or(Ok(()), |picture| keep(number, picture))
        })
    };
    if has_extension(&options.output, &["gif"]) {
        return files::write_with(&options.output, |file| {
            let mut gif = GifWriter::new(std::io::BufWriter::new(file), options.size.into(), fps)?;
            for_each(&mut |number, picture| Ok(gif.add(number, picture)?))?;
            Ok(std::io::Write::flush(&mut gif.finish()?)?)
        });
    }
    for_each(&mut |number, picture| {
        let path = numbered(&options.output, number);
        files::create_parent(&path)?;
        files::write(&path, &picture.encode_png()?)
    })
}

/// A name with no extension and no `#` is a folder.
fn numbered(pattern: &Path, number: u32) -> PathBuf {
    let stem = pattern.file_stem().unwrap_or_default().to_string_lossy();
    match stem.rfind('#') {
        Some(last) => {
            let (before, after) = (stem[..last].trim_end_matches('#'), &stem[last + 1..]);
            pattern.with_file_name(format!("{before}{number:0width$}{after}.png", width = last + 1 - before.len()))
        }
        None if pattern.extension().is_none() => pattern.join(format!("{number:04}.png")),
        None => pattern.with_file_name(format!("{stem}_{number:04}.png")),
    }
}

fn parse_output(text: &str) -> Result<PathBuf, &'static str> {
    let path = PathBuf::from(text);
    if path.extension().is_some() && !has_extension(&path, &["png", "gif", "jpg", "jpeg"]) {
        return Err("the picture is a PNG, a JPEG or a GIF, so its name must end in .png, .jpg or .gif");
    }
    Ok(path)
}

fn parse_frames(text: &str) -> Result<Range<u32>, String> {
    let read = |(first, end): (&str, &str)| {
        let (end, more) = end.strip_prefix('=').map_or((end, 0), |last| (last, 1));
        Some(first.trim().parse().ok()?..end.trim().parse::<u32>().ok()?.checked_add(more)?)
    };
    let frames = text.split_once("..").and_then(read).filter(|frames| (1..=Film::MAX_FRAMES).contains(&frames.len()));
    frames.ok_or(format!("expected a first frame and a later end, as in 0..25, at most {} apart", Film::MAX_FRAMES))
}

fn parse_fps(text: &str) -> Result<f64, String> {
    let fps = text.parse().ok().filter(|fps| (0.01..=Film::MAX_FPS).contains(fps));
    fps.ok_or(format!("expected a number from 0.01 to {}", Film::MAX_FPS))
}
