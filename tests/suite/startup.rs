//! Starting on systems that lack something, and ending on devices that fail.

use std::fs;
use std::process::Command;

use crate::support::faults::{latest, with_faults};
use crate::support::model::{STUDY, furniture};
use crate::support::unoptimised::UNOPTIMISED;
use crate::support::{Folder, ended_with};

const RENDER: &str = "render scene.toml -o a.png --size 16x12 --samples 1 --bake-size 32";
const SCENE_FILES: [&str; 3] = ["furniture.bin", "furniture.gltf", "scene.toml"];

fn study() -> Folder {
    let folder = Folder::new();
    furniture().save(&folder.path("furniture.gltf"));
    folder.scene(STUDY);
    folder
}

fn command(folder: &Folder, arguments: &str) -> Command {
    let mut command = folder.command();
    command.args(arguments.split(' '));
    command
}

/// Returns the messages.
#[track_caller]
fn ends_with(status: i32, command: &mut Command) -> String {
    ended_with(status, &command.output().unwrap())
}

#[test]
fn without_a_loader_or_a_driver_one_line_says_what_to_install() {
    let (folder, system) = (study(), Folder::new());
    // This is found before the system's loader, and cannot be opened.
    fs::write(system.path("libvulkan.so.1"), "").unwrap();
    let cases = [
        ("LD_LIBRARY_PATH", system.path(""), "libvulkan1"),
        ("VK_DRIVER_FILES", system.path("none.json"), "mesa-vulkan-drivers"),
    ];
    for (variable, value, package) in cases {
        let run = |status, arguments| {
            let mut command = command(&folder, arguments);
            ends_with(status, command.env("VK_ICD_FILENAMES", &value).env(variable, &value))
        };
        for messages in [run(1, "devices"), run(1, RENDER)] {
            let is_advice = messages.contains("install") && messages.contains(package);
            assert!(is_advice && messages.lines().count() == 1, "{messages}");
        }
        run(0, "--help");
        run(0, "inspect scene.toml");
    }
}

#[test]
fn a_missing_validation_layer_fails_only_those_who_ask_for_it() {
    let folder = study();
    let without_layer = |status, more: &[&str]| {
        let mut command = command(&folder, RENDER);
        command.env("VK_LAYER_PATH", folder.path("")).env_remove("VK_ADD_LAYER_PATH");
        ends_with(status, command.args(more))
    };
    without_layer(0, &["--mode", "none"]);
    assert!(without_layer(1, &["--validate"]).contains("not installed"));
}

#[test]
fn a_limit_that_is_too_low_is_named_with_a_remedy() {
    let folder = study();
    let listed = |most: u32| {
        let output =
            with_faults(&mut command(&folder, "devices --json"), &format!("descriptors={most}"))
                .output();
        serde_json::from_slice::<serde_json::Value>(&output.unwrap().stdout).unwrap()[0]["lacks"]
            .clone()
    };
    assert_eq!(listed(9216), serde_json::json!([]));
    assert_eq!(listed(9215).as_array().unwrap().len(), 1);
    let messages = ends_with(1, with_faults(&mut command(&folder, RENDER), "descriptors=9215"));
    assert!(messages.contains("descriptors_in_all_pools; install its newest driver"), "{messages}");
}

#[test]
fn on_a_gpu_no_pipeline_is_compiled_after_the_first_frames_not_even_at_sunset() {
    let folder = study();
    let shots = ["12:00", "23:00"].map(|time| {
        format!(
            "[[shot]]\nname = '{time}'\neye = [0, 1.5, 9]\ntarget = [0, 1.5, 0]\ntime = '{time}'\n"
        )
    });
    folder.scene(&format!(
        "{STUDY}{}[[path]]\nname = 'p'\nshots = ['12:00', '23:00']\nseconds = 1",
        shots.concat()
    ));
    let mut command = command(
        &folder,
        "render scene.toml -o out --path p --frames 12 --size 16x12 --bake-size 32",
    );
    let messages = ends_with(0, with_faults(&mut command, "discrete=1 log=pipeline log=timing"));
    // A frame's times are read while the next but one is recorded.
    let (_, later) = messages.rsplit_once("driver: pipeline ").unwrap();
    assert!(later.matches("driver: timing").count() >= 10, "{messages}");
}

#[test]
fn scratch_space_is_aligned_as_the_driver_asks() {
    // The street's many meshes are built together, and share one scratch buffer.
    let folder = Folder::new();
    let arguments = "render street -o a.png --mode none --size 8x8 --samples 1 --validate";
    let mut command = command(&folder, arguments);
    let messages = ends_with(0, with_faults(&mut command, "scratch=256"));
    assert!(messages.contains("driver: scratch"), "{messages}");
}

#[test]
fn long_work_comes_in_pieces_that_a_watchdog_allows() {
    let folder = study();
    for work in [
        "--mode reference --size 1024x600 --eye 0,9,9 --target 0,90,99",
        "--mode parallax --size 8x8",
    ] {
        let render = |status, most_rays: u32| {
            let arguments = format!("render scene.toml -o a.png --samples 1 {work}");
            let mut command = command(&folder, &arguments);
            command.args(["--backend", "ray-pipeline"]).env("LAMPLIGHT_CACHE", folder.path("cold"));
            command.envs([UNOPTIMISED]);
            ends_with(status, with_faults(&mut command, &format!("watchdog={most_rays}")))
        };
        assert!(render(1, 1 << 10).contains("driver: watchdog"));
        render(0, 1 << 19);
    }
}

#[test]
fn a_lost_device_or_a_full_memory_ends_with_a_message_and_no_file() {
    let folder = study();
    let render = |status, faults: &str| {
        let (mut command, cache) = (command(&folder, RENDER), Folder::new());
        command.env("LAMPLIGHT_CACHE", cache.path(""));
        let messages = ends_with(status, with_faults(&mut command, faults));
        let is_whole = |name: &String| name.ends_with(".bake") || name.ends_with(".pipelines");
        assert!(cache.names_in("").iter().all(is_whole));
        messages
    };
    let sound = render(0, "log=submission log=allocation");
    fs::remove_file(folder.path("a.png")).unwrap();
    for (fault, event, cause) in [("lost", "submission", "lost"), ("full", "allocation", "memory")]
    {
        let last = latest(&sound, event).unwrap()[0];
        for call in [1, last.div_ceil(2), last] {
            let messages = render(1, &format!("{fault}={call}"));
            let ending = messages.lines().last().unwrap();
            assert!(ending.starts_with("error: ") && ending.contains(cause), "{messages}");
            assert!(!messages.contains("panicked"), "{messages}");
            assert_eq!(folder.names_in(""), SCENE_FILES);
        }
    }
}

#[test]
fn the_driver_gets_its_pipelines_back_unless_their_file_is_damaged() {
    let (folder, cache) = (study(), Folder::new());
    let given_bytes = |cache_folder| {
        let mut command = command(&folder, RENDER);
        command.args(["--mode", "none", "--validate"]).env("LAMPLIGHT_CACHE", cache_folder);
        let messages = ends_with(0, with_faults(&mut command, "log=pipeline-cache"));
        latest(&messages, "pipeline-cache").unwrap()[1]
    };
    assert_eq!(given_bytes(cache.path("")), 0);
    assert!(given_bytes(cache.path("")) > 0);

    let [name] = &cache.names_in("")[..] else { panic!("there must be one file") };
    let intact = fs::read(cache.path(name)).unwrap();
    let mut flipped = intact.clone();
    *flipped.last_mut().unwrap() ^= 1;
    for damaged in [&flipped[..], &intact[..30]] {
        fs::write(cache.path(name), damaged).unwrap();
        assert_eq!(given_bytes(cache.path("")), 0);
        assert_eq!(fs::read(cache.path(name)).unwrap(), intact);
    }
    // A cache that cannot be written costs only time.
    assert_eq!(given_bytes(folder.path("scene.toml/cache")), 0);
}
