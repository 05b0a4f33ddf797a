//! Pictures of a building from what `inspect` proposes, and of a model's own rooms.

use lamplight::glam::Vec3;
use lamplight::{Aov, Mode};

use crate::support::model::{Model, STUDY, block, furniture, paint};
use crate::support::pictures::{colours, flags, luminance, selected, share, window_luminance};
use crate::support::{Folder, Lab, settings, shot};

#[test]
fn a_proposed_building_stands_at_dusk_with_lit_rooms_and_readable_walls() {
    let (lab, folder) = (Lab::new(), Folder::new());
    block().save(&folder.path("block.gltf"));
    furniture().save(&folder.path("furniture.gltf"));
    let snippet = String::from_utf8(folder.run("inspect block.gltf --snippet").stdout).unwrap();
    let scene = folder.scene(&(snippet.replace("version = 1", "") + STUDY));
    let mut renderer = lab.renderer_with_bakes_of(&scene, 32);
    let capture = renderer.still(&scene.shots()[0], &settings(Mode::Hybrid), [96, 54], 1).unwrap();
    assert!(share(flags(&capture, Aov::Mask)) > 0.05 && window_luminance(&capture) > 5.0);

    capture.save(folder.path("first.png")).unwrap();
    let picture = lamplight::image::open(folder.path("first.png")).unwrap().into_luma8();
    let darkest = picture.pixels().map(|pixel| pixel[0]).filter(|&level| level < 25).count();
    assert!(darkest < 96 * 54 / 50, "{darkest} pixels are nearly black");
}

#[test]
fn a_kept_room_shows_its_own_furniture_lit_in_every_tier() {
    let (lab, folder) = (Lab::new(), Folder::new());
    let wall = || paint("wall", [0.7; 3]);
    (Model::default().cuboid(wall(), [-2.2, -0.2, -4.2], [2.2, 0.0, 0.0]))
        .cuboid(wall(), [-2.2, 2.8, -4.2], [2.2, 3.0, 0.0])
        .cuboid(wall(), [-2.2, 0.0, -4.2], [-2.0, 2.8, 0.0])
        .cuboid(wall(), [2.0, 0.0, -4.2], [2.2, 2.8, 0.0])
        .cuboid(wall(), [-2.0, 0.0, -4.2], [2.0, 2.8, -4.0])
        .cuboid(paint("chest", [0.8, 0.02, 0.02]), [-1.0, 0.0, -3.9], [1.0, 1.0, -3.2])
        .sheet(paint("glass", [0.1; 3]), [-2.0, 2.0], [0.0, 2.8], -0.1)
        .save(&folder.path("flat.gltf"));
    let scene =
        folder.scene("[[building]]\nmodel = 'flat.gltf'\nglass = 'glass'\ninterior = 'keep'");
    let mut renderer = lab.renderer_with_bakes_of(&scene, 32);
    let at_chest = shot([0.0, 1.5, 4.0], [0.0, 0.5, -3.2], 5.0, 21.0);
    for mode in [Mode::Traced, Mode::Parallax] {
        let capture = renderer.still(&at_chest, &settings(mode), [16, 16], 1).unwrap();
        let seen: Vec3 = selected(colours(capture.radiance()), &flags(&capture, Aov::Mask)).sum();
        assert!(seen.x > 4.0 * seen.y && luminance(seen) / 256.0 > 1.0, "{mode:?}: {seen}");
    }
}
