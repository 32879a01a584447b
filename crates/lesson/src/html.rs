//! Text, code and pictures as pieces of HTML.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use scumble_studio::geometry::Image;
use scumble_studio::shader::assist::highlights;

/// Safe between tags, and in a quoted attribute.
pub fn escaped(text: &str) -> String {
    let mut html = String::new();
    _ = pulldown_cmark_escape::escape_html(&mut html, text);
    html
}

/// WGSL with the classes that the editor gives it.
pub fn highlighted(code: &str) -> String {
    let (mut html, mut copied) = (String::new(), 0);
    for (span, class) in highlights(code) {
        let (before, inside) = (escaped(&code[copied..span.start]), escaped(&code[span.clone()]));
        html += &format!("{before}<span class=\"wgsl-{class}\">{inside}</span>");
        copied = span.end;
    }
    html + &escaped(&code[copied..])
}

/// An address that holds the picture itself.
pub fn png_address(picture: &Image) -> String {
    format!("data:image/png;base64,{}", STANDARD.encode(picture.encode_png().unwrap_or_default()))
}
