//! Walks the default scene and finds where each mesh stands.

use glam::{DMat4, Mat4, Quat, Vec3};
use gltf::json::{self, Index, Node};

use super::container::Container;
use super::{ImportError, accessor, damaged};

pub struct Instance<'a> {
    pub mesh: &'a json::Mesh,
    pub world_from_mesh: DMat4,
    /// For a skinned mesh, where each joint takes it in the pose that the file rests in.
    pub joints: Vec<DMat4>,
}

pub fn instances<'a>(container: &'a Container) -> Result<Vec<Instance<'a>>, ImportError> {
    let root = &container.root;
    let mut world_from_node: Vec<Option<DMat4>> = vec![None; root.nodes.len()];
    let mut pending: Vec<(Index<Node>, DMat4)> =
        roots(container)?.into_iter().map(|node| (node, DMat4::IDENTITY)).collect();
    while let Some((index, world_from_parent)) = pending.pop() {
        let node = container.get(index)?;
        let transform = world_from_parent * parent_from(node);
        if world_from_node[index.value()].replace(transform).is_some() {
            return Err(damaged(format!("node {} has two parents, or is its own ancestor", index.value())));
        }
        pending.extend(node.children.iter().flatten().map(|&child| (child, transform)));
    }

    let mut instances = Vec::new();
    for (node, transform) in root.nodes.iter().zip(&world_from_node) {
        if let (Some(mesh), &Some(world_from_mesh)) = (node.mesh, transform) {
            let joints = node.skin.map_or(Ok(Vec::new()), |skin| joints(container, skin, &world_from_node))?;
            instances.push(Instance { mesh: container.get(mesh)?, world_from_mesh, joints });
        }
    }
    Ok(instances)
}

/// The default scene's nodes or, in a file with no scenes, all those that have no parent.
fn roots(container: &Container) -> Result<Vec<Index<Node>>, ImportError> {
    let root = &container.root;
    if !root.scenes.is_empty() {
        return Ok(container.get(root.scene.unwrap_or(Index::new(0)))?.nodes.clone());
    }
    let children = root.nodes.iter().flat_map(|node| node.children.iter().flatten().map(Index::value));
    let children: rustc_hash::FxHashSet<usize> = children.collect();
    Ok((0..root.nodes.len()).filter(|index| !children.contains(index)).map(|index| Index::new(index as u32)).collect())
}

fn parent_from(node: &Node) -> DMat4 {
    let composed = || {
        let rotation = node.rotation.map_or(Quat::IDENTITY, |rotation| Quat::from_array(rotation.0));
        let (scale, translation) = (node.scale.map_or(Vec3::ONE, Vec3::from), node.translation.unwrap_or_default());
        DMat4::from_scale_rotation_translation(
            scale.into(),
            rotation.as_dquat().normalize(),
            Vec3::from(translation).into(),
        )
    };
    node.matrix.map_or_else(composed, |matrix| Mat4::from_cols_array(&matrix).as_dmat4())
}

fn joints(container: &Container, skin: Index<json::Skin>, world: &[Option<DMat4>]) -> Result<Vec<DMat4>, ImportError> {
    let skin = container.get(skin)?;
    let joint_from_mesh =
        skin.inverse_bind_matrices.map_or(Ok(Vec::new()), |index| accessor::read(container, index))?;
    let posed = skin.joints.iter().enumerate().map(|(index, joint)| {
        Some((*world.get(joint.value())?)? * joint_from_mesh.get(index).map_or(DMat4::IDENTITY, DMat4::from_cols_array))
    });
    // A skeleton outside the scene poses nothing, which leaves the mesh as it was modelled.
    Ok(posed.collect::<Option<_>>().unwrap_or_default())
}
