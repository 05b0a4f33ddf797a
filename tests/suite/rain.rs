//! Wet ground, and the blurred reflections that it shows.

use lamplight::Mode;

use crate::support::model::{STUDY, furniture};
use crate::support::pictures::{assert_near, luminance};
use crate::support::sight::{building, coarse_renderer, hut, mean_radiance};
use crate::support::{Folder, Lab, settings, shot};

#[test]
fn wet_ground_is_darker_and_mirrors_a_window_and_a_lamp_as_the_path_tracer_finds() {
    let (lab, folder) = (Lab::new(), Folder::new());
    furniture().save(&folder.path("furniture.gltf"));
    let lamp = "light = [{ position = [40, 4, -30], candela = 2000 }]\n";
    let scene =
        folder.scene(&format!("{STUDY}{}{lamp}[ground]\n", building(&folder, "hut", &hut())));
    let mut renderer = coarse_renderer(&lab, &scene);
    let mut seen = |eye, target, hour, wet, mode| {
        let mut shot = shot(eye, target, 8.0, hour);
        shot.wet = wet;
        let samples = if mode == Mode::Reference { 256 } else { 16 };
        luminance(mean_radiance(&mut renderer, &shot, &settings(mode), samples))
    };
    let mirrored = [
        ("window", [0.0, 1.7, 12.0], [0.0, 0.0, 6.0]),
        ("lamp", [40.0, 2.0, 15.0], [40.0, 0.0, 0.0]),
    ];
    for (name, eye, target) in mirrored {
        let [dry, wet] = [0.0, 1.0].map(|wet| seen(eye, target, 21.0, wet, Mode::Hybrid));
        assert!(wet > 2.0 * dry, "the {name}: {wet} against {dry}");
        assert_near(wet, seen(eye, target, 21.0, 1.0, Mode::Reference), 0.15, name);
    }
    let [dry, wet] =
        [0.0, 1.0].map(|wet| seen([20.0, 9.0, 20.0], [20.0, 0.0, 20.1], 12.0, wet, Mode::Hybrid));
    assert!((0.4..0.7).contains(&(wet / dry)), "from above: {wet} against {dry}");
}
