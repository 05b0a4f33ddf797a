//! `export`, drawn by other engines: three.js in Chromium, and wgpu.

use std::path::Path;
use std::process::Command;

use image::{Rgb, Rgb32FImage, RgbImage, Rgba, RgbaImage};
use lamplight::glam::Vec3;
use lamplight::{Aov, Capture, Mode, Renderer, Scene, flip};
use serde_json::Value;

use crate::support::model::{STUDY, block, furniture};
use crate::support::pictures::{colours, flags, luminance, mean, selected, share};
use crate::support::sight::building;
use crate::support::{
    Folder, Lab, bare_city_text, code_blocks, ended_with, guide_folder, settings,
};

const SIZE: [u32; 2] = [480, 300];
const BAKE_SIZE: u32 = 64;

fn helper(name: &str) -> String {
    format!("{}/tests/engines/{name}", env!("CARGO_MANIFEST_DIR"))
}

/// Runs one of the hosts in `tests/engines` on views that are each a folder, a shot, a time and a picture.
fn draw_in(host: &str, folder: &Folder, views: &[String]) {
    let python = std::env::var("LAMPLIGHT_TEST_PYTHON").expect("tools/test names a Python");
    let mut command = Command::new(python);
    command.current_dir(folder.path("")).arg(helper(host)).args(SIZE.map(|it| it.to_string()));
    ended_with(0, &command.args(views).output().unwrap());
}

/// Loads and exports `text`, and has the Khronos validator check the glTF.
fn exported(folder: &Folder, text: &str, output: &str) -> Scene {
    let scene = folder.scene(text);
    ended_with(
        0,
        &folder.run(&format!("export scene.toml -o {output} --bake-size {BAKE_SIZE} --validate")),
    );
    let modules = std::env::var("LAMPLIGHT_TEST_NODE_MODULES").expect("tools/test names them");
    let mut validator = Command::new("node");
    validator.env("NODE_PATH", modules).arg(helper("validate.cjs"));
    let verdict = validator.arg(folder.path(output).join("scene.glb")).output().unwrap();
    assert!(verdict.status.success(), "{verdict:?}");
    scene
}

/// The file's ending gives its language.
fn compile_fragment_shader(file: &Path) {
    let mut glslc = Command::new("glslc");
    glslc.args(["-fshader-stage=frag", "-o-", concat!("-I", env!("CARGO_MANIFEST_DIR"), "/glsl")]);
    ended_with(0, &glslc.arg(file).output().unwrap());
}

fn guide_scene() -> String {
    code_blocks(include_str!("../../docs/guide.md"), "toml")[..5]
        .concat()
        .replace("version = 1", "")
}

/// As `--mode parallax --without reflections` draws it.
fn own(renderer: &mut Renderer, scene: &Scene, (shot, hour): (&str, u8), samples: u32) -> Capture {
    let (mut shot, mut settings) = (scene.shot(shot).unwrap().clone(), settings(Mode::Parallax));
    (shot.hour, settings.reflections) = (hour.into(), false);
    renderer.still(&shot, &settings, SIZE, samples).unwrap()
}

fn window_flip(own: &Capture, ours: &RgbImage, theirs: &RgbImage) -> f64 {
    let mask = flags(own, Aov::Mask);
    assert!(share(mask.iter().copied()) > 0.02);
    flip(ours, theirs).unwrap().mean_where(&own.aov(Aov::Mask).unwrap()).unwrap().unwrap()
}

const VIEWS: [(&str, u8); 4] = [("front", 12), ("front", 21), ("window", 12), ("window", 21)];

#[test]
fn the_exported_page_shows_the_guides_house_as_lamplight_does() {
    let (lab, folder) = (Lab::new(), guide_folder());
    let scene = exported(&folder, &guide_scene(), "house");
    draw_in(
        "page.py",
        &folder,
        &VIEWS.map(|(shot, hour)| format!("house,{shot},{hour}:00,{shot}{hour}.png")),
    );
    let mut renderer = lab.renderer_with_bakes_of(&scene, BAKE_SIZE);
    for view @ (shot, hour) in VIEWS {
        let page = image::open(folder.path(&format!("{shot}{hour}.png"))).unwrap().to_rgb8();
        let own = own(&mut renderer, &scene, view, 4);
        let error = window_flip(&own, own.display(), &page);
        println!("three.js, {shot} at {hour}:00: window FLIP {error:.3}");
        assert!(error < 0.05);
    }
}

/// A block with a printed blind and a frame of its own, and a city, under a sky from a picture.
fn dressed_scene(folder: &Folder) -> String {
    furniture().save(&folder.path("furniture.gltf"));
    let stripes = |x: u32, y: u32| {
        Rgba([200, if x < 20 { 30 } else { 180 }, 40, if y < 30 { 255 } else { 0 }])
    };
    RgbaImage::from_fn(64, 64, stripes).save(folder.path("blind.png")).unwrap();
    let sky = |x: u32, y: u32| {
        Rgb([1.0, 1.0 + x as f32 / 32.0, if (x, y) == (48, 9) { 900.0 } else { 2.0 }])
    };
    Rgb32FImage::from_fn(64, 32, sky).save(folder.path("sky.exr")).unwrap();
    let block = building(folder, "block", &block());
    format!(
        "{}{STUDY}{block}rooms = ['study']\nposition = [0, 30, 0]\nscale = [-1, 1, 1]\nframe = 'sash'
        window = [{{ near = [0, 2, 0], applies = 'floor', mirror = true, curtains = {{ texture = 'blind.png' }} }}]
        [sky]\nhdri = 'sky.exr'\nyaw = 20
        [[shot]]\nname = 'block'\neye = [3, 33, 11]\ntarget = [0, 33, 0]",
        bare_city_text([1, 1])
    )
}

#[test]
fn the_wgsl_draws_the_same_windows_and_the_hlsl_compiles() {
    let (lab, folder) = (Lab::new(), guide_folder());
    let house = exported(&folder, &guide_scene(), "house");
    let dressed = exported(&folder, &dressed_scene(&folder), "dressed");
    let cases =
        [("house", &house, &VIEWS[..]), ("dressed", &dressed, &[("block", 12), ("block", 21)])];
    let views = cases.iter().flat_map(|&(name, _, views)| {
        views.iter().map(move |(shot, hour)| format!("{name},{shot},{hour}:00,{shot}{hour}.exr"))
    });
    draw_in("wgsl.py", &folder, &Vec::from_iter(views));
    for (_, scene, views) in cases {
        let mut renderer = lab.renderer_with_bakes_of(scene, BAKE_SIZE);
        for &view @ (shot, hour) in views {
            let own = own(&mut renderer, scene, view, 1);
            let drawn = image::open(folder.path(&format!("{shot}{hour}.exr"))).unwrap().to_rgb32f();
            let (mask, ours, mut theirs) =
                (flags(&own, Aov::Mask), colours(own.radiance()), colours(&drawn));
            // The host draws no walls, so all but the glass is Lamplight's own.
            (0..mask.len()).filter(|&at| !mask[at]).for_each(|at| theirs[at] = ours[at]);
            let [level, their_level] =
                [&ours, &theirs].map(|it| luminance(mean(selected(it.clone(), &mask))));
            let shown = |picture: &[Vec3]| {
                RgbImage::from_fn(SIZE[0], SIZE[1], |x, y| {
                    let colour = picture[(y * SIZE[0] + x) as usize] * 0.3 / level;
                    Rgb(((colour / (colour + 1.0)).powf(1.0 / 2.2) * 255.0).as_u8vec3().to_array())
                })
            };
            let error = window_flip(&own, &shown(&ours), &shown(&theirs));
            println!(
                "wgpu, {shot} at {hour}:00: window FLIP {error:.3}, luminance {:.3}",
                their_level / level
            );
            assert!(error < 0.05 && (their_level / level - 1.0).abs() < 0.05);
        }
    }

    compile_fragment_shader(&folder.path("house/window.hlsl"));

    let model =
        gltf::Glb::from_reader(std::fs::File::open(folder.path("dressed/scene.glb")).unwrap())
            .unwrap();
    let model: Value = serde_json::from_slice(&model.json).unwrap();
    let nodes = model["nodes"].as_array().unwrap().iter();
    let windows = Vec::from_iter(
        nodes.filter_map(|node| node["extras"]["lamplight"]["windows"].as_array()).flatten(),
    );
    assert_eq!(windows.len(), dressed.window_count());
    let printed = Vec::from_iter(windows.iter().filter(|window| window["curtains"] == "texture"));
    assert_eq!(printed.len(), 3);
    for window in printed {
        let room = &window["room"];
        assert!(
            window["frame"] == "sash" && room["name"] == "study" && room["mirrored"] == true,
            "{window}"
        );
        assert!(
            (room["position"][1].as_f64().unwrap() - 30.0).abs() < 0.01
                && room["hours"][1].as_f64() > Some(2.0)
        );
    }
}

#[test]
fn an_export_past_the_limit_or_over_a_strangers_file_is_refused_before_any_work() {
    let folder = Folder::new();
    folder.scene(&bare_city_text([7, 6]));
    let messages = ended_with(1, &folder.run("export scene.toml -o out"));
    assert!(messages.contains("42 blocks, and an export may have 36"), "{messages}");
    folder.scene("[[room]]\nname = 'bare'\nsize = [3, 3, 3]");
    std::fs::write(folder.path("index.html"), "mine").unwrap();
    let messages = ended_with(1, &folder.run("export scene.toml -o ."));
    assert!(messages.contains("index.html") && !messages.contains("baking"), "{messages}");
    assert_eq!(folder.names_in(""), ["index.html", "scene.toml"]);
}

#[test]
fn every_shader_in_the_manual_compiles() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let pages = std::fs::read_dir(root.join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let (folder, mut count) = (Folder::new(), 0);
    for page in pages.filter(|it| it.is_file()).chain([root.join("README.md")]) {
        let text = std::fs::read_to_string(&page).unwrap();
        assert!(
            !text.contains("```wgsl") && !text.contains("```hlsl"),
            "only GLSL is compiled here"
        );
        for source in code_blocks(&text, "glsl") {
            let file = folder.path(&format!("{}.glsl", page.file_stem().unwrap().display()));
            std::fs::write(&file, source).unwrap();
            compile_fragment_shader(&file);
            count += 1;
        }
    }
    assert!(count > 0);
}
