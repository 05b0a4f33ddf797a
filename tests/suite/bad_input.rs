//! Damaged models and scene files, through every command that reads them.

use std::fs;

use serde_json::{Value, json};

use crate::support::model::block;
use crate::support::{Folder, ended_with};

const SCENE: &str = "version = 1\n[[building]]\nmodel = 'block.gltf'\nglass = ['glass']\n";

fn site() -> Folder {
    let folder = Folder::new();
    block().save(&folder.path("block.gltf"));
    fs::write(folder.path("scene.toml"), SCENE).unwrap();
    folder
}

fn with_model(change: impl FnOnce(&mut Value)) -> Folder {
    let folder = site();
    let path = folder.path("block.gltf");
    let mut model = serde_json::from_slice(&fs::read(&path).unwrap()).unwrap();
    change(&mut model);
    fs::write(path, model.to_string()).unwrap();
    folder
}

fn with_scene(text: impl AsRef<[u8]>) -> Folder {
    let folder = site();
    fs::write(folder.path("scene.toml"), text).unwrap();
    folder
}

/// Each command must name all of `words`, write nothing, and leave an earlier picture alone.
#[track_caller]
fn assert_refused(folder: &Folder, words: &[&str]) {
    fs::write(folder.path("old.png"), "an earlier picture").unwrap();
    let count_files = || fs::read_dir(folder.path("")).unwrap().count();
    let files = count_files();
    for command in ["inspect", "render -o old.png", "bake -o out", "compare -o out", "bench -o out"]
    {
        let output = folder.run(&format!("{command} scene.toml"));
        let messages = ended_with(1, &output);
        assert!(words.iter().all(|word| messages.contains(word)), "{command}: {messages}");
        assert!(output.stdout.is_empty() && count_files() == files, "{command} wrote something");
    }
    assert_eq!(fs::read(folder.path("old.png")).unwrap(), b"an earlier picture");
}

#[test]
fn a_missing_texture() {
    let folder = with_model(|model| {
        model["images"] = json!([{ "uri": "brick.png" }]);
        model["textures"] = json!([{ "source": 0 }]);
        model["materials"][0]["pbrMetallicRoughness"]["baseColorTexture"] = json!({ "index": 0 });
    });
    assert_refused(&folder, &["scene.toml, line 2", "block.gltf", "image 0", "brick.png"]);
}

#[test]
fn a_truncated_glb() {
    let folder = with_scene(SCENE.replace("block.gltf", "cut.glb"));
    fs::write(folder.path("cut.glb"), &include_bytes!("../../assets/rooms/stair.glb")[..9000])
        .unwrap();
    assert_refused(&folder, &["scene.toml, line 2", "cut.glb", "truncated"]);
}

#[test]
fn an_index_out_of_range() {
    let folder = with_model(|model| {
        // The bits of the first corner's floats, read as indices.
        let indices =
            json!({ "bufferView": 1, "componentType": 5125, "type": "SCALAR", "count": 3 });
        model["bufferViews"].as_array_mut().unwrap().push(json!({ "buffer": 0, "byteLength": 12 }));
        model["accessors"].as_array_mut().unwrap().push(indices);
        model["meshes"][0]["primitives"][0]["indices"] = 7.into();
    });
    assert_refused(&folder, &["block.gltf", "mesh 0", "primitive 0", "index"]);
}

#[test]
fn a_node_cycle() {
    let folder =
        with_model(|model| model["nodes"] = json!([{ "children": [1] }, { "children": [0] }]));
    assert_refused(&folder, &["block.gltf", "node 0", "cycle"]);
}

#[test]
fn a_position_that_is_not_a_number() {
    let folder = site();
    let mut bytes = fs::read(folder.path("block.bin")).unwrap();
    bytes[12..16].copy_from_slice(&f32::NAN.to_le_bytes());
    fs::write(folder.path("block.bin"), bytes).unwrap();
    assert_refused(&folder, &["block.gltf", "mesh 0", "vertex 1", "NaN"]);
}

#[test]
fn a_required_extension_that_is_unknown() {
    let folder = with_model(|model| model["extensionsRequired"] = json!(["EXT_texture_avif"]));
    assert_refused(&folder, &["block.gltf", "EXT_texture_avif"]);
}

#[test]
fn glass_that_does_not_exist() {
    let folder = with_scene(SCENE.replace("['glass']", "['Glas']"));
    assert_refused(&folder, &["scene.toml, line 2", "`Glas`", "`glass`, `wall`"]);
}

#[test]
fn an_unknown_key() {
    assert_refused(
        &with_scene(format!("{SCENE}ocupancy = 1")),
        &["scene.toml, line 5", "ocupancy", "occupancy"],
    );
}

#[test]
fn a_missing_model_or_scene() {
    let folder = site();
    fs::remove_file(folder.path("block.gltf")).unwrap();
    assert_refused(&folder, &["scene.toml, line 2", "block.gltf", "cannot read"]);
    fs::remove_file(folder.path("scene.toml")).unwrap();
    assert_refused(&folder, &["scene.toml", "cannot read"]);
}
