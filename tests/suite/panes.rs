//! Rooms behind awkward panes and from awkward places, in every tier.

use std::collections::HashSet;

use lamplight::glam::{DQuat, DVec3, Vec3, vec3};
use lamplight::{Aov, Capture, Mode, Renderer, Shot, flip};
use serde_json::Value;

use crate::support::model::{Model, STUDY, block, furniture, paint};
use crate::support::pictures::{aov, colours, depths, flags, luminance, mean, selected, share};
use crate::support::{Folder, Lab, settings, shot};

const TIERS: [Mode; 3] = [Mode::Traced, Mode::Parallax, Mode::Flat];
const SIZE: [u32; 2] = [96, 64];
const BUILDING: &str =
    "[[building]]\nmodel = 'building.gltf'\nglass = ['glass']\noccupancy = 1\ncurtains = 'none'\n";

fn glass() -> Value {
    paint("glass", [0.1; 3])
}

/// A storey 12 m wide, with its front just behind z = 0 and no panes yet.
fn walls() -> Model {
    Model::default().cuboid(paint("wall", [0.4; 3]), [-6.0, 0.0, -9.0], [6.0, 3.0, -0.02])
}

/// `more` follows the building's table.
fn site(lab: &Lab, folder: &Folder, rooms: &str, building: Model, more: &str) -> Renderer {
    building.save(&folder.path("building.gltf"));
    lab.renderer_with_bakes_of(&folder.scene(&format!("{rooms}\n{BUILDING}{more}")), 64)
}

fn with_studies(lab: &Lab, building: Model, more: &str) -> Renderer {
    let folder = Folder::new();
    furniture().save(&folder.path("furniture.gltf"));
    site(lab, &folder, STUDY, building, more)
}

fn draw(renderer: &mut Renderer, shot: &Shot, mode: Mode) -> Capture {
    let mut settings = settings(mode);
    settings.lamps_aov = true;
    renderer.still(shot, &settings, SIZE, 1).unwrap()
}

fn in_each_tier(renderer: &mut Renderer, shot: &Shot) -> [Capture; 3] {
    TIERS.map(|mode| draw(renderer, shot, mode))
}

/// Where `found` shows glass, which is at least `glazed` of what `expected` does, both show the
/// same point of the same room in the same light.
#[track_caller]
fn assert_same_rooms(found: &[Capture; 3], expected: &[Capture; 3], glazed: f64, case: &str) {
    for ((found, expected), mode) in found.iter().zip(expected).zip(TIERS) {
        let panes = flags(found, Aov::Mask);
        let kept = share(selected(panes.iter().copied(), &flags(expected, Aov::Mask)));
        let alike = |which, tolerance: f32| {
            let pairs = aov(found, which).into_iter().zip(aov(expected, which));
            share(selected(pairs, &panes).map(|(a, b)| a.distance(b) <= tolerance * b.length()))
        };
        let shares = [alike(Aov::Room, 0.0), alike(Aov::Depth, 1e-3), alike(Aov::Lamps, 0.02)];
        assert!(
            kept >= glazed && shares.iter().all(|&share| share >= 0.99),
            "{case} in {mode:?}: {kept} of the glass; room, depth and light agree on {shares:?}"
        );
    }
}

fn street_view(hour: f32) -> Shot {
    shot([3.1, 2.3, 9.0], [0.0, 3.0, 0.0], 42.0, hour)
}

#[test]
fn a_turned_building_shows_the_same_rooms() {
    let lab = Lab::new();
    let [plain, turned @ ..] = [0.0_f64, 37.0, 90.0, 180.0].map(|yaw| {
        let (mut shot, turn) = (street_view(21.0), DQuat::from_rotation_y(yaw.to_radians()));
        (shot.eye, shot.target) = (turn * shot.eye, turn * shot.target);
        (yaw, in_each_tier(&mut with_studies(&lab, block(), &format!("yaw = {yaw}")), &shot))
    });
    for (yaw, found) in turned {
        assert_same_rooms(&found, &plain.1, 0.99, &format!("yaw {yaw}"));
    }
}

#[test]
fn twenty_kilometres_out_the_picture_is_the_same() {
    let (lab, away) = (Lab::new(), DVec3::new(12_000.0, 0.0, 16_000.0));
    // A second building keeps the origin in the scene.
    let at = |position: DVec3| {
        let other = format!("{BUILDING}position = {}", away - position);
        let mut renderer = with_studies(&lab, block(), &format!("position = {position}\n{other}"));
        let mut shot = street_view(13.0);
        (shot.eye, shot.target) = (shot.eye + position, shot.target + position);
        in_each_tier(&mut renderer, &shot)
    };
    let (near, far) = (at(DVec3::ZERO), at(away));
    assert_same_rooms(&far, &near, 0.99, "20 km out");
    for (near, far) in near.iter().zip(&far) {
        let building = near.aov(Aov::Depth).unwrap().to_rgb32f();
        let building = image::GrayImage::from_fn(SIZE[0], SIZE[1], |x, y| {
            image::Luma([if (0.1..20.0).contains(&building[(x, y)][0]) { 255 } else { 0 }])
        });
        let error = flip(near.display(), far.display()).unwrap().mean_where(&building).unwrap();
        assert!(error.unwrap() < 0.01, "sunlit walls and rooms differ by {error:?}");
    }
}

#[test]
fn a_mirrored_or_stretched_node_changes_no_room() {
    let (lab, shot) = (Lab::new(), street_view(21.0));
    let plain = in_each_tier(&mut with_studies(&lab, block(), ""), &shot);
    for scale in [vec3(-1.0, 1.0, 1.0), vec3(2.0, 1.0, 1.0)] {
        let found =
            in_each_tier(&mut with_studies(&lab, block().under_node_scale(scale), ""), &shot);
        assert_same_rooms(&found, &plain, 0.99, &format!("a node scaled {scale}"));
    }
}

#[test]
fn a_ball_stays_round_behind_a_narrow_pane_however_the_building_is_scaled() {
    let (lab, folder) = (Lab::new(), Folder::new());
    let ball = Model::default().ball(paint("ball", [0.6, 0.1, 0.1]), vec3(0.0, 1.5, -2.0), 0.5);
    ball.save(&folder.path("ball.gltf"));
    let room = "[[room]]\nname = 'hall'\nsize = [9, 3, 4]\nitem = [{ model = 'ball.gltf' }]";
    for (half_width, scale) in [(0.5, "1"), (0.5, "[-1, 1, 1]"), (0.25, "[2, 1, 1]")] {
        let building = walls().sheet(glass(), [-half_width, half_width], [0.5, 2.5], 0.0);
        let mut renderer = site(&lab, &folder, room, building, &format!("scale = {scale}"));
        for mode in [Mode::Traced, Mode::Parallax] {
            let capture =
                draw(&mut renderer, &shot([0.0, 1.5, 3.0], [0.0, 1.5, 0.0], 20.0, 21.0), mode);
            let pixels: Vec<u32> = selected(0.., &flags(&capture, Aov::Furniture)).collect();
            let count =
                |line: fn(&u32) -> u32| pixels.iter().map(line).collect::<HashSet<_>>().len();
            let [width, height] = [count(|pixel| pixel % SIZE[0]), count(|pixel| pixel / SIZE[0])];
            // A ball of 1 m at 5 m is 36.5 pixels across, and a texel of the small bake is 6 wide.
            let slack = if mode == Mode::Traced { 1.0 } else { 6.0 };
            assert!(
                [width, height].iter().all(|&side| (side as f32 - 36.5).abs() <= slack),
                "{width} x {height} in {mode:?} at scale {scale}"
            );
        }
    }
}

#[test]
fn however_a_pane_is_mapped_or_modelled_it_shows_the_same_room() {
    let (lab, shot) = (Lab::new(), shot([0.9, 1.8, 4.0], [0.0, 1.7, 0.0], 30.0, 21.0));
    let plain = || walls().sheet(glass(), [-1.0, 1.0], [0.8, 2.6], 0.0);
    let arch = [(-1.0, -0.5, 2.2, 2.6), (-0.5, 0.5, 2.6, 2.6), (0.5, 1.0, 2.6, 2.2)].map(
        |(left, right, left_top, right_top)| {
            [(left, 0.8), (right, 0.8), (right, right_top), (left, left_top)]
                .map(|(x, y)| vec3(x, y, 0.0))
        },
    );
    let barred = [[-1.0, -0.03], [0.03, 1.0]].into_iter().fold(walls(), |model, across| {
        model.sheet(glass(), across, [0.8, 1.67], 0.0).sheet(glass(), across, [1.73, 2.6], 0.0)
    });
    let expected = in_each_tier(&mut with_studies(&lab, plain(), ""), &shot);
    for (case, building, glazed) in [
        ("turned UVs", plain().mapped(|point| [point.y, -point.x]), 0.99),
        ("flipped UVs", plain().mapped(|point| [-point.x, point.y]), 0.99),
        ("a thin box", walls().cuboid(glass(), [-1.0, 0.8, -0.006], [1.0, 2.6, 0.0]), 0.99),
        ("an arch", walls().quads(glass(), &arch), 0.9),
        ("bars", barred, 0.9),
    ] {
        let found = in_each_tier(&mut with_studies(&lab, building, ""), &shot);
        assert_same_rooms(&found, &expected, glazed, case);
    }
}

#[test]
fn three_panes_show_three_parts_of_one_room_and_are_lit_together() {
    const IN_EACH_PANE: [(u32, u32); 3] = [(12, 24), (48, 24), (83, 24)];
    let (lab, mut shot) = (Lab::new(), shot([0.0, 1.7, 5.0], [0.0, 1.7, 0.0], 30.0, 21.0));
    let row = [-1.7, -0.4, 0.9]
        .into_iter()
        .fold(walls(), |model, left| model.sheet(glass(), [left, left + 0.8], [0.8, 2.6], 0.0));
    let mut renderer = with_studies(&lab, row, "");
    for (capture, mode) in in_each_tier(&mut renderer, &shot).iter().zip(TIERS) {
        let (rooms, panes) = (capture.aov(Aov::Room).unwrap().to_rgb8(), flags(capture, Aov::Mask));
        assert_eq!(selected(rooms.pixels(), &panes).collect::<HashSet<_>>().len(), 1, "{mode:?}");
        if mode != Mode::Flat {
            let [left, middle, right] = IN_EACH_PANE.map(|(x, y)| {
                let slope = 15_f32.to_radians().tan() / 32.0;
                let way = vec3(slope * (x as f32 - 47.5), slope * (31.5 - y as f32), -1.0);
                shot.eye.as_vec3() + way.normalize() * depths(capture)[(y * SIZE[0] + x) as usize]
            });
            let walls = vec3(left.x, right.x, middle.z);
            assert!(walls.abs_diff_eq(vec3(-2.0, 2.0, -4.0), 0.02), "walls at {walls} in {mode:?}");
        }
    }

    let mut states = HashSet::new();
    for step in 0..12 {
        shot.hour = (21.0 + 0.5 * step as f32) % 24.0;
        let capture = draw(&mut renderer, &shot, Mode::Parallax);
        let is_lit = IN_EACH_PANE.map(|pixel| luminance(capture.radiance()[pixel].0.into()) > 3.0);
        states.insert(is_lit);
    }
    assert_eq!(states, HashSet::from([[true; 3], [false; 3]]));
}

#[test]
fn a_white_room_and_a_magenta_one_keep_to_their_own_panes() {
    let (lab, folder) = (Lab::new(), Folder::new());
    let room = |name, colour| {
        format!(
            "[[room]]\nname = '{name}'\nsize = [4, 3, 4]\nwall = {colour}\nfloor = {colour}\nceiling = {colour}\n\
             lamp = [{{ position = [0, 1.5, -2], candela = 100 }}]\n"
        )
    };
    let rooms = room("white", "[0.7, 0.7, 0.7]") + &room("magenta", "[0.7, 0, 0.7]");
    let window = |x, name| format!("[[building.window]]\nnear = [{x}, 1.5, 0]\nroom = '{name}'\n");
    // One sheet of glass, with nothing between the rooms.
    let building = walls().sheet(glass(), [-4.0, 4.0], [0.0, 3.0], 0.0);
    let mut renderer =
        site(&lab, &folder, &rooms, building, &(window(-2, "white") + &window(2, "magenta")));
    for fov in [2.0, 8.0] {
        // A level view: the flat tier blurs a strip of floor into the wall, which is no seam.
        let captures =
            in_each_tier(&mut renderer, &shot([180.0, 1.5, 90.0], [0.0, 1.5, 0.0], fov, 21.0));
        let panes = flags(&captures[0], Aov::Mask);
        let lamps = captures
            .each_ref()
            .map(|capture| selected(aov(capture, Aov::Lamps), &panes).collect::<Vec<_>>());
        assert!((0.3..0.7).contains(&share(lamps[0].iter().map(|colour| colour.y == 0.0))));
        for (found, mode) in lamps.iter().zip(TIERS).skip(1) {
            for (found, traced) in found.iter().zip(&lamps[0]) {
                let bleeds = (found.y / found.x - traced.y / traced.x).abs() > 0.05;
                let is_a_line = !(0.5..2.0).contains(&(found.x / traced.x));
                assert!(
                    !bleeds && !is_a_line,
                    "{found}, not {traced}, in {mode:?} at {fov} degrees"
                );
            }
        }
    }
}

#[test]
fn at_night_lace_glows_and_shows_in_every_tier() {
    let (lab, shot) = (Lab::new(), shot([0.0, 1.7, 10.0], [0.0, 1.7, 0.0], 7.0, 21.0));
    let lace = "[[building.window]]\nnear = [0, 1.7, 0]\ncurtains = 'lace'\nopening = 0";
    let [bare, lit, dark] = ["", lace, &format!("power = false\n{lace}")]
        .map(|more| in_each_tier(&mut with_studies(&lab, block(), more), &shot));
    for (tier, mode) in TIERS.into_iter().enumerate() {
        let level = |captures: &[Capture; 3]| luminance(mean(colours(captures[tier].radiance())));
        assert!(level(&lit) > 5.0 * level(&dark) && level(&lit) > 0.3 * level(&bare), "{mode:?}");
        let change = flip(bare[tier].display(), lit[tier].display()).unwrap().mean();
        assert!(change > 0.05, "the lace has vanished in {mode:?}: {change}");
    }
}

#[test]
fn no_place_of_eye_lamp_or_pane_gives_a_nan() {
    let (lab, folder) = (Lab::new(), Folder::new());
    let room = "[[room]]\nname = 'a'\nsize = [4, 2.9, 4]\n\
        lamp = [{ position = [0, 0, -2] }, { position = [0, 1.7, -4] }, { position = [0, 1.7, 0] }]";
    let building =
        block().sheet(glass(), [2.0, 2.0], [1.0, 2.0], 0.0).sheet(glass(), [2.5; 2], [1.0; 2], 0.0);
    let mut renderer = site(&lab, &folder, room, building, "");
    let views = [
        ("in the glass", [0.0, 1.7, 0.0], [0.0, 1.7, -1.0]),
        ("along the glass", [0.0, 1.7, 0.0], [1.0, 1.7, 0.0]),
        ("behind the glass", [0.0, 1.7, -0.005], [0.0, 1.7, 1.0]),
        ("inside", [0.0, 1.7, -2.0], [0.0, 1.7, -4.0]),
        ("straight up", [0.0, 0.1, 0.2], [0.0, 9.0, 0.2]),
        ("straight down", [0.0, 9.0, 0.2], [0.0, 0.0, 0.2]),
        ("at the lamps", [0.0, 1.7, 2.0], [0.0, 1.7, 0.0]),
    ];
    for (case, eye, target) in views {
        for mode in TIERS.into_iter().chain([Mode::Hybrid, Mode::Reference]) {
            let capture = renderer
                .still(&shot(eye, target, 90.0, 21.0), &settings(mode), [33, 33], 1)
                .unwrap();
            let radiance = colours(capture.radiance());
            assert!(
                radiance.iter().all(|colour| colour.is_finite() && colour.cmpge(Vec3::ZERO).all())
                    && depths(&capture).iter().all(|depth| depth.is_finite()),
                "{case} in {mode:?}"
            );
        }
    }
}

/// The lab fails on any message of the validation layer.
#[test]
fn the_traced_rooms_may_number_none_then_fifty_then_one_then_none() {
    let lab = Lab::new();
    let tower =
        Model::default().cuboid(paint("wall", [0.4; 3]), [0.0, 0.0, -9.0], [45.0, 15.0, -0.02]);
    let tower = (0..50).fold(tower, |model, pane| {
        let (x, y) = (4.5 * (pane % 10) as f32, 3.0 * (pane / 10) as f32);
        model.sheet(glass(), [x + 1.0, x + 3.5], [y + 0.8, y + 2.6], 0.0)
    });
    let mut renderer = with_studies(&lab, tower, "");
    let (mut view, mut settings) = (renderer.view(SIZE).unwrap(), settings(Mode::Hybrid));
    (settings.traced_above, settings.flat_below) = (1.0, 0.1);
    let counts = [(22.5, 400.0), (22.5, 55.0), (20.25, 2.0), (22.5, 400.0)].map(|(x, z)| {
        renderer
            .frame(&mut view, &shot([x, 7.7, z], [x, 7.7, 0.0], 40.0, 21.0), &settings, 1)
            .unwrap();
        let capture = renderer.capture(&mut view).unwrap();
        let is_traced: Vec<bool> =
            aov(&capture, Aov::Tier).iter().map(|weights| weights.x > 0.0).collect();
        let rooms = capture.aov(Aov::Room).unwrap().to_rgb8();
        selected(rooms.pixels(), &is_traced).collect::<HashSet<_>>().len()
    });
    assert_eq!(counts, [0, 50, 1, 0]);
}
