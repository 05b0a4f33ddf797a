//! The control `none` and the baseline `raster`.

use lamplight::glam::vec3;
use lamplight::{Aov, Mode, Scene};

use crate::support::model::{Model, STUDY, block, furniture, paint};
use crate::support::pictures::{
    assert_near, depths, flags, luminance, selected, share, window_luminance,
};
use crate::support::sight::{building, coarse_renderer, glowing, mean_radiance, scenery, sight};
use crate::support::{Folder, Lab, settings, shot};
use crate::tiers::window_flip;

/// Three storeys of studies, with rooms at the corners whose panes face two ways.
fn studies(folder: &Folder, more: &str) -> Scene {
    furniture().save(&folder.path("furniture.gltf"));
    let glass = paint("glass", [0.1; 3]);
    let [low, high] = [vec3(6.01, 0.8, -0.8), vec3(6.01, 2.6, -2.8)];
    let side = [low, low.with_z(high.z), high, high.with_z(low.z)];
    let model = block().quads(glass, &[side]);
    folder.scene(&format!("{STUDY}{}{more}", building(folder, "block", &model)))
}

#[test]
fn none_is_dark_glass_and_needs_no_bake() {
    let (lab, folder) = (Lab::new(), Folder::new());
    let sign =
        Model::default().cuboid(glowing("sign", [1.0; 3]), [-9.0, 0.0, 9.0], [9.0, 9.0, 9.1]);
    let mut renderer = coarse_renderer(&lab, &studies(&folder, &scenery(&folder, "sign", &sign)));
    let ahead = sight(vec3(0.0, 1.7, 0.0), vec3(0.0, 1.9, -1.0), 3.0, 0.05, 12.0);
    let capture = renderer.still(&ahead, &settings(Mode::None), [16, 16], 1).unwrap();
    assert_eq!((share(flags(&capture, Aov::Mask)), renderer.surface_cache_bytes()), (1.0, 0));
    // From above the sign, the mirrored direction shows the sky itself.
    let sky = shot([0.0, 20.0, 0.0], [0.0, 20.2, 1.0], ahead.fov, 12.0);
    let sky = luminance(mean_radiance(&mut renderer, &sky, &settings(Mode::None), 1));
    // A sheet of glass reflects 2F / (1 + F), with F = 4%.
    assert_near(window_luminance(&capture), sky * 0.08 / 1.04, 0.03, "the mirrored sky alone");
}

#[test]
fn raster_clips_each_room_to_its_own_windows() {
    let (lab, folder) = (Lab::new(), Folder::new());
    let mut renderer = lab.renderer(&studies(&folder, ""));
    for eye in [[0.0, 4.0, 14.0], [14.0, 5.0, 6.0], [11.0, 1.7, -3.0], [4.0, 1.7, 0.3]] {
        let [raster, traced] = [Mode::Raster, Mode::Traced].map(|mode| {
            let mut settings = settings(mode);
            (settings.reflections, settings.flat_below) = (false, 0.0);
            renderer
                .still(&shot(eye, [3.0, 2.0, -1.5], 50.0, 21.0), &settings, [128, 96], 1)
                .unwrap()
        });
        let is_near =
            depths(&raster).into_iter().zip(depths(&traced)).map(|(a, b)| (a - b).abs() < 0.01);
        let (landed, error) =
            (share(selected(is_near, &flags(&traced, Aov::Mask))), window_flip(&raster, &traced));
        assert!(
            landed > 0.98 && error <= 0.03,
            "from {eye:?}: {landed} within 1 cm, window FLIP {error}"
        );
    }
}

#[test]
fn raster_looks_like_traced_near_and_far_by_lamplight_and_in_the_sun() {
    let lab = Lab::new();
    let scene = Scene::load("room:living", None).unwrap();
    let mut renderer = lab.renderer(&scene);
    // The smallest picture draws the coarsest LODs.
    for (size, samples, is_sunny) in [
        ([256, 144], 2, false),
        ([256, 144], 2, true),
        ([96, 54], 16, false),
        ([32, 18], 128, false),
    ] {
        let mut shot = scene.shots()[0].clone();
        if is_sunny {
            (shot.hour, shot.sun) = (12.0, Some([25.0, 35.0]));
        }
        let [raster, traced] = [Mode::Raster, Mode::Traced].map(|mode| {
            let mut settings = settings(mode);
            (settings.reflections, settings.flat_below) = (false, 0.0);
            renderer.still(&shot, &settings, size, samples).unwrap()
        });
        let error = window_flip(&raster, &traced);
        println!("{size:?}, sun {is_sunny}: window FLIP {error:.4}");
        assert!(error <= 0.03);
    }
}
