//! The prelude's reference page, from the comments that completion and hover show.

use crate::label_for;
use crate::syntax::{PRELUDE_FILES, Sort, Symbol, Syntax};

const INTRODUCTION: &str = "# The prelude

Every [technique](techniques.md) can use these. A name of your own hides the prelude's. This page is made from the doc
comments in [`shaders/prelude/`](../shaders/prelude) by `cargo run -- reference > docs/prelude.md`.
";

/// As Markdown.
pub fn prelude_reference() -> String {
    let mut page = INTRODUCTION.to_owned();
    for (name, text) in PRELUDE_FILES {
        let file = Syntax::new(text);
        let row = |symbol: &Symbol| {
            format!("| `{}` | {} |\n", file.signature(symbol).trim_start_matches("fn "), file.doc(symbol))
        };
        let public = file.symbols.iter().filter(|symbol| symbol.owner.is_none() && !symbol.is_private());
        let (structs, others): (Vec<&Symbol>, Vec<&Symbol>) = public.partition(|symbol| symbol.sort == Sort::Struct);
        page += &format!("\n## {}\n", label_for(name));
        if !others.is_empty() {
            page += "\n| Name | What it gives |\n| --- | --- |\n";
            page.extend(others.into_iter().map(row));
        }
        for found in structs {
            page +=
                &format!("\n### {}\n\n{}\n\n| Field | What it holds |\n| --- | --- |\n", found.name, file.doc(found));
            page.extend(file.parts_of(found).map(row));
        }
    }
    page
}
