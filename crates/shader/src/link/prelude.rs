//! Chooses as much of the prelude as a module needs. Compilers take longer over the rest than over a technique.

use std::collections::HashSet;
use std::sync::LazyLock;

use crate::syntax::{PRELUDE, PRELUDE_TEXT, Sort};

/// A declaration, with the comments above it.
struct Piece {
    text: &'static str,
    /// Structs and bindings have none, and are always written.
    function: Option<&'static str>,
    calls: Vec<&'static str>,
}

static PIECES: LazyLock<Vec<Piece>> = LazyLock::new(|| {
    let mut start = 0;
    let pieces = PRELUDE.declarations().into_iter().map(|(run, symbol)| {
        let end = PRELUDE.span(run.clone()).end;
        Piece {
            text: &PRELUDE_TEXT[std::mem::replace(&mut start, end)..end],
            function: (symbol.sort == Sort::Function).then_some(symbol.name),
            calls: run.filter(|&index| PRELUDE.at(index + 1) == "(").map(|index| PRELUDE.at(index)).collect(),
        }
    });
    pieces.collect()
});

/// The pieces that a module has already, by their places.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Written(HashSet<usize>);

impl Written {
    /// What `code` names and lacks, and what that calls in turn. Any word counts, so it may be more than is needed.
    pub fn complete(&mut self, code: &str) -> String {
        let mut named: HashSet<&str> = code.split(|c: char| !c.is_ascii_alphanumeric() && c != '_').collect();
        let mut added = Vec::new();
        loop {
            let before = added.len();
            for (place, piece) in PIECES.iter().enumerate().rev() {
                if piece.function.is_none_or(|name| named.contains(name)) && self.0.insert(place) {
                    named.extend(&piece.calls);
                    added.push(place);
                }
            }
            if added.len() == before {
                let wanted = PIECES.iter().enumerate().filter(|(place, _)| added.contains(place));
                return wanted.map(|(_, piece)| piece.text).chain(["\n\n"]).collect();
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use naga::valid::{Capabilities, ValidationFlags, Validator};

    use super::*;

    fn functions_in(text: &str) -> Vec<String> {
        let module = naga::front::wgsl::parse_str(text).unwrap();
        Validator::new(ValidationFlags::all(), Capabilities::empty()).validate(&module).unwrap();
        module.functions.iter().filter_map(|(_, function)| function.name.clone()).collect()
    }

    #[test]
    fn every_function_comes_with_all_that_it_calls() {
        for name in functions_in(PRELUDE_TEXT) {
            assert!(functions_in(&Written::default().complete(&format!("-{name}("))).contains(&name), "{name}");
        }
    }

    #[test]
    fn nothing_else_comes_and_nothing_twice() {
        let mut written = Written::default();
        let first = written.complete("my_simplex(hash3(1u))");
        assert_eq!(functions_in(&first), ["engine_scramble", "engine_random", "hash3"]);
        let both = first + &written.complete("hash3_at(hash3(1u))");
        assert_eq!(functions_in(&both), ["engine_scramble", "engine_random", "hash3", "hash3_at"]);
    }
}
