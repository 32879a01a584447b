//! Looking at what the GPU really holds: a variable of a hook, or a pixel of any buffer.

use std::sync::Arc;

use glam::Vec2;
use scumble_render::{GpuError, Inspection, Reading, View};
use scumble_scene::Document;
use scumble_shader::{Element, Probe, Technique, format_hex, srgb_from_linear};

use crate::Studio;

pub(crate) struct Probing {
    id: String,
    probe: Probe,
    /// The version that the probe was last put into, and the result if it still has that variable.
    made: Option<(Arc<Technique>, Option<Arc<Technique>>)>,
    has_range: bool,
}

impl Probing {
    fn technique(&self) -> Option<&Arc<Technique>> {
        self.made.as_ref()?.1.as_ref()
    }

    pub fn put_into(&self, document: &mut Document) {
        for (entry, probed) in document.stack.iter_mut().filter(|entry| entry.id == self.id).zip(self.technique()) {
            entry.last_good = Some(probed.clone());
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct ProbeState {
    pub id: String,
    pub probe: Probe,
    pub type_name: String,
    /// What `probe.part` may be.
    pub parts: Vec<String>,
    /// Why it shows nothing.
    pub problem: Option<&'static str>,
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

impl Studio {
    /// Draws a variable of a technique over the scene, or with `None` the picture again.
    pub fn probe(&mut self, probe: Option<(&str, Probe)>) {
        self.probing = probe.map(|(id, probe)| Probing { id: id.to_owned(), probe, made: None, has_range: false });
        if self.probing.is_some() {
            (self.view, self.field_view) = (View::Final, None);
        }
        self.refresh_probe();
        self.touch();
    }

    /// The probe follows its variable through edits, and ends with its technique.
    pub(crate) fn refresh_probe(&mut self) {
        let document = self.history.document();
        self.probing.take_if(|probing| document.entry(&probing.id).is_err());
        let Some(probing) = &mut self.probing else { return };
        let latest = document.entry(&probing.id).ok().and_then(|entry| entry.last_good.as_ref());
        if let Some(latest) =
            latest.filter(|latest| probing.made.as_ref().is_none_or(|(made_from, _)| !Arc::ptr_eq(made_from, latest)))
        {
            probing.made = Some((latest.clone(), latest.with_probe(&probing.probe).map(Arc::new)));
        }
    }

    pub fn probe_state(&self) -> Option<ProbeState> {
        let probing = self.probing.as_ref()?;
        let probed = probing.technique().and_then(|technique| technique.probed.as_ref());
        let problem = match probed {
            None => Some("The code that is running has no such variable."),
            Some(_) if !self.document().entry(&probing.id).ok()?.is_enabled => Some("Its technique is switched off."),
            Some(_) => None,
        };
        Some(ProbeState {
            id: probing.id.clone(),
            probe: Probe {
                part: probed.map(|probed| probed.part.clone()).unwrap_or_default(),
                ..probing.probe.clone()
            },
            type_name: probed.map(|probed| probed.type_name()).unwrap_or_default(),
            parts: probed.map(|probed| probed.parts.clone()).unwrap_or_default(),
            problem,
        })
    }

    /// Once for each new probe, as soon as a frame has drawn it: a range that suits its values.
    pub fn fitting_range(&mut self) -> Option<impl Future<Output = Result<f32, GpuError>> + use<>> {
        self.probing.as_ref().filter(|probing| !probing.has_range && self.is_built())?;
        let samples = self.renderer.sample_probe()?;
        self.probing.iter_mut().for_each(|probing| probing.has_range = true);
        Some(async move { Ok(range_for(samples.await?)) })
    }

    pub fn inspection(&self) -> Inspection {
        self.inspection
    }

    pub fn inspect(&mut self, inspection: Inspection) {
        self.inspection = inspection;
        self.touch();
    }

    /// What the last frame holds at a point, from (0, 0) at the top left to (1, 1), if it was inspected or probed.
    pub fn read_at(&mut self, uv: Vec2) -> Option<impl Future<Output = Result<Readout, GpuError>> + use<>> {
        let field =
            self.field_view.as_ref().and_then(|view| self.field_specs().filter(|spec| spec.name == view.field).last());
        let legend = Legend {
            view: self.view,
            eye_distance: self.document().camera.distance,
            channels: field.map(|field| field.channels.clone()).unwrap_or_default(),
            element: self
                .probing
                .as_ref()
                .and_then(Probing::technique)
                .and_then(|technique| Some(technique.probed.as_ref()?.element)),
        };
        let is_on_other_side = self.comparing().is_some_and(|(_, wipe)| uv.x < wipe);
        let renderer = self
            .comparison
            .as_mut()
            .filter(|_| is_on_other_side)
            .map_or(&mut self.renderer, |other| &mut other.renderer);
        let reading = renderer.read_at(uv)?;
        Some(async move { Ok(legend.explain(reading.await?)) })
    }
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
                let names = ["r", "g", "b", "a"]
                    .into_iter()
                    .enumerate()
                    .map(|(index, plain)| self.channels.get(index).map_or(plain, String::as_str));
                named(&names.collect::<Vec<_>>(), values)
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
    let rounded: f64 = format!("{value:.*e}", digits - 1).parse().unwrap_or(value);
    match rounded.abs() {
        f64::INFINITY => format!("{}infinity", if value < 0.0 { "-" } else { "" }),
        0.0 | 1e-4..1e7 => rounded.to_string(),
        _ => format!("{rounded:e}"),
    }
}
