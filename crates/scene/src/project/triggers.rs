//! Reads and writes `triggers`.

use serde::Deserialize;
use toml::Spanned;
use toml_edit::{InlineTable, Value};

use super::format::Triple;
use super::toml_text::{floats, lines, number};
use super::{Loader, ProjectError};
use crate::{Document, TICK_RATE, Trigger, TriggerSpot};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Described {
    object: Option<Spanned<String>>,
    at: Option<Triple>,
    #[serde(default)]
    start: f64,
}

pub fn read(document: &mut Document, all: &[Spanned<Described>], loader: &Loader) -> Result<(), ProjectError> {
    let mut triggers = Vec::new();
    for spanned in all {
        let names = || names_in(document);
        let spot = match spanned.get_ref() {
            Described { start, .. } if !start.is_finite() || start.abs() > 1e15 => None,
            Described { object: Some(name), at: None, .. } if !names().any(|known| known == name.get_ref()) => {
                return Err(loader.unknown("object", name, names()));
            }
            Described { object: Some(name), at: None, .. } => Some(TriggerSpot::Object(name.get_ref().clone())),
            Described { object: None, at: Some(at), .. } => Some(TriggerSpot::Point(at.vector())),
            _ => None,
        };
        let needs = "a trigger needs either an `object` or an `at`, and a `start` in seconds";
        let spot = spot.ok_or_else(|| loader.error(spanned.span(), needs))?;
        let tick = (spanned.get_ref().start * TICK_RATE).round() as i64;
        triggers.insert(triggers.partition_point(|other: &Trigger| other.tick <= tick), Trigger { tick, spot });
        triggers.drain(..triggers.len().saturating_sub(crate::MAX_TRIGGERS));
    }
    document.triggers = triggers;
    Ok(())
}

/// One whose object has since been taken away is left out.
pub fn write(document: &Document) -> Option<Value> {
    let row = |trigger: &Trigger| {
        let spot = match &trigger.spot {
            TriggerSpot::Object(name) => ("object", names_in(document).find(|known| known == name)?.into()),
            TriggerSpot::Point(at) => ("at", floats(at.to_array())),
        };
        Some(InlineTable::from_iter([spot, ("start", number((trigger.start() * 1e3).round() / 1e3))]))
    };
    let rows: Vec<InlineTable> = document.triggers.iter().filter_map(row).collect();
    (!rows.is_empty()).then(|| lines(rows))
}

fn names_in(document: &Document) -> impl Iterator<Item = &str> {
    let stages = [Some(&document.scenery), document.furnished.as_ref(), document.model.as_ref()];
    stages.into_iter().flatten().flat_map(|stage| &stage.objects).map(|object| object.name.as_str())
}
