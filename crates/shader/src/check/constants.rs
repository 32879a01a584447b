//! Calls whose constant arguments browsers refuse, though naga takes them.

use naga::{Expression, Function, Handle, MathFunction, Module};

/// The first `smoothstep` with equal edges or `clamp` with crossed bounds, and what is wrong with it.
pub fn impossible_range(module: &Module, function: &Function) -> Option<(Handle<Expression>, String)> {
    function.expressions.iter().find_map(|(call, expression)| {
        let Expression::Math { fun, arg, arg1: Some(second), arg2: Some(third), .. } = *expression else { return None };
        let constant = |handle| components(module, Some(function), handle);
        let pairs = |a, b| Some(constant(a)?.into_iter().zip(constant(b)?));
        let cause = match fun {
            MathFunction::SmoothStep => pairs(arg, second)?.find(|(low, high)| low == high).map(|(edge, _)| {
                format!(
                    "both edges of this `smoothstep` are {edge}, so it would divide by 0. \
                     Move them apart, or use `step` for a hard edge"
                )
            }),
            MathFunction::Clamp => pairs(second, third)?.find(|(low, high)| low > high).map(|(low, high)| {
                format!(
                    "the low bound of this `clamp`, {low}, is above the high one, {high}. \
                     The order is `clamp(value, low, high)`"
                )
            }),
            _ => None,
        };
        Some((call, cause?))
    })
}

/// The numbers of a constant expression, which is in a function or else at the top level.
fn components(module: &Module, function: Option<&Function>, handle: Handle<Expression>) -> Option<Vec<f32>> {
    let arena = function.map_or(&module.global_expressions, |function| &function.expressions);
    let inner = |part| components(module, function, part);
    match &arena[handle] {
        // To WGSL a `let` is never a constant, whatever it holds.
        _ if function.is_some_and(|function| function.named_expressions.contains_key(&handle)) => None,
        Expression::Literal(naga::Literal::F32(number)) => Some(vec![*number]),
        Expression::Literal(naga::Literal::I32(number)) => Some(vec![*number as f32]),
        Expression::Literal(naga::Literal::U32(number)) => Some(vec![*number as f32]),
        Expression::ZeroValue(_) => Some(vec![0.0; 4]),
        Expression::Splat { size, value } => Some(inner(*value)?.repeat(*size as usize)),
        Expression::Compose { components, .. } => {
            Some(components.iter().map(|part| inner(*part)).collect::<Option<Vec<_>>>()?.concat())
        }
        Expression::Constant(constant) => components(module, None, module.constants[*constant].init),
        _ => None,
    }
}
