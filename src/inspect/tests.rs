//! Reports, and the scene files in them.

use serde_json::{Value, json};

use crate::import::gltf::tests::{Draft, shared};
use crate::import::source::Source;
use crate::scene::Scene;
use crate::scene::file::SceneFile;

fn report(source: &str) -> Value {
    serde_json::to_value(crate::inspect(source).unwrap()).unwrap()
}

fn follow_snippet(report: &Value) -> Scene {
    Scene::expand(
        &SceneFile::parse(report["snippet"].as_str().unwrap(), &Source::disk("scene.toml"))
            .unwrap(),
    )
    .unwrap()
}

fn report_on(draft: &Draft) -> (Value, Scene) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("it's \"mine\".glb");
    draft.save(&path);
    let report = report(path.to_str().unwrap());
    let scene = follow_snippet(&report);
    (report, scene)
}

#[test]
fn a_room_with_thick_walls_in_centimetres_gets_its_inside_unit_and_open_side() {
    let mut draft = Draft::new();
    draft.cuboid("floor", [0.0, -20.0, -20.0], [520.0, 0.0, 420.0], json!({}));
    draft.cuboid("back", [500.0, 0.0, 0.0], [520.0, 270.0, 400.0], json!({}));
    draft.cuboid("left", [0.0, 0.0, -20.0], [520.0, 270.0, 0.0], json!({}));
    draft.cuboid("right", [0.0, 0.0, 400.0], [520.0, 270.0, 420.0], json!({}));
    let (report, scene) = report_on(&draft);
    assert_eq!(
        [&report["looks_like"], &report["unit"], &report["front"]],
        ["room", "centimetres", "-x"]
    );
    assert_eq!(
        (&report["triangles"], &report["bounds"][1]),
        (&json!(48), &json!([520.0, 270.0, 420.0]))
    );
    assert!(scene.world.room_kinds[0].size.abs_diff_eq([4.0, 2.7, 5.0].into(), 1e-4));
}

#[test]
fn a_piece_of_furniture_is_stood_in_a_room() {
    let mut draft = Draft::new();
    draft.cuboid("chest", [7.0, 1.0, 7.0], [8.0, 1.5, 7.5], json!({ "name": "oak" }));
    let (report, scene) = report_on(&draft);
    assert_eq!(
        (&report["materials"][0]["pieces"], &report["looks_like"]),
        (&json!(1), &json!("item"))
    );
    assert!((report["materials"][0]["area"].as_f64().unwrap() - 2.5).abs() < 1e-4);
    assert_eq!(
        scene.world.room_kinds[0].is_shell.iter().filter(|&&is_shell| !is_shell).count(),
        12
    );
}

#[test]
fn an_armchair_is_no_room_though_it_has_a_floor_and_three_walls() {
    let armchair = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/guide/armchair.glb");
    assert_eq!(report(armchair)["looks_like"], "item");
}

#[test]
#[ignore = "needs LAMPLIGHT_SHARED"]
fn the_sample_buildings_glass_and_scale_are_found_without_their_scene_files() {
    for name in ["4story", "bay-window-apartment", "house", "residential-tower", "skyscraper"] {
        let file = SceneFile::read(&Source::disk(shared(&format!("scenes/building-{name}.toml"))))
            .unwrap();
        let entry = &file.buildings[0];
        let report = report(&file.source.sibling(&entry.model).to_string());
        assert_eq!(
            (&report["looks_like"], &report["glass"]),
            (&json!("building"), &json!(entry.glass)),
            "{name}"
        );
        assert!((report["scale"].as_f64().unwrap() / entry.scale.x - 1.0).abs() < 0.05, "{name}");
    }
}

#[test]
#[ignore = "needs LAMPLIGHT_SHARED"]
fn the_sample_rooms_are_known_for_rooms_and_their_snippets_load() {
    for name in ["bathroom", "classroom", "dream-apartment", "home-theater", "magic-room"] {
        let file =
            SceneFile::read(&Source::disk(shared(&format!("scenes/room-{name}.toml")))).unwrap();
        let report =
            report(&file.source.sibling(file.rooms[0].model.as_ref().unwrap()).to_string());
        assert_eq!(report["looks_like"], "room", "{name}");
        assert_eq!(follow_snippet(&report).room_count(), 1);
    }
}
