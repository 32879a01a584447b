//! Small scenes with water or open ground, and reading their fields.

use glam::{Vec2, Vec3, Vec4, vec2};
use scumble_studio::Studio;
use scumble_studio::geometry::Image;
use scumble_studio::scene::{Area, Brush, Command, Stroke};

use crate::{Bench, scene};

/// Looks straight down from 20 metres on a square 10 metres wide, near enough for ripples to show.
pub const OVERHEAD: &str = "camera = { pitch = 90, distance = 20, lens = 28.0725 }";
pub const NOON: &str = "sun = { elevation = 90, azimuth = 0 }";

/// Water at height 0 over a floor 1 metre down, with walls at 6 metres from the middle. Fields span 16 metres.
pub fn pool(settings: &str, more_objects: &str) -> Studio {
    scene(&format!(
        r##"{settings}
        area.size = 16
        strokes = []
        materials.red = {{ light = "#ff0000", shadow = "#ff0000" }}
        materials.grey = {{ light = "#bcbcbc" }}
        objects = [
            {{ name = "floor", kind = "ground", material = "grey", at = [0, -1, 0], parts = [{{ shape.plane.size = 60 }}] }},
            {{ name = "water", kind = "water", edge_length = 0.25, parts = [{{ shape.extrude.outline.rectangle.size = [13, 13] }}] }},
            {{ name = "walls", kind = "scenery", at = [0, -1, 0], edge_length = 50, parts = [
                {{ shape.extrude = {{ outline.rectangle.size = [18, 18], holes = [{{ rectangle.size = [12, 12] }}], height = 1.3, bevel = 0 }} }},
            ] }},
            {more_objects}
        ]"##
    ))
}

/// Flat green ground with no strokes. Fields span 16 metres.
pub fn meadow(settings: &str, more_objects: &str) -> Studio {
    scene(&format!(
        r##"{settings}
        area.size = 16
        strokes = []
        materials.green = {{ light = "#00ff00", shadow = "#0000ff" }}
        materials.red = {{ light = "#ff0000", shadow = "#ff0000" }}
        materials.black = {{ light = "#000000", shadow = "#000000" }}
        objects = [{{ name = "ground", kind = "ground", material = "green", parts = [{{ shape.plane.size = 60 }}] }}, {more_objects}]"##
    ))
}

/// A field that holds a WGSL expression of `cell`, standing in for the technique that would make it.
pub fn fixed_field(name: &str, value: &str) -> String {
    format!("//! @field({name}, size = 256, replay = 1)\nfn simulate(cell: Cell) -> vec4f {{ return {value}; }}")
}

pub fn brush(radius: f32) -> Brush {
    Brush { radius, hardness: 0.5, strength: 1.0, channels: Vec3::ONE, erases: false }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Texels {
    pub values: Vec<Vec4>,
    pub side: usize,
    area: Area,
}

impl Texels {
    pub fn texel(&self, x: usize, z: usize) -> Vec4 {
        self.values[z * self.side + x]
    }

    /// Blended between the four texels round a point of the world.
    pub fn at(&self, x: f32, z: f32) -> Vec4 {
        let point = (vec2(x, z) - self.area.corner()) / self.area.size * self.side as f32 - 0.5;
        let (low, blend) = (point.as_usizevec2(), point.fract());
        let row = |z: usize| self.texel(low.x, z).lerp(self.texel(low.x + 1, z), blend.x);
        row(low.y).lerp(row(low.y + 1), blend.y)
    }

    pub fn sum(&self, channel: usize) -> f64 {
        self.values.iter().map(|value| f64::from(value[channel])).sum()
    }

    pub fn largest_gap(&self, other: &Texels) -> f32 {
        self.values.iter().zip(&other.values).map(|(a, b)| (*a - *b).abs().max_element()).fold(0.0, f32::max)
    }
}

pub trait World {
    /// Draws a frame, and reads a field back.
    fn field(&mut self, name: &str) -> Texels;
    /// Adds a stroke that starts with the next tick, and moves the clock to its end.
    fn stroke(&mut self, path: &[[f32; 2]], brush: Brush, ticks: u32) -> &mut Self;
    /// The pixel of a square picture at which a point of the world is seen.
    fn seen(&self, picture: &Image, point: Vec3) -> [u8; 4];
    /// Where that is, from 0 to 1.
    fn uv_of(&self, point: Vec3) -> Vec2;
}

impl World for Studio {
    fn field(&mut self, name: &str) -> Texels {
        self.shot(4);
        let values = pollster::block_on(self.viewport.read_field(name)).unwrap();
        Texels { side: values.len().isqrt(), values, area: self.session.scene().area }
    }

    fn stroke(&mut self, path: &[[f32; 2]], brush: Brush, ticks: u32) -> &mut Self {
        let path: Vec<Vec3> = path.iter().map(|&[x, z]| Vec3::new(x, 0.0, z)).collect();
        let last = self.session.clock.tick() + i64::from(ticks);
        self.session
            .apply(Command::BeginStroke(Stroke::along(&path, brush, self.session.clock.tick() + 1, ticks)))
            .unwrap();
        self.at(last as f64 / 60.0)
    }

    fn seen(&self, picture: &Image, point: Vec3) -> [u8; 4] {
        let pixel = (self.uv_of(point) * picture.width as f32).as_uvec2();
        picture.pixel(pixel.x, pixel.y)
    }

    fn uv_of(&self, point: Vec3) -> Vec2 {
        let clip = self.session.view().camera.clip_from_world(1.0).project_point3(point);
        vec2(clip.x, -clip.y) / 2.0 + 0.5
    }
}
