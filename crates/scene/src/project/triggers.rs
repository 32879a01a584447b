//! Reads and writes `triggers`.

use toml::Spanned;
use toml_edit::{InlineTable, Value};

use super::toml_text::{floats, lines_if_any, number};
use super::{Loader, Result, format};
use crate::{Document, RoomRow, TICK_RATE, Trigger, TriggerSpot};

pub fn read(document: &mut Document, all: &[Spanned<format::Trigger>], loader: &Loader) -> Result<()> {
    let mut triggers = Vec::new();
    let names = names_in(document);
    for spanned in all {
        let spot = match spanned.get_ref() {
            format::Trigger { start, .. } if !start.is_finite() || start.abs() > 1e15 => None,
            format::Trigger { object: Some(name), at: None, .. } if !names.contains(name.get_ref()) => {
                return Err(loader.unknown("object", name, names.iter().map(String::as_str)));
            }
            format::Trigger { object: Some(name), at: None, .. } => Some(TriggerSpot::Object(name.get_ref().clone())),
            format::Trigger { object: None, at: Some(at), .. } => Some(TriggerSpot::Point(at.vector())),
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
            TriggerSpot::Object(name) => ("object", names_in(document).into_iter().find(|known| known == name)?.into()),
            TriggerSpot::Point(at) => ("at", floats(at.to_array())),
        };
        Some(InlineTable::from_iter([spot, ("start", number((trigger.start() * 1e3).round() / 1e3))]))
    };
    lines_if_any(document.triggers.iter().filter_map(row).collect())
}

/// Every node that a trigger may name, whether or not it is on show.
fn names_in(document: &Document) -> Vec<String> {
    let own = document.scenery.scene.nodes.iter().map(|node| &node.name);
    let added = document.props.iter().map(|prop| &prop.name).chain(document.shown_model().map(|model| &model.name));
    let rooms = document.rooms.iter().flat_map(|rooms| RoomRow::new(rooms, document.opens_at.room).near());
    own.chain(added).cloned().chain(rooms.map(|number| format!("room {number}"))).collect()
}
