//! Frames and curtains from the user's own textures.

use image::{Rgba, RgbaImage};
use lamplight::Mode;
use lamplight::glam::Vec3;

use crate::support::pictures::{assert_near, colours, mean};
use crate::support::sight::{building, hut, is_mostly};
use crate::support::{Folder, Lab, settings, shot};

#[test]
fn a_printed_curtain_reads_rightly_from_outside_and_lets_its_share_through() {
    let (lab, folder) = (Lab::new(), Folder::new());
    // The top left is red and the top right blue. The clear lower half hides a green that must not bleed.
    let cloth = |x: u32, y: u32| {
        Rgba(if y >= 8 {
            [0, 255, 0, 0]
        } else if x < 8 {
            [255, 0, 0, 255]
        } else {
            [0, 0, 255, 255]
        })
    };
    RgbaImage::from_fn(16, 16, cloth).save(folder.path("cloth.png")).unwrap();
    let bar = |x: u32, _| Rgba([0, 0, 0, if x < 4 { 255 } else { 0 }]);
    RgbaImage::from_fn(32, 32, bar).save(folder.path("bar.png")).unwrap();
    let hut = building(&folder, "hut", &hut());
    let look = |keys: &str, mode| {
        let room = "[[room]]\nname = 'bare'\nsize = [4, 2.9, 4]\n";
        let window = "[[building.window]]\nnear = [0, 2, 0]\nlit = true\ncolour = '#ffffff'\nframe = { texture = 'bar.png' }";
        let mut renderer =
            lab.renderer_with_bakes_of(&folder.scene(&format!("{room}{hut}{window}\n{keys}")), 32);
        [[-0.4, 2.2], [0.4, 2.2], [0.4, 1.2], [-0.9, 1.2], [0.4, 1.7]].map(|[x, y]| {
            let shot = shot([x, y, 5.0], [x, y, 0.0], 0.2, 2.0);
            mean(colours(renderer.still(&shot, &settings(mode), [4, 4], 16).unwrap().radiance()))
        })
    };
    let with = |transmission: f32, more: &str| {
        format!("curtains = {{ texture = 'cloth.png', transmission = {transmission} }}\n{more}")
    };
    for (mirror, mode) in
        [(false, Mode::Traced), (true, Mode::Parallax), (true, Mode::Flat), (true, Mode::Reference)]
    {
        let [left, right, clear, bar, hem] = look(&with(0.6, &format!("mirror = {mirror}")), mode);
        assert!(is_mostly(0, left) && is_mostly(2, right), "{mode:?}: {left} and {right}");
        assert!(
            clear.min_element() > 5.0 && bar.max_element() < 0.1 * clear.x && hem.y < clear.y,
            "{mode:?}: {clear} and {bar}"
        );
    }
    let [thin, thick] = [0.6, 0.2].map(|it| look(&with(it, "mirror = false"), Mode::Traced)[0].x);
    assert_near(thin / thick, 3.0, 0.15, "the light through the cloth");
    let opened: Vec3 = look(&with(0.6, "opening = 1"), Mode::Traced)[0];
    assert!(!is_mostly(0, opened), "{opened}");
}
