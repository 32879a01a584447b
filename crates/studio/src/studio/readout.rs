//! Reads back what the GPU holds at a pixel, and says what the numbers mean.

use glam::Vec2;
use scumble_shader::{Element, format_hex, srgb_from_linear};

use crate::controls::significant;
use crate::{GpuError, Reading, Studio, View};

impl Studio {
    /// Once for each new probe, as soon as a frame has drawn it: a range that suits its values.
    pub fn fitting_range(&mut self) -> Option<impl Future<Output = Result<f32, GpuError>> + use<>> {
        self.session.probing.as_ref().filter(|probing| !probing.has_range && self.is_built())?;
        let samples = self.viewport.renderer.sample_probe()?;
        self.session.probing.iter_mut().for_each(|probing| probing.has_range = true);
        Some(async move { Ok(range_for(samples.await?)) })
    }

    /// What the last frame holds at a point, from (0, 0) at the top left to (1, 1), if it was inspected or probed.
    pub fn read_at(&mut self, uv: Vec2) -> Option<impl Future<Output = Result<Readout, GpuError>> + use<>> {
        let session = &self.session;

        let legend = Legend {
            view: session.display.view,
            eye_distance: session.view().camera.distance,
            channels: session.shown_field().map(|field| field.channels.clone()).unwrap_or_default(),
            element: session.probing.as_ref().and_then(|probing| Some(probing.technique()?.probed.as_ref()?.element)),
        };
        let is_on_other_side = self.comparing().is_some_and(|(_, wipe)| uv.x < wipe);
        let other = self.comparison.as_mut().filter(|_| is_on_other_side);
        let reading = other.map_or(&mut self.viewport, |other| &mut other.viewport).renderer.read_at(uv)?;
        Some(async move { Ok(legend.explain(reading.await?)) })
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Readout {
    pub reading: Reading,
    /// Each a name and its value.
    pub lines: Vec<(String, String)>,
    /// As `#rrggbb`, for a colour.
    pub swatch: Option<String>,
    pub is_not_finite: bool,
}

/// 1 or 3 times a power of ten that covers nearly all the values. Shares and colours keep their plain 0 to 1.
fn range_for(mut values: Vec<f64>) -> f32 {
    values.retain(|value| value.is_normal());
    values.sort_by(|a, b| a.abs().total_cmp(&b.abs()));
    let large = values.get(values.len() * 95 / 100).map_or(1.0, |value| value.abs());
    let mut ranges =
        (-4..4).flat_map(|power| [1, 3].map(|digit| format!("{digit}e{power}").parse::<f32>().unwrap_or(1.0)));
    if (0.15..=1.5).contains(&large) { 1.0 } else { ranges.find(|range| f64::from(*range) >= large).unwrap_or(1e4) }
}

/// What the numbers of a reading stand for.
struct Legend {
    view: View,
    eye_distance: f32,
    channels: Vec<String>,
    element: Option<Element>,
}

impl Legend {
    fn explain(&self, reading: Reading) -> Readout {
        let named = |names: &[&str], values: &[f32]| {
            names.iter().zip(values).map(|(name, value)| ((*name).to_owned(), show(f64::from(*value), 4))).collect()
        };
        let mut swatch = None;
        let is_not_finite;
        let lines = match &reading {
            Reading::Probed(values) => {
                is_not_finite = values.iter().any(|value| !value.is_finite());
                let text = |value: &f64| match self.element {
                    Some(Element::Bool) => (*value != 0.0).to_string(),
                    Some(Element::I32 | Element::U32) => value.to_string(),
                    _ => show(*value, 6),
                };
                let names = if values.len() == 1 { &[""][..] } else { &["x", "y", "z", "w"] };
                names.iter().zip(values).map(|(name, value)| ((*name).to_owned(), text(value))).collect()
            }
            Reading::Texel(values) => {
                is_not_finite = values.iter().any(|value| !value.is_finite());
                let plain = ["r", "g", "b", "a"];
                named(&[0, 1, 2, 3].map(|index| self.channels.get(index).map_or(plain[index], String::as_str)), values)
            }
            Reading::Pixel { color, was_not_finite } => {
                is_not_finite = *was_not_finite && self.view != View::Shadow;
                match self.view {
                    View::Normals => named(&["x", "y", "z"], &color.map(|stored| 2.0 * stored - 1.0)),
                    View::Depth => named(&["metres"], &[2.0 * color[0] * self.eye_distance]),
                    View::Sunlight | View::Contact | View::Shadow => named(&[self.view.name()], color),
                    View::Final | View::Picking | View::Zones | View::Albedo | View::ShadowAlbedo => {
                        swatch =
                            Some(format_hex(&color.map(|linear| srgb_from_linear(f64::from(linear).clamp(0.0, 1.0)))));
                        named(&["r", "g", "b"], color)
                    }
                }
            }
        };
        Readout { reading, lines, swatch, is_not_finite }
    }
}

/// To a number of significant digits, with an exponent only where it is needed.
fn show(value: f64, digits: usize) -> String {
    let rounded = significant(value, digits);
    match rounded.abs() {
        f64::INFINITY => format!("{}infinity", if value < 0.0 { "-" } else { "" }),
        0.0 | 1e-4..1e7 => rounded.to_string(),
        _ => format!("{rounded:e}"),
    }
}
