//! Translates calls: constructors, built-in functions and the file's own.

use super::{Language, Untranslatable, Writer, Written};
use crate::syntax::{BUILT_INS, Element, FOR_ANY_NUMBER, Run, Sort, Type};

/// The built-ins that go by other names: in WGSL, GLSL and HLSL. A dash means that there is none.
const RENAMED: [[&str; 3]; 29] = [
    ["atan2", "atan", "atan2"],
    ["countLeadingZeros", "-", "-"],
    ["countOneBits", "-", "countbits"],
    ["countTrailingZeros", "-", "-"],
    ["dpdx", "dFdx", "ddx"],
    ["dpdxCoarse", "dFdx", "ddx_coarse"],
    ["dpdxFine", "dFdx", "ddx_fine"],
    ["dpdy", "dFdy", "ddy"],
    ["dpdyCoarse", "dFdy", "ddy_coarse"],
    ["dpdyFine", "dFdy", "ddy_fine"],
    ["extractBits", "-", "-"],
    ["faceForward", "faceforward", "faceforward"],
    ["firstLeadingBit", "-", "firstbithigh"],
    ["firstTrailingBit", "-", "firstbitlow"],
    ["fract", "fract", "frac"],
    ["frexp", "-", "-"],
    ["fwidthCoarse", "fwidth", "fwidth"],
    ["fwidthFine", "fwidth", "fwidth"],
    ["insertBits", "-", "-"],
    ["inverseSqrt", "inversesqrt", "rsqrt"],
    ["mix", "mix", "lerp"],
    ["modf", "-", "-"],
    ["quantizeToF16", "-", "-"],
    ["reverseBits", "-", "reversebits"],
    ["round", "roundEven", "round"],
    ["textureSample", "texture", "Sample"],
    ["textureSampleBias", "texture", "SampleBias"],
    ["textureSampleGrad", "textureGrad", "SampleGrad"],
    ["textureSampleLevel", "textureLod", "SampleLevel"],
];

impl Writer<'_, '_> {
    pub(super) fn builtin_name<'n>(&self, name: &'n str) -> &'n str {
        let renamed = RENAMED.iter().find(|[wgsl, ..]| *wgsl == name);
        renamed
            .map_or(if name.contains("ack") { "-" } else { name }, |[_, glsl, hlsl]| self.language.either(glsl, hlsl))
    }

    /// Each argument, with the spaces and comments before it.
    fn arguments(&mut self, open: usize, wanted: &dyn Fn(usize) -> Option<Element>) -> Written<Vec<String>> {
        let runs = self.syntax.list(open, ",").into_iter().enumerate();
        runs.map(|(index, run)| Ok(self.gap(run.start) + &self.expression(run, wanted(index))?)).collect()
    }

    fn listed(&self, name: &str, arguments: &[String], open: usize) -> String {
        format!("{name}({}{})", arguments.join(","), self.gap(self.syntax.partner(open)))
    }

    /// `name` runs up to the opening bracket.
    pub(super) fn call(&mut self, name: Run, wanted: Option<Element>) -> Written {
        let syntax = self.syntax;
        let open = name.end;
        let word = self.syntax.at(name.start);
        let own = syntax.own(word, name.start);
        if let Some(function) = own.filter(|symbol| symbol.sort == Sort::Function) {
            let types: Vec<Option<&Type>> = syntax.parts_of(function).map(|argument| argument.ty.as_ref()).collect();
            let arguments = self.arguments(open, &|index| types[index]?.element())?.into_iter().zip(&types);
            let kept: Vec<String> =
                arguments.filter(|(_, ty)| !self.language.leaves_out(**ty)).map(|(text, _)| text).collect();
            return Ok(self.listed(&self.name(function), &kept, open));
        }
        match BUILT_INS.own(word, 0).filter(|symbol| symbol.sort == Sort::Function && own.is_none()) {
            Some(_) if word.starts_with("texture") => self.texture_call(word, open),
            Some(_) => self.builtin(name, wanted),
            None => {
                let ty = self.constructed(name.start..syntax.partner(open) + 1, wanted)?;
                self.construct(&ty, open)
            }
        }
    }

    /// The type that a constructor makes, once it is known what is wanted of it.
    fn constructed(&self, run: Run, wanted: Option<Element>) -> Result<Type, Untranslatable> {
        fn decided(ty: Type, wanted: Option<Element>) -> Type {
            match ty {
                Type::Numbers(own, size) => Type::Numbers(own.settled(wanted), size),
                Type::Array(item, length) => Type::Array(Box::new(decided(*item, wanted)), length),
                other => other,
            }
        }
        Ok(match decided(self.type_of(run.clone())?, wanted) {
            Type::Array(item, 0) => Type::Array(item, self.syntax.list(self.syntax.partner(run.end - 1), ",").len()),
            ty => ty,
        })
    }

    /// The type of each thing that a struct or an array is made from.
    fn parts(&self, ty: &Type) -> Vec<Type> {
        match ty {
            Type::Struct(name) => self.syntax.members_of(name).iter().filter_map(|member| member.ty.clone()).collect(),
            Type::Array(item, length) => vec![(**item).clone(); *length],
            _ => Vec::new(),
        }
    }

    fn construct(&mut self, ty: &Type, open: usize) -> Written {
        let runs = self.syntax.list(open, ",");
        let parts = self.parts(ty);
        if runs.is_empty() {
            return self.zero(ty, false, false);
        }
        let name = self.type_name(ty)?;
        let arguments = self.arguments(open, &|index| parts.get(index).unwrap_or(ty).element())?;
        let is_splat = runs.len() == 1 && self.size_of(runs[0].clone()) == 1;
        Ok(match (self.language, ty) {
            (Language::Hlsl, &Type::Numbers(_, size @ 2..)) if is_splat && runs[0].len() <= 2 => {
                format!("{name}({})", vec![arguments[0].trim(); size].join(", "))
            }
            (Language::Hlsl, Type::Numbers(_, 2..)) if is_splat => format!("({name})({})", arguments[0]),
            // glslang cannot call a function outside one.
            (Language::Hlsl, Type::Struct(_) | Type::Array(..)) if self.syntax.function_at(open).is_none() => {
                let list = format!("scumble_list_{open}");
                self.need(format!("static const {name} {list} = {{ {} }};", arguments.join(",").trim()));
                list
            }
            (Language::Hlsl, Type::Struct(_) | Type::Array(..)) => {
                let maker = self.maker(&name, &parts)?;
                self.listed(&maker, &arguments, open)
            }
            _ => self.listed(&name, &arguments, open),
        })
    }

    /// HLSL has no constructors for structs and arrays, only lists that start a variable.
    fn maker(&mut self, name: &str, parts: &[Type]) -> Written {
        let names: Vec<String> = (0..parts.len()).map(|index| format!("a{index}")).collect();
        let typed: Result<Vec<_>, _> =
            parts.iter().zip(&names).map(|(ty, name)| Ok(format!("{} {name}", self.type_name(ty)?))).collect();
        let typed = typed?.join(", ");
        let body = format!("    {name} made = {{ {} }};\n    return made;", names.join(", "));
        self.need(format!("{name} scumble_make_{name}({typed}) {{\n{body}\n}}"));
        Ok(format!("scumble_make_{name}"))
    }

    /// What an HLSL variable starts as.
    pub(super) fn initializer(&mut self, value: Run, ty: &Type) -> Written {
        let syntax = self.syntax;
        let parts = self.parts(ty);
        let open = self.syntax.partner(value.end - 1);
        let is_call = syntax.at(open) == "(" && syntax.is_one_value(value.clone()) && open > value.start;
        let called = syntax.own(syntax.at(value.start), value.start);
        let is_constructor = is_call && called.is_none_or(|symbol| matches!(symbol.sort, Sort::Struct | Sort::Alias));
        let runs = syntax.list(open, ",");
        if is_constructor && runs.is_empty() && !parts.is_empty() {
            return self.zero(ty, true, false);
        }
        if !is_constructor || parts.is_empty() || runs.len() != parts.len() {
            return self.expression(value, ty.element());
        }
        let item = |(run, ty): (Run, &Type)| Ok(self.gap(run.start) + &self.initializer(run, ty)?);
        let items: Written<Vec<String>> = runs.into_iter().zip(&parts).map(item).collect();
        Ok(format!("{{{}{}}}", items?.join(","), self.gap(value.end - 1)))
    }

    /// WGSL starts everything at zero, and the others at nothing in particular.
    pub(super) fn zero(&mut self, ty: &Type, starts_variable: bool, may_call: bool) -> Written {
        let element = ty.element().map_or("0", |element| ["0.0", "0", "0u", "false"][element.concrete() as usize]);
        let name = self.type_name(ty)?;
        let parts = self.parts(ty);
        Ok(match (self.language, ty) {
            (_, Type::Numbers(_, 1)) => element.to_owned(),
            (Language::Hlsl, Type::Array(..)) if starts_variable => format!("{{{}}}", self.zeros(&parts, true)?),
            (Language::Hlsl, Type::Array(..)) => {
                let zeros = self.zeros(&parts, false)?;
                format!("{}({zeros})", self.maker(&name, &parts)?)
            }
            (Language::Hlsl, Type::Matrix(columns, rows)) => {
                format!("{name}({})", vec![element; columns * rows].join(", "))
            }
            (Language::Hlsl, _) => format!("({name})0"),
            (Language::Glsl, Type::Struct(_)) if may_call => {
                let whole = self.zero(ty, false, false)?;
                self.need(format!("{name} scumble_empty_{name}() {{\n    return {whole};\n}}"));
                format!("scumble_empty_{name}()")
            }
            (Language::Glsl, Type::Struct(_) | Type::Array(..)) => format!("{name}({})", self.zeros(&parts, false)?),
            (Language::Glsl, _) => format!("{name}({element})"),
        })
    }

    fn zeros(&mut self, parts: &[Type], starts_variable: bool) -> Written {
        let zeros: Result<Vec<_>, _> = parts.iter().map(|part| self.zero(part, starts_variable, false)).collect();
        Ok(zeros?.join(", "))
    }

    fn builtin(&mut self, name: Run, wanted: Option<Element>) -> Written {
        let syntax = self.syntax;
        let language = self.language;
        let open = name.end;
        let word = self.syntax.at(name.start);
        let runs = syntax.list(open, ",");
        let generic = &runs[..match word {
            "select" => 2,
            "ldexp" => 1,
            _ => runs.len(),
        }];
        let keeps_whole =
            FOR_ANY_NUMBER.contains(&word) || matches!(word, "all" | "any" | "bitcast") || word.contains("Bit");
        let element =
            if keeps_whole { self.shared(generic, wanted.filter(|_| word != "bitcast")) } else { Element::F32 };
        if matches!(word, "select" | "asinh" | "acosh" | "atanh") || word == "dot" && element != Element::F32 {
            self.require_no_effects(&runs, name.start..syntax.partner(open) + 1)?;
        }
        let size = self.size_of(runs[0].clone());
        let written = self.arguments(open, &|index| (index < generic.len()).then_some(element))?;
        let [a, b, c] = [0, 1, 2].map(|index| written.get(index).map_or("", |text| text.trim_start_matches(' ')));
        let own = language.numbers(element, size);
        Ok(match (language, word) {
            (Language::Glsl, "select") if self.size_of(runs[2].clone()) > 1 => {
                if element == Element::F32 {
                    return Ok(self.listed("mix", &written, open));
                }
                let bits = language.numbers(Element::U32, size);
                format!("{own}({bits}({a}) * {bits}(not({c})) + {bits}({b}) * {bits}({c}))")
            }
            (_, "select") => format!("({c} ? {b} : {a})"),
            (_, "all" | "any") if size == 1 => format!("({a})"),
            (_, "abs") if element == Element::U32 => format!("({a})"),
            (_, "dot") if element != Element::F32 => {
                let products: Vec<String> = (0..size).map(|index| format!("({a})[{index}] * ({b})[{index}]")).collect();
                format!("({})", products.join(" + "))
            }
            (_, "fma") => format!("(({a}) * ({b}) + ({c}))"),
            (_, "ldexp") => format!("(({a}) * exp2({own}({b})))"),
            (_, "bitcast") => {
                let to = self.type_of(name.start..syntax.partner(open) + 1)?.element().unwrap_or(element);
                let function = match (language, element, to) {
                    (Language::Hlsl, ..) => format!("as{}", language.numbers(to, 1)),
                    (_, Element::F32, Element::U32) => "floatBitsToUint".to_owned(),
                    (_, Element::F32, Element::I32) => "floatBitsToInt".to_owned(),
                    (_, Element::U32, Element::F32) => "uintBitsToFloat".to_owned(),
                    (_, Element::I32, Element::F32) => "intBitsToFloat".to_owned(),
                    _ => language.numbers(to, size),
                };
                self.listed(&function, &written, open)
            }
            (Language::Glsl, "saturate") => {
                self.need("#ifndef saturate\n#define saturate(x) clamp(x, 0.0, 1.0)\n#endif".to_owned());
                self.listed(word, &written, open)
            }
            // OpenGL counts rows from the bottom.
            (Language::Glsl, _) if word.starts_with("dpdy") => format!("(-dFdy({a}))"),
            (Language::Hlsl, "sign") => format!("{own}(sign({a}))"),
            (Language::Hlsl, "asinh") => format!("log(({a}) + sqrt(({a}) * ({a}) + 1.0))"),
            (Language::Hlsl, "acosh") => format!("log(({a}) + sqrt(({a}) * ({a}) - 1.0))"),
            (Language::Hlsl, "atanh") => format!("(0.5 * log((1.0 + ({a})) / (1.0 - ({a}))))"),
            _ if self.builtin_name(word) == "-" => return self.unsupported(word),
            _ => self.listed(self.builtin_name(word), &written, open),
        })
    }

    fn texture_call(&mut self, word: &str, open: usize) -> Written {
        let language = self.language;
        let is_sampled = word.starts_with("textureSample");
        let written = self.arguments(open, &|_| is_sampled.then_some(Element::F32))?;
        let arguments: Vec<&str> = written.iter().map(|text| text.trim()).collect();
        Ok(match (language, word, &arguments[..]) {
            (Language::Glsl, "textureDimensions", [image]) => format!("uvec2(textureSize({image}, 0))"),
            (Language::Glsl, "textureDimensions", [image, level]) => {
                format!("uvec2(textureSize({image}, int({level})))")
            }
            (Language::Hlsl, "textureDimensions", [image, level @ ..]) => {
                let body = "    uint width, height, levels;\n    image.GetDimensions(level, width, height, levels);\n    return uint2(width, height);";
                self.need(format!("uint2 scumble_size_of(Texture2D image, uint level) {{\n{body}\n}}"));
                format!("scumble_size_of({image}, {})", level.first().unwrap_or(&"0"))
            }
            (Language::Glsl, "textureLoad", [image, texel, level]) => {
                format!("texelFetch({image}, ivec2({texel}), int({level}))")
            }
            (Language::Hlsl, "textureLoad", [image, texel, level]) => format!("{image}.Load(int3({texel}, {level}))"),
            (Language::Glsl, "textureSampleCompareLevel", [image, _, uv, depth]) => {
                format!("textureLod({image}, vec3({uv}, {depth}), 0.0)")
            }
            (_, "textureSample", [image, sampler, _])
            | (_, "textureSampleBias" | "textureSampleLevel", [image, sampler, _, _])
            | (_, "textureSampleGrad", [image, sampler, _, _, _]) => {
                let name = self.builtin_name(word);
                let rest = arguments[2..].join(", ");
                language.either(format!("{name}({image}, {rest})"), format!("{image}.{name}({sampler}, {rest})"))
            }
            _ => return self.unsupported(self.syntax.source(open - 1..self.syntax.partner(open) + 1)),
        })
    }
}
