//! What glTF's materials and faces look like when they are drawn.

use std::f32::consts::FRAC_PI_2;

use image::{Rgb, RgbImage};
use lamplight::glam::Vec3;
use lamplight::{Mode, Shot};
use serde_json::{Value, json};

use crate::support::model::{Model, paint};
use crate::support::pictures::{assert_near, colours, luminance, mean, share};
use crate::support::{Folder, Lab, settings, shot};

/// The corners of a panel that faces +Z, as the top left of an upright picture is (0, 0).
const UVS: [[f32; 2]; 6] = [[0., 1.], [1., 1.], [1., 0.], [0., 1.], [1., 0.], [0., 0.]];

/// Saves a square panel of 2 m about the origin, whose texture 0 is `picture.png`. Its attributes
/// beside the positions and [`UVS`] are `more`, and `change` has the last word on its JSON.
fn save_panel(
    folder: &Folder,
    name: &str,
    more: &[(&str, Vec<f32>)],
    change: impl FnOnce(&mut Value),
) {
    let positions = UVS.iter().flat_map(|[u, v]| [2.0 * u - 1.0, 1.0 - 2.0 * v, 0.0]).collect();
    let usual = [("POSITION", positions), ("TEXCOORD_0", UVS.concat())];
    let (mut numbers, mut accessors, mut attributes) = (Vec::<f32>::new(), Vec::new(), json!({}));
    for (semantic, values) in usual.iter().chain(more) {
        attributes[semantic] = accessors.len().into();
        accessors.push(json!({
            "bufferView": 0, "byteOffset": 4 * numbers.len(), "componentType": 5126, "count": 6,
            "type": format!("VEC{}", values.len() / 6),
        }));
        numbers.extend(values);
    }
    let mut document = json!({
        "asset": { "version": "2.0" },
        "nodes": [{ "mesh": 0 }],
        "meshes": [{ "primitives": [{ "attributes": attributes, "material": 0 }] }],
        "materials": [paint("panel", [0.5; 3])],
        "accessors": accessors,
        "bufferViews": [{ "buffer": 0, "byteLength": 4 * numbers.len() }],
        "buffers": [{ "uri": format!("{name}.bin"), "byteLength": 4 * numbers.len() }],
        "images": [{ "uri": "picture.png" }],
        "textures": [{ "source": 0 }],
    });
    change(&mut document);
    std::fs::write(folder.path(&format!("{name}.bin")), bytemuck::cast_slice(&numbers)).unwrap();
    std::fs::write(folder.path(&format!("{name}.gltf")), document.to_string()).unwrap();
}

fn facing(x: f64, hour: f32) -> Shot {
    shot([x, 5.0, 4.0], [x, 5.0, 0.0], 25.0, hour)
}

#[test]
fn a_normal_map_leans_the_way_that_its_tangents_and_transform_say() {
    let (lab, folder) = (Lab::new(), Folder::new());
    // Each leans 45 degrees: to the picture's right, and to its top.
    for (picture, texel) in [("right.png", [218, 128, 218]), ("top.png", [128, 218, 218])] {
        RgbImage::from_pixel(1, 1, Rgb(texel)).save(folder.path(picture)).unwrap();
    }
    let normals = || ("NORMAL", [0.0, 0.0, 1.0].repeat(6));
    let tangents = |tangent: [f32; 4]| vec![normals(), ("TANGENT", tangent.repeat(6))];
    let upside_down = || ("TEXCOORD_1", UVS.concat().iter().map(|part| 1.0 - part).collect());
    let (x, y) = (Vec3::X, Vec3::Y);
    // The attributes, the texture's transform, the building's scale along X, and then the
    // directions in the world of the picture's right and top.
    let mut cases = vec![
        (tangents([0.0, 1.0, 0.0, 1.0]), json!({}), 1, [y, -x]),
        (tangents([1.0, 0.0, 0.0, -1.0]), json!({}), 1, [x, -y]),
        (tangents([1.0, 0.0, 0.0, 1.0]), json!({}), -1, [-x, y]),
    ];
    for attributes in [vec![upside_down()], vec![upside_down(), normals()]] {
        cases.extend([
            (attributes.clone(), json!({}), 1, [x, y]),
            (attributes.clone(), json!({ "rotation": FRAC_PI_2 }), 1, [-y, x]),
            (attributes.clone(), json!({ "scale": [-1, 1] }), 1, [-x, y]),
            (attributes.clone(), json!({ "texCoord": 1 }), 1, [-x, -y]),
            (attributes, json!({}), -1, [-x, y]),
        ]);
    }
    let (mut text, mut leans) = (String::new(), Vec::new());
    for (attributes, transform, scale, directions) in &cases {
        for (picture, lean) in ["right.png", "top.png"].into_iter().zip(directions) {
            let place = leans.len();
            save_panel(&folder, &place.to_string(), attributes, |model| {
                model["images"] = json!([{ "uri": picture }]);
                // With it on the first set of UVs, a normal map on the other is on the second.
                model["materials"][0]["emissiveTexture"] = json!({ "index": 0 });
                model["materials"][0]["normalTexture"] =
                    json!({ "index": 0, "extensions": { "KHR_texture_transform": transform } });
            });
            text += &format!(
                "[[building]]\nmodel = '{place}.gltf'\nglass = []\nposition = [{}, 5, 0]\nscale = [{scale}, 1, 1]\n",
                3 * place
            );
            leans.push(*lean);
        }
    }
    let mut renderer = lab.renderer(&folder.scene(&text));
    let mut level = |place: usize, azimuth: f32| {
        let mut view = facing(3.0 * place as f64, 12.0);
        view.sun = Some([azimuth, 50.0]);
        let capture = renderer.still(&view, &settings(Mode::Flat), [8, 8], 1).unwrap();
        luminance(mean(colours(capture.radiance())))
    };
    for (place, lean) in leans.into_iter().enumerate() {
        let (from_left, from_right) = (level(place, -70.0), level(place, 70.0));
        let found = match from_right / from_left {
            2.0.. => x,
            ..0.5 => -x,
            // In cd/m². A face that leans down is out of this high sun, and one that leans up is not.
            _ if from_left > 6000.0 => y,
            _ => -y,
        };
        assert_eq!(found, lean, "panel {place}: {from_left} and {from_right} cd/m²");
    }
}

#[test]
fn textures_on_two_uv_sets_both_show_and_nearest_texels_stay_sharp() {
    let (lab, folder) = (Lab::new(), Folder::new());
    RgbImage::from_fn(2, 1, |x, _| Rgb([255 * x as u8; 3]))
        .save(folder.path("picture.png"))
        .unwrap();
    let turned = UVS.iter().flat_map(|&[u, v]| [v, u]).collect();
    save_panel(&folder, "panel", &[("TEXCOORD_1", turned)], |model| {
        model["samplers"] = json!([{ "magFilter": 9728 }]);
        model["textures"][0]["sampler"] = 0.into();
        model["materials"][0] = json!({
            "pbrMetallicRoughness": {
                "baseColorFactor": [0, 0, 1, 1], "baseColorTexture": { "index": 0 }, "metallicFactor": 0,
            },
            "emissiveFactor": [1, 0, 0], "emissiveTexture": { "index": 0, "texCoord": 1 },
        });
    });
    let building = "[[building]]\nmodel = 'panel.gltf'\nglass = []\nposition = [0, 5, 0]\non = '0:00'\noff = '0:00'\nemission = 9000";
    let room = "[[room]]\nname = 'r'\nsize = [4, 8, 1]\nemission = 9000\nitem = [{ model = 'panel.gltf', position = [0, 5, -0.1] }]";
    for text in [building, room] {
        let mut renderer = lab.renderer_with_bakes_of(&folder.scene(text), 32);
        let capture = renderer.still(&facing(0.0, 12.0), &settings(Mode::Traced), [16, 16], 1);
        let picture = capture.unwrap().radiance().clone();
        // Blue on the right, and red below, each at full strength a pixel from the middle.
        let ([blue, no_blue], [red, no_red]) =
            ([9, 6].map(|x| picture[(x, 2)][2]), [9, 6].map(|y| picture[(2, y)][0]));
        assert!(blue > 4.0 * no_blue && red > 4.0 * no_red, "{blue} {no_blue} {red} {no_red}");
        assert_near(red, picture[(2, 12)][0], 0.05, "the red beside the edge");
    }
}

#[test]
fn of_two_back_to_back_faces_the_one_that_looks_at_the_ray_is_seen() {
    let folder = Folder::new();
    let front = [[-2.0, -2.0], [2.0, -2.0], [2.0, 2.0], [-2.0, 2.0]]
        .map(|[x, y]| Vec3::new(x, y, -0.13 * x));
    let [a, b, c, d] = front;
    let wall = Model::default().quads(paint("back", [0.0, 0.0, 0.9]), &[[d, c, b, a]]);
    wall.quads(paint("front", [0.9, 0.0, 0.0]), &[front]).save(&folder.path("wall.gltf"));
    let building =
        folder.scene("[[building]]\nmodel = 'wall.gltf'\nglass = []\nposition = [0, 5, 0]");
    let room = folder.scene(
        "[[room]]\nname = 'r'\nsize = [5, 8, 2]\nitem = [{ model = 'wall.gltf', position = [0, 5, -1] }]",
    );
    let lab = Lab::new();
    for (scene, mode) in
        [(&building, Mode::Reference), (&room, Mode::Traced), (&room, Mode::Parallax)]
    {
        let mut renderer = lab.renderer_with_bakes_of(scene, 32);
        let capture = renderer.still(&facing(0.0, 12.0), &settings(mode), [24, 24], 4).unwrap();
        let blue = share(colours(capture.radiance()).iter().map(|colour| colour.z > colour.x));
        assert!(blue < 0.02, "{blue} of the wall is blue in {mode:?}");
    }
}
