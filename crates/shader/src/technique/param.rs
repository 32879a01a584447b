//! One field of `Params`: its control, the values it takes, and its bytes on the GPU.

use serde::{Deserialize, Serialize};

use crate::text::color::{format_hex, linear_from_srgb, parse_hex};
use crate::text::diagnostic::did_you_mean;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Scalar {
    #[default]
    F32,
    I32,
    U32,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Control {
    #[default]
    Number,
    Slider {
        min: f64,
        max: f64,
        logarithmic: bool,
    },
    Color,
    Toggle,
    Choice(Vec<String>),
}

/// What someone set. It outlives edits to the file, so it may stop fitting its field.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Value {
    /// One number for each component. Colours are sRGB, from 0 to 1.
    Numbers(Vec<f64>),
    /// By name, so that reordering the options does not change the choice.
    Choice(String),
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Param {
    pub name: String,
    pub tooltip: String,
    pub scalar: Scalar,
    pub control: Control,
    /// One number for each component.
    pub default: Vec<f64>,
    pub step: Option<f64>,
    pub unit: String,
    /// Bytes from the start of the struct.
    pub offset: u32,
}

impl Param {
    pub fn label(&self) -> String {
        label_for(&self.name)
    }

    /// The least and greatest value of each component, where the control has any.
    pub fn range(&self) -> Option<(f64, f64)> {
        match &self.control {
            Control::Number => None,
            Control::Slider { min, max, .. } => Some((*min, *max)),
            Control::Color | Control::Toggle => Some((0.0, 1.0)),
            Control::Choice(options) => Some((0.0, (options.len() - 1) as f64)),
        }
    }

    /// The components that `value` gives this field: the default where it is absent or no longer fits.
    pub fn resolve(&self, value: Option<&Value>) -> Vec<f64> {
        match (value, &self.control) {
            (Some(Value::Choice(name)), Control::Choice(options)) => {
                let index = options.iter().position(|option| option == name);
                index.map_or_else(|| self.default.clone(), |index| vec![index as f64])
            }
            (Some(Value::Numbers(numbers)), _) if numbers.len() == self.default.len() => {
                numbers.iter().map(|&number| self.fit(number)).collect()
            }
            _ => self.default.clone(),
        }
    }

    /// The nearest number that one component can hold.
    pub fn fit(&self, number: f64) -> f64 {
        let (min, max) = self.bounds();
        let is_whole = self.scalar != Scalar::F32 || matches!(self.control, Control::Toggle | Control::Choice(_));
        (if is_whole { number.round() } else { number }).max(min).min(max)
    }

    fn bounds(&self) -> (f64, f64) {
        self.range().unwrap_or(match self.scalar {
            Scalar::F32 => (f32::MIN.into(), f32::MAX.into()),
            Scalar::I32 => (i32::MIN.into(), i32::MAX.into()),
            Scalar::U32 => (0.0, u32::MAX.into()),
        })
    }

    /// Reads a value as it is typed in `@default`, a project, `--set` or the page.
    pub fn parse(&self, text: &str) -> Result<Value, String> {
        let text = text.trim();
        let count = self.default.len();
        let numbers = match &self.control {
            Control::Choice(options) => return parse_choice(text, options),
            Control::Toggle => match text.to_lowercase().as_str() {
                "true" | "on" | "1" | "1.0" => vec![1.0],
                "false" | "off" | "0" | "0.0" => vec![0.0],
                _ => return Err(format!("expected `true` or `false`, not `{text}`")),
            },
            Control::Color if text.starts_with('#') || !text.contains(',') => {
                let color = parse_hex(text).ok_or_else(|| format!("expected a colour like #ffe8d0, not `{text}`"))?;
                color[..count].to_vec()
            }
            _ => text.split(',').map(|part| self.parse_component(part)).collect::<Result<_, _>>()?,
        };
        match numbers[..] {
            _ if numbers.len() == count => Ok(Value::Numbers(numbers)),
            [number] => Ok(Value::Numbers(vec![number; count])),
            _ if count == 1 => Err(format!("expected one number, not `{text}`; decimals take a point, as in 0.5")),
            _ => Err(format!("expected {count} numbers, not {}", numbers.len())),
        }
    }

    /// Reads one number, with or without its unit.
    pub fn parse_component(&self, text: &str) -> Result<f64, String> {
        let text = text.trim();
        let number = parse_number(text).or_else(|error| parse_number(text.strip_suffix(&self.unit).ok_or(error)?))?;
        let (min, max) = self.bounds();
        if !(min..=max).contains(&number) {
            return Err(match self.range() {
                Some(_) => format!("{text} is outside the range {min} to {max}"),
                None => format!("{text} does not fit this field's type"),
            });
        }
        if self.scalar != Scalar::F32 && number.fract() != 0.0 {
            return Err(format!("expected a whole number, not {text}"));
        }
        Ok(number)
    }

    /// Writes components so that [`Param::parse`] reads them back.
    pub fn format(&self, components: &[f64]) -> String {
        match &self.control {
            Control::Color => format_hex(components),
            Control::Toggle => (components[0] != 0.0).to_string(),
            Control::Choice(options) => options[components[0] as usize].clone(),
            _ => components.iter().map(f64::to_string).collect::<Vec<_>>().join(", "),
        }
    }

    /// Writes resolved components into the bytes of the struct.
    pub fn write(&self, components: &[f64], bytes: &mut [u8]) {
        let words = bytes[self.offset as usize..].chunks_exact_mut(4);
        for (component, word) in self.delivered(components).into_iter().zip(words) {
            word.copy_from_slice(&match self.scalar {
                Scalar::F32 => (component as f32).to_le_bytes(),
                Scalar::I32 => (component as i32).to_le_bytes(),
                Scalar::U32 => (component as u32).to_le_bytes(),
            });
        }
    }

    /// The numbers that a hook gets, for which a colour is linear.
    pub fn delivered(&self, components: &[f64]) -> Vec<f64> {
        let is_srgb = |index: usize| self.control == Control::Color && index < 3;
        components.iter().enumerate().map(|(index, &c)| if is_srgb(index) { linear_from_srgb(c) } else { c }).collect()
    }
}

fn parse_choice(text: &str, options: &[String]) -> Result<Value, String> {
    let by_name = options.iter().find(|option| option.eq_ignore_ascii_case(text));
    let by_index =
        || text.parse::<f64>().ok().filter(|n| n.fract() == 0.0 && *n >= 0.0).and_then(|n| options.get(n as usize));
    let unknown = || format!("`{text}` is not an option: {}", did_you_mean(text, options.iter().map(String::as_str)));
    by_name.or_else(by_index).cloned().map(Value::Choice).ok_or_else(unknown)
}

/// Also takes a typographic minus, and WGSL's suffixes as in `2u`.
pub(crate) fn parse_number(text: &str) -> Result<f64, String> {
    let number = text.trim().replace('−', "-").trim_end_matches(['f', 'u', 'i']).parse::<f64>();
    number.ok().filter(|number| number.is_finite()).ok_or_else(|| format!("expected a number, not `{}`", text.trim()))
}

/// `minimum_black` becomes "Minimum black".
pub fn label_for(name: &str) -> String {
    let spaced = name.replace(['_', '-'], " ");
    let mut letters = spaced.trim().chars();
    letters.next().map_or(name.to_owned(), |first| first.to_uppercase().chain(letters).collect())
}
