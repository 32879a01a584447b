//! Turns presses, drags and pinches on the picture into commands.

use glam::{Vec2, Vec3, Vec3Swizzles};
use scumble_scene::{Brush, Command, Held, Kind, TriggerSpot};

use crate::{Error, Studio, Tool};

/// A press that strays less than this many pixels is still a click.
const CLICK_SLOP: f32 = 5.0;
/// About a hand in the water.
const STIRRER: Brush = Brush { radius: 0.5, hardness: 0.5, strength: 1.0, channels: Vec3::ZERO, erases: false };

/// A pointer on the picture, in pixels from its top left.
#[derive(Clone, Copy, Debug)]
pub struct Pointer {
    pub id: i32,
    pub at: Vec2,
    pub picture_size: Vec2,
}

impl Pointer {
    pub fn uv(&self) -> Vec2 {
        self.at / self.picture_size
    }

    pub fn aspect(&self) -> f32 {
        self.picture_size.x / self.picture_size.y
    }
}

/// The pointers that are down, and what they took hold of.
#[derive(Default)]
pub struct Gesture {
    pointers: Vec<Pointer>,
    tool: Tool,
    prop: Option<usize>,
    is_drag: bool,
    /// The height that the pointer keeps to: that of the water that it stirs, or of its hold on a prop.
    level: Option<f32>,
    /// From where an added prop was taken hold of to its place.
    grip: Vec3,
}

impl Gesture {
    /// How far from the picture's middle the horizon is when placing the sun, in picture heights.
    pub const SKY_RADIUS: f32 = 0.42;

    pub fn press(&mut self, studio: &mut Studio, tool: Tool, pointer: Pointer) -> Result<(), Error> {
        self.pointers.retain(|down| down.id != pointer.id);
        self.pointers.push(pointer);
        self.is_drag = self.pointers.len() > 1;
        if self.is_drag {
            // The finger that is left after a pinch goes on looking around.
            (self.tool, self.prop) = (Tool::Orbit, None);
            studio.pen_up();
            return Ok(());
        }
        self.tool = tool;
        self.prop = if tool == Tool::Lift { studio.pick(pointer.uv(), pointer.aspect()) } else { None };
        match tool {
            // What asks to be clicked needs no change of tool.
            Tool::Stir if studio.trigger_at(pointer.uv(), pointer.aspect()).is_some() => {
                self.tool = Tool::Poke;
                Ok(())
            }
            Tool::Sun => place_sun(studio, pointer),
            Tool::Stir | Tool::Paint => self.begin_stroke(studio, pointer),
            Tool::Move => {
                self.take_prop(studio, pointer);
                Ok(())
            }
            _ => Ok(()),
        }
    }

    fn take_prop(&mut self, studio: &mut Studio, pointer: Pointer) {
        let Some((name, at)) = studio.prop_under(pointer.uv(), pointer.aspect()) else {
            return self.tool = Tool::Orbit;
        };
        studio.chosen_prop = Some(name);
        (self.level, self.grip) = (Some(at.y), studio.prop_in_hand().map_or(at, |prop| prop.placement.at) - at);
    }

    /// Where there is nothing to paint or stir, the drag orbits.
    fn begin_stroke(&mut self, studio: &mut Studio, pointer: Pointer) -> Result<(), Error> {
        let (stage, tool) = (studio.document().stage().clone(), std::mem::replace(&mut self.tool, Tool::Orbit));
        let Some(at) = studio.surface_at(pointer.uv(), pointer.aspect()) else { return Ok(()) };
        let is_wet = stage.survey().at(at.xz()).water_depth > 0.0;
        self.level = (tool == Tool::Stir && is_wet).then_some(at.y);
        if tool == Tool::Paint {
            studio.pen_down(at, studio.brush)?;
        } else if let Some(float) = float_at(studio, pointer, at) {
            studio.pen_down_on_float(float, at)?;
        } else if is_wet || !stage.has(Kind::Water) {
            studio.pen_down(at, STIRRER)?;
        } else {
            return Ok(());
        }
        self.tool = tool;
        Ok(())
    }

    /// Where the pointer is, at the level that it keeps to if there is one.
    fn target(&self, studio: &Studio, pointer: Pointer) -> Option<Vec3> {
        let ray = studio.ray_at(pointer.uv(), pointer.aspect());
        let on_water =
            |level: f32| Some((level - ray.origin.y) / ray.direction.y).filter(|far| (0.0..1e4).contains(far));
        match self.level {
            Some(level) => on_water(level).map(|distance| ray.at(distance)),
            None => studio.surface_at(pointer.uv(), pointer.aspect()),
        }
    }

    pub fn drag(&mut self, studio: &mut Studio, pointer: Pointer) -> Result<(), Error> {
        let Some(index) = self.pointers.iter().position(|down| down.id == pointer.id) else { return Ok(()) };
        let from = self.pointers[index].at;
        self.is_drag |= from.distance(pointer.at) > CLICK_SLOP;
        if !self.is_drag {
            return Ok(());
        }
        self.pointers[index] = pointer;
        let (moved, camera) = ((pointer.at - from) / pointer.picture_size.y, studio.document().camera);
        if let Some(other) = self.pointers.iter().find(|down| down.id != pointer.id) {
            let spread = other.at.distance(pointer.at).max(1.0) / other.at.distance(from).max(1.0);
            return studio.apply(Command::Look(studio.panned(camera.zoomed(spread), moved / 2.0, pointer.aspect())));
        }
        match (self.tool, self.prop) {
            (Tool::Sun, _) => place_sun(studio, pointer),
            (Tool::Stir | Tool::Paint, _) => {
                self.target(studio, pointer).into_iter().for_each(|at| studio.pen_to(at));
                Ok(())
            }
            (Tool::Move, _) => match self.target(studio, pointer).filter(|at| at.length() < camera.far()) {
                Some(at) => studio.place_prop(|placement| placement.at = (at + self.grip).with_y(placement.at.y)),
                None => Ok(()),
            },
            (Tool::Pan, _) => studio.apply(Command::Look(studio.panned(camera, moved, pointer.aspect()))),
            (_, Some(prop)) => studio.apply(Command::Hold(Some(holding(studio, prop, pointer).turned(moved, &camera)))),
            (_, None) => studio.apply(Command::Look(camera.orbited(moved))),
        }
    }

    /// Whether a pointer went down with a tool, and has not strayed.
    pub fn is_click_with(&self, tool: Tool) -> bool {
        self.tool == tool && !self.is_drag && !self.pointers.is_empty()
    }

    pub fn release(&mut self, studio: &mut Studio, pointer: Pointer) -> Result<(), Error> {
        let was_down = self.pointers.iter().any(|down| down.id == pointer.id);
        if was_down && !self.is_drag && self.tool == Tool::Lift {
            let held = studio.document().held.map(|held| held.object);
            let lifted = self.prop.filter(|&prop| Some(prop) != held);
            studio.apply(Command::Hold(lifted.map(|prop| holding(studio, prop, pointer))))?;
        }
        if was_down && self.is_click_with(Tool::Poke) {
            spot_at(studio, pointer).map_or(Ok(()), |spot| studio.poke(spot))?;
        }
        self.cancel(studio, pointer);
        Ok(())
    }

    /// Ends a press without it counting as a click.
    pub fn cancel(&mut self, studio: &mut Studio, pointer: Pointer) {
        self.pointers.retain(|down| down.id != pointer.id);
        studio.pen_up();
        studio.end_step();
    }

    /// What a short drag with a tool would do, for arrow keys. `by` is in picture heights.
    pub fn nudge(studio: &mut Studio, tool: Tool, by: Vec2) -> Result<(), Error> {
        let (camera, sun) = (studio.document().camera, studio.document().sun);
        if tool == Tool::Move {
            let step = glam::Quat::from_rotation_y(camera.yaw.to_radians()) * Vec3::new(by.x, 0.0, by.y);
            return studio.place_prop(|placement| placement.at += 0.25 * camera.distance * step);
        }
        studio.apply(match (tool, studio.document().held) {
            (Tool::Sun, _) => Command::Light(sun.placed_at(sun.spot(&camera) + by / Self::SKY_RADIUS, &camera)),
            (Tool::Pan, _) => Command::Look(studio.panned(camera, by, camera.aspect)),
            (Tool::Lift, Some(held)) => Command::Hold(Some(held.turned(by, &camera))),
            _ => Command::Look(camera.orbited(by)),
        })
    }

    /// Clicks the middle of the picture, for the keyboard.
    pub fn dab(studio: &mut Studio, tool: Tool) -> Result<(), Error> {
        let (mut gesture, pointer) =
            (Self::default(), Pointer { id: 0, at: Vec2::ONE, picture_size: Vec2::splat(2.0) });
        gesture.press(studio, tool, pointer)?;
        gesture.release(studio, pointer)
    }

    /// Lifts the prop after the one that is held; after the last, none.
    pub fn lift_next(studio: &mut Studio) -> Result<(), Error> {
        let document = studio.document();
        let objects = &document.stage().objects;
        let mut later = document.held.map_or(0, |held| held.object + 1)..objects.len();
        let next = later.find(|&index| objects[index].kind == Kind::Prop && !objects[index].meshes.is_empty());
        studio.apply(Command::Hold(next.map(|prop| Held::lifted_along(prop, Vec3::Y))))
    }
}

/// An object that asks to be clicked, or else the place just above whatever is there.
fn spot_at(studio: &Studio, pointer: Pointer) -> Option<TriggerSpot> {
    let point = || Some(TriggerSpot::Point(studio.surface_at(pointer.uv(), pointer.aspect())? + 0.5 * Vec3::Y));
    studio.trigger_at(pointer.uv(), pointer.aspect()).or_else(point)
}

/// The float under the pointer, counting the water inside a ring.
fn float_at(studio: &Studio, pointer: Pointer, on_water: Vec3) -> Option<usize> {
    let document = studio.document();
    let around = document.stage().objects.iter().position(|object| {
        object.kind == Kind::Float && (document.position_of(object) - on_water).xz().length() < object.radius()
    });
    around.or_else(|| studio.pick_kind(Kind::Float, pointer.uv(), pointer.aspect()))
}

/// The hold that a prop is in already, or a new one towards the pointer.
fn holding(studio: &Studio, prop: usize, pointer: Pointer) -> Held {
    let document = studio.document();
    let lifted = || Held::lifted_along(prop, -document.camera.ray(pointer.uv(), pointer.aspect()).direction);
    document.held.filter(|held| held.object == prop).unwrap_or_else(lifted)
}

fn place_sun(studio: &mut Studio, pointer: Pointer) -> Result<(), Error> {
    let spot = (pointer.at - pointer.picture_size / 2.0) / (Gesture::SKY_RADIUS * pointer.picture_size.min_element());
    studio.apply(Command::Light(studio.document().sun.placed_at(spot, &studio.document().camera)))
}
