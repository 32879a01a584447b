//! Puts naga's validation errors into words. Its own speak of expressions by number.

use std::error::Error;

use naga::TypeInner;
use naga::common::wgsl::TypeContext;
use naga::proc::TypeResolution;
use naga::valid::ExpressionError::{InvalidBinaryOperandTypes, ShiftAmountTooLarge};
use naga::valid::{FunctionError, ValidationError};

pub fn explain(error: &ValidationError, module: &naga::Module) -> String {
    let ValidationError::Function { source, .. } = error else { return innermost(error) };
    let types = module.to_ctx();
    let name = |inner: &TypeInner| match inner {
        TypeInner::Struct { .. } => "a struct".to_owned(),
        _ => format!("`{}`", types.type_resolution_to_string(&TypeResolution::Value(inner.clone()))),
    };
    match source {
        FunctionError::Expression { source: InvalidBinaryOperandTypes { lhs_type, rhs_type, .. }, .. } => {
            let [left, right] = [lhs_type, rhs_type].map(name);
            format!("this operator cannot take {left} with {right}; WGSL converts only when asked, as in `f32(n)`")
        }
        FunctionError::InvalidReturnType { expression, expected_ty: Some(expected) } => {
            let expected = types.type_to_string(*expected);
            match expression {
                Some(_) => format!("this function must return `{expected}`, and this is not one"),
                None => format!("this function must end by returning `{expected}`, whichever way it goes"),
            }
        }
        FunctionError::Expression { source: ShiftAmountTooLarge { .. }, .. } => {
            "a shift must be by fewer than 32 bits".to_owned()
        }
        FunctionError::InvalidStoreTypes { .. } => "this value has another type than what it is assigned to".to_owned(),
        FunctionError::InvalidIfType(_) => "a condition must be a `bool`, as in `x > 0.0`".to_owned(),
        _ => innermost(error),
    }
}

/// Causes run from the whole function inwards, and the last says most.
fn innermost(error: &dyn Error) -> String {
    error.source().map_or_else(|| error.to_string(), innermost)
}
