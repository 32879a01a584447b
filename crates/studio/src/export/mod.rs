//! The look, or the scene, as files for other programs.

mod fields;
mod glb;
mod placed;
mod shaders;
mod three;
mod values;

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::{UVec2, Vec3Swizzles};
use scumble_geometry::{TextureUse, generate_texture};
use scumble_scene::{Entry, Files};
use scumble_shader::export::Tuned;

use crate::{Error, Result, Session, Studio};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    Hlsl,
    Glsl,
    Wgsl,
    Three,
    Glb,
}

impl Target {
    pub const ALL: [Target; 5] = [Target::Hlsl, Target::Glsl, Target::Wgsl, Target::Three, Target::Glb];

    pub fn name(self) -> &'static str {
        match self {
            Target::Hlsl => "hlsl",
            Target::Glsl => "glsl",
            Target::Wgsl => "wgsl",
            Target::Three => "three",
            Target::Glb => "glb",
        }
    }

    pub fn title(self) -> &'static str {
        match self {
            Target::Hlsl => "HLSL",
            Target::Glsl => "GLSL",
            Target::Wgsl => "WGSL",
            Target::Three => "three.js",
            Target::Glb => "GLB",
        }
    }

    pub fn purpose(self) -> &'static str {
        match self {
            Target::Hlsl => "An include for Unity's Custom Function node, with a Properties block",
            Target::Glsl => "GLSL ES 3.00 for a vertex and a fragment shader",
            Target::Wgsl => "One WGSL module with every hook",
            Target::Three => "A three.js page with the scene's meshes and surface techniques",
            Target::Glb => "The scene's geometry and materials as glTF Binary",
        }
    }
}

#[derive(Default)]
pub struct Export {
    /// The project's title as a file name.
    pub name: String,
    pub files: Files,
    /// What was left out, or written another way.
    pub notices: Vec<String>,
    /// The path that each texture has been written to, by its name in the document and the grey that it is laid over.
    textures: BTreeMap<(String, Option<u8>), String>,
}

impl Export {
    fn add(&mut self, path: impl Into<String>, content: impl Into<Vec<u8>>) {
        self.files.insert(path.into(), content.into().into());
    }

    /// A path that no file has yet, whatever its case.
    fn unused_path(&self, folder: &str, name: &str, extension: &str) -> String {
        let stem =
            file_stem(name.rsplit(['/', '\\']).next().unwrap_or(name).split('.').next().unwrap_or(name), "image");
        let stems = [stem.clone()].into_iter().chain((2..).map(|number| format!("{stem}_{number}")));
        let mut paths = stems.map(|stem| format!("{folder}{stem}.{extension}"));
        paths.find(|path| !self.files.contains_key(path)).unwrap_or_default()
    }

    /// Writes a texture if it has not been written, and returns its path.
    fn texture(&mut self, session: &Session, name: &str, purpose: TextureUse) -> Result<String> {
        let bare = match purpose {
            TextureUse::Layer(bare) if session.document().images.contains_key(name) => Some(bare),
            _ => None,
        };
        let key = (name.to_owned(), bare);
        if !self.textures.contains_key(&key) {
            let generated = || generate_texture(name).or_else(|| generate_texture("white")).map(Arc::new);
            let image = session.document().images.get(name).cloned().or_else(generated);
            let path = self.unused_path("textures/", name, "png");
            let png = image.map(|image| bare.map_or_else(|| image.encode_png(), |bare| image.over(bare).encode_png()));
            self.add(&path, png.unwrap_or(Ok(Vec::new())).map_err(encoding)?);
            self.textures.insert(key.clone(), path);
        }
        Ok(self.textures[&key].clone())
    }
}

/// Any text as a name in lower case that every file system takes. It keeps the letters of every script.
fn file_stem(text: &str, otherwise: &str) -> String {
    let is_letter = |c: char| c.is_alphanumeric() || ('\u{300}'..='\u{36f}').contains(&c);
    let words: Vec<&str> = text.split(|c| !is_letter(c)).filter(|word| !word.is_empty()).collect();
    let name: String = words.join("_").to_lowercase().chars().take(60).collect();
    let name = name.trim_end_matches('_');
    let port = name.strip_suffix(char::is_numeric).unwrap_or_default();
    let is_device = matches!(name, "con" | "prn" | "aux" | "nul") || matches!(port, "com" | "lpt");
    match name.starts_with(char::is_alphabetic) && !is_device {
        true => name.to_owned(),
        false => format!("{otherwise}_{name}").trim_end_matches('_').to_owned(),
    }
}

fn encoding(cause: impl ToString) -> Error {
    Error::Encoding(cause.to_string())
}

/// The techniques that are running, with their shared values.
fn tuned_stack(session: &Session) -> Vec<Tuned> {
    let tuned = |entry: &Entry| {
        let technique = entry.last_good.clone()?;
        let values = technique.params.iter().map(|param| entry.tuning.value(param, None)).collect();
        Some(Tuned { id: entry.id.clone(), technique, values })
    };
    session.enabled().filter_map(tuned).collect()
}

impl Studio {
    /// The project's title as a file name.
    pub fn file_stem(&self) -> String {
        file_stem(&self.session.document().title, "scumble")
    }

    /// Exports the techniques that are switched on, with their fields as they are at the present time.
    pub async fn export(&mut self, target: Target) -> Result<Export> {
        let mut export = Export { name: self.file_stem(), ..Export::default() };
        for entry in self.session.enabled().filter(|entry| entry.source.checked.is_err() && target != Target::Glb) {
            let outcome =
                if entry.last_good.is_some() { "its last good version is exported" } else { "it is left out" };
            export.notices.push(format!("`{}` has an error, so {outcome}", entry.id));
        }
        if self.session.field_specs().next().is_some() {
            self.capture(UVec2::splat(16)).await?;
        }
        let fields = fields::read(self).await?;
        let session = &self.session;
        match target {
            Target::Glb => {
                let document = session.document();
                let mut builder = session.builder.clone();
                builder.load_all_areas(session.view().camera.target.xz());
                let glb = glb::write(&session.render_scene(document, builder.scene()), None)?;
                export.add(format!("{}.glb", export.name), glb);
                if !document.set.placed.is_empty() {
                    export.add("placed.json", placed::write(&document.set.placed));
                }
                let proxies = builder.zones().iter().filter(|zone| !zone.is_loaded).count();
                export.notices.extend((proxies > 0).then(|| {
                    format!("{proxies} far areas are written as proxies, because their detail is past the limit on triangles")
                }));
                fields::write_pictures(&fields, &mut export)?;
                for Tuned { id, technique, .. } in tuned_stack(session) {
                    if technique.header.draw.as_ref().is_some_and(|draw| draw.into.is_none()) {
                        export.notices.push(format!("what `{id}` draws is made on the GPU, and is left out"));
                    }
                }
            }
            Target::Three => three::write(session, fields, &mut export)?,
            Target::Hlsl | Target::Glsl | Target::Wgsl => shaders::write(session, target, fields, &mut export)?,
        }
        Ok(export)
    }
}
