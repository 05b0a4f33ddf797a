//! `render` and `devices`, and the bake cache, as a script would use them.

use std::fs;

use crate::support::model::{STUDY, furniture};
use crate::support::reports::report;
use crate::support::{Folder, ended_with};

const SHOTS: &str = "
[[shot]]\nname = 'far'\neye = [-3, 2, 60]\ntarget = [0, 1, 0]\nfov = 30
[[shot]]\nname = 'near'\neye = [1, 2, 4]\ntarget = [0, 1, 0]\nfov = 30
[[path]]\nname = 'there and back'\nshots = ['far', 'near', 'far']";

fn study() -> Folder {
    let folder = Folder::new();
    furniture().save(&folder.path("furniture.gltf"));
    folder.scene(&format!("{STUDY}{SHOTS}"));
    folder
}

#[test]
fn a_still_comes_with_its_aovs() {
    let folder = study();
    let aovs = "--aov mask,furniture,tier,room,depth,lamps";
    ended_with(0, &folder.run(&format!("render scene.toml -o out/a.exr --size 33x21 --eye -1,1.5,6 --exposure -2 --validate {aovs}")));
    let expected = [
        "a.depth.exr",
        "a.exr",
        "a.furniture.png",
        "a.lamps.exr",
        "a.mask.png",
        "a.room.png",
        "a.tier.png",
    ];
    assert_eq!(folder.names_in("out"), expected);
    for name in expected {
        let picture = image::open(folder.path("out").join(name)).unwrap().to_rgb32f();
        assert_eq!(picture.dimensions(), (33, 21));
        assert!(picture.iter().any(|&value| value > 0.0), "{name} is black");
    }
}

#[test]
fn a_path_includes_both_ends_and_crosses_every_tier() {
    let folder = study();
    let mut command = folder.command();
    command.args("render scene.toml -o film --frames 5 --size 160x120 --flat-below 4 --traced-above 40 --aov tier --validate --path".split(' '));
    ended_with(0, &command.arg("there and back").output().unwrap());
    assert_eq!(folder.names_in("film").len(), 11, "five frames, their tiers and the manifest");
    let tier = |frame: u32| {
        let picture =
            image::open(folder.path(&format!("film/{frame:05}.tier.png"))).unwrap().to_rgb8();
        picture[(80, 60)].0
    };
    assert_eq!([tier(0), tier(2), tier(4)], [[0, 0, 255], [255, 0, 0], [0, 0, 255]]);
}

#[test]
fn the_cache_never_changes_a_picture_and_mends_itself() {
    let folder = study();
    let render = |size: u32| {
        let arguments = format!(
            "render scene.toml -o a.exr --shot near --mode parallax --size 48x32 --bake-size {size} --validate"
        );
        let output = folder
            .command()
            .env("LAMPLIGHT_CACHE", folder.path("cache"))
            .args(arguments.split(' '))
            .output()
            .unwrap();
        (ended_with(0, &output), fs::read(folder.path("a.exr")).unwrap())
    };
    let (messages, cold) = render(32);
    assert!(messages.contains("baking rooms"), "{messages}");
    let (messages, warm) = render(32);
    assert!(!messages.contains("baking") && warm == cold, "{messages}");

    let mut entries = folder.names_in("cache");
    entries.retain(|name| !name.ends_with(".pipelines"));
    let [entry] = &entries[..] else { panic!("there must be one entry and no leftovers") };
    let entry = folder.path("cache").join(entry);
    let intact = fs::read(&entry).unwrap();
    let mut damaged = intact.clone();
    damaged[intact.len() / 2] ^= 1;
    fs::write(&entry, damaged).unwrap();
    let (messages, mended) = render(32);
    assert!(
        messages.contains("damaged") && mended == cold && fs::read(&entry).unwrap() == intact,
        "{messages}"
    );

    folder.scene(&format!("{}{SHOTS}", STUDY.replace("150", "300")));
    let (messages, brighter) = render(32);
    assert!(messages.contains("baking rooms") && brighter != cold, "{messages}");
}

#[test]
fn mistakes_are_named_and_leave_no_file() {
    let folder = study();
    let cases = [
        (2, "-o a.jpg", ".png or .exr"),
        (2, "-o a.png --size 0x4", "1920x1080"),
        (2, "-o a.png --mode best", "hybrid"),
        (2, "-o a.png --eye 1,2", "3 numbers"),
        (2, "-o a.png --time 25:00", "HH:MM"),
        (2, "-o a.png --frames 3", "--path"),
        (1, "-o a.png --shot middle", "near"),
        (1, "-o a.png --device nonesuch", "llvmpipe"),
        (1, "-o a.png --size 90000x90000", "out of range"),
        (1, "-o a.png --eye 1,1,1 --target 1,1,1", "two different points"),
        (1, "-o scene.toml/a.png --size 8x8 --mode none", "could not write"),
    ];
    for (status, arguments, hint) in cases {
        let messages = ended_with(status, &folder.run(&format!("render scene.toml {arguments}")));
        assert!(messages.contains(hint), "{arguments}: {messages}");
    }
    assert_eq!(folder.names_in(""), ["furniture.bin", "furniture.gltf", "scene.toml"]);
}

#[test]
fn a_path_past_the_limit_is_refused_and_never_cut() {
    let folder = study();
    let run = |seconds: &str, arguments: &str| {
        let path = format!("[[path]]\nname = 'long'\nseconds = {seconds}");
        folder.scene(&format!("{STUDY}{SHOTS}\n{path}"));
        folder.run(&format!("{arguments} scene.toml -o out --path long --size 8x8 --mode none"))
    };
    // The longest paths that fit are 3,333.3 seconds at 30 frames a second, and 1,666.65 at 60.
    for (command, just_over) in [("render", "3334"), ("compare", "3334"), ("bench", "1667")] {
        for seconds in ["1e9", just_over] {
            let messages = ended_with(1, &run(seconds, command));
            assert!(messages.contains("limit is 100000 frames"), "{messages}");
        }
        let messages = ended_with(2, &run("1", &format!("{command} --frames 100001")));
        assert!(messages.contains("limit of 100000"), "{messages}");
        assert!(!folder.path("out").exists());
    }
    ended_with(0, &run("1e9", "render --frames 2"));
    assert_eq!(folder.names_in("out")[1..], ["00000.png", "00001.png"]);
}

#[test]
fn every_command_takes_a_root() {
    let folder = Folder::new();
    for name in ["site", "store"] {
        fs::create_dir(folder.path(name)).unwrap();
    }
    furniture().save(&folder.path("store/furniture.gltf"));
    let model = fs::read_to_string(folder.path("store/furniture.gltf")).unwrap();
    let model = model.replace("furniture.bin", "../store/furniture.bin");
    fs::write(folder.path("site/furniture.gltf"), model).unwrap();
    fs::write(folder.path("site/scene.toml"), format!("version = 1\n{STUDY}")).unwrap();
    let quickly = "site/scene.toml --size 8x8 --samples 1 --mode none";
    for command in [
        "inspect site/furniture.gltf".to_owned(),
        "inspect site/scene.toml".to_owned(),
        format!("render {quickly} -o a.png"),
        format!("compare {quickly} -o compared --against none"),
        format!("bench {quickly} -o timed --frames 1 --runs 1"),
    ] {
        assert!(ended_with(1, &folder.run(&command)).contains("--root"));
        ended_with(0, &folder.run(&format!("{command} --root store")));
    }
    assert!(report(&folder, "timed")["command"].as_str().unwrap().ends_with("--root store"));
    // A room's name is looked up after the scene has loaded, which spares this test a bake.
    let bake = "bake site/scene.toml -o baked --room hall";
    assert!(ended_with(1, &folder.run(bake)).contains("--root"));
    assert!(ended_with(1, &folder.run(&format!("{bake} --root store"))).contains("`study`"));
}

#[test]
fn devices_lists_the_back_ends() {
    let folder = Folder::new();
    let devices: Vec<serde_json::Value> =
        serde_json::from_slice(&folder.run("devices --json").stdout).unwrap();
    let software = devices
        .iter()
        .find(|device| device["name"].as_str().unwrap().contains("llvmpipe"))
        .unwrap();
    assert_eq!(
        software["backends"].as_array().unwrap()[..],
        ["ray-query", "compute", "ray-pipeline"]
    );
}
