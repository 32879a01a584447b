//! Every way in which a document can change.

use std::sync::Arc;

use glam::Vec3Swizzles;
use scumble_geometry::{Image, MAX_TRIANGLES};
use scumble_shader::MAX_STACK;

use super::prop::MAX_PROPS;
use crate::model::MAX_MODEL_TRIANGLES;
use crate::stroke::MAX_PAINTED_DABS;
use crate::{
    Document, Entry, HELD_RATES, MAX_PLAN_LINES, MAX_PLANS, PLAN_SIZE, PROP_SIZES, Placement, Preset, Prop,
    ROOM_NUMBERS, Repaint, Rooms, Set, SetError, Setting, Settings, Source, Stroke, Strokes, Sun, TabModel, Trigger,
};

const MAX_PRESETS: usize = 200;

#[derive(Clone, Debug)]
pub enum Command {
    /// Adds a technique to the stack. An index past the end puts it last.
    Insert { entry: Entry, index: usize },
    /// Takes a technique out of the stack, with its values.
    Remove { id: String },
    /// The index is the one that the technique ends up with.
    Move { id: String, index: usize },
    /// A technique that is switched off keeps its place and its values.
    Enable { id: String, is_enabled: bool },
    /// Replaces a technique's text, which may be broken or not yet checked.
    Edit { id: String, source: Source },
    /// For one material, or for all. With no setting, it returns to what it would otherwise be.
    SetValue { id: String, material: Option<String>, name: String, setting: Option<Setting> },
    /// Lets the shared value reach the materials that had one of their own.
    Share { id: String, name: String },
    /// `file` is what the image was decoded from, which a project keeps in place of a PNG of it.
    AddImage { name: String, image: Arc<Image>, file: Arc<[u8]> },
    /// Replaces every added prop.
    SetProps(Vec<Prop>),
    /// Moves, turns or resizes the prop of that name.
    Place { prop: String, placement: Placement },
    /// Showing another model, or none, also brings the sun that suits it.
    SetTabModel(Option<TabModel>),
    /// Moves or recolours the sun.
    Light(Sun),
    /// Sets the held frames a second.
    Rate(u32),
    /// Adds a stroke, and moves the float that the stroke carries to its end.
    BeginStroke(Stroke),
    /// Replaces the last stroke with a longer one.
    ExtendStroke(Stroke),
    /// Replaces every stroke, and returns floats to where they rest.
    SetStrokes(Strokes),
    /// Adds a trigger. Only the last few are kept.
    SetOff(Trigger),
    /// Replaces the seed and the plans of a scene that has rooms.
    SetRooms(Rooms),
    /// Replaces the set.
    Arrange(Set),
    /// Replaces all of a technique's shared values.
    Tune { id: String, shared: Settings },
    /// An empty repaint returns the material to how its project has it.
    Repaint { material: String, repaint: Repaint },
    /// Replaces every preset.
    SetPresets(Arc<[Preset]>),
    /// Renames the project.
    Retitle(String),
    /// Several as one step. If any is refused, none is applied.
    Batch(Vec<Command>),
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum CommandError {
    #[error("the stack has no `{id}`: {hint}")]
    NotInStack { id: String, hint: String },
    #[error("the stack already has `{0}`")]
    AlreadyInStack(String),
    #[error("`{0}` would take the stack past the limit of {MAX_STACK} techniques")]
    StackIsFull(String),
    #[error("the held rate must be {} to {} frames a second, not {}", HELD_RATES.start(), HELD_RATES.end(), .0)]
    BadRate(u32),
    #[error("the scene has no object {0}")]
    NoSuchObject(usize),
    #[error("the scene has no prop `{0}`")]
    NoSuchProp(String),
    #[error("a prop needs a size of {} to {} metres, and a place within 10000", PROP_SIZES.start(), PROP_SIZES.end())]
    BadPlacement,
    #[error("added props are limited to {MAX_PROPS}, with {MAX_TRIANGLES} triangles together")]
    TooManyProps,
    #[error("a project's models are limited to {MAX_MODEL_TRIANGLES} triangles together")]
    TooManyModels,
    #[error("this is past the limit of {MAX_PRESETS} presets")]
    TooManyPresets,
    #[error("the painting is at its limit of {} minutes of strokes; clear it to paint more", MAX_PAINTED_DABS / 3600)]
    TooMuchPaint,
    #[error("the scene has no rooms")]
    NoRooms,
    #[error("rooms are numbered 1 to {}, and have 1 to {MAX_PLANS} plans of at most {MAX_PLAN_LINES} lines within {} by {} metres", ROOM_NUMBERS.end(), PLAN_SIZE.x, PLAN_SIZE.y)]
    BadRooms,
    #[error(transparent)]
    BadSet(#[from] SetError),
}

impl Command {
    /// A command that is refused changes nothing.
    pub fn apply(self, document: &mut Document) -> Result<(), CommandError> {
        let may_add_models = match &self {
            Command::Arrange(set) => !Arc::ptr_eq(&set.assets, &document.set.assets),
            other => matches!(other, Command::SetTabModel(Some(_)) | Command::SetProps(_)),
        };
        let before = may_add_models.then(|| document.clone());
        self.apply_unchecked(document)?;
        // Otherwise it could be saved, and would not open again.
        if let Some(before) = before.filter(|_| document.model_triangles() > MAX_MODEL_TRIANGLES) {
            *document = before;
            return Err(CommandError::TooManyModels);
        }
        Ok(())
    }

    /// Whether it changes the picture only by way of new pipelines.
    pub fn needs_compiling(&self) -> bool {
        match self {
            Command::Batch(commands) => commands.iter().all(Command::needs_compiling),
            _ => matches!(self, Self::Insert { .. } | Self::Move { .. } | Self::Enable { .. } | Self::Edit { .. }),
        }
    }

    fn apply_unchecked(self, document: &mut Document) -> Result<(), CommandError> {
        match self {
            Command::Insert { entry, .. } if document.index_of(&entry.id).is_ok() => {
                return Err(CommandError::AlreadyInStack(entry.id));
            }
            Command::Insert { entry, .. } if document.stack.len() == MAX_STACK => {
                return Err(CommandError::StackIsFull(entry.id));
            }
            Command::Insert { entry, index } => document.stack.insert(index.min(document.stack.len()), entry),
            Command::Remove { id } => _ = document.stack.remove(document.index_of(&id)?),
            Command::Move { id, index } => {
                let entry = document.stack.remove(document.index_of(&id)?);
                document.stack.insert(index.min(document.stack.len()), entry);
            }
            Command::Enable { id, is_enabled } => entry_mut(document, &id)?.is_enabled = is_enabled,
            Command::Edit { id, source } => entry_mut(document, &id)?.set_source(source),
            Command::SetValue { id, material, name, setting } => {
                entry_mut(document, &id)?.tuning.put(name, material, setting)
            }
            Command::Share { id, name } => {
                let tuning = &mut entry_mut(document, &id)?.tuning;
                for material in tuning.set_apart(&name).map(str::to_owned).collect::<Vec<_>>() {
                    tuning.put(name.clone(), Some(material), None);
                }
            }
            Command::AddImage { name, image, file } => {
                document.image_files.insert(name.clone(), file);
                document.images.insert(name, image);
            }
            Command::SetProps(props)
                if props.len() > MAX_PROPS
                    || props.iter().map(|prop| prop.model.triangles).sum::<usize>() > MAX_TRIANGLES =>
            {
                return Err(CommandError::TooManyProps);
            }
            Command::SetProps(props) if props.iter().all(|prop| is_sound(prop.placement)) => document.props = props,
            Command::Place { prop, placement } if is_sound(placement) => {
                let placed = document.props.iter_mut().find(|known| known.name == prop);
                placed.ok_or(CommandError::NoSuchProp(prop))?.placement = placement;
            }
            Command::SetProps(_) | Command::Place { .. } => return Err(CommandError::BadPlacement),
            Command::SetTabModel(model) => {
                let before = std::mem::replace(&mut document.tab_model, model).filter(|before| before.is_shown);
                // The sun moves to where the new subject shows best, unless someone has placed it. It keeps its colours.
                let [from, to] = [before.as_ref(), document.shown_model()]
                    .map(|model| model.map_or(document.scenery.sun, |model| model.sun));
                if (document.sun.azimuth, document.sun.elevation) == (from.azimuth, from.elevation) {
                    document.sun = Sun { azimuth: to.azimuth, elevation: to.elevation, ..document.sun };
                }
            }
            Command::Light(sun) => document.sun = sun,
            Command::Rate(rate) if HELD_RATES.contains(&rate) => document.rate = rate,
            Command::Rate(rate) => return Err(CommandError::BadRate(rate)),
            Command::BeginStroke(stroke) => {
                if let Some((name, last)) = stroke.carries.clone().zip(stroke.dabs.last()) {
                    document.adrift.insert(name, last.at.xz());
                }
                document.strokes = document.strokes.with(stroke);
            }
            Command::ExtendStroke(stroke) => {
                document.strokes = document.strokes.without_last();
                Command::BeginStroke(stroke).apply(document)?;
            }
            Command::SetStrokes(strokes) => (document.strokes, document.adrift) = (strokes, Default::default()),
            Command::SetOff(trigger) => document.set_off(trigger),
            Command::SetRooms(_) if document.rooms.is_none() => return Err(CommandError::NoRooms),
            Command::SetRooms(rooms) if !rooms.is_usable() => return Err(CommandError::BadRooms),
            Command::SetRooms(rooms) => document.rooms = document.rooms.as_ref().map(|before| rooms.after(before)),
            Command::Arrange(set) => {
                set.check(&document.set)?;
                document.set = set;
            }
            Command::Tune { id, shared } => entry_mut(document, &id)?.tuning.shared = shared,
            Command::Repaint { material, repaint } if repaint == Repaint::default() => {
                _ = document.repaints.remove(&material)
            }
            Command::Repaint { material, repaint } => _ = document.repaints.insert(material, repaint),
            Command::SetPresets(presets) if presets.len() > MAX_PRESETS => return Err(CommandError::TooManyPresets),
            Command::SetPresets(presets) => document.presets = presets,
            Command::Retitle(title) => document.title = title,
            Command::Batch(commands) => {
                let mut changed = document.clone();
                commands.into_iter().try_for_each(|command| command.apply(&mut changed))?;
                *document = changed;
            }
        }
        Ok(())
    }
}

fn is_sound(Placement { at, turn, size }: Placement) -> bool {
    at.length() <= 1e4 && turn.is_finite() && PROP_SIZES.contains(&size)
}

fn entry_mut<'a>(document: &'a mut Document, id: &str) -> Result<&'a mut Entry, CommandError> {
    let index = document.index_of(id)?;
    Ok(&mut document.stack[index])
}
