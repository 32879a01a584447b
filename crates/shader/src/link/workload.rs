//! The budget for what a whole stack asks of the GPU. Each file has limits too, but 32 files at those would take minutes.

use std::ops::Range;

use super::Named;
use crate::technique::limits::{MAX_FIELD_SIZE, MAX_INSTANCE_TRIANGLES, MAX_PASS_SIZE, MAX_REPLAY};
use crate::{Count, Filling, INSTANCE_MESHES, LinkError, Technique};

/// Counted as passes of the greatest size.
const MAX_STACK_PASSES: u32 = 64;
/// How many files that are each at their own limit fit in one stack.
const FILES_AT_LIMIT: u32 = 2;

/// The shares of one limit that a technique's directives take, each with the directive.
type Shares = Vec<(f64, Range<usize>)>;

pub fn check(stack: &[Named]) -> Result<(), LinkError> {
    let triangles = FILES_AT_LIMIT * MAX_INSTANCE_TRIANGLES / 1_000_000;
    let fields = format!("{FILES_AT_LIMIT} fields of {MAX_FIELD_SIZE} texels that replay {MAX_REPLAY} ticks");
    check_limit(stack, of_passes, format!("{MAX_STACK_PASSES} passes of full size"))?;
    check_limit(stack, of_field, fields)?;
    check_limit(stack, of_copies, format!("{triangles} million triangles of copies"))
}

fn check_limit(stack: &[Named], shares_of: fn(&Technique) -> Shares, limit: String) -> Result<(), LinkError> {
    let mut total = 0.0;
    for (id, technique) in stack {
        for (share, span) in shares_of(technique) {
            total += share;
            if total > 1.0 + 1e-9 {
                return Err(LinkError::TooMuchWork { id: id.clone(), span, limit });
            }
        }
    }
    Ok(())
}

fn of_passes(technique: &Technique) -> Shares {
    let area = |size: Option<u32>| size.map_or(1.0, |size| (f64::from(size) / f64::from(MAX_PASS_SIZE)).powi(2));
    let passes = technique.header.passes.iter();
    passes.map(|pass| (area(pass.size) / f64::from(MAX_STACK_PASSES), pass.span.clone())).collect()
}

fn of_field(technique: &Technique) -> Shares {
    let Some(field) = &technique.header.field else { return Vec::new() };
    let Filling::Simulated { replay } = field.filling else { return Vec::new() };
    let area = (f64::from(field.size) / f64::from(MAX_FIELD_SIZE)).powi(2);
    vec![(area * f64::from(replay) / f64::from(FILES_AT_LIMIT * MAX_REPLAY), field.span.clone())]
}

/// A slider's count is its default, because values are not known here.
fn of_copies(technique: &Technique) -> Shares {
    let Some(draw) = &technique.header.draw else { return Vec::new() };
    let count = match &draw.count {
        Count::Fixed(count) => f64::from(*count),
        Count::Param(name) => technique.param(name).map_or(0.0, |param| param.default[0]),
    };
    let each = INSTANCE_MESHES.into_iter().find(|(name, _)| *name == draw.mesh).map_or(0, |(_, triangles)| triangles);
    vec![(count * f64::from(each) / f64::from(FILES_AT_LIMIT * MAX_INSTANCE_TRIANGLES), draw.span.clone())]
}
