//! The cross-fades between tiers, at the pace of `approach`.

use lamplight::{Aov, Mode, Scene, Settings, flip};

use crate::support::pictures::{assert_near, flags, selected, window_luminance};
use crate::support::{Lab, settings, shot};

/// In which `approach` halves its distance.
const FRAMES: u32 = 60;

#[test]
fn neither_cross_fade_pops_or_changes_a_rooms_brightness() {
    let (lab, scene) = (Lab::new(), Scene::load("room:living", None).unwrap());
    let mut renderer = lab.renderer(&scene);
    let usual = Settings::default();
    // Pixels per metre at which the fade starts, how many frames it lasts, and a size within it.
    let fades = [(usual.flat_below, 96, 2.6, 0.05), (usual.traced_above / 2.0, 60, 45.0, 0.03)];
    for (start, frames, size, tolerance) in fades {
        let (pixels, samples) = if size < 10.0 { ([16, 10], 16_u32) } else { ([64, 48], 1) };
        let fov = 2.0 * (pixels[1] as f32 / (2.0 * size * 40.0)).atan().to_degrees();
        let shot = shot([0.0, 1.5, 40.0], [0.0, 1.5, 0.0], fov, 21.0);
        // A far room's few pixels need many rays to find its lamps as often as they should.
        let truth = renderer.still(&shot, &settings(Mode::Traced), pixels, samples.pow(2)).unwrap();
        let glass = flags(&truth, Aov::Mask);
        // The thresholds move and the camera stays, so that all the change is the fade's.
        let errors: Vec<f32> = (0..=frames)
            .map(|frame| {
                let scale = size / (start * (frame as f32 / FRAMES as f32).exp2());
                let mut hybrid = usual.clone();
                (hybrid.flat_below, hybrid.traced_above) =
                    (usual.flat_below * scale, usual.traced_above * scale);
                let capture = renderer.still(&shot, &hybrid, pixels, samples).unwrap();
                assert_near(
                    window_luminance(&capture),
                    window_luminance(&truth),
                    tolerance,
                    "the room",
                );
                let map = flip(truth.display(), capture.display()).unwrap();
                let errors: Vec<f32> = selected(map.errors().iter().copied(), &glass).collect();
                errors.iter().sum::<f32>() / errors.len() as f32
            })
            .collect();
        assert!(errors[0] > errors[frames] + 0.005, "nothing fades: {errors:?}");
        assert!(errors.windows(2).all(|pair| (pair[1] - pair[0]).abs() <= 0.005), "{errors:?}");
    }
}
