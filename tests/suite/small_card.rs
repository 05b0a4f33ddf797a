//! Fitting a GPU, and a disk, of limited size.

use image::{Rgb, RgbImage};
use lamplight::{Mode, flip};
use serde_json::json;

use crate::support::faults::with_faults;
use crate::support::model::{Model, STUDY, block, furniture, paint};
use crate::support::pictures::{assert_near, colours, luminance, mean, share};
use crate::support::sight::{building, coarse_renderer};
use crate::support::{Folder, Lab, ended_with, settings, shot};

fn house(folder: &Folder) -> String {
    furniture().save(&folder.path("furniture.gltf"));
    format!("{STUDY}{}", building(folder, "block", &block()))
}

#[test]
fn a_view_takes_no_more_for_each_pixel_than_is_reckoned() {
    let (lab, folder) = (Lab::new(), Folder::new());
    let mut renderer = coarse_renderer(&lab, &folder.scene(&house(&folder)));
    let sky = shot([0.0, 2.0, 9.0], [0.0, 90.0, 30.0], 30.0, 12.0);
    for samples in [1, 2] {
        // Smaller views than these have a ray buffer of a fixed size.
        let [small, large] = [768, 1280].map(|height| {
            let mut view = renderer.view([1024, height]).unwrap();
            renderer.frame(&mut view, &sky, &settings(Mode::Hybrid), samples).unwrap();
            lab.device().allocated_bytes()
        });
        let bytes = (large - small) as f64 / (1024.0 * 512.0);
        println!("a view with {samples} samples takes {bytes:.1} bytes a pixel");
        assert!(bytes < 90.5);
    }
}

#[test]
fn a_picture_does_not_depend_on_the_bands_in_which_its_outdoor_rays_are_traced() {
    let (lab, folder) = (Lab::new(), Folder::new());
    let lamp = "light = [{ position = [3, 4, 6], candela = 500 }]\n[ground]\n";
    let mut renderer = coarse_renderer(&lab, &folder.scene(&(house(&folder) + lamp)));
    let (mut shot, settings) =
        (shot([-5.0, 1.7, 12.0], [0.0, 1.0, 0.0], 50.0, 20.0), settings(Mode::Hybrid));
    shot.wet = 1.0;
    // A frame of one sample leaves a larger ray buffer, which later frames fill with fewer bands.
    let [narrow, wide] = [None, Some(1)].map(|first| {
        let mut view = renderer.view([480, 1200]).unwrap();
        for samples in first.into_iter().chain([2]) {
            view.drop_history();
            renderer.frame(&mut view, &shot, &settings, samples).unwrap();
        }
        let bytes = lab.device().allocated_bytes();
        (bytes, renderer.capture(&mut view).unwrap().radiance().clone())
    });
    assert!(narrow.0 < wide.0 && narrow.1 == wide.1);
}

#[test]
fn a_still_that_passes_the_budget_is_the_same_picture_in_tiles() {
    let folder = Folder::new();
    let camera = "[[shot]]\neye = [-7, 2, 12]\ntarget = [0, 3, 0]\nshift = [0.1, 0.05]\nroll = 5\ntime = '19:00'";
    let scene = house(&folder);
    for (lens, options) in
        [("fov = 50", "--aov depth,lamps"), ("ortho = 12", "--aov depth --transparent")]
    {
        folder.scene(&format!("{scene}{camera}\nname = 's'\n{lens}"));
        let [whole, tiled] = ["budget=2048", "budget=2048 taken=1900"].map(|faults| {
            let mut command = folder.command();
            let arguments =
                "render scene.toml -o a.png --size 301x170 --samples 4 --bake-size 64 --validate";
            command.args(arguments.split(' ').chain(options.split(' ')));
            let messages = ended_with(0, &with_faults(&mut command, faults).output().unwrap());
            assert_eq!(messages.contains("drawing tiles"), faults.contains("taken"), "{messages}");
            let open = |name| image::open(folder.path(name));
            (open("a.png").unwrap(), open("a.depth.exr").unwrap(), open("a.lamps.exr").unwrap())
        });
        let depths = [&whole.1, &tiled.1].map(|it| colours(&it.to_rgb32f()));
        let is_same = depths[0].iter().zip(&depths[1]).map(|(a, b)| a.abs_diff_eq(*b, 1e-3 * a.x));
        assert!(share(is_same) > 0.998, "{lens}");
        let lamps = [&whole.2, &tiled.2].map(|it| luminance(mean(colours(&it.to_rgb32f()))));
        assert_near(lamps[1], lamps[0], 0.001, "the lamps AOV");
        let alphas = [&whole.0, &tiled.0].map(|it| it.to_rgba8());
        assert!(
            share(alphas[0].pixels().zip(alphas[1].pixels()).map(|(a, b)| a[3] == b[3])) > 0.998
        );
        // The two differ in their noise.
        let error = flip(&whole.0.to_rgb8(), &tiled.0.to_rgb8()).unwrap().mean();
        println!("tiles with {lens}: FLIP {error:.4}");
        assert!(error < 0.02);
    }
}

#[test]
fn a_large_texture_takes_a_quarter_of_its_memory_and_looks_the_same() {
    const SIZE: [u32; 2] = [1022, 766];
    let folder = Folder::new();
    let texel = |x: u32, y: u32| {
        Rgb([
            (x / 4) as u8,
            (y / 3) as u8,
            if (x / 50 + y / 70).is_multiple_of(2) { 40 } else { 220 },
        ])
    };
    RgbImage::from_fn(SIZE[0], SIZE[1], texel).save(folder.path("poster.png")).unwrap();
    let mut material = paint("poster", [1.0; 3]);
    material["pbrMetallicRoughness"]["baseColorTexture"] = json!({ "index": 0 });
    let poster = Model::default().sheet(material, [-2.0, 2.0], [0.0, 3.0], 0.1);
    let poster = poster.mapped(|at| [at.x / 4.0 + 0.5, at.y / 3.0]).with_picture("poster.png");
    let scene = folder
        .scene(&(house(&folder) + &crate::support::sight::scenery(&folder, "poster", &poster)));
    let draw = |is_compressed| {
        let lab = Lab::with(|options| {
            (options.block_textures, options.cache) =
                (Some(is_compressed), Some(folder.path("cache")));
        });
        let mut renderer = lab.renderer(&scene);
        let (bytes, shot) =
            (lab.device().allocated_bytes(), shot([0.0, 1.5, 3.0], [0.0, 1.5, 0.0], 40.0, 12.0));
        (
            bytes,
            renderer.still(&shot, &settings(Mode::None), [160, 120], 1).unwrap().display().clone(),
        )
    };
    let (plain, compressed) = (draw(false), draw(true));
    // Mip levels add a third.
    assert_near(
        (plain.0 - compressed.0) as f32,
        (SIZE[0] * SIZE[1] * 3) as f32 * 4.0 / 3.0,
        0.1,
        "bytes saved",
    );
    let steps =
        Vec::from_iter(plain.1.iter().zip(&*compressed.1).map(|(a, b)| f64::from(a.abs_diff(*b))));
    let mean_step = steps.iter().sum::<f64>() / steps.len() as f64;
    println!("BC7 changes a channel by {mean_step:.2} of 255");
    assert!(mean_step > 0.0 && mean_step < 1.0 && share(steps.iter().map(|&it| it <= 4.0)) > 0.99);
    assert_eq!(folder.names_in("cache").iter().filter(|name| name.ends_with(".bc7")).count(), 1);
}

#[test]
fn the_cache_stays_within_its_limit_and_a_wrong_limit_is_named() {
    let folder = Folder::new();
    folder.scene(&house(&folder));
    let old = folder.path(&format!("cache/{}.bake", "0".repeat(32)));
    std::fs::create_dir(folder.path("cache")).unwrap();
    std::fs::write(&old, vec![0; 2 << 20]).unwrap();
    let render = |status, limit| {
        let mut command = folder.command();
        command.args("render scene.toml -o a.png --mode none --size 8x8 --samples 1".split(' '));
        command.env("LAMPLIGHT_CACHE", folder.path("cache")).env("LAMPLIGHT_CACHE_MIB", limit);
        ended_with(status, &command.output().unwrap())
    };
    assert!(
        render(1, "4 GB").contains("LAMPLIGHT_CACHE_MIB must be a whole number") && old.exists()
    );
    render(0, "1");
    assert!(!old.exists());
}
