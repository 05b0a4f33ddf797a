//! The pool of surface caches and finer bakes.

use std::time::{Duration, Instant};

use lamplight::glam::Vec3;
use lamplight::{Aov, Capture, Mode, Renderer, RendererOptions, Scene, Settings, Shot};

use crate::support::model::{STUDY, furniture};
use crate::support::pictures::{aov, flags, mean, selected};
use crate::support::sight::{building, hut};
use crate::support::{Folder, Lab, cache, settings, shot};
use crate::tiers::window_flip;

const SIZE: [u32; 2] = [96, 48];

/// Two huts side by side, at x = -3 and 3, each with a kind of room of its own.
fn two_huts() -> Scene {
    let folder = Folder::new();
    furniture().save(&folder.path("furniture.gltf"));
    let (hut, den) =
        (building(&folder, "hut", &hut()), STUDY.replace("study", "den").replace("150", "120"));
    let placed = |room, x| format!("{hut}rooms = ['{room}']\nposition = [{x}, 0, 0]\n");
    folder.scene(&[STUDY, &den, &placed("study", -3), &placed("den", 3)].concat())
}

fn renderer(lab: &Lab, scene: &Scene, pool_bytes: u64, finer_bakes: bool) -> Renderer {
    let mut options = RendererOptions::default();
    (options.cache, options.bake_size) = (Some(cache()), 64);
    (options.pool_bytes, options.finer_bakes) = (pool_bytes, Some(finer_bakes));
    Renderer::new(lab.device(), scene, options).unwrap()
}

fn hybrid(traced_above: f32) -> Settings {
    let mut settings = settings(Mode::Hybrid);
    settings.traced_above = traced_above;
    settings
}

/// Both huts show, and that on the side of `x` is the nearer. Its room has about 10 pixels a metre.
fn from(x: f64) -> Shot {
    shot([x, 1.7, 7.0], [0.0, 1.7, 0.0], 38.0, 21.0)
}

/// The mean weight of the traced tier in the left and the right half.
fn traced_shares(capture: &Capture) -> [f32; 2] {
    let (weights, glass) = (aov(capture, Aov::Tier), flags(capture, Aov::Mask));
    [false, true].map(|is_right| {
        let is_there =
            |(index, &is_glass)| is_glass && (index % SIZE[0] >= SIZE[0] / 2) == is_right;
        let mask = Vec::from_iter((0..).zip(&glass).map(is_there));
        let Vec3 { x: traced, .. } = mean(selected(&weights, &mask).copied());
        traced
    })
}

#[test]
fn a_full_pool_serves_the_nearer_room_and_never_passes_its_size() {
    let (lab, scene, all_traced) = (Lab::new(), two_huts(), hybrid(2.0));
    let mut roomy = renderer(&lab, &scene, 1 << 30, false);
    let whole = roomy.still(&from(-3.0), &all_traced, SIZE, 1).unwrap();
    assert_eq!(traced_shares(&whole), [1.0, 1.0]);

    let budget = roomy.surface_cache_bytes() * 3 / 4;
    let mut tight = renderer(&lab, &scene, budget, false);
    let [left, right, left_again] = [-3.0, 3.0, -3.0].map(|x| {
        let capture = tight.still(&from(x), &all_traced, SIZE, 1).unwrap();
        assert!((1..=budget).contains(&tight.pool_bytes()));
        capture
    });
    assert_eq!([&left, &right].map(traced_shares), [[1.0, 0.0], [0.0, 1.0]]);
    assert!(left.radiance() == left_again.radiance());
    assert!(window_flip(&left, &whole) < 0.05);

    // A sequence learns of the rooms' sizes from its own frames.
    let mut view = tight.view(SIZE).unwrap();
    for frame in 0..40 {
        tight.frame(&mut view, &from(if frame < 2 { -3.0 } else { 3.0 }), &all_traced, 1).unwrap();
    }
    assert_eq!(traced_shares(&tight.capture(&mut view).unwrap()), [0.0, 1.0]);
}

#[test]
fn the_two_sides_of_a_split_do_not_evict_each_others_caches() {
    let (lab, scene) = (Lab::new(), two_huts());
    let mut renderer = renderer(&lab, &scene, 0, false);
    let mut views = [(); 2].map(|()| renderer.view(SIZE).unwrap().live());
    let mut held_after = |mode| {
        let view = &mut views[usize::from(mode == Mode::Traced)];
        renderer.frame(view, &from(0.0), &settings(mode), 1).unwrap();
        renderer.pool_bytes()
    };
    assert_eq!(held_after(Mode::Hybrid), 0);
    let all = held_after(Mode::Traced);
    assert!(all > 0);
    assert_eq!([Mode::Hybrid, Mode::Traced, Mode::Hybrid].map(&mut held_after), [all; 3]);
    // Once the other side has gone, the pool comes back within its size.
    assert_eq!([Mode::Hybrid; 4].map(held_after)[3], 0);
}

#[test]
fn an_empty_pool_changes_neither_the_yardsticks_nor_the_room_that_the_eye_is_in() {
    let (lab, scene) = (Lab::new(), two_huts());
    let inside = shot([-3.0, 1.5, -0.8], [-3.0, 1.0, -3.0], 70.0, 21.0);
    let [roomy, empty] = [1 << 30, 0].map(|budget| {
        let mut renderer = renderer(&lab, &scene, budget, false);
        [(Mode::Hybrid, &inside), (Mode::Dual, &from(0.0)), (Mode::Traced, &from(0.0))].map(
            |(mode, shot)| {
                renderer.still(shot, &settings(mode), SIZE, 1).unwrap().radiance().clone()
            },
        )
    });
    assert!(roomy == empty);
}

#[test]
fn a_finer_bake_is_nearer_to_the_traced_room_and_takes_over_from_it() {
    let (lab, scene) = (Lab::new(), Scene::load("room:living", None).unwrap());
    let (front, size) = (shot([0.8, 1.6, 8.0], [0.0, 1.5, 0.0], 22.0, 21.0), [SIZE[0], 64]);
    let [mut usual, mut finer] = [false, true].map(|has| renderer(&lab, &scene, 1 << 30, has));
    let traced = usual.still(&front, &settings(Mode::Traced), size, 4).unwrap();
    let errors = [&mut usual, &mut finer].map(|renderer| {
        window_flip(&renderer.still(&front, &hybrid(1e3), size, 4).unwrap(), &traced)
    });
    println!("window FLIP against traced, without and with the finer bake: {errors:.3?}");
    assert!(errors[1] < 0.8 * errors[0]);

    // The room has 20.5 pixels a metre.
    let shares = [&mut usual, &mut finer]
        .map(|renderer| traced_shares(&renderer.still(&front, &hybrid(20.6), size, 1).unwrap()));
    assert!(shares[0][0] > 0.95 && shares[1][0] < 0.05, "{shares:?}");
    let parallax = [&mut usual, &mut finer]
        .map(|renderer| renderer.still(&front, &settings(Mode::Parallax), size, 1).unwrap());
    assert!(parallax[0].radiance() == parallax[1].radiance());
}

#[test]
fn a_live_view_draws_on_while_its_finer_bakes_are_made() {
    let (lab, mut options) = (Lab::new(), RendererOptions::default());
    (options.cache, options.bake_size, options.finer_bakes) = (None, 32, Some(true));
    let mut renderer = Renderer::new(lab.device(), &two_huts(), options).unwrap();
    let (mut view, start) = (renderer.view(SIZE).unwrap().live(), Instant::now());
    let mut shares = || {
        renderer.frame(&mut view, &from(0.0), &hybrid(9.5), 1).unwrap();
        traced_shares(&renderer.capture(&mut view).unwrap())
    };
    assert!(shares().iter().all(|&share| share > 0.9));
    while shares().iter().any(|&share| share > 0.1) {
        assert!(start.elapsed() < Duration::from_secs(300), "no finer bake has come");
    }
}
