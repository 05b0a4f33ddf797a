//! `docs/guide.md`, followed as it is written.

use std::fs;

use lamplight::{Aov, Mode};

use crate::support::pictures::{flags, share, window_luminance};
use crate::support::{Folder, Lab, settings};

#[test]
fn each_step_of_the_guide_gives_a_scene_with_lit_rooms() {
    let (lab, folder) = (Lab::new(), Folder::new());
    for model in ["study.glb", "house.glb", "armchair.glb"] {
        let original = format!("{}/examples/guide/{model}", env!("CARGO_MANIFEST_DIR"));
        fs::copy(original, folder.path(model)).unwrap();
    }
    let guide = include_str!("../../docs/guide.md").replace('\r', "");
    let blocks = guide.split("```toml\n").skip(1);
    let steps: Vec<&str> = blocks.map(|block| block.split_once("```").unwrap().0).collect();
    assert_eq!(folder.run("inspect study.glb --snippet").stdout, steps[0].as_bytes());

    for (step, rooms) in [1, 17, 17, 17, 17].into_iter().enumerate() {
        let scene = folder.scene(&steps[..=step].concat().replace("version = 1", ""));
        assert_eq!(scene.room_count(), rooms);
        let mut renderer = lab.renderer_with_bakes_of(&scene, 32);
        let capture =
            renderer.still(&scene.shots()[0], &settings(Mode::Hybrid), [96, 64], 1).unwrap();
        let (glass, luminance) = (share(flags(&capture, Aov::Mask)), window_luminance(&capture));
        assert!(
            glass > 0.02 && luminance > 3.0,
            "step {step}: {glass} is glass, of {luminance} cd/m²"
        );
    }
}
