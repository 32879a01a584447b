//! Text, code and pictures as pieces of HTML.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use scumble_studio::geometry::Image;
use scumble_studio::shader::assist::highlights;

use crate::Step;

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

/// The lines of a step's solution that its starter lacks, marked, with a little of what is round them.
pub fn solution_html(step: &Step) -> String {
    const CONTEXT: usize = 1;
    let [starter, solution]: [Vec<&str>; 2] =
        [&step.starter, &step.solution].map(|text| text.iter().flat_map(|text| text.lines()).collect());
    let is_new = |index: usize| !starter.contains(&solution[index]);
    let (Some(first), Some(last)) =
        ((0..solution.len()).find(|&at| is_new(at)), (0..solution.len()).rfind(|&at| is_new(at)))
    else {
        return format!("<pre><code>{}</code></pre>", highlighted(&solution.join("\n")));
    };
    let shown = first.saturating_sub(CONTEXT)..solution.len().min(last + 1 + CONTEXT);
    let indent = |line: &&str| line.find(|c| c != ' ');
    let margin = solution[shown.clone()].iter().filter_map(indent).min().unwrap_or(0);
    let line = |index: usize| {
        let code = highlighted(solution[index].get(margin..).unwrap_or_default());
        if is_new(index) { format!("<ins>{code}\n</ins>") } else { format!("{code}\n") }
    };
    format!("<pre><code>{}</code></pre>", shown.map(line).collect::<String>())
}
