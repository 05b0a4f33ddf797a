//! Frames in flight, several views and threads on one device, and the device's failures.

use std::process::Command;
use std::sync::atomic::{AtomicBool, Ordering};

use lamplight::{
    Capture, Device, DeviceError, DeviceOptions, Mode, Renderer, RendererOptions, Scene, Settings,
    Shot, View,
};

use crate::support::faults::with_faults;
use crate::support::{Folder, Lab, bare_city, ended_with, settings, shot};

const SIZE: [u32; 2] = [64, 36];
const BAKE_SIZE: u32 = 32;

fn one_room(width: u32) -> Scene {
    Folder::new().scene(&format!("[[room]]\nname = 'bare'\nsize = [{width}, 3, 5]\n"))
}

/// Steps along a long street, which are far enough apart for its cells to be streamed.
fn drive(hour: f32, step: f64) -> Vec<Shot> {
    let at = |z: f64| shot([0.0, 3.0, z], [-20.0, 9.0, z - 100.0], 55.0, hour);
    (0..5).map(|frame| at(f64::from(frame) * step)).collect()
}

#[track_caller]
fn assert_same(found: &Capture, expected: &Capture) {
    assert!(found.radiance() == expected.radiance() && found.display() == expected.display());
}

/// Each frame is finished before the next is begun.
fn one_by_one(renderer: &mut Renderer, shots: &[Shot]) -> Vec<Capture> {
    let mut view = renderer.view(SIZE).unwrap();
    let draw = |shot| {
        renderer.frame(&mut view, shot, &Settings::default(), 1).unwrap();
        renderer.capture(&mut view).unwrap()
    };
    shots.iter().map(draw).collect()
}

#[test]
fn frames_in_flight_from_two_views_are_those_drawn_alone_with_full_barriers() {
    let (scene, paths) = (bare_city([2, 28]), [drive(21.0, -40.0), drive(12.0, 40.0)]);
    let lab = Lab::new();
    let mut renderer = lab.renderer_with_bakes_of(&scene, BAKE_SIZE);
    lab.device().serialize_passes(true);
    let expected = paths.each_ref().map(|shots| one_by_one(&mut renderer, shots));

    lab.device().serialize_passes(false);
    let mut views: [View; 2] = std::array::from_fn(|_| renderer.view(SIZE).unwrap());
    let (mut pending, mut timed) = (Vec::new(), 0);
    for frame in 0..paths[0].len() {
        for (side, view) in views.iter_mut().enumerate() {
            timed +=
                renderer.submit(view, &paths[side][frame], &Settings::default(), 1).unwrap().len();
            pending.push((renderer.start_capture(view).unwrap(), &expected[side][frame]));
        }
    }
    timed += views.iter_mut().map(|view| view.finish().unwrap().len()).sum::<usize>();
    assert_eq!(timed, 2 * paths[0].len());
    // Nothing that is in flight needs its maker.
    drop((renderer, views));
    pending
        .into_iter()
        .for_each(|(capture, expected)| assert_same(&capture.wait().unwrap(), expected));
}

#[test]
fn a_frame_is_waited_for_only_when_two_more_follow_it() {
    let (scene, lab) = (one_room(4), Lab::new());
    let mut renderer = lab.renderer_with_bakes_of(&scene, BAKE_SIZE);
    let mut view = renderer.view(SIZE).unwrap();
    let mut submit =
        || renderer.submit(&mut view, &scene.shots()[0], &Settings::default(), 1).unwrap().len();
    assert_eq!([(); 5].map(|()| submit()), [0, 0, 1, 1, 1]);
    assert_eq!(view.finish().unwrap().len(), 2);
}

#[test]
fn one_thread_bakes_while_another_draws_on_the_same_device() {
    let (drawn, baked, lab) = (one_room(4), one_room(6), Lab::new());
    let still = |renderer: &mut Renderer, scene: &Scene| {
        renderer.still(&scene.shots()[0], &settings(Mode::Parallax), SIZE, 1).unwrap()
    };
    let bake = || {
        let mut options = RendererOptions::default();
        (options.cache, options.bake_size) = (None, BAKE_SIZE);
        still(&mut Renderer::new(lab.device(), &baked, options).unwrap(), &baked)
    };
    let mut renderer = lab.renderer_with_bakes_of(&drawn, BAKE_SIZE);
    let (drawn_alone, baked_alone) = (still(&mut renderer, &drawn), bake());

    let is_baking = AtomicBool::new(true);
    std::thread::scope(|scope| {
        let drawing = scope.spawn(|| {
            let meanwhile = (0..).take_while(|_| is_baking.load(Ordering::Relaxed));
            meanwhile.map(|_| assert_same(&still(&mut renderer, &drawn), &drawn_alone)).count()
        });
        let baked_meanwhile = scope.spawn(bake).join();
        is_baking.store(false, Ordering::Relaxed);
        assert_same(&baked_meanwhile.unwrap(), &baked_alone);
        assert!(drawing.join().unwrap() >= 3, "too few frames were drawn during the bake");
    });
}

#[test]
fn a_view_serves_only_the_renderer_that_made_it() {
    let (scene, lab) = (one_room(4), Lab::new());
    let [mut maker, mut other] = [(); 2].map(|()| lab.renderer(&scene));
    let (mut view, shot, settings) =
        (maker.view([8, 8]).unwrap(), &scene.shots()[0], &settings(Mode::Reference));
    maker.frame(&mut view, shot, settings, 1).unwrap();
    for error in [other.frame(&mut view, shot, settings, 1).err(), other.capture(&mut view).err()] {
        assert_eq!(error.unwrap().to_string(), "the view was made by another renderer");
    }
    maker.capture(&mut view).unwrap();
}

/// A driver is chosen for a whole process, so this test runs itself again on the faulty one.
#[test]
fn a_lost_device_and_exhausted_memory_can_be_told_from_a_bad_file() {
    let cases = [("lost=3", DeviceError::Lost), ("full=1", DeviceError::OutOfMemory)];
    if let Ok(fault) = std::env::var("FAULTS") {
        let draw = || {
            let (scene, mut options) = (one_room(4), DeviceOptions::default());
            options.cache = None;
            let mut renderer =
                Renderer::new(&Device::open(&options)?, &scene, RendererOptions::default())?;
            renderer.still(&scene.shots()[0], &settings(Mode::Reference), SIZE, 1)
        };
        let (error, expected) =
            (draw().err().unwrap(), cases.iter().find(|case| case.0 == fault).unwrap().1);
        return assert_eq!(error.downcast_ref(), Some(&expected), "{error:#}");
    }
    for (fault, _) in cases {
        let mut again = Command::new(std::env::current_exe().unwrap());
        again.args([
            "--exact",
            "in_flight::a_lost_device_and_exhausted_memory_can_be_told_from_a_bad_file",
        ]);
        let messages = ended_with(0, &with_faults(&mut again, fault).output().unwrap());
        assert!(messages.contains(&format!("driver: {}", &fault[..4])), "the fault did not strike");
    }
    assert_eq!(
        Scene::load("no-such-file.gltf", None).unwrap_err().downcast_ref::<DeviceError>(),
        None
    );
}
