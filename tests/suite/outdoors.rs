//! The surfaces of a user's own building.

use image::{Rgb, RgbImage};
use lamplight::Mode;
use serde_json::json;

use crate::support::model::Model;
use crate::support::pictures::{colours, luminance};
use crate::support::{Folder, Lab, settings, shot};

#[test]
fn a_terrace_keeps_its_pattern_however_thin_it_is_scaled() {
    let (lab, folder) = (Lab::new(), Folder::new());
    let checks = RgbImage::from_fn(64, 64, |x, y| Rgb([255 * ((x / 4 + y / 4) % 2) as u8; 3]));
    checks.save(folder.path("checks.png")).unwrap();
    let tiles = json!({ "pbrMetallicRoughness": { "baseColorTexture": { "index": 0 }, "metallicFactor": 0 } });
    let terrace = Model::default().cuboid(tiles, [-2.0, -4.0, -2.0], [2.0, 0.0, 2.0]);
    let terrace = terrace.mapped(|point| [point.x / 4.0, point.z / 4.0]).with_picture("checks.png");
    terrace.save(&folder.path("terrace.gltf"));

    let from_above = shot([0.0, 11.0, 0.1], [0.0, 5.0, 0.0], 30.0, 12.0);
    for thickness in [1.0, 0.02] {
        let place = format!("position = [0, 5, 0]\nscale = [1, {thickness}, 1]");
        let scene = folder.scene(&format!("[[building]]\nmodel = 'terrace.gltf'\n{place}"));
        let capture = lab.renderer(&scene).still(&from_above, &settings(Mode::Flat), [48, 48], 1);
        let mut levels: Vec<f32> =
            colours(capture.unwrap().radiance()).into_iter().map(luminance).collect();
        levels.sort_by(f32::total_cmp);
        let [dark, light] = [1, 3].map(|quarter| levels[levels.len() * quarter / 4]);
        assert!(light > 4.0 * dark, "{dark} and {light} cd/m² at {thickness}");
    }
}
