//! The short instructions that set a step up, set a check up, and run when a word of the text is clicked.

use glam::Vec3;
use scumble_studio::scene::{Camera, Command, Document};
use scumble_studio::shader::{did_you_mean, label_for};
use scumble_studio::{Against, Error, Result, Studio};

const VERBS: [&str; 11] = ["set", "on", "off", "only", "camera", "rate", "time", "view", "show", "compare", "clock"];

/// A `Set` with no id is for the lesson's own technique.
#[derive(Clone, Debug, PartialEq)]
enum Cue {
    Set { id: Option<String>, name: String, value: String },
    Switch { ids: Vec<String>, is_on: bool },
    Only(Vec<String>),
    Yaw(f32),
    Pitch(f32),
    Distance(f32),
    Target(Vec3),
    Rate(u32),
    Time(f64),
    View(String),
    Show(String),
    Compare(Option<String>),
    Clock { is_paused: bool },
}

/// Cues in order, as in `set:amount=0.05; time:0.4`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Cues(Vec<Cue>);

impl Cues {
    /// Whether a link's destination is meant as cues.
    pub fn are_in(destination: &str) -> bool {
        destination.split_once(':').is_some_and(|(verb, _)| VERBS.contains(&verb.trim()))
    }

    pub fn parse(text: &str) -> Result<Self, String> {
        text.split(';').map(str::trim).filter(|cue| !cue.is_empty()).map(parse).collect::<Result<_, _>>().map(Self)
    }

    pub fn then(&self, later: &Self) -> Self {
        Self(self.0.iter().chain(&later.0).cloned().collect())
    }

    /// The cues' effect on a document alone.
    pub(crate) fn arrange(&self, document: Document, technique: &str) -> Result<Document> {
        let (_, document) = self.rehearse(document, technique)?;
        let time = self.0.iter().rev().find_map(|cue| if let Cue::Time(time) = cue { Some(*time) } else { None });
        Ok(Document { time: time.unwrap_or(document.time), ..document })
    }

    /// The cues' commands, and the document that results. Each cue starts from what the one before it left.
    fn rehearse(&self, mut document: Document, technique: &str) -> Result<(Vec<Command>, Document)> {
        let mut all = Vec::new();
        for cue in &self.0 {
            let commands = cue.commands(&document, technique)?;
            document.opens_at.camera = cue.aimed(document.opens_at.camera);
            all.extend(commands.iter().cloned());
            Command::Batch(commands).apply(&mut document)?;
        }
        Ok((all, document))
    }

    /// Sets the view, the wipe and the clock. Returns the technique whose controls to show.
    pub fn present(&self, studio: &mut Studio) -> Result<Option<String>> {
        let mut shown = None;
        for cue in &self.0 {
            match cue {
                Cue::Time(time) => {
                    studio.session.clock.seconds = *time;
                    studio.session.restart_fields();
                }
                Cue::View(name) => studio.session.show(name)?,
                Cue::Show(id) => shown = Some(studio.session.document().entry(id)?.id.clone()),
                Cue::Compare(id) => {
                    let entry = id.as_ref().map(|id| studio.session.document().entry(id)).transpose()?;
                    shown = entry.and(id.clone());
                    studio.compare(id.clone().map(Against::Off));
                }
                Cue::Clock { is_paused } => studio.session.clock.is_paused = *is_paused,
                _ => {}
            }
        }
        Ok(shown)
    }

    /// Changes the document as one undo step, and presents it. A slider that moves is shown.
    pub fn run(&self, studio: &mut Studio, technique: &str) -> Result<Option<String>> {
        let (commands, _) = self.rehearse(studio.session.document().clone(), technique)?;
        if !commands.is_empty() {
            studio.session.end_step();
            studio.session.apply(Command::Batch(commands))?;
            studio.session.end_step();
        }
        studio.session.look(self.0.iter().fold(studio.session.view().camera, |camera, cue| cue.aimed(camera)));
        let moved = self.0.iter().rev().find_map(|cue| match cue {
            Cue::Set { id, .. } => Some(id.as_deref().unwrap_or(technique).to_owned()),
            _ => None,
        });
        Ok(self.present(studio)?.or(moved))
    }

    /// What the cues set, as in "Amount 0.05 and time 0.4 s".
    pub fn in_words(&self) -> String {
        let words = self.0.iter().filter_map(|cue| match cue {
            Cue::Set { name, value, .. } => Some(format!("{} {value}", label_for(name))),
            Cue::Switch { ids, is_on } => Some(format!("{} {}", ids.join(", "), if *is_on { "on" } else { "off" })),
            Cue::Time(time) => Some(format!("time {time} s")),
            Cue::View(name) => Some(format!("the {name} view")),
            Cue::Yaw(_) | Cue::Pitch(_) | Cue::Distance(_) | Cue::Target(_) => Some("another camera".to_owned()),
            _ => None,
        });
        let mut words: Vec<String> = words.collect();
        words.dedup();
        match words.split_last() {
            None => "the opening values".to_owned(),
            Some((last, [])) => last.clone(),
            Some((last, rest)) => format!("{} and {last}", rest.join(", ")),
        }
    }
}

impl Cue {
    fn aimed(&self, now: Camera) -> Camera {
        match *self {
            Cue::Yaw(yaw) => Camera { yaw, ..now },
            Cue::Pitch(pitch) => Camera { pitch, ..now },
            Cue::Distance(distance) => Camera { distance, ..now },
            Cue::Target(target) => Camera { target, ..now },
            _ => now,
        }
    }

    fn commands(&self, document: &Document, technique: &str) -> Result<Vec<Command>> {
        let enable = |id: &String, is_enabled| Command::Enable { id: id.clone(), is_enabled };
        Ok(match self {
            Cue::Set { id, name, value } => {
                let entry = document.entry(id.as_deref().unwrap_or(technique))?;
                let images: Vec<&str> = document.images.keys().map(String::as_str).collect();
                let setting = Some(entry.parse_setting(name, value, &images).map_err(Error::BadValue)?);
                let (id, name) = (entry.id.clone(), name.clone());
                let set = Command::SetValue { id: id.clone(), material: None, name: name.clone(), setting };
                // A material's own value would hide the change.
                vec![set, Command::Share { id, name }]
            }
            Cue::Switch { ids, is_on } => ids.iter().map(|id| enable(id, *is_on)).collect(),
            Cue::Only(ids) => {
                let off = document.stack.iter().map(|entry| enable(&entry.id, false));
                off.chain(ids.iter().map(|id| enable(id, true))).collect()
            }
            Cue::Rate(rate) => vec![Command::Rate(*rate)],
            _ => Vec::new(),
        })
    }
}

fn parse(cue: &str) -> Result<Cue, String> {
    let (verb, rest) = cue.split_once(':').ok_or_else(|| format!("`{cue}` needs a colon, as in `set:amount=0.5`"))?;
    let rest = rest.trim();
    let ids = || rest.split(',').map(str::trim).filter(|id| *id != "none").map(str::to_owned).collect();
    Ok(match verb.trim() {
        "set" => setting(rest)?,
        verb @ ("on" | "off") => Cue::Switch { ids: ids(), is_on: verb == "on" },
        "only" => Cue::Only(ids()),
        "camera" => camera(rest)?,
        "rate" => Cue::Rate(rest.parse().map_err(|_| format!("`rate` needs a whole number, not `{rest}`"))?),
        "time" => Cue::Time(number(rest, -1e6..=1e9)?),
        "view" => Cue::View(rest.to_owned()),
        "show" => Cue::Show(rest.to_owned()),
        "compare" => Cue::Compare(Some(rest.to_owned()).filter(|id| id != "none")),
        "clock" if matches!(rest, "play" | "pause") => Cue::Clock { is_paused: rest == "pause" },
        "clock" => return Err(format!("`clock` needs `play` or `pause`, not `{rest}`")),
        unknown => return Err(format!("there is no cue `{unknown}`: {}", did_you_mean(unknown, VERBS))),
    })
}

fn setting(text: &str) -> Result<Cue, String> {
    let (target, value) = text.split_once('=').ok_or("`set` needs a name and a value, as in `set:amount=0.5`")?;
    let (id, name) = target.trim().rsplit_once('.').map_or((None, target.trim()), |(id, name)| (Some(id), name));
    Ok(Cue::Set { id: id.map(str::to_owned), name: name.to_owned(), value: value.trim().to_owned() })
}

fn camera(text: &str) -> Result<Cue, String> {
    let (key, value) = text.split_once('=').ok_or("`camera` needs a name and a value, as in `camera:distance=8`")?;
    let within = |range| number(value, range).map(|number| number as f32);
    Ok(match key.trim() {
        "yaw" => Cue::Yaw(within(-360.0..=360.0)?),
        "pitch" => Cue::Pitch(within(-89.0..=89.0)?),
        "distance" => Cue::Distance(within(0.01..=1e4)?),
        "target" => match value.split(',').map(|part| number(part, -1e4..=1e4)).collect::<Result<Vec<_>, _>>()?[..] {
            [x, y, z] => Cue::Target(Vec3::new(x as f32, y as f32, z as f32)),
            _ => return Err("the camera's `target` needs three numbers, as in `camera:target=0,1,0`".to_owned()),
        },
        unknown => {
            let hint = did_you_mean(unknown, ["yaw", "pitch", "distance", "target"]);
            return Err(format!("the camera has no `{unknown}`: {hint}"));
        }
    })
}

fn number(text: &str, range: std::ops::RangeInclusive<f64>) -> Result<f64, String> {
    let number = text.trim().parse().ok().filter(|number| range.contains(number));
    number.ok_or_else(|| format!("expected a number from {} to {}, not `{}`", range.start(), range.end(), text.trim()))
}
