//! Writes, in WGSL, the struct that holds a stack's values and the functions that run its hooks in order.

use super::Member;
use crate::export::one_line;
use crate::{Applies, Control, Hook, Param, Scalar};

impl Member {
    /// Whether it runs on only some objects, and so has a switch.
    pub fn has_switch(&self) -> bool {
        self.tuned.technique.paints_objects() && self.tuned.technique.header.applies != Applies::default()
    }

    /// The switch as it is for an ordinary solid object.
    pub fn is_usually_on(&self) -> bool {
        self.tuned.technique.header.applies.matches(&["prop".to_owned()])
    }

    pub fn call(&self, hook: Hook) -> String {
        let values = self.tuned.technique.has_params().then(|| format!("look.{}", self.stem));
        let arguments: Vec<String> = hook.shape().0.iter().map(|(name, _)| (*name).to_owned()).chain(values).collect();
        format!("{}({})", self.names[hook.name()], arguments.join(", "))
    }

    fn runs_on_objects(&self, hook: Hook) -> bool {
        self.tuned.technique.paints_objects() && self.tuned.technique.hooks.contains(&hook)
    }
}

/// Whether anything runs on objects in the stage that a hook belongs to.
pub fn has_chain(members: &[Member], hook: Hook) -> bool {
    let hooks: &[Hook] =
        if hook == Hook::Vertex { &[Hook::Vertex] } else { &[Hook::Surface, Hook::Light, Hook::Shade] };
    members.iter().any(|member| hooks.iter().any(|&hook| member.runs_on_objects(hook)))
}

/// The shortest decimal that a 32-bit float reads back from.
pub fn decimal(number: f64) -> String {
    format!("{:?}", number as f32)
}

fn literal(param: &Param, value: &[f64]) -> String {
    let (suffix, number): (_, fn(f64) -> String) = match param.scalar {
        Scalar::F32 => ('f', decimal),
        Scalar::I32 => ('i', |number| number.to_string()),
        Scalar::U32 => ('u', |number| format!("{number}u")),
    };
    let numbers = param.delivered(value).into_iter().map(number).collect::<Vec<_>>().join(", ");
    if value.len() == 1 { numbers } else { format!("vec{}{suffix}({numbers})", value.len()) }
}

fn remark(param: &Param, value: &[f64]) -> String {
    match &param.control {
        Control::Slider { min, max, .. } => format!(" // {}", one_line(&format!("{min} to {max} {}", param.unit))),
        Control::Number => String::new(),
        _ => format!(" // {}", one_line(&param.format(value))),
    }
}

pub fn write(members: &[Member]) -> String {
    let mut fields = String::new();
    let mut values = String::new();
    for member @ Member { tuned, stem, names } in members {
        if let Some(params) = names.get("Params") {
            fields += &format!("    @align(16) {stem}: {params},\n");
        }
        for (param, value) in tuned.technique.params.iter().zip(&tuned.values) {
            values +=
                &format!("    tuned.{stem}.{} = {};{}\n", param.name, literal(param, value), remark(param, value));
        }
        if member.has_switch() {
            let applies = one_line(&tuned.technique.header.applies.to_string());
            fields += &format!(
                "    /// 1 on the objects that it is for, and 0 on the rest: {applies}.\n    @align(16) {stem}_applies: u32,\n"
            );
            values += &format!("    tuned.{stem}_applies = {}u;\n", u32::from(member.is_usually_on()));
        }
    }
    let steps = |hook: Hook, action: &str| -> Vec<String> {
        let step = |member: &Member| match (member.has_switch(), format!("{action} {};", member.call(hook))) {
            (true, step) => format!("    if look.{}_applies != 0u {{\n        {step}\n    }}\n", member.stem),
            (false, step) => format!("    {step}\n"),
        };
        members.iter().filter(|member| member.runs_on_objects(hook)).map(step).collect()
    };
    let [vertex, surface, shade] = [(Hook::Vertex, "v ="), (Hook::Surface, "s ="), (Hook::Shade, "color =")]
        .map(|(hook, action)| steps(hook, action).concat());
    // The last in the stack that applies is the only one to run.
    let mut lights = steps(Hook::Light, "return");
    lights.insert(0, "    return scumble_default_light(l, s);\n".to_owned());
    let light: String =
        lights.drain(lights.iter().rposition(|step| !step.starts_with("    if")).unwrap_or(0)..).rev().collect();
    let holder = if fields.is_empty() {
        String::new()
    } else {
        format!(
            "/// The values of every technique.\nstruct Look {{\n{fields}}}\n\n\
             @group(1) @binding(0) var<uniform> look: Look;\n\n\
             /// The values as they were tuned, with their ranges. Colours are linear.\n\
             fn look_tuned() -> Look {{\n    var tuned: Look;\n{values}    return tuned;\n}}\n\n"
        )
    };
    format!(
        "{holder}/// Call this for each vertex, in the shadow pass too.\n\
         fn look_vertex(first: Vertex) -> Vertex {{\n    var v = first;\n{vertex}    return v;\n}}\n\n\
         /// Call this for each pixel. Cut the pixel away if `alpha` is then below 0.5.\n\
         fn look_surface(first: Surface) -> Surface {{\n    var s = first;\n{surface}    return s;\n}}\n\n\
         fn look_light(l: Light, s: Surface) -> vec3f {{\n{light}}}\n\n\
         fn look_shade(lit: vec3f, s: Surface) -> vec3f {{\n    var color = lit;\n{shade}    return color;\n}}\n\n\
         /// The colour, in linear light, of what `look_surface` returned.\n\
         fn look_color(s: Surface) -> vec3f {{\n    \
         let sun = Light(sun_direction(), sun_color(), s.sunlight, scumble_frame.ambient);\n    \
         return look_shade(look_light(sun, s) + s.emission, s);\n}}\n"
    )
}
