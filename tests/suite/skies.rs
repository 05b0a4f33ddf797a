//! A sky from a picture, and no sky at all.

use image::{Rgb, Rgb32FImage};
use lamplight::glam::Vec3;
use lamplight::{Aov, Mode};

use crate::support::model::{Model, block, paint};
use crate::support::pictures::{assert_near, colours, depths, flags, mean, selected};
use crate::support::sight::{building, hut, is_mostly, scenery};
use crate::support::{Folder, Lab, ended_with, settings, shot};

const ROOM: &str = "[[room]]\nname = 'bare'\nsize = [4, 2.9, 4]\n";

#[test]
fn an_hdri_is_seen_lights_the_ground_and_shows_in_the_glass() {
    let (lab, folder) = (Lab::new(), Folder::new());
    // Red round +Z, which the yaw turns to +X, and green elsewhere.
    let texel =
        |x: u32, _| Rgb(if (80..112).contains(&x) { [2.0, 0.0, 0.0] } else { [0.0, 2.0, 0.0] });
    let sky = Rgb32FImage::from_fn(128, 64, texel);
    let hut = building(&folder, "hut", &hut());
    for name in ["sky.exr", "sky.hdr"] {
        sky.save(folder.path(name)).unwrap();
        let scene = folder.scene(&format!("{ROOM}{hut}yaw = 90\npower = false\n[ground]\ncolour = [0.5, 0.5, 0.5]\n[sky]\nhdri = '{name}'\nyaw = 90\nluminance = 500"));
        assert!(scene.files().iter().any(|file| file.ends_with(name)));
        let mut renderer = lab.renderer_with_bakes_of(&scene, 32);
        for mode in [Mode::Hybrid, Mode::Reference] {
            let mut look = |eye, target| {
                renderer
                    .still(&shot(eye, target, 5.0, 21.0), &settings(mode), [16, 16], 16)
                    .unwrap()
            };
            let seen = mean(colours(look([9.0, 2.0, 0.0], [20.0, 4.0, 0.0]).radiance()));
            assert!(seen.abs_diff_eq(Vec3::X * 1000.0, 5.0), "{seen}");
            // Far from the hut, the ground's albedo is its own plus a little gloss.
            let ground = mean(colours(look([0.0, 5.0, 300.0], [0.0, 0.0, 300.0]).radiance()));
            assert_near(ground.x + ground.y, 510.0, 0.04, "the ground");
            assert_near(ground.x / ground.y, 1.0 / 3.0, 0.06, "the red quarter of the sky");
            let glass = look([5.0, 1.0, 0.0], [0.0, 2.0, 0.0]);
            let mirrored = mean(selected(colours(glass.radiance()), &flags(&glass, Aov::Mask)));
            assert!(mirrored.x > 77.0 && mirrored.x > mirrored.y, "{mode:?}: {mirrored}");
        }
    }
}

#[test]
fn an_hdris_sun_casts_a_sharp_shadow() {
    let (lab, folder) = (Lab::new(), Folder::new());
    // The sun is 45° up, towards +X.
    let is_sun = |x, y| (255..257).contains(&x) && (63..65).contains(&y);
    let sky = Rgb32FImage::from_fn(512, 256, |x, y| {
        Rgb(if is_sun(x, y) { [1e5, 0.0, 0.0] } else { [0.0, 0.0, 1.0] })
    });
    sky.save(folder.path("sky.exr")).unwrap();
    let scene = folder.scene(&format!(
        "{ROOM}{}[ground]\n[sky]\nhdri = 'sky.exr'",
        building(&folder, "hut", &hut())
    ));
    let mut renderer = lab.renderer_with_bakes_of(&scene, 32);
    // The hut is 3 m high and ends at x = -3.
    let [lit, shaded] = [-6.15, -5.85].map(|x| {
        let shot = shot([x, 2.0, -3.0], [x, 0.0, -3.0], 2.0, 12.0);
        mean(colours(renderer.still(&shot, &settings(Mode::Hybrid), [4, 4], 4).unwrap().radiance()))
    });
    assert!(is_mostly(0, lit) && shaded.x < 0.1 * lit.x, "{lit} and {shaded}");
}

#[test]
fn a_wrong_sky_or_site_is_named() {
    let folder = Folder::new();
    Rgb32FImage::from_pixel(8, 8, Rgb([1.0; 3])).save(folder.path("square.exr")).unwrap();
    image::RgbImage::new(8, 4).save(folder.path("dim.png")).unwrap();
    for (table, words) in [
        ("[sky]\nhdri = 'gone.exr'", "gone.exr"),
        ("[sky]\nhdri = 'square.exr'", "twice as wide"),
        ("[sky]\nhdri = 'dim.png'", ".exr or .hdr"),
        ("[sky]\nyaw = 3", "apply to an `hdri`"),
        ("[site]\nlatitude = 95", "-90 to 90"),
        ("[site]\ndate = '21/06/2026'", "such as 2026-06-21"),
        ("[site]\ndate = '2026-02-30'", "2026-02-30"),
    ] {
        std::fs::write(folder.path("scene.toml"), format!("version = 1\n{ROOM}{table}")).unwrap();
        let messages = ended_with(1, &folder.run("inspect scene.toml"));
        assert!(messages.contains(words), "{messages}");
    }
}

#[test]
fn a_site_puts_the_shadow_where_the_real_sun_does() {
    let (lab, folder) = (Lab::new(), Folder::new());
    // In Sydney at midwinter's solar noon the sun is 32.7° up and due north, which is +X here.
    let site = "[site]\nlatitude = -33.87\nlongitude = 151.21\ndate = 2026-06-21\nutc_offset = '+10:00'\nnorth = '+x'";
    let scene =
        folder.scene(&format!("{ROOM}{}[ground]\n{site}", building(&folder, "hut", &hut())));
    let mut renderer = lab.renderer_with_bakes_of(&scene, 32);
    let edge = -3.0 - 3.0 / 32.7_f64.to_radians().tan();
    let [lit, shaded] = [edge - 0.1, edge + 0.1].map(|x| {
        let shot = shot([x, 2.0, -3.0], [x, 0.0, -3.0], 1.0, 11.95);
        mean(colours(renderer.still(&shot, &settings(Mode::Hybrid), [4, 4], 4).unwrap().radiance()))
            .x
    });
    assert!(lit > 3.0 * shaded, "{lit} and {shaded}");
}

#[test]
fn a_transparent_picture_has_the_coverage_of_all_but_the_sky() {
    let (lab, folder) = (Lab::new(), Folder::new());
    let mut veil = paint("veil", [1.0; 3]);
    (veil["alphaMode"], veil["pbrMetallicRoughness"]["baseColorFactor"][3]) =
        ("BLEND".into(), 0.25.into());
    let veil =
        scenery(&folder, "veil", &Model::default().sheet(veil, [-8.0, -7.0], [0.0, 6.0], 0.0));
    let scene = folder.scene(&format!("{ROOM}{}{veil}", building(&folder, "block", &block())));
    let mut renderer = lab.renderer_with_bakes_of(&scene, 32);
    // There are 4 pixels to a metre, and the block's right edge halves a pixel.
    let mut shot = shot([0.125, 3.0, 20.0], [0.125, 3.0, 0.0], 50.0, 12.0);
    shot.ortho = Some(8.0);
    for mode in [Mode::Hybrid, Mode::Reference] {
        let mut settings = settings(mode);
        let opaque = renderer.still(&shot, &settings, [72, 32], 16).unwrap();
        settings.transparent = true;
        let capture = renderer.still(&shot, &settings, [72, 32], 16).unwrap();
        let (alpha, row) = (capture.alpha().unwrap(), 16 * 72);
        assert_eq!([0, 5, 30, 59, 70].map(|x| alpha[row + x]), [0.0, 0.25, 1.0, 0.5, 0.0]);
        assert_eq!(opaque.alpha(), None);
        let (with, without) = (colours(opaque.radiance()), colours(capture.radiance()));
        assert!((0..alpha.len()).all(|at| alpha[at] < 1.0 || with[at] == without[at]));
        assert!(without[row] == Vec3::ZERO && depths(&capture)[row] == 0.0);

        for name in ["a.png", "a.exr"] {
            capture.save(folder.path(name)).unwrap();
        }
        let [png, exr] =
            ["a.png", "a.exr"].map(|it| image::open(folder.path(it)).unwrap().to_rgba32f());
        // The edge has the wall's own colour in the PNG, and half of its light in the EXR.
        assert!(
            (png[(59, 16)][3] - 0.5).abs() < 0.01
                && (png[(59, 16)][0] - png[(58, 16)][0]).abs() < 0.03
        );
        assert_near(exr[(59, 16)][0], 0.5 * exr[(58, 16)][0], 0.1, "the edge");
    }
    // TAA keeps the matte too.
    let (mut view, mut settings) = (renderer.view([72, 32]).unwrap(), settings(Mode::Hybrid));
    settings.transparent = true;
    for _ in 0..16 {
        renderer.frame(&mut view, &shot, &settings, 1).unwrap();
    }
    let alpha = renderer.capture(&mut view).unwrap().alpha().unwrap()[16 * 72..].to_vec();
    assert!(alpha[30] == 1.0 && alpha[70] == 0.0 && (alpha[59] - 0.5).abs() < 0.15, "{alpha:?}");
}
