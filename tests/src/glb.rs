//! Writes small .glb files, so that each test states the model that it reads.

use serde_json::{Value, json};

pub struct Glb {
    pub json: Value,
    binary: Vec<u8>,
}

impl Glb {
    /// One node with one mesh of unindexed triangles, and nothing else.
    pub fn of(positions: &[[f32; 3]]) -> Self {
        let json = json!({
            "asset": { "version": "2.0" },
            "scenes": [{ "nodes": [0] }],
            "nodes": [{ "mesh": 0 }],
            "meshes": [{ "primitives": [{ "attributes": {} }] }],
            "accessors": [],
            "bufferViews": [],
        });
        let mut glb = Self { json, binary: Vec::new() };
        glb.attribute("POSITION", positions);
        glb
    }

    /// A closed cube with flat faces, in one colour.
    pub fn cube(center: f32, side: f32, color: [f32; 3]) -> Self {
        Self::of(&Self::corners_of_cube(center, side)).colored(color)
    }

    /// With a side below 0, it is inside out.
    pub fn corners_of_cube(center: f32, side: f32) -> Vec<[f32; 3]> {
        let faces = [[1, 3, 7, 5], [0, 4, 6, 2], [2, 6, 7, 3], [0, 1, 5, 4], [4, 5, 7, 6], [0, 2, 3, 1]];
        let corner = |bits: u32| [1, 2, 4].map(|bit| center + side * if bits & bit > 0 { 0.5 } else { -0.5 });
        faces.map(|[a, b, c, d]| [a, b, c, a, c, d].map(corner)).concat()
    }

    pub fn colored(mut self, [r, g, b]: [f32; 3]) -> Self {
        self.json["materials"] =
            json!([{ "name": "paint", "pbrMetallicRoughness": { "baseColorFactor": [r, g, b, 1] } }]);
        self.primitive()["material"] = json!(0);
        self
    }

    pub fn primitive(&mut self) -> &mut Value {
        &mut self.json["meshes"][0]["primitives"][0]
    }

    pub fn attribute<const N: usize>(&mut self, name: &str, elements: &[[f32; N]]) {
        self.primitive()["attributes"][name] = json!(self.floats(elements));
    }

    pub fn floats<const N: usize>(&mut self, elements: &[[f32; N]]) -> usize {
        let bytes: Vec<u8> = elements.as_flattened().iter().flat_map(|number| number.to_le_bytes()).collect();
        self.accessor(&bytes, 5126, &if N == 16 { "MAT4".to_owned() } else { format!("VEC{N}") }, elements.len())
    }

    pub fn accessor(&mut self, bytes: &[u8], component: u32, shape: &str, count: usize) -> usize {
        let accessor =
            json!({ "bufferView": self.view(bytes), "componentType": component, "type": shape, "count": count });
        push(&mut self.json["accessors"], accessor)
    }

    pub fn view(&mut self, bytes: &[u8]) -> usize {
        let view = json!({ "buffer": 0, "byteOffset": self.binary.len(), "byteLength": bytes.len() });
        self.binary.extend_from_slice(bytes);
        self.binary.resize(self.binary.len().next_multiple_of(4), 0);
        self.json["buffers"] = json!([{ "byteLength": self.binary.len() }]);
        push(&mut self.json["bufferViews"], view)
    }

    pub fn bytes(&self) -> Vec<u8> {
        let mut text = self.json.to_string().into_bytes();
        text.resize(text.len().next_multiple_of(4), b' ');
        let [total, text_length, binary_length] = [28 + text.len() + self.binary.len(), text.len(), self.binary.len()]
            .map(|length| (length as u32).to_le_bytes());
        [
            b"glTF",
            &2_u32.to_le_bytes(),
            &total,
            &text_length,
            b"JSON",
            &text[..],
            &binary_length,
            b"BIN\0",
            &self.binary,
        ]
        .concat()
    }
}

fn push(list: &mut Value, item: Value) -> usize {
    let list = list.as_array_mut().unwrap();
    list.push(item);
    list.len() - 1
}

/// For a model that needs no other file.
pub fn no_files(_: &str) -> Result<Vec<u8>, String> {
    Err("absent".to_owned())
}
