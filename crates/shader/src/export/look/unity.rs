//! The parts of an HLSL export that are shaped for Unity: a Properties block, and Custom Function nodes.

use std::collections::BTreeSet;

use super::stack::{decimal, has_chain};
use super::{FRAME, FRAME_TYPE, Look, heading, members_of};
use crate::export::{Language, capitalized, one_line};
use crate::{Control, Hook, Param, Scalar};

/// Shader Graph has no whole numbers, so every port and property is made of floats.
fn floats(count: usize) -> String {
    if count == 1 { "float".to_owned() } else { format!("float{count}") }
}

fn spelled(name: &str) -> String {
    Language::Hlsl.member(name)
}

struct Property {
    name: String,
    /// Its line in the block.
    line: String,
    size: usize,
    /// The member of `look` that it sets.
    target: String,
    /// Its value, as that member's type.
    read: String,
}

fn property(stem: &str, title: &str, param: &Param, value: &[f64]) -> Property {
    let plain = |text: &str| text.replace(|c: char| !c.is_ascii_alphanumeric(), " ").trim().to_owned();
    let padded = value.iter().copied().chain([f64::from(param.control == Control::Color); 3]).take(4);
    let default = match value {
        [number] => number.to_string(),
        _ => format!("({})", padded.map(decimal).collect::<Vec<_>>().join(", ")),
    };
    let (attribute, kind) = match &param.control {
        Control::Color => (String::new(), "Color".to_owned()),
        _ if value.len() > 1 => (String::new(), "Vector".to_owned()),
        Control::Slider { min, max, .. } => {
            let whole = if param.scalar == Scalar::F32 { "" } else { "[IntRange] " };
            (whole.to_owned(), format!("Range({min}, {max})"))
        }
        Control::Toggle => ("[ToggleUI] ".to_owned(), "Float".to_owned()),
        // Unity's drawer takes no more than seven options.
        Control::Choice(options) if options.len() <= 7 => {
            let pairs: Vec<String> =
                options.iter().zip(0..).map(|(option, at)| format!("{}, {at}", plain(option))).collect();
            (format!("[Enum({})] ", pairs.join(", ")), "Float".to_owned())
        }
        _ => (String::new(), "Float".to_owned()),
    };
    let name = format!("_{stem}_{}", spelled(&param.name).trim_matches('_'));
    let read = match (param.scalar, value.len()) {
        (Scalar::I32, _) => format!("(int)round({name})"),
        (Scalar::U32, _) => format!("(uint)round({name})"),
        (_, size @ (2 | 3)) => format!("{name}.{}", &"xyz"[..size]),
        _ => name.clone(),
    };
    let line = format!("    {attribute}{name} (\"{}: {}\", {kind}) = {default}\n", plain(title), plain(&param.label()));
    let target = format!("{stem}.{}", spelled(&param.name));
    Property { name, line, size: if value.len() == 1 { 1 } else { 4 }, target, read }
}

fn all_properties(look: &Look) -> Vec<Property> {
    let mut properties = Vec::new();
    for member in &look.members {
        let technique = &member.tuned.technique;
        let stem = &member.stem;
        let title = technique.title(&member.tuned.id);
        let own = technique.params.iter().zip(&member.tuned.values);
        properties.extend(own.map(|(param, value)| property(stem, &title, param, value)));
        if member.has_switch() {
            let name = "applies_here".to_owned();
            let toggle = Param { name, scalar: Scalar::U32, control: Control::Toggle, ..Param::default() };
            let switch = property(stem, &title, &toggle, &[f64::from(member.is_usually_on())]);
            properties.push(Property { target: format!("{stem}_applies"), ..switch });
        }
    }
    properties
}

pub fn properties(look: &Look) -> String {
    let values = all_properties(look).into_iter().map(|property| property.line);
    let textures = look.inputs(Some(Language::Hlsl)).into_iter().filter(|input| input.is_texture);
    let textures =
        textures.map(|input| format!("    [NoScaleOffset] {0} (\"{0}\", 2D) = \"black\" {{}}\n", input.name));
    format!(
        "/* Copy this block into your shader.\n\nProperties {{\n{}}}\n*/\n\n\
         // Remove the slashes if Shader Graph's blackboard, or your shader, declares those properties.\n\
         // #define SCUMBLE_HOST_DECLARES_PROPERTIES\n",
        values.chain(textures).collect::<String>()
    )
}

pub fn nodes(look: &Look) -> String {
    let properties = all_properties(look);
    let mut text = heading("Custom Function nodes") + "\n";
    if !properties.is_empty() {
        let declared: String =
            properties.iter().map(|property| format!("{} {};\n", floats(property.size), property.name)).collect();
        let read: String =
            properties.iter().map(|Property { target, read, .. }| format!("    look.{target} = {read};\n")).collect();
        text += &format!(
            "#ifndef SCUMBLE_HOST_DECLARES_PROPERTIES\n{declared}#endif\n\n\
             /// To do without properties, make this `look = look_tuned();`.\nvoid look_read_properties() {{\n{read}}}\n\n"
        );
    }
    let mut add = |node: Node| text += &node.write(look, !properties.is_empty());
    if has_chain(&look.members, Hook::Vertex) {
        add(Node {
            name: "LookVertex".to_owned(),
            about: "Moves a vertex. Give it, and take from it, world space.".to_owned(),
            roots: vec!["look_vertex".to_owned()],
            given: ("Vertex", "v", &["position", "normal"]),
            work: "v = look_vertex(v);".to_owned(),
            results: &[("float3 MovedPosition", "v.position"), ("float3 MovedNormal", "v.normal")],
        });
    }
    if has_chain(&look.members, Hook::Surface) {
        add(Node {
            name: "LookSurface".to_owned(),
            about: "Paints and lights a pixel. Use it in an unlit graph, and clip Alpha at 0.5.".to_owned(),
            roots: vec!["look_surface".to_owned(), "look_color".to_owned()],
            given: ("Surface", "s", &[]),
            work: "s.alpha = 1.0;\n    s = look_surface(s);".to_owned(),
            results: &[("float3 Painted", "look_color(s)"), ("float Alpha", "s.alpha")],
        });
    }
    for member in look.members.iter().filter(|member| member.tuned.technique.hooks.contains(&Hook::Screen)) {
        let title = member.tuned.technique.title(&member.tuned.id);
        add(Node {
            name: format!("{}Screen", capitalized(&member.stem)),
            about: format!("{title}, for a full-screen graph. Uv starts at the top left."),
            roots: vec![member.names["screen"].clone()],
            given: ("Pixel", "pixel", &["color", "uv"]),
            work: format!("float3 painted = {};", member.call(Hook::Screen)),
            results: &[("float3 Painted", "painted")],
        });
    }
    text.trim_end().to_owned() + "\n"
}

struct Node {
    name: String,
    about: String,
    roots: Vec<String>,
    /// The struct that the hooks take, its variable, and the members that always get a port.
    given: (&'static str, &'static str, &'static [&'static str]),
    work: String,
    /// Each output port, and its value.
    results: &'static [(&'static str, &'static str)],
}

impl Node {
    /// It has a port for each thing that the code mentions.
    fn write(&self, look: &Look, has_properties: bool) -> String {
        let reached = look.reached(&self.roots);
        let (given, variable, always) = self.given;
        let members = reached.iter().flat_map(|item| &item.members).filter(|(owner, _)| owner != "p");
        let mentioned = members.map(|(_, name)| name.as_str()).filter(|name| !["alpha", "stroke"].contains(name));
        let mentioned: BTreeSet<&str> = mentioned.chain(always.iter().copied()).collect();
        let mut ports = Vec::new();
        let mut body = format!("    {given} {variable} = ({given})0;\n");
        let mut connect = |to: String, name: &str, ty: &str, doc: &str| {
            let port = capitalized(name);
            let (port_type, value) = match ty {
                "f32" => (floats(1), port.clone()),
                "u32" => (floats(1), format!("(uint){port}")),
                "vec2f" | "vec3f" | "vec4f" => (format!("float{}", &ty[3..4]), port.clone()),
                "mat4x4f" => ("float4x4".to_owned(), format!("transpose({port})")),
                _ => return,
            };
            ports.push(format!("    // {}\n    {port_type} {port}", one_line(doc)));
            body += &format!("    {to} = {value};\n");
        };
        for (owner, ty, wanted) in [(variable, given, mentioned), (FRAME, FRAME_TYPE, members_of(FRAME, &reached))] {
            let members = look.item(ty).map(|item| item.struct_members()).unwrap_or_default();
            for [name, ty, doc] in members.iter().filter(|[name, ..]| wanted.contains(name.as_str())) {
                connect(format!("{owner}.{}", spelled(name)), name, ty, doc);
            }
        }
        if let Some(seconds) = reached.iter().find(|item| item.name == "scumble_seconds") {
            connect(seconds.name.clone(), "seconds", "f32", &seconds.doc);
        }
        body += &format!("    {}\n", self.work);
        for (port, value) in self.results {
            ports.push(format!("    out {port}"));
            body += &format!("    {} = {value};\n", port.rsplit(' ').next().unwrap_or(port));
        }
        let properties = if has_properties { "    look_read_properties();\n" } else { "" };
        let ports = ports.join(",\n");
        format!("/// {}\nvoid {}_float(\n{ports}\n) {{\n{properties}{body}}}\n\n", one_line(&self.about), self.name)
    }
}
