//! What real files use.

use glam::{Mat4, Vec2, Vec4};
use image::Rgba;

use super::*;
use crate::mesh::{Alpha, Wrap};

fn corners(model: &Model) -> Vec<[Vec3; 3]> {
    model.mesh.triangles.iter().map(|triangle| model.mesh.positions(triangle)).collect()
}

fn facing([a, b, c]: [Vec3; 3]) -> Vec3 {
    (b - a).cross(c - a).normalize()
}

#[test]
fn strips_and_fans_keep_one_winding_and_get_flat_normals() {
    for (mode, order) in [(5, [0_u8, 1, 3, 2]), (6, [0, 1, 2, 3])] {
        let mut draft = Draft::new();
        draft.mesh("quad", &[0., 0., 0., 1., 0., 0., 1., 1., 0., 0., 1., 0.], json!({}));
        draft.primitive()["indices"] = draft.accessor(&order, 5121, 1).into();
        draft.primitive()["mode"] = mode.into();
        let model = draft.load().unwrap();
        assert_eq!(corners(&model).into_iter().map(facing).collect::<Vec<_>>(), [Vec3::Z; 2]);
        assert!(model.mesh.vertices.iter().all(|vertex| vertex.normal == Vec3::Z));
    }
}

#[test]
fn a_mirrored_and_stretched_parent_keeps_fronts_and_normals_true() {
    let mut draft = Draft::new();
    draft.mesh("slope", &[1., 0., 0., 0., 1., 0., 0., 0., 1.], json!({}));
    draft.primitive()["attributes"]["NORMAL"] = draft.floats(&[0.577; 9], 3).into();
    draft.push("nodes", json!({ "name": "parent", "scale": [-2, 1, 1], "children": [0] }));
    let model = draft.load().unwrap();
    let expected = Vec3::new(-0.5, 1.0, 1.0).normalize();
    assert!(facing(corners(&model)[0]).abs_diff_eq(expected, 1e-6));
    assert!(model.mesh.vertices[0].normal.abs_diff_eq(expected, 1e-6));
    assert!(model.without(&["parent".to_owned()]).unwrap().mesh.triangles.is_empty());
}

#[test]
fn interleaved_quantised_and_sparse_accessors_are_read() {
    let mut draft = Draft::triangle();
    // Each vertex is three shorts, two bytes of padding, and four bytes of colour.
    let vertices =
        [[0_i16, 0, 0, 9, 255, -256], [32767, 0, 0, 9, 255, -256], [0, -32768, 0, 9, 255, -256]];
    let view = draft.view(bytemuck::cast_slice(&vertices));
    draft.json["bufferViews"][view]["byteStride"] = 12.into();
    let (indices, values) =
        (draft.view(&[0]), draft.view(bytemuck::cast_slice(&[0_i16, 0, 32767])));
    let sparse = json!({ "count": 1, "indices": { "bufferView": indices, "componentType": 5121 }, "values": { "bufferView": values } });
    draft.json["accessors"] = json!([
        { "bufferView": view, "componentType": 5122, "type": "VEC3", "count": 3, "normalized": true, "sparse": sparse },
        { "bufferView": view, "byteOffset": 8, "componentType": 5121, "type": "VEC4", "count": 3, "normalized": true },
    ]);
    draft.primitive()["attributes"]["COLOR_0"] = 1.into();
    let model = draft.load().unwrap();
    assert_eq!(corners(&model), [[Vec3::Z, Vec3::X, Vec3::NEG_Y]]);
    assert_eq!(model.mesh.vertices[2].colour, Vec4::new(1.0, 0.0, 0.0, 1.0));
}

#[test]
fn meshopt_views_are_decompressed() {
    let mut draft = Draft::triangle();
    let packed = ::meshopt::encode_vertex_buffer(&[Vec3::X, Vec3::Y, Vec3::Z]).unwrap();
    let offset = draft.bytes.len();
    draft.view(&packed);
    draft.json["bufferViews"][0] = json!({ "buffer": 1, "byteLength": 36, "extensions": { "EXT_meshopt_compression":
        { "buffer": 0, "byteOffset": offset, "byteLength": packed.len(), "byteStride": 12, "count": 3, "mode": "ATTRIBUTES" } } });
    assert_eq!(corners(&draft.load().unwrap()), [Vec3::AXES]);
    draft.json["bufferViews"][0]["extensions"]["EXT_meshopt_compression"]["byteStride"] = 13.into();
    assert!(format!("{:#}", draft.load().unwrap_err()).contains("elements of 13 bytes"));
}

#[test]
fn only_the_default_scene_is_read() {
    let mut draft = Draft::triangle();
    draft.push("nodes", json!({ "mesh": 0, "translation": [0, 0, 5] }));
    draft.json["scenes"] = json!([{ "nodes": [0] }, { "nodes": [1] }, {}]);
    draft.json["scene"] = 1.into();
    let model = draft.load().unwrap();
    assert_eq!((model.mesh.bounds().unwrap()[0].z, model.node_of_triangle), (5.0, vec![1]));
    assert!(model.warnings[0].contains("3 scenes"));
}

#[test]
fn gpu_instances_are_placed_within_their_node() {
    let mut draft = Draft::triangle();
    let offsets = draft.floats(&[0., 0., 1., 0., 0., 3.], 3);
    draft.json["nodes"][0]["scale"] = json!([2, 2, 2]);
    draft.json["nodes"][0]["extensions"] =
        json!({ "EXT_mesh_gpu_instancing": { "attributes": { "TRANSLATION": offsets } } });
    let model = draft.load().unwrap();
    assert_eq!(model.mesh.bounds(), Some([Vec3::new(0.0, 0.0, 2.0), Vec3::new(2.0, 2.0, 6.0)]));
}

#[test]
fn the_rest_pose_has_default_morphs_and_follows_the_joints() {
    let mut draft = Draft::triangle();
    draft.primitive()["targets"] =
        json!([{ "POSITION": draft.floats(&[0., 0., 2., 0., 0., 2., 0., 0., 2.], 3) }]);
    draft.json["meshes"][0]["weights"] = json!([0.5]);
    draft.primitive()["attributes"]["JOINTS_0"] = draft.accessor(&[0_u8; 12], 5121, 4).into();
    draft.primitive()["attributes"]["WEIGHTS_0"] = draft.floats(&[0.25; 12], 4).into();
    let joint = draft.push("nodes", json!({ "translation": [0, 10, 0] }));
    let inverse = draft.floats(&Mat4::from_translation(Vec3::Y * -4.0).to_cols_array(), 16);
    draft.json["nodes"][0]["skin"] =
        draft.push("skins", json!({ "joints": [joint], "inverseBindMatrices": inverse })).into();
    draft.json["nodes"][0]["translation"] = json!([99, 0, 0]);
    assert_eq!(corners(&draft.load().unwrap())[0][0], Vec3::new(0.0, 6.0, 1.0));
}

#[test]
fn lights_are_in_candela_and_point_along_their_nodes() {
    let mut draft = Draft::new();
    draft.json["extensions"] = json!({ "KHR_lights_punctual": { "lights": [
        { "type": "spot", "intensity": 40, "color": [1, 0.5, 0], "spot": { "outerConeAngle": 0.5 } },
        { "type": "directional" },
    ] } });
    for light in 0..2 {
        let extensions = json!({ "KHR_lights_punctual": { "light": light } });
        draft.push("nodes", json!({ "translation": [1, 2, 3], "rotation": [-1, 0, 0, 1], "scale": [9, 9, 9], "extensions": extensions }));
    }
    let model = draft.load().unwrap();
    let [(0, light)] = model.lights[..] else { panic!("{:?}", model.lights) };
    assert_eq!(
        (light.position, light.candela),
        (Vec3::new(1.0, 2.0, 3.0), Vec3::new(40.0, 20.0, 0.0))
    );
    assert!(light.spot.unwrap().direction.abs_diff_eq(Vec3::NEG_Y, 1e-6));
    assert!(model.warnings[0].contains("directional"));
}

#[test]
fn every_kind_of_material_becomes_metallic_roughness() {
    let mut draft = Draft::new();
    let glossy = |diffuse: f32, specular: f32| {
        let factors = json!({ "diffuseFactor": [diffuse, 0, 0, 1], "specularFactor": [specular, specular, 0], "glossinessFactor": 0.75 });
        json!({ "extensions": { "KHR_materials_pbrSpecularGlossiness": factors } })
    };
    for material in [
        json!({ "name": "door.tint2", "alphaMode": "MASK", "alphaCutoff": 0.25, "doubleSided": true }),
        json!({ "emissiveFactor": [1, 0.5, 0], "extensions": { "KHR_materials_emissive_strength": { "emissiveStrength": 8 } } }),
        json!({ "emissiveFactor": [1, 1, 1], "extensions": { "KHR_materials_unlit": {} } }),
        json!({ "pbrMetallicRoughness": { "metallicFactor": 0 }, "extensions": { "KHR_materials_transmission": { "transmissionFactor": 1 } } }),
        glossy(0.5, 0.04),
        glossy(0.0, 0.9),
    ] {
        draft.mesh("leaf", &TRIANGLE, material);
    }
    let materials = draft.load().unwrap().mesh.materials;
    let [door, bright, unlit, glass, plastic, gold] = &materials[..] else { panic!() };
    assert_eq!((door.tint, door.alpha, door.double_sided), (Some(2), Alpha::Mask(0.25), true));
    assert_eq!((bright.name.as_str(), bright.emissive), ("material_1", Vec3::new(8.0, 4.0, 0.0)));
    assert_eq!((unlit.metallic, unlit.emissive), (0.0, Vec3::ZERO));
    assert!(glass.alpha == Alpha::Blend && glass.base_colour.w < 0.2);
    assert_eq!((plastic.base_colour.x, plastic.metallic, plastic.roughness), (0.5, 0.0, 0.25));
    assert_eq!((gold.base_colour.y, gold.metallic), (0.9, 1.0));
}

#[test]
fn textures_bring_their_wraps_transform_and_set_of_uvs() {
    let mut draft = Draft::triangle();
    let texture = draft.texture(&RgbaImage::new(1, 1));
    draft.json["textures"][0]["sampler"] =
        draft.push("samplers", json!({ "wrapS": 33071, "wrapT": 33648 })).into();
    draft.primitive()["attributes"]["TEXCOORD_1"] = draft.floats(&[0.5; 6], 2).into();
    let transform = json!({ "offset": [0, 1], "rotation": std::f32::consts::FRAC_PI_2, "scale": [0.5, 0.5], "texCoord": 1 });
    draft.json["materials"][0] = json!({
        "pbrMetallicRoughness": { "baseColorTexture": { "index": texture, "extensions": { "KHR_texture_transform": transform } } },
        "normalTexture": { "index": texture },
    });
    let model = draft.load().unwrap();
    let texture = model.mesh.materials[0].base_colour_texture.as_ref().unwrap();
    assert_eq!(
        (texture.wrap, model.mesh.vertices[0].uv),
        ([Wrap::Clamp, Wrap::Mirror], Vec2::splat(0.5))
    );
    // The extension's own example: these values select the image's lower left quarter.
    assert!(
        texture.texture_from_uv.transform_point2(Vec2::ONE).abs_diff_eq(Vec2::splat(0.5), 1e-6)
    );
}

#[test]
fn a_gltf_finds_its_files_in_any_script_and_format() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir(folder.path().join("текстуры")).unwrap();
    for (format, name, uri) in [
        (ImageFormat::Png, "текстуры/木 目.png", "текстуры/%E6%9C%A8%20目.png"),
        (ImageFormat::Jpeg, "текстуры/100% oak.jpg", r"текстуры\100% oak.jpg"),
        (ImageFormat::WebP, "misnamed.png", "./misnamed.png"),
    ] {
        std::fs::write(
            folder.path().join(name),
            encoded(&RgbaImage::from_pixel(2, 2, Rgba([200; 4])), format),
        )
        .unwrap();
        let Draft { mut json, bytes } = Draft::triangle();
        json["buffers"] = json!([{ "byteLength": bytes.len(), "uri": data_uri(&bytes) }]);
        (json["images"], json["textures"]) = (json!([{ "uri": uri }]), json!([{ "source": 0 }]));
        json["materials"][0]["emissiveTexture"] = json!({ "index": 0 });
        let path = folder.path().join("мой дом.gltf");
        std::fs::write(&path, format!("\u{feff}{json}")).unwrap();
        let model = Model::load(&Source::disk(&path)).unwrap();
        assert_eq!(
            model.mesh.materials[0].emissive_texture.as_ref().unwrap().image[(1, 1)][0],
            200
        );
        assert_eq!(model.files, [path, folder.path().join(name)]);
    }
}
