//! Open-plan floors behind a user's curtain wall.

use lamplight::glam::Vec3;
use lamplight::{Aov, Mode, Renderer, Shot};

use crate::support::model::{Model, paint};
use crate::support::pictures::{
    aov, assert_near, colours, depths, flags, luminance, share, window_luminance,
};
use crate::support::sight::{building, coarse_renderer, glowing, points_seen};
use crate::support::{Folder, Lab, settings, shot};

const SIZE: [u32; 2] = [48, 16];
const DEPTH: f32 = 5.0;

/// The upper storey has one ribbon of glass, from x = -8 to 8 at z = 0, which is too short for a
/// meeting room. The building's bays are 4 m wide, with a desk and a light each.
fn block(lab: &Lab) -> Renderer {
    let folder = Folder::new();
    Model::default()
        .cuboid(paint("desk", [0.5, 0.4, 0.3]), [-0.8, 0.0, -2.6], [0.8, 0.7, -1.8])
        .cuboid(glowing("tube", [1.0; 3]), [-0.2, 2.9, -4.0], [0.2, 2.95, -1.0])
        .save(&folder.path("bay.gltf"));
    let model = Model::default()
        .cuboid(paint("wall", [0.4; 3]), [-8.2, 0.0, -12.0], [8.2, 6.4, -0.01])
        .sheet(paint("glass", [0.1; 3]), [-8.0, 8.0], [3.3, 5.9], 0.0)
        .sheet(paint("glass", [0.1; 3]), [-1.0, 1.0], [0.9, 2.4], 0.0);
    let bay = format!(
        "[[room]]\nname = 'bay'\nuse = 'open-plan'\nsize = [4, 3, {DEPTH}]\nemission = 1500\n\
         item = [{{ model = 'bay.gltf' }}]\n"
    );
    let block = building(&folder, "block", &model);
    coarse_renderer(lab, &folder.scene(&format!("{bay}{block}storey = 3.1\n")))
}

/// Along the floor at head height, from before its left end.
fn along(hour: f32) -> Shot {
    shot([-9.0, 4.8, 2.0], [2.0, 4.8, -5.0], 5.0, hour)
}

#[test]
fn every_mode_looks_along_the_floor_to_its_back_wall_and_stops_at_its_end() {
    let lab = Lab::new();
    let mut renderer = block(&lab);
    let from_within = shot([-7.0, 4.8, -0.5], [2.0, 4.8, -5.0], 3.0, 21.0);
    let at_the_end = shot([2.0, 4.8, 1.0], [8.0, 4.8, -2.5], 3.0, 21.0);
    for mode in [Mode::Reference, Mode::Traced, Mode::Parallax, Mode::Dual, Mode::Raster] {
        let mut points = |shot: &Shot| {
            points_seen(&renderer.still(shot, &settings(mode), SIZE, 1).unwrap(), shot)
        };
        let on_back = |point: Vec3| (point.z + DEPTH).abs() < 0.05;
        assert_eq!(share(points(&along(21.0)).into_iter().map(on_back)), 1.0, "{mode:?}");
        assert_eq!(share(points(&from_within).into_iter().map(on_back)), 1.0, "{mode:?} within");
        let on_end = |point: Vec3| (point.x - 8.0).abs() < 0.05;
        assert_eq!(share(points(&at_the_end).into_iter().map(on_end)), 1.0, "{mode:?} at the end");
    }
}

#[test]
fn a_floor_that_is_traced_at_its_near_end_alone_has_the_right_depth_all_along() {
    let lab = Lab::new();
    let mut renderer = block(&lab);
    let shot = shot([-9.0, 4.8, 2.0], [2.0, 4.8, -5.0], 30.0, 21.0);
    let [traced, hybrid] = [Mode::Traced, Mode::Hybrid].map(|mode| {
        let mut settings = settings(mode);
        (settings.traced_above, settings.flat_below) = (16.0, 0.5);
        renderer.still(&shot, &settings, [192, 32], 1).unwrap()
    });
    let (true_depths, found) = (depths(&traced), depths(&hybrid));
    let (glass, weights) = (flags(&hybrid, Aov::Mask), aov(&hybrid, Aov::Tier));
    for is_traced in [true, false] {
        let in_tier =
            (0..glass.len()).filter(|&at| glass[at] && (weights[at].x > 0.0) == is_traced);
        let agree = Vec::from_iter(in_tier.map(|at| (found[at] - true_depths[at]).abs() < 0.15));
        assert!(agree.len() > 50, "{} pixels", agree.len());
        assert!(share(agree) > 0.95, "traced: {is_traced}");
    }
}

#[test]
fn a_floor_is_lit_as_the_path_tracer_finds_by_lamps_and_by_a_slanting_sun() {
    let lab = Lab::new();
    let mut renderer = block(&lab);
    for hour in [21.0, 15.0] {
        let shot = shot([-3.0, 8.0, 9.0], [0.0, 4.0, -1.0], 12.0, hour);
        let mut draw = |mode, samples| {
            window_luminance(&renderer.still(&shot, &settings(mode), SIZE, samples).unwrap())
        };
        let truth = draw(Mode::Reference, 48);
        for mode in [Mode::Traced, Mode::Parallax, Mode::Flat] {
            let found = draw(mode, 4);
            println!("an open-plan floor in {mode:?} at {hour}: {:.3}", found / truth);
            assert_near(found, truth, 0.1, &format!("{mode:?} at {hour}"));
        }
    }
}

#[test]
fn the_path_tracer_finds_the_lights_of_the_next_bay_without_much_noise() {
    let lab = Lab::new();
    // The back wall, where two bays meet.
    let shot = shot([0.0, 4.8, 3.0], [0.0, 4.8, -5.0], 2.0, 23.0);
    let mut renderer = block(&lab);
    let [reference, traced] = [(Mode::Reference, 32), (Mode::Traced, 1)].map(|(mode, samples)| {
        let capture = renderer.still(&shot, &settings(mode), [24, 24], samples).unwrap();
        Vec::from_iter(colours(capture.radiance()).into_iter().map(luminance))
    });
    let total: f32 = reference.iter().sum();
    let noise = reference.windows(2).map(|pair| (pair[0] - pair[1]).abs()).sum::<f32>() / total;
    println!(
        "between two bays: noise {noise:.3}, and traced has {:.3}",
        traced.iter().sum::<f32>() / total
    );
    // With each bay sampling only its own light, it is over 0.5.
    assert!(noise < 0.4, "{noise}");
    assert_near(traced.iter().sum(), total, 0.1, "traced against the path tracer");
}

#[test]
fn the_edges_of_thin_ceiling_lights_do_not_shine_at_a_grazing_angle() {
    let (lab, folder) = (Lab::new(), Folder::new());
    let fittings = (0..9).fold(Model::default(), |model, index| {
        let (x, z) = (1.5 * (index % 3 - 1) as f32, -1.1 - 1.5 * (index / 3) as f32);
        let face = [(-0.12, -0.3), (0.12, -0.3), (0.12, 0.3), (-0.12, 0.3)];
        model
            .cuboid(
                paint("fitting", [0.6; 3]),
                [x - 0.15, 2.97, z - 0.33],
                [x + 0.15, 2.99, z + 0.33],
            )
            .quads(
                glowing("tube", [1.0; 3]),
                &[face.map(|(dx, dz)| Vec3::new(x + dx, 2.966, z + dz))],
            )
    });
    fittings.save(&folder.path("lights.gltf"));
    let room = "[[room]]\nname = 'r'\nsize = [4.5, 3, 5]\nemission = 1500\nitem = [{ model = 'lights.gltf' }]";
    let mut renderer = lab.renderer_with_bakes_of(&folder.scene(room), 64);
    // From 3 degrees below, at the ceiling and the top of the back wall.
    let shot = shot([-10.0, 1.2, 30.0], [0.0, 2.8, 0.0], 0.7, 23.0);
    let [parallax, traced] = [Mode::Parallax, Mode::Traced].map(|mode| {
        window_luminance(&renderer.still(&shot, &settings(mode), [128, 16], 32).unwrap())
    });
    println!("ceiling lights at a grazing angle: {:.3}", parallax / traced);
    assert_near(parallax, traced, 0.1, "parallax against traced");
}
