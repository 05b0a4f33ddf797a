//! Third-party models, against the figures that are published with them.

use std::path::{Path, PathBuf};

use glam::Vec3;

use super::shared;
use crate::import::model::Model;
use crate::import::source::Source;

fn models_in(folder: &Path) -> Vec<PathBuf> {
    let paths = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let is_model =
        |path: &PathBuf| path.extension().is_some_and(|end| end == "glb" || end == "gltf");
    paths
        .flat_map(|path| if path.is_dir() { models_in(&path) } else { vec![path] })
        .filter(is_model)
        .collect()
}

fn check_size(model: &Model, text: &str, file: &str) {
    let [low, high] = model.mesh.bounds().unwrap();
    for (written, found) in text.split(" x ").zip((high - low).to_array()) {
        let last_digit = if written.contains('.') { 0.01 } else { 1.0 };
        let error = (written.parse::<f32>().unwrap() - found).abs();
        assert!(error <= 0.501 * last_digit, "{file} measures {}, not {text}", high - low);
    }
}

#[test]
#[ignore = "needs LAMPLIGHT_SHARED"]
fn every_sample_has_its_published_triangles_and_size() {
    let table = std::fs::read_to_string(shared("models/README.md")).unwrap();
    let (mut folder, mut loaded) = ("", 0);
    for line in table.lines() {
        folder = line.strip_prefix("## ").unwrap_or(folder);
        let Some(row) = line.strip_prefix("| `") else { continue };
        let cells: Vec<&str> = row.split(" | ").collect();
        let file = cells[0].trim_end_matches('`');
        let paths = match file.split_once("/*") {
            Some((set, _)) => models_in(&shared(&format!("models/{folder}{set}"))),
            None => vec![shared(&format!("models/{folder}{file}"))],
        };
        let models: Vec<Model> =
            paths.iter().map(|path| Model::load(&Source::disk(path)).unwrap()).collect();
        // The table counts the instanced cube once, and its 125 instances in words.
        let copies = if cells[5].contains("125 instances") { 125 } else { 1 };
        let triangles: usize =
            cells[4].split(' ').next().unwrap().replace(',', "").parse().unwrap();
        assert_eq!(
            models.iter().map(|model| model.mesh.triangles.len()).sum::<usize>(),
            copies * triangles,
            "{file}"
        );
        if cells[5].contains(" x ") {
            check_size(&models[0], cells[5], file);
        }
        for vertex in models.iter().flat_map(|model| &model.mesh.vertices) {
            assert!(vertex.normal.is_normalized() && vertex.uv.is_finite(), "{file}: {vertex:?}");
        }
        loaded += models.len();
    }
    assert_eq!(loaded, models_in(&shared("models")).len());
}

#[test]
#[ignore = "needs LAMPLIGHT_SHARED"]
fn normals_agree_with_winding_when_mirrored_compressed_or_skinned() {
    for file in [
        "NegativeScaleTest.glb",
        "Box-Draco/Box.gltf",
        "BoxTextured_meshopt.glb",
        "RiggedSimple.glb",
    ] {
        let mesh =
            Model::load(&Source::disk(shared(&format!("models/khronos/{file}")))).unwrap().mesh;
        for triangle in &mesh.triangles {
            let [a, b, c] = mesh.positions(triangle);
            let shading: Vec3 =
                triangle.corners.iter().map(|&corner| mesh.vertices[corner as usize].normal).sum();
            assert!((b - a).cross(c - a).dot(shading) >= 0.0, "{file}");
        }
    }
}

#[test]
#[ignore = "needs LAMPLIGHT_SHARED"]
fn damaged_draco_and_meshopt_streams_never_panic() {
    use crate::hash::Chance;

    let folder = tempfile::tempdir().unwrap();
    let draco = folder.path().join("Box.gltf");
    std::fs::copy(shared("models/khronos/Box-Draco/Box.gltf"), &draco).unwrap();
    let meshopt = folder.path().join("BoxTextured_meshopt.glb");
    for (model, damaged) in [(&draco, "Box-Draco/Box.bin"), (&meshopt, "BoxTextured_meshopt.glb")] {
        let damaged = shared(&format!("models/khronos/{damaged}"));
        let original = std::fs::read(&damaged).unwrap();
        for chance in (0..1000).map(Chance::new) {
            let mut bytes = original.clone();
            bytes[chance.index(original.len())] = chance.part(1).bits() as u8;
            std::fs::write(folder.path().join(damaged.file_name().unwrap()), bytes).unwrap();
            super::bad::assert_sound(Model::load(&Source::disk(model)));
        }
    }
}
