//! Builds parameters from `struct Params`: types and offsets from naga, the rest from `///` comments.
//!
//! naga can hand over doc comments, but without their positions, which errors need.

use crate::Diagnostic;
use crate::technique::limits::MAX_PARAMS_BYTES;
use crate::technique::param::{Control, Param, Scalar, parse_number};
use crate::text::annotation::{self, Annotation};
use crate::text::lexer::{Kind, Token};

pub const ANNOTATIONS: [&str; 8] = ["range", "default", "step", "log", "unit", "color", "toggle", "enum"];

/// A member of `Params` as it is written.
pub struct Field<'a> {
    pub name: Token<'a>,
    pub comments: Vec<Token<'a>>,
}

/// The fields of the struct whose name starts at byte `name_start`.
pub fn find_fields<'a>(tokens: &[Token<'a>], name_start: usize) -> Result<Vec<Field<'a>>, Diagnostic> {
    let body = tokens.iter().skip_while(|token| token.start <= name_start).take_while(|token| token.text != "}");
    let mut fields = Vec::new();
    let mut comments = Vec::new();
    let mut previous = None;
    for token in body {
        match (token.kind, token.text) {
            (Kind::DocComment, _) => comments.push(*token),
            (Kind::Comment, _) => {}
            (_, ":") => fields.extend(previous.map(|name| Field { name, comments: std::mem::take(&mut comments) })),
            (_, "@") => {
                let message = "the fields of `Params` take no attributes; annotations go in a `///` comment above";
                return Err(Diagnostic::new(token.span(), message));
            }
            _ => previous = Some(*token),
        }
    }
    for comment in &comments {
        if let Some(stray) = annotation::split(comment)?.1.first() {
            return Err(stray.error("annotations go above their field, and no field follows this one"));
        }
    }
    Ok(fields)
}

pub fn build(field: &Field, member: &naga::StructMember, module: &naga::Module) -> Result<Param, Diagnostic> {
    let refuse = |message: String| Diagnostic::new(field.name.span(), message);
    let (scalar, count) = shape(&module.types[member.ty].inner)
        .ok_or_else(|| refuse("a field of `Params` must be f32, i32, u32, vec2f, vec3f or vec4f".to_owned()))?;
    if member.offset + 4 * count as u32 > MAX_PARAMS_BYTES {
        return Err(refuse(format!("`Params` is past the limit of {MAX_PARAMS_BYTES} bytes")));
    }
    let name = field.name.text.to_owned();
    let mut param = Param { name, scalar, default: vec![0.0; count], offset: member.offset, ..Param::default() };
    let mut annotations = Vec::new();
    for comment in &field.comments {
        let (prose, found) = annotation::split(comment)?;
        annotation::append(&mut param.tooltip, &prose);
        annotations.extend(found);
    }
    // `@log` and `@default` depend on the others, in whatever order they were written.
    annotations.sort_by_key(|annotation| matches!(annotation.name, "log" | "default"));
    for (index, annotation) in annotations.iter().enumerate() {
        if annotations[..index].iter().any(|earlier| earlier.name == annotation.name) {
            return Err(annotation.error(format!("`@{}` is given twice for `{}`", annotation.name, param.name)));
        }
        if !ANNOTATIONS.contains(&annotation.name) {
            return Err(annotation.unknown("annotation", &ANNOTATIONS));
        }
        apply(annotation, &mut param).map_err(|cause| annotation.error(format!("`@{}`: {cause}", annotation.name)))?;
    }
    Ok(param)
}

fn shape(ty: &naga::TypeInner) -> Option<(Scalar, usize)> {
    match *ty {
        naga::TypeInner::Scalar(naga::Scalar::F32) => Some((Scalar::F32, 1)),
        naga::TypeInner::Scalar(naga::Scalar::I32) => Some((Scalar::I32, 1)),
        naga::TypeInner::Scalar(naga::Scalar::U32) => Some((Scalar::U32, 1)),
        naga::TypeInner::Vector { size, scalar: naga::Scalar::F32 } => Some((Scalar::F32, size as usize)),
        _ => None,
    }
}

fn apply(annotation: &Annotation, param: &mut Param) -> Result<(), String> {
    match annotation.name {
        "unit" => param.unit = annotation.body.to_owned(),
        "default" => param.default = param.resolve(Some(&param.parse(annotation.body)?)),
        "step" => match parse_number(annotation.body)? {
            step if step > 0.0 => param.step = Some(step),
            _ => return Err("the step must be above 0".to_owned()),
        },
        "log" => match &mut param.control {
            Control::Slider { min, logarithmic, .. } if *min > 0.0 => *logarithmic = true,
            _ => return Err("it needs a `@range` that starts above 0".to_owned()),
        },
        _ if param.control != Control::Number => {
            return Err("a field takes only one of `@range`, `@color`, `@toggle` and `@enum`".to_owned());
        }
        _ => {
            param.control = read_control(annotation, param)?;
            let start = if param.control == Control::Color { 1.0 } else { param.fit(0.0) };
            param.default.fill(start);
        }
    }
    Ok(())
}

fn read_control(annotation: &Annotation, param: &Param) -> Result<Control, String> {
    let arguments = annotation.arguments();
    match (annotation.name, param.default.len()) {
        ("range", _) => {
            let [min, max] = arguments[..] else { return Err("expected two numbers, as in `@range(0, 1)`".to_owned()) };
            let (min, max) = (param.parse_component(min)?, param.parse_component(max)?);
            if min >= max {
                return Err(format!("the minimum, {min}, must be below the maximum, {max}"));
            }
            Ok(Control::Slider { min, max, logarithmic: false })
        }
        ("color", 3 | 4) => Ok(Control::Color),
        ("color", _) => Err("the field must be a vec3f or vec4f".to_owned()),
        ("toggle", 1) => Ok(Control::Toggle),
        ("enum", 1) => {
            let is_bad = |(index, option): (usize, &&str)| option.is_empty() || arguments[..index].contains(option);
            if arguments.is_empty() || arguments.iter().enumerate().any(is_bad) {
                return Err("expected different names, as in `@enum(Soft, Hard)`".to_owned());
            }
            Ok(Control::Choice(arguments.into_iter().map(str::to_owned).collect()))
        }
        _ => Err("the field must be a u32, i32 or f32".to_owned()),
    }
}
