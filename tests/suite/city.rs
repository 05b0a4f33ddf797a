//! The generated city as it is drawn: culling, streaming, far cells and the ray budget.

use lamplight::glam::Vec3;
use lamplight::interiors::DebugView;
use lamplight::{Aov, Capture, Mode, Renderer, Scene, Shot};

use crate::support::pictures::{
    aov, assert_near, colours, depths, flags, luminance, mean, selected, share, window_luminance,
};
use crate::support::{Folder, Lab, bare_city, bare_city_text, settings, shot};

const SIZE: [u32; 2] = [96, 54];
/// On the glass office's south face, so high that the street lamps are out of the picture.
const OFFICE: [f64; 3] = [-47.8, 28.0, -11.0];

fn renderer(lab: &Lab, scene: &Scene) -> Renderer {
    lab.renderer_with_bakes_of(scene, 32)
}

fn town(lab: &Lab, blocks: [u32; 2]) -> Renderer {
    renderer(lab, &bare_city(blocks))
}

/// One street, too long to be held in detail, and the blocks to each side of it.
fn long_street(lab: &Lab) -> Renderer {
    town(lab, [2, 28])
}

fn on_long_street(z: f64) -> Shot {
    shot([0.0, 3.0, z], [-20.0, 9.0, z - 100.0], 55.0, 21.0)
}

/// From so far down the long street that the office is drawn as its HLOD proxy.
fn office_from_afar(x: f64) -> Shot {
    shot([x, 260.0, 800.0], OFFICE, 2.0, 21.0)
}

fn same_rooms(a: &Capture, b: &Capture, among: &[bool]) -> f64 {
    let pairs = std::iter::zip(aov(a, Aov::Room), aov(b, Aov::Room));
    share(selected(pairs, among).map(|(a, b)| a == b))
}

#[test]
fn the_street_is_sunlit_by_day_and_lit_from_within_by_night() {
    let (lab, scene) = (Lab::new(), Scene::load("street", None).unwrap());
    let mut renderer = renderer(&lab, &scene);
    let [day, night] = ["street", "night"].map(|name| {
        let shot = scene.shot(name).unwrap();
        let capture = renderer.still(shot, &settings(Mode::Hybrid), [320, 180], 1).unwrap();
        let radiance = colours(capture.radiance());
        assert!(radiance.iter().all(|colour| colour.is_finite()));
        assert!(share(flags(&capture, Aov::Mask)) > 0.08, "{name}");
        window_luminance(&capture) / luminance(mean(radiance))
    });
    assert!(day < 0.7 && night > 2.0, "windows over the whole picture: {day}, {night}");
}

#[test]
fn from_high_above_at_night_near_and_far_streets_outshine_the_roofs() {
    let lab = Lab::new();
    let mut renderer = long_street(&lab);
    // The second stretch of the street lies among HLOD proxies.
    let [near, far] = [31.7, 475.5].map(|z| {
        let [street, roofs] = [0.0, 47.8].map(|x| {
            let shot = shot([x, 1500.0, 0.1], [x, 0.0, z], 0.6, 21.0);
            let capture = renderer.still(&shot, &settings(Mode::Flat), [32, 32], 4).unwrap();
            luminance(mean(colours(capture.radiance())))
        });
        assert!(street > 2.0 * roofs, "at {z}: {street} against {roofs}");
        street
    });
    assert!((0.33..3.0).contains(&(near / far)), "{near} against {far}");
}

#[test]
fn a_frame_shows_all_that_a_still_does_wherever_the_camera_was_before() {
    let lab = Lab::new();
    let (mut renderer, flat) = (long_street(&lab), settings(Mode::Flat));
    let mut view = renderer.view(SIZE).unwrap();
    for z in [-800.0, -790.0, 300.0, 790.0, 800.0] {
        let shot = on_long_street(z);
        assert_eq!(renderer.frame(&mut view, &shot, &flat, 1).unwrap().cells_missing, 0);
        let frame = renderer.capture(&mut view).unwrap();
        let still = renderer.still(&shot, &flat, SIZE, 1).unwrap();
        assert!(share(flags(&still, Aov::Mask)) > 0.02, "there are no windows at {z}");
        let pairs = std::iter::zip(depths(&frame), depths(&still));
        assert!(share(pairs.map(|(a, b)| (a - b).abs() < 1e-3)) > 0.999, "at {z}");
    }
}

#[test]
fn cars_drive_on_and_leave_no_copy_where_they_were_last_seen() {
    let (lab, flat) = (Lab::new(), settings(Mode::Flat));
    let mut renderer = town(&lab, [2, 6]);
    let mut from_above = |z: f64, fov: f32, seconds: f64| {
        let mut shot = shot([48.0, 600.0, z + 1.0], [48.0, 0.0, z], fov, 12.0);
        shot.seconds = seconds;
        depths(&renderer.still(&shot, &flat, [128, 96], 1).unwrap())
    };
    let (before, after) = (from_above(158.0, 7.0, 0.0), from_above(158.0, 7.0, 3.0));
    let moved = std::iter::zip(&before, &after).filter(|(a, b)| (*a - *b).abs() > 0.5).count();
    assert!((40..1000).contains(&moved), "{moved} pixels change");
    // The whole town's cars are placed, and then only those of the blocks that come last in the table.
    from_above(0.0, 60.0, 0.0);
    assert!(from_above(158.0, 7.0, 3.0) == after, "the picture depends on the one before");
}

fn city_without_power() -> Scene {
    Folder::new().scene(&bare_city_text([2, 2]).replace("occupancy = 0.8", "power = false"))
}

#[test]
fn a_turning_cars_headlights_light_dark_rooms_and_leave_nothing_behind() {
    let lab = Lab::new();
    let mut renderer = renderer(&lab, &city_without_power());
    let at = |seconds| {
        let mut shot = shot([8.0, 3.0, -4.0], [14.0, 2.7, 11.0], 9.0, 23.0);
        shot.seconds = seconds;
        shot
    };
    let (in_beam, after) = (at(2.8), at(3.6));
    let [hybrid, reference] = [(Mode::Hybrid, 4), (Mode::Reference, 48)].map(|(mode, samples)| {
        window_luminance(&renderer.still(&in_beam, &settings(mode), [48, 27], samples).unwrap())
    });
    println!("in a headlight's beam: {hybrid} cd/m², and {reference} in `reference`");
    assert_near(hybrid, reference, 0.25, "windows in the beam");

    // This view leaves out the bars and curtains, which the headlights reach by another path.
    let mut from_below = settings(Mode::Hybrid);
    (from_below.debug_view, from_below.taa) = (DebugView::Ground, false);
    let mut view = renderer.view([48, 27]).unwrap();
    let [dark, lit, dark_again] = [&after, &in_beam, &after].map(|shot| {
        renderer.frame(&mut view, shot, &from_below, 1).unwrap();
        window_luminance(&renderer.capture(&mut view).unwrap())
    });
    println!("light from below: {dark}, {lit} and {dark_again} cd/m²");
    assert!(lit > 5.0 * dark, "{lit} against {dark} cd/m²");
    assert_near(dark_again, dark, 0.1, "once the car has passed");
}

#[test]
fn headlights_reach_a_wall_from_beyond_their_range() {
    let lab = Lab::new();
    let mut renderer = renderer(&lab, &city_without_power());
    // This is the upper storey, above the beam of the car that turns before it.
    let mut shot = shot([8.0, 3.0, -4.0], [14.0, 6.5, 11.0], 9.0, 23.0);
    shot.seconds = 2.8;
    let [hybrid, reference] = [(Mode::Hybrid, 8), (Mode::Reference, 48)].map(|(mode, samples)| {
        let capture = renderer.still(&shot, &settings(mode), [48, 27], samples).unwrap();
        let is_wall: Vec<_> = flags(&capture, Aov::Mask).iter().map(|is_pane| !is_pane).collect();
        luminance(mean(selected(colours(capture.radiance()), &is_wall)))
    });
    println!("above the beam: {hybrid} cd/m², and {reference} in `reference`");
    assert_near(hybrid, reference, 0.15, "the wall");
}

#[test]
fn a_live_view_counts_the_cells_that_it_does_not_wait_for() {
    let lab = Lab::new();
    let (mut renderer, flat) = (long_street(&lab), settings(Mode::Flat));
    let mut view = renderer.view([16, 9]).unwrap().live();
    let mut missing_at =
        |z| renderer.frame(&mut view, &on_long_street(z), &flat, 1).unwrap().cells_missing;
    assert_eq!(missing_at(300.0), 0);
    // The next row is loaded before it is needed, and the far end of the street is not.
    assert_eq!(missing_at(300.0 - 63.4), 0);
    assert!(missing_at(-800.0) > 0);
    assert!((0..1000).any(|_| missing_at(-800.0) == 0));
}

#[test]
fn a_far_cell_keeps_its_windows_and_their_light() {
    let lab = Lab::new();

    // A proxy has no street lamps for its glass to mirror.
    let mut flat = settings(Mode::Flat);
    flat.reflections = false;
    let [detailed, proxy] = [town(&lab, [2, 2]), long_street(&lab)]
        .map(|mut renderer| renderer.still(&office_from_afar(-47.8), &flat, SIZE, 4).unwrap());
    let glass = flags(&detailed, Aov::Mask);
    assert!(depths(&detailed) != depths(&proxy), "both are drawn in detail");
    assert!(share(glass.clone()) > 0.4 && same_rooms(&detailed, &proxy, &glass) > 0.9);
    let [expected, found] = [detailed, proxy]
        .map(|capture| mean(selected(colours(capture.radiance()), &flags(&capture, Aov::Mask))));
    for channel in 0..3 {
        assert_near(found[channel], expected[channel], 0.1, "the proxy's windows");
    }
}

#[test]
fn the_lit_walls_and_windows_of_a_far_cell_light_what_stands_before_them() {
    let lab = Lab::new();
    let mut renderer = long_street(&lab);
    // The houses across the street from the office.
    let shot = shot([400.0, 500.0, -600.0], [-47.8, 10.0, 14.0], 1.5, 21.0);
    let [hybrid, reference] = [(Mode::Hybrid, 16), (Mode::Reference, 48)].map(|(mode, samples)| {
        let capture = renderer.still(&shot, &settings(mode), [48, 27], samples).unwrap();
        let is_wall: Vec<_> = flags(&capture, Aov::Mask).iter().map(|is_pane| !is_pane).collect();
        luminance(mean(selected(colours(capture.radiance()), &is_wall)))
    });
    println!("a far cell's walls: {:.3}", hybrid / reference);
    assert_near(hybrid, reference, 0.08, "the walls");
}

#[test]
fn distant_windows_hold_still_at_300_miles_an_hour() {
    const STEP: f64 = 134.0 / 60.0;
    let lab = Lab::new();
    let (mut renderer, hybrid) = (long_street(&lab), settings(Mode::Hybrid));
    // A window is about a pixel high, and the camera keeps it in the same place.
    let mut view = renderer.view([30, 15]).unwrap();
    let frames: Vec<Vec<Vec3>> = (0..36)
        .map(|frame| {
            let shot = office_from_afar(-80.0 + STEP * f64::from(frame));
            renderer.frame(&mut view, &shot, &hybrid, 1).unwrap();
            colours(renderer.capture(&mut view).unwrap().radiance())
        })
        .skip(24)
        .collect();
    for pair in frames.windows(2) {
        let change = mean(std::iter::zip(&pair[0], &pair[1]).map(|(a, b)| (a - b).abs()));
        let flicker = luminance(change) / luminance(mean(pair[0].clone()));
        assert!(flicker < 0.06, "pixels change by {flicker} of their mean");
    }
}

#[test]
fn the_light_of_windows_lies_smoothly_on_the_road_in_a_sequence() {
    let lab = Lab::new();
    let (mut renderer, flat) = (town(&lab, [2, 2]), settings(Mode::Flat));
    let road = shot([30.0, 2.0, -2.0], [30.0, 0.0, -7.0], 20.0, 21.0);
    let still = colours(renderer.still(&road, &flat, [48, 32], 64).unwrap().radiance());
    let mut view = renderer.view([48, 32]).unwrap();
    for _ in 0..24 {
        renderer.frame(&mut view, &road, &flat, 1).unwrap();
    }
    let frame = colours(renderer.capture(&mut view).unwrap().radiance());
    let error = luminance(mean(std::iter::zip(&still, frame).map(|(a, b)| (a - b).abs())));
    assert!(error < 0.1 * luminance(mean(still.clone())), "{error} against {}", mean(still));
}

#[test]
fn the_ray_budget_moves_the_hand_over_both_ways_without_a_jump() {
    let (lab, scene) = (Lab::new(), Scene::load("room:living", None).unwrap());
    let mut renderer = renderer(&lab, &scene);
    // 45 pixels to a metre, which is the middle of the cross-fade.
    let shot = shot([0.0, 1.5, 20.0], [0.0, 1.5, 0.0], 1.0185, 21.0);
    for (budget_ms, frames, end) in [(1e-4, 12, 0.0), (1e6, 45, 1.0)] {
        let (mut view, mut hybrid) = (renderer.view([16, 16]).unwrap(), settings(Mode::Hybrid));
        hybrid.ray_budget = Some(budget_ms);
        let mut weight = 0.5;
        for _ in 0..frames {
            renderer.frame(&mut view, &shot, &hybrid, 1).unwrap();
            let traced = mean(aov(&renderer.capture(&mut view).unwrap(), Aov::Tier)).x;
            assert!((traced - weight).abs() < 0.12, "from {weight} to {traced}");
            weight = traced;
        }
        assert_eq!(weight, end);
    }
}
