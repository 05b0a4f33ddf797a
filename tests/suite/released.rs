//! What version 0.1.0 stored still opens whole: a scene file, and its `inspect`, `compare` and `bench`.

use std::fs;

use serde_json::{Value, json};

use crate::support::reports::{each, number, report};
use crate::support::{Folder, ended_with, shared};

const COMPARE: &str = "compare scene.toml --bake-size 32";
const BENCH: &str = "bench scene.toml --bake-size 32 --size 96x64 --frames 4 --modes hybrid";

fn released() -> Folder {
    let (folder, original) = (Folder::new(), shared("released"));
    for entry in walkdir::WalkDir::new(&original).into_iter().map(Result::unwrap) {
        let copy = folder.path("").join(entry.path().strip_prefix(&original).unwrap());
        match fs::read(entry.path()) {
            Ok(bytes) => fs::write(copy, bytes).unwrap(),
            Err(_) => fs::create_dir_all(copy).unwrap(),
        }
    }
    folder
}

/// Every field of `old`, at any depth, must still be in `new` and hold the same type of value.
#[track_caller]
fn assert_has_fields(new: &Value, old: &Value, place: &str) {
    match old {
        // Passes come and go with the renderer.
        Value::Object(_) if place.ends_with(".passes") => assert!(new.is_object()),
        Value::Object(fields) => fields.iter().for_each(|(name, old)| {
            let place = format!("{place}.{name}");
            assert_has_fields(new.get(name).expect(&place), old, &place)
        }),
        Value::Array(items) => {
            items.iter().enumerate().for_each(|(at, old)| assert_has_fields(&new[at], old, place))
        }
        _ => assert_eq!(std::mem::discriminant(new), std::mem::discriminant(old), "{place}"),
    }
}

#[test]
#[ignore = "needs LAMPLIGHT_SHARED"]
fn the_scene_has_the_same_panes_shots_and_paths() {
    let folder = released();
    let old: Value =
        serde_json::from_slice(&fs::read(folder.path("inspect.json")).unwrap()).unwrap();
    let output = folder.run("inspect scene.toml --json");
    ended_with(0, &output);
    let new: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_has_fields(&new, &old, "inspect");
    for field in ["version", "kind", "panes", "rooms", "lights", "shots", "paths"] {
        assert_eq!(new[field], old[field], "{field}");
    }
    for field in ["name", "size", "placed"] {
        assert_eq!(each(&new["room_kinds"], field), each(&old["room_kinds"], field));
    }
    let render = "render scene.toml --path pass --frames 2 --size 16x12 --bake-size 32 -o frames";
    ended_with(0, &folder.run(render));
}

#[test]
#[ignore = "needs LAMPLIGHT_SHARED"]
fn the_comparison_is_a_baseline_that_only_compare_replaces() {
    let folder = released();
    let old = report(&folder, "compare");
    ended_with(0, &folder.run(&format!("{COMPARE} --against compare -o after")));
    let after = report(&folder, "after");
    assert_eq!(json!([after["size"], after["samples"]]), json!([[96, 64], 2]));
    assert_eq!(each(&after["results"], "shot"), ["dusk", "noon"]);
    assert!(each(&after["results"], "flip_windows").into_iter().all(|flip| number(flip) < 1.0));

    ended_with(1, &folder.run(&format!("{BENCH} -o compare")));
    ended_with(2, &folder.run(&format!("{COMPARE} --against compare -o compare/new/..")));
    assert_eq!(report(&folder, "compare"), old);
    let again = "--size 96x64 --samples 2 --modes hybrid --against traced --shot dusk -o compare";
    ended_with(0, &folder.run(&format!("{COMPARE} {again}")));
    assert_eq!(folder.names_in("compare")[1..], ["index.html", "report.json", "shot-dusk"]);
    assert_has_fields(&report(&folder, "compare")["results"][0], &old["results"][0], "compare");
}

#[test]
#[ignore = "needs LAMPLIGHT_SHARED"]
fn the_benchmark_is_replaced_only_by_bench_and_with_the_same_fields() {
    let folder = released();
    let old = report(&folder, "bench");
    ended_with(1, &folder.run(&format!("{COMPARE} -o bench")));
    assert_eq!(report(&folder, "bench"), old);
    ended_with(0, &folder.run(&format!("{BENCH} --against bench -o after")));
    let change = &report(&folder, "after")["results"][0]["against"];
    assert_eq!(
        json!([change["measure"], change["p50"]]),
        json!(["gpu_ms", old["results"][0]["gpu_ms"]["p50"]])
    );
    ended_with(0, &folder.run(&format!("{BENCH} -o bench")));
    assert_has_fields(&report(&folder, "bench"), &old, "bench");
}
