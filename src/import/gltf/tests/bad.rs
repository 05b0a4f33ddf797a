//! Files that are wrong: each gets a message, and none a panic.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

use super::*;

#[track_caller]
fn assert_refused(result: Result<Model>, words: &[&str]) {
    let message = format!("{:#}", result.unwrap_err());
    assert!(words.iter().all(|word| message.contains(word)), "{message}");
}

fn altered(change: impl FnOnce(&mut Draft)) -> Result<Model> {
    let mut draft = Draft::triangle();
    change(&mut draft);
    draft.load()
}

#[test]
fn a_glb_cut_anywhere_is_called_truncated() {
    let bytes = Draft::triangle().glb();
    (4..bytes.len()).for_each(|length| assert_refused(parse(&bytes[..length]), &["truncated"]));
}

#[test]
fn other_formats_are_named_as_such() {
    assert_refused(parse(b""), &["not valid glTF"]);
    assert_refused(parse(b"Kaydara FBX Binary \xff"), &["not glTF"]);
    assert_refused(parse(br#"{ "asset": { "version": "1.0" }, "nodes": {} }"#), &["glTF 1.0"]);
}

#[test]
fn messages_name_the_place_and_the_cause() {
    let stray = altered(|draft| {
        draft.primitive()["indices"] = draft.accessor(&[0_u16, 1, 7], 5123, 1).into()
    });
    assert_refused(
        stray,
        &["node 0 `leaf`", "mesh 0, primitive 0", "index 7 is out of range", "3 vertices"],
    );
    let nan = altered(|draft| draft.bytes[12..16].copy_from_slice(&f32::NAN.to_le_bytes()));
    assert_refused(nan, &["primitive 0", "vertex 1", "NaN"]);
    assert_refused(
        altered(|draft| draft.json["accessors"][0]["count"] = 6.into()),
        &["POSITION", "accessor 0", "only 36"],
    );
    assert_refused(
        altered(|draft| draft.primitive()["material"] = 1.into()),
        &["material 1 is out of range"],
    );
    assert_refused(
        altered(|draft| draft.json["nodes"][0]["children"] = json!([0])),
        &["`leaf`", "cycle"],
    );
}

#[test]
fn a_missing_or_damaged_texture_is_named() {
    let with_image = |uri: String| {
        altered(|draft| {
            (draft.json["images"], draft.json["textures"]) =
                (json!([{ "uri": uri }]), json!([{ "source": 0 }]));
            draft.json["materials"][0]["normalTexture"] = json!({ "index": 0 });
        })
    };
    assert_refused(with_image("oak.png".to_owned()), &["image 0", "cannot read", "oak.png"]);
    assert_refused(with_image(data_uri(b"GIF89a")), &["image 0", "not a PNG, JPEG, WebP or KTX2"]);
    assert_refused(
        with_image(data_uri(&encoded(&RgbaImage::new(9, 9), ImageFormat::Png)[..45])),
        &["damaged"],
    );
    assert_refused(
        with_image(data_uri(&encoded(&RgbaImage::new(16_385, 1), ImageFormat::Png))),
        &["limit is 16384"],
    );
}

#[test]
fn unknown_extensions_are_refused_if_required_and_else_reported() {
    let names = json!(["EXT_texture_avif", "KHR_mesh_quantization"]);
    assert_refused(
        altered(|draft| draft.json["extensionsRequired"] = names.clone()),
        &["requires EXT_texture_avif,"],
    );
    let model = altered(|draft| draft.json["extensionsUsed"] = names).unwrap();
    assert_eq!(model.warnings, ["the extension EXT_texture_avif is ignored"]);
}

#[test]
fn limits_are_checked_before_any_data_is_read() {
    assert_refused(
        altered(|draft| draft.json["accessors"][0]["count"] = u64::MAX.into()),
        &["limit"],
    );
    let instanced = altered(|draft| {
        draft.json["accessors"][0]["count"] = 3_000_000.into();
        draft.json["nodes"] = vec![json!({ "mesh": 0 }); 21].into();
    });
    assert_refused(instanced, &["21000000 triangles", "limit is 20000000"]);
}

#[test]
fn a_long_chain_of_nodes_does_not_overflow_the_stack() {
    let mut draft = Draft::triangle();
    for child in 0..50_000 {
        draft.push("nodes", json!({ "children": [child] }));
    }
    assert_eq!(draft.load().unwrap().mesh.triangles.len(), 1);
}

/// A file that uses most of the importer.
fn rich() -> Draft {
    let mut draft = Draft::triangle();
    let texture = draft.texture(&RgbaImage::new(4, 4));
    draft.json["materials"][0] = json!({ "alphaMode": "MASK", "emissiveFactor": [1, 1, 1], "emissiveTexture": { "index": texture, "texCoord": 0 },
        "normalTexture": { "index": texture, "texCoord": 1, "extensions": { "KHR_texture_transform": { "scale": [2, 2] } } },
        "pbrMetallicRoughness": { "metallicFactor": 0 },
        "extensions": { "KHR_materials_transmission": { "transmissionFactor": 1, "transmissionTexture": { "index": texture } } } });
    draft.primitive()["indices"] = draft.accessor(&[0_u16, 1, 2], 5123, 1).into();
    draft.primitive()["mode"] = 4.into();
    draft.primitive()["targets"] = json!([{ "POSITION": 0 }]);
    draft.primitive()["attributes"] = json!({
        "POSITION": 0, "NORMAL": 0, "COLOR_0": 0, "TEXCOORD_0": draft.floats(&[0.5; 6], 2),
        "TEXCOORD_1": draft.floats(&[0., 0., 1., 0., 0., 1.], 2),
        "JOINTS_0": draft.accessor(&[0_u8; 12], 5121, 4), "WEIGHTS_0": draft.floats(&[0.25; 12], 4),
    });
    let indices = json!({ "bufferView": draft.view(&[1]), "componentType": 5121 });
    draft.json["accessors"][0]["sparse"] =
        json!({ "count": 1, "indices": indices, "values": { "bufferView": 0, "byteOffset": 12 } });
    draft.json["bufferViews"][0]["byteStride"] = 12.into();
    draft.json["extensions"] = json!({ "KHR_lights_punctual": { "lights": [{ "type": "spot", "intensity": 5, "spot": { "outerConeAngle": 1 } }] } });
    let extensions = json!({ "KHR_lights_punctual": { "light": 0 }, "EXT_mesh_gpu_instancing": { "attributes": { "TRANSLATION": 0 } } });
    draft.push("nodes", json!({ "mesh": 0, "children": [0, 2], "scale": [1, -1, 1], "rotation": [0, 0, 0, 1], "extensions": extensions }));
    draft.push("nodes", json!({ "mesh": 0, "skin": 0, "weights": [0.5] }));
    (draft.json["skins"], draft.json["scenes"]) =
        (json!([{ "joints": [1] }]), json!([{ "nodes": [1] }]));
    draft
}

fn leaves(value: &mut Value) -> Vec<&mut Value> {
    match value {
        Value::Array(items) => items.iter_mut().flat_map(leaves).collect(),
        Value::Object(items) => items.values_mut().flat_map(leaves).collect(),
        leaf => vec![leaf],
    }
}

/// Whatever loads must be safe to hand to the renderer.
pub(super) fn assert_sound(result: Result<Model>) {
    let Ok(model) = result else { return };
    let mesh = &model.mesh;
    assert_eq!(model.node_of_triangle.len(), mesh.triangles.len());
    for triangle in &mesh.triangles {
        assert!(mesh.positions(triangle).iter().all(|position| position.is_finite()));
        assert!(mesh.materials[triangle.material as usize].emissive.is_finite());
    }
    for vertex in &mesh.vertices {
        assert!(
            vertex.normal.is_normalized()
                && vertex.uv.is_finite()
                && vertex.colour.is_finite()
                && vertex.tangent.is_finite(),
            "{vertex:?}"
        );
    }
    assert!(
        model
            .lights
            .iter()
            .all(|(_, light)| light.position.is_finite() && light.candela.is_finite())
    );
}

#[test]
fn the_file_that_is_mutated_loads() {
    assert_eq!(rich().load().unwrap().mesh.triangles.len(), 5);
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 3000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default()
    })]

    #[test]
    fn changed_bytes_never_panic(changes in prop::collection::vec(any::<(Index, u8)>(), 1..4)) {
        let mut bytes = rich().glb();
        changes.iter().for_each(|(place, byte)| *place.get_mut(&mut bytes) = *byte);
        assert_sound(parse(&bytes));
    }

    #[test]
    fn changed_values_never_panic(changes in prop::collection::vec((any::<Index>(), select(vec![
        json!(0), json!(1), json!(2), json!(3), json!(5), json!(-1), json!(1e38), json!(1e300), json!(5120), json!(5125),
        json!(5126), json!(u32::MAX), json!(u64::MAX), json!("MAT3"), json!("SCALAR"), json!("VEC4"), Value::Null,
    ])), 1..3)) {
        let mut draft = rich();
        let mut places = leaves(&mut draft.json);
        for (place, value) in changes {
            **place.get_mut(&mut places) = value;
        }
        assert_sound(draft.load());
    }
}
