use glam::{Vec3, vec3};
use proptest::prelude::*;
use scumble_studio::geometry::{Model, Wrap, import_model};
use scumble_tests::glb::{Glb, no_files};
use scumble_tests::seeded;
use serde_json::{Value, json};

const TRIANGLE: [[f32; 3]; 3] = [[0.0, 0.0, 0.0], [2.0, 0.0, 0.0], [0.0, 1.0, 0.0]];

fn import(glb: &Glb) -> Model {
    import_model(&glb.bytes(), &no_files).unwrap()
}

fn changed(change: impl FnOnce(&mut Glb)) -> Glb {
    let mut glb = Glb::of(&TRIANGLE);
    change(&mut glb);
    glb
}

#[track_caller]
fn assert_size(glb: &Glb, expected: [f32; 3]) {
    let size = import(glb).parts[0].1.bounds().size();
    assert!(size.abs_diff_eq(expected.into(), 1e-4), "{size}");
}

#[test]
fn nodes_compose_and_each_instance_counts() {
    let glb = changed(|glb| {
        let quarter_turn = [0.0, 0.0, 0.5_f64.sqrt(), 0.5_f64.sqrt()];
        glb.json["nodes"] = json!([{ "rotation": quarter_turn, "children": [1, 2] }, { "mesh": 0 }, { "mesh": 0, "translation": [2, 0, 0] }, { "mesh": 0 }]);
    });
    assert_eq!(import(&glb).triangles, 2);
    assert_size(&glb, [0.25, 1.0, 0.0]);
}

#[test]
fn missing_normals_are_flat_and_face_the_same_way_when_mirrored() {
    for scale in [[1, 1, 1], [-1, 1, 1]] {
        let model = import(&changed(|glb| glb.json["nodes"][0]["scale"] = json!(scale)));
        assert!(model.parts[0].1.vertices.iter().all(|vertex| vertex.normal == Vec3::Z));
    }
}

#[test]
fn a_skin_puts_the_mesh_where_its_joints_rest() {
    assert_size(
        &changed(|glb| {
            glb.primitive()["attributes"]["JOINTS_0"] = json!(glb.accessor(&[0; 12], 5121, "VEC4", 3));
            glb.attribute("WEIGHTS_0", &[[1.0, 0.0, 0.0, 0.0]; 3]);
            let inverse = glb.floats(&[glam::Mat4::from_scale(vec3(1.0, 2.0, 1.0)).to_cols_array()]);
            glb.json["skins"] = json!([{ "joints": [1], "inverseBindMatrices": inverse }]);
            glb.json["nodes"] = json!([{ "mesh": 0, "skin": 0, "scale": [9, 1, 1] }, { "scale": [1, 4, 1] }]);
            glb.json["scenes"][0]["nodes"] = json!([0, 1]);
        }),
        [0.25, 1.0, 0.0],
    );
}

#[test]
fn strips_fans_sparse_and_quantized_data_are_read() {
    for (mode, corners) in [(5, [[0, 0], [1, 0], [0, 1], [1, 1]]), (6, [[0, 0], [1, 0], [1, 1], [0, 1]])] {
        let mut glb = Glb::of(&corners.map(|[x, y]| [x as f32, y as f32, 0.0]));
        glb.primitive()["mode"] = json!(mode);
        let model = import(&glb);
        assert!(model.triangles == 2 && model.parts[0].1.vertices.iter().all(|vertex| vertex.normal == Vec3::Z));
    }
    let sparse = changed(|glb| {
        let (place, value) = (glb.view(&[2]), glb.view(&[0.0_f32, 8.0, 0.0].map(f32::to_le_bytes).concat()));
        glb.json["accessors"][0]["sparse"] = json!({ "count": 1, "indices": { "bufferView": place, "componentType": 5121 }, "values": { "bufferView": value } });
    });
    assert_size(&sparse, [0.25, 1.0, 0.0]);
    let quantized = changed(|glb| {
        glb.primitive()["attributes"]["POSITION"] =
            json!(glb.accessor(&[0, 0, 0, 9, 156, 0, 0, 9, 0, 50, 0, 9], 5120, "VEC3", 3));
        glb.json["bufferViews"][1]["byteStride"] = json!(4);
    });
    assert_size(&quantized, [1.0, 0.5, 0.0]);
}

#[test]
fn gpu_instances_are_placed_and_thinned_past_the_limit() {
    let scattered = |glb: &mut Glb, translations: usize| {
        glb.json["nodes"][0]["extensions"] =
            json!({ "EXT_mesh_gpu_instancing": { "attributes": { "TRANSLATION": translations } } });
    };
    let glb = changed(|glb| {
        let translations = glb.floats(&[[0.0, 0.0, 0.0], [6.0, 0.0, 0.0], [0.0, 3.0, 0.0]]);
        scattered(glb, translations);
    });
    assert_eq!(import(&glb).triangles, 3);
    assert_size(&glb, [1.0, 0.5, 0.0]);
    let crowd = changed(|glb| {
        glb.json["accessors"]
            .as_array_mut()
            .unwrap()
            .push(json!({ "componentType": 5126, "type": "VEC3", "count": 8_000_000 }));
        scattered(glb, 1);
    });
    let thinned = import(&crowd);
    assert!(thinned.triangles == 1_000_000 && thinned.warnings[0].starts_with("only one in 8 of its GPU instances"));
}

#[test]
fn a_mesh_rests_with_its_default_shape_keys() {
    let glb = changed(|glb| {
        glb.primitive()["targets"] = json!([{ "POSITION": glb.floats(&[[0.0; 3], [0.0; 3], [0.0, 6.0, 0.0]]) }]);
        glb.json["meshes"][0]["weights"] = json!([0.5]);
    });
    assert_size(&glb, [0.5, 1.0, 0.0]);
}

#[test]
fn what_is_never_drawn_cannot_spoil_a_file() {
    let glb = changed(|glb| {
        glb.json["animations"] = json!([{ "channels": [{ "sampler": 0, "target": { "path": "pointer" } }] }]);
        glb.json["scenes"].as_array_mut().unwrap().push(json!({ "name": "empty" }));
    });
    assert_eq!(import(&glb).triangles, 1);
}

#[test]
fn a_webp_texture_is_read_with_its_transform_and_wrap_modes() {
    let mut webp = Vec::new();
    image::codecs::webp::WebPEncoder::new_lossless(&mut webp)
        .encode(&[9, 8, 7, 255], 1, 1, image::ExtendedColorType::Rgba8)
        .unwrap();
    let mut glb = Glb::of(&TRIANGLE).colored([1.0; 3]);
    glb.attribute("TEXCOORD_1", &[[1.0, 0.0]; 3]);
    glb.json["images"] = json!([{ "bufferView": glb.view(&webp), "mimeType": "image/webp" }]);
    glb.json["samplers"] = json!([{ "wrapS": 33071, "wrapT": 33648 }]);
    glb.json["textures"] = json!([{ "sampler": 0, "extensions": { "EXT_texture_webp": { "source": 0 } } }]);
    let moved = json!({ "offset": [0.5, 0], "rotation": std::f32::consts::FRAC_PI_2, "scale": [2, 1], "texCoord": 1 });
    glb.json["materials"][0]["pbrMetallicRoughness"]["baseColorTexture"] =
        json!({ "index": 0, "extensions": { "KHR_texture_transform": moved } });
    let (material, mesh) = &import(&glb).parts[0];
    assert_eq!(
        (material.light.image.as_ref().unwrap().pixels[0], material.wrap),
        ([9, 8, 7, 255], [Wrap::Clamp, Wrap::Mirror])
    );
    assert!(mesh.vertices[0].uv.abs_diff_eq([0.5, -2.0].into(), 1e-5), "{}", mesh.vertices[0].uv);
}

#[test]
fn a_missing_texture_is_a_named_warning() {
    let mut glb = Glb::of(&TRIANGLE).colored([1.0; 3]);
    glb.json["images"] = json!([{ "uri": "maps/my%20fur.png" }]);
    glb.json["textures"] = json!([{ "source": 0 }]);
    glb.json["materials"][0]["pbrMetallicRoughness"]["baseColorTexture"] = json!({ "index": 0 });
    assert_eq!(
        import(&glb).warnings,
        ["the texture of `paint` is left out: it needs the file `maps/my fur.png`: absent"]
    );
}

#[test]
fn a_bad_model_is_refused_for_its_cause() {
    let whole = Glb::of(&TRIANGLE).bytes();
    let cases = [
        (Vec::new(), "not a glTF model"),
        (b"{\"name\": \"package\"}".to_vec(), "not a glTF model"),
        (whole[..whole.len() - 5].to_vec(), "cut off"),
        ([b"glTF\x01\0\0\0", &whole[8..]].concat(), "glTF 1.0"),
        (
            changed(|glb| {
                glb.primitive()["extensions"] =
                    json!({ "KHR_draco_mesh_compression": { "bufferView": 0, "attributes": {} } })
            })
            .bytes(),
            "Draco compression cannot be decoded; export it again",
        ),
        (changed(|glb| glb.primitive()["mode"] = json!(0)).bytes(), "no triangles"),
        (changed(|glb| glb.json["nodes"][0]["children"] = json!([0])).bytes(), "its own ancestor"),
        (changed(|glb| glb.json["nodes"][0]["mesh"] = json!(7)).bytes(), "mesh 7 does not exist"),
        (changed(|glb| glb.json["accessors"][0]["count"] = json!(6)).bytes(), "accessor 0 does not fit"),
        (
            changed(|glb| glb.json["accessors"][0]["count"] = json!(4_000_000_000_u64)).bytes(),
            "limit of 3000000 triangles",
        ),
        (
            changed(|glb| glb.primitive()["indices"] = json!(glb.accessor(&[0, 1, 9], 5121, "SCALAR", 3))).bytes(),
            "vertex 9 of 3",
        ),
        (Glb::of(&[[0.0; 3], [1.0; 3], [f32::NAN; 3]]).bytes(), "not a finite number"),
    ];
    for (bytes, cause) in cases {
        let message = import_model(&bytes, &no_files).unwrap_err().to_string();
        assert!(message.contains(cause), "`{message}` does not say `{cause}`");
    }
}

fn numbers(value: &mut Value) -> Vec<&mut Value> {
    match value {
        Value::Array(items) => items.iter_mut().flat_map(numbers).collect(),
        Value::Object(fields) => fields.values_mut().flat_map(numbers).collect(),
        Value::Number(_) => vec![value],
        _ => Vec::new(),
    }
}

proptest! {
    #![proptest_config(seeded!(600))]

    #[test]
    fn a_damaged_model_is_refused_or_sound(
        place: prop::sample::Index,
        number in prop_oneof![0..8_u64, 5120..5127_u64, Just(u64::from(u32::MAX)), Just(u64::MAX)],
        flips in prop::collection::vec(any::<(prop::sample::Index, u8)>(), 0..2),
    ) {
        let mut glb = Glb::cube(0.0, 1.0, [1.0; 3]);
        glb.primitive()["indices"] = json!(glb.accessor(&[0, 1, 2, 9, 10, 11], 5121, "SCALAR", 6));
        glb.attribute("NORMAL", &[[0.0, 1.0, 0.0]; 36]);
        **place.get_mut(&mut numbers(&mut glb.json)) = json!(number);
        let mut bytes = glb.bytes();
        for (place, byte) in flips {
            *place.get_mut(&mut bytes) = byte;
        }
        for (_, mesh) in import_model(&bytes, &no_files).map(|model| model.parts).unwrap_or_default() {
            prop_assert!(mesh.triangles.iter().flat_map(|&triangle| mesh.corners(triangle)).all(|at| at.abs().max_element() <= 0.5001));
        }
    }
}

/// A second corner that a shape key doubles, and normals that it turns from +Z to +Y.
fn with_shape_key(glb: &mut Glb) {
    glb.attribute("NORMAL", &[[0.0, 0.0, 1.0]; 3]);
    let (moves, turns) = (glb.floats(&[[0.0; 3], [2.0, 0.0, 0.0], [0.0; 3]]), glb.floats(&[[0.0, 1.0, -1.0]; 3]));
    glb.primitive()["targets"] = json!([{ "POSITION": moves, "NORMAL": turns }]);
}

#[test]
fn a_node_s_weights_come_before_its_mesh_s_and_turn_the_normals_too() {
    let glb = changed(|glb| {
        with_shape_key(glb);
        glb.json["meshes"][0]["weights"] = json!([0]);
        glb.json["nodes"][0]["weights"] = json!([1]);
    });
    assert_size(&glb, [1.0, 0.25, 0.0]);
    assert!(import(&glb).parts[0].1.vertices.iter().all(|vertex| vertex.normal.abs_diff_eq(Vec3::Y, 1e-5)));
}

#[test]
fn a_hidden_node_and_one_of_no_size_are_left_out_with_their_children() {
    for hidden in
        [json!({ "extensions": { "KHR_node_visibility": { "visible": false } } }), json!({ "scale": [0, 0, 0] })]
    {
        let glb = changed(|glb| {
            glb.json["nodes"] = json!([{ "mesh": 0 }, hidden, { "mesh": 0, "translation": [0, 50, 0] }]);
            (glb.json["nodes"][1]["children"], glb.json["nodes"][1]["translation"]) = (json!([2]), json!([90, 0, 0]));
            glb.json["scenes"][0]["nodes"] = json!([0, 1]);
        });
        assert_size(&glb, [1.0, 0.5, 0.0]);
    }
}

#[test]
fn a_whole_number_may_be_written_with_a_decimal_point() {
    let glb =
        changed(|glb| (glb.json["accessors"][0]["count"], glb.json["nodes"][0]["mesh"]) = (json!(3.0), json!(0.0)));
    assert!(String::from_utf8_lossy(&glb.bytes()).contains("\"count\":3.0"));
    assert_size(&glb, [1.0, 0.5, 0.0]);
}

#[test]
fn a_mirrored_skin_keeps_its_outside_out() {
    let glb = changed(|glb| {
        glb.primitive()["attributes"]["JOINTS_0"] = json!(glb.accessor(&[0; 12], 5121, "VEC4", 3));
        glb.attribute("WEIGHTS_0", &[[1.0, 0.0, 0.0, 0.0]; 3]);
        glb.json["skins"] = json!([{ "joints": [1] }]);
        glb.json["nodes"] = json!([{ "mesh": 0, "skin": 0 }, { "scale": [-1, 1, 1] }]);
        glb.json["scenes"][0]["nodes"] = json!([0, 1]);
    });
    let mesh = &import(&glb).parts[0].1;
    let faces_forward = |[a, b, c]: [Vec3; 3]| (b - a).cross(c - a).z > 0.0;
    assert!(mesh.triangles.iter().all(|triangle| faces_forward(mesh.corners(*triangle))));
}

#[test]
fn emissive_strength_multiplies_the_emission() {
    let extensions = json!({ "KHR_materials_emissive_strength": { "emissiveStrength": 4 } });
    let glb = changed(|glb| {
        glb.json["materials"] = json!([{ "emissiveFactor": [0.5, 0.25, 0], "extensions": extensions }]);
        glb.primitive()["material"] = json!(0);
    });
    assert_eq!(import(&glb).parts[0].0.emission, vec3(2.0, 1.0, 0.0));
}
