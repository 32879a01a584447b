//! Strokes that were made by hand, dab for dab.
//!
//! Points are whole millimetres, each counted from the one before. That keeps a stroke to one short line,
//! which compresses well in a link.

use std::fmt::Write;

use glam::{I64Vec4, Vec3, Vec4};
use toml::Spanned;
use toml_edit::{InlineTable, Value};

use super::toml_text::{float, floats, sparse, unless_off};
use super::{Loader, Result, format};
use crate::stroke::RECENT_STROKES;
use crate::{Brush, Dab, Stroke, Strokes};

const MAX_DABS: usize = 500_000;
/// No simulation replays more ticks than this, so an older stir can no longer be seen.
const STIRS_LAST: u64 = 1800;

pub fn read(described: &[Spanned<format::Recorded>], mut strokes: Strokes, loader: &Loader) -> Result<Strokes> {
    let mut count = 0;
    for spanned in described {
        count += spanned.get_ref().points.split_whitespace().count();
        if count > MAX_DABS {
            let message = format!("the recorded strokes are past the limit of {MAX_DABS} ticks");
            return Err(loader.error(spanned.span(), message));
        }
        let needs =
            "a recorded stroke needs a `radius` above 0, and two or more `points` such as \"1200,0,-340 12,0,3\"";
        strokes = strokes.with(read_stroke(spanned.get_ref()).ok_or_else(|| loader.error(spanned.span(), needs))?);
    }
    Ok(strokes)
}

fn read_stroke(described: &format::Recorded) -> Option<Stroke> {
    let &format::Recorded { tick, radius, hardness, strength, channels, erase, .. } = described;
    let mut sum = millimetres(Vec3::ZERO, radius.0);
    let point = |text: &str| {
        let steps: Vec<i64> =
            text.split(',').map(|step| step.parse::<i32>().ok().map(i64::from)).collect::<Option<_>>()?;
        sum += match steps[..] {
            [x, y, z] => I64Vec4::new(x, y, z, 0),
            _ => I64Vec4::from_array(steps.try_into().ok()?),
        };
        Some(sum.as_vec4() / 1000.0).filter(|point| point.w > 0.0)
    };
    let points: Vec<Vec4> = described.points.split_whitespace().map(point).collect::<Option<_>>()?;
    let channels = Vec3::from(channels.map(|share| share.0));
    let dab = |(ends, tick): (&[Vec4], i64)| {
        let brush = Brush { radius: ends[1].w, hardness: hardness.0, strength: strength.0, channels, erases: erase };
        Dab { tick, at: ends[1].truncate(), previous: ends[0].truncate(), brush }
    };
    let is_usable = points.len() > 1 && tick.unsigned_abs() < 1 << 60;
    let dabs = points.windows(2).zip(tick..).map(dab);
    is_usable.then(|| Stroke { dabs: dabs.collect(), carries: described.carries.clone() })
}

fn millimetres(at: Vec3, radius: f32) -> I64Vec4 {
    (at.extend(radius) * 1000.0).round().as_i64vec4()
}

/// Given the newest first, they come out in order. Of stirs, only what can still be seen near a tick is kept.
pub fn write<'a>(newest: impl Iterator<Item = &'a Stroke>, tick: i64) -> Vec<InlineTable> {
    let lasting = |(age, stroke): (usize, &'a Stroke)| {
        let is_recent = |dab: &Dab| age < RECENT_STROKES && dab.tick.abs_diff(tick) <= STIRS_LAST;
        let first = stroke.dabs.iter().position(|dab| stroke.paints() || is_recent(dab))?;
        let count = stroke.dabs[first..].iter().take_while(|dab| stroke.paints() || is_recent(dab)).count();
        Some(write_stroke(&stroke.dabs[first..first + count], stroke.carries.as_deref()))
    };
    let mut tables: Vec<InlineTable> = newest.enumerate().filter_map(lasting).collect();
    tables.reverse();
    tables
}

fn write_stroke(dabs: &[Dab], carries: Option<&str>) -> InlineTable {
    let Dab { tick, previous, brush, .. } = dabs[0].rounded();
    let mut last = millimetres(Vec3::ZERO, brush.radius);
    let mut points = String::new();
    let places = dabs.iter().map(|dab| millimetres(dab.at, dab.rounded().brush.radius));
    for point in [millimetres(previous, brush.radius)].into_iter().chain(places) {
        let step = point - std::mem::replace(&mut last, point);
        _ = write!(points, " {},{},{}", step.x, step.y, step.z);
        _ = if step.w == 0 { Ok(()) } else { write!(points, ",{}", step.w) };
    }
    sparse([
        ("tick", Some(tick.into())),
        ("radius", Some(float(brush.radius))),
        ("hardness", Some(float(brush.hardness))),
        ("strength", Some(float(brush.strength))),
        ("channels", Some(floats(brush.channels.to_array()))),
        ("erase", unless_off(brush.erases)),
        ("carries", carries.map(Value::from)),
        ("points", Some(points.trim_start().into())),
    ])
}
