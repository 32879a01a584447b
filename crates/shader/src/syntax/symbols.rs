//! The names that a file declares, and where each can be seen.

use super::{BUILT_INS, PRELUDE, Run, Sort, Syntax, Type};
use crate::text::annotation;
use crate::text::diagnostic::line_before;
use crate::text::lexer::Kind;

#[derive(Clone, Debug)]
pub struct Symbol<'a> {
    pub name: &'a str,
    pub sort: Sort,
    /// The place of its name. A texture has none, and stands past the end.
    pub at: usize,
    /// Where it can be named.
    pub scope: Run,
    /// Its type as it is written; for a function, its result's.
    pub written_type: Run,
    /// What it starts as; for a function or a struct, its braces and what is in them.
    pub value: Run,
    /// The place of the name of the function or struct that it is in.
    pub owner: Option<usize>,
    pub ty: Option<Type>,
}

impl Symbol<'_> {
    pub fn is_pointer(&self) -> bool {
        matches!(self.ty, Some(Type::Pointer(_)))
    }

    pub fn is_private(&self) -> bool {
        self.name.starts_with("engine_") || self.name.starts_with("Engine")
    }
}

impl<'a> Syntax<'a> {
    pub(super) fn find_symbols(&mut self) {
        self.find_textures();
        // The ends of the blocks that enclose a token, and the function that it is in.
        let mut blocks = Vec::new();
        let mut function = None;
        for index in 0..self.code.len() {
            while blocks.pop_if(|end| *end <= index).is_some() {}
            let is_named = self.is(index + 1, Kind::Name);
            match self.at(index) {
                "{" => blocks.push(self.partner(index)),
                "for" => blocks.push(self.partner(self.partner(index + 1) + 1)),
                "fn" if is_named => {
                    function = Some(index + 1);
                    self.find_function(index + 1);
                }
                "struct" if is_named => self.find_struct(index + 1),
                "alias" | "const" | "var" | "let" => self.find_variable(index, blocks.last().copied().zip(function)),
                _ => {}
            }
        }
        for (index, symbol) in self.symbols.iter().enumerate() {
            self.by_name.entry(symbol.name).or_default().push(index);
        }
        // Each type is worked out once, from those before it, so no chain of names can recurse.
        let mut order: Vec<usize> = (0..self.symbols.len()).collect();
        order.sort_by_key(|&index| {
            let symbol = &self.symbols[index];
            let is_inferred_local = symbol.owner.is_some() && symbol.written_type.is_empty();
            (!matches!(symbol.sort, Sort::Struct | Sort::Alias), is_inferred_local)
        });
        for index in order {
            self.symbols[index].ty = self.work_out_type(&self.symbols[index]);
        }
    }

    fn work_out_type(&self, symbol: &Symbol) -> Option<Type> {
        match symbol.sort {
            Sort::Texture => Some(Type::Other("texture_2d<f32>".to_owned())),
            Sort::Struct => Some(Type::Struct(symbol.name.to_owned())),
            Sort::Alias => self.type_written(symbol.value.clone()),
            _ if !symbol.written_type.is_empty() => self.type_written(symbol.written_type.clone()),
            Sort::Const => self.type_of(symbol.value.clone()),
            Sort::Let | Sort::Var => self.type_of(symbol.value.clone()).map(Type::concrete),
            _ => None,
        }
    }

    fn declare(&mut self, sort: Sort, at: usize, written_type: Run, value: Run) -> &mut Symbol<'a> {
        let symbol =
            Symbol { name: self.at(at), sort, at, scope: 0..usize::MAX, written_type, value, owner: None, ty: None };
        self.symbols.push_mut(symbol)
    }

    /// The functions that the header's `@pass` lines name.
    pub fn pass_names(&self) -> impl Iterator<Item = &'a str> {
        let passes = self.directives().into_iter().filter(|directive| directive.name == "pass");
        passes.filter_map(|pass| pass.arguments().first().copied())
    }

    fn directives(&self) -> Vec<annotation::Annotation<'a>> {
        annotation::all_in(&self.comments, Kind::HeaderComment)
    }

    fn find_textures(&mut self) {
        for directive in self.directives() {
            let count = match directive.name {
                "texture" | "field" => 1,
                "reads" => usize::MAX,
                _ => 0,
            };
            for name in directive.arguments().into_iter().take(count) {
                self.declare(Sort::Texture, self.code.len(), 0..0, 0..0).name = name;
            }
        }
    }

    fn find_function(&mut self, name: usize) {
        let after = self.partner(name + 1) + 1;
        let open = self.next_of(after, &["{", "fn"]);
        let body = open..self.partner(open) + 1;
        self.declare(Sort::Function, name, if self.at(after) == "->" { after + 1..open } else { 0..0 }, body.clone());
        self.find_typed_names(Sort::Argument, name, body);
    }

    fn find_struct(&mut self, name: usize) {
        self.declare(Sort::Struct, name, 0..0, name + 1..self.partner(name + 1) + 1);
        self.find_typed_names(Sort::Member, name, 0..0);
    }

    /// Reads the `name: Type` pairs in the brackets after a name.
    fn find_typed_names(&mut self, sort: Sort, owner: usize, scope: Run) {
        for item in self.list(owner + 1, ",") {
            let colon =
                self.outermost(item.clone()).find(|&index| self.at(index) == ":" && self.is(index - 1, Kind::Name));
            if let Some(colon) = colon {
                let symbol = self.declare(sort, colon - 1, colon + 1..item.end, 0..0);
                (symbol.scope, symbol.owner) = (scope.clone(), Some(owner));
            }
        }
    }

    /// `within` is the end of its block and its function's name, unless it is at the top level.
    fn find_variable(&mut self, keyword: usize, within: Option<(usize, usize)>) {
        let name = self.past_type_arguments(keyword);
        if !self.is(name, Kind::Name) {
            return;
        }
        let end = self.next_of(name + 1, &[";", "let", "var", "const", "alias", "fn", "return", "{"]);
        let equals = self.outermost(name..end).find(|&index| self.at(index) == "=").unwrap_or(end);
        let sort = match self.at(keyword) {
            "alias" => Sort::Alias,
            "const" => Sort::Const,
            "var" => Sort::Var,
            _ => Sort::Let,
        };
        let written_type = if self.at(name + 1) == ":" { name + 2..equals } else { 0..0 };
        let symbol = self.declare(sort, name, written_type, (equals + 1).min(end)..end);
        if let Some((block_end, function)) = within {
            (symbol.scope, symbol.owner) = (end..block_end + 1, Some(function));
        }
    }

    /// What a name means at a place, among this file's own.
    pub fn own(&self, name: &str, place: usize) -> Option<&Symbol<'a>> {
        let named = self.by_name.get(name)?.iter().map(|&index| &self.symbols[index]);
        named.filter(|symbol| symbol.scope.contains(&place)).max_by_key(|symbol| symbol.scope.start)
    }

    /// What a token names, among this file's own. A member after a dot names nothing.
    pub fn named_at(&self, index: usize) -> Option<&Symbol<'a>> {
        self.own(self.at(index), index).filter(|_| self.before(index) != ".")
    }

    /// What a name means at a place, with the file that declares it.
    pub fn resolve(&self, name: &str, place: usize) -> Option<(&Syntax<'a>, &Symbol<'a>)> {
        let own = self.own(name, place).map(|symbol| (self, symbol));
        own.or_else(|| self.libraries().find_map(|library| Some((library, library.own(name, 0)?))))
    }

    fn libraries(&self) -> impl Iterator<Item = &Syntax<'a>> {
        [&PRELUDE, &BUILT_INS].into_iter().filter(|_| self.is_technique).map(|library| -> &Syntax<'a> { library })
    }

    /// Everything that can be named at a place, the nearest first.
    pub fn visible(&self, place: usize) -> impl Iterator<Item = (&Syntax<'a>, &Symbol<'a>)> {
        let own = self.symbols.iter().rev().filter(move |symbol| symbol.scope.contains(&place));
        let shared = self.libraries().flat_map(|library| {
            let public = library.symbols.iter().filter(|symbol| symbol.owner.is_none() && !symbol.is_private());
            public.map(move |symbol| (library, symbol))
        });
        own.map(move |symbol| (self, symbol)).chain(shared)
    }

    /// The symbol whose name is this very token.
    pub fn declared_at(&self, index: usize) -> Option<&Symbol<'a>> {
        self.by_name.get(self.at(index))?.iter().map(|&found| &self.symbols[found]).find(|symbol| symbol.at == index)
    }

    /// Whether anything in the file has a name.
    pub fn declares(&self, name: &str) -> bool {
        self.by_name.contains_key(name)
    }

    /// A struct's members, or a function's arguments.
    pub fn parts_of(&self, owner: &Symbol) -> impl Iterator<Item = &Symbol<'a>> + use<'a, '_> {
        let owner = owner.at;
        let first = self.symbols.partition_point(|symbol| symbol.sort == Sort::Texture || symbol.at <= owner);
        self.symbols[first..].iter().take_while(move |symbol| {
            symbol.owner == Some(owner) && matches!(symbol.sort, Sort::Argument | Sort::Member)
        })
    }

    /// The members of a struct of this file or the prelude.
    pub fn members_of(&self, name: &str) -> Vec<&Symbol<'a>> {
        self.resolve(name, 0).map_or(Vec::new(), |(home, found)| home.parts_of(found).collect())
    }

    /// The tokens of each top-level declaration, with its symbol.
    pub fn declarations(&self) -> Vec<(Run, &Symbol<'a>)> {
        let mut found = Vec::new();
        let mut start = 0;
        for index in self.outermost(0..self.code.len()).filter(|&index| matches!(self.at(index), ";" | "{")) {
            let run = start..self.partner(index) + 1;
            let symbol = run.clone().find_map(|index| self.declared_at(index)).filter(|symbol| symbol.owner.is_none());
            start = run.end;
            found.extend(symbol.map(|symbol| (run, symbol)));
        }
        found
    }

    pub fn functions(&self) -> impl Iterator<Item = &Symbol<'a>> {
        self.symbols.iter().filter(|symbol| symbol.sort == Sort::Function)
    }

    /// The function whose body holds a place.
    pub fn function_at(&self, place: usize) -> Option<&Symbol<'a>> {
        self.functions().find(|function| function.value.contains(&place))
    }

    /// The prose of the comments straight above a declaration.
    pub fn doc(&self, symbol: &Symbol) -> String {
        let mut start = self.span_at(symbol.at).start;
        start -= line_before(self.text, start).len();
        let mut lines = Vec::new();
        for comment in self.comments[..self.comments.partition_point(|comment| comment.start < start)].iter().rev() {
            let line = line_before(self.text, comment.start);
            let is_straight_above =
                line.trim().is_empty() && self.text[comment.end()..start].matches('\n').count() <= 1;
            if comment.kind == Kind::HeaderComment || !is_straight_above || symbol.sort == Sort::Argument {
                break;
            }
            lines.push(match comment.kind {
                Kind::DocComment => annotation::split(comment).map(|(prose, _)| prose).unwrap_or_default(),
                _ => comment.text[2..].trim().to_owned(),
            });
            start = comment.start - line.len();
        }
        lines.into_iter().rev().filter(|line| !line.is_empty()).collect::<Vec<_>>().join(" ")
    }

    /// The text of a symbol's type, which is empty if the type is not written.
    pub fn type_text(&self, symbol: &Symbol) -> &'a str {
        self.source(symbol.written_type.clone())
    }

    /// A declaration on one line, without its body.
    pub fn signature(&self, symbol: &Symbol) -> String {
        let typed = |keyword: &str| match (self.type_text(symbol), &symbol.ty) {
            ("", None) => format!("{keyword}{}", symbol.name),
            ("", Some(ty)) => format!("{keyword}{}: {ty}", symbol.name),
            (written, _) => format!("{keyword}{}: {written}", symbol.name),
        };
        match symbol.sort {
            Sort::Function => {
                self.source(symbol.at - 1..symbol.value.start).split_whitespace().collect::<Vec<_>>().join(" ")
            }
            Sort::Struct if self.parts_of(symbol).next().is_none() => symbol.name.to_owned(),
            Sort::Struct => format!("struct {}", symbol.name),
            Sort::Alias => format!("alias {} = {}", symbol.name, self.source(symbol.value.clone())),
            Sort::Const => typed("const "),
            Sort::Var => typed("var "),
            Sort::Let => typed("let "),
            Sort::Argument | Sort::Member | Sort::Texture => typed(""),
        }
    }
}
