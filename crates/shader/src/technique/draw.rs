//! The `@draw` directive: copies of a small mesh that a technique places itself.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::field::positive;
use super::limits::{MAX_INSTANCE_TRIANGLES, MAX_INSTANCES};
use crate::text::annotation::Annotation;
use crate::{Diagnostic, did_you_mean};

/// The meshes that `@draw` can name, each with its number of triangles.
pub const INSTANCE_MESHES: [(&str, u32); 5] =
    [("quad", 2), ("grid", 2048), ("ball", 224), ("blade", 5), ("flower", 16)];
const BLENDS: [(&str, Blend); 4] =
    [("lit", Blend::Lit), ("flat", Blend::Flat), ("over", Blend::Over), ("add", Blend::Add)];

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct DrawSpec {
    pub mesh: String,
    pub count: Count,
    /// The limit for this mesh.
    pub(crate) most: u32,
    pub blend: Blend,
    /// If the copies start scattered on the ground, how far each may stray, in metres.
    pub scatter: Option<f32>,
    /// The field that it draws into, in place of the picture.
    pub into: Option<String>,
    pub(crate) span: Range<usize>,
}

impl DrawSpec {
    /// Whether copies that the camera cannot see may be left out.
    pub fn is_culled(&self) -> bool {
        self.scatter.is_some() && self.into.is_none()
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Count {
    Fixed(u32),
    /// The name of a parameter.
    Param(String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Blend {
    Lit,
    Flat,
    Over,
    Add,
}

impl Blend {
    pub fn is_solid(self) -> bool {
        matches!(self, Blend::Lit | Blend::Flat)
    }
}

pub fn read_draw(directive: &Annotation) -> Result<DrawSpec, Diagnostic> {
    let (mesh, options) = directive.options("@draw(ball, count = 100)", &["count", "blend", "scatter", "into"])?;
    let Some((_, triangles)) = INSTANCE_MESHES.into_iter().find(|(name, _)| *name == mesh) else {
        let hint = did_you_mean(mesh, INSTANCE_MESHES.map(|(name, _)| name));
        return Err(directive.error(format!("no mesh is called `{mesh}`: {hint}")));
    };
    let most = MAX_INSTANCES.min(MAX_INSTANCE_TRIANGLES / triangles);
    let span = directive.span.clone();
    let mesh = mesh.to_owned();
    let mut draw = DrawSpec { mesh, count: Count::Fixed(1), most, blend: Blend::Lit, scatter: None, into: None, span };
    if options.iter().filter(|(key, _)| matches!(*key, "blend" | "into")).count() > 1 {
        return Err(directive.error("what is drawn into a field is always added, so it takes no `blend`"));
    }
    for (key, value) in options {
        match key {
            "count" if value.starts_with(char::is_alphabetic) => draw.count = Count::Param(value.to_owned()),
            "count" => draw.count = Count::Fixed(directive.whole_number(key, value, 0..=most)?),
            "scatter" => draw.scatter = Some(positive(directive, key, value)?),
            "into" => (draw.into, draw.blend) = (Some(value.to_owned()), Blend::Add),
            _ => {
                let hint = || did_you_mean(value, BLENDS.map(|(name, _)| name));
                let found = BLENDS.iter().find(|(name, _)| *name == value);
                draw.blend = found.ok_or_else(|| directive.error(format!("`{value}` is not a blend: {}", hint())))?.1;
            }
        }
    }
    Ok(draw)
}
