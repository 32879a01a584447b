//! Translates blocks and statements.

use super::{Language, Writer, Written};
use crate::syntax::{Element, Run, Sort, Symbol, Type};

impl Writer<'_, '_> {
    /// From an opening brace to its partner.
    pub(super) fn block(&mut self, open: usize) -> Written {
        let open = self.past_attributes(open);
        let close = self.syntax.partner(open);
        Ok(format!("{{{}{}}}", self.statements(open + 1..close)?, self.gap(close)))
    }

    fn statements(&mut self, run: Run) -> Written {
        let mut text = String::new();
        let mut index = run.start;
        while index < run.end {
            text += &self.gap(index);
            index = self.past_attributes(index);
            let end = self.end_of_statement(index);
            text += &self.statement(index..end)?;
            index = end;
        }
        Ok(text)
    }

    fn end_of_statement(&self, start: usize) -> usize {
        let syntax = self.syntax;
        let mut end = start;
        loop {
            end = syntax.partner(syntax.next_of(end, &[";", "{"])) + 1;
            if syntax.at(end) != "else" {
                return end;
            }
        }
    }

    fn statement(&mut self, run: Run) -> Written {
        let syntax = self.syntax;
        let start = run.start;
        let open = syntax.next_of(start, &[";", "{"]);
        Ok(match syntax.at(start) {
            "{" => self.block(start)?,
            ";" | "const_assert" => String::new(),
            "if" => {
                let text =
                    format!("if {}{}{}", self.condition(start + 1..open, None)?, self.gap(open), self.block(open)?);
                let after = syntax.partner(open) + 1;
                if after >= run.end {
                    return Ok(text);
                }
                format!("{text}{}else{}{}", self.gap(after), self.gap(after + 1), self.statement(after + 1..run.end)?)
            }
            "while" => format!("while {} {}", self.condition(start + 1..open, None)?, self.block(open)?),
            "for" => {
                let first = syntax.next_of(start + 2, &[";"]);
                let second = syntax.next_of(first + 1, &[";"]);
                let test = if second > first + 1 { self.expression(first + 1..second, None)? } else { String::new() };
                let begin = self.simple(start + 2..first)?;
                let step = self.simple(second + 1..syntax.partner(start + 1))?;
                format!("for ({begin}; {test}; {step}) {}", self.block(open)?)
            }
            "loop" => self.endless_loop(open)?,
            "switch" => self.switch(start + 1..open)?,
            "break" if syntax.at(start + 1) == "if" => format!("if {} break;", self.condition(start + 2..open, None)?),
            "break" | "continue" | "discard" => format!("{};", syntax.at(start)),
            "return" if open == start + 1 => "return;".to_owned(),
            "return" => {
                let wanted = syntax.function_at(start).and_then(|function| function.ty.as_ref());
                format!("return {};", self.expression(start + 1..open, wanted.and_then(Type::element))?)
            }
            _ => match self.simple(start..open)? {
                text if text.is_empty() => text,
                text => text + ";",
            },
        })
    }

    /// A `continue` must still run the `continuing` block, which then goes at the top of every turn but the first.
    fn endless_loop(&mut self, open: usize) -> Written {
        let syntax = self.syntax;
        let close = self.syntax.partner(open);
        let tail = syntax.next_of(open + 1, &["continuing"]);
        if tail == close {
            return Ok(format!("while (true) {}", self.block(open)?));
        }
        let body = self.statements(open + 1..tail)?;
        let continuing = self.block(tail + 1)?;
        let end = self.gap(close);
        if (open..tail).all(|index| syntax.at(index) != "continue") {
            return Ok(format!("while (true) {{{body}{}{continuing}{end}}}", self.gap(tail)));
        }
        let mut used = (tail..close).filter_map(|index| syntax.own(syntax.at(index), index));
        if used.any(|symbol| (open..tail).contains(&symbol.at)) {
            return self.unsupported(syntax.source(tail..close));
        }
        let gap = self.gap(tail);
        Ok(format!(
            "for (bool scumble_again = false; ; scumble_again = true) {{{gap}if (scumble_again) {continuing}{body}{end}}}"
        ))
    }

    /// In brackets, as `if` and `switch` want it.
    fn condition(&mut self, run: Run, wanted: Option<Element>) -> Written {
        let has_brackets = self.syntax.at(run.start) == "(" && self.syntax.partner(run.start) + 1 == run.end;
        let text = self.expression(run, wanted)?;
        Ok(if has_brackets { text } else { format!("({text})") })
    }

    fn switch(&mut self, subject: Run) -> Written {
        let syntax = self.syntax;
        let mut index = subject.end + 1;
        let close = syntax.partner(subject.end);
        let is_unsigned = |run: Run| syntax.type_of(run).and_then(|ty| ty.element()) == Some(Element::U32);
        let has_unsigned_case = syntax.outermost(index..close).any(|at| is_unsigned(at..at + 1));
        let element = if has_unsigned_case { Some(Element::U32) } else { self.type_of(subject.clone())?.element() };
        let subject = self.condition(subject, element)?;
        let first = syntax.next_of(index, &["{"]);
        // FXC, which compiles for Direct3D 11, drops the body of a `switch` that has only one. So it gains a second.
        if syntax.partner(first) + 1 == close {
            let (body, end) = (self.block(first)?, self.gap(close));
            return Ok(format!(
                "switch (int{subject} & 0) {{ case 1: break;{}default: {body} break;{end}}}",
                self.gap(index)
            ));
        }
        let mut text = format!("switch {subject} {{");
        while index < close {
            let open = syntax.next_of(index, &["{"]);
            let mut start = index + usize::from(syntax.at(index) == "case");
            text += &self.gap(index);
            for end in syntax.outermost(index..open + 1).filter(|&at| matches!(syntax.at(at), "," | ":" | "{")) {
                text += &match syntax.at(start) {
                    _ if start == end => String::new(),
                    "default" => "default: ".to_owned(),
                    _ => format!("case {}: ", self.expression(start..end, element)?),
                };
                start = end + 1;
            }
            // WGSL never falls through to the next case.
            text += &(self.block(open)? + " break;");
            index = syntax.partner(open) + 1;
        }
        Ok(text + &self.gap(close) + "}")
    }

    /// A declaration, an assignment or a call, without its semicolon.
    fn simple(&mut self, run: Run) -> Written {
        let syntax = self.syntax;
        if run.is_empty() {
            return Ok(String::new());
        }
        if matches!(syntax.at(run.start), "let" | "var" | "const") {
            let symbol = run.clone().find_map(|index| syntax.declared_at(index));
            return symbol.map_or_else(|| Ok(String::new()), |symbol| self.variable(symbol));
        }
        let Some(at) = syntax.assignment_in(run.clone()) else { return self.expression(run, None) };
        let target = run.start..at;
        let operator = syntax.at(at);
        let value = at + 1..run.end;
        if syntax.at(run.start) == "_" {
            let is_call =
                |index: usize| syntax.own(syntax.at(index), index).is_some_and(|it| it.sort == Sort::Function);
            return Ok(match value.clone().position(is_call) {
                None => String::new(),
                Some(0) => self.expression(value, None)?,
                // HLSL would read a bare `int2(a, b)` as a declaration.
                Some(_) => format!("({})", self.expression(value, None)?),
            });
        }
        let written = self.expression(target.clone(), None)?;
        let ty = self.type_of(target.clone())?;
        if value.is_empty() {
            return Ok(written + operator);
        }
        let plain = operator.trim_end_matches('=');
        let is_matrix = matches!(self.type_of(value.clone()), Ok(Type::Matrix(..)));
        // These have no compound form that means the same.
        if plain == "%" || plain == "*" && is_matrix || !plain.is_empty() && ty.element() == Some(Element::Bool) {
            self.require_no_effects(std::slice::from_ref(&target), run)?;
            return Ok(format!("{written} = {}", self.binary(target, at, value, None)?));
        }
        let wanted = if matches!(plain, "<<" | ">>") { Some(Element::U32) } else { ty.element() };
        Ok(format!("{written}{}{operator}{}{}", self.gap(at), self.gap(at + 1), self.expression(value, wanted)?))
    }

    pub(super) fn variable(&mut self, symbol: &Symbol) -> Written {
        if self.stands_for_its_value(symbol) {
            // Its value is written out wherever it is used, so it must mean the same there.
            let syntax = self.syntax;
            let value = symbol.value.clone();
            let may_differ = |index: usize| {
                syntax.named_at(index).is_some_and(|meant| matches!(meant.sort, Sort::Var | Sort::Function))
                    && (value.start..index).any(|before| syntax.at(before) == "[" && syntax.partner(before) > index)
            };
            if value.clone().any(may_differ) {
                return self.unsupported(syntax.source(value));
            }
            return Ok(String::new());
        }
        let typed = self.typed(symbol)?;
        let constant = if symbol.sort == Sort::Const { "const " } else { "" };
        let Some(ty) = &symbol.ty else { return self.unsupported(symbol.name) };
        if symbol.value.is_empty() {
            return Ok(format!("{typed} = {}", self.zero(ty, true, symbol.owner.is_some())?));
        }
        let written = match self.language {
            Language::Hlsl => self.initializer(symbol.value.clone(), ty)?,
            Language::Glsl => self.expression(symbol.value.clone(), ty.element())?,
        };
        Ok(format!("{constant}{typed} ={}{written}", self.gap(symbol.value.start)))
    }

    /// Neither language can keep a pointer, a texture or a sampler in a local, nor name a whole number past 31 bits.
    pub(super) fn stands_for_its_value(&self, symbol: &Symbol) -> bool {
        let syntax = self.syntax;
        let is_written_out = |named: &Symbol| named.at < symbol.at && self.stands_for_its_value(named);
        let is_wide = |index: usize| {
            let text = syntax.at(index);
            let number = text.strip_prefix("0x").map_or(text.parse(), |hex| u64::from_str_radix(hex, 16));
            let is_named = || syntax.own(text, index).is_some_and(is_written_out);
            number.map_or_else(|_| is_named(), |number| number > i32::MAX as u64)
        };
        match (symbol.sort, &symbol.ty) {
            (Sort::Let, Some(Type::Pointer(_) | Type::Other(_))) => true,
            (Sort::Const, _) if self.constants.is_wide(symbol.at) => true,
            (Sort::Const, Some(Type::Numbers(Element::AnyNumber, _))) => symbol.value.clone().any(is_wide),
            (sort, _) => sort == Sort::Let && syntax.at(symbol.value.start) == "&",
        }
    }
}
