//! Colours as people type them.

/// Parses `#rgb`, `#rrggbb` or `#rrggbbaa` into sRGB components from 0 to 1, and alpha.
pub fn parse_hex(text: &str) -> Option<[f64; 4]> {
    let digits = text.trim().strip_prefix('#')?.chars().map(|digit| digit.to_digit(16));
    let digits: Vec<u32> = digits.collect::<Option<_>>()?;
    let bytes: Vec<u32> = match digits.len() {
        3 => digits.iter().map(|digit| digit * 17).collect(),
        6 | 8 => digits.chunks(2).map(|pair| pair[0] * 16 + pair[1]).collect(),
        _ => return None,
    };
    Some(std::array::from_fn(|index| bytes.get(index).map_or(1.0, |&byte| f64::from(byte) / 255.0)))
}

/// Writes sRGB components as `#rrggbb`, or `#rrggbbaa` when there are four.
pub fn format_hex(components: &[f64]) -> String {
    let digits = components.iter().map(|component| format!("{:02x}", (component * 255.0).round() as u8));
    format!("#{}", digits.collect::<String>())
}

pub fn linear_from_srgb(component: f64) -> f64 {
    if component <= 0.04045 { component / 12.92 } else { ((component + 0.055) / 1.055).powf(2.4) }
}

pub fn srgb_from_linear(component: f64) -> f64 {
    if component <= 0.003_130_8 { component * 12.92 } else { 1.055 * component.powf(1.0 / 2.4) - 0.055 }
}
