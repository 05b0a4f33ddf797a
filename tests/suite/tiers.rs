//! The far tiers against the traced one.

use lamplight::glam::{DVec3, Vec3};
use lamplight::{Aov, Capture, Mode, ParallaxStage, Renderer, Scene, Shot, flip};

use crate::support::model::{STUDY, block, furniture};
use crate::support::pictures::{
    aov, assert_near, depths, flags, selected, share, window_luminance,
};
use crate::support::{Folder, Lab, settings, shot};

/// Degrees to the side and above.
pub const VIEWS: [(f64, f64); 8] =
    [(0., 0.), (15., 0.), (30., 0.), (45., 0.), (60., 0.), (75., 0.), (0., 30.), (0., -30.)];

/// From 15 m, with the room `pixels` wide when seen head-on, and a picture that just holds it.
pub fn view_of(size: DVec3, (side, above): (f64, f64), pixels: f64) -> (Shot, [u32; 2]) {
    let (target, side, above) = (DVec3::Y * size.y / 2.0, side.to_radians(), above.to_radians());
    let eye =
        target + 15.0 * DVec3::new(side.sin() * above.cos(), above.sin(), side.cos() * above.cos());
    let picture = [pixels * (side.cos() + 0.1), pixels * size.y / size.x * 1.25].map(f64::ceil);
    let fov = 2.0 * (picture[1] / pixels * size.x / 30.0).atan().to_degrees();
    (shot(eye.into(), target.into(), fov as f32, 21.0), picture.map(|side| side as u32))
}

/// The shares of window pixels, and of those that show furniture, that land within 5 cm of `traced`.
pub fn agreement(far: &Capture, traced: &Capture) -> [Option<f64>; 2] {
    let close: Vec<bool> = depths(far)
        .iter()
        .zip(depths(traced))
        .map(|(far, traced)| (far - traced).abs() <= 0.05)
        .collect();
    [Aov::Mask, Aov::Furniture].map(|which| {
        let flags = flags(traced, which);
        flags.contains(&true).then(|| share(selected(close.iter().copied(), &flags)))
    })
}

pub fn window_flip(capture: &Capture, against: &Capture) -> f64 {
    let mask = against.aov(Aov::Mask).unwrap().to_luma8();
    flip(against.display(), capture.display()).unwrap().mean_where(&mask).unwrap().unwrap()
}

fn average(values: impl IntoIterator<Item = f64>) -> f64 {
    let values: Vec<f64> = values.into_iter().collect();
    values.iter().sum::<f64>() / values.len() as f64
}

/// Tests take turns at baking these, so that the second finds the room in the cache.
fn built_in_room(lab: &Lab, name: &str) -> (Scene, Renderer) {
    static TURN: std::sync::Mutex<()> = std::sync::Mutex::new(());
    let scene = Scene::load(&format!("room:{name}"), None).unwrap();
    let (mut renderer, _turn) = (lab.renderer(&scene), TURN.lock());
    renderer.still(&scene.shots()[0], &settings(Mode::Flat), [1, 1], 1).unwrap();
    (scene, renderer)
}

/// A small version of `examples/room_quality.rs`, which measures every built-in room.
#[test]
fn parallax_lands_where_traced_does_looks_like_it_and_beats_the_baselines() {
    let lab = Lab::new();
    let mut errors = Vec::new();
    for name in ["living", "bedroom", "office", "shop"] {
        let (scene, mut renderer) = built_in_room(&lab, name);
        let size = Vec3::from(scene.room_sizes().next().unwrap()).as_dvec3();
        let mut luminance_errors = Vec::new();
        let found = VIEWS.map(|view| {
            let (shot, picture) = view_of(size, view, 128.0);
            let [far, flat, traced] = [Mode::Parallax, Mode::Flat, Mode::Traced]
                .map(|mode| renderer.still(&shot, &settings(mode), picture, 1).unwrap());
            luminance_errors.push([&far, &flat].map(|capture| {
                f64::from(window_luminance(capture) / window_luminance(&traced) - 1.0).abs()
            }));
            agreement(&far, &traced)
        });
        let [window, furniture] =
            [0, 1].map(|which| average(found.iter().filter_map(|shares| shares[which])));
        assert!(window >= 0.95 && furniture >= 0.85, "{name}: {window}, {furniture}");
        let [far, flat] =
            [0, 1].map(|tier| average(luminance_errors.iter().map(|view| view[tier])));
        assert!(far <= 0.03 && flat <= 0.05, "{name}: luminance is off by {far} and {flat}");
        // Each room takes two of the views.
        for view in VIEWS.into_iter().skip(errors.len() / 2).step_by(4) {
            let (shot, picture) = view_of(size, view, 64.0);
            let mut draw = |mode| renderer.still(&shot, &settings(mode), picture, 16).unwrap();
            let traced = draw(Mode::Traced);
            let modes = [Mode::Parallax, Mode::Dual, Mode::Classic];
            errors.push(modes.map(|mode| window_flip(&draw(mode), &traced)));
        }
    }
    let [parallax, dual, classic] =
        [0, 1, 2].map(|mode| average(errors.iter().map(|view| view[mode])));
    println!("window FLIP: parallax {parallax:.4}, dual {dual:.4}, classic {classic:.4}");
    assert!(parallax <= 0.05 && parallax <= 0.7 * dual && parallax <= 0.4 * classic);
}

#[test]
fn a_part_of_a_flat_room_has_the_light_that_it_frames() {
    let lab = Lab::new();
    let mut errors = Vec::new();
    for name in ["living", "bedroom", "office", "shop"] {
        let (_, mut renderer) = built_in_room(&lab, name);
        // Each view is of 1.2 x 1.8 m of the front. The places and directions are evenly scattered.
        for view in 0..16 {
            let [x, side, above] = [(0.8192, 2.0), (0.6710, 70.0), (0.5497, 40.0)]
                .map(|(step, range)| ((0.5 + step * f64::from(view)).fract() - 0.5) * range);
            let eye = [x + side, 1.6 + above, 60.0];
            let distance = DVec3::new(side, above, 60.0).length();
            let fov = (1.8 / distance).to_degrees() as f32;
            let shot = shot(eye, [x, 1.6, 0.0], fov, 21.0);
            let [flat, traced] = [Mode::Flat, Mode::Traced].map(|mode| {
                window_luminance(&renderer.still(&shot, &settings(mode), [32, 48], 4).unwrap())
            });
            errors.push(f64::from(flat / traced - 1.0).abs());
        }
    }
    let error = average(errors);
    println!("a window's luminance is off by {error:.4}");
    assert!(error <= 0.05);
}

#[test]
fn furniture_shadows_the_sun_alike_in_every_tier() {
    let lab = Lab::new();
    let mut renderer = lab.renderer(&Scene::load("room:living", None).unwrap());
    let (mut shot, picture) = view_of(DVec3::new(5.4, 3.0, 4.4), (15.0, 30.0), 256.0);
    (shot.hour, shot.sun) = (12.0, Some([25.0, 35.0]));
    let [parallax, flat, traced] = [Mode::Parallax, Mode::Flat, Mode::Traced]
        .map(|mode| renderer.still(&shot, &settings(mode), picture, 4).unwrap());
    assert_near(window_luminance(&flat), window_luminance(&traced), 0.05, "flat against traced");
    let error = window_flip(&parallax, &traced);
    assert!(error <= 0.065, "window FLIP {error}");
}

#[test]
fn a_compressed_bake_is_small_and_looks_as_the_decoded_one_does() {
    let scene = Scene::load("room:living", None).unwrap();
    let (shot, picture) = view_of(DVec3::new(5.4, 3.0, 4.4), (15.0, 0.0), 192.0);
    let [(compressed, small), (decoded, large)] = [true, false].map(|keeps_blocks| {
        let lab = Lab::with(|options| options.block_textures = Some(keeps_blocks));
        let mut renderer = lab.renderer(&scene);
        let before = lab.device().allocated_bytes();
        let mut draw = |mode| {
            let capture = renderer.still(&shot, &settings(mode), picture, 1).unwrap();
            let cache = renderer.surface_cache_bytes();
            assert!((1..4 << 20).contains(&cache), "a surface cache of {cache} bytes");
            let elements = renderer.pool_bytes() - cache;
            assert!((1..3 << 19).contains(&elements), "a radiosity system of {elements} bytes");
            (capture, lab.device().allocated_bytes() - before - cache - elements)
        };
        let (capture, bytes) = draw(Mode::Parallax);
        if keeps_blocks {
            assert!(draw(Mode::Dual).1 > 2 * bytes, "baselines are baked when first drawn");
        }
        (capture, bytes)
    });
    assert!(small <= 2 << 20 && large > 2 * small, "{small} and {large} bytes");
    let error = window_flip(&compressed, &decoded);
    println!("compressed against decoded: window FLIP {error:.4}");
    assert!(error < 0.005);
}

#[test]
fn traced_looks_like_the_path_tracer_at_noon_and_at_night() {
    let lab = Lab::new();
    let scene = Scene::load("room:living", None).unwrap();
    let mut renderer = lab.renderer(&scene);
    for hour in [12.0, 21.0] {
        let mut shot = scene.shots()[0].clone();
        shot.hour = hour;
        let [traced, reference] =
            [(Mode::Traced, 16), (Mode::Reference, 128)].map(|(mode, samples)| {
                renderer.still(&shot, &settings(mode), [80, 56], samples).unwrap()
            });
        let error = window_flip(&traced, &reference);
        println!("at {hour}: window FLIP {error:.4}");
        assert!(error <= 0.10);
    }
}

/// The test block with a study behind each pane.
pub fn studies(lab: &Lab, building_keys: &str) -> Renderer {
    let folder = Folder::new();
    furniture().save(&folder.path("furniture.gltf"));
    block().save(&folder.path("block.gltf"));
    let building = "[[building]]\nmodel = 'block.gltf'\nglass = ['glass']\noccupancy = 1\n";
    let curtains = if building_keys.contains("curtains") { "" } else { "curtains = 'none'" };
    lab.renderer(&folder.scene(&format!("{STUDY}\n{building}{curtains}\n{building_keys}")))
}

#[test]
fn lamps_and_fresnel_change_both_tiers_alike() {
    let lab = Lab::new();
    let mut by_case = Vec::new();
    for power in [true, false] {
        let mut renderer = studies(&lab, &format!("power = {power}"));
        for degrees in [0.0_f64, 80.0] {
            let (across, out) = degrees.to_radians().sin_cos();
            let shot = shot([15.0 * across, 4.7, 15.0 * out], [0.0, 4.7, 0.0], 8.0, 21.0);
            let [parallax, traced] = [Mode::Parallax, Mode::Traced].map(|mode| {
                window_luminance(&renderer.still(&shot, &settings(mode), [128, 128], 4).unwrap())
            });
            println!(
                "power {power}, {degrees} degrees: parallax {parallax:.3}, traced {traced:.3} cd/m²"
            );
            assert_near(parallax, traced, 0.03, "parallax against traced");
            by_case.push(traced);
        }
    }
    let [lit, lit_grazing, dark, dark_grazing] = by_case[..] else { unreachable!() };
    assert!(lit > 10.0 * dark, "the lamps must show");
    assert!(
        lit_grazing < 0.7 * lit && dark_grazing > 2.0 * dark,
        "grazing glass must trade the room for the sky"
    );
}

#[test]
fn the_fragment_pass_draws_what_the_compute_pass_does() {
    let lab = Lab::new();
    let mut renderer = studies(&lab, "curtains = 'mixed'");
    for (mode, hour) in [(Mode::Parallax, 21.0), (Mode::Hybrid, 13.0)] {
        let shot = shot([5.0, 3.0, 7.0], [0.0, 3.0, 0.0], 45.0, hour);
        let [compute, fragment] = [ParallaxStage::Compute, ParallaxStage::Fragment].map(|stage| {
            let mut settings = settings(mode);
            settings.parallax_stage = stage;
            renderer.still(&shot, &settings, [320, 240], 1).unwrap()
        });
        assert!(aov(&compute, Aov::Tier).iter().any(|weights| weights.y > 0.2));
        assert!(
            compute
                .display()
                .iter()
                .zip(fragment.display().iter())
                .all(|(a, b)| a.abs_diff(*b) <= 1)
        );
        assert!(depths(&compute).iter().zip(depths(&fragment)).all(|(a, b)| (a - b).abs() < 1e-3));
    }
}

#[test]
fn tiers_follow_size_on_screen_and_fade_into_each_other() {
    let lab = Lab::new();
    let mut renderer = studies(&lab, "");
    let mut weights_at = |pixels_per_metre: f32| {
        let fov = 2.0 * (16.0 / (pixels_per_metre * 20.0)).atan().to_degrees();
        let shot = shot([0.0, 1.45, 20.0], [0.0, 1.45, 0.0], fov, 21.0);
        aov(&renderer.still(&shot, &settings(Mode::Hybrid), [31, 32], 1).unwrap(), Aov::Tier)
            [15 * 31 + 15]
    };
    let expected = [
        (0.7, [0.0, 0.0, 1.0]),
        (1.3, [0.0, 0.5, 0.5]),
        (12.0, [0.0, 1.0, 0.0]),
        (45.25, [0.5, 0.5, 0.0]),
        (70.0, [1.0, 0.0, 0.0]),
    ];
    for (size, weights) in expected {
        let found = weights_at(size);
        assert!(found.abs_diff_eq(weights.into(), 0.03), "{found} at {size} px/m");
    }
}

#[test]
fn thin_legs_do_not_smear() {
    let (lab, folder) = (Lab::new(), Folder::new());
    furniture().save(&folder.path("furniture.gltf"));
    let mut renderer = lab.renderer(&folder.scene(STUDY));
    for degrees in [0.0, 45.0, 70.0] {
        let (shot, picture) = view_of(DVec3::new(4.0, 2.9, 4.0), (-degrees, 10.0), 192.0);
        let mut draw = |mode| renderer.still(&shot, &settings(mode), picture, 1).unwrap();
        let traced = draw(Mode::Traced);
        let [parallax, single, classic] = [Mode::Parallax, Mode::Single, Mode::Classic]
            .map(|mode| agreement(&draw(mode), &traced)[0].unwrap());
        assert!(
            parallax > 0.98 && parallax >= single.max(classic),
            "{parallax}, {single}, {classic} at {degrees} degrees"
        );
    }
}
