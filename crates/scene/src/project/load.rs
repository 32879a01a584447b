//! Turns a project's files into a document.

use std::collections::BTreeMap;
use std::sync::Arc;

use scumble_geometry::ReadFile;
use toml::Spanned;

use super::format::Project;
use super::loader::{BuiltIn, Check};
use super::{
    Decoded, Decoders, Loader, Needs, ProjectError, Result, format, materials, objects, recorded, rooms, set, settings,
    stack, strokes, triggers,
};
use crate::build::{BuiltObjects, empty_room_slots};
use crate::lazy_height_map::LazyHeightMap;
use crate::{
    Camera, Command, Document, Held, Origin, Prebuilt, Repaint, Scene, SceneBuilder, Scenery, Source, TabModel,
    ViewState, Viewpoint, has_extension,
};

const MAX_MATERIALS: usize = 4096;

/// A document, and its scene as far as loading had to build it.
#[derive(Clone)]
pub struct Loaded {
    pub document: Document,
    pub builder: SceneBuilder,
}

/// Builds the meshes that opening a project will ask for. `read_file` need only find its TOML files.
pub fn prebuild(read_file: ReadFile) -> Result<Prebuilt> {
    let read_or_blank = |path: &str| if has_extension(path, &["toml"]) { read_file(path) } else { Ok(Vec::new()) };
    let (mut loader, project) = Loader::begin(Decoders::STAND_INS, &read_or_blank)?;
    loader.decoded.meshes = Prebuilt::recording();
    let scenery = Arc::new(loader.build_scenery(&project)?);
    loader.with_set(&project, &scenery, &mut SceneBuilder::new(&scenery))?;
    Ok(loader.decoded.meshes)
}

impl Decoders {
    /// `read_file` reads from the project's folder. A technique with a mistake is an error.
    pub fn load(self, read_file: ReadFile, built_in: BuiltIn) -> Result<Loaded> {
        self.parse(read_file)?.load(built_in, &[], Decoded::default())
    }

    /// The first step of loading. A page can let the browser have a turn before the rest.
    pub fn parse(self, read_file: ReadFile<'_>) -> Result<Parsed<'_>> {
        Loader::begin(self, read_file).map(|(loader, project)| Parsed { loader, project })
    }

    /// What opening a project will decode, so that the caller can do that elsewhere first.
    pub fn needs(self, read_file: ReadFile) -> Result<Needs> {
        let (loader, project) = Loader::begin(self, read_file)?;
        loader.needs(&project)
    }

    /// As [`Self::load`], but a technique with a mistake opens as it is.
    pub fn open(self, read_file: ReadFile, built_in: BuiltIn, check: Check, decoded: Decoded) -> Result<Loaded> {
        self.parse(read_file)?.open(built_in, check, decoded)
    }

    /// Another project's stack, values, view and strokes on a loaded one's scenery, which is not built again.
    pub fn reopen(self, read_file: ReadFile, built_in: BuiltIn, check: Check, loaded: &Loaded) -> Result<Document> {
        let Loaded { document, builder } = loaded;
        let (loader, mut project) = Loader::begin(self, read_file)?;
        let loader = Loader { built_in, check, ..loader };
        // Scenery from before a scene had a set has objects of its own in that set's place.
        let predates_set = document.set.is_empty() && !project.polygons.is_empty();
        if predates_set {
            (project.polygons, project.placed, project.areas, project.styles) = Default::default();
        }
        let mut opening = loader.furnish(&project, &document.scenery, &mut builder.clone())?;
        // Nor did it have the values that the set's materials need.
        for entry in opening.stack.iter_mut().filter(|_| predates_set) {
            let Ok(own) = document.entry(&entry.id) else { continue };
            entry.tuning.overrides.retain(|material, _| own.tuning.overrides.contains_key(material));
            entry.original_tuning = Arc::new(entry.tuning.clone());
        }
        Ok(opening)
    }
}

/// A project whose file has been read, and of which nothing is built.
pub struct Parsed<'a> {
    loader: Loader<'a>,
    project: Project,
}

impl Parsed<'_> {
    /// As [`Decoders::load`], where some techniques have been `checked` and some meshes built already.
    pub fn load(self, built_in: BuiltIn, checked: &[Source], decoded: Decoded) -> Result<Loaded> {
        let loaded = self.open(built_in, &|text| Source::among(checked, text), decoded)?;
        let broken = loaded.document.stack.iter().find_map(|entry| Some((entry, entry.source.checked.clone().err()?)));
        let Some((entry, diagnostic)) = broken else { return Ok(loaded) };
        Err(ProjectError { file: format!("{}.wgsl", entry.id), text: entry.source.text.to_string(), diagnostic })
    }

    fn open(self, built_in: BuiltIn, check: Check, decoded: Decoded) -> Result<Loaded> {
        let mut loader = Loader { built_in, check, decoded, ..self.loader };
        loader.allowance = loader.needs(&self.project)?.allowance;
        let scenery = Arc::new(loader.build_scenery(&self.project)?);
        let mut builder = SceneBuilder::new(&scenery);
        Ok(Loaded { document: loader.furnish(&self.project, &scenery, &mut builder)?, builder })
    }
}

impl Loader<'_> {
    fn build_scenery(&mut self, project: &Project) -> Result<Scenery> {
        if let Some(extra) = project.materials.values().nth(MAX_MATERIALS) {
            let message = format!("the scene is past the limit of {MAX_MATERIALS} materials");
            return Err(self.error(extra.light.span(), message));
        }
        objects::count(project, self)?;
        let materials = materials::build(project, self)?;
        let BuiltObjects { mut nodes, has_terrain, area, height_map, warning } =
            self.decoded.meshes.objects.next_or_try(|| objects::build(project, self))?;
        self.origin.warnings.extend(warning);
        let biome = rooms::biome(project, self)?;
        nodes.extend(empty_room_slots().into_iter().filter(|_| biome.is_some()));
        let map = LazyHeightMap::of_ground(&nodes, area);
        if let Some(drawn) = height_map {
            _ = map.drawn.set(drawn);
        }
        // What is held may be a prop, which comes later.
        let held = self.held(project.held.as_ref(), nodes.iter().map(|node| &*node.name).collect()).unwrap_or_default();
        let scene = Arc::new(Scene {
            nodes,
            materials,
            backdrop: project.backdrop.0,
            area,
            model_at: format::pair(project.model_at),
            has_terrain,
            map,
            base: Arc::default(),
        });
        let camera = self.camera(project.camera.as_ref(), Camera::default())?;
        Ok(Scenery { scene, camera, sun: settings::sun(&project.sun), held, biome })
    }

    /// A document as far as its set, which `builder` then has too.
    fn with_set(&mut self, project: &Project, scenery: &Arc<Scenery>, builder: &mut SceneBuilder) -> Result<Document> {
        let set = set::read(project, self)?;
        let repaints = project.repaint.iter().map(|(name, described)| Ok((name.clone(), self.repaint(described)?)));
        let repaints = repaints.collect::<Result<_>>()?;
        let rooms = project.rooms.as_ref().map(|described| rooms::read(described, self)).transpose()?;
        let camera = self.camera(project.camera.as_ref(), Camera::default())?;
        let document = Document {
            title: project.title.clone(),
            opens_at: Viewpoint { camera, held: None, room: rooms.as_ref().map_or(1, |(_, at)| *at) },
            sun: settings::sun(&project.sun),
            strokes: Default::default(),
            set,
            adrift: project.adrift.iter().map(|(name, at)| (name.clone(), format::pair(*at))).collect(),
            triggers: Vec::new(),
            rooms: rooms.map(|(rooms, _)| rooms),
            repaints,
            based_on: project.based_on.clone(),
            time: project.time.as_ref().map_or(0.0, |time| *time.get_ref()),
            scenery: scenery.clone(),
            tab_model: None,
            props: Vec::new(),
            image_files: BTreeMap::new(),
            stack: Vec::new(),
            presets: Arc::default(),
            images: BTreeMap::new(),
            rate: 5,
            origin: Arc::default(),
        };
        builder.follow_from(&document, &ViewState::new(document.opens_at), &self.decoded.meshes);
        Ok(document)
    }

    /// Everything that people change.
    fn furnish(mut self, project: &Project, scenery: &Arc<Scenery>, builder: &mut SceneBuilder) -> Result<Document> {
        let mut document = self.with_set(project, scenery, builder)?;
        let scripted = strokes::build(project, builder.scene(), &mut self)?;
        document.strokes = recorded::read(&project.recorded, scripted.clone(), &self)?;
        if let Some(time) = project.time.as_ref().filter(|time| !time.get_ref().is_finite()) {
            return Err(self.error(time.span(), "expected a number of seconds"));
        }
        if let Some(rate) = &project.rate {
            Command::Rate(*rate.get_ref()).apply(&mut document).map_err(|cause| self.error(rate.span(), cause))?;
        }
        stack::fill(&mut document, project, &mut self)?;
        stack::read_presets(&mut document, project, &mut self)?;
        for prop in &project.props {
            self.add_prop(prop, &mut document, builder)?;
        }
        document.opens_at.held = self.held(project.held.as_ref(), document.node_names())?;
        if let Some(model) = &project.model {
            self.show_model(&mut document, model)?;
        }
        triggers::read(&mut document, &project.triggers, &self)?;
        let built_in = self.built_in_ids().map(str::to_owned).collect();
        document.images = self.images;
        let origin = Origin { built_in, text: self.text, loaded: Some(document.clone()), scripted, ..self.origin };
        Ok(Document { origin: Arc::new(origin), ..document })
    }

    fn repaint(&mut self, described: &format::Repaint) -> Result<Repaint> {
        let files = [&described.light_image, &described.shadow_image];
        for file in files.into_iter().flatten() {
            self.image(file.get_ref(), file.span())?;
        }
        let images = files.map(|file| file.clone().map(Spanned::into_inner));
        let [light, shadow, emission] =
            [described.light, described.shadow, described.emission].map(|color| color.map(format::Color::bytes));
        Ok(Repaint { light, shadow, emission, gloss: described.gloss.map(|gloss| gloss.0), images })
    }

    fn show_model(&mut self, document: &mut Document, model: &format::Model) -> Result<()> {
        let name = model.name.as_ref().unwrap_or(model.file.get_ref());
        let tab = TabModel { is_shown: !model.aside, ..document.scenery.show(name, &self.model(&model.file)?) };
        document.tab_model = Some(tab.clone());
        if tab.is_shown {
            document.sun = model.sun.as_ref().map_or(tab.sun, settings::sun);
            document.opens_at.camera = self.camera(model.camera.as_ref(), tab.camera)?;
            document.opens_at.held = self.held(model.held.as_ref(), document.node_names())?;
        }
        Ok(())
    }

    fn camera(&self, described: Option<&Spanned<Camera>>, otherwise: Camera) -> Result<Camera> {
        let Some(spanned) = described else { return Ok(otherwise) };
        let camera = *spanned.get_ref();
        let is_usable = camera.eye().is_finite()
            && (0.01..=1e4).contains(&camera.distance)
            && (0.1..=120.0).contains(&camera.lens)
            && (0.1..=10.0).contains(&camera.aspect);
        let limits =
            "the camera needs a `distance` of 0.01 to 10000, a `lens` of 0.1 to 120 and an `aspect` of 0.1 to 10";
        if is_usable { Ok(camera) } else { Err(self.error(spanned.span(), limits)) }
    }

    fn held(&self, described: Option<&format::Held>, names: Vec<&str>) -> Result<Option<Held>> {
        let Some(held) = described else { return Ok(None) };
        let node = names.iter().position(|name| name == held.object.get_ref());
        let node = node.ok_or_else(|| self.unknown("object", &held.object, names))?;
        Ok(Some(Held { node, turn: held.turn.rotation(), drift: held.drift.vector() }))
    }
}
