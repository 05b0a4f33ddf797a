//! The eye in a room, and on its way there.

use lamplight::glam::Vec3;
use lamplight::interiors::Daylight;
use lamplight::{Aov, Capture, Mode, Renderer, Shot, flip};

use crate::support::model::{Model, STUDY, furniture, paint};
use crate::support::pictures::{assert_near, colours, flags, luminance, mean, selected, share};
use crate::support::sight::{building, coarse_renderer, glowing, is_mostly, points_seen, scenery};
use crate::support::{Folder, Lab, settings, shot};

const SIZE: [u32; 2] = [48, 36];

/// The study behind a pane at z = 0, and a green hoarding at z = 10. The wall goes on behind the pane, and
/// is drawn from both sides.
fn study(lab: &Lab) -> Renderer {
    let folder = Folder::new();
    furniture().save(&folder.path("furniture.gltf"));
    let mut wall = paint("wall", [0.4; 3]);
    wall["doubleSided"] = true.into();
    let house = Model::default().cuboid(wall, [-3.0, 0.0, -6.0], [3.0, 3.0, -0.01]).sheet(
        paint("glass", [0.1; 3]),
        [-1.0, 1.0],
        [0.8, 2.6],
        0.0,
    );
    let green = glowing("green", [0.0, 0.2, 0.0]);
    let hoarding = Model::default().cuboid(green, [-20.0, -10.0, 10.0], [20.0, 20.0, 11.0]);
    let house = building(&folder, "house", &house) + "frame = 'sash-two'\n";
    coarse_renderer(
        lab,
        &folder.scene(&format!("{STUDY}{house}{}", scenery(&folder, "hoarding", &hoarding))),
    )
}

fn looking(z: f64, towards: f64, hour: f32) -> Shot {
    shot([0.4, 1.3, z], [0.4, 1.3, z + towards], 70.0, hour)
}

fn mean_flip(a: &Capture, b: &Capture) -> f64 {
    flip(a.display(), b.display()).unwrap().mean()
}

#[test]
fn from_within_the_room_has_four_walls_and_its_window_shows_the_outdoors() {
    let lab = Lab::new();
    let mut renderer = study(&lab);
    let (outwards, inwards) = (looking(-2.5, 1.0, 21.0), looking(-0.5, -1.0, 21.0));
    for mode in [Mode::Hybrid, Mode::Flat, Mode::Reference] {
        let capture = renderer.still(&outwards, &settings(mode), SIZE, 8).unwrap();
        let points = points_seen(&capture, &outwards);
        let is_outdoors: Vec<bool> = points.iter().map(|point| point.z > 0.01).collect();
        assert!((0.15..0.3).contains(&share(is_outdoors.clone())), "{mode:?}");
        for &point in selected(&points, &is_outdoors) {
            let on_glass = outwards.eye.as_vec3().lerp(point, 2.5 / 12.5);
            assert!((point.z - 10.0).abs() < 0.01 && on_glass.x.abs() < 1.0, "{mode:?}: {point}");
        }
        assert!(
            is_mostly(1, mean(selected(colours(capture.radiance()), &is_outdoors))),
            "{mode:?}"
        );
        assert!(share(points.iter().map(|point| point.z.abs() < 0.01)) > 0.3, "{mode:?}");

        let capture = renderer.still(&inwards, &settings(mode), SIZE, 1).unwrap();
        let is_shell: Vec<bool> = flags(&capture, Aov::Furniture).iter().map(|it| !it).collect();
        assert!(share(is_shell.clone()) < 0.98, "{mode:?}");
        for point in selected(points_seen(&capture, &inwards), &is_shell) {
            let to_sides =
                ((point - Vec3::new(0.0, 1.45, -2.0)).abs() - Vec3::new(2.0, 1.45, 2.0)).abs();
            assert!(to_sides.min_element() < 0.03, "{mode:?}: {point}");
        }
    }
}

#[test]
fn the_wall_round_the_window_is_as_bright_as_the_path_tracer_finds() {
    let lab = Lab::new();
    let mut renderer = study(&lab);
    for hour in [21.0, 12.0] {
        let outwards = looking(-2.5, 1.0, hour);
        let [found, expected] =
            [(Mode::Hybrid, 4), (Mode::Reference, 64)].map(|(mode, samples)| {
                let capture = renderer.still(&outwards, &settings(mode), SIZE, samples).unwrap();
                let is_wall = points_seen(&capture, &outwards)
                    .into_iter()
                    .map(|it| it.z.abs() < 0.01 && it.x.abs() > 1.2);
                luminance(mean(selected(colours(capture.radiance()), &Vec::from_iter(is_wall))))
            });
        assert_near(found, expected, 0.2, &format!("the wall at {hour}"));
    }
}

#[test]
fn nothing_pops_at_the_glass() {
    let lab = Lab::new();
    let mut renderer = study(&lab);
    // Each step is that of a frame at walking pace.
    let depths = || (-6..=12).map(|step| 0.0234 * f64::from(-step));
    for (towards, hour) in [(-1.0, 21.0), (-1.0, 12.0), (1.0, 21.0)] {
        let mut draw = |z, mode, samples| {
            renderer.still(&looking(z, towards, hour), &settings(mode), [32, 24], samples).unwrap()
        };
        let frames: Vec<Capture> = depths().map(|z| draw(z, Mode::Hybrid, 4)).collect();
        let changes: Vec<f64> =
            frames.windows(2).map(|pair| mean_flip(&pair[0], &pair[1])).collect();
        // A pop is one frame that changes by more than those before and after it.
        assert!(changes.windows(3).all(|it| it[1] < it[0].max(it[2]) + 0.015), "{changes:?}");
        if towards < 0.0 && hour > 20.0 {
            let errors = depths()
                .zip(&frames)
                .map(|(z, frame)| mean_flip(&draw(z, Mode::Reference, 128), frame));
            let errors: Vec<f64> = errors.collect();
            println!("crossing the glass, FLIP against reference: {errors:.4?}");
            assert!(errors.windows(2).all(|pair| (pair[1] - pair[0]).abs() < 0.01), "{errors:?}");
        }
    }
}

#[test]
fn by_day_the_exposure_opens_up_indoors_unless_it_is_fixed() {
    let lab = Lab::new();
    let mut renderer = study(&lab);
    // The EV100 whose white is that of noon.
    let mut fixed = settings(Mode::Hybrid);
    fixed.exposure = Some((Daylight::at_hour(12.0).white / 1.2).log2());
    let mut gain = |z| {
        let [eased, fixed] = [&settings(Mode::Hybrid), &fixed].map(|settings| {
            let capture = renderer.still(&looking(z, -1.0, 12.0), settings, [16, 12], 1).unwrap();
            capture.display().as_raw().iter().map(|&level| f32::from(level)).sum::<f32>()
        });
        eased / fixed
    };
    let gains = [0.5, -0.01, -0.75, -1.6].map(&mut gain);
    assert!(gains[..2].iter().all(|gain| (gain - 1.0).abs() < 0.01), "{gains:?}");
    assert!(gains[2] > 1.15 && gains[3] > 1.15 * gains[2], "{gains:?}");
}

#[test]
fn the_control_shows_the_outdoors_only_through_the_window() {
    let (lab, outwards) = (Lab::new(), looking(-2.5, 1.0, 21.0));
    let capture = study(&lab).still(&outwards, &settings(Mode::None), SIZE, 1).unwrap();
    let colours = colours(capture.radiance());
    assert!(colours.iter().all(|&colour| colour == Vec3::ZERO || is_mostly(1, colour)));
    assert!((0.15..0.35).contains(&share(colours.iter().map(|&colour| colour != Vec3::ZERO))));
}
