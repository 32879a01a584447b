//! Turns the parts in `static/explore/cast.toml` into objects that a session can draw.

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};

use glam::{Vec3, vec3};
use scumble_studio::geometry::{Bounds, Mesh};
use scumble_studio::scene::{Figures, Kind, Kit, Material, Node, Repaint, read_kit};
use scumble_studio::shader::srgb_from_linear;

use crate::course::Course;
use crate::rig::{BIRD_PARTS, MASCOT_PARTS};

/// The object that stands for the whole mascot, and its trigger number, which is that of a zap.
pub const MASCOT: &str = "mascot";
const ZAP: u32 = 1;
/// Linear.
const SOOT: Vec3 = vec3(0.028, 0.02, 0.05);

static KIT: LazyLock<Kit> = LazyLock::new(|| {
    read_kit(include_str!("../../../static/explore/cast.toml"))
        .unwrap_or_else(|mistake| panic!("the built-in cast has a mistake: {mistake}"))
});

pub fn meshes_of(part: &str) -> impl Iterator<Item = &'static (String, Arc<Mesh>)> {
    KIT.assets.get(part).into_iter().flat_map(|asset| &asset.meshes)
}

/// The mascot, the bird, each shrine with its spirit, and then each hazard.
pub fn figures_for(course: &Course) -> Figures {
    let mut figures = Figures { replaces: course.replaces.clone(), ..Figures::default() };
    let parts = (MASCOT_PARTS.map(|part| (MASCOT, part)).into_iter())
        .chain(BIRD_PARTS.map(|part| ("bird", part)))
        .chain(course.shrines.iter().flat_map(|_| [("shrine", "shrine"), ("spirit", "spirit")]))
        .chain(course.hazards.iter().map(|_| ("hazard", "jellyfish")));
    for (owner, part) in parts {
        let meshes = meshes_of(part).map(|(name, mesh)| (adopt(&mut figures.materials, owner, name), mesh.clone()));
        let meshes = meshes.collect();
        let mut object = Node::of_meshes(&format!("{owner} {}", figures.nodes.len()), Kind::Scenery, meshes);
        // A shrine's stone is dead until it is restored, like the forest round it.
        object.tags.extend((owner != "shrine").then(|| "character".to_owned()));
        figures.nodes.push(Node { resting_focus: 1.0, ..object });
    }
    let whole = &mut figures.nodes[0];
    (whole.name, whole.trigger) = (MASCOT.to_owned(), Some(ZAP));
    whole.bounds = Bounds { min: vec3(-0.6, 0.0, -0.6), max: vec3(0.6, 2.0, 0.6) };
    figures
}

/// Each figure has materials of its own, so that soot on one leaves the others clean.
fn adopt(materials: &mut Vec<Material>, owner: &str, name: &str) -> usize {
    let own_name = format!("{owner}'s {name}");
    materials.iter().position(|material| material.name == own_name).unwrap_or_else(|| {
        let described = KIT.materials.iter().filter(|material| material.name == name).take(1);
        materials.extend(described.map(|material| Material { name: own_name.clone(), ..material.clone() }));
        materials.len() - 1
    })
}

/// Blackens all of the mascot but the whites of its eyes.
pub fn sooted(figures: &Figures, soot: f32) -> BTreeMap<String, Repaint> {
    let cover = (2.5 * soot).min(0.97);
    let darkened = |color: Vec3, soot: Vec3| {
        color.lerp(soot, cover).to_array().map(|linear| (255.0 * srgb_from_linear(linear.into())).round() as u8)
    };
    let is_reached = |it: &&Material| soot > 0.0 && it.name.starts_with(MASCOT) && !it.name.ends_with(" eye");
    let repaint = |material: &Material| Repaint {
        light: Some(darkened(material.light.color, SOOT)),
        shadow: material.shadow.as_ref().map(|shadow| darkened(shadow.color, 0.3 * SOOT)),
        ..Repaint::default()
    };
    figures.materials.iter().filter(is_reached).map(|material| (material.name.clone(), repaint(material))).collect()
}
