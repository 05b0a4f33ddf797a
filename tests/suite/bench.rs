//! `bench`, as a script would use it. Times are held only to what must be so on any machine.

use std::collections::HashMap;
use std::fs;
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
    let printed = String::from_utf8(output.stdout).unwrap();
    assert!(printed.contains("software driver"));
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

    // Nine frames have no 95th or 99th percentile.
    let row = printed.lines().find(|line| line.starts_with("near")).unwrap();
    assert_eq!(row.split_whitespace().collect::<Vec<_>>()[3..5], ["-", "-"], "{printed}");
    let trace: Value =
        serde_json::from_slice(&fs::read(folder.path("out/trace.json")).unwrap()).unwrap();
    let slices = |category: &str| -> Vec<[f64; 2]> {
        let events =
            trace["traceEvents"].as_array().unwrap().iter().filter(|it| it["cat"] == category);
        events.map(|event| [number(&event["ts"]), number(&event["dur"])]).collect()
    };
    for (category, column) in [("frame", "frame_ms"), ("interiors", "interior_ms")] {
        let listed: f64 = rows.iter().map(|row| row[column].parse::<f64>().unwrap()).sum();
        let slices = slices(category);
        assert!((slices.iter().map(|slice| slice[1]).sum::<f64>() / 1e3 - listed).abs() < 0.01);
        assert!(slices.windows(2).all(|pair| pair[0][0] + pair[0][1] <= pair[1][0]));
    }
}

#[test]
fn interior_ms_is_all_that_none_does_without_and_frame_ms_follows_the_wall_clock() {
    let (folder, start) = (study(), Instant::now());
    // The hour moves, so the window is lit again in every frame.
    let day =
        "version = 1\n[[path]]\nname = 'day'\nshots = [{ time = '9:00' }, { time = '23:00' }]";
    fs::write(folder.path("day.toml"), day).unwrap();
    let options = "--path day.toml --eye 1,2,7 --target 0,1,0 --size 192x128 --frames 8 --warmup 0";
    ended_with(0, &bench(&folder, &format!("--modes none,hybrid,raster {options}")));
    let results = &report(&folder, "out")["results"];
    let passes =
        |result: &Value| Vec::from_iter(result["passes"].as_object().unwrap().keys().cloned());
    let shared = passes(&results[0]);
    assert!(
        number(&results[0]["interior_ms"]["max"]) == 0.0
            && passes(&results[1]).contains(&"glass".into())
    );
    for row in frames(&folder) {
        let ms = |name: &str| row[&format!("{name}_ms")].parse::<f64>().unwrap();
        let rest: f64 = shared.iter().map(|pass| ms(pass)).sum();
        assert!((ms("gpu") - rest - ms("interior")).abs() < 1e-4, "{row:?}");
    }
    let total = |column: &str| {
        frames(&folder).iter().map(|row| row[column].parse::<f64>().unwrap()).sum::<f64>()
    };
    assert!(
        0.95 * total("gpu_ms") < total("frame_ms")
            && total("frame_ms") < start.elapsed().as_secs_f64() * 1e3
    );
    let column = |row: &HashMap<String, String>, name: &str| row[name].parse::<f64>().unwrap();
    let mut last_frames = frames(&folder).into_iter().filter(|row| row["frame"] == "7");
    assert!(last_frames.any(|row| column(&row, "frame_ms") > 0.5 * column(&row, "gpu_ms")));
    let over = number(&results[1]["gpu_ms"]["p50"]) - number(&results[0]["gpu_ms"]["p50"]);
    assert!((number(&results[1]["over_none_ms"]) - over).abs() < 1e-9);
}

#[test]
fn the_gate_finds_a_slower_frame_and_not_noise() {
    let folder = study();
    let run = |arguments: &str| {
        folder.run(&format!("bench scene.toml --bake-size 32 --shot near --frames 3 {arguments}"))
    };
    ended_with(0, &run("-o before --modes none --size 96x64"));
    let messages =
        ended_with(1, &run("-o slow --against before --fail-slower 50 --samples 8 --bloom 0"));
    assert!(messages.contains("shot `near` in none: `frame_ms` is"), "{messages}");
    let slow = report(&folder, "slow");
    assert_eq!(each(&slow["differences"], "what"), ["bloom", "samples"]);
    assert_eq!(slow["results"][0]["against"]["runs_overlap"], false);
    check_page(&folder, "slow");
    ended_with(0, &run("-o fast --against slow --fail-slower 0 --samples 1"));

    // An earlier run with a far lower median, but with runs so scattered that they overlap any.
    let mut noisy = report(&folder, "before");
    noisy["results"][0]["frame_ms"]["p50"] = json!(1e-3);
    noisy["results"][0]["run_frame_ms"] = json!([1e-3, 1e-3, 1e6]);
    fs::write(folder.path("before/report.json"), noisy.to_string()).unwrap();
    let output = run("-o same --against before --fail-slower 50");
    ended_with(0, &output);
    assert!(String::from_utf8(output.stdout).unwrap().contains("runs overlap"));
    let messages = ended_with(1, &run("-o x --against before --fail-slower 5 --modes flat,none"));
    assert!(messages.contains("has no shot `near` in flat"), "{messages}");
    assert!(ended_with(2, &run("-o before --against before")).contains("overwrite"));
}

#[test]
fn any_option_is_swept() {
    let folder = study();
    let results = swept(
        &folder,
        "--shot near --modes traced --runs 1 --sweep without=nothing,spill+reflections",
    );
    assert_eq!(each(&results, "sweep_value"), ["nothing", "spill+reflections"]);
    assert!(
        results[0]["passes"]["mirrored_street"].is_object()
            && results[1]["passes"]["mirrored_street"].is_null()
    );
    let results = swept(
        &folder,
        "--shot near --modes none --flip-against none --runs 1 --fov 40 --sweep fov=30,60",
    );
    assert!(number(&results[0]["window_share"]) > 3.0 * number(&results[1]["window_share"]));
}

#[test]
fn the_suite_prints_markdown_for_every_mode() {
    let folder = study();
    let output = bench(&folder, "--suite --size 24x16 --frames 1 --runs 1 --flip-samples 1");
    ended_with(0, &output);
    let markdown = fs::read_to_string(folder.path("out/suite.md")).unwrap();
    assert_eq!(String::from_utf8(output.stdout).unwrap().trim(), markdown.trim());
    for part in [
        "| none | hybrid | traced | raster | parallax | dual |",
        "| approach |",
        "| no sun |",
        "| 48x32 |",
        "SOFTWARE",
    ] {
        assert!(markdown.contains(part), "{part}: {markdown}");
    }
    assert!(!markdown.contains("<b>"));
    let near = &report(&folder, "out")["results"][1];
    assert!(markdown.contains(&format!("| near | {:.2} |", number(&near["frame_ms"]["p50"]))));
    check_page(&folder, "out");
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
    let sizes =
        swept(&folder, "--shot near --modes none --flip-against none --sweep size=160x120,16x12");
    assert_eq!(each(&sizes, "size"), [&json!([160, 120]), &json!([16, 12])]);
    assert!(memory(&sizes[0]) > memory(&sizes[1]));
    let bakes = swept(&folder, "--shot near --modes parallax --sweep bake-size=64,32");
    assert!(memory(&bakes[0]) > memory(&bakes[1]), "each has only its own bakes on the device");
    assert_ne!(bakes[0]["flip_windows"], bakes[1]["flip_windows"]);
}

#[test]
fn a_spin_up_lasts_its_time_and_is_not_recorded() {
    let (folder, start) = (study(), Instant::now());
    swept(
        &folder,
        "--shot near --modes none --flip-against none --sweep bake-size=32,64 --runs 1 --spin-up 1",
    );
    assert!(start.elapsed().as_secs_f64() > 2.0, "each of the two renderers spins up");
    assert_eq!(report(&folder, "out")["spin_up_seconds"], 1.0);
    assert_eq!(frames(&folder).len(), 2);
}

#[test]
fn mistakes_are_named_before_anything_is_drawn() {
    let folder = study();
    for (status, arguments, cause) in [
        (2, "--validate", "refuses --validate"),
        (2, "--sweep speed=1,2", "traced-above, flat-below"),
        (2, "--sweep without=nothing,rain", "`rain`"),
        (2, "--fail-slower 5", "--against"),
        (2, "--suite --modes flat", "--suite"),
        (1, "--against .", "report.json"),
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
