//! Large models under a cap on memory.

#![cfg(target_os = "linux")]

use std::process::Command;

use serde_json::{Value, json};

use crate::support::model::{Model, paint};
use crate::support::{Folder, ended_with};

#[test]
fn twenty_million_triangles_under_a_cap_of_6_gb_get_a_message() {
    let folder = Folder::new();
    let tile = [[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]].map(|[x, y]| [x, y, -1.0].into());
    let path = folder.path("heap.gltf");
    Model::default().quads(paint("tile", [0.5; 3]), &vec![tile; 5000]).save(&path);
    let mut model: Value = serde_json::from_slice(&std::fs::read(&path).unwrap()).unwrap();
    let count = model["accessors"].as_array().unwrap().len();
    let offsets = json!({ "bufferView": 0, "componentType": 5126, "type": "VEC3", "count": 2000 });
    model["accessors"].as_array_mut().unwrap().push(offsets);
    model["nodes"][0]["extensions"] =
        json!({ "EXT_mesh_gpu_instancing": { "attributes": { "TRANSLATION": count } } });
    std::fs::write(&path, model.to_string()).unwrap();
    for table in [
        "[[building]]\nmodel = 'heap.gltf'",
        "[[room]]\nname = 'r'\nsize = [4, 3, 4]\nitem = [{ model = 'heap.gltf' }]",
    ] {
        std::fs::write(folder.path("scene.toml"), format!("version = 1\n{table}")).unwrap();
        for arguments in ["inspect scene.toml", "render scene.toml -o a.png"] {
            let mut shell = Command::new("sh");
            shell.args(["-c", &format!("ulimit -v 6000000 && exec \"$0\" {arguments}")]);
            shell.arg(env!("CARGO_BIN_EXE_lamplight")).current_dir(folder.path(""));
            let messages = ended_with(1, &shell.output().unwrap());
            assert!(
                messages.contains("not enough memory") && messages.contains("20000000"),
                "{messages}"
            );
        }
    }
}
