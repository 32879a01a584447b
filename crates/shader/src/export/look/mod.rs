//! Gathers techniques, and just what they use of the prelude, into WGSL that stands alone.

pub mod stack;
pub mod unity;

use std::collections::{BTreeMap, BTreeSet};

use super::items::{Item, cut};
use super::translate::{is_taken, translate};
use super::{Language, Tuned, Untranslatable, capitalized, identifier, is_translated, one_line};
use crate::assist::with_defaults;
use crate::link::module::{HOST, LIGHTING_TEMPLATE, THREE_HOST};
use crate::syntax::{BUILT_INS, PRELUDE_TEXT};
use crate::text::lexer::{is_blank, is_reserved};
use crate::{FIRST_TEXTURE_BINDING, Hook};

pub(super) const FRAME: &str = "scumble_frame";
pub(super) const FRAME_TYPE: &str = "ScumbleFrame";
const GLSL_PREAMBLE: &str =
    "precision highp float;\nprecision highp int;\nprecision highp sampler2D;\nprecision highp sampler2DShadow;\n\n";

/// What the three.js page puts after each stage's code.
const THREE_MAINS: [&str; 2] = [
    include_str!("../../../../../static/export/three/main.vert.glsl"),
    include_str!("../../../../../static/export/three/main.frag.glsl"),
];

/// A technique within an export.
pub(super) struct Member {
    pub tuned: Tuned,
    /// Its id as a name.
    pub stem: String,
    /// What each of its top-level names has become.
    pub names: BTreeMap<String, String>,
}

/// Something that the host must supply.
#[derive(Clone, Debug, PartialEq)]
pub struct Input {
    pub name: String,
    pub is_texture: bool,
    pub doc: String,
}

pub struct Look {
    pub(super) members: Vec<Member>,
    /// Each section's heading and declarations.
    sections: Vec<(String, Vec<Item>)>,
    is_for_three: bool,
}

fn library_name(name: &str) -> String {
    match name {
        "engine_vertex_chain" | "engine_surface_chain" | "engine_shade_chain" | "engine_light" => {
            name.replace("engine_", "look_").replace("_chain", "")
        }
        "engine_uv_on_tile" => "scumble_picture_uv".to_owned(),
        // Unity reads a sampler's settings from its name.
        "engine_edge_sampler" => "scumble_linear_clamp_sampler".to_owned(),
        "engine_depth_sampler" => "scumble_point_clamp_sampler".to_owned(),
        "tile_sampler" => "tile_linear_repeat_sampler".to_owned(),
        _ if let Some(rest) = name.strip_prefix("engine_") => format!("scumble_{rest}"),
        _ if let Some(rest) = name.strip_prefix("Engine") => format!("Scumble{rest}"),
        _ => name.to_owned(),
    }
}

impl Look {
    /// `rate` is the held frames in a second.
    pub fn new(stack: &[Tuned], rate: u32) -> Self {
        Self::gather(stack, rate, false)
    }

    /// With Scumble's own shadows, and its way from a mesh to a `Surface`.
    pub fn for_three(stack: &[Tuned], rate: u32) -> Self {
        Self::gather(stack, rate, true)
    }

    fn gather(stack: &[Tuned], rate: u32, is_for_three: bool) -> Self {
        let mut host =
            cut(&format!("/// Held frames a second.\nconst engine_held_rate = {rate}.0;\n\n{HOST}"), &library_name);
        host.retain(|item| !is_for_three || item.name != "sunlight_at");
        let template = cut(if is_for_three { THREE_HOST } else { "" }, &library_name);
        let mut library = cut(&format!("{PRELUDE_TEXT}{LIGHTING_TEMPLATE}"), &library_name);
        library.retain(|item| host.iter().chain(&template).all(|own| own.name != item.name));
        library.extend(host);

        let mut taken: BTreeSet<String> = library.iter().chain(&template).map(|item| item.name.clone()).collect();
        let of_page = THREE_MAINS.iter().filter(|_| is_for_three).flat_map(|text| text.lines());
        // Its inputs and outputs are the lines that start at the margin.
        let declared = of_page.filter(|line| !line.starts_with(' ')).filter_map(|line| line.strip_suffix(';'));
        taken.extend(declared.filter_map(|line| line.rsplit(' ').next()).map(str::to_owned));
        let mut claim = |wanted: String, prefix: &str| {
            let is_free = |name: &String| {
                let is_ours = matches!(name.split('_').next(), Some("look" | "Look" | "scumble"));
                !(taken.contains(name) || is_ours || is_taken(name) || is_reserved(name) || BUILT_INS.declares(name))
            };
            let numbered = (2..).map(|number| format!("{prefix}{number}_{wanted}"));
            let mut candidates = [wanted.clone(), format!("{prefix}_{wanted}")].into_iter().chain(numbered);
            let name = candidates.find(is_free).unwrap_or_default();
            taken.insert(name.clone());
            name
        };
        let mut fields = BTreeMap::new();
        let mut members = Vec::<Member>::new();
        let mut sections = Vec::new();
        let mut bindings = FIRST_TEXTURE_BINDING..;
        let mut texture = |name: &str, doc: &str| {
            let binding = bindings.next().unwrap_or_default();
            format!("/// {}\n@group(1) @binding({binding}) var {name}: texture_2d<f32>;\n", one_line(doc))
        };
        for tuned @ Tuned { id, technique, values } in stack {
            let stem = claim(identifier(id, "technique"), "my");
            let header = &technique.header;
            let mut names = BTreeMap::new();
            for (name, _) in header.fields_read() {
                let known = fields.entry(name.clone()).or_insert_with(|| {
                    let claimed = claim(name.clone(), "field");
                    let declaration = texture(&claimed, &format!("The field `{name}`, seen from above."));
                    library.extend(cut(&declaration, &str::to_owned));
                    claimed
                });
                names.insert(name.clone(), known.clone());
            }
            let declared = technique.outline.declarations.iter().map(|declaration| &declaration.name);
            for name in declared.chain(header.textures.iter().map(|slot| &slot.name)) {
                let wanted = match name.as_str() {
                    "Params" => format!("{}Params", capitalized(&stem)),
                    _ if technique.hooks.iter().any(|hook| hook.name() == name) => format!("{stem}_{name}"),
                    _ => name.clone(),
                };
                names.insert(name.clone(), claim(wanted, &stem));
            }
            let defaults = technique.params.iter().zip(values).filter(|(param, value)| param.default != **value);
            let defaults: Vec<_> = defaults.map(|(param, value)| (param.name.as_str(), param.format(value))).collect();
            let slots = header.textures.iter().map(|slot| {
                let encoding = if slot.is_color { "It is sRGB colour." } else { "It is data, not sRGB." };
                texture(&slot.name, &format!("{} {encoding}", slot.tooltip))
            });
            let code = with_defaults(technique, &defaults).replace(|c: char| is_blank(c) && !c.is_ascii(), " ");
            let text = slots.collect::<String>() + "\n" + &code;
            let credit = header.credit.iter().map(|credit| format!("After {credit}."));
            let passes = (1..).zip(&header.passes).map(|(number, pass)| {
                let size = pass.size.map_or("the picture's size".to_owned(), |size| format!("{size} texels long"));
                format!("Pass {number}, before the screen hook: `{}`, {size}.", names[&pass.function])
            });
            let lines = [header.summary.clone()].into_iter().chain(credit).chain(passes);
            let mut about = heading(&technique.title(id));
            about.extend(lines.filter(|line| !line.is_empty()).map(|line| format!("// {}\n", one_line(&line))));
            let rename = |name: &str| names.get(name).cloned().unwrap_or_else(|| library_name(name));
            sections.push((about, cut(&text, &rename)));
            members.push(Member { tuned: tuned.clone(), stem, names });
        }
        sections.insert(0, (heading("From Scumble's prelude"), library));
        sections.push((heading("The stack"), cut(&stack::write(&members), &str::to_owned)));
        sections.push((heading("From a mesh to a surface"), template));
        let mut look = Self { members, sections, is_for_three };
        look.prune_frame();
        look
    }

    /// Leaves the frame with only the members that are read, which is then all that a host must supply.
    fn prune_frame(&mut self) {
        let used: BTreeSet<String> =
            members_of(FRAME, &self.reached(&self.roots(|_| true))).into_iter().map(str::to_owned).collect();
        let Some(frame) = self.sections[0].1.iter_mut().find(|item| item.name == FRAME_TYPE) else { return };
        let kept = frame.struct_members().into_iter().filter(|[name, ..]| used.contains(name) || used.is_empty());
        let lines: String = kept.map(|[name, ty, doc]| format!("    /// {doc}\n    {name}: {ty},\n")).collect();
        frame.text = format!("/// What the host supplies for each frame.\nstruct {FRAME_TYPE} {{\n{lines}}}");
    }

    /// What is written whether or not anything calls it.
    fn roots(&self, is_wanted: impl Fn(Hook) -> bool) -> Vec<String> {
        let hooks = self.members.iter().flat_map(|member| {
            let wanted = member.tuned.technique.hooks.iter().filter(|hook| is_wanted(**hook));
            let wanted = wanted.filter(|hook| !self.is_for_three || hook.is_for_surfaces());
            let passes = member.tuned.technique.header.passes.iter().map(|pass| pass.function.as_str());
            let passes = passes.filter(|_| is_wanted(Hook::Screen) && !self.is_for_three);
            wanted.map(|hook| hook.name()).chain(passes).map(|name| member.names[name].clone())
        });
        let chains: &[(Hook, &[&str])] = match self.is_for_three {
            true => &[
                (Hook::Vertex, &["scumble_vertex"]),
                (Hook::Surface, &["scumble_surface", "scumble_opacity", "scumble_solid", "look_color"]),
            ],
            false => &[(Hook::Vertex, &["look_vertex"]), (Hook::Surface, &["look_surface", "look_color"])],
        };
        let is_chained = |hook: Hook| self.is_for_three || stack::has_chain(&self.members, hook);
        let chains = chains.iter().filter(|(hook, _)| is_wanted(*hook) && is_chained(*hook));
        let tuned = ["look", "look_tuned"].into_iter().filter(|_| !self.is_for_three);
        hooks.chain(chains.flat_map(|(_, names)| names.iter().copied()).chain(tuned).map(str::to_owned)).collect()
    }

    pub(super) fn item(&self, name: &str) -> Option<&Item> {
        self.sections.iter().flat_map(|(_, items)| items).find(|item| item.name == name)
    }

    /// The declarations that some names need, themselves included, each after all that it uses.
    pub(super) fn reached(&self, roots: &[String]) -> Vec<&Item> {
        fn visit<'a>(name: &str, unseen: &mut BTreeMap<&str, &'a Item>, order: &mut Vec<&'a Item>) {
            if let Some(item) = unseen.remove(name) {
                item.needs.iter().for_each(|need| visit(need, unseen, order));
                order.push(item);
            }
        }
        let all = || self.sections.iter().flat_map(|(_, items)| items);
        let in_order = |names: &mut dyn Iterator<Item = &String>| {
            let mut unseen = all().map(|item| (item.name.as_str(), item)).collect();
            let mut order = Vec::new();
            names.for_each(|name| visit(name, &mut unseen, &mut order));
            order
        };
        // A second walk, in the order of the files, moves only what a language needs declared earlier.
        let needed: BTreeSet<&String> = in_order(&mut roots.iter()).into_iter().map(|item| &item.name).collect();
        in_order(&mut all().map(|item| &item.name).filter(|name| needed.contains(name)))
    }

    fn write(&self, is_wanted: impl Fn(Hook) -> bool) -> String {
        let reached = self.reached(&self.roots(is_wanted));
        let section = |(heading, items): &(String, Vec<Item>)| {
            let own = reached.iter().filter(|item| items.iter().any(|own| std::ptr::eq(own, **item)));
            let text: String = own.map(|item| format!("{}\n\n", item.text)).collect();
            if text.is_empty() { text } else { format!("{heading}\n{text}") }
        };
        self.sections.iter().map(section).collect::<String>().trim_end().to_owned() + "\n"
    }

    pub fn wgsl(&self) -> String {
        format!("diagnostic(off, derivative_uniformity);\n\n{}", self.write(|_| true))
    }

    /// For the vertex stage and for the fragment stage, without a `#version`.
    pub fn glsl(&self) -> Result<[String; 2], Untranslatable> {
        let stage = |is_vertex: bool| {
            let code = self.write(|hook| is_translated(hook) && (hook == Hook::Vertex) == is_vertex);
            translate(&code, Language::Glsl).map(|code| format!("{GLSL_PREAMBLE}{code}"))
        };
        Ok([stage(true)?, stage(false)?])
    }

    pub fn hlsl(&self) -> Result<String, Untranslatable> {
        let code = translate(&self.write(is_translated), Language::Hlsl)?;
        Ok(format!("{}\n{code}\n{}", unity::properties(self), unity::nodes(self)))
    }

    fn member(&self, id: &str) -> Option<&Member> {
        self.members.iter().find(|member| member.tuned.id == id)
    }

    /// The name that a technique goes by in the code.
    pub fn stem(&self, id: &str) -> Option<&str> {
        Some(&self.member(id)?.stem)
    }

    /// The member of `look` that says whether a technique runs on an object, if it has one.
    pub fn switch(&self, id: &str) -> Option<String> {
        self.member(id).filter(|member| member.has_switch()).map(|member| format!("{}_applies", member.stem))
    }

    /// The name that one of a technique's textures or fields goes by in the code.
    pub fn name_of(&self, id: &str, name: &str) -> Option<&str> {
        self.member(id)?.names.get(name).map(String::as_str)
    }

    /// The uniforms and textures that the code for a language reads, apart from the techniques' values.
    pub fn inputs(&self, language: Option<Language>) -> Vec<Input> {
        let reached = self.reached(&self.roots(|hook| language.is_none() || is_translated(hook)));
        let frame = self.item(FRAME_TYPE).map(Item::struct_members).unwrap_or_default();
        let used = members_of(FRAME, &reached);
        let frame = frame.into_iter().filter(|[name, ..]| used.contains(name.as_str()));
        let frame = frame.map(|[name, _, doc]| Input { name: format!("{FRAME}.{name}"), is_texture: false, doc });
        let mut inputs: Vec<Input> = frame.collect();
        for Item { name, text, doc, .. } in reached {
            let is_bound = text.contains("@binding(") && !text.ends_with(": sampler;");
            if is_bound && name != FRAME && name != "look" || name == "sunlight_at" && !self.is_for_three {
                inputs.push(Input { name: name.clone(), is_texture: text.contains(": texture_"), doc: doc.clone() });
            }
        }
        inputs
    }
}

/// The names that follow `owner.` in some declarations.
pub(super) fn members_of<'a>(owner: &str, items: &[&'a Item]) -> BTreeSet<&'a str> {
    let members = items.iter().flat_map(|item| &item.members);
    members.filter(|(before, _)| before == owner).map(|(_, name)| name.as_str()).collect()
}

pub(super) fn heading(title: &str) -> String {
    format!("// ==== {} ====\n", one_line(title))
}
