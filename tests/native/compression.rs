//! Models that Draco and meshoptimizer have compressed.

use draco_core::{
    DataType, EncoderBuffer, EncoderOptions, GeometryAttributeType, MeshEncoder, PointAttribute, PointIndex,
};
use proptest::prelude::*;
use scumble_studio::geometry::import_model;
use scumble_tests::glb::{Glb, no_files};
use scumble_tests::seeded;
use serde_json::json;

const CORNERS: [[f32; 3]; 4] = [[0.0, 0.0, 0.0], [4.0, 0.0, 0.0], [0.0, 2.0, 0.0], [0.0, 0.0, 1.0]];
const FACES: [[u32; 3]; 4] = [[0, 2, 1], [0, 1, 3], [0, 3, 2], [1, 2, 3]];

fn corner_bytes() -> Vec<u8> {
    CORNERS.as_flattened().iter().flat_map(|number| number.to_le_bytes()).collect()
}

/// A tetrahedron whose accessors have no data yet.
fn declared() -> Glb {
    let mut glb = Glb::of(&[]);
    glb.json["accessors"] = json!([{ "componentType": 5126, "type": "VEC3", "count": 4 }, { "componentType": 5125, "type": "SCALAR", "count": 12 }]);
    glb.primitive()["indices"] = json!(1);
    glb
}

fn with_draco() -> Glb {
    let (mut mesh, mut positions) = (draco_core::Mesh::new(), PointAttribute::new());
    positions.init(GeometryAttributeType::Position, 3, DataType::Float32, false, 4);
    positions.buffer_mut().write(0, &corner_bytes());
    mesh.set_num_points(4);
    mesh.add_attribute(positions);
    FACES.into_iter().for_each(|face| mesh.add_face(face.map(PointIndex)));
    let (mut encoder, mut packed) = (MeshEncoder::new(), EncoderBuffer::new());
    encoder.set_mesh(mesh);
    encoder.encode(&EncoderOptions::new(), &mut packed).unwrap();
    let mut glb = declared();
    let extension = json!({ "bufferView": glb.view(packed.data()), "attributes": { "POSITION": 0 } });
    glb.primitive()["extensions"] = json!({ "KHR_draco_mesh_compression": extension });
    glb
}

fn with_meshopt() -> Glb {
    let (mut glb, mut vertices, mut indices) = (declared(), vec![0; 1000], vec![0; 1000]);
    let vertex_bytes = optimesh::vertexcodec::encode_vertex_buffer(&mut vertices, &corner_bytes(), 4, 12);
    let index_bytes = optimesh::indexcodec::encode_index_buffer(&mut indices, FACES.as_flattened());
    for (accessor, (packed, mode, count, stride)) in
        [(&vertices[..vertex_bytes], "ATTRIBUTES", 4, 12), (&indices[..index_bytes], "TRIANGLES", 12, 4)]
            .into_iter()
            .enumerate()
    {
        let view = glb.view(packed);
        let mut extension = glb.json["bufferViews"][view].take();
        (extension["mode"], extension["count"], extension["byteStride"]) = (json!(mode), json!(count), json!(stride));
        glb.json["bufferViews"][view] =
            json!({ "buffer": 1, "byteLength": 48, "extensions": { "EXT_meshopt_compression": extension } });
        glb.json["accessors"][accessor]["bufferView"] = json!(view);
    }
    let fallback = json!({ "byteLength": 96, "uri": "absent.bin", "extensions": { "EXT_meshopt_compression": { "fallback": true } } });
    glb.json["buffers"].as_array_mut().unwrap().push(fallback);
    glb
}

#[test]
fn both_give_back_the_solid_that_went_in() {
    for glb in [with_draco(), with_meshopt()] {
        let (_, mesh) = &import_model(&glb.bytes(), &no_files).unwrap().parts[0];
        let volume: f32 = mesh
            .triangles
            .iter()
            .map(|&triangle| mesh.corners(triangle))
            .map(|[a, b, c]| a.dot(b.cross(c)) / 6.0)
            .sum();
        // It is scaled to a longest side of 1, and its volume is above 0 only if every face is the right way out.
        assert!(mesh.triangles.len() == 4 && (volume - 0.5 * 0.25 / 6.0).abs() < 1e-4, "{volume}");
    }
}

#[test]
fn a_view_that_would_unpack_past_the_limit_is_refused_first() {
    let mut glb = with_meshopt();
    glb.json["bufferViews"][1]["extensions"]["EXT_meshopt_compression"]["count"] = json!(4_000_000_000_u64);
    assert!(import_model(&glb.bytes(), &no_files).unwrap_err().to_string().contains("limit of 512 MiB"));
}

proptest! {
    #![proptest_config(seeded!(600))]

    #[test]
    fn damaged_data_is_refused_or_sound(is_draco: bool, from_end in 1..130_usize, byte: u8) {
        let mut bytes = if is_draco { with_draco() } else { with_meshopt() }.bytes();
        let place = bytes.len() - from_end;
        bytes[place] = byte;
        for (_, mesh) in import_model(&bytes, &no_files).map(|model| model.parts).unwrap_or_default() {
            prop_assert!(mesh.triangles.len() <= 4 && mesh.bounds().size().max_element() <= 1.001);
        }
    }
}
