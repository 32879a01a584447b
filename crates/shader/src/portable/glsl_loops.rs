//! Rewrites the GLSL loops that take derivatives, so that nothing jumps out of them.
//!
//! On Windows, WebGL2 runs on ANGLE. It gives 0 for a derivative, and the largest mip for a texture, inside any loop
//! that holds a `break`, `continue`, `return` or `discard`, and naga writes every loop with a `break`. ANGLE does not
//! mind one that leaves a `switch`. So each turn runs in a `switch`, and a variable says why the turn was left.

use std::collections::BTreeSet;

use crate::syntax::{Run, Syntax};
use crate::{Edit, apply_edits};

const DERIVATIVES: [&str; 5] = ["dFdx", "dFdy", "fwidth", "texture", "textureOffset"];
const DECLARATION: &str = " int scumble_jump = 0; /* Ends a turn: 0 break, 1 continue, 2 return, 3 discard. */";
/// FXC miscompiles a `switch` with only one case, so there is a second, which never runs.
const SWITCH: &str = "switch (scumble_jump) { case 1: break; default: {";
const PASS_ON: &str = " if (scumble_jump != 0) break;";

/// Takes the GLSL that naga or the translator writes, in which every loop and `switch` has braces.
pub fn with_unbroken_loops(glsl: &str) -> String {
    let syntax = Syntax::of_brackets(glsl);
    let mut derivatives = BTreeSet::from(DERIVATIVES);
    let mut edits = Vec::new();
    // GLSL declares a function before its callers.
    for open in syntax.outermost(0..syntax.code.len()).filter(|&at| syntax.at(at) == "{" && syntax.before(at) == ")") {
        let body = open..syntax.partner(open);
        let has_derivative = |run: Run| run.into_iter().any(|at| derivatives.contains(syntax.at(at)));
        if !has_derivative(body.clone()) {
            continue;
        }
        let name = syntax.partner(open - 1) - 1;
        let result = syntax.source(syntax.partner(name - 1) - usize::from(syntax.before(name) == "]")..name);
        let mut rewritten: Vec<Run> = Vec::new();
        for whole in body.filter_map(|keyword| loop_at(&syntax, keyword)) {
            let jumps = whole.clone().any(|at| matches!(syntax.at(at), "break" | "continue" | "return" | "discard"));
            if jumps && has_derivative(whole.clone()) && rewritten.last().is_none_or(|outer| outer.end <= whole.start) {
                rewritten.push(whole);
            }
        }
        if !rewritten.is_empty() {
            let kept = if result == "void" { String::new() } else { format!(" {result} scumble_result;") };
            edits.push(after(&syntax, open, &format!("{DECLARATION}{kept}")));
        }
        rewritten.into_iter().for_each(|whole| rewrite(&syntax, whole, result, &mut edits));
        derivatives.insert(syntax.at(name));
    }
    apply_edits(glsl, &edits)
}

/// All the tokens of the loop that starts here, if one does. naga writes a `do` only as `do { } while(false);`.
fn loop_at(syntax: &Syntax, keyword: usize) -> Option<Run> {
    let open = syntax.partner(keyword + 1) + 1;
    match syntax.at(keyword) {
        "for" | "while" if syntax.at(open) == "{" => Some(keyword..syntax.partner(open) + 1),
        "do" => Some(keyword..syntax.next_of(open, &[";"]) + 1),
        _ => None,
    }
}

/// Rewrites a loop, with the loops and jumps inside it. `result` is the type that its function returns.
fn rewrite(syntax: &Syntax, whole: Run, result: &str, edits: &mut Vec<Edit>) {
    let has = |word: &str| whole.clone().any(|at| syntax.at(at) == word);
    let value = if result == "void" { "" } else { " scumble_result" };
    let returns = if has("return") { format!(" if (scumble_jump == 2) return{value};") } else { String::new() };
    let finish = returns + if has("discard") { " if (scumble_jump == 3) discard;" } else { "" };
    for at in whole.clone() {
        let then = if at == whole.start { &finish } else { PASS_ON };
        let mut jump = |start: &str, code: u8| {
            edits.push((syntax.span(at..at + 1), format!("{{{start}")));
            edits.push(after(syntax, syntax.next_of(at, &[";"]), &format!(" scumble_jump = {code}; break; }}")));
        };
        match (syntax.at(at), loop_at(syntax, at)) {
            ("continue", _) => jump("", 1),
            ("return", _) => jump(if result == "void" { "" } else { " scumble_result =" }, 2),
            ("discard", _) => jump("", 3),
            ("switch", _) => edits.push(after(syntax, syntax.partner(syntax.partner(at + 1) + 1), PASS_ON)),
            ("do", Some(run)) => {
                edits.push((syntax.span(at..at + 1), SWITCH.to_owned()));
                edits.push((syntax.span(syntax.partner(at + 1) + 1..run.end), format!("}} break; }}{then}")));
            }
            (keyword, Some(run)) => {
                let close = syntax.partner(at + 1);
                let heading: Vec<&str> = syntax.source(at + 2..close).split(';').map(str::trim).collect();
                let [start, test, step] =
                    if keyword == "for" { [0, 1, 2].map(|part| heading[part]) } else { ["", heading[0], ""] };
                let test = if test.is_empty() { "true" } else { test };
                let turn = format!("while (scumble_jump == 1) {{ scumble_jump = 0; if ({test}) {{ {SWITCH}");
                edits.push((syntax.span(at..close + 1), format!("{{ {start}; scumble_jump = 1; {turn}")));
                let next = format!("if (scumble_jump == 1) {{ {step}; }}");
                edits.push(after(
                    syntax,
                    run.end - 1,
                    &format!(" scumble_jump = 1; }} break; }} }} {next} }} }}{then}"),
                ));
            }
            _ => {}
        }
    }
}

fn after(syntax: &Syntax, token: usize, text: &str) -> Edit {
    super::insert(syntax.code[token].end(), text)
}
