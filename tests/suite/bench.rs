//! `bench`, as a script would use it. Times are held only to what must be so on any machine.

use std::collections::HashMap;
use std::process::Output;
use std::time::Instant;

use serde_json::{Value, json};

use crate::support::reports::{AWKWARD, check_page, each, number, report, study};
use crate::support::{Folder, ended_with};

fn bench(folder: &Folder, arguments: &str) -> Output {
    folder.run(&format!("bench scene.toml -o out --bake-size 32 {arguments}"))
}

fn frames(folder: &Folder) -> Vec<HashMap<String, String>> {
    let mut reader = csv::Reader::from_path(folder.path("out/frames.csv")).unwrap();
    reader.deserialize().map(Result::unwrap).collect()
}

fn swept(folder: &Folder, arguments: &str) -> Value {
    let quickly = "--frames 1 --warmup 0 --flip-samples 1 --size 48x32";
    ended_with(0, &bench(folder, &format!("{quickly} {arguments}")));
    report(folder, "out")["results"].clone()
}

#[test]
fn modes_take_turns_and_the_report_agrees_with_the_frames() {
    let folder = study();
    let output = bench(&folder, "--modes traced,flat --size 96x64 --frames 3 --warmup 1");
    ended_with(0, &output);
    assert!(String::from_utf8(output.stdout).unwrap().contains("software driver"));
    let (report, rows) = (report(&folder, "out"), frames(&folder));
    let results = &report["results"];
    assert_eq!(each(results, "shot"), ["near", "near", AWKWARD, AWKWARD, "sky", "sky"]);
    assert_eq!(
        json!([report["software"], report["size"], report["runs"]]),
        json!([true, [96, 64], 3])
    );
    check_page(&folder, "out");

    assert_eq!(rows.len(), 3 * 2 * 3 * 3);
    assert_eq!(rows[6]["shot"], format!("'{AWKWARD}"));
    let near = || rows.iter().filter(|row| row["shot"] == "near");
    let turns: Vec<&str> = near().step_by(3).map(|row| row["mode"].as_str()).collect();
    assert_eq!(turns, ["traced", "flat", "flat", "traced", "traced", "flat"]);
    let clock: Vec<&str> = near().take(4).map(|row| row["seconds"].as_str()).collect();
    assert_eq!(clock, ["0.000000", "0.016667", "0.033333", "0.000000"]);

    let (traced, flat, sky) = (&results[0], &results[1], &results[4]);
    let own = near().filter(|row| row["mode"] == "traced");
    let mut times: Vec<f64> = own.map(|row| row["gpu_ms"].parse().unwrap()).collect();
    times.sort_by(f64::total_cmp);
    assert!((number(&traced["gpu_ms"]["p50"]) - times[4]).abs() < 1e-5);
    assert!((number(&traced["gpu_ms"]["max"]) - times[8]).abs() < 1e-5);
    let median = |times: &Value| number(&times["p50"]);
    let tracing = median(&traced["passes"]["traced"]);
    assert!(tracing < median(&traced["interior_ms"]) && median(&traced["interior_ms"]) < times[4]);
    assert!(tracing > median(&sky["passes"]["traced"]), "a pass is charged with its own work");
    assert!(flat["passes"]["traced"].is_null() && median(&flat["cpu_ms"]) > 0.0);

    assert_eq!(flat["tier_share"], json!({"traced": 0.0, "parallax": 0.0, "flat": 1.0}));
    assert_eq!(json!([flat["frames"], flat["windows"], flat["cells_missing"]]), json!([3, 1, 0]));
    assert!(number(&flat["window_share"]) > 0.3 && number(&sky["window_share"]) == 0.0);
    assert!(number(&flat["gpu_memory_mib"]) > 0.0);
}

#[test]
fn the_threshold_trades_error_for_tracing_along_a_path() {
    let folder = study();
    let sweep = "--modes hybrid --sweep traced-above=0,1000 --flat-below 0";
    let quickly = "--frames 3 --flip-samples 1 --size 48x32";
    ended_with(0, &bench(&folder, &format!("--path approach {sweep} {quickly}")));
    let results = &report(&folder, "out")["results"];
    assert_eq!(each(results, "sweep_value"), ["0", "1000"]);
    assert_eq!(
        [&results[0]["tier_share"]["traced"], &results[1]["tier_share"]["parallax"]],
        [1.0; 2]
    );
    assert!(
        number(&results[0]["flip_windows"]) < 0.001 && number(&results[1]["flip_windows"]) > 0.01
    );
    let last = frames(&folder).pop().unwrap();
    assert_eq!(
        [&last["shot"], &last["traced-above"], &last["seconds"]],
        ["approach", "1000", "2.000000"]
    );
}

#[test]
fn size_and_bake_size_are_swept() {
    let folder = study();
    let memory = |result: &Value| number(&result["gpu_memory_mib"]);
    let sizes = swept(&folder, "--shot near --modes flat --sweep size=160x120,16x12");
    assert_eq!(each(&sizes, "size"), [&json!([160, 120]), &json!([16, 12])]);
    assert!(memory(&sizes[0]) > memory(&sizes[1]));
    let bakes = swept(&folder, "--shot near --modes parallax --sweep bake-size=64,32");
    assert!(memory(&bakes[0]) > memory(&bakes[1]), "each has only its own bakes on the device");
    assert_ne!(bakes[0]["flip_windows"], bakes[1]["flip_windows"]);
}

#[test]
fn a_spin_up_lasts_its_time_and_is_not_recorded() {
    let (folder, start) = (study(), Instant::now());
    swept(&folder, "--shot near --modes flat --sweep bake-size=32,64 --runs 1 --spin-up 1");
    assert!(start.elapsed().as_secs_f64() > 2.0, "each of the two renderers spins up");
    assert_eq!(report(&folder, "out")["spin_up_seconds"], 1.0);
    assert_eq!(frames(&folder).len(), 2);
}

#[test]
fn mistakes_are_named_before_anything_is_drawn() {
    let folder = study();
    for (status, arguments, cause) in [
        (2, "--validate", "refuses --validate"),
        (2, "--sweep speed=1,2", "traced-above, flat-below, bake-size, blocks and size"),
        (2, "--sweep bake-size=64,100", "`100`"),
        (2, "--sweep blocks=2,2x2", "twice"),
        (2, "--sweep blocks=0", "1 to"),
        (2, "--sweep size=", "1920x1080"),
        (2, "--frames 0", "--frames"),
        (1, "--sweep blocks=1,2", "has no [city]"),
    ] {
        let messages = ended_with(status, &bench(&folder, arguments));
        assert!(messages.contains(cause), "{arguments}: {messages}");
    }
    assert!(!folder.path("out").exists());
}
