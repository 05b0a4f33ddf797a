//! How what stands round a window lights its curtains and its room, against the path tracer.

use lamplight::{Mode, Renderer, Shot};

use crate::support::model::{Model, paint};
use crate::support::pictures::{assert_near, colours, luminance, mean};
use crate::support::sight::{building, coarse_renderer, hut, scenery};
use crate::support::{Folder, Lab, settings, shot};

const DARK_ROOM: &str = "[[room]]\nname = 'dark'\nsize = [4, 2.9, 4]\nlamp = [{ position = [0, 2, -2], candela = 0 }]\n";

/// The hut with a black box before it. `keys` follow the hut's own.
fn hut_behind(lab: &Lab, [low, high]: [[f32; 3]; 2], keys: &str) -> Renderer {
    let folder = Folder::new();
    let black = Model::default().cuboid(paint("black", [0.0; 3]), low, high);
    let street = building(&folder, "hut", &hut()) + keys + &scenery(&folder, "black", &black);
    coarse_renderer(lab, &folder.scene(&format!("{DARK_ROOM}{street}")))
}

/// A narrow view at noon, with the sun behind the hut.
fn in_shade(eye: [f64; 3], target: [f64; 3]) -> Shot {
    let mut view = shot(eye, target, 3.0, 12.0);
    view.sun = Some([180.0, 50.0]);
    view
}

/// The cd/m² in `hybrid` and in `reference`.
fn both(renderer: &mut Renderer, view: &Shot) -> [f32; 2] {
    [(Mode::Hybrid, 16), (Mode::Reference, 96)].map(|(mode, samples)| {
        let capture = renderer.still(view, &settings(mode), [12, 12], samples).unwrap();
        luminance(mean(colours(capture.radiance())))
    })
}

#[test]
fn a_blind_is_darker_just_under_a_canopy() {
    let (lab, canopy) = (Lab::new(), [[-3.0, 2.6, 0.01], [3.0, 2.7, 1.0]]);
    let blind = "[[building.window]]\nnear = [0, 1.7, 0]\ncurtains = 'roller'\nopening = 0\n";
    let mut renderer = hut_behind(&lab, canopy, blind);
    let [top, foot] =
        [2.45, 1.0].map(|y| both(&mut renderer, &in_shade([0.0, y, 2.0], [0.0, y, 0.0])));
    assert!(top[1] < 0.8 * foot[1], "{top:?} against {foot:?}");
    for [found, truth] in [top, foot] {
        assert_near(found, truth, 0.08, "the blind");
    }
}

#[test]
fn the_side_wall_that_looks_out_at_a_black_wall_is_the_darker_one() {
    let lab = Lab::new();
    let mut renderer = hut_behind(&lab, [[-2.2, 0.0, 0.01], [-2.1, 30.0, 30.0]], "");
    let [left, right] = [-1.0, 1.0]
        .map(|side| both(&mut renderer, &in_shade([0.0, 1.2, -0.3], [2.0 * side, 1.2, -1.5])));
    let [found, truth] = [0, 1].map(|mode| right[mode] / left[mode]);
    assert!(truth < 0.7, "{truth}");
    assert_near(found, truth, 0.25, "the right wall over the left");
}

/// The hut, with a row of lamps at this height and 40 m before it, if any. Each gives the window
/// a tenth of the least that a lamp in range does.
fn hut_before_faint_lamps(lab: &Lab, height: Option<f32>) -> Renderer {
    let lamp = |index: u16| {
        let x = 0.1 * f32::from(index) - 20.0;
        Some(format!("{{ position = [{x}, {}, 40], candela = 160 }},", height?))
    };
    let lamps = format!("light = [{}]\n", (0..400).filter_map(lamp).collect::<String>());
    hut_behind(lab, [[9.0, 0.0, -1.0], [9.1, 0.1, -0.9]], &lamps)
}

#[test]
fn lamps_that_are_out_of_range_light_a_dark_room() {
    let (lab, view) = (Lab::new(), shot([0.0, 1.7, 1.0], [0.0, 1.2, -4.0], 30.0, 23.0));
    let [lit, dark] =
        [Some(6.0), None].map(|height| both(&mut hut_before_faint_lamps(&lab, height), &view));
    assert!(lit[1] > 2.0 * dark[1], "{lit:?} against {dark:?}");
    // They reach the back wall as a beam, which `hybrid` spreads over the sky near the horizon.
    assert_near(lit[0], lit[1], 0.25, "the room");
}

#[test]
fn distant_lamps_in_the_street_below_light_the_ceiling_and_not_the_floor() {
    let lab = Lab::new();
    let mut renderer = hut_before_faint_lamps(&lab, Some(-25.0));
    let [floor, ceiling] = [0.0, 2.9]
        .map(|y| both(&mut renderer, &shot([0.0, 1.7, -0.1], [0.0, y, -1.8], 60.0, 23.0)));
    let [found, truth] = [0, 1].map(|mode| floor[mode] / ceiling[mode]);
    println!("the floor over the ceiling: {found}, and {truth} in the reference");
    assert!(truth < 0.3 && found < 0.3);
}
