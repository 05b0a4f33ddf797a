//! Models as exporters write them.

use std::f32::consts::FRAC_1_SQRT_2;

use super::*;

#[test]
fn of_two_sided_walls_the_inside_is_seen_and_gives_missing_walls_their_colour() {
    // `corner` has a left wall that faces +X. This one faces -X, and is split the other way.
    let outside = [-2., 0., -5., -2., 0., 0., -2., 3., -5., -2., 0., 0., -2., 3., 0., -2., 3., -5.];
    let mut draft = corner();
    draft.mesh("outside", &outside, paint("blue", [0.0, 0.0, 1.0]));
    let (built, plain) = (Built::new(&draft, CORNER), Built::new(&corner(), CORNER));
    for step in 0..40 {
        let direction = Vec3::new(-2.0, 0.05 * step as f32 - 1.0, 0.7).normalize();
        let hits = built.solid.hits(MIDDLE.into(), direction, f32::MAX);
        assert!(
            built.look(MIDDLE, direction).material.name == "green" && hits[1].0 - hits[0].0 > 1e-4
        );
    }
    let supplied = |built: &Built| built.look(MIDDLE, Vec3::X).material.base_colour;
    assert_eq!(supplied(&built), supplied(&plain));
    assert!(
        (built.room.lamps[0].candela / plain.room.lamps[0].candela).abs_diff_eq(Vec3::ONE, 1e-3)
    );
    built.assert_closed();
}

#[test]
fn a_z_up_room_or_item_stands_upright_with_its_lights_and_animations() {
    let mut draft = Draft::new();
    draft.cuboid("block", [0.9, 1.9, 0.4], [1.1, 2.1, 0.6], paint("block", [0.5; 3]));
    draft.cuboid("floor", [-2.0, 0.0, 0.0], [2.0, 5.0, 0.0], paint("boards", [0.5; 3]));
    draft.json["extensions"] =
        json!({ "KHR_lights_punctual": { "lights": [{ "type": "spot", "spot": {} }] } });
    draft.push("nodes", json!({ "translation": [0, 3, 2.5], "extensions": { "KHR_lights_punctual": { "light": 0 } } }));
    // The block turns a quarter about the file's Z, and is back at its start after two seconds.
    let input = draft.floats(&[0.0, 1.0, 2.0], 1);
    let output =
        draft.floats(&[0., 0., 0., 1., 0., 0., FRAC_1_SQRT_2, FRAC_1_SQRT_2, 0., 0., 0., 1.], 4);
    let channel = json!({ "sampler": 0, "target": { "node": 0, "path": "rotation" } });
    draft.push(
        "animations",
        json!({ "samplers": [{ "input": input, "output": output }], "channels": [channel] }),
    );
    for keys in [
        format!("{CORNER}up = '+z'"),
        "size = [4, 3, 5]\nitem = [{ model = 'model.glb', up = '+z' }]".into(),
    ] {
        let built = Built::new(&draft, &keys);
        assert_eq!(built.look(MIDDLE, Vec3::NEG_Y).material.name, "boards");
        assert!((built.look([1.0, 2.0, -2.0], Vec3::NEG_Y).point.y - 0.6).abs() < 1e-5);
        let lamp = built.room.lamps[0];
        assert!(lamp.position.abs_diff_eq(Vec3::new(0.0, 2.5, -3.0), 1e-5));
        assert!(lamp.spot.unwrap().direction.abs_diff_eq(Vec3::NEG_Y, 1e-5));
        let poses = &built.room.movers[0].motion.rest_from_posed;
        let turned =
            poses[poses.len() / 2].unwrap().inverse().transform_point3(Vec3::new(1.0, 0.5, -2.0));
        assert!(turned.abs_diff_eq(Vec3::new(-2.0, 0.5, -1.0), 1e-4), "{turned}");
    }
}

#[test]
fn an_item_at_map_coordinates_in_millimetres_keeps_its_detail() {
    let mut draft = Draft::new();
    draft.cuboid("shelf", [0.0; 3], [500.0, 18.0, 300.0], paint("shelf", [0.5; 3]));
    draft.json["nodes"][0]["translation"] = json!([500_000_123.0, 120_000.0, -5_400_000_321.0]);
    let item = "model = 'model.glb', scale = 0.001, position = [-500000, -119, 5399998]";
    let built = Built::new(&draft, &format!("size = [4, 3, 5]\nitem = [{{ {item} }}]"));
    assert!((built.look([0.3, 2.0, -2.1], Vec3::NEG_Y).point.y - 1.018).abs() < 1e-4);
    assert!((built.look([-1.0, 1.01, -2.1], Vec3::X).point.x - 0.123).abs() < 1e-4);
}

#[test]
fn tangents_and_second_uvs_survive_clipping_and_mirroring() {
    let mut draft = Draft::new();
    let texture = draft.texture(&RgbaImage::new(1, 1));
    let material = json!({ "normalTexture": { "index": texture }, "emissiveTexture": { "index": texture, "texCoord": 1 } });
    draft.mesh("long", &[-9., 1., -2., 9., 1., -2., 0., 2., -2.], material);
    draft.json["meshes"][0]["primitives"][0]["attributes"] = json!({
        "POSITION": 0,
        "NORMAL": draft.floats([[0., 0., 1.]; 3].as_flattened(), 3),
        "TANGENT": draft.floats([[1., 0., 0., 1.]; 3].as_flattened(), 4),
        "TEXCOORD_0": draft.floats(&[-9., 1., 9., 1., 0., 2.], 2),
    });
    let room = Built::new(
        &draft,
        "size = [4, 3, 5]\nitem = [{ model = 'model.glb', scale = [-1, 1, 1] }]",
    )
    .room;
    for vertex in room.mesh.triangles[0].corners.map(|corner| room.mesh.vertices[corner as usize]) {
        assert_eq!(vertex.tangent.to_array(), [-1.0, 0.0, 0.0, -1.0]);
        assert!((vertex.second_uv.x + vertex.position.x).abs() < 1e-5);
    }
}
