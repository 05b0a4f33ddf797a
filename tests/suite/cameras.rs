//! Shift lenses, roll, orthographic views and a model's own cameras, against derived answers.

use lamplight::glam::{DVec3, Quat, Vec3};
use lamplight::{Aov, Capture, Mode, Scene};
use serde_json::{Value, json};

use crate::support::model::{STUDY, block, furniture};
use crate::support::pictures::{aov, depths, flags};
use crate::support::sight::building;
use crate::support::{Folder, Lab, settings, shot};

const MODES: [Mode; 8] = [
    Mode::Hybrid,
    Mode::Traced,
    Mode::Parallax,
    Mode::Flat,
    Mode::Dual,
    Mode::Raster,
    Mode::Reference,
    Mode::None,
];

fn scene(folder: &Folder) -> Scene {
    furniture().save(&folder.path("furniture.gltf"));
    let block = building(folder, "block", &block());
    folder.scene(&format!(
        "{STUDY}{block}window = [{{ near = [0, 2, 0], applies = 'building', mirror = false }}]"
    ))
}

/// Checks every pixel's mask against where its ray, given as X and Y on the facade, meets the panes of [`block`].
#[track_caller]
fn assert_panes_at(capture: &Capture, on_facade: impl Fn(f32, f32) -> [f32; 2]) {
    let (width, mask) = (capture.display().width() as usize, flags(capture, Aov::Mask));
    assert!(mask.iter().filter(|&&it| it).count() > 200);
    for (at, &is_glass) in mask.iter().enumerate() {
        let [x, y] = on_facade((at % width) as f32 + 0.5, (at / width) as f32 + 0.5);
        let across = [-4.0, 0.0, 4.0].map(|middle: f32| 1.0 - (x - middle).abs());
        let up = [1.7, 4.7].map(|middle: f32| 0.9 - (y - middle).abs());
        let within = Vec3::from(across).max_element().min(up[0].max(up[1]));
        // A rasterizer snaps corners to a fraction of a pixel.
        assert!(within.abs() < 0.012 || is_glass == (within > 0.0), "at {x}, {y}");
    }
}

#[test]
fn a_shifted_lens_keeps_verticals_upright_in_every_mode() {
    let (lab, folder) = (Lab::new(), Folder::new());
    let mut renderer = lab.renderer_with_bakes_of(&scene(&folder), 64);
    // At 10 m the picture is 10 m high, and its middle is 1 m to the right of the eye and 3 m above it.
    let mut shot =
        shot([-1.0, 0.2, 10.0], [-1.0, 0.2, 0.0], 2.0 * 0.5_f32.atan().to_degrees(), 21.0);
    shot.shift = [0.1, 0.3];
    let traced = depths(&renderer.still(&shot, &settings(Mode::Traced), [96, 64], 1).unwrap());
    for mode in MODES {
        let capture = renderer.still(&shot, &settings(mode), [96, 64], 1).unwrap();
        assert_panes_at(&capture, |x, y| [(x - 48.0) / 6.4, 3.2 - (y - 32.0) / 6.4]);
        if matches!(mode, Mode::Parallax | Mode::Raster | Mode::Reference) {
            let astray =
                depths(&capture).iter().zip(&traced).filter(|(a, b)| (*a - *b).abs() > 0.2).count();
            assert!(astray < 20, "{mode:?}: {astray} pixels");
        }
    }
}

#[test]
fn an_elevation_has_its_exact_scale_and_parallel_rays_in_every_mode() {
    let (lab, folder) = (Lab::new(), Folder::new());
    let mut renderer = lab.renderer_with_bakes_of(&scene(&folder), 64);
    let mut shot = shot([0.0, 1.0, 20.0], [0.0, 1.0, 0.0], 50.0, 21.0);
    (shot.ortho, shot.shift) = (Some(8.0), [0.0, 0.25]);
    for mode in MODES {
        let capture = renderer.still(&shot, &settings(mode), [160, 80], 1).unwrap();
        assert_panes_at(&capture, |x, y| [(x - 80.0) / 10.0, 7.0 - y / 10.0]);
        if matches!(mode, Mode::Flat | Mode::None) {
            continue;
        }
        // Every room shows the chest's front, 2.7 m in, and above it the back wall.
        for (column, floor) in [40, 80, 120].into_iter().zip([70, 40, 70]) {
            let depth = |up: usize| depths(&capture)[(floor - up) * 160 + column - 7];
            let tolerance = if mode == Mode::Dual { 0.3 } else { 0.06 };
            assert!(
                (depth(11) - 22.7).abs() < tolerance && (depth(20) - 24.0).abs() < tolerance,
                "{mode:?}: {} and {}",
                depth(11),
                depth(20)
            );
        }
    }
    // The tier follows the scale, and not the distance.
    for (height, distance, tier) in
        [(1.0, 900.0, Vec3::X), (8.0, 2.0, Vec3::Y), (160.0, 2.0, Vec3::Z)]
    {
        (shot.ortho, shot.shift, shot.eye, shot.target) =
            (Some(height), [0.0; 2], DVec3::new(0.0, 2.0, distance), DVec3::Y * 2.0);
        let capture = renderer.still(&shot, &settings(Mode::Hybrid), [1, 81], 1).unwrap();
        assert_eq!(aov(&capture, Aov::Tier)[40], tier);
    }
}

#[test]
fn roll_turns_the_camera_clockwise() {
    let (lab, folder) = (Lab::new(), Folder::new());
    let mut renderer = lab.renderer_with_bakes_of(&scene(&folder), 64);
    let mut shot = shot([1.0, 2.0, 10.0], [1.0, 2.0, 0.0], 90.0, 21.0);
    shot.roll = 30.0;
    let capture = renderer.still(&shot, &settings(Mode::Hybrid), [96, 96], 1).unwrap();
    assert_panes_at(&capture, |x, y| {
        let offset = (Vec3::new(x - 48.0, 48.0 - y, 0.0) / 4.8).rotate_z(-30.0_f32.to_radians());
        [1.0 + offset.x, 2.0 + offset.y]
    });
}

#[test]
fn a_models_camera_moves_with_its_building() {
    let folder = Folder::new();
    let table = building(&folder, "block", &block());
    let mut model: Value =
        serde_json::from_slice(&std::fs::read(folder.path("block.gltf")).unwrap()).unwrap();
    model["cameras"] = json!([
        { "name": "35mm", "type": "perspective", "perspective": { "yfov": 0.5, "znear": 0.1 } },
        { "type": "orthographic", "orthographic": { "xmag": 9, "ymag": 6, "znear": 0, "zfar": 90 } },
    ]);
    let down = Quat::from_rotation_y(0.5) * Quat::from_rotation_x(-90.0_f32.to_radians());
    model["nodes"].as_array_mut().unwrap().extend([
        json!({ "name": "Street", "camera": 0, "translation": [0, 2, 15], "rotation": Quat::from_rotation_z(-0.1) }),
        json!({ "name": "Plan", "camera": 1, "translation": [0, 30, 0], "rotation": down }),
    ]);
    model["scenes"][0]["nodes"] = json!([0, 1, 2]);
    std::fs::write(folder.path("block.gltf"), model.to_string()).unwrap();
    let with = |shots: &str| {
        format!(
            "[[room]]\nname = 'a'\nsize = [4, 3, 4]{table}scale = 2\nyaw = 90\nposition = [5, 0, 0]\n{shots}"
        )
    };
    let named = |name: &str| format!("[[shot]]\nname = '{name}'\ncamera = '{name}'\n");
    let scene = folder.scene(&with(&["Street", "35mm", "Plan"].map(named).concat()));
    let [street, lens, plan] = scene.shots() else { panic!("there are three shots") };
    assert!(street.eye.abs_diff_eq(DVec3::new(35.0, 4.0, 0.0), 1e-4) && street.eye == lens.eye);
    assert!((street.target - street.eye).normalize().abs_diff_eq(DVec3::NEG_X, 1e-6));
    assert!(
        (street.fov.to_radians() - 0.5).abs() < 1e-6
            && (street.roll.to_radians() - 0.1).abs() < 1e-6
    );
    assert!(
        (plan.ortho.unwrap() - 24.0).abs() < 1e-4
            && (plan.roll + 90.0 + 0.5_f32.to_degrees()).abs() < 1e-3,
        "{plan:?}"
    );

    for (shot, words) in [
        ("camera = 'street'", "Street"),
        ("camera = 'Plan'\neye = [1, 2, 3]", "takes the place of"),
    ] {
        std::fs::write(
            folder.path("scene.toml"),
            format!("version = 1\n{}", with(&format!("[[shot]]\nname = 's'\n{shot}"))),
        )
        .unwrap();
        let error = format!(
            "{:#}",
            Scene::load(folder.path("scene.toml").to_str().unwrap(), None).unwrap_err()
        );
        assert!(error.contains(words), "{error}");
    }
}
