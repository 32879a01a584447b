//! Walks the default scene and finds where each mesh stands.

use std::collections::BTreeMap;

use glam::{DMat4, DQuat, DVec3, Mat4, Quat, Vec3};
use gltf::json::{self, Index, Node};

use super::accessor::Elements;
use super::container::Container;
use super::extension;
use crate::import::{Result, damaged};

pub struct Instance<'a> {
    /// By index, which is known to exist.
    pub mesh: usize,
    world_from_node: DMat4,
    /// For a skinned mesh, where each joint takes it in the pose that the file rests in.
    pub joints: Vec<DMat4>,
    /// Of its mesh's shape keys.
    pub weights: &'a [f32],
    /// The translation, rotation and scale of each copy, if the node has many.
    scattering: [Option<Elements<'a>>; 3],
}

impl Instance<'_> {
    pub fn copies(&self) -> usize {
        self.scattering.iter().flatten().map(|elements| elements.count).min().unwrap_or(1)
    }

    pub fn world_from_copy(&self, copy: usize) -> DMat4 {
        let [translation, rotation, scale] = self.scattering.each_ref().map(Option::as_ref);
        let vector = |elements: Option<&Elements>| elements?.get(copy).map(DVec3::from);
        let rotation = rotation.and_then(|rotation| rotation.get(copy)).map_or(DQuat::IDENTITY, DQuat::from_array);
        let (scale, translation) = (vector(scale).unwrap_or(DVec3::ONE), vector(translation).unwrap_or_default());
        self.world_from_node * DMat4::from_scale_rotation_translation(scale, rotation.normalize(), translation)
    }
}

#[derive(serde::Deserialize)]
struct Instancing {
    attributes: BTreeMap<String, Index<json::Accessor>>,
}

fn scattering<'a>(container: &'a Container, node: &Node) -> Result<[Option<Elements<'a>>; 3]> {
    let found = node.extensions.as_ref().and_then(|all| all.others.get("EXT_mesh_gpu_instancing"));
    let attributes = extension::<Instancing>(found)?.map(|found| found.attributes).unwrap_or_default();
    let open = |name: &str| attributes.get(name).map(|&index| Elements::open(container, index)).transpose();
    Ok([open("TRANSLATION")?, open("ROTATION")?, open("SCALE")?])
}

pub fn instances<'a>(container: &'a Container) -> Result<Vec<Instance<'a>>> {
    let root = &container.root;
    let mut world_from_node: Vec<Option<DMat4>> = vec![None; root.nodes.len()];
    let mut is_shown = vec![false; root.nodes.len()];
    let mut pending: Vec<_> = roots(container)?.into_iter().map(|node| (node, DMat4::IDENTITY, true)).collect();
    while let Some((index, world_from_parent, is_parent_shown)) = pending.pop() {
        let node = container.get(index)?;
        let transform = world_from_parent * parent_from(node);
        if world_from_node[index.value()].replace(transform).is_some() {
            return Err(damaged(format!("node {} has two parents, or is its own ancestor", index.value())));
        }
        // A hidden node is still walked, because it may be a joint.
        is_shown[index.value()] = is_parent_shown && !is_hidden(node);
        pending.extend(node.children.iter().flatten().map(|&child| (child, transform, is_shown[index.value()])));
    }

    let mut instances = Vec::new();
    for ((node, transform), is_shown) in root.nodes.iter().zip(&world_from_node).zip(is_shown) {
        if let (Some(mesh), &Some(placed), true) = (node.mesh, transform, is_shown) {
            let weights = node.weights.as_deref().or(container.get(mesh)?.weights.as_deref()).unwrap_or_default();
            let joints = node.skin.map_or(Ok(Vec::new()), |skin| joints(container, skin, &world_from_node))?;
            let scattering = scattering(container, node)?;
            instances.push(Instance { mesh: mesh.value(), world_from_node: placed, joints, weights, scattering });
        }
    }
    Ok(instances)
}

fn is_hidden(node: &Node) -> bool {
    let visibility = node.extensions.as_ref().and_then(|all| all.others.get("KHR_node_visibility"));
    visibility.is_some_and(|visibility| visibility["visible"] == false)
}

/// The default scene's nodes or, in a file with no scenes, all those that have no parent.
fn roots(container: &Container) -> Result<Vec<Index<Node>>> {
    let root = &container.root;
    if !root.scenes.is_empty() {
        return Ok(container.get(root.scene.unwrap_or(Index::new(0)))?.nodes.clone());
    }
    let children = root.nodes.iter().flat_map(|node| node.children.iter().flatten().map(Index::value));
    let children: rustc_hash::FxHashSet<usize> = children.collect();
    Ok((0..root.nodes.len()).filter(|index| !children.contains(index)).map(|index| Index::new(index as u32)).collect())
}

fn parent_from(node: &Node) -> DMat4 {
    if let Some(matrix) = &node.matrix {
        return Mat4::from_cols_array(matrix).as_dmat4();
    }
    let scale = node.scale.map_or(Vec3::ONE, Vec3::from).as_dvec3();
    let rotation = node.rotation.map_or(Quat::IDENTITY, |rotation| Quat::from_array(rotation.0)).as_dquat();
    let translation = node.translation.map_or(Vec3::ZERO, Vec3::from).as_dvec3();
    DMat4::from_scale_rotation_translation(scale, rotation.normalize(), translation)
}

fn joints(container: &Container, skin: Index<json::Skin>, world: &[Option<DMat4>]) -> Result<Vec<DMat4>> {
    let skin = container.get(skin)?;
    let joint_from_mesh = skin.inverse_bind_matrices.map(|index| Elements::open(container, index)).transpose()?;
    let posed = skin.joints.iter().enumerate().map(|(index, joint)| {
        let bound = joint_from_mesh.as_ref().and_then(|matrices| matrices.get(index));
        Some((*world.get(joint.value())?)? * bound.as_ref().map_or(DMat4::IDENTITY, DMat4::from_cols_array))
    });
    // A skeleton outside the scene poses nothing, which leaves the mesh as it was modelled.
    Ok(posed.collect::<Option<_>>().unwrap_or_default())
}
