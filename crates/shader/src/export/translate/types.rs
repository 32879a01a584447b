//! Gives each declared name the type that naga found for it.

use naga::valid::{Capabilities, ValidationFlags, Validator};
use naga::{ArraySize, Handle, ImageClass, Module, Scalar, ScalarKind, TypeInner};

use super::Untranslatable;
use crate::syntax::{Element, Sort, Syntax, Type};

pub fn learn_from_naga(syntax: &mut Syntax) -> Result<(), Untranslatable> {
    let module =
        naga::front::wgsl::parse_str(syntax.text).map_err(|error| Untranslatable(error.message().to_owned()))?;
    let info = Validator::new(ValidationFlags::all(), Capabilities::empty()).validate(&module);
    let info = info.map_err(|error| Untranslatable(error.as_inner().to_string()))?;
    let of = |ty: Handle<naga::Type>| convert(&module, &module.types[ty].inner, module.types[ty].name.as_deref());

    // By the name of the function or struct that holds it, if any, and then its own.
    let mut found: Vec<(&str, Option<&String>, Option<Type>)> = Vec::new();
    found.extend(module.global_variables.iter().map(|(_, global)| ("", global.name.as_ref(), of(global.ty))));
    found.extend(module.constants.iter().map(|(_, constant)| ("", constant.name.as_ref(), of(constant.ty))));
    for (_, ty) in module.types.iter() {
        if let (TypeInner::Struct { members, .. }, Some(owner)) = (&ty.inner, &ty.name) {
            found.extend(members.iter().map(|member| (owner.as_str(), member.name.as_ref(), of(member.ty))));
        }
    }
    for (handle, function) in module.functions.iter() {
        let owner = function.name.as_deref().unwrap_or_default();
        found.push(("", function.name.as_ref(), function.result.as_ref().and_then(|result| of(result.ty))));
        found.extend(function.local_variables.iter().map(|(_, local)| (owner, local.name.as_ref(), of(local.ty))));
        found.extend(function.named_expressions.iter().map(|(&expression, name)| {
            let ty = &info[handle][expression].ty;
            (owner, Some(name), ty.handle().map_or_else(|| convert(&module, ty.inner_with(&module.types), None), of))
        }));
    }
    let places: Vec<(&str, &str)> =
        syntax.symbols.iter().map(|symbol| (symbol.owner.map_or("", |owner| syntax.at(owner)), symbol.name)).collect();
    for (symbol, place) in syntax.symbols.iter_mut().zip(&places) {
        // A name that a function declares twice keeps the type that its own text gives it.
        let is_unique = places.iter().filter(|other| *other == place).count() == 1;
        let known = found.iter().find(|(owner, name, _)| (*owner, name.map_or("", String::as_str)) == *place);
        // naga has decided what kind of number a constant is, which each use of it must still do.
        let is_undecided = symbol.sort == Sort::Const
            && symbol.written_type.is_empty()
            && !matches!(symbol.ty, Some(Type::Array(_, 0)) | None);
        if let Some((.., Some(ty))) = known.filter(|_| is_unique && !is_undecided) {
            symbol.ty = Some(ty.clone());
        }
    }
    Ok(())
}

fn convert(module: &Module, inner: &TypeInner, name: Option<&str>) -> Option<Type> {
    let of = |ty: Handle<naga::Type>| convert(module, &module.types[ty].inner, module.types[ty].name.as_deref());
    let element = |scalar: Scalar| match scalar.kind {
        ScalarKind::Sint | ScalarKind::AbstractInt => Element::I32,
        ScalarKind::Uint => Element::U32,
        ScalarKind::Bool => Element::Bool,
        _ => Element::F32,
    };
    Some(match *inner {
        TypeInner::Scalar(scalar) => Type::Numbers(element(scalar), 1),
        TypeInner::Vector { size, scalar } => Type::Numbers(element(scalar), size as usize),
        TypeInner::Matrix { columns, rows, .. } => Type::Matrix(columns as usize, rows as usize),
        TypeInner::Array { base, size: ArraySize::Constant(length), .. } => {
            Type::Array(Box::new(of(base)?), length.get() as usize)
        }
        TypeInner::Pointer { base, .. } => Type::Pointer(Box::new(of(base)?)),
        TypeInner::Struct { .. } => Type::Struct(name.filter(|name| !name.starts_with("__"))?.to_owned()),
        TypeInner::Image { class: ImageClass::Depth { .. }, .. } => Type::Other("texture_depth_2d".to_owned()),
        TypeInner::Image { .. } => Type::Other("texture_2d<f32>".to_owned()),
        TypeInner::Sampler { comparison } => {
            Type::Other(if comparison { "sampler_comparison" } else { "sampler" }.to_owned())
        }
        _ => return None,
    })
}
