//! Rooms whose panes face several ways.

use lamplight::glam::{Vec3, vec3};
use lamplight::{Aov, Capture, Mode, Renderer, Scene, Shot};

use crate::support::model::{Model, paint};
use crate::support::pictures::{aov, assert_near, colours, flags, luminance, mean, selected};
use crate::support::sight::{
    building, coarse_renderer, glowing, is_mostly, mean_radiance, points_seen, scenery, sight,
};
use crate::support::{Folder, Lab, settings, shared, shot};

const SEAT_HEIGHT: f32 = 0.45;
const FRONT_PANE: Vec3 = vec3(4.6, 1.7, 0.0);
const SIDE_PANE: Vec3 = vec3(6.0, 1.7, -1.4);

/// A grey room with a red chair in its middle.
fn room_with_a_chair(folder: &Folder) -> &'static str {
    let red = || paint("chair", [0.6, 0.02, 0.02]);
    let chair = Model::default()
        .cuboid(red(), [-0.25, 0.4, -2.25], [0.25, SEAT_HEIGHT, -1.75])
        .cuboid(red(), [-0.25, SEAT_HEIGHT, -2.25], [0.25, 0.55, -2.2]);
    let legs = [(-0.25, -2.25), (0.2, -2.25), (-0.25, -1.8), (0.2, -1.8)].into_iter();
    legs.fold(chair, |chair, (x, z)| chair.cuboid(red(), [x, 0.0, z], [x + 0.05, 0.4, z + 0.05]))
        .save(&folder.path("chair.gltf"));
    "[[room]]\nname = 'sitting'\nsize = [4, 2.9, 4]\nfloor = [0.3, 0.3, 0.3]\n\
     item = [{ model = 'chair.gltf' }]\nlamp = [{ position = [0, 2.4, -1.6], candela = 150 }]\n"
}

/// Upright, from 0.8 to 2.6 m, and facing whoever has `left` on their left.
fn pane(left: Vec3, right: Vec3) -> [Vec3; 4] {
    [left.with_y(0.8), right.with_y(0.8), right.with_y(2.6), left.with_y(2.6)]
}

/// With a pane 2 m wide on each side of its corner.
fn corner_house() -> Model {
    let panes = [
        pane(FRONT_PANE - Vec3::X, FRONT_PANE + Vec3::X),
        pane(SIDE_PANE + Vec3::Z, SIDE_PANE - Vec3::Z),
    ];
    Model::default()
        .cuboid(paint("wall", [0.4; 3]), [-6.0, 0.0, -9.0], [5.99, 3.0, -0.01])
        .quads(paint("glass", [0.1; 3]), &panes)
}

/// Twelve sides around the origin, each with a pane.
fn round_tower() -> Model {
    let ring = |radius: f32, margin: f32| {
        let at = move |degrees: f32| (Vec3::Z * radius).rotate_y(degrees.to_radians());
        (0..12).map(move |side| {
            let [left, right] = [-15.0, 15.0].map(|off| at(30.0 * side as f32 + off));
            (left.lerp(right, margin), right.lerp(left, margin))
        })
    };
    let walls = ring(1.79, 0.0).map(|(a, b)| [a, b, b.with_y(3.0), a.with_y(3.0)]);
    let roof = ring(1.79, 0.0).map(|(a, b)| [a, b, b * 0.001, a * 0.001].map(|at| at.with_y(3.0)));
    let panes: Vec<_> = ring(1.8, 0.12).map(|(left, right)| pane(left, right)).collect();
    Model::default()
        .quads(paint("wall", [0.4; 3]), &walls.chain(roof).collect::<Vec<_>>())
        .quads(paint("glass", [0.1; 3]), &panes)
}

/// A bay window: a wide pane at z = 0, and one at 45 degrees on either side of it.
fn bay_house() -> Model {
    let plan = [(-1.9, -0.9), (-1.0, 0.0), (1.0, 0.0), (1.9, -0.9)].map(|(x, z)| vec3(x, 0.0, z));
    let behind = plan.map(|corner| corner - Vec3::Z * 0.01);
    let walls = behind.windows(2).map(|it| [it[0], it[1], it[1].with_y(3.0), it[0].with_y(3.0)]);
    let walls = Vec::from_iter(walls.chain([behind.map(|corner| corner.with_y(3.0))]));
    let panes = plan.windows(2).map(|it| pane(it[0].lerp(it[1], 0.1), it[1].lerp(it[0], 0.1)));
    Model::default()
        .cuboid(paint("wall", [0.4; 3]), [-2.2, 0.0, -6.0], [2.2, 3.0, -0.91])
        .quads(paint("wall", [0.4; 3]), &walls)
        .quads(paint("glass", [0.1; 3]), &Vec::from_iter(panes))
}

fn draw(renderer: &mut Renderer, shot: &Shot, mode: Mode, side: u32, samples: u32) -> Capture {
    let mut settings = settings(mode);
    settings.lamps_aov = true;
    renderer.still(shot, &settings, [side, side], samples).unwrap()
}

/// Finds the seat's middle through the first pane, then looks for it through each.
fn assert_one_chair(renderer: &mut Renderer, near_chair: Vec3, panes: &[Vec3]) {
    let wide = sight(panes[0], near_chair, 0.2, 2.5, 21.0);
    let capture = draw(renderer, &wide, Mode::Traced, 96, 1);
    let seen = points_seen(&capture, &wide).into_iter().zip(aov(&capture, Aov::Lamps));
    let red: Vec<Vec3> = seen.filter(|&(_, light)| is_mostly(0, light)).map(|(at, _)| at).collect();
    // The room may be scaled, so the seat is the level that has most of the chair's pixels.
    let level_with = |y: f32| red.iter().copied().filter(move |at| (at.y - y).abs() < 0.001);
    let seat = mean(level_with(red.iter().max_by_key(|at| level_with(at.y).count()).unwrap().y));
    for mode in [Mode::Traced, Mode::Parallax, Mode::Reference] {
        let mut first_light = None;
        for &pane in panes {
            let shot = sight(pane, seat, 8.0, 0.02, 21.0);
            let capture =
                draw(renderer, &shot, mode, 8, if mode == Mode::Reference { 8 } else { 1 });
            let off = mean(points_seen(&capture, &shot)).distance(seat);
            println!("{mode:?} through {pane}: the seat is {:.1} cm off", 100.0 * off);
            assert!(off <= 0.025, "any two views must agree to 5 cm");

            let light = mean(aov(&capture, Aov::Lamps)).x;
            assert_near(light, *first_light.get_or_insert(light), 0.08, "the seat's light");
        }
    }
}

/// How many placed rooms the pixels with a flag show.
fn rooms_among(capture: &Capture, flags: &[bool]) -> usize {
    let rooms = capture.aov(Aov::Room).unwrap().to_rgb8();
    let rooms = selected(rooms.pixels().map(|pixel| pixel.0), flags);
    rooms.collect::<std::collections::HashSet<_>>().len()
}

#[test]
fn both_panes_of_a_corner_show_one_chair() {
    let (lab, folder) = (Lab::new(), Folder::new());
    let house = building(&folder, "house", &corner_house());
    let mut renderer =
        lab.renderer(&folder.scene(&format!("{}{house}", room_with_a_chair(&folder))));
    assert_one_chair(&mut renderer, vec3(4.0, 0.45, -2.0), &[FRONT_PANE, SIDE_PANE]);
}

#[test]
fn all_panes_of_a_round_tower_show_one_chair() {
    let (lab, folder) = (Lab::new(), Folder::new());
    let tower = building(&folder, "tower", &round_tower());
    let scene = folder.scene(&format!("{}{tower}", room_with_a_chair(&folder)));
    assert_eq!((scene.window_count(), scene.room_count()), (12, 1));
    let panes = [0.0_f32, 60.0, 90.0, 180.0, 210.0, 270.0]
        .map(|degrees| vec3(0.0, 2.3, 1.74).rotate_y(degrees.to_radians()));
    assert_one_chair(&mut lab.renderer(&scene), vec3(0.0, 0.45, 0.0), &panes);
}

#[test]
fn from_within_a_slanted_wall_is_as_bright_as_the_path_tracer_finds() {
    let (lab, folder) = (Lab::new(), Folder::new());
    let house = building(&folder, "house", &bay_house());
    let scene = folder.scene(&format!("{}{house}", room_with_a_chair(&folder)));
    assert_eq!((scene.window_count(), scene.room_count()), (3, 1));
    let mut renderer = coarse_renderer(&lab, &scene);
    // Under a pane, and above one.
    for (hour, target) in [21.0, 12.0]
        .into_iter()
        .flat_map(|it| [(it, [1.45, 0.5, -0.45]), (it, [-1.45, 2.8, -0.45])])
    {
        let view = shot([0.0, 1.5, -1.5], target, 4.0, hour);
        let [found, expected] =
            [(Mode::Hybrid, 1), (Mode::Reference, 96)].map(|(mode, samples)| {
                luminance(mean_radiance(&mut renderer, &view, &settings(mode), samples))
            });
        println!("the wall at {target:?}, at {hour}: {:.3}", found / expected);
        assert_near(found, expected, 0.1, &format!("the wall at {target:?}, at {hour}"));
    }
}

#[test]
fn looking_in_at_one_pane_and_out_at_another_shows_the_outside() {
    let (lab, folder) = (Lab::new(), Folder::new());
    let green = glowing("green", [0.0, 1.0, 0.0]);
    let blue = glowing("blue", [0.0, 0.0, 1.0]);
    // Each on the line through both panes, and hidden from the other by the house.
    let signs = Model::default().cuboid(green, [11.0, 1.0, -7.4], [12.0, 2.4, -6.4]).cuboid(
        blue,
        [-1.4, 1.0, 5.0],
        [-0.4, 2.4, 6.0],
    );
    let street = building(&folder, "house", &corner_house()) + &scenery(&folder, "signs", &signs);
    let scene = folder.scene(&format!("{}{street}", room_with_a_chair(&folder)));
    let mut renderer = coarse_renderer(&lab, &scene);
    for (into, out_of, channel) in [(FRONT_PANE, SIDE_PANE, 1), (SIDE_PANE, FRONT_PANE, 2)] {
        let shot = sight(into, out_of, 3.0, 0.05, 21.0);
        for mode in [Mode::Traced, Mode::Parallax, Mode::Flat, Mode::Reference] {
            let mut settings = settings(mode);
            settings.grazing_boost = 0.0;
            let sign = mean_radiance(&mut renderer, &shot, &settings, 1);
            // At 45 degrees each sheet of glass passes 90.4% of the sign's 200 cd/m².
            let what = format!("the sign through {into} in {mode:?}");
            assert_near(sign[channel], 200.0 * 0.904 * 0.904, 0.06, &what);
            settings.see_through = false;
            let wall = mean_radiance(&mut renderer, &shot, &settings, 1);
            assert!(
                is_mostly(channel, sign) && !is_mostly(channel, wall),
                "{what}: {sign}, {wall}"
            );
            assert!(luminance(wall) > 1.0, "the wall in its place must be lit: {wall} in {mode:?}");
        }
    }
}

/// The luminance along a line through both panes at noon, in `traced` and in `reference`.
fn through_both(renderer: &mut Renderer, target: Vec3, sun: [f32; 2]) -> [f32; 2] {
    let mut shot = sight(FRONT_PANE, target, 0.5, 0.1, 12.0);
    shot.sun = Some(sun);
    let found = [(Mode::Traced, 4), (Mode::Reference, 64)]
        .map(|(mode, samples)| luminance(mean_radiance(renderer, &shot, &settings(mode), samples)));
    println!("{target} with the sun at {sun:?}: {found:?}");
    found
}

#[test]
fn the_blind_of_a_second_window_takes_the_sun_that_comes_by_the_first() {
    let (lab, folder) = (Lab::new(), Folder::new());
    let house = building(&folder, "house", &corner_house());
    let windows =
        format!("[[building.window]]\nnear = {SIDE_PANE}\ncurtains = 'roller'\nopening = 0\n");
    let scene = folder.scene(&format!("{}{house}{windows}", room_with_a_chair(&folder)));
    let mut renderer = coarse_renderer(&lab, &scene);
    let [sunlit, shaded] =
        [[-45.0, 10.0], [-150.0, 40.0]].map(|sun| through_both(&mut renderer, SIDE_PANE, sun));
    assert!(sunlit[1] > 2.0 * shaded[1], "{sunlit:?} against {shaded:?}");
    for [found, truth] in [sunlit, shaded] {
        assert_near(found, truth, 0.15, "the blind");
    }
}

#[test]
fn the_shade_beyond_a_second_window_is_lit_by_what_that_window_sees() {
    let (lab, folder) = (Lab::new(), Folder::new());
    let [open, covered] = [0.01, 40.0].map(|reach| {
        // A low shed, which the house shades, and a black canopy that may reach over it.
        let things = Model::default()
            .cuboid(paint("roof", [0.6; 3]), [7.0, 0.0, -5.0], [9.5, 0.6, -2.0])
            .cuboid(paint("black", [0.0; 3]), [6.0, 3.0, -reach], [6.0 + reach, 3.1, reach]);
        let street =
            building(&folder, "house", &corner_house()) + &scenery(&folder, "shed", &things);
        let scene = folder.scene(&format!("{}{street}", room_with_a_chair(&folder)));
        through_both(&mut coarse_renderer(&lab, &scene), vec3(8.0, 0.6, -3.4), [-90.0, 25.0])
    });
    assert_near(open[0], open[1], 0.15, "the roof");
    assert!((covered[0] - covered[1]).abs() < 0.15 * open[1], "{covered:?} against {open:?}");
    assert!(covered[1] < 0.6 * open[1]);
}

#[test]
#[ignore = "needs LAMPLIGHT_SHARED"]
fn the_apartments_bay_shows_one_room() {
    let lab = Lab::new();
    let scene = Scene::load(&shared("scenes/building-bay-window-apartment.toml"), None).unwrap();
    let mut renderer = coarse_renderer(&lab, &scene);
    let shot = shot([16.0, 8.2, 2.2], [8.5, 8.2, 2.2], 6.4, 21.0);
    for mode in [Mode::Traced, Mode::Parallax] {
        let capture = renderer.still(&shot, &settings(mode), [128, 32], 1).unwrap();
        let glass = flags(&capture, Aov::Mask);
        let panes = glass[16 * 128..17 * 128].chunk_by(|a, b| a == b).filter(|run| run[0]).count();
        assert!(panes >= 3, "only {panes} panes are in view");
        assert_eq!(rooms_among(&capture, &glass), 1);
        assert!(colours(capture.radiance()).iter().all(|colour| colour.is_finite()));
    }
}
