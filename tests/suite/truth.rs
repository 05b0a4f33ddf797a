//! The renderer against Blender Cycles and Embree, and on third-party scenes.

use lamplight::glam::Vec3;
use lamplight::{Aov, Backend, Capture, Mode, RendererOptions, Scene, flip};

use crate::support::pictures::{
    aov, colours, depths, flags, luminance, mean, share, window_luminance,
};
use crate::support::unoptimised::unoptimised;
use crate::support::{Lab, settings, shared};

const SIZE: [u32; 2] = [256, 192];

/// Each shot's name, and its picture.
fn render(lab: &Lab, mode: Mode, samples: u32) -> Vec<(String, Capture)> {
    render_with_bakes_of(lab, RendererOptions::default().bake_size, mode, samples)
}

fn render_with_bakes_of(lab: &Lab, size: u32, mode: Mode, samples: u32) -> Vec<(String, Capture)> {
    let scene = Scene::load(&shared("truth/scene.toml"), None).unwrap();
    let mut renderer = lab.renderer_with_bakes_of(&scene, size);
    let mut settings = settings(mode);
    settings.lamps_aov = true;
    assert_eq!(scene.shots().len(), 2);
    scene
        .shots()
        .iter()
        .map(|shot| (shot.name.clone(), renderer.still(shot, &settings, SIZE, samples).unwrap()))
        .collect()
}

fn truth(shot: &str, kind: &str) -> Vec<Vec3> {
    colours(&image::open(shared(&format!("truth/{shot}.{kind}.exr"))).unwrap().to_rgb32f())
}

/// The mean luminance of each block of 16 x 16 pixels.
fn blocks(picture: &[Vec3]) -> Vec<f32> {
    let [width, height] = SIZE.map(|side| side as usize);
    let block = |index: usize| {
        let corner = index / (width / 16) * 16 * width + index % (width / 16) * 16;
        luminance(mean((0..256).map(|member| picture[corner + member / 16 * width + member % 16])))
    };
    (0..width * height / 256).map(block).collect()
}

/// The worst channel's error in the mean, and each lit block's error, all relative.
fn errors_against_cycles(shot: &str, capture: &Capture) -> (f32, Vec<f32>) {
    let (ours, theirs) = (aov(capture, Aov::Lamps), truth(shot, "lamps"));
    let overall = (mean(ours.clone()) / mean(theirs.clone()) - 1.0).abs().max_element();
    let pairs = blocks(&ours).into_iter().zip(blocks(&theirs));
    (
        overall,
        pairs
            .filter(|&(_, theirs)| theirs > 0.0)
            .map(|(ours, theirs)| ours / theirs - 1.0)
            .collect(),
    )
}

fn mean_size(errors: &[f32]) -> f32 {
    errors.iter().map(|error| error.abs()).sum::<f32>() / errors.len() as f32
}

#[test]
#[ignore = "needs LAMPLIGHT_SHARED"]
fn every_back_end_finds_the_exact_depth_and_the_same_picture() {
    unoptimised(|| {
        let pictures = Backend::ALL
            .iter()
            .map(|&backend| render_with_bakes_of(&Lab::on(backend), 64, Mode::Traced, 1));
        let pictures: Vec<_> = pictures.collect();
        for (backend, captures) in Backend::ALL.iter().zip(&pictures) {
            for ((shot, ours), (_, first)) in captures.iter().zip(&pictures[0]) {
                let pairs = depths(ours).into_iter().zip(truth(shot, "depth"));
                let close = share(pairs.map(|(ours, exact)| (ours - exact.x).abs() <= 1e-3));
                let difference = flip(ours.display(), first.display()).unwrap().mean();
                println!("{shot} on {backend:?}: within 1 mm {close:.5}, FLIP {difference:.5}");
                assert!(close >= 0.995 && difference < 0.005);
            }
        }
    });
}

#[test]
#[ignore = "needs LAMPLIGHT_SHARED"]
fn traced_matches_cycles_without_leaks() {
    for (shot, capture) in render(&Lab::new(), Mode::Traced, 8) {
        let (overall, blocks) = errors_against_cycles(&shot, &capture);
        // A leak shows as a block far brighter than it should be.
        let brightest = blocks.iter().copied().fold(0.0, f32::max);
        println!(
            "{shot}: mean {overall:.4}, blocks {:.4}, most too bright {brightest:.4}",
            mean_size(&blocks)
        );
        assert!(overall <= 0.05 && mean_size(&blocks) <= 0.10 && brightest <= 0.25);
    }
}

#[test]
#[ignore = "needs LAMPLIGHT_SHARED"]
fn reference_matches_cycles() {
    for (shot, capture) in render(&Lab::new(), Mode::Reference, 16) {
        let (overall, blocks) = errors_against_cycles(&shot, &capture);
        println!("{shot}: mean {overall:.4}, blocks {:.4}", mean_size(&blocks));
        assert!(overall <= 0.02 && mean_size(&blocks) <= 0.05);
    }
}

#[test]
#[ignore = "needs LAMPLIGHT_SHARED"]
fn real_scenes_render_in_every_mode() {
    let lab = Lab::new();
    for name in
        ["truth/scene", "scenes/room-home-theater", "scenes/room-bathroom", "scenes/building-house"]
    {
        let scene = Scene::load(&shared(&format!("{name}.toml")), None).unwrap();
        // The house has many built-in rooms, which are small in its picture.
        let bake_size = match name {
            "truth/scene" => 256,
            "scenes/building-house" => 64,
            _ => crate::samples::ROOM_BAKE_SIZE,
        };
        let mut renderer = lab.renderer_with_bakes_of(&scene, bake_size);
        let mut draw =
            |mode| renderer.still(&scene.shots()[0], &settings(mode), [160, 120], 2).unwrap();
        let traced = draw(Mode::Traced);
        assert!(share(flags(&traced, Aov::Mask)) > 0.02, "{name} shows no windows");
        for &mode in Mode::ALL.iter().filter(|&&mode| mode != Mode::None) {
            let capture = draw(mode);
            assert!(
                colours(capture.radiance()).iter().all(|colour| colour.is_finite()),
                "{name} in {mode:?}"
            );
            let ratio = window_luminance(&capture) / window_luminance(&traced);
            assert!(
                (0.7..1.4).contains(&ratio),
                "{name} in {mode:?} is {ratio} times as bright as traced"
            );
        }
    }
}
