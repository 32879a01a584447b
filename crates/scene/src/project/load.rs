//! Turns a project's files into a document.

use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

use scumble_geometry::ReadFile;
use toml::Spanned;

use super::{
    BuiltObjects, Decoded, Decoders, Loader, Needs, Origin, ProjectError, format, materials, models, objects, recorded,
    rooms, set, stack, strokes, triggers,
};
use crate::{
    Assembly, Camera, Command, Document, Held, NamedModel, Object, Prebuilt, Repaint, Source, Stage, Sun, has_extension,
};

const MAX_MATERIALS: usize = 4096;

/// `read_file` reads from the project's folder. `built_in` gives the text of a technique that the folder lacks.
/// A technique with a mistake is an error.
pub fn load_project(read_file: ReadFile, built_in: &[(&str, &str)]) -> Result<Document, ProjectError> {
    Decoders::ALL.load(read_file, built_in)
}

/// The same, but a technique with a mistake opens as it is. `check` gives each text its verdict.
pub fn open_project(
    read_file: ReadFile,
    built_in: &[(&str, &str)],
    check: &dyn Fn(&str) -> Source,
) -> Result<Document, ProjectError> {
    open_decoded(read_file, built_in, check, Decoded::default())
}

/// The same, with the slow part of reading some models and images already done.
pub fn open_decoded(
    read_file: ReadFile,
    built_in: &[(&str, &str)],
    check: &dyn Fn(&str) -> Source,
    decoded: Decoded,
) -> Result<Document, ProjectError> {
    Decoders::ALL.open(read_file, built_in, check, decoded)
}

/// Another project's stack, values, view and strokes on a document's own scenery, which is not built again.
pub fn as_it_opened(
    read_file: ReadFile,
    built_in: &[(&str, &str)],
    check: &dyn Fn(&str) -> Source,
    document: &Document,
) -> Result<Document, ProjectError> {
    Decoders::ALL.reopen(read_file, built_in, check, document)
}

/// Builds the meshes that opening a project will ask for. `read_file` need only find its TOML files.
pub fn prebuild(read_file: ReadFile) -> Result<Prebuilt, ProjectError> {
    let read_or_blank = |path: &str| if has_extension(path, &["toml"]) { read_file(path) } else { Ok(Vec::new()) };
    let (mut loader, project) = Loader::begin(&read_or_blank, &[], &Source::new)?;
    loader.decoders = Decoders::STAND_INS;
    loader.decoded.meshes = Prebuilt::recording();
    let scenery = Arc::new(build_stage(&project, &mut loader)?);
    with_set(&project, scenery, Assembly::default(), &mut loader)?;
    Ok(loader.decoded.meshes)
}

impl Decoders {
    /// [`load_project`] with these decoders.
    pub fn load(self, read_file: ReadFile, built_in: &[(&str, &str)]) -> Result<Document, ProjectError> {
        let document = self.open(read_file, built_in, &Source::new, Decoded::default())?;
        let broken = document.stack.iter().find_map(|entry| Some((entry, entry.source.checked.clone().err()?)));
        broken.map_or(Ok(()), |(entry, diagnostic)| {
            Err(ProjectError { file: format!("{}.wgsl", entry.id), text: entry.source.text.to_string(), diagnostic })
        })?;
        Ok(document)
    }

    /// What opening a project will decode, so that the caller can do that elsewhere first.
    pub fn needs(self, read_file: ReadFile) -> Result<Needs, ProjectError> {
        let (loader, project) = Loader::begin(read_file, &[], &Source::new)?;
        Loader { decoders: self, ..loader }.needs(&project)
    }

    /// [`open_decoded`] with these decoders.
    pub fn open(
        self,
        read_file: ReadFile,
        built_in: &[(&str, &str)],
        check: &dyn Fn(&str) -> Source,
        decoded: Decoded,
    ) -> Result<Document, ProjectError> {
        let (loader, project) = Loader::begin(read_file, built_in, check)?;
        let mut loader = Loader { decoded, decoders: self, ..loader };
        loader.allowance = loader.needs(&project)?.allowance;
        let stage = build_stage(&project, &mut loader)?;
        furnish(&project, Arc::new(stage), Assembly::default(), loader)
    }

    /// [`as_it_opened`] with these decoders.
    pub fn reopen(
        self,
        read_file: ReadFile,
        built_in: &[(&str, &str)],
        check: &dyn Fn(&str) -> Source,
        document: &Document,
    ) -> Result<Document, ProjectError> {
        let (loader, mut project) = Loader::begin(read_file, built_in, check)?;
        // Scenery from before a scene had a set has objects of its own in that set's place.
        let predates_set = document.set.is_empty() && !project.polygons.is_empty();
        if predates_set {
            (project.polygons, project.placed, project.areas, project.styles) = Default::default();
        }
        let loader = Loader { decoders: self, ..loader };
        let mut opening = furnish(&project, document.scenery.clone(), document.assembly.clone(), loader)?;
        // Nor did it have the values that the set's materials need.
        for entry in opening.stack.iter_mut().filter(|_| predates_set) {
            let Ok(own) = document.entry(&entry.id) else { continue };
            entry.tuning.overrides.retain(|material, _| own.tuning.overrides.contains_key(material));
            entry.original_tuning = Arc::new(entry.tuning.clone());
        }
        Ok(opening)
    }
}

fn build_stage(project: &format::Project, loader: &mut Loader) -> Result<Stage, ProjectError> {
    if let Some(extra) = project.materials.values().nth(MAX_MATERIALS) {
        return Err(
            loader.error(extra.light.span(), format!("the scene is past the limit of {MAX_MATERIALS} materials"))
        );
    }
    objects::count(project, loader)?;
    let materials = materials::build(project, loader)?;
    let BuiltObjects { mut objects, has_terrain, area, survey, warning } =
        loader.decoded.meshes.objects.next_or_try(|| objects::build(project, loader))?;
    loader.warnings.extend(warning);
    let biome = rooms::biome(project, loader)?;
    objects.extend(crate::rooms::empty_slots().filter(|_| biome.is_some()));
    Ok(Stage {
        name: String::new(),
        camera: camera(project.camera.as_ref(), Camera::default(), loader)?,
        sun: sun(&project.sun),
        // What is held may be a prop, which comes later.
        held: held(project.held.as_ref(), &objects, loader).unwrap_or_default(),
        backdrop: project.backdrop.0,
        area,
        model_at: format::pair(project.model_at),
        has_terrain,
        survey: survey.map_or_else(OnceLock::new, OnceLock::from),
        imported: None,
        biome,
        base: None,
        pits: Vec::new(),
        objects,
        materials,
    })
}

/// A document with its scenery and its set built. What an `assembly` has already is not made again.
fn with_set(
    project: &format::Project,
    scenery: Arc<Stage>,
    assembly: Assembly,
    loader: &mut Loader,
) -> Result<(Document, set::SetFiles), ProjectError> {
    let (set, set_files) = set::read(project, loader)?;
    let repaints = project.repaint.iter().map(|(name, described)| Ok((name.clone(), repaint(described, loader)?)));
    let repaints = repaints.collect::<Result<_, ProjectError>>()?;
    let mut document = Document {
        title: project.title.clone(),
        camera: camera(project.camera.as_ref(), Camera::default(), loader)?,
        sun: sun(&project.sun),
        held: None,
        strokes: Default::default(),
        set,
        assembly,
        adrift: project.adrift.iter().map(|(name, at)| (name.clone(), format::pair(*at))).collect(),
        triggers: Vec::new(),
        rooms: project.rooms.as_ref().map(|described| rooms::read(described, loader)).transpose()?,
        repaints,
        cast: None,
        based_on: project.based_on.clone(),
        time: project.time.as_ref().map_or(0.0, |time| *time.get_ref()),
        scenery,
        model: None,
        model_aside: None,
        props: Vec::new(),
        furnished: None,
        image_files: BTreeMap::new(),
        stack: Vec::new(),
        presets: Arc::default(),
        images: BTreeMap::new(),
        rate: 5,
        origin: Arc::default(),
    };
    document.assemble_from(&loader.decoded.meshes);
    Ok((document, set_files))
}

/// Everything that people change.
fn furnish(
    project: &format::Project,
    scenery: Arc<Stage>,
    assembly: Assembly,
    mut loader: Loader,
) -> Result<Document, ProjectError> {
    let (mut document, set_files) = with_set(project, scenery, assembly, &mut loader)?;
    let scripted = strokes::build(project, document.stage(), &mut loader)?;
    document.strokes = recorded::read(&project.recorded, scripted.clone(), &loader)?;
    if let Some(time) = project.time.as_ref().filter(|time| !time.get_ref().is_finite()) {
        return Err(loader.error(time.span(), "expected a number of seconds"));
    }
    if let Some(rate) = &project.rate {
        Command::Rate(*rate.get_ref()).apply(&mut document).map_err(|cause| loader.error(rate.span(), cause))?;
    }
    document.arrange_rooms();
    document.finish_rooms();
    stack::fill(&mut document, project, &mut loader)?;
    stack::read_presets(&mut document, project, &mut loader)?;
    models::read_props(&mut document, &project.props, &mut loader)?;
    document.held = held(project.held.as_ref(), &document.bare_stage().objects, &loader)?;
    if let Some(model) = &project.model {
        show_model(&mut document, model, &mut loader)?;
    }
    triggers::read(&mut document, &project.triggers, &loader)?;
    document.images = loader.images;
    let built_in = loader.built_in.iter().map(|(id, _)| (*id).to_owned()).collect();
    let loaded = Some(Document { assembly: Assembly::default(), ..document.clone() });
    let origin = Origin {
        built_in,
        text: loader.text,
        assets: loader.assets,
        loaded,
        scripted,
        set: set_files,
        warnings: loader.warnings,
    };
    Ok(Document { origin: Arc::new(origin), ..document })
}

fn repaint(described: &format::Repaint, loader: &mut Loader) -> Result<Repaint, ProjectError> {
    let files = [&described.light_image, &described.shadow_image];
    for file in files.into_iter().flatten() {
        loader.image(file.get_ref(), file.span())?;
    }
    let images = files.map(|file| file.clone().map(Spanned::into_inner));
    let [light, shadow, emission] =
        [described.light, described.shadow, described.emission].map(|color| color.map(format::Color::bytes));
    Ok(Repaint { light, shadow, emission, gloss: described.gloss.map(|gloss| gloss.0), images })
}

fn show_model(document: &mut Document, model: &format::Model, loader: &mut Loader) -> Result<(), ProjectError> {
    let name = model.name.as_ref().unwrap_or(model.file.get_ref());
    let imported = loader.model(&model.file)?;
    if model.aside {
        document.model_aside = Some(NamedModel { name: name.clone(), model: imported });
        return Ok(());
    }
    let stage = document.scenery.showing(name, &imported);
    document.camera = camera(model.camera.as_ref(), stage.camera, loader)?;
    (document.sun, document.held) =
        (model.sun.as_ref().map_or(stage.sun, sun), held(model.held.as_ref(), &stage.objects, loader)?);
    document.model = Some(Arc::new(stage));
    document.assemble();
    Ok(())
}

fn camera(described: Option<&Spanned<Camera>>, otherwise: Camera, loader: &Loader) -> Result<Camera, ProjectError> {
    let Some(spanned) = described else { return Ok(otherwise) };
    let camera = *spanned.get_ref();
    let is_usable = camera.eye().is_finite()
        && (0.01..=1e4).contains(&camera.distance)
        && (0.1..=120.0).contains(&camera.lens)
        && (0.1..=10.0).contains(&camera.aspect);
    let limits = "the camera needs a `distance` of 0.01 to 10000, a `lens` of 0.1 to 120 and an `aspect` of 0.1 to 10";
    if is_usable { Ok(camera) } else { Err(loader.error(spanned.span(), limits)) }
}

pub fn sun(sun: &format::Sun) -> Sun {
    Sun {
        azimuth: sun.azimuth.0,
        elevation: sun.elevation.0,
        color: sun.color.0,
        ambient: sun.ambient.0,
        shadow_tint: sun.shadow_tint.0,
        reach: sun.reach.0,
    }
}

fn held(
    described: Option<&format::Held>,
    objects: &[Arc<Object>],
    loader: &Loader,
) -> Result<Option<Held>, ProjectError> {
    let Some(held) = described else { return Ok(None) };
    let names = objects.iter().map(|object| object.name.as_str());
    let object = names.clone().position(|name| name == held.object.get_ref());
    let object = object.ok_or_else(|| loader.unknown("object", &held.object, names))?;
    Ok(Some(Held { object, turn: held.turn.rotation(), drift: held.drift.vector() }))
}
