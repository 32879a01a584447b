//! The stack as HLSL, GLSL or WGSL, with its values, its textures and a note.

use scumble_shader::Control;
use scumble_shader::export::{Input, Language, Look, Tuned, Untranslatable, is_translated, one_line};
use serde_json::{Map, Value, json};

use super::fields::Field;
use super::{Export, Target, fields, tuned_stack, values};
use crate::{Result, Session};

const CONVENTIONS: &str = include_str!("../../../../static/export/conventions.txt");
const README: &str = include_str!("../../../../static/export/README.md");

/// Each file's extension and code.
fn code(look: &Look, language: Option<Language>) -> Result<Vec<(&'static str, String)>, Untranslatable> {
    Ok(match language {
        None => vec![("wgsl", look.wgsl())],
        Some(Language::Hlsl) => vec![("hlsl", look.hlsl()?)],
        Some(Language::Glsl) => ["vert.glsl", "frag.glsl"].into_iter().zip(look.glsl()?).collect(),
    })
}

/// The comment at the top of each file.
fn note(title: &str, inputs: &[Input]) -> String {
    let supplied = inputs.iter().map(|input| format!("  {}: {}", input.name, one_line(&input.doc)));
    let opening = [format!("{}, exported from Scumble. README.md says how to use it.", one_line(title)), String::new()];
    let heading = (!inputs.is_empty()).then(|| [String::new(), "The host must supply:".to_owned()]);
    let needs = heading.into_iter().flatten().chain(supplied);
    let lines = opening.into_iter().chain(CONVENTIONS.lines().map(str::to_owned)).chain(needs);
    lines.map(|line| format!("// {line}").trim_end().to_owned() + "\n").collect::<String>() + "\n"
}

pub fn write(session: &Session, target: Target, mut fields: Vec<Field>, export: &mut Export) -> Result {
    let document = session.document();
    let scene = session.render_scene(document, session.scene());
    let language = match target {
        Target::Hlsl => Some(Language::Hlsl),
        Target::Glsl => Some(Language::Glsl),
        Target::Wgsl | Target::Three | Target::Glb => None,
    };
    let title = if document.title.is_empty() { "A look" } else { &document.title };
    let mut translated = Vec::new();
    let mut apart = Vec::new();
    for tuned in tuned_stack(session) {
        let alone = Look::new(std::slice::from_ref(&tuned), document.rate);
        let others: Vec<&str> =
            tuned.technique.hooks.iter().filter(|hook| !is_translated(**hook)).map(|hook| hook.name()).collect();
        let (is_translatable, cause) = match code(&alone, language) {
            _ if language.is_none() => (true, None),
            Err(cause) => (false, Some(cause.to_string())),
            Ok(_) if !tuned.technique.header.passes.is_empty() => {
                (false, Some("its screen hook takes several passes".to_owned()))
            }
            Ok(_) if others.is_empty() => (true, None),
            Ok(_) => (
                others.len() < tuned.technique.hooks.len(),
                Some(format!("its `{}` hook has no place in a material", others.join("` and `"))),
            ),
        };
        if let Some(cause) = cause {
            let path = export.unused_path("wgsl/", &tuned.id, "wgsl");
            export.add(&path, note(&tuned.technique.title(&tuned.id), &alone.inputs(None)) + &alone.wgsl());
            export.notices.push(format!("`{}` is exported as WGSL, in {path}: {cause}", tuned.id));
            apart.extend((!is_translatable).then(|| (tuned.clone(), alone)));
        }
        translated.extend(is_translatable.then_some(tuned));
    }

    let look = Look::new(&translated, document.rate);
    let inputs = look.inputs(language);
    let guard = format!("SCUMBLE_{}_INCLUDED", Language::Hlsl.member(&export.name).to_uppercase());
    for (extension, code) in code(&look, language)? {
        let note = note(title, &inputs);
        let text = match language {
            Some(Language::Glsl) => format!("#version 300 es\n{note}{code}"),
            Some(Language::Hlsl) => format!("{note}#ifndef {guard}\n#define {guard}\n\n{code}\n#endif\n"),
            None => note + &code,
        };
        export.add(format!("{}.{extension}", export.name), text);
    }
    let in_looks =
        || translated.iter().map(|tuned| (tuned, &look)).chain(apart.iter().map(|(tuned, alone)| (tuned, alone)));
    let described: Vec<Value> =
        in_looks().map(|(tuned, look)| describe(session, look, tuned, export)).collect::<Result<_, _>>()?;
    if in_looks().any(|(tuned, _)| tuned.technique.needs.height_map) {
        fields.push(Field::of_height_map(session.scene().height_map()));
    }
    let fields = fields::write_pictures(&fields, export)?;
    let mut all = json!({ "look": values::of_look(document, &look, &translated, None)?, "techniques": described, "scumble_frame": values::of_frame(&scene), "fields": fields });
    if let Some(lamps) = values::of_lamps(&scene, in_looks().map(|(tuned, _)| tuned)) {
        all["scumble_lamps"] = lamps;
    }
    export.add("values.json", format!("{all:#}\n"));
    export.add("README.md", readme(title, target, export));
    Ok(())
}

fn describe(session: &Session, look: &Look, tuned: &Tuned, export: &mut Export) -> Result<Value> {
    let Tuned { id, technique, .. } = tuned;
    let entry = session.document().entry(id)?;
    let params = technique.params.iter().map(|param| {
        let mut described =
            json!({ "name": param.name, "about": param.tooltip, "value": values::of_param(entry, param, None) });
        match &param.control {
            Control::Slider { min, max, .. } => described["range"] = json!([min, max]),
            Control::Choice(options) => described["options"] = json!(options),
            _ => {}
        }
        described
    });
    let params: Value = params.collect();
    let shared = values::of_textures(session, look, entry, None, export)?;
    let mut materials = Map::new();
    for (material, settings) in
        entry.tuning.overrides.iter().filter(|(material, _)| session.scene().shows_material(material))
    {
        let own = technique.params.iter().filter(|param| settings.contains_key(&param.name));
        let own = own.map(|param| (param.name.clone(), values::of_param(entry, param, Some(material))));
        let mut textures = values::of_textures(session, look, entry, Some(material), export)?;
        textures.retain(|texture| !shared.contains(texture));
        materials.insert(material.clone(), own.chain(textures).collect());
    }
    Ok(
        json!({ "id": id, "name": look.stem(id), "params": params, "textures": Value::from_iter(shared), "materials": materials }),
    )
}

/// The template has a part for each target, under a line such as `<!-- hlsl -->`.
pub fn readme(title: &str, target: Target, export: &Export) -> String {
    let is_wanted = |names: &str| names.split(' ').any(|name| name == target.name());
    let parts =
        README.split("<!-- ").filter_map(|part| part.split_once(" -->\n")).filter(|(names, _)| is_wanted(names));
    let text: String = parts.map(|(_, text)| text).collect();
    let text = text.replace("NAME", &export.name).replace("CONVENTIONS\n", CONVENTIONS);
    let plain = |text: &str| one_line(text).replace(['<', '>', '[', ']'], " ");
    let notices: String = export.notices.iter().map(|notice| format!("- {}\n", plain(notice))).collect();
    let heading = if notices.is_empty() { "" } else { "\n## Left out, or written another way\n\n" };
    format!("# {}\n\n{}\n{heading}{notices}", plain(title), text.trim_end())
}
