//! A step's Markdown as HTML. Nothing that an author writes becomes markup of its own, or makes a request.

use std::ops::Range;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use pulldown_cmark::{CodeBlockKind, Event, HeadingLevel, Options, Parser, Tag, TagEnd, html};
use scumble_studio::scene::{Decoders, Files, has_extension};
use scumble_studio::shader::Diagnostic;

use crate::{Cues, escaped, highlighted};

/// Of all the images that one step shows.
const MAX_IMAGE_BYTES: usize = 8 << 20;
const IMAGE_TYPES: [(&[&str], &str); 5] =
    [(&["svg"], "svg+xml"), (&["png"], "png"), (&["jpg", "jpeg"], "jpeg"), (&["webp"], "webp"), (&["gif"], "gif")];

#[derive(Default)]
pub struct Prose {
    pub title: Option<String>,
    pub body: String,
    pub hints: Vec<String>,
    pub links: Vec<Cues>,
}

/// The first `#` heading is the title, and each `## Hint` starts a hint.
pub fn read(markdown: &str, files: &Files) -> Result<Prose, Diagnostic> {
    let mut events = Parser::new_ext(markdown, Options::ENABLE_TABLES).into_offset_iter();
    let mut prose = Prose::default();
    let mut sections = vec![Vec::new()];
    let mut room = MAX_IMAGE_BYTES;
    let is_on_the_web = |address: &str| address.starts_with("https://") || address.starts_with("http://");
    let is_comment = |html: &str| html.starts_with("<!--") && html.trim_end().ends_with("-->");
    while let Some((event, span)) = events.next() {
        let refuse = |cause: String| Diagnostic::new(span.clone(), cause);
        let markup = |text: String| Event::InlineHtml(text.into());
        let event = match event {
            Event::Start(Tag::Heading { level, .. }) => match words_until(&mut events, TagEnd::Heading(level)) {
                words if level == HeadingLevel::H1 && prose.title.is_none() => {
                    prose.title = Some(words);
                    continue;
                }
                words if words.to_lowercase().trim_end_matches(|c: char| !c.is_alphabetic()) == "hint" => {
                    sections.push(Vec::new());
                    continue;
                }
                words => markup(format!("<h3>{}</h3>", escaped(&words))),
            },
            Event::Start(Tag::CodeBlock(kind)) => {
                let code = words_until(&mut events, TagEnd::CodeBlock);
                let is_wgsl = !matches!(kind, CodeBlockKind::Fenced(name) if !matches!(&*name, "" | "wgsl"));
                markup(format!("<pre><code>{}</code></pre>", if is_wgsl { highlighted(&code) } else { escaped(&code) }))
            }
            Event::Start(Tag::Image { dest_url, .. }) => {
                let (source, words) = (image(&dest_url, files, &mut room), words_until(&mut events, TagEnd::Image));
                markup(format!("<img src=\"{}\" alt=\"{}\">", source.map_err(refuse)?, escaped(&words)))
            }
            Event::Start(Tag::Link { dest_url, .. }) if is_on_the_web(&dest_url) => {
                markup(format!("<a href=\"{}\" target=\"_blank\" rel=\"noreferrer\">", escaped(&dest_url)))
            }
            Event::Start(Tag::Link { dest_url, .. }) => {
                let preface = if Cues::are_in(&dest_url) { "" } else { "a link is a web address or cues, and " };
                let index = prose.links.len();
                prose.links.push(Cues::parse(&dest_url).map_err(|cause| refuse(format!("{preface}{cause}")))?);
                // A button cannot break across lines, as words must.
                markup(format!("<a class=\"cue\" role=\"button\" tabindex=\"0\" data-cues=\"{index}\">"))
            }
            Event::End(TagEnd::Link) => markup("</a>".to_owned()),
            Event::Html(text) | Event::InlineHtml(text) if is_comment(&text) => continue,
            Event::Html(text) | Event::InlineHtml(text) => Event::Text(text),
            other => other,
        };
        sections.last_mut().into_iter().for_each(|section| section.push(event.clone()));
    }
    let mut sections = sections.into_iter().map(|events| {
        let mut text = String::new();
        html::push_html(&mut text, events.into_iter());
        text
    });
    Ok(Prose { body: sections.next().unwrap_or_default(), hints: sections.collect(), ..prose })
}

fn words_until<'a>(events: &mut impl Iterator<Item = (Event<'a>, Range<usize>)>, end: TagEnd) -> String {
    let inside = events.map(|(event, _)| event).take_while(|event| *event != Event::End(end));
    let words = inside.filter_map(|event| match event {
        Event::Text(text) | Event::Code(text) | Event::InlineHtml(text) => Some(text.into_string()),
        Event::SoftBreak => Some(" ".to_owned()),
        _ => None,
    });
    words.collect()
}

/// In an `img`, even an SVG can neither run a script nor fetch anything.
fn image(name: &str, files: &Files, room: &mut usize) -> Result<String, String> {
    let read = Decoders::NONE.read_from(files);
    let bytes = read(name).or_else(|_| read(&name.replace("%20", " ")));
    let bytes = bytes.map_err(|_| format!("the lesson's folder has no `{name}`, and an image must be in it"))?;
    let known = IMAGE_TYPES.iter().find(|(extensions, _)| has_extension(name, extensions));
    let (_, kind) = known.ok_or_else(|| format!("`{name}` is not an SVG, PNG, JPEG, WebP or GIF"))?;
    let too_large = || format!("this step's images are past the limit of {} MiB", MAX_IMAGE_BYTES >> 20);
    *room = room.checked_sub(bytes.len()).ok_or_else(too_large)?;
    Ok(format!("data:image/{kind};base64,{}", STANDARD.encode(bytes)))
}
