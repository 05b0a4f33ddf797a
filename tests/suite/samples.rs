//! Other people's rooms and buildings, from their scene files.

use std::fs;
use std::path::PathBuf;

use lamplight::glam::{DVec3, Vec3};
use lamplight::{Aov, Mode, Scene};

use crate::support::pictures::{colours, flags, share, window_luminance};
use crate::support::{Lab, settings, shared};
use crate::tiers::{VIEWS, agreement, view_of, window_flip};

/// The tests that look closely at these rooms share one bake of each.
pub const ROOM_BAKE_SIZE: u32 = 128;

fn scene_files(prefix: &str) -> Vec<PathBuf> {
    let files = fs::read_dir(shared("scenes")).unwrap().map(|entry| entry.unwrap().path());
    let files: Vec<_> = files
        .filter(|path| path.file_name().unwrap().to_str().unwrap().starts_with(prefix))
        .collect();
    assert!(files.len() >= 5);
    files
}

/// Renders each scene whose name starts so, by day and at night. `least_glass` is given its text.
fn check(prefix: &str, least_glass: impl Fn(&str) -> f64) {
    let lab = Lab::new();
    for path in scene_files(prefix) {
        let scene = Scene::load(path.to_str().unwrap(), None).unwrap();
        let mut renderer = lab.renderer_with_bakes_of(&scene, 32);
        let (mut shot, least) =
            (scene.shots()[0].clone(), least_glass(&fs::read_to_string(&path).unwrap()));
        for hour in [13.0, 21.0] {
            shot.hour = hour;
            let capture = renderer.still(&shot, &settings(Mode::Hybrid), [320, 240], 1).unwrap();
            let (glass, luminance) =
                (share(flags(&capture, Aov::Mask)), window_luminance(&capture));
            println!("{path:?} at {hour}: {glass:.3} of pixels are glass, of {luminance:.1} cd/m²");
            assert!(glass >= least && luminance > 2.0, "{path:?} at {hour}");
            assert!(
                colours(capture.radiance()).iter().all(|colour| colour.is_finite()),
                "{path:?}"
            );
        }
    }
}

#[test]
#[ignore = "needs LAMPLIGHT_SHARED"]
fn every_room_renders_on_the_stand() {
    check("room-", |_| 0.3);
}

#[test]
#[ignore = "needs LAMPLIGHT_SHARED"]
fn every_building_has_rooms_behind_its_panes() {
    check("building-", |text| {
        let noted = text.lines().find_map(|line| line.strip_prefix("# pane_share = "));
        0.7 * noted.unwrap().parse::<f64>().unwrap()
    });
}

/// A small version of `examples/room_quality.rs`.
#[test]
#[ignore = "needs LAMPLIGHT_SHARED"]
fn over_the_rooms_parallax_lands_where_traced_does_and_beats_dual() {
    let (lab, mut rows) = (Lab::new(), Vec::new());
    for path in scene_files("room-") {
        let scene = Scene::load(path.to_str().unwrap(), None).unwrap();
        let size = Vec3::from(scene.room_sizes().next().unwrap()).as_dvec3();
        let mut renderer = lab.renderer_with_bakes_of(&scene, ROOM_BAKE_SIZE);
        let views = VIEWS.map(|view| {
            let (shot, picture) = view_of(size, view, 64.0);
            let [parallax, dual, traced] = [Mode::Parallax, Mode::Dual, Mode::Traced]
                .map(|mode| renderer.still(&shot, &settings(mode), picture, 4).unwrap());
            let close = agreement(&parallax, &traced)[0].unwrap();
            DVec3::new(close, window_flip(&parallax, &traced), window_flip(&dual, &traced))
        });
        let row = views.iter().sum::<DVec3>() / views.len() as f64;
        println!("{path:?}: within 5 cm, and FLIP of parallax and of dual: {row:.3}");
        rows.push(row);
    }
    let [close, parallax, dual] = (rows.iter().sum::<DVec3>() / rows.len() as f64).to_array();
    assert!(close >= 0.9 && parallax <= 0.8 * dual, "{close}, {parallax}, {dual}");
}
