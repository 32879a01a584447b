//! Passes a copy where a call is given a pointer to a member or an element.
//!
//! SPIR-V takes only pointers to whole variables, and naga's writer panics on any other. Copying in and out again
//! means the same, because WGSL lets nothing else reach that memory during the call.

use naga::{
    AddressSpace, Arena, Block, Expression, Function, GlobalVariable, Handle, LocalVariable, Module, Span, Statement,
    Type, TypeInner,
};

/// What a parameter points to, if it is a pointer.
type Pointee = Option<(Handle<Type>, AddressSpace)>;

/// The module for a text, if the text is valid and passes such a pointer.
pub fn with_whole_pointers(source: &str) -> Option<Module> {
    let mut module = naga::front::wgsl::parse_str(Some(source).filter(|source| source.contains("ptr"))?).ok()?;
    let pointee = |ty: Handle<Type>| match module.types[ty].inner {
        TypeInner::Pointer { base, space } => Some((base, space)),
        _ => None,
    };
    let of_function = |function: &Function| function.arguments.iter().map(|argument| pointee(argument.ty)).collect();
    let pointees: Vec<Vec<Pointee>> = module.functions.iter().map(|(_, function)| of_function(function)).collect();
    let mut has_changed = false;
    for (_, function) in module.functions.iter_mut() {
        let mut body = std::mem::take(&mut function.body);
        let expressions = function.expressions.len();
        Copier { function, globals: &mut module.global_variables, pointees: &pointees }.rewrite(&mut body);
        function.body = body;
        has_changed |= function.expressions.len() > expressions;
    }
    has_changed.then_some(module)
}

struct Copier<'a> {
    function: &'a mut Function,
    globals: &'a mut Arena<GlobalVariable>,
    /// By function, and then by parameter.
    pointees: &'a [Vec<Pointee>],
}

impl Copier<'_> {
    fn rewrite(&mut self, block: &mut Block) {
        for (mut statement, span) in std::mem::take(block).span_into_iter() {
            let mut copies = Vec::new();
            match &mut statement {
                Statement::Block(inner) => self.rewrite(inner),
                Statement::If { accept: first, reject: second, .. }
                | Statement::Loop { body: first, continuing: second, .. } => {
                    self.rewrite(first);
                    self.rewrite(second);
                }
                Statement::Switch { cases, .. } => cases.iter_mut().for_each(|case| self.rewrite(&mut case.body)),
                Statement::Call { function, arguments, .. } => {
                    for (argument, pointee) in arguments.iter_mut().zip(&self.pointees[function.index()]) {
                        let given = &self.function.expressions[*argument];
                        let is_part = matches!(given, Expression::Access { .. } | Expression::AccessIndex { .. });
                        if let Some((ty, space)) = pointee.filter(|_| is_part) {
                            let whole = self.variable(ty, space);
                            copies.push((std::mem::replace(argument, whole), whole));
                        }
                    }
                }
                _ => {}
            }
            copies.iter().for_each(|&(part, whole)| self.copy(block, part, whole));
            block.push(statement, span);
            copies.iter().for_each(|&(part, whole)| self.copy(block, whole, part));
        }
    }

    /// A pointer to a new variable.
    fn variable(&mut self, ty: Handle<Type>, space: AddressSpace) -> Handle<Expression> {
        let pointer = if space == AddressSpace::Function {
            let local = LocalVariable { name: None, ty, init: None };
            Expression::LocalVariable(self.function.local_variables.append(local, Span::UNDEFINED))
        } else {
            let memory_decorations = naga::MemoryDecorations::empty();
            let global = GlobalVariable { name: None, space, binding: None, ty, init: None, memory_decorations };
            Expression::GlobalVariable(self.globals.append(global, Span::UNDEFINED))
        };
        self.function.expressions.append(pointer, Span::UNDEFINED)
    }

    fn copy(&mut self, block: &mut Block, from: Handle<Expression>, to: Handle<Expression>) {
        let value = self.function.expressions.append(Expression::Load { pointer: from }, Span::UNDEFINED);
        block.push(Statement::Emit(self.function.expressions.range_from(value.index())), Span::UNDEFINED);
        block.push(Statement::Store { pointer: to, value }, Span::UNDEFINED);
    }
}
