//! The scene's geometry and materials as glTF Binary.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::{Vec2, Vec3, Vec4};
use scumble_geometry::{Image, Mesh, Vertex, Wrap};
use scumble_render::RenderScene;
use scumble_scene::{Kind, Material, NodeSource, Placing};
use serde_json::{Value, json};

use super::encoding;
use super::placed::transform_of;
use super::values::{list, short};
use crate::Result;

const FLOAT: u32 = 5126;
const UNSIGNED_INT: u32 = 5125;
const VERTEX_DATA: u32 = 34962;
const INDEX_DATA: u32 = 34963;

/// What the three.js page needs beyond glTF, for each of the stage's objects and materials.
pub struct Extras {
    pub objects: Vec<Value>,
    pub materials: Vec<Value>,
}

#[derive(Default)]
struct Writer {
    /// glTF's top-level arrays, none of which may be empty.
    lists: BTreeMap<&'static str, Vec<Value>>,
    binary: Vec<u8>,
    images: Vec<Arc<Image>>,
}

/// With extras, it also holds what is seen only by its shadow, and the point that each vertex grows from.
pub fn write(scene: &RenderScene, extras: Option<&Extras>) -> Result<Vec<u8>> {
    let mut writer = Writer::default();
    let mut materials = BTreeMap::new();
    let mut geometries = BTreeMap::new();
    let mut nodes = Vec::new();
    let placed = scene.placed.in_order();
    for (index, (object, pose)) in scene.posed_nodes().enumerate() {
        let mut primitives = Vec::new();
        let is_wanted = object.kind != Kind::Shadow || extras.is_some();
        for (material, mesh) in object.meshes.iter().filter(|(_, mesh)| is_wanted && !mesh.triangles.is_empty()) {
            if !materials.contains_key(material) {
                let own = extras.map(|extras| extras.materials[*material].clone());
                materials.insert(*material, writer.material(&scene.materials[*material], own)?);
            }
            // Copies of a prop share their meshes.
            let mut primitive =
                geometries.entry(Arc::as_ptr(mesh)).or_insert_with(|| writer.primitive(mesh, extras.is_some())).clone();
            primitive["material"] = json!(materials[material]);
            primitives.push(primitive);
        }
        if primitives.is_empty() {
            continue;
        }
        let (_, rotation, translation) = pose.world_from_local.to_scale_rotation_translation();
        let mut node = json!({
            "name": object.name,
            "mesh": writer.push("meshes", json!({ "name": object.name, "primitives": primitives })),
            "translation": list(&translation.to_array()),
            "rotation": list(&rotation.normalize().to_array()),
            "scale": list(&[pose.scale; 3]),
            "extras": extras.map_or_else(|| json!({ "tags": object.tags }), |extras| extras.objects[index].clone()),
        });
        if let NodeSource::Copies(asset) = &object.source {
            let copies = placed.iter().filter(|it| it.asset == asset.name);
            match extras {
                Some(_) => node["extras"]["copies"] = copies.map(|it| list(&numbers_of(it))).collect(),
                None => writer.make_instances(&mut node, copies.map(|it| transform_of(it))),
            }
        }
        nodes.push(writer.push("nodes", node));
    }
    writer.push("scenes", if nodes.is_empty() { json!({}) } else { json!({ "nodes": nodes }) });
    writer.finish()
}

/// What the scene's template takes for a copy: its place, its turn and its seed.
fn numbers_of(placing: &Placing) -> Vec<f32> {
    let place = placing.position().extend(placing.scale()).to_array();
    [&place[..], &placing.rotation().to_array(), &[placing.seed() as f32]].concat()
}

impl Writer {
    /// Gives a node's mesh to a child for each copy. Every importer reads that as instances.
    fn make_instances(&mut self, parent: &mut Value, copies: impl Iterator<Item = Value>) {
        let mesh = parent.as_object_mut().and_then(|keys| keys.remove("mesh")).unwrap_or_default();
        let add = |mut copy: Value| {
            copy["mesh"] = mesh.clone();
            self.push("nodes", copy)
        };
        parent["children"] = copies.map(add).collect();
    }

    fn push(&mut self, list: &'static str, item: Value) -> usize {
        let list = self.lists.entry(list).or_default();
        list.push(item);
        list.len() - 1
    }

    fn view(&mut self, bytes: &[u8], target: Option<u32>) -> usize {
        let mut view = json!({ "buffer": 0, "byteOffset": self.binary.len(), "byteLength": bytes.len() });
        target.inspect(|target| view["target"] = json!(target));
        self.binary.extend_from_slice(bytes);
        self.binary.resize(self.binary.len().next_multiple_of(4), 0);
        self.push("bufferViews", view)
    }

    fn attribute<T: bytemuck::Pod>(&mut self, mesh: &Mesh, of: fn(&Vertex) -> T) -> Value {
        let view =
            self.view(bytemuck::cast_slice(&mesh.vertices.iter().map(of).collect::<Vec<T>>()), Some(VERTEX_DATA));
        json!({ "bufferView": view, "componentType": FLOAT, "type": format!("VEC{}", size_of::<T>() / 4), "count": mesh.vertices.len() })
    }

    fn primitive(&mut self, mesh: &Mesh, is_whole: bool) -> Value {
        let mut positions = self.attribute(mesh, |vertex| vertex.position);
        let bounds = mesh.bounds();
        (positions["min"], positions["max"]) = (json!(bounds.min.to_array()), json!(bounds.max.to_array()));
        let mut attributes = vec![
            ("POSITION", positions),
            ("NORMAL", self.attribute(mesh, |vertex| vertex.normal.normalize_or(Vec3::Y))),
            ("TEXCOORD_0", self.attribute(mesh, |vertex| if vertex.uv.is_finite() { vertex.uv } else { Vec2::ZERO })),
        ];
        if is_whole || mesh.vertices.iter().any(|vertex| vertex.color != [1.0; 4]) {
            let color = |vertex: &Vertex| Vec4::from(vertex.color).max(Vec4::ZERO).min(Vec4::ONE).to_array();
            attributes.push(("COLOR_0", self.attribute(mesh, color)));
        }
        attributes.extend(is_whole.then(|| ("_ANCHOR", self.attribute(mesh, |vertex| vertex.anchor))));
        let attributes: Value =
            attributes.into_iter().map(|(name, accessor)| (name, self.push("accessors", accessor))).collect();
        let view = self.view(bytemuck::cast_slice(&mesh.triangles), Some(INDEX_DATA));
        let indices = json!({ "bufferView": view, "componentType": UNSIGNED_INT, "type": "SCALAR", "count": 3 * mesh.triangles.len() });
        json!({ "attributes": attributes, "indices": self.push("accessors", indices) })
    }

    fn texture(&mut self, image: &Arc<Image>, material: &Material) -> Result<Value> {
        let source = match self.images.iter().position(|known| Arc::ptr_eq(known, image)) {
            Some(known) => known,
            None => {
                self.images.push(image.clone());
                let view = self.view(&image.encode_png().map_err(encoding)?, None);
                self.push("images", json!({ "bufferView": view, "mimeType": "image/png" }))
            }
        };
        let [across, down] = material.wrap.map(|wrap| match wrap {
            Wrap::Clamp => 33071,
            Wrap::Mirror => 33648,
            Wrap::Repeat => 10497,
        });
        let nearest = 9728;
        let linear = 9729;
        let mipmapped = 9987;
        let enlarged = if material.is_pixelated { nearest } else { linear };
        let sampler = self
            .push("samplers", json!({ "wrapS": across, "wrapT": down, "magFilter": enlarged, "minFilter": mipmapped }));
        Ok(json!({ "index": self.push("textures", json!({ "source": source, "sampler": sampler })) }))
    }

    fn material(&mut self, material: &Material, extras: Option<Value>) -> Result<usize> {
        let unit = |color: Vec3| color.max(Vec3::ZERO).min(Vec3::ONE);
        let base = list(&unit(material.light.color).extend(material.opacity.unwrap_or(1.0)).to_array());
        let mut written = json!({
            "name": material.name,
            "pbrMetallicRoughness": { "baseColorFactor": base, "metallicFactor": 0, "roughnessFactor": short(1.0 - material.gloss) },
            "emissiveFactor": list(&unit(material.emission).to_array()),
            "doubleSided": !material.is_one_sided,
            "extras": extras.unwrap_or(json!({})),
        });
        if let Some(image) = &material.light.image {
            written["pbrMetallicRoughness"]["baseColorTexture"] = self.texture(image, material)?;
        }
        // glTF has no place of its own for a shadow colour.
        if let Some(shadow) = &material.shadow {
            written["extras"]["shadowColorFactor"] = list(&shadow.color.to_array());
            if let Some(image) = &shadow.image {
                written["extras"]["shadowColorTexture"] = self.texture(image, material)?;
            }
        }
        if material.is_unlit {
            written["extras"]["isUnlit"] = true.into();
        }
        if material.opacity.is_some() {
            written["alphaMode"] = json!("BLEND");
        } else if material.alpha_cutoff > 0.0 {
            (written["alphaMode"], written["alphaCutoff"]) = (json!("MASK"), short(material.alpha_cutoff));
        }
        Ok(self.push("materials", written))
    }

    fn finish(mut self) -> Result<Vec<u8>> {
        let has_data = !self.binary.is_empty();
        has_data.then(|| self.push("buffers", json!({ "byteLength": self.binary.len() })));
        let mut root = Value::from_iter(self.lists);
        (root["asset"], root["scene"]) = (json!({ "version": "2.0", "generator": "Scumble" }), json!(0));
        let mut text = root.to_string().into_bytes();
        text.resize(text.len().next_multiple_of(4), b' ');
        let length = |bytes: usize| {
            u32::try_from(bytes).map(u32::to_le_bytes).map_err(|_| encoding("a GLB holds at most 4 GiB"))
        };
        let total = length(20 + text.len() + if has_data { 8 + self.binary.len() } else { 0 })?;
        let header: [&[u8]; 3] = [b"glTF", &2_u32.to_le_bytes(), &total];
        let chunks: [[&[u8]; 3]; 3] =
            [header, [&length(text.len())?, b"JSON", &text], [&length(self.binary.len())?, b"BIN\0", &self.binary]];
        Ok(chunks[..if has_data { 3 } else { 2 }].as_flattened().concat())
    }
}
