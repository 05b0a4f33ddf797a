//! Animated models as rooms' items.

use std::f32::consts::FRAC_1_SQRT_2;

use anyhow::Result;
use serde_json::json;

use super::*;
use crate::import::gltf::tests::Draft;
use crate::import::source::Source;
use crate::scene::Scene;
use crate::scene::file::SceneFile;

/// The model stands 2 m into the room, at twice its size.
fn room_with(draft: &Draft) -> Result<Scene> {
    let folder = tempfile::tempdir()?;
    draft.save(&folder.path().join("toy.glb"));
    let text = "version = 1\n[[room]]\nname = 'room'\nsize = [4, 3, 4]\n\
        item = [{ model = 'toy.glb', position = [0, 0, -2], scale = 2 }]";
    Scene::expand(&SceneFile::parse(text, &Source::disk(folder.path().join("scene.toml")))?)
}

fn blocks(count: usize) -> Draft {
    let mut draft = Draft::new();
    for _ in 0..count {
        draft.cuboid("block", [0.4, 0.4, -0.1], [0.6, 0.6, 0.1], json!({}));
    }
    draft
}

fn animate(draft: &mut Draft, node: usize, path: &str, kind: &str, times: &[f32], values: &[f32]) {
    let input = draft.floats(times, 1);
    let output = draft.floats(values, if path == "rotation" { 4 } else { 3 });
    let sampler = json!({ "input": input, "output": output, "interpolation": kind });
    let channel = json!({ "sampler": 0, "target": { "node": node, "path": path } });
    draft.push("animations", json!({ "samplers": [sampler], "channels": [channel] }));
}

/// Where the middle of the first mover's block is, in room space. It rests at (1, 1, -2).
#[track_caller]
fn assert_at(scene: &Scene, seconds: f32, expected: [f32; 3]) {
    let motion = &scene.world.room_kinds[0].movers[0].motion;
    let index = (seconds / motion.seconds * motion.rest_from_posed.len() as f32).round();
    let posed_from_rest = motion.rest_from_posed[index as usize].unwrap().inverse();
    let found = posed_from_rest.transform_point3(Vec3::new(1.0, 1.0, -2.0));
    assert!(found.abs_diff_eq(expected.into(), 1e-3), "{found} at {seconds} s");
}

const QUARTER_TURN: [f32; 8] = [0.0, 0.0, 0.0, 1.0, 0.0, FRAC_1_SQRT_2, 0.0, FRAC_1_SQRT_2];
const RISE: [f32; 6] = [0.0, 0.0, 0.0, 0.0, 0.5, 0.0];

#[test]
fn each_interpolation_gives_the_pose_that_gltf_defines() {
    // Rises by 0.5 in two seconds, leaving at a slope of 1 and arriving level.
    let spline = [[0.0; 3], [0.0; 3], [0.0, 1.0, 0.0], [0.0; 3], [0.0, 0.5, 0.0], [0.0; 3]];
    let (sine, cosine) = 22.5_f32.to_radians().sin_cos();
    let cases: [(_, _, &[f32], _); 5] = [
        ("translation", "LINEAR", &RISE, [1.0, 1.25, -2.0]),
        ("translation", "STEP", &RISE, [1.0, 1.0, -2.0]),
        ("translation", "CUBICSPLINE", spline.as_flattened(), [1.0, 1.718_75, -2.0]),
        ("rotation", "LINEAR", &QUARTER_TURN, [cosine, 1.0, -2.0 - sine]),
        ("scale", "LINEAR", &[1.0, 1.0, 1.0, 0.2, 1.0, 1.0], [0.8, 1.0, -2.0]),
    ];
    for (path, kind, values, expected) in cases {
        let mut draft = blocks(1);
        animate(&mut draft, 0, path, kind, &[0.0, 2.0], values);
        assert_at(&room_with(&draft).unwrap(), 0.5, expected);
    }
}

#[test]
fn a_child_moves_with_its_parent_and_both_loop() {
    let mut draft = blocks(1);
    let parent = draft.push("nodes", json!({ "children": [0] }));
    animate(&mut draft, parent, "rotation", "LINEAR", &[0.0, 3.0], &QUARTER_TURN);
    animate(&mut draft, 0, "translation", "LINEAR", &[0.0, 2.0], &RISE);
    let scene = room_with(&draft).unwrap();
    assert_eq!(scene.world.room_kinds[0].movers[0].motion.seconds, 6.0);
    assert_at(&scene, 4.5, [FRAC_1_SQRT_2, 1.25, -2.0 - FRAC_1_SQRT_2]);
}

#[test]
fn movers_past_the_limit_stay_in_the_room_with_a_warning() {
    let mut draft = blocks(MOST_MOVERS + 2);
    let triangles = |scene: &Scene| scene.world.room_kinds[0].mesh.triangles.len();
    let still = room_with(&draft).unwrap();
    for node in 0..MOST_MOVERS + 2 {
        animate(&mut draft, node, "translation", "LINEAR", &[0.0, 1.0], &RISE);
    }
    let scene = room_with(&draft).unwrap();
    assert_eq!(scene.world.room_kinds[0].movers.len(), MOST_MOVERS);
    assert_eq!(triangles(&scene), triangles(&still));
    assert!(scene.warnings.join("\n").contains("the other 2 stay still"));
}

#[test]
fn a_track_that_goes_nowhere_makes_no_mover() {
    let mut draft = blocks(1);
    animate(&mut draft, 0, "translation", "LINEAR", &[0.0, 1.0], &[0.0; 6]);
    assert!(room_with(&draft).unwrap().world.room_kinds[0].movers.is_empty());
}

#[test]
fn a_faulty_animation_is_an_error_that_names_the_fault() {
    let cases: [(_, _, &[f32], &[f32], _); 5] = [
        (0, "LINEAR", &[1.0, 0.0], &RISE, "out of order"),
        (0, "LINEAR", &[0.0, 1.0, 2.0], &RISE, "2 values for 3 keys"),
        (0, "LINEAR", &[0.0], &[0.0, f32::NAN, 0.0], "NaN"),
        (0, "BOUNCY", &[0.0, 1.0], &RISE, "`BOUNCY`"),
        (7, "LINEAR", &[0.0, 1.0], &RISE, "node 7"),
    ];
    for (node, kind, times, values, fault) in cases {
        let mut draft = blocks(1);
        animate(&mut draft, node, "translation", kind, times, values);
        let message = format!("{:#}", room_with(&draft).err().unwrap());
        assert!(message.contains("animation 0") && message.contains(fault), "{message}");
    }
}
