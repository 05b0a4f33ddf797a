//! Models at map coordinates, where single precision has steps of half a metre.

use glam::{DMat4, DVec3, Mat4};

use super::*;

const SITE: DVec3 = DVec3::new(500_000.123, 120.5, -5_400_000.321);
/// A centimetre across.
const SMALL: [f32; 9] = [0.0, 0.0, 0.0, 0.01, 0.0, 0.0, 0.0, 0.01, 0.0];

fn small() -> Draft {
    let mut draft = Draft::new();
    draft.mesh("small", &SMALL, json!({}));
    draft
}

#[track_caller]
fn assert_is_at(model: &Model, place: DVec3) {
    let corners = model.mesh.positions(&model.mesh.triangles[0]);
    for (found, &offset) in corners.iter().zip(SMALL.as_chunks::<3>().0) {
        let (found, wanted) =
            (model.origin + found.as_dvec3(), place + Vec3::from(offset).as_dvec3());
        assert!(found.abs_diff_eq(wanted, 1e-5), "{found} is not {wanted}");
    }
}

#[test]
fn translations_matrices_and_lights_keep_every_digit() {
    let matrix = DMat4::from_translation(SITE).to_cols_array();
    for (key, value) in [("translation", json!(SITE)), ("matrix", json!(matrix))] {
        let mut draft = small();
        draft.json["extensions"] =
            json!({ "KHR_lights_punctual": { "lights": [{ "type": "point" }] } });
        let light = json!({ "KHR_lights_punctual": { "light": 0 } });
        draft.push("nodes", json!({ key: value, "children": [0], "extensions": light }));
        let model = draft.load().unwrap();
        assert_is_at(&model, SITE);
        assert!((model.origin + model.lights[0].1.position.as_dvec3()).abs_diff_eq(SITE, 1e-5));
    }
}

#[test]
fn a_model_near_its_origin_keeps_it_even_where_far_nodes_cancel() {
    let mut draft = small();
    draft.json["nodes"][0]["translation"] = json!(SITE);
    draft.push("nodes", json!({ "translation": DVec3::X - SITE, "children": [0] }));
    let model = draft.load().unwrap();
    assert_eq!(model.origin, DVec3::ZERO);
    assert_is_at(&model, DVec3::X);

    let mut millimetres = Draft::new();
    millimetres.cuboid("house", [2000.0, 0.0, 0.0], [12_000.0, 6000.0, 8000.0], json!({}));
    assert_eq!(millimetres.load().unwrap().origin, DVec3::ZERO);
}

#[test]
fn a_marker_left_at_the_origin_does_not_hold_the_model_there() {
    let mut draft = small();
    draft.json["nodes"] = vec![json!({ "mesh": 0, "translation": SITE }); 3].into();
    draft.push("nodes", json!({ "mesh": 0 }));
    assert_is_at(&draft.load().unwrap(), SITE);
}

#[test]
fn far_vertices_instances_and_joints_are_brought_home_too() {
    let site = Vec3::new(500_000.0, 120.0, -5_400_000.0);
    let mut draft = Draft::new();
    draft.cuboid("block", site.into(), (site + 4.0).into(), json!({}));
    let model = draft.load().unwrap();
    let [low, high] = model.mesh.bounds().unwrap();
    assert!(low.length() < 20.0 && high - low == Vec3::splat(4.0));
    assert_eq!(model.origin + low.as_dvec3(), site.as_dvec3());

    let mut draft = small();
    let attributes = json!({ "TRANSLATION": draft.floats(&site.to_array(), 3) });
    draft.json["nodes"][0]["extensions"] =
        json!({ "EXT_mesh_gpu_instancing": { "attributes": attributes } });
    assert_is_at(&draft.load().unwrap(), site.as_dvec3());

    let mut draft = small();
    draft.primitive()["attributes"]["JOINTS_0"] = draft.accessor(&[0_u8; 12], 5121, 4).into();
    draft.primitive()["attributes"]["WEIGHTS_0"] = draft.floats(&[0.25; 12], 4).into();
    let joint = draft.push("nodes", json!({ "translation": SITE }));
    let inverse = draft.floats(&Mat4::IDENTITY.to_cols_array(), 16);
    draft.json["skins"] = json!([{ "joints": [joint], "inverseBindMatrices": inverse }]);
    draft.json["nodes"][0]["skin"] = 0.into();
    assert_is_at(&draft.load().unwrap(), SITE);
}

#[test]
fn a_far_node_turns_about_its_own_place() {
    let mut draft = small();
    draft.json["nodes"][0]["translation"] = json!(SITE);
    let (input, output) = (draft.floats(&[0.0], 1), draft.floats(&[0.0, 1.0, 0.0, 0.0], 4));
    // Exporters add a track that holds the translation, in single precision.
    let held = draft.floats(&SITE.as_vec3().to_array(), 3);
    draft.json["animations"] = json!([{
        "samplers": [{ "input": input, "output": output }, { "input": input, "output": held }],
        "channels": [
            { "sampler": 0, "target": { "node": 0, "path": "rotation" } },
            { "sampler": 1, "target": { "node": 0, "path": "translation" } },
        ],
    }]);
    let model = draft.load().unwrap();
    let [pivot, tip, _] =
        model.mesh.positions(&model.mesh.triangles[0]).map(|corner| corner.as_dvec3());
    let posed = model.animations.of_node[&0].posed_from_rest(0.0).transform_point3(tip);
    assert!(posed.abs_diff_eq(pivot - 0.01 * DVec3::X, 1e-5), "{posed}");
}
