//! Other people's rooms and buildings, from their scene files.

use std::fs;

use lamplight::{Aov, Mode, Scene};

use crate::support::pictures::{colours, flags, share, window_luminance};
use crate::support::{Lab, settings, shared};

/// Renders each scene whose name starts so, by day and at night. `least_glass` is given its text.
fn check(prefix: &str, least_glass: impl Fn(&str) -> f64) {
    let lab = Lab::new();
    let files = fs::read_dir(shared("scenes")).unwrap().map(|entry| entry.unwrap().path());
    let files: Vec<_> = files
        .filter(|path| path.file_name().unwrap().to_str().unwrap().starts_with(prefix))
        .collect();
    assert!(files.len() >= 5);
    for path in files {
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
