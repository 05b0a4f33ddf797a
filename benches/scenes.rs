//! The CPU's work before the first frame: loading, panes to rooms, and city generation.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use criterion::measurement::WallTime;
use criterion::{BenchmarkGroup, Criterion, SamplingMode, Throughput};
use lamplight::Scene;
use lamplight::glam::{Quat, Vec3};
use serde_json::json;

/// It has no model, so that loading it adds nothing to a time.
const BARE_ROOM: &str = "[[room]]\nname = 'bare'\nsize = [4, 2.7, 4]\n";
/// Metres from one window to the next, across and up.
const BAY: f32 = 3.0;

fn main() -> Result<()> {
    let mut criterion = Criterion::default().sample_size(10).configure_from_args();
    let folder = tempfile::tempdir()?;
    loading(&mut criterion)?;
    panes_to_rooms(&mut criterion, folder.path())?;
    city_generation(&mut criterion, folder.path())?;
    criterion.final_summary();
    Ok(())
}

fn loading(criterion: &mut Criterion) -> Result<()> {
    let mut group = criterion.benchmark_group("loading");
    for name in ["room:living", "room:office", "street"] {
        time_loading(&mut group, name, name)?;
    }
    Ok(())
}

fn panes_to_rooms(criterion: &mut Criterion, folder: &Path) -> Result<()> {
    let mut group = criterion.benchmark_group("panes to rooms");
    for (bays, storeys) in [(5, 5), (25, 100)] {
        write_tower(folder, bays, storeys)?;
        let building = "[[building]]\nmodel = 'tower.gltf'\nglass = ['glass']";
        let scene = write_scene(folder, &format!("{BARE_ROOM}{building}"))?;
        let panes = 4 * bays * storeys;
        group.throughput(Throughput::Elements(panes.into()));
        let windows = time_loading(&mut group, &format!("{panes} panes"), &scene)?;
        ensure!(windows == panes as usize, "only {windows} of {panes} panes got a room");
    }
    Ok(())
}

/// Each time includes loading the kit and its rooms, which is nearly all of the smallest city's.
fn city_generation(criterion: &mut Criterion, folder: &Path) -> Result<()> {
    let mut group = criterion.benchmark_group("city generation");
    for side in [1, 8, 24] {
        let scene = write_scene(folder, &format!("[city]\nblocks = [{side}, {side}]"))?;
        group.throughput(Throughput::Elements(side * side));
        time_loading(&mut group, &format!("{side}x{side} blocks"), &scene)?;
    }
    Ok(())
}

/// Returns the scene's number of windows.
fn time_loading(group: &mut BenchmarkGroup<WallTime>, name: &str, scene: &str) -> Result<usize> {
    let windows = Scene::load(scene, None)?.window_count();
    group.sampling_mode(SamplingMode::Flat).bench_function(name, |bencher| {
        bencher.iter(|| Scene::load(scene, None).expect("it has loaded once"));
    });
    Ok(windows)
}

fn write_scene(folder: &Path, tables: &str) -> Result<String> {
    let file = folder.join("scene.toml");
    fs::write(&file, format!("version = 1\n{tables}"))?;
    Ok(file.to_str().context("the temporary folder's name is not UTF-8")?.to_owned())
}

/// A square tower, with a pane in each bay of each storey on every side.
fn write_tower(folder: &Path, bays: u32, storeys: u32) -> Result<()> {
    let (half, height) = (BAY * bays as f32 / 2.0, BAY * storeys as f32);
    let walls = on_every_side([[-half, 0.0, half, height]].into_iter(), half);
    let pane = |index: u32| {
        let (left, floor) = (BAY * (index % bays) as f32 - half, BAY * (index / bays) as f32);
        [left + 0.8, floor + 0.9, left + 2.2, floor + 2.4]
    };
    let glass = on_every_side((0..bays * storeys).map(pane), half + 0.01);
    let accessor = |corners: &[Vec3], first: usize| {
        let [min, max] = [Vec3::min, Vec3::max].map(|bound| corners.iter().copied().reduce(bound));
        json!({
            "bufferView": 0, "byteOffset": first * size_of::<Vec3>(), "componentType": 5126,
            "type": "VEC3", "count": corners.len(), "min": min, "max": max,
        })
    };
    let corners = [&walls[..], &glass].concat();
    let bytes: &[u8] = bytemuck::cast_slice(&corners);
    let primitives = [0, 1].map(|part| json!({"attributes": {"POSITION": part}, "material": part}));
    let model = json!({
        "asset": {"version": "2.0"},
        "scenes": [{"nodes": [0]}],
        "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": primitives}],
        "materials": [{"name": "wall"}, {"name": "glass"}],
        "accessors": [accessor(&walls, 0), accessor(&glass, walls.len())],
        "bufferViews": [{"buffer": 0, "byteLength": bytes.len(), "byteStride": size_of::<Vec3>()}],
        "buffers": [{"uri": "tower.bin", "byteLength": bytes.len()}],
    });
    fs::write(folder.join("tower.bin"), bytes)?;
    Ok(fs::write(folder.join("tower.gltf"), model.to_string())?)
}

/// Triangles' corners for upright rectangles `[left, bottom, right, top]` at `z`, turned four ways.
fn on_every_side(rectangles: impl Iterator<Item = [f32; 4]>, z: f32) -> Vec<Vec3> {
    let corners = rectangles.flat_map(|[left, bottom, right, top]| {
        [(left, bottom), (right, bottom), (right, top), (left, bottom), (right, top), (left, top)]
    });
    let front: Vec<Vec3> = corners.map(|(x, y)| Vec3::new(x, y, z)).collect();
    let turns = [0.0_f32, 90.0, 180.0, 270.0].map(|yaw| Quat::from_rotation_y(yaw.to_radians()));
    turns.iter().flat_map(|&turn| front.iter().map(move |&corner| turn * corner)).collect()
}
