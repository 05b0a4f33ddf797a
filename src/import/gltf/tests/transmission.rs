//! Materials that are glass in some places and solid in others.

use glam::Vec2;
use image::Rgba;

use super::*;
use crate::import::picture::{colour_at, uv_of};
use crate::mesh::Alpha;

/// Three panels side by side, of 1 by 1 each, with texture 0 stretched over them all. Its `channel`
/// is `left` up to the middle of the second panel, and the opposite from there on.
fn cabinet(channel: usize, left: u8, mut material: Value) -> Draft {
    let mut draft = Draft::new();
    draft.texture(&RgbaImage::from_fn(48, 16, |x, _| {
        let mut texel = [77; 4];
        texel[channel] = if x < 24 { left } else { 255 - left };
        Rgba(texel)
    }));
    let square = [[0., 0.], [1., 0.], [1., 1.], [0., 0.], [1., 1.], [0., 1.]];
    let corners = || (0..3).flat_map(|panel| square.map(|[x, y]| [x + panel as f32, y]));
    material["name"] = "cabinet".into();
    material["extensions"]["KHR_materials_transmission"]["transmissionFactor"] = 1.into();
    draft.mesh("doors", &corners().flat_map(|[x, y]| [x, y, 0.0]).collect::<Vec<_>>(), material);
    let uvs: Vec<f32> = corners().flat_map(|[x, y]| [x / 3.0, y]).collect();
    draft.primitive()["attributes"]["TEXCOORD_0"] = draft.floats(&uvs, 2).into();
    draft
}

fn masked() -> Value {
    json!({
        "pbrMetallicRoughness": { "metallicFactor": 0 },
        "extensions": { "KHR_materials_transmission": { "transmissionTexture": { "index": 0 } } },
    })
}

/// The alpha that is drawn at some distance along the panels, or `None` where they are opaque.
fn alpha_at(model: &Model, x: f32) -> Option<f32> {
    let (mesh, point) = (&model.mesh, Vec2::new(x, 0.37));
    let covers = |triangle: &&crate::mesh::Triangle| {
        let [a, b, c] = mesh.positions(triangle).map(Vec3::truncate);
        [(a, b), (b, c), (c, a)].iter().all(|&(from, to)| (to - from).perp_dot(point - from) >= 0.0)
    };
    let triangle = mesh.triangles.iter().find(covers).unwrap();
    let (material, vertex) =
        (&mesh.materials[triangle.material as usize], &mesh.vertices[triangle.corners[0] as usize]);
    let texel = material.base_colour_texture.as_ref().map_or(1.0, |texture| {
        colour_at(
            texture,
            uv_of(texture, vertex) + (point - vertex.position.truncate()) / Vec2::new(3.0, 1.0),
        )
        .w
    });
    (material.alpha == Alpha::Blend).then_some(material.base_colour.w * texel)
}

#[track_caller]
fn assert_solid_then_glass(draft: &Draft) {
    let model = draft.load().unwrap();
    assert_eq!(alpha_at(&model, 0.5), None);
    assert_eq!(alpha_at(&model, 1.46).unwrap_or(1.0), 1.0);
    for x in [1.54, 2.5] {
        assert!((alpha_at(&model, x).unwrap() - 0.15).abs() < 0.01);
    }
    assert_eq!(model.node_of_triangle.len(), model.mesh.triangles.len());
    assert!(model.without(&["cabinet".to_owned()]).unwrap().mesh.triangles.is_empty());
}

#[test]
fn the_transmission_texture_says_where_the_glass_is() {
    assert_solid_then_glass(&cabinet(0, 0, masked()));
}

#[test]
fn a_colour_texture_is_kept_however_it_lies() {
    for scale in [1, 4] {
        let mut draft = cabinet(0, 0, masked());
        let wood = draft.texture(&RgbaImage::from_pixel(4, 4, Rgba([90, 50, 10, 255])));
        draft.json["materials"][0]["pbrMetallicRoughness"]["baseColorTexture"] = json!({ "index": wood, "extensions": { "KHR_texture_transform": { "scale": [scale, scale] } } });
        assert_solid_then_glass(&draft);
        for material in draft.load().unwrap().mesh.materials {
            assert_eq!(material.base_colour_texture.unwrap().image[(0, 0)].0[..3], [90, 50, 10]);
        }
    }
}

#[test]
fn metal_never_transmits() {
    let textured =
        json!({ "pbrMetallicRoughness": { "metallicRoughnessTexture": { "index": 0 } } });
    assert_solid_then_glass(&cabinet(2, 255, textured));
    let all_metal = cabinet(0, 0, json!({ "pbrMetallicRoughness": { "metallicFactor": 1 } }));
    assert_eq!(alpha_at(&all_metal.load().unwrap(), 2.5), None);
}

#[test]
fn a_black_transmission_texture_leaves_the_material_as_it_is() {
    let mut draft = cabinet(0, 0, masked());
    let black = draft.texture(&RgbaImage::from_pixel(2, 2, Rgba([0, 255, 255, 255])));
    draft.json["materials"][0]["extensions"]["KHR_materials_transmission"]["transmissionTexture"]
        ["index"] = black.into();
    let materials = draft.load().unwrap().mesh.materials;
    assert_eq!(
        materials.iter().map(|it| (&*it.name, it.alpha)).collect::<Vec<_>>(),
        [("cabinet", Alpha::Opaque)]
    );
}
