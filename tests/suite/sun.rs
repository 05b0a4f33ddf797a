//! Sunlight in rooms.

use lamplight::glam::{Vec3, vec3};
use lamplight::{Mode, Renderer, Scene, Shot};

use crate::support::model::{Model, paint};
use crate::support::pictures::{assert_near, colours, luminance, window_luminance};
use crate::support::sight::{
    building, coarse_renderer, hut, mean_radiance, points_seen, scenery, sight,
};
use crate::support::{Folder, Lab, settings, shot};
use crate::tiers::window_flip;

const MODES: [Mode; 3] = [Mode::Traced, Mode::Parallax, Mode::Reference];
const EMPTY_ROOM: &str = "[[room]]\nname = 'empty'\nsize = [5, 2.9, 5]\nfloor = [0.5, 0.5, 0.5]\n\
    wall = [0.2, 0.2, 0.2]\nceiling = [0.2, 0.2, 0.2]\nlamp = [{ position = [0, 2, -2], candela = 0 }]\n";
const PANE_MIDDLE: Vec3 = vec3(0.0, 1.7, 0.0);
/// Azimuth and elevation.
const SUN: [f32; 2] = [15.0, 40.0];

/// Where the sunbeam through a point meets the floor.
fn on_floor(point: Vec3, sun: [f32; 2]) -> Vec3 {
    let [azimuth, elevation] = sun.map(f32::to_radians);
    let to_sun = vec3(azimuth.sin(), elevation.tan(), azimuth.cos());
    point - to_sun * point.y / to_sun.y
}

/// Through the top of the hut's pane, clear of any bar, at `span` metres of floor.
fn look_at(target: Vec3, span: f32, sun: [f32; 2]) -> Shot {
    let mut shot = sight(vec3(0.2, 2.35, 0.0), target, 0.3, span, 12.0);
    shot.sun = Some(sun);
    shot
}

/// The floor's luminance over what it is with the sun kept out of rooms.
fn gain_at(renderer: &mut Renderer, mode: Mode, point: Vec3) -> f32 {
    let [sunny, shaded] = [true, false].map(|sun_in_rooms| {
        let mut settings = settings(mode);
        settings.sun_in_rooms = sun_in_rooms;
        let samples = if mode == Mode::Reference { 4 } else { 1 };
        luminance(mean_radiance(renderer, &look_at(point, 0.004, SUN), &settings, samples))
    });
    sunny / shaded
}

fn is_sunlit(renderer: &mut Renderer, mode: Mode, point: Vec3) -> bool {
    let gain = gain_at(renderer, mode, point);
    assert!(!(2.0..3.0).contains(&gain), "{point} in {mode:?} is neither lit nor shaded: {gain}");
    gain >= 3.0
}

#[test]
fn the_patchs_corners_lie_where_geometry_puts_them() {
    let (lab, folder) = (Lab::new(), Folder::new());
    let scene = folder.scene(&format!("{EMPTY_ROOM}{}", building(&folder, "hut", &hut())));
    let mut renderer = coarse_renderer(&lab, &scene);
    for mode in MODES {
        let mut worst: f32 = 0.0;
        for sun in [SUN, [-25.0, 50.0]] {
            let middle = on_floor(PANE_MIDDLE, sun);
            for (x, y) in [(-1.0, 0.8), (1.0, 0.8), (1.0, 2.6), (-1.0, 2.6)] {
                let corner = on_floor(vec3(x, y, 0.0), sun);
                // Off centre, so that the middle of the picture is not the answer.
                let shot = look_at(corner + vec3(0.03, 0.0, -0.04), 0.2, sun);
                let samples = if mode == Mode::Reference { 64 } else { 1 };
                let capture = renderer.still(&shot, &settings(mode), [48, 48], samples).unwrap();
                let light: Vec<f32> =
                    colours(capture.radiance()).into_iter().map(luminance).collect();
                let [shade, full] =
                    [f32::min, f32::max].map(|most| light.iter().copied().reduce(most).unwrap());
                // The path tracer's sun is a disc, of which a corner of the patch sees a quarter.
                let threshold = if mode == Mode::Reference {
                    shade + 0.25 * (full - shade)
                } else {
                    0.6 * full
                };
                let lit = points_seen(&capture, &shot).into_iter().zip(light);
                let outermost = (lit.filter(|&(_, light)| light > threshold).map(|(at, _)| at))
                    .max_by(|a, b| a.distance(middle).total_cmp(&b.distance(middle)));
                worst = worst.max(outermost.unwrap().distance(corner));
            }
        }
        println!("{mode:?}: the worst corner is {:.1} cm off", 100.0 * worst);
        assert!(worst <= 0.02);
    }
}

#[test]
fn a_lintels_shadow_ends_within_a_thirtieth_of_the_window() {
    let (lab, folder) = (Lab::new(), Folder::new());
    let fall = SUN[1].to_radians().tan() / SUN[0].to_radians().cos();
    // The edges lie at different places between the rows of the coarse grid.
    for reach in [0.28, 0.4] {
        let lintel =
            Model::default().cuboid(paint("wall", [0.4; 3]), [-3.0, 2.6, 0.01], [3.0, 2.7, reach]);
        let street = building(&folder, "hut", &hut()) + &scenery(&folder, "lintel", &lintel);
        let mut renderer = coarse_renderer(&lab, &folder.scene(&format!("{EMPTY_ROOM}{street}")));
        let [under, over] =
            [-0.06, 0.08].map(|rise| on_floor(vec3(0.0, 2.6 - reach * fall + rise, 0.0), SUN));
        for mode in MODES {
            let found = [under, over].map(|point| is_sunlit(&mut renderer, mode, point));
            assert_eq!(found, [true, false], "under a lintel of {reach} m in {mode:?}");
        }
        // The path tracer has no grid, so the edge itself gets half of the sun's disc.
        let edge = on_floor(vec3(0.0, 2.6 - reach * fall, 0.0), SUN);
        let [lit, half, shaded] = [under, edge, over].map(|point| {
            let shot = look_at(point, 0.004, SUN);
            luminance(mean_radiance(&mut renderer, &shot, &settings(Mode::Reference), 16))
        });
        assert_near((half - shaded) / (lit - shaded), 0.5, 0.2, "the sun on the edge");
    }
}

#[test]
fn a_wall_across_the_street_cuts_the_patch_off() {
    let (lab, folder) = (Lab::new(), Folder::new());
    let [low, high] = [1.1, 2.3].map(|y| on_floor(vec3(0.0, y, 0.0), SUN));
    // At this height the wall's shadow reaches the middle of the pane.
    let half = 1.7 + 10.0 * SUN[1].to_radians().tan() / SUN[0].to_radians().cos();
    for (height, expected) in [(5.0, [true, true]), (half, [false, true]), (20.0, [false, false])] {
        let wall = Model::default().cuboid(
            paint("wall", [0.4; 3]),
            [-20.0, 0.0, 10.0],
            [20.0, height, 10.2],
        );
        let street = building(&folder, "hut", &hut()) + &scenery(&folder, "wall", &wall);
        let mut renderer = coarse_renderer(&lab, &folder.scene(&format!("{EMPTY_ROOM}{street}")));
        for mode in MODES {
            let found = [low, high].map(|point| is_sunlit(&mut renderer, mode, point));
            assert_eq!(found, expected, "behind a wall of {height} m in {mode:?}");
            if expected == [false, false] {
                assert_near(gain_at(&mut renderer, mode, high), 1.0, 0.01, "no sun, no bounce");
            }
        }
    }
}

#[test]
fn bars_curtains_and_furniture_shadow_the_patch() {
    let (lab, folder) = (Lab::new(), Folder::new());
    // A shelf from wall to wall, so that mirroring the room changes nothing.
    Model::default()
        .cuboid(paint("shelf", [0.3; 3]), [-2.4, 0.6, -0.9], [2.4, 0.65, -0.6])
        .save(&folder.path("shelf.gltf"));
    let scene = folder.scene(&format!(
        "{EMPTY_ROOM}item = [{{ model = 'shelf.gltf' }}]\n{}\
         window = [{{ near = [0, 1.7, 0], frame = 'sash-plain', curtains = 'velvet', opening = 0.7 }}]",
        building(&folder, "hut", &hut())
    ));
    let mut renderer = lab.renderer(&scene);
    let cases = [
        ("clear glass", vec3(0.0, 2.0, 0.0), true),
        ("the meeting rail", PANE_MIDDLE, false),
        ("a curtain", vec3(0.88, 2.0, 0.0), false),
        ("the shelf", vec3(0.0, 0.62, -0.8), false),
        ("just over the shelf", vec3(0.0, 0.75, -0.9), true),
    ];
    for mode in MODES {
        for (what, point, is_lit) in cases {
            let found = is_sunlit(&mut renderer, mode, on_floor(point, SUN));
            assert_eq!(found, is_lit, "behind {what} in {mode:?}");
        }
    }
}

#[test]
fn a_sunlit_room_looks_the_same_in_both_tiers_and_in_the_path_tracer() {
    let lab = Lab::new();
    let scene = Scene::load("room:living", None).unwrap();
    let mut renderer = lab.renderer(&scene);
    let mut near = scene.shots()[0].clone();
    (near.hour, near.sun) = (12.0, Some([25.0, 30.0]));
    let [traced, reference] = [(Mode::Traced, 16), (Mode::Reference, 64)]
        .map(|(mode, samples)| renderer.still(&near, &settings(mode), [80, 56], samples).unwrap());
    let mut without_sun = settings(Mode::Traced);
    without_sun.sun_in_rooms = false;
    let shaded = renderer.still(&near, &without_sun, [80, 56], 1).unwrap();
    assert!(window_luminance(&traced) > 1.5 * window_luminance(&shaded), "the sun must show");
    let near_error = window_flip(&traced, &reference);

    // From 15 m, with the room 256 pixels wide.
    let [width, height, _] = scene.room_sizes().next().unwrap();
    let (middle, fov) = (f64::from(height) / 2.0, 2.0 * (width * 200.0 / 256.0 / 30.0).atan());
    let mut far = shot([-3.9, middle, 14.5], [0.0, middle, 0.0], fov.to_degrees(), 12.0);
    far.sun = near.sun;
    let [parallax, traced] = [Mode::Parallax, Mode::Traced]
        .map(|mode| renderer.still(&far, &settings(mode), [264, 200], 4).unwrap());
    let far_error = window_flip(&parallax, &traced);
    println!("window FLIP: traced to reference {near_error:.4}, parallax to traced {far_error:.4}");
    assert!(near_error <= 0.10 && far_error <= 0.065);
}
