//! The ambient light of a near room, which is solved for its own windows.

use lamplight::glam::{Vec3, vec3};
use lamplight::{Mode, Renderer, Scene, Settings, Shot};

use crate::support::model::{Model, paint};
use crate::support::pictures::colours;
use crate::support::sight::{building, coarse_renderer, mean_radiance, scenery, sight};
use crate::support::{Folder, Lab, settings, shot};

/// The middle of the hut's window, which is in the left half of its front.
const PANE: Vec3 = vec3(-1.2, 1.7, 0.0);

/// A white room with a red rug under its window, and a screen that stands beside that.
/// `more` is added to the scene file.
fn hut(folder: &Folder, more: &str) -> Scene {
    let furniture = Model::default()
        .cuboid(paint("rug", [0.8, 0.1, 0.1]), [-2.0, 0.0, -3.5], [-0.2, 0.02, -0.3])
        .cuboid(paint("screen", [0.7; 3]), [0.3, 0.0, -1.6], [0.35, 2.0, -0.1]);
    furniture.save(&folder.path("furniture.gltf"));
    let walls = Model::default()
        .cuboid(paint("wall", [0.3; 3]), [-2.0, 0.0, -4.0], [2.0, 3.0, -0.01])
        .sheet(paint("glass", [0.1; 3]), [-1.8, -0.6], [0.8, 2.6], 0.0);
    folder.scene(&format!(
        "[[room]]\nname = 'white'\nsize = [4, 3, 4]\nfloor = [0.6, 0.6, 0.6]\nwall = [0.6, 0.6, 0.6]\n\
         item = [{{ model = 'furniture.gltf' }}]\nlamp = [{{ position = [0, 2, -2], candela = 0 }}]\n\
         {}frame = 'none'\n[[building.window]]\nnear = {PANE}\nmirror = false\n{more}",
        building(folder, "hut", &walls)
    ))
}

/// The mean and the worst error of a colour at points all round the room: in `traced` and in
/// `parallax`, and last in `traced` without radiosity.
fn errors(scene: &Scene, sun: [f32; 2]) -> [[f32; 2]; 3] {
    let lab = Lab::new();
    let mut renderer = lab.renderer_with_bakes_of(scene, 128);
    let points = [
        vec3(-1.2, 3.0, -1.5),
        vec3(-2.0, 1.9, -2.0),
        vec3(-1.0, 1.5, -4.0),
        vec3(1.3, 1.5, -4.0),
        vec3(0.3, 1.2, -1.0),
        vec3(1.0, 0.0, -3.4),
    ];
    let at = |point: Vec3| {
        let mut view = sight(PANE, point, 0.02, 0.2, 12.0);
        view.sun = Some(sun);
        let truth = mean_radiance(&mut renderer, &view, &settings(Mode::Reference), 128);
        [(Mode::Traced, true), (Mode::Parallax, true), (Mode::Traced, false)].map(
            |(mode, is_on)| {
                let mut settings = settings(mode);
                settings.radiosity = is_on;
                let ratio = mean_radiance(&mut renderer, &view, &settings, 1) / truth;
                println!("at {point} in {mode:?}, radiosity {is_on}: {ratio:.3} of the truth");
                (ratio - 1.0).abs().max_element()
            },
        )
    };
    let found = points.map(at);
    [0, 1, 2].map(|way| {
        let errors = found.map(|errors| errors[way]);
        [errors.iter().sum::<f32>() / errors.len() as f32, errors.into_iter().fold(0.0, f32::max)]
    })
}

#[test]
fn daylight_comes_from_a_rooms_own_window_and_from_where_the_sun_falls() {
    for sun in [[0.0, 40.0], [180.0, 40.0]] {
        let [traced, parallax, unsolved] = errors(&hut(&Folder::new(), ""), sun);
        println!("sun at {sun:?}: {traced:.3?}, {parallax:.3?}; {unsolved:.3?} without radiosity");
        for [mean, worst] in [traced, parallax] {
            assert!(mean < 0.1 && worst < 0.15 && mean < 0.5 * unsolved[0]);
        }
    }
}

#[test]
fn the_house_opposite_hides_the_sky_from_the_back_of_a_room_more_than_from_its_floor() {
    let folder = Folder::new();
    // It ends before the window, so one side wall still sees the sky down to the horizon.
    let house =
        Model::default().cuboid(paint("wall", [0.05; 3]), [-4.0, 0.0, 10.0], [30.0, 8.0, 11.0]);
    let [traced, parallax, _] =
        errors(&hut(&folder, &scenery(&folder, "house", &house)), [180.0, 40.0]);
    println!("before a dark house: {traced:.3?}, {parallax:.3?}");
    // With the sky spread evenly over the window's view, the back wall is 40% too blue.
    assert!([traced, parallax].iter().all(|&[mean, worst]| mean < 0.1 && worst < 0.2));
}

/// The last of these frames of one view.
fn last_frame(renderer: &mut Renderer, shots: &[&Shot], size: [u32; 2]) -> Vec<Vec3> {
    let mut settings: Settings = settings(Mode::Parallax);
    (settings.taa, settings.reflections) = (false, false);
    let mut view = renderer.view(size).unwrap();
    for shot in shots {
        renderer.frame(&mut view, shot, &settings, 1).unwrap();
    }
    colours(renderer.capture(&mut view).unwrap().radiance())
}

#[test]
fn a_solution_is_kept_only_while_it_holds() {
    let (lab, folder) = (Lab::new(), Folder::new());
    let mut renderer = coarse_renderer(&lab, &hut(&folder, ""));
    let mut left = sight(PANE, vec3(-1.0, 2.0, -4.0), 0.3, 2.0, 12.0);
    let (mut right, away) = (left.clone(), shot([0.0, 2.0, 9.0], [0.0, 90.0, 30.0], 30.0, 12.0));
    (left.sun, right.sun) = (Some([-30.0, 40.0]), Some([30.0, 40.0]));
    let alone = last_frame(&mut renderer, &[&left], [16, 16]);
    for earlier in
        [&[&left][..], &[&left, &left], &[&right], &[&left, &right, &away], &[&left, &away]]
    {
        assert!(last_frame(&mut renderer, &[earlier, &[&left]].concat(), [16, 16]) == alone);
    }
}

#[test]
fn more_near_rooms_than_can_be_solved_give_the_same_picture_each_time() {
    let (lab, folder) = (Lab::new(), Folder::new());
    let mut walls =
        Model::default().cuboid(paint("wall", [0.3; 3]), [-40.0, 0.0, -6.0], [40.0, 60.0, -0.01]);
    for (column, storey) in (0..20).flat_map(|column| (0..20).map(move |it| (column, it))) {
        let (x, y) = (4.0 * column as f32 - 40.0, 3.0 * storey as f32);
        walls = walls.sheet(paint("glass", [0.1; 3]), [x + 1.0, x + 2.5], [y + 0.8, y + 2.4], 0.0);
    }
    let room = "[[room]]\nname = 'cell'\nsize = [3.8, 2.8, 4]\n";
    let scene = folder.scene(&(room.to_owned() + &building(&folder, "block", &walls)));
    let mut renderer = lab.renderer_with_bakes_of(&scene, 32);
    // The lowest rooms have about 30 pixels to a metre, and the highest 11.
    let mut view = shot([0.0, 1.0, 8.0], [0.0, 25.0, 0.0], 100.0, 12.0);
    view.sun = Some([20.0, 30.0]);
    let [first, second] = [(); 2].map(|()| last_frame(&mut renderer, &[&view], [640, 640]));
    assert!(first == second);
}
