//! Cuts WGSL into its top-level declarations, each with its comments and with what it needs.

use std::collections::BTreeSet;

use crate::syntax::{Run, Sort, Symbol, Syntax};
use crate::text::diagnostic::line_before;
use crate::text::lexer::{Kind, Token};

#[derive(Default)]
pub struct Item {
    pub name: String,
    pub text: String,
    /// The prose above it.
    pub doc: String,
    /// The names that it uses and does not declare itself.
    pub needs: Vec<String>,
    /// Each name that follows a dot, with the word before that dot.
    pub members: BTreeSet<(String, String)>,
}

/// `rename` gives the name that a top-level one, of this text or another, takes.
pub fn cut(text: &str, rename: &dyn Fn(&str) -> String) -> Vec<Item> {
    let syntax = Syntax::new(text);
    let item = |(run, symbol): (Run, &Symbol)| {
        let mut item = Item { name: rename(symbol.name), doc: syntax.doc(symbol), ..Item::default() };
        let mut copied = start_of_comments(&syntax, run.start);
        for index in run.clone().filter(|&index| syntax.is(index, Kind::Name)) {
            let token = syntax.code[index];
            let meant = syntax.declared_at(index).or_else(|| syntax.own(token.text, index));
            if syntax.before(index) == "." {
                item.members.insert((rename(syntax.before(index - 1)), token.text.to_owned()));
            } else if syntax.before(index) != "@" && meant.is_none_or(|meant| meant.owner.is_none()) {
                let name = rename(token.text);
                item.text.extend([&text[copied..token.start], &name]);
                item.needs.push(name);
                copied = token.end();
            }
        }
        item.text.push_str(&text[copied..syntax.span(run).end]);
        item
    };
    syntax.declarations().into_iter().map(item).collect()
}

/// Where the comments straight above a token begin.
fn start_of_comments(syntax: &Syntax, index: usize) -> usize {
    let mut start = syntax.code[index].start;
    let floor = syntax.span(0..index).end;
    let above = syntax.comments.iter().rev().skip_while(|comment| comment.start > syntax.code[index].start);
    let is_its_own = |comment: &&Token| comment.kind != Kind::HeaderComment && (index == 0 || comment.start > floor);
    for comment in above.take_while(is_its_own) {
        let is_alone = line_before(syntax.text, comment.start).trim().is_empty();
        if !is_alone || syntax.text[comment.end()..start].matches('\n').count() > 1 {
            break;
        }
        start = comment.start;
    }
    start
}

impl Item {
    /// The members of the struct that it is: each one's name, type and prose.
    pub fn struct_members(&self) -> Vec<[String; 3]> {
        let syntax = Syntax::new(&self.text);
        let members = syntax.symbols.iter().filter(|symbol| symbol.sort == Sort::Member);
        members.map(|member| [member.name.into(), syntax.type_text(member).into(), syntax.doc(member)]).collect()
    }
}
