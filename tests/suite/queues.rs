//! Frames that are spread over a graphics queue and compute queues.

use std::process::Command;

use lamplight::{Mode, Scene};

use crate::support::faults::with_faults;
use crate::support::{Lab, ended_with, settings, shot};

/// Moving cars, lamps and a change of mode, with and without overlap in turn, as the viewer has it.
fn compare_spread_frames_with_plain_ones() {
    let (lab, scene) = (Lab::with(|_| {}), Scene::load("street", None).unwrap());
    let mut renderer = lab.renderer_with_bakes_of(&scene, 32);
    let [plain, spread] = [false, true].map(|is_live| {
        let view = renderer.view([64, 36]).unwrap();
        let mut view = if is_live { view.live() } else { view };
        let captures = [Mode::Hybrid, Mode::None].map(|mode| {
            for frame in 0..5 {
                let mut night = scene.shot("night").unwrap().clone();
                night.seconds += 0.2 * f64::from(frame);
                night.eye.x += 0.1 * f64::from(frame);
                view.overlap_passes(is_live && frame != 2);
                renderer.submit(&mut view, &night, &settings(mode), 1).unwrap();
            }
            renderer.capture(&mut view).unwrap()
        });
        captures.map(|capture| capture.radiance().clone())
    });
    assert!(plain == spread);

    let room = Scene::load("room:living", None).unwrap();
    let mut renderer = lab.renderer_with_bakes_of(&room, 32);
    let [small, large] = [512, 1024].map(|width| {
        let mut view = renderer.view([width, 512]).unwrap().live();
        let sky = shot([0.0, 2.0, 9.0], [0.0, 90.0, 30.0], 30.0, 12.0);
        renderer.frame(&mut view, &sky, &settings(Mode::Hybrid), 1).unwrap();
        lab.device().allocated_bytes()
    });
    let bytes = (large - small) as f64 / (512.0 * 512.0);
    println!("a view that spreads its frames takes {bytes:.1} bytes a pixel");
    assert!(bytes <= 90.0);
}

/// Lavapipe has one queue, and a process has one driver, so this runs itself again on one that claims more.
#[test]
fn frames_on_three_queues_are_those_on_one_and_pass_validation() {
    if std::env::var_os("FAULTS").is_some() {
        return compare_spread_frames_with_plain_ones();
    }
    let mut again = Command::new(std::env::current_exe().unwrap());
    again.args(["--nocapture", "queues::frames_on_three_queues"]);
    let output =
        with_faults(&mut again, "compute-queues=2 log=compute-submission").output().unwrap();
    print!("{}", String::from_utf8_lossy(&output.stdout));
    let messages = ended_with(0, &output);
    // Each of the eight frames that overlap has one part on the second compute queue, and two on the first.
    let sent = ["to queue 0", "to queue 1"].map(|queue| messages.matches(queue).count());
    assert_eq!(sent, [16, 8]);
}
