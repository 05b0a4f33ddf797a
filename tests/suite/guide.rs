//! `docs/guide.md`, followed as it is written.

use lamplight::{Aov, Mode};

use crate::support::pictures::{flags, share, window_luminance};
use crate::support::{Lab, code_blocks, guide_folder, settings};

#[test]
fn each_step_of_the_guide_gives_a_scene_with_lit_rooms() {
    let (lab, folder) = (Lab::new(), guide_folder());
    let steps = code_blocks(include_str!("../../docs/guide.md"), "toml");
    assert_eq!(folder.run("inspect study.glb --snippet").stdout, steps[0].as_bytes());

    for (step, rooms) in (0..steps.len()).map(|step| (step, if step == 0 { 1 } else { 17 })) {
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
