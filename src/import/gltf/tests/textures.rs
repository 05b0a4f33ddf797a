//! Texture formats, samplers, UV sets and tangents.

use std::f32::consts::FRAC_PI_2;

use glam::{Vec2, Vec4};

use super::*;
use crate::import::picture::{PictureCache, texel_at};

/// A picture of 6 by 8 texels, with [`HALVES`] above and below, as `basisu -ktx2` 1.16 encodes it.
const ETC1S: &str = "\
    q0tUWCAyMLsNChoKAAAAAAEAAAAGAAAACAAAAAAAAAAAAAAAAQAAAAEAAAABAAAAaAAAADwAAACkAAAAJAAAAMgAAAAA\
    AAAAigAAAAAAAABSAQAAAAAAAAIAAAAAAAAAAAAAAAAAAAA8AAAAAAAAAAIAOACjAQIAAwMAAAAAAAAAAAAAAAA/AAAA\
    AAAAAAAA/////0AAPw8AAAAAAAAAAP////8fAAAAS1RYd3JpdGVyAEJhc2lzIFVuaXZlcnNhbCAxLjE1AAAEAAEAMgAA\
    AAUAAAArAAAAAAAAAAAAAAAAAAAAAQAAAAEAAAABAAAAF8CUAAAAAAAAklwAAkwEAAAAAAAgCw50AFEDBgAAACBBsXkB\
    AjAFAAAAAAACZdEHXAFUVVVVBTTARAAAAAAAABKFAJgAEAAAAABAVAiYCAAAAAAAQNoIABMAAgAAAACIQAASEA==";
const UASTC: &str = "\
    q0tUWCAyMLsNChoKAAAAAAEAAAAGAAAACAAAAAAAAAAAAAAAAQAAAAEAAAAAAAAAaAAAACwAAACUAAAALAAAAAAAAAAA\
    AAAAAAAAAAAAAADAAAAAAAAAAEAAAAAAAAAAQAAAAAAAAAAsAAAAAAAAAAIAKACmAQIAAwMAABAAAAAAAAAAAAB/AwAA\
    AAAAAAAA/////x8AAABLVFh3cml0ZXIAQmFzaXMgVW5pdmVyc2FsIDEuMTUAAAQAAAB/fwAAF5lM5j+1igAAAAAAAAAA\
    ABeZTOY/tYoAAAAAAAAAAACXgocbsDDLAwAAAAAAAAAAl4KHG7AwywMAAAAAAAAAAA==";
/// With mip levels.
const UASTC_ZSTD: &str = "\
    q0tUWCAyMLsNChoKAAAAAAEAAAAGAAAACAAAAAAAAAAAAAAAAQAAAAQAAAACAAAAsAAAACwAAADcAAAAJAAAAAAAAAAA\
    AAAAAAAAAAAAAABLAQAAAAAAACMAAAAAAAAAQAAAAAAAAAAyAQAAAAAAABkAAAAAAAAAEAAAAAAAAAAZAQAAAAAAABkA\
    AAAAAAAAEAAAAAAAAAAAAQAAAAAAABkAAAAAAAAAEAAAAAAAAAAsAAAAAAAAAAIAKACmAQIAAwMAAAAAAAAAAAAAAAB/\
    AwAAAAAAAAAA/////x8AAABLVFh3cml0ZXIAQmFzaXMgVW5pdmVyc2FsIDEuMTUAACi1L/0gEIEAAJdyihQ4jmkCAAAA\
    AAAAAAAotS/9IBCBAADeYBQIS9cV7W2pAfD/////KLUv/SAQgQAA/5YNZDHMmE8Rtn4hAPD/Dyi1L/0gQNUAAIAXmUzm\
    P7WKAJeChxuwMMsDAwAA5JkoEIAL";
const HALVES: [[u8; 4]; 2] = [[200, 100, 50, 255], [20, 60, 220, 128]];

fn ktx2_files() -> [Vec<u8>; 3] {
    [ETC1S, UASTC, UASTC_ZSTD].map(|text| base64::prelude::BASE64_STANDARD.decode(text).unwrap())
}

#[test]
fn ktx2_images_are_read_in_either_format_with_or_without_zstd() {
    for bytes in ktx2_files() {
        let mut draft = Draft::triangle();
        draft.json["extensionsRequired"] = json!(["KHR_texture_basisu"]);
        draft.json["images"] = json!([{ "bufferView": draft.view(&bytes) }]);
        draft.json["textures"] =
            json!([{ "extensions": { "KHR_texture_basisu": { "source": 0 } } }]);
        draft.json["materials"][0]["emissiveTexture"] = json!({ "index": 0 });
        let texture = draft.load().unwrap().mesh.materials.remove(0).emissive_texture.unwrap();
        assert_eq!(texture.image.dimensions(), (6, 8));
        for (v, wanted) in [0.1, 0.9].into_iter().zip(HALVES) {
            let found = texel_at(&texture, Vec2::new(0.95, v));
            assert!(found.iter().zip(wanted).all(|(a, b)| a.abs_diff(b) <= 4), "{found:?}");
        }
    }
}

#[test]
fn a_damaged_ktx2_image_never_panics() {
    for original in ktx2_files() {
        for place in 0..original.len() {
            assert!(PictureCache::default().decode(&original[..place]).is_err());
            for byte in [0, 1, 0x80, 0xff] {
                let mut bytes = original.clone();
                bytes[place] = byte;
                if let Ok(image) = PictureCache::default().decode(&bytes) {
                    assert!(!image.is_empty());
                }
            }
        }
    }
}

#[test]
fn a_material_keeps_any_two_uv_sets_and_its_samplers_filter() {
    let mut draft = Draft::triangle();
    let smooth = draft.texture(&RgbaImage::new(1, 1));
    let sampler = draft.push("samplers", json!({ "magFilter": 9728 }));
    let sharp = draft.push("textures", json!({ "source": 0, "sampler": sampler }));
    for set in 0..4 {
        draft.primitive()["attributes"][format!("TEXCOORD_{set}")] =
            draft.floats(&[set as f32; 6], 2).into();
    }
    draft.json["materials"][0] = json!({
        "pbrMetallicRoughness": {
            "baseColorTexture": { "index": smooth, "texCoord": 3 },
            "metallicRoughnessTexture": { "index": smooth },
        },
        "emissiveTexture": { "index": sharp, "texCoord": 1 },
    });
    let model = draft.load().unwrap();
    let vertex = model.mesh.vertices[0];
    assert_eq!((vertex.uv.x, vertex.second_uv.x), (3.0, 1.0));
    let found = model.mesh.materials[0].textures().map(|it| (it.on_second_uv, it.nearest));
    assert_eq!(found.collect::<Vec<_>>(), [(false, false), (true, true)]);
    assert!(model.warnings[0].contains("third UV set"));
}

/// A triangle that faces +Z, with its normal map upright on it before `transform`.
fn bumpy(transform: Value) -> Draft {
    let mut draft = Draft::triangle();
    draft.primitive()["attributes"]["NORMAL"] =
        draft.floats([[0., 0., 1.]; 3].as_flattened(), 3).into();
    draft.primitive()["attributes"]["TEXCOORD_0"] =
        draft.floats(&[0., 1., 1., 1., 0., 0.], 2).into();
    let texture = draft.texture(&RgbaImage::new(1, 1));
    draft.json["materials"][0]["normalTexture"] =
        json!({ "index": texture, "extensions": { "KHR_texture_transform": transform } });
    draft
}

#[track_caller]
fn assert_tangent(draft: &Draft, wanted: [f32; 4]) {
    for vertex in draft.load().unwrap().mesh.vertices {
        assert!(vertex.tangent.abs_diff_eq(wanted.into(), 1e-5), "{}", vertex.tangent);
    }
}

#[test]
fn missing_tangents_follow_the_normal_map_as_it_is_transformed() {
    assert_tangent(&bumpy(json!({})), [1.0, 0.0, 0.0, 1.0]);
    assert_tangent(&bumpy(json!({ "scale": [-1, 1] })), [-1.0, 0.0, 0.0, -1.0]);
    assert_tangent(&bumpy(json!({ "scale": [1, -1] })), [1.0, 0.0, 0.0, -1.0]);
    assert_tangent(&bumpy(json!({ "rotation": FRAC_PI_2 })), [0.0, -1.0, 0.0, 1.0]);
}

#[test]
fn given_tangents_are_kept_and_change_hand_in_a_mirror() {
    let mut draft = bumpy(json!({}));
    draft.primitive()["attributes"]["TANGENT"] =
        draft.floats([[0.6, 0.8, 0., -1.]; 3].as_flattened(), 4).into();
    assert_tangent(&draft, [0.6, 0.8, 0.0, -1.0]);
    draft.json["nodes"][0]["scale"] = json!([-2, 2, 2]);
    assert_tangent(&draft, [-0.6, 0.8, 0.0, 1.0]);
    draft.primitive()["attributes"].as_object_mut().unwrap().remove("NORMAL");
    assert_tangent(&draft, [0.0; 4]);
}

#[test]
fn vertices_on_a_mirrored_seam_are_split() {
    let mut draft = bumpy(json!({}));
    draft.primitive()["attributes"] = json!({
        "POSITION": draft.floats(&[0., 0., 0., 1., 0., 0., 0., 1., 0., -1., 0., 0.], 3),
        "NORMAL": draft.floats([[0., 0., 1.]; 4].as_flattened(), 3),
        "TEXCOORD_0": draft.floats(&[0., 1., 1., 1., 0., 0., 1., 1.], 2),
    });
    draft.primitive()["indices"] = draft.accessor(&[0_u8, 1, 2, 0, 2, 3], 5121, 1).into();
    let mesh = draft.load().unwrap().mesh;
    for (triangle, sign) in mesh.triangles.iter().zip([1.0, -1.0]) {
        let tangents = triangle.corners.map(|corner| mesh.vertices[corner as usize].tangent);
        assert_eq!(tangents, [Vec4::new(sign, 0.0, 0.0, sign); 3]);
    }
}
