//! The light that falls on a room's front from within, and what the front sends back.

use lamplight::Mode;

use crate::support::model::{Model, paint};
use crate::support::pictures::{assert_near, colours, luminance, mean};
use crate::support::{Folder, Lab, settings, shot};

/// The cd/m² in `traced` and in `reference` at points on the glass of one room at night, seen
/// squarely. The glass is 3.4 m wide, and runs from 0.3 to 2.7 m up.
fn seen(room: &str, window: &str, points: &[[f64; 2]]) -> Vec<[f32; 2]> {
    let (lab, folder) = (Lab::new(), Folder::new());
    let walls = Model::default()
        .cuboid(paint("wall", [0.3; 3]), [-2.0, 0.0, -5.0], [2.0, 3.0, -0.01])
        .sheet(paint("glass", [0.1; 3]), [-1.7, 1.7], [0.3, 2.7], 0.0);
    walls.save(&folder.path("shop.gltf"));
    let board =
        Model::default().cuboid(paint("board", [0.8; 3]), [-0.5, 0.0, -0.45], [0.5, 1.0, -0.4]);
    board.save(&folder.path("board.gltf"));
    let scene = folder.scene(&format!(
        "[[room]]\nname = 'shop'\n{room}\n\
         [[building]]\nmodel = 'shop.gltf'\nglass = ['glass']\n\
         [[building.window]]\nnear = [0, 1.5, 0]\nlit = true\nmirror = false\nframe = 'none'\n{window}"
    ));
    let mut renderer = lab.renderer_with_bakes_of(&scene, 128);
    let at = |&[x, y]: &[f64; 2]| {
        let found = [(Mode::Traced, 1), (Mode::Reference, 64)].map(|(mode, samples)| {
            let view = shot([x, y, 5.0], [x, y, 0.0], 1.0, 2.0);
            let capture = renderer.still(&view, &settings(mode), [8, 8], samples).unwrap();
            luminance(mean(colours(capture.radiance())))
        });
        println!("at {x}, {y}: {found:?} cd/m²");
        found
    };
    points.iter().map(at).collect()
}

#[test]
fn a_blind_shows_the_pool_of_a_lamp_behind_it() {
    let room = "size = [4, 3, 4]\n\
        lamp = [{ position = [0.3, 1.9, -1.5], direction = [0, 0, 1], angle = 25, candela = 2000 }]";
    let points = [[0.3, 1.9], [0.3, 2.2], [0.0, 1.9], [0.3, 0.9], [-0.8, 1.9]];
    let found = seen(room, "curtains = 'roller'\nopening = 0", &points);
    for [traced, truth] in &found {
        assert!((traced - truth).abs() < 0.08 * found[0][1], "{traced} of {truth} cd/m²");
    }
}

#[test]
fn light_that_falls_on_glass_does_not_come_back_from_the_wall() {
    let room = "size = [4, 3, 1.5]\nlamp = [\
        { position = [-1, 2, -1.2], direction = [0, 0, 1], angle = 25, candela = 2000 }, \
        { position = [1, 1, -1.2], direction = [0, 0, 1], angle = 25, candela = 2000 }, \
        { position = [0, 2.6, -0.7], candela = 100 }]";
    for [traced, truth] in seen(room, "curtains = 'none'", &[[-1.0, 1.5], [1.0, 0.8]]) {
        assert_near(traced, truth, 0.2, "the back wall");
    }
}

#[test]
fn a_board_behind_the_bare_part_of_a_window_is_dark() {
    let room = "size = [4, 3, 4]\nitem = [{ model = 'board.gltf' }]\n\
        lamp = [{ position = [0, 2.4, -2], candela = 600 }]";
    let found = seen(room, "curtains = 'roller'\nopening = 0.65", &[[0.0, 0.8], [1.0, 1.3]]);
    let ([traced, truth], [_, wall]) = (found[0], found[1]);
    assert!((traced - truth).abs() < 0.05 * wall, "{traced} of {truth} cd/m², beside {wall}");
}
