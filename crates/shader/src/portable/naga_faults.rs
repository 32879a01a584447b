//! Steps round three things that naga's back ends write wrongly.

use super::insert;
use crate::Edit;
use crate::syntax::{Element, Sort, Syntax, Type};
use crate::text::lexer::Kind;

pub fn edits(syntax: &Syntax, prefix: &str) -> Vec<Edit> {
    let edit = |index: usize| {
        let of_call = || unsigned_abs(syntax, index).or_else(|| zero_vector(syntax, index));
        macro_name(syntax, index, prefix).or_else(of_call)
    };
    (0..syntax.code.len()).filter(|&index| syntax.is(index, Kind::Name)).filter_map(edit).collect()
}

/// Its GLSL takes the number as signed. The call changes nothing, so a conversion to the same type takes its place.
fn unsigned_abs(syntax: &Syntax, name: usize) -> Option<Edit> {
    let is_call = syntax.at(name) == "abs" && syntax.at(name + 1) == "(" && syntax.own("abs", name).is_none();
    let ty = syntax.type_of(is_call.then(|| syntax.list(name + 1, ",").pop()).flatten()?)?;
    (ty.element() == Some(Element::U32)).then(|| (syntax.span_at(name), ty.to_string()))
}

/// Its SPIR-V leaves parts out of `vec3u(vec2u(), 7)`, which loses the device.
fn zero_vector(syntax: &Syntax, name: usize) -> Option<Edit> {
    let open = syntax.past_type_arguments(name);
    let is_empty = syntax.at(open) == "(" && syntax.at(open + 1) == ")";
    let Type::Numbers(element, 2..) = syntax.type_written(is_empty.then_some(name..open)?)? else { return None };
    Some(insert(syntax.span_at(open).end, if element == Element::Bool { "false" } else { "0" }))
}

/// Its GLSL keeps the names of locals and members, though WebGL owns those that start in some ways.
fn macro_name(syntax: &Syntax, index: usize, prefix: &str) -> Option<Edit> {
    let name = Some(syntax.at(index))
        .filter(|name| ["GL_", "webgl_", "_webgl_"].iter().any(|start| name.starts_with(start)))?;
    let is_renamed = match syntax.declared_at(index).or_else(|| syntax.own(name, index)) {
        Some(symbol) if symbol.sort != Sort::Member && syntax.before(index) != "." => symbol.owner.is_some(),
        // A control goes by its member's name.
        _ => syntax.own("Params", 0).is_none_or(|params| syntax.parts_of(params).all(|member| member.name != name)),
    };
    is_renamed.then(|| insert(syntax.span_at(index).start, format!("{prefix}my")))
}
