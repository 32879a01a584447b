//! Text and code as pieces of HTML.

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
