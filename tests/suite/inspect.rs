//! `inspect`, on a machine with no Vulkan driver.

use std::fs;

use serde_json::{Value, json};

use crate::support::model::{STUDY, block, furniture};
use crate::support::{Folder, ended_with};

fn inspect(folder: &Folder, arguments: &[&str]) -> String {
    let mut command = folder.command();
    for variable in ["VK_DRIVER_FILES", "VK_ICD_FILENAMES"] {
        command.env(variable, folder.path("none.json"));
    }
    let output = command.arg("inspect").args(arguments).output().unwrap();
    ended_with(0, &output);
    String::from_utf8(output.stdout).unwrap()
}

fn facts(folder: &Folder, source: &str) -> Value {
    serde_json::from_str(&inspect(folder, &[source, "--json"])).unwrap()
}

#[test]
fn a_building_gets_its_glass_and_a_scene_file_that_works() {
    let (folder, name) = (Folder::new(), "дом 1.gltf");
    block().save(&folder.path(name));
    let model = facts(&folder, name);
    assert_eq!(model["triangles"], 24);
    assert_eq!(model["bounds"], json!([[-6.0, 0.0, -9.0], [6.0, 6.0, 0.0]]));
    assert_eq!((&model["glass"], &model["warnings"]), (&json!(["glass"]), &json!([])));

    let snippet = inspect(&folder, &[name, "--snippet"]);
    let report = inspect(&folder, &[name]);
    assert!(report.contains("a building") && report.ends_with(&snippet), "{report}");
    fs::write(folder.path("scene.toml"), snippet).unwrap();
    assert_eq!(facts(&folder, "scene.toml")["panes"], 6);
}

#[test]
fn a_scene_lists_its_rooms_even_those_that_it_does_not_place() {
    let folder = Folder::new();
    furniture().save(&folder.path("furniture.gltf"));
    block().save(&folder.path("block.gltf"));
    folder.scene(&format!(
        "{STUDY}[[room]]\nname = 'spare'\nsize = [3, 3, 3]\n[[building]]\nmodel = 'block.gltf'\nrooms = ['study']"
    ));
    let scene = facts(&folder, "scene.toml");
    assert_eq!((&scene["panes"], &scene["rooms"]), (&6.into(), &6.into()));
    assert_eq!(scene["room_kinds"][1]["placed"], 0);
    let report = inspect(&folder, &["scene.toml"]);
    for expected in ["\"spare\"", "no `glass` is given", "ceiling light"] {
        assert!(report.contains(expected), "{report}");
    }
    assert_eq!(facts(&folder, "room:living")["rooms"], 1);
    assert!(ended_with(1, &folder.run("inspect scene.toml --snippet")).contains("needs a model"));
}
