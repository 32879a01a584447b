//! The arithmetic of a slider, and how its number is shown.

use scumble_shader::{Control, Param, Scalar};

/// The stops on a logarithmic slider.
const LOG_STOPS: f64 = 200.0;

/// A slider's track, as an `<input type="range">` takes it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Slider {
    pub min: f64,
    pub max: f64,
    pub step: f64,
    /// For a logarithmic slider, the values at the two ends of the track. Otherwise the track is the value.
    logarithmic: Option<(f64, f64)>,
    /// What values are rounded to, if the file or the field's type says.
    grain: Option<f64>,
}

impl Slider {
    pub fn of(param: &Param) -> Option<Self> {
        let Control::Slider { min, max, logarithmic } = param.control else { return None };
        let grain = param.step.or((param.scalar != Scalar::F32).then_some(1.0));
        Some(if logarithmic {
            Self { min: 0.0, max: LOG_STOPS, step: 1.0, logarithmic: Some((min, max)), grain }
        } else {
            let step = grain.unwrap_or_else(|| significant(10_f64.powf(((max - min) / 99.0).log10().floor()), 1));
            Self { min, max, step, logarithmic: None, grain }
        })
    }

    pub fn position_of(&self, value: f64) -> f64 {
        self.logarithmic.map_or(value, |(low, high)| (value / low).ln() / (high / low).ln() * LOG_STOPS)
    }

    pub fn value_at(&self, position: f64) -> f64 {
        let Some((low, high)) = self.logarithmic else { return significant(position, 10).clamp(self.min, self.max) };
        let value = low * (high / low).powf(position / LOG_STOPS);
        self.grain
            .map_or(significant(value, 3), |grain| significant((value / grain).round() * grain, 10))
            .clamp(low, high)
    }

    /// How much of the track lies before a value, from 0 to 1.
    pub fn share(&self, value: f64) -> f64 {
        (self.position_of(value) - self.min) / (self.max - self.min)
    }

    /// A number as its box shows it: without the tail of digits that arithmetic leaves.
    pub fn show(value: f64) -> String {
        significant(value, 10).to_string()
    }
}

/// Rounds to a number of significant digits.
pub fn significant(value: f64, digits: usize) -> f64 {
    format!("{value:.*e}", digits - 1).parse().unwrap_or(value)
}
