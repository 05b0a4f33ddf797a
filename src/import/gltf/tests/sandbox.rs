//! Which files a model may read.

use tempfile::TempDir;

use super::*;
use crate::{LoadOptions, Rooms, Scene};

/// Has `site/scene/models/`, and a picture in each of its folders and in `site-private/`.
fn folders() -> TempDir {
    let top = tempfile::tempdir().unwrap();
    for folder in ["site", "site/scene", "site/scene/models", "site-private"] {
        std::fs::create_dir(top.path().join(folder)).unwrap();
        let picture = encoded(&RgbaImage::new(1, 1), ImageFormat::Png);
        std::fs::write(top.path().join(folder).join("oak.png"), picture).unwrap();
    }
    top
}

fn save_model(top: &TempDir, uri: &str) -> String {
    let mut draft = Draft::triangle();
    (draft.json["images"], draft.json["textures"]) =
        (json!([{ "uri": uri }, { "uri": "unused.png" }]), json!([{ "source": 0 }]));
    draft.json["materials"][0]["emissiveTexture"] = json!({ "index": 0 });
    let path = top.path().join("site/scene/models/item.glb");
    draft.save(&path);
    path.to_str().unwrap().to_owned()
}

fn save_scene(top: &TempDir, text: &str) -> String {
    let path = top.path().join("site/scene/scene.toml");
    let room = "[[room]]\nname = 'r'\nsize = [4, 3, 4]\nitem = [{ model = 'models/item.glb' }]";
    std::fs::write(&path, format!("version = 1\n{text}\n{room}")).unwrap();
    path.to_str().unwrap().to_owned()
}

fn load(top: &TempDir, uri: &str, keys: &str) -> Result<Scene> {
    save_model(top, uri);
    Scene::load(&save_scene(top, keys), None)
}

#[track_caller]
fn assert_outside<T: std::fmt::Debug>(result: Result<T>, file: &str) {
    let message = format!("{:#}", result.unwrap_err());
    assert!(
        ["leads outside", "`root`", file].iter().all(|word| message.contains(word)),
        "{message}"
    );
}

#[test]
fn a_model_reads_under_its_own_folder_the_scenes_and_root() {
    let top = folders();
    let absolute = top.path().join("site/scene/oak.png");
    for uri in ["oak.png", "../oak.png", "../../scene/oak.png", absolute.to_str().unwrap()] {
        load(&top, uri, "").unwrap();
    }
    load(&top, "../../oak.png", "root = '..'").unwrap();
    load(&top, "../../../site-private/oak.png", r#"root = "..\..\site-private""#).unwrap();
    assert_outside(load(&top, "../../../site-private/oak.png", "root = '..'"), "oak.png");
    let message = format!("{:#}", load(&top, "oak.png", "root = 'nowhere'").unwrap_err());
    assert!(message.contains("`root`") && message.contains("nowhere"), "{message}");
}

#[test]
fn every_spelling_of_a_way_out_is_refused_whether_or_not_the_file_exists() {
    let top = folders();
    let absolute = top.path().join("site/oak.png");
    for uri in [
        "../../oak.png",
        r"..\..\oak.png",
        "%2e%2e%2F%2E%2E%5Coak.png",
        "missing/../../../oak.png",
        "../../missing/oak.png",
        absolute.to_str().unwrap(),
    ] {
        assert_outside(load(&top, uri, ""), "oak.png");
    }
}

#[cfg(unix)]
#[test]
fn links_are_judged_by_where_they_lead() {
    let top = folders();
    let link = |target: &str, name: &str| {
        std::os::unix::fs::symlink(target, top.path().join("site/scene/models").join(name)).unwrap()
    };
    link("../../oak.png", "out.png");
    link("../../../site-private", "folder");
    link("../oak.png", "in.png");
    assert_outside(load(&top, "out.png", ""), "out.png");
    assert_outside(load(&top, "folder/oak.png", ""), "oak.png");
    assert_outside(load(&top, "folder/../site/oak.png", ""), "oak.png");
    load(&top, "in.png", "").unwrap();
}

#[test]
fn inspect_reads_no_buffer_outside_until_it_is_given_a_root() {
    let top = folders();
    let Draft { mut json, bytes } = Draft::triangle();
    std::fs::write(top.path().join("site-private/data.bin"), &bytes).unwrap();
    json["buffers"] = json!([{ "byteLength": bytes.len(), "uri": "../site-private/data.bin" }]);
    let path = top.path().join("site/model.gltf");
    std::fs::write(&path, json.to_string()).unwrap();
    assert_outside(crate::inspect(path.to_str().unwrap()), "data.bin");
    let options = LoadOptions { root: Some(top.path().into()), ..LoadOptions::default() };
    assert_eq!(crate::inspect_with(path.to_str().unwrap(), &options).unwrap().triangles, 1);
}

#[test]
fn files_that_are_named_but_not_read_are_listed_too() {
    let top = folders();
    save_model(&top, "oak.png");
    // Only the first room is shown, so the one with the item is never built by `Scene::load`.
    let scene = save_scene(
        &top,
        "[[room]]\nname = 'first'\nsize = [4, 3, 4]\nwall = { texture = 'oak.png' }",
    );
    let wanted =
        ["scene.toml", "oak.png", "models/item.glb", "models/oak.png", "models/unused.png"]
            .map(|name| top.path().join("site/scene").join(name));
    assert_eq!(Scene::load(&scene, None).unwrap().files(), wanted);
    assert_eq!(Rooms::load(&scene, None).unwrap().files(), wanted);
}
