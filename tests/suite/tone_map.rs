//! What the tone mappers do to the colour of a lamp.

use lamplight::glam::Vec3;
use lamplight::{Mode, ToneMap};

use crate::support::model::Model;
use crate::support::pictures::{colours, mean};
use crate::support::sight::{glowing, scenery};
use crate::support::{Folder, Lab, settings, shot};

/// In degrees from red to yellow.
fn hue(colour: Vec3) -> f32 {
    60.0 * (colour.y - colour.z) / (colour.x - colour.z)
}

#[test]
fn lamplight_keeps_its_hue_and_burns_out_to_white() {
    const ORANGE: Vec3 = Vec3::new(1.0, 0.45, 0.15);
    let (lab, folder) = (Lab::new(), Folder::new());
    let sign =
        Model::default().sheet(glowing("sign", ORANGE.into()), [-9.0, 9.0], [-9.0, 9.0], 0.0);
    let mut renderer = lab.renderer(&folder.scene(&scenery(&folder, "sign", &sign)));
    // In 8-bit sRGB over 255, with the sign's 200 cd/m² of red exposed to `level`.
    let mut shown = |tone_map, level: f32| {
        let mut settings = settings(Mode::None);
        (settings.tone_map, settings.exposure) = (tone_map, Some((200.0 / (1.2 * level)).log2()));
        let capture =
            renderer.still(&shot([0.0, 0.0, 2.0], [0.0; 3], 20.0, 21.0), &settings, [16, 16], 1);
        mean(colours(&image::DynamicImage::from(capture.unwrap().display().clone()).to_rgb32f()))
    };
    for &tone_map in ToneMap::ALL {
        let ramp = [0.5, 1.0, 2.0, 4.0].map(|level| shown(tone_map, level));
        assert!(ramp.windows(2).all(|pair| pair[1].cmpgt(pair[0]).all()), "{tone_map:?}: {ramp:?}");
        // A curve for each channel alone would take it most of the way to yellow, which is 60.
        let own = hue(ORANGE.powf(1.0 / 2.2));
        assert!(
            ramp.iter().all(|&it| (hue(it) - own).abs() < 8.0),
            "{tone_map:?}: {:?}",
            ramp.map(hue)
        );
        assert!(shown(tone_map, 1000.0).min_element() > 0.99, "{tone_map:?}");
    }
    // Under its knee, `neutral` takes away only the 4% that a dielectric mirrors.
    let expected = (0.6 * ORANGE - 0.04).powf(1.0 / 2.4) * 1.055 - 0.055;
    assert!(shown(ToneMap::Neutral, 0.6).abs_diff_eq(expected, 0.01));
}
