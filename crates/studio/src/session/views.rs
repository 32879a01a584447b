//! Everything that can be shown in place of the picture, by name.

use scumble_render::{FieldView, View};
use scumble_shader::FieldSpec;

use crate::{Error, Result, Session};

const CHANNELS: [&str; 4] = ["r", "g", "b", "a"];

/// One line of a menu of views.
#[derive(Clone, Debug, PartialEq)]
pub struct ViewChoice {
    /// As [`Session::show`] takes it.
    pub name: String,
    pub label: String,
    view: View,
    field: Option<FieldView>,
}

impl Session {
    /// The fields of the techniques that are switched on, in stack order.
    pub fn field_specs(&self) -> impl Iterator<Item = &FieldSpec> {
        self.enabled().filter_map(|entry| entry.last_good.as_ref()?.header.field.as_ref())
    }

    /// The field that is on show in place of the picture.
    pub(crate) fn shown_field(&self) -> Option<&FieldSpec> {
        let view = self.display.field_view.as_ref()?;
        self.field_specs().filter(|spec| spec.name == view.field).last()
    }

    pub fn views(&self) -> Vec<ViewChoice> {
        let plain = |view: View| ViewChoice {
            name: view.name().into(),
            label: view.name().replace('_', " "),
            view,
            field: None,
        };
        let mut choices = Vec::from(View::ALL.map(plain));
        let has_areas = !self.document().set.areas.is_empty();
        choices.extend(View::GUIDES.into_iter().filter(|view| *view != View::Zones || has_areas).map(plain));
        for spec in self.field_specs() {
            let count = if spec.channels.is_empty() { CHANNELS.len() } else { spec.channels.len() };
            for channel in [None].into_iter().chain((0..count).map(Some)) {
                let name = channel.map_or(spec.name.clone(), |channel| format!("{}.{}", spec.name, CHANNELS[channel]));
                let named = channel.and_then(|channel| spec.channels.get(channel));
                let label = named.map_or(name.clone(), |named| format!("{} {}", spec.name, named.to_lowercase()));
                if choices.iter().all(|earlier| earlier.name != name) {
                    let field = Some(FieldView { field: spec.name.clone(), channel });
                    choices.push(ViewChoice { name, label, view: View::Final, field });
                }
            }
        }
        choices
    }

    pub fn show(&mut self, name: &str) -> Result {
        let choices = self.views();
        let unknown = || Error::unknown("view", name, choices.iter().map(|choice| choice.name.as_str()));
        let chosen = choices.iter().find(|choice| choice.name == name).ok_or_else(unknown)?;
        self.probing = None;
        (self.display.view, self.display.field_view) = (chosen.view, chosen.field.clone());
        self.touch();
        Ok(())
    }

    /// The name of the view on show.
    pub fn shown(&self) -> String {
        let found =
            self.views().into_iter().find(|choice| choice.field.is_some() && choice.field == self.display.field_view);
        found.map_or(self.display.view.name().to_owned(), |choice| choice.name)
    }
}
