//! The numbers, vectors and colours of `scumble.toml`, each of which checks itself as it is read.

use glam::{DVec3, EulerRot, Quat, Vec3};
use scumble_shader::{linear_from_srgb, parse_hex, srgb_from_linear};
use serde::Deserialize;

/// TOML allows `nan` and `inf`; a scene does not.
#[derive(Clone, Copy, Default, Deserialize)]
#[serde(try_from = "f32")]
pub struct Number(pub f32);

impl TryFrom<f32> for Number {
    type Error = &'static str;

    fn try_from(number: f32) -> Result<Self, Self::Error> {
        if number.abs() <= 1e6 { Ok(Self(number)) } else { Err("expected a number between -1000000 and 1000000") }
    }
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(try_from = "f32")]
pub struct Share(pub f32);

impl TryFrom<f32> for Share {
    type Error = &'static str;

    fn try_from(number: f32) -> Result<Self, Self::Error> {
        if (0.0..=1.0).contains(&number) { Ok(Self(number)) } else { Err("expected a number from 0 to 1") }
    }
}

#[derive(Clone, Copy, Default, Deserialize)]
pub struct Triple([Number; 3]);

impl Triple {
    pub fn vector(self) -> Vec3 {
        self.0.map(|number| number.0).into()
    }

    /// Degrees about Z, then X, then Y.
    pub fn rotation(self) -> Quat {
        let angles = self.vector().map(f32::to_radians);
        Quat::from_euler(EulerRot::YXZ, angles.y, angles.x, angles.z)
    }
}

#[derive(Clone, Copy, Deserialize)]
#[serde(untagged, expecting = "expected one number, or three")]
pub enum Scale {
    Even(Number),
    ByAxis(Triple),
}

impl Default for Scale {
    fn default() -> Self {
        Self::Even(Number(1.0))
    }
}

impl Scale {
    pub fn vector(self) -> Vec3 {
        match self {
            Scale::Even(factor) => Vec3::splat(factor.0),
            Scale::ByAxis(factors) => factors.vector(),
        }
    }
}

/// Written as sRGB hex, held as linear light.
#[derive(Clone, Copy, Default, Deserialize)]
#[serde(try_from = "String")]
pub struct Color(pub Vec3);

impl TryFrom<String> for Color {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        Ok(Self(srgb(&text)?.map(linear_from_srgb).as_vec3()))
    }
}

impl Color {
    pub fn bytes(self) -> [u8; 3] {
        self.0.to_array().map(|component| (255.0 * srgb_from_linear(component.into())).round() as u8)
    }
}

pub fn srgb(text: &str) -> Result<DVec3, String> {
    let color = parse_hex(text).ok_or_else(|| format!("expected a colour like \"#ffe8d0\", not \"{text}\""))?;
    Ok(DVec3::from_slice(&color))
}
