//! Writes one WGSL module from the prelude, techniques and glue, and remembers where each byte came from.

use std::ops::Range;

use super::prelude::Written;
use crate::Technique;
use crate::technique::limits::LOOP_BUDGET;
use crate::technique::outline::{FIELD_PREFIX, OWN_PREFIX};

macro_rules! wgsl {
    ($($path:literal),*) => { concat!($(include_str!(concat!("../../../../shaders/", $path, ".wgsl")), "\n"),*) };
}

pub const SCENE_TEMPLATE: &str = wgsl!("templates/copy", "templates/scene", "templates/lighting");
pub const DRAW_TEMPLATE: &str = wgsl!("templates/instance", "templates/draw", "templates/lighting");
pub const CULL_TEMPLATE: &str = wgsl!("templates/instance", "templates/cull");
pub const SIMULATE_TEMPLATE: &str = wgsl!("templates/cover", "templates/simulate");
pub const SCREEN_TEMPLATE: &str = wgsl!("templates/cover", "templates/screen");
pub const TRIAL_TEMPLATE: &str = wgsl!("templates/cover", "templates/trial");
pub const PROBE_TEMPLATE: &str = wgsl!("templates/probe");
pub const HOST: &str = wgsl!("export/host");
pub const THREE_HOST: &str = wgsl!("export/three", "templates/copy", "templates/scene");
pub const LIGHTING_TEMPLATE: &str = wgsl!("templates/lighting");
/// Marks where two pictures differ. It needs a constant `ENGINE_SAME_WITHIN`.
pub const DIFFERENCE_PASS: &str = wgsl!("templates/cover", "templates/difference");
/// The passes that hold no technique.
pub const FIXED_PASSES: &str = wgsl!("prelude/frame", "prelude/color", "templates/cover", "templates/fixed");
/// Draws ghosts, and the picking and zones views.
pub const GUIDE_PASSES: &str = wgsl!("prelude/frame", "templates/copy", "templates/guides");
/// Shows and reads back what a probe or the pixel inspector looks at.
pub const INSPECTION_PASSES: &str = wgsl!("prelude/frame", "prelude/color", "templates/cover", "templates/inspect");

/// Sampling inside a per-pixel branch is everyday shader code, which Chromium would otherwise refuse.
const DIRECTIVES: &str = "diagnostic(off, derivative_uniformity);\n\n";

/// A run of the module that came from one technique.
#[derive(Clone, Debug, PartialEq)]
struct Origin {
    output: Range<usize>,
    member: usize,
    /// As long as `output` where it was copied; otherwise what the generated text stands for.
    source: Range<usize>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Module {
    pub text: String,
    origins: Vec<Origin>,
    prefixes: Vec<String>,
    prelude: Written,
}

impl Module {
    pub fn new() -> Self {
        Self { text: DIRECTIVES.to_owned(), origins: Vec::new(), prefixes: Vec::new(), prelude: Written::default() }
    }

    pub fn push(&mut self, text: &str) {
        self.text.push_str(text);
    }

    /// Appends what the text so far needs of the prelude, and does not have.
    pub fn push_prelude(&mut self) {
        let needed = self.prelude.complete(&self.text);
        self.push(&format!("// ==== Prelude ====\n\n{needed}"));
    }

    /// What the guards on loops call.
    pub fn push_budget(&mut self) {
        self.push(&format!("const engine_loop_budget = {LOOP_BUDGET}u;\n\n{}", wgsl!("templates/budget")));
    }

    /// Appends text whose errors belong at `source` in a member's file.
    pub fn push_for(&mut self, member: usize, source: Range<usize>, text: &str) {
        self.origins.push(Origin { output: self.text.len()..self.text.len() + text.len(), member, source });
        self.push(text);
    }

    /// Appends a technique as the next member, with its top-level names prefixed.
    pub fn push_technique(&mut self, id: &str, technique: &Technique) {
        let member = self.prefixes.len();
        let prefix = self.unused_prefix(id);
        self.push(&format!("// ==== {} ====\n\n", prefix.trim_end_matches('_')));
        let code = &technique.outline.code;
        let mut additions = technique.additions();
        additions.iter_mut().for_each(|(_, added)| *added = added.replace(OWN_PREFIX, &prefix));
        self.push_with_additions(code, &additions);
        // The semicolon stops a half-written declaration from running on into the next file.
        let is_finished = code.trim_end().ends_with(['}', ';']);
        self.push_for(member, code.len()..code.len(), if is_finished { "\n\n" } else { "\n;\n\n" });
        self.push(&technique.helpers.replace(OWN_PREFIX, &prefix));
        self.prefixes.push(prefix);
    }

    /// Appends the next member's code.
    fn push_with_additions(&mut self, code: &str, additions: &[(usize, String)]) {
        let member = self.prefixes.len();
        let mut copied = 0;
        for (start, added) in additions {
            self.push_for(member, copied..*start, &code[copied..*start]);
            self.push_for(member, *start..*start, added);
            copied = *start;
        }
        self.push_for(member, copied..code.len(), &code[copied..code.len()]);
    }

    /// Ids are file names, so they may hold anything. Only ASCII letters and digits reach the code.
    fn unused_prefix(&self, id: &str) -> String {
        let words = id.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
        let mut stem = words.collect::<Vec<_>>().join("_");
        if !stem.starts_with(|c: char| c.is_ascii_alphabetic()) {
            stem.insert(0, 't');
        }
        while self.prefixes.contains(&format!("{stem}__")) || format!("{stem}__") == FIELD_PREFIX {
            stem.push('x');
        }
        format!("{stem}__")
    }

    pub fn prefix(&self, member: usize) -> &str {
        &self.prefixes[member]
    }

    /// The member and the bytes of its file that a span of the module came from.
    pub fn locate(&self, span: Range<usize>) -> Option<(usize, Range<usize>)> {
        let origin_of = |offset: usize| self.origins.iter().find(|origin| origin.output.contains(&offset));
        let within = |origin: &Origin, offset: usize| {
            (origin.output.len() == origin.source.len()).then(|| origin.source.start + offset - origin.output.start)
        };
        let first = origin_of(span.start)?;
        let last = origin_of(span.end.saturating_sub(1)).filter(|last| last.member == first.member);
        let start = within(first, span.start).unwrap_or(first.source.start);
        let end = last.map_or(first.source.end, |last| within(last, span.end).unwrap_or(last.source.end));
        Some((first.member, start..end.max(start)))
    }

    /// Takes the prefixes out of a compiler's message.
    pub fn plain_names(&self, message: &str) -> String {
        let mut prefixes: Vec<&str> = self.prefixes.iter().map(String::as_str).chain([FIELD_PREFIX]).collect();
        prefixes.sort_by_key(|prefix| std::cmp::Reverse(prefix.len()));
        prefixes.into_iter().fold(message.to_owned(), |message, prefix| message.replace(prefix, ""))
    }
}
