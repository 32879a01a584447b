//! The stack as a user interface lists it.

use scumble_scene::{Entry, Rooms};
use scumble_shader::{Diagnostic, Hook, Technique, nearest};

use crate::session::is_screen;
use crate::{Studio, catalogue};

/// One line of the stack.
#[derive(Clone, Debug, PartialEq)]
pub struct Row {
    pub id: String,
    /// Numbered where several are the same.
    pub title: String,
    pub summary: String,
    pub credit: Option<String>,
    pub is_enabled: bool,
    /// Whether it works only on the finished picture.
    pub is_screen: bool,
    pub is_edited: bool,
    /// Whether it is a built-in technique, untouched, from an earlier release.
    pub is_outdated: bool,
    /// Whether a loop of it reaches its budget, so that the picture is not what the code asks for.
    pub is_cut_short: bool,
    pub status: Status,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Status {
    Live,
    Off,
    /// It is a lighting model, and a later one with this title runs instead.
    ReplacedBy(String),
    /// The scene has nothing that it applies to. This says what it would take.
    Idle(String),
    /// Its last good version runs instead, if it has one.
    Broken(Diagnostic),
}

/// Whether an entry is on, and the version of it that runs passes a test.
fn runs(entry: &Entry, test: impl Fn(&Technique) -> bool) -> bool {
    entry.is_enabled && entry.last_good.as_deref().is_some_and(test)
}

impl Studio {
    /// Whether a technique is on and cannot run, because the device has no float textures.
    pub fn is_beyond_device(&self, entry: &Entry) -> bool {
        runs(entry, |it| it.header.field.iter().any(|field| !self.gpu().can_hold(field)))
    }

    pub fn rows(&self) -> Vec<Row> {
        let stack = &self.session.document().stack;
        let plain_titles: Vec<String> = (stack.iter())
            .map(|entry| entry.last_good.as_ref().map_or(entry.id.clone(), |technique| technique.title(&entry.id)))
            .collect();
        let title =
            |index: usize| match plain_titles[..index].iter().filter(|&title| *title == plain_titles[index]).count() {
                0 => plain_titles[index].clone(),
                earlier => format!("{} {}", plain_titles[index], earlier + 1),
            };
        let lighting = stack.iter().rposition(|entry| {
            runs(entry, |it| {
                it.paints_objects() && it.hooks.contains(&Hook::Light) && it.header.applies == Default::default()
            })
        });
        let row = |(index, entry): (usize, &Entry)| {
            let is_outdated = catalogue::successor_of(&entry.source.text).is_some();
            let is_updated = || catalogue::successor_of(&entry.original.text) == Some(&entry.source.text);
            Row {
                id: entry.id.clone(),
                title: title(index),
                summary: entry.last_good.as_ref().map_or(String::new(), |technique| technique.header.summary.clone()),
                credit: entry.last_good.as_ref().and_then(|technique| technique.header.credit.clone()),
                is_enabled: entry.is_enabled,
                is_screen: is_screen(entry),
                is_edited: entry.source != entry.original && !is_outdated && !is_updated(),
                is_outdated,
                is_cut_short: entry.is_enabled && self.is_cut_short(entry),
                status: self.status(entry, lighting.filter(|last| *last > index).map(title)),
            }
        };
        stack.iter().enumerate().map(row).collect()
    }

    /// `later_lighting` is the title of a lighting model that comes after the entry.
    fn status(&self, entry: &Entry, later_lighting: Option<String>) -> Status {
        let has_lamps = || self.session.scene().nodes.iter().any(|node| !node.lamps.is_empty());
        let only_lights = runs(entry, |it| it.hooks == [Hook::Light] && !it.header.applies.names_water());
        match self.diagnostic(&entry.id) {
            Some(diagnostic) => Status::Broken(diagnostic.clone()),
            _ if !entry.is_enabled => Status::Off,
            _ if self.is_beyond_device(entry) => Status::Idle("float textures, which this device lacks".to_owned()),
            _ if let Some(tags) = self.lacks(entry) => Status::Idle(format!("an object tagged {tags}")),
            _ if runs(entry, |it| it.needs.lamps) && !has_lamps() => Status::Idle("a lamp in the scene".to_owned()),
            _ => later_lighting.filter(|_| only_lights).map_or(Status::Live, Status::ReplacedBy),
        }
    }

    /// The tags that a technique asks for, if all that it does is paint objects and none has them.
    fn lacks(&self, entry: &Entry) -> Option<String> {
        let technique = entry.last_good.as_ref()?;
        let applies = &technique.header.applies;
        let objects = &self.session.scene().nodes;
        let only_paints = technique.paints_objects() && technique.hooks.iter().all(|hook| hook.is_for_surfaces());
        let is_idle =
            only_paints && !applies.wanted().is_empty() && !objects.iter().any(|object| object.takes(applies));
        let tags = || objects.iter().flat_map(|object| &object.tags).map(String::as_str);
        let hinted =
            |tag: &String| nearest(tag, tags()).map_or(tag.clone(), |meant| format!("{tag} (did you mean {meant}?)"));
        is_idle.then(|| applies.wanted().iter().map(hinted).collect::<Vec<_>>().join(" or "))
    }

    /// A few words on how it differs from its scene, to tell drafts apart.
    pub fn summary(&self) -> String {
        let document = self.session.document();
        let opening = &self.session.opening;
        let own = self.rows().into_iter().filter(|row| row.is_edited || opening.entry(&row.id).is_err());
        let is_tuned = document.stack.iter().any(|entry| {
            opening.entry(&entry.id).is_ok_and(|was| was.tuning != entry.tuning || was.is_enabled != entry.is_enabled)
        });
        let is_painted = !document.strokes.paints_as(&opening.strokes);
        let [plans, plans_at_first] = [document, opening].map(|it| it.rooms.as_ref().map(Rooms::design));
        let others = [
            (is_tuned, "sliders and switches"),
            (!document.repaints.is_empty(), "materials"),
            (is_painted, "painting"),
            (plans != plans_at_first, "floorplans"),
        ];
        let others = others.into_iter().filter(|(has_changed, _)| *has_changed).map(|(_, words)| words.to_owned());
        let props = document.props.iter().map(|prop| prop.name.as_str());
        let models = document.tab_model.iter().map(|tab| tab.name.as_str()).chain(props);
        let built = document.set.differs_from(&opening.set).map(str::to_owned);
        let own = own.map(|row| row.title).chain(models.map(str::to_owned));
        own.chain(others).chain(built).collect::<Vec<_>>().join(", ")
    }
}
