//! How HLSL and GLSL spell names and types.

use crate::syntax::{Element, Type};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    /// GLSL ES 3.00, which desktop GLSL 3.30 and later take too.
    Glsl,
    Hlsl,
}

/// Words that either language, Unity or the three.js page's macros keep, and that WGSL lets anything be called.
const KEYWORDS: &str = "AppendStructuredBuffer Buffer ByteAddressBuffer InputPatch LineStream NULL OutputPatch PixelShader \
    PointStream SamplerState SamplerComparisonState String Texture TriangleStream \
    VertexShader array atomic_uint bool buffer cbuffer centroid char double dword external fixed flat float half \
    in indices inout input int interface invariant line lineadj linear long main matrix out output \
    payload point primitives row_major sample sampler sampler_state \
    short signed stateblock string superp tbuffer technique texture triangle triangleadj uint uniform unsigned vector vertices void \
    length real PI TWO_PI FOUR_PI HALF_PI INV_PI \
    CAST CUTS_OUT PAINT SHADER_NAME SHADER_TYPE VEIL ConstantBuffer ConsumeStructuredBuffer RWBuffer \
    RWByteAddressBuffer RWStructuredBuffer StructuredBuffer min10float min12int min16float min16int min16uint \
    samplerExternalOES texture2D technique10 technique11";

/// Functions that a translation may call, or that may not be declared again.
const FUNCTIONS: &str = "abs acos acosh all any asfloat asin asinh asint asuint atan atan2 atanh ceil clamp clip cos cosh \
    countbits cross dFdx dFdy ddx ddy degrees determinant distance dot dst equal exp exp2 faceforward floor fma fmod frac fract \
    frexp fwidth greaterThan inverse inversesqrt isinf isnan ldexp length lerp lessThan lit log log10 log2 mad max min mix mod \
    modf matrixCompMult mul noise outerProduct normalize not notEqual pow radians rcp reflect refract round roundEven rsqrt saturate sign sin sincos sinh \
    smoothstep sqrt step tan tanh texelFetch textureGrad textureLod textureProj textureSize transpose trunc \
    abort asdouble ddx_coarse ddx_fine ddy_coarse ddy_fine errorf f16tof32 f32tof16 firstbithigh firstbitlow \
    floatBitsToInt floatBitsToUint greaterThanEqual intBitsToFloat isfinite lessThanEqual msad4 packHalf2x16 \
    packSnorm2x16 packUnorm2x16 printf reversebits tex1D tex2D tex2Dbias tex2Dgrad tex2Dlod tex2Dproj tex3D texCUBE \
    texelFetchOffset textureGradOffset textureLodOffset textureOffset textureProjGrad textureProjGradOffset \
    textureProjLod textureProjLodOffset textureProjOffset uintBitsToFloat unpackHalf2x16 unpackSnorm2x16 \
    unpackUnorm2x16";

fn is_keyword(name: &str) -> bool {
    let stem = name.trim_end_matches(['1', '2', '3', '4', 'x']);
    let is_type = stem != name
        && "bool int uint float half double vec ivec uvec bvec dvec hvec fvec mat dmat".split(' ').any(|ty| ty == stem);
    let kinds = ["sampler", "isampler", "usampler", "image", "iimage", "uimage", "texture", "Texture", "RWTexture"];
    let mut shapes = kinds.iter().filter_map(|kind| name.strip_prefix(kind));
    let is_resource = shapes.any(|shape| ["1D", "2D", "3D", "Cube", "Buffer"].iter().any(|it| shape.starts_with(it)));
    is_type || is_resource || KEYWORDS.split(' ').any(|word| word == name)
}

pub fn is_function(name: &str) -> bool {
    FUNCTIONS.split(' ').any(|word| word == name)
}

/// Whether a top-level declaration must go by another name.
pub fn is_taken(name: &str) -> bool {
    is_keyword(name) || is_function(name)
}

impl Language {
    /// A member's or a variable's name, changed as little as it must be.
    pub fn member(self, name: &str) -> String {
        let letter = |c: char| if c.is_ascii() { c.to_string() } else { format!("u{:x}", u32::from(c)) };
        let mut spelled: String = name.chars().map(letter).collect();
        while spelled.contains("__") {
            spelled = spelled.replace("__", "_0_");
        }
        match () {
            // Unity's pipelines have a struct of this name.
            () if self == Language::Hlsl && name == "Light" => "ScumbleLight".to_owned(),
            () if is_keyword(&spelled) => spelled + "_",
            () if spelled.strip_suffix('_').is_some_and(is_keyword) => spelled + "0",
            () if ["gl_", "GL_", "webgl_", "_webgl_"].iter().any(|start| spelled.starts_with(start)) => {
                format!("my_{}", spelled.trim_start_matches('_'))
            }
            () => spelled,
        }
    }

    pub(super) fn either<T>(self, glsl: T, hlsl: T) -> T {
        if self == Language::Glsl { glsl } else { hlsl }
    }

    pub(super) fn numbers(self, element: Element, size: usize) -> String {
        let (scalar, letter) = [("float", ""), ("int", "i"), ("uint", "u"), ("bool", "b")][element.concrete() as usize];
        match (self, size) {
            (_, 1) => scalar.to_owned(),
            (Language::Glsl, _) => format!("{letter}vec{size}"),
            (Language::Hlsl, _) => format!("{scalar}{size}"),
        }
    }

    /// A type, and what follows the name that it declares.
    pub(super) fn declarator(self, ty: &Type) -> Option<(String, String)> {
        let plain = match ty {
            Type::Numbers(element, size) => self.numbers(*element, *size),
            // WGSL's columns are HLSL's rows, so that indexing and constructors agree. Products turn round instead.
            Type::Matrix(columns, rows) => format!("{}{columns}x{rows}", self.either("mat", "float")),
            Type::Array(_, 0) => return None,
            Type::Array(item, length) => {
                let (item, inner) =
                    self.declarator(item).filter(|(_, inner)| inner.is_empty() || self == Language::Hlsl)?;
                return Some((item, format!("[{length}]{inner}")));
            }
            Type::Pointer(target) => return self.declarator(target).map(|(ty, after)| (format!("inout {ty}"), after)),
            Type::Struct(name) => self.member(name),
            Type::Other(name) => match name.as_str() {
                "texture_2d<f32>" => self.either("sampler2D", "Texture2D"),
                "texture_depth_2d" => self.either("sampler2DShadow", "Texture2D"),
                "sampler" => "SamplerState",
                _ => "SamplerComparisonState",
            }
            .to_owned(),
        };
        Some((plain, String::new()))
    }

    /// GLSL has no samplers apart from its textures.
    pub(super) fn leaves_out(self, ty: Option<&Type>) -> bool {
        self == Language::Glsl && matches!(ty, Some(Type::Other(name)) if name.starts_with("sampler"))
    }
}
