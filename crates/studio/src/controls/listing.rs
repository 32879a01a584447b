//! The catalogue as a picker shows it: in groups, and searchable. Groups come from what each file does.

use scumble_scene::Source;
use scumble_shader::{Hook, Technique};

use crate::catalogue;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Group {
    Surfaces,
    Screen,
    Water,
    Instances,
    Starters,
}

impl Group {
    pub const ALL: [Group; 5] = [Group::Screen, Group::Surfaces, Group::Water, Group::Instances, Group::Starters];

    pub fn title(self) -> &'static str {
        match self {
            Group::Surfaces => "Surfaces and light",
            Group::Screen => "Screen effects",
            Group::Water => "Water",
            Group::Instances => "Plants, sky and particles",
            Group::Starters => "Start your own, from a hook",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Listed {
    BuiltIn(&'static str),
    Starter(Hook),
}

#[derive(Clone, Debug)]
pub struct Listing {
    pub listed: Listed,
    pub group: Group,
    pub title: String,
    pub summary: String,
    pub credit: Option<String>,
    /// All that a search looks through, in lower case.
    words: String,
}

impl Listing {
    /// Every built-in technique and starter. Each has to be checked to be listed, so start-up should not call this.
    pub fn all() -> Vec<Self> {
        let checked = |listed, text| Some((listed, Source::new(text).checked.ok()?));
        let built_in = catalogue::techniques().into_iter().map(|(id, text)| (Listed::BuiltIn(id), text));
        let starters = Hook::ALL.map(|hook| (Listed::Starter(hook), catalogue::starter(hook)));
        let all: Vec<_> = built_in.chain(starters).filter_map(|(listed, text)| checked(listed, text)).collect();

        let on_water = all.iter().filter(|(_, technique)| technique.header.applies.names_water());
        let water_fields: Vec<&str> = on_water.flat_map(|(_, technique)| fields_of(technique)).collect();
        all.iter().map(|(listed, technique)| Self::new(*listed, technique, &water_fields)).collect()
    }

    fn new(listed: Listed, technique: &Technique, water_fields: &[&str]) -> Self {
        let header = &technique.header;
        let (id, title) = match listed {
            Listed::BuiltIn(id) => (id, technique.title(id)),
            Listed::Starter(hook) => ("", format!("fn {}", hook.name())),
        };
        let is_of_water = header.applies.names_water() || fields_of(technique).any(|name| water_fields.contains(&name));
        let group = match listed {
            Listed::Starter(_) => Group::Starters,
            _ if technique.hooks == [Hook::Screen] => Group::Screen,
            _ if is_of_water => Group::Water,
            _ if header.draw.is_some() => Group::Instances,
            _ => Group::Surfaces,
        };
        let (summary, credit) = (header.summary.clone(), header.credit.clone());
        let words = [id, &title, &summary, credit.as_deref().unwrap_or_default(), group.title()].join(" ");
        Self { listed, group, words: words.to_lowercase(), title, summary, credit }
    }

    /// Whether it holds every word, or part of a word, that was typed.
    pub fn matches(&self, search: &str) -> bool {
        search.to_lowercase().split_whitespace().all(|word| self.words.contains(word))
    }
}

fn fields_of(technique: &Technique) -> impl Iterator<Item = &str> {
    technique.header.fields_read().iter().map(|(name, _)| name.as_str())
}
