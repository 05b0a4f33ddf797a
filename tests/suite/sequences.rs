//! What a frame takes from those before it: motion vectors, upscaling, and the windows' light.

use lamplight::glam::{DVec3, Vec2, Vec3Swizzles};
use lamplight::{Aov, Capture, Mode, Renderer, Scene, Settings, Shot, flip};

use crate::motion::room_with_a_board;
use crate::support::pictures::{aov, assert_near, depths, flags, share, window_luminance};
use crate::support::sight::{coarse_renderer, points_seen};
use crate::support::{Folder, Lab, bare_city, settings, shot};

fn last_frame(
    renderer: &mut Renderer,
    shots: &[Shot],
    settings: &Settings,
    size: [u32; 2],
) -> Capture {
    let mut view = renderer.view(size).unwrap();
    for shot in shots {
        renderer.submit(&mut view, shot, settings, 1).unwrap();
    }
    renderer.capture(&mut view).unwrap()
}

fn at_second(shot: &Shot, seconds: f64) -> Shot {
    let mut shot = shot.clone();
    shot.seconds = seconds;
    shot
}

fn motion(capture: &Capture) -> Vec<Vec2> {
    aov(capture, Aov::Motion).into_iter().map(Vec3Swizzles::xy).collect()
}

#[test]
fn a_points_motion_is_its_parallax_and_a_movers_adds_its_own() {
    const SIZE: [u32; 2] = [64, 48];
    let (lab, folder) = (Lab::new(), Folder::new());
    let mut renderer = coarse_renderer(&lab, &folder.scene(room_with_a_board(&folder)));
    let first = at_second(&shot([0.0, 1.5, 6.0], [0.0, 1.5, 0.0], 20.0, 21.0), 0.5);
    let mut second = at_second(&first, 1.0);
    second.eye.x += 0.3;
    second.target.x += 0.3;
    let focal = 24.0 / 10_f32.to_radians().tan();
    let project = |shot: &Shot, point: DVec3| {
        let offset = (point - shot.eye).as_vec3();
        Vec2::new(offset.x, -offset.y) * focal / -offset.z
    };
    let shots = [first.clone(), second.clone()];
    for mode in [Mode::Traced, Mode::Parallax] {
        let capture = last_frame(&mut renderer, &shots, &settings(mode), SIZE);
        let on_board = flags(&capture, Aov::Furniture);
        assert!(share(on_board.iter().copied()) > 0.05);
        let errors = points_seen(&capture, &second).into_iter().zip(motion(&capture)).zip(on_board);
        let errors = errors.map(|((point, found), is_board)| {
            // The board slides a metre a second towards -Z, but not in the bake.
            let slid = if is_board && mode == Mode::Traced { 0.5 } else { 0.0 };
            let point = point.as_dvec3();
            found.distance(project(&first, point + DVec3::Z * slid) - project(&second, point))
        });
        assert!(errors.fold(0.0, f32::max) < 0.05, "{mode:?}");
    }
    let still = renderer.still(&second, &settings(Mode::Traced), SIZE, 1).unwrap();
    assert!(motion(&still).iter().all(|&it| it == Vec2::ZERO));
}

#[test]
fn a_cars_motion_leads_to_where_it_was() {
    const SIZE: [u32; 2] = [128, 96];
    let (lab, flat) = (Lab::new(), settings(Mode::Flat));
    let mut renderer = lab.renderer_with_bakes_of(&bare_city([2, 6]), 32);
    let above = shot([48.0, 600.0, 159.0], [48.0, 0.0, 158.0], 7.0, 12.0);
    let shots = [2.0, 3.0].map(|seconds| at_second(&above, seconds));
    let before = depths(&renderer.still(&shots[0], &flat, SIZE, 1).unwrap());
    let capture = last_frame(&mut renderer, &shots, &flat, SIZE);
    let pixels = (0..).zip(motion(&capture)).zip(depths(&capture));
    let is_followed = pixels.filter_map(|((index, it), depth)| {
        // The point lies between four pixels of the earlier picture, unless it came from outside.
        let from = (Vec2::new((index % 128) as f32, (index / 128) as f32) + it).floor();
        let counts = it.length() > 0.1 && from == from.clamp(Vec2::ZERO, Vec2::new(126.0, 94.0));
        let first = (from.y * 128.0 + from.x) as usize;
        counts
            .then(|| [0, 1, 128, 129].iter().any(|step| (before[first + step] - depth).abs() < 0.5))
    });
    let is_followed = Vec::from_iter(is_followed);
    let followed = share(is_followed.iter().copied());
    assert!(is_followed.len() > 20 && followed > 0.85, "{followed} of {}", is_followed.len());
}

#[test]
fn only_the_heads_and_hands_of_people_move() {
    let (lab, folder) = (Lab::new(), Folder::new());
    let room = "[[room]]\nname = 'a'\nsize = [4, 2.9, 4]\nperson = [{ position = [0, 0, -1], pose = 'standing' }]";
    let mut renderer = coarse_renderer(&lab, &folder.scene(room));
    let front = shot([0.0, 1.0, 3.0], [0.0, 1.0, 0.0], 28.0, 12.0);
    let shots = [0.0, 1.7].map(|seconds| at_second(&front, seconds));
    let capture = last_frame(&mut renderer, &shots, &settings(Mode::Traced), [96, 160]);
    let moving = points_seen(&capture, &front).into_iter().zip(motion(&capture));
    let moving = Vec::from_iter(moving.filter(|(_, it)| it.length() > 0.02).map(|(at, _)| at));
    assert!(moving.iter().filter(|at| at.y > 1.45).count() > 50);
    assert!(moving.iter().all(|at| at.y > 0.6 && (at.z + 1.0).abs() < 0.5));
}

#[test]
fn an_upscaled_sequence_gains_detail_that_its_own_size_lacks() {
    const SIZE: [u32; 2] = [160, 96];
    let (lab, scene) = (Lab::new(), Scene::load("room:living", None).unwrap());
    let (mut renderer, mut settings) = (coarse_renderer(&lab, &scene), settings(Mode::Traced));
    let shots = vec![shot([0.5, 1.5, 4.0], [0.0, 1.3, -2.0], 35.0, 21.0); 40];
    let converged = renderer.still(&shots[0], &settings, SIZE, 16).unwrap();
    let small = renderer.still(&shots[0], &settings, SIZE.map(|side| side / 2), 16).unwrap();
    let filter = image::imageops::FilterType::CatmullRom;
    let stretched = image::imageops::resize(small.display(), SIZE[0], SIZE[1], filter);
    settings.upscale = 2.0;
    let upscaled = last_frame(&mut renderer, &shots, &settings, SIZE);
    let [upscaled_error, stretched_error] =
        [upscaled.display(), &stretched].map(|it| flip(converged.display(), it).unwrap().mean());
    println!("FLIP when upscaled: {upscaled_error:.4}; when stretched: {stretched_error:.4}");
    assert!(upscaled_error < 0.05 && upscaled_error < stretched_error);
    assert_eq!(depths(&upscaled).len(), 160 * 96);
}

#[test]
fn under_a_budget_the_windows_of_a_city_follow_the_hour() {
    const SIZE: [u32; 2] = [160, 90];
    let (lab, mut flat) = (Lab::new(), settings(Mode::Flat));
    let mut renderer = lab.renderer_with_bakes_of(&bare_city([4, 6]), 32);
    // Without these, a window shows only the light that its rays have found.
    (flat.reflections, flat.taa) = (false, false);
    let at_hour = |hour| shot([260.0, 120.0, 260.0], [0.0, 0.0, 0.0], 30.0, hour);
    let mut view = renderer.view(SIZE).unwrap();
    let relighting = |times: lamplight::FrameTimes| {
        times.passes.iter().find(|pass| pass.name == "window_light").unwrap().milliseconds
    };
    // Ten minutes a frame, from the morning to noon.
    for step in 0..=24 {
        let shot = at_hour(8.0 + step as f32 / 6.0);
        let budgeted = relighting(renderer.frame(&mut view, &shot, &flat, 1).unwrap());
        if step % 8 == 0 {
            let frame = window_luminance(&renderer.capture(&mut view).unwrap());
            let still = window_luminance(&renderer.still(&shot, &flat, SIZE, 1).unwrap());
            println!(
                "step {step}: {:.3} of a still's luminance, in {budgeted:.0} ms",
                frame / still
            );
            assert_near(frame, still, 0.05, "the windows' luminance");
        }
    }
}

#[test]
fn overlapping_passes_draw_the_same_picture_and_are_timed_as_one() {
    let (lab, scene) = (Lab::new(), Scene::load("room:living", None).unwrap());
    let (mut renderer, hybrid) = (coarse_renderer(&lab, &scene), settings(Mode::Hybrid));
    let [apart, overlapped] = [false, true].map(|overlaps| {
        let mut view = renderer.view([48, 32]).unwrap();
        view.overlap_passes(overlaps);
        let front = shot([0.5, 1.5, 4.0], [0.0, 1.3, -2.0], 35.0, 21.0);
        let times = renderer.frame(&mut view, &front, &hybrid, 1).unwrap();
        (times.passes, renderer.capture(&mut view).unwrap().radiance().clone())
    });
    assert!(apart.1 == overlapped.1 && apart.0.len() > 10);
    assert_eq!(Vec::from_iter(overlapped.0.iter().map(|pass| pass.name)), ["frame"]);
}
