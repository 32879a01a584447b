//! A lesson as one page of HTML, for printing.

use scumble_studio::Result;
use scumble_studio::scene::{Document, Source};

use crate::{Lesson, Marker, Step, escaped, highlighted};

const STYLE: &str = include_str!("../../../static/styles/paper.css");

/// Each coding step has its target and its starter's hooks. Hints come last, and solutions are left out.
pub async fn handout(
    marker: &mut Marker,
    lesson: &Lesson,
    scene: &Document,
    check: &dyn Fn(&str) -> Source,
) -> Result<String> {
    let (mut steps, mut hints) = (String::new(), String::new());
    for (index, step) in lesson.steps.iter().enumerate() {
        let heading = format!("{}. {}", index + 1, escaped(&step.title));
        steps += &format!("<section><h2>{heading}</h2>\n");
        if step.solution.is_some() {
            let target = marker.target(&lesson.exercise(index, scene, check)?, 0).await?;
            let (source, settings) = (target.data_url(), escaped(&step.checks[0].in_words()));
            steps += &format!("<figure><img src=\"{source}\" alt=\"The target\">");
            steps += &format!("<figcaption>The target, with {settings}</figcaption></figure>\n");
        }
        steps += &step.body;
        if let Some(starter) = step.starter.as_deref().filter(|_| step.solution.is_some()) {
            let hooks = highlighted(from_first_function(starter));
            steps += &format!("<h3>You start from</h3>\n<pre><code>{hooks}</code></pre>");
        }
        steps += "</section>\n";
        if !step.hints.is_empty() {
            let items: String = step.hints.iter().map(|hint| format!("<li>{hint}</li>")).collect();
            hints += &format!("<h3>{heading}</h3>\n<ol>{items}</ol>\n");
        }
    }
    let (title, summary) = (escaped(&lesson.title), escaped(&lesson.summary));
    let credit = lesson.credit.as_deref().map(|credit| format!(" After {}.", escaped(credit))).unwrap_or_default();
    let hints =
        if hints.is_empty() { hints } else { format!("<section class=\"hints\"><h2>Hints</h2>\n{hints}</section>") };
    let body = format!("<header><h1>{title}</h1><p>{summary}{credit}</p></header>\n<main>{steps}{hints}</main>");
    Ok(paper(&lesson.title, "handout", &body.replace(" role=\"button\" tabindex=\"0\"", "")))
}

/// The code from its first function on, with the comment above that function.
fn from_first_function(code: &str) -> &str {
    let start = code.find("\nfn ").map_or(0, |function| code[..=function].rfind("\n\n").unwrap_or(function));
    code[start..].trim()
}

/// A whole page that needs no other file, and may fetch and run nothing.
pub fn paper(title: &str, class: &str, body: &str) -> String {
    let title = escaped(title);
    let policy = "default-src 'none'; img-src data:; style-src 'unsafe-inline'";
    format!(
        r#"<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="{policy}">
<title>{title}</title>
<style>
{STYLE}</style>
<body class="{class}">
{body}
</body>
</html>
"#
    )
}

/// The lines of a step's solution that its starter lacks, marked, with a little of what is round them.
pub fn solution_html(step: &Step) -> String {
    const CONTEXT: usize = 1;
    let [starter, solution]: [Vec<&str>; 2] =
        [&step.starter, &step.solution].map(|text| text.iter().flat_map(|text| text.lines()).collect());
    let is_new = |index: usize| !starter.contains(&solution[index]);
    let new_lines = || (0..solution.len()).filter(|&index| is_new(index));
    let (Some(first), Some(last)) = (new_lines().next(), new_lines().next_back()) else {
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
