//! Choosing a back end, and their agreement, on drivers that really lack the other ones.

use std::process::Output;

use lamplight::flip;

use crate::support::faults::with_faults;
use crate::support::model::{STUDY, block, furniture};
use crate::support::unoptimised::UNOPTIMISED;
use crate::support::{Folder, ended_with};

const NO_RAY_QUERIES: &str = "hide=ray_query";
const NO_RAY_TRACING: &str = "hide=_ray_ hide=acceleration_structure hide=deferred_host";

/// Two blocks in low sun, one of which shades the other, with rooms both near and far.
const STREET: &str = "
[[building]]\nmodel = 'block.gltf'\nglass = ['glass']\ncurtains = 'none'\noccupancy = 1
[[building]]\nmodel = 'block.gltf'\nglass = ['glass']\nposition = [12, 0, 7]\nyaw = -70
[[shot]]\nname = 'evening'\neye = [-6, 2, 4]\ntarget = [0, 2, 0]\ntime = '18:30'\nsun = [50, 20]";

fn run(folder: &Folder, faults: &str, arguments: &str) -> Output {
    with_faults(folder.command().args(arguments.split(' ')), faults).output().unwrap()
}

#[test]
fn each_back_end_bakes_and_draws_the_same_pictures() {
    let folder = Folder::new();
    furniture().save(&folder.path("furniture.gltf"));
    block().save(&folder.path("block.gltf"));
    folder.scene(&format!("{STUDY}{STREET}"));
    let drivers =
        [("", "ray-query"), (NO_RAY_TRACING, "compute"), (NO_RAY_QUERIES, "ray-pipeline")];
    // The path tracer takes a minute to compile as a ray pipeline, and calls the same `trace`.
    for (mode, drivers) in [("hybrid", &drivers[..]), ("reference", &drivers[..2])] {
        let draw = |&(faults, backend): &(&str, &str)| {
            let mut command = folder.command();
            command.args(["render", "scene.toml", "-o", "a.png", "--mode", mode, "--validate"]);
            command.args("--size 128x72 --samples 2 --bake-size 32 --traced-above 16".split(' '));
            command.args((backend == "ray-pipeline").then_some("--backend=ray-pipeline"));
            command.env("LAMPLIGHT_CACHE", folder.path("cold")).envs([UNOPTIMISED]);
            let messages = ended_with(0, &with_faults(&mut command, faults).output().unwrap());
            assert!(messages.contains(&format!(", {backend} back end")), "{messages}");
            assert_eq!(messages.contains("baking rooms"), mode == "hybrid", "{messages}");
            image::open(folder.path("a.png")).unwrap().to_rgb8()
        };
        let pictures: Vec<_> = drivers.iter().map(draw).collect();
        assert!(pictures[0].pixels().filter(|pixel| pixel[1] > 30).count() > 128 * 72 / 2);
        for (picture, (_, backend)) in pictures.iter().zip(drivers).skip(1) {
            let difference = flip(picture, &pictures[0]).unwrap().mean();
            println!("{mode} on {backend}: FLIP {difference:.5} against ray-query");
            assert!(difference < 0.005);
        }
    }
}

#[test]
fn a_named_back_end_that_is_missing_is_an_error() {
    let folder = Folder::new();
    let listed = run(&folder, NO_RAY_TRACING, "devices --json").stdout;
    let listed: serde_json::Value = serde_json::from_slice(&listed).unwrap();
    assert_eq!(listed[0]["backends"], serde_json::json!(["compute"]));

    // The first is the one that `auto` takes.
    let listed = run(&folder, NO_RAY_QUERIES, "devices --json").stdout;
    let listed: serde_json::Value = serde_json::from_slice(&listed).unwrap();
    assert_eq!(listed[0]["backends"], serde_json::json!(["compute", "ray-pipeline"]));

    folder.scene("[[room]]\nname = 'bare'\nsize = [3, 3, 3]");
    let output = run(&folder, NO_RAY_QUERIES, "render scene.toml -o a.png --backend ray-query");
    let messages = ended_with(1, &output);
    let expected = "cannot run the ray-query back end, only compute and ray-pipeline";
    assert!(messages.contains(expected), "{messages}");
    assert_eq!(folder.names_in(""), ["scene.toml"]);
}
