//! `compare`, as a script would use it.

use std::fs;
use std::process::Output;

use lamplight::flip;
use serde_json::{Value, json};

use crate::support::reports::{AWKWARD, check_page, each, number, report, study};
use crate::support::{Folder, ended_with};

fn compare(folder: &Folder, arguments: &str) -> Output {
    folder.run(&format!("compare scene.toml --bake-size 32 {arguments}"))
}

fn picture(folder: &Folder, output: &str, score: &Value, which: &str) -> image::RgbImage {
    let name = score["files"][which].as_str().unwrap();
    image::open(folder.path(output).join(name)).unwrap().into_rgb8()
}

/// Works a score out again from the files that it names.
fn check_score(folder: &Folder, output: &str, score: &Value) {
    let picture = |which| picture(folder, output, score, which);
    let map = flip(&picture("against"), &picture("picture")).unwrap();
    assert!((number(&score["flip_frame"]) - map.mean()).abs() < 1e-9);
    let windows = map.mean_where(&picture("mask")).unwrap();
    assert!(
        (score["flip_windows"].as_f64().unwrap_or(-1.0) - windows.unwrap_or(-1.0)).abs() < 1e-9
    );
    assert!(picture("heat_map") == map.heat_map());
}

#[test]
fn every_shot_and_mode_is_scored_against_the_reference() {
    let folder = study();
    let options = "--size 48x32 --samples 2 --reference-samples 8 --validate";
    let output = compare(&folder, &format!("-o out --modes traced,flat,traced {options}"));
    ended_with(0, &output);
    let report = report(&folder, "out");
    let results = &report["results"];
    assert_eq!(each(results, "shot"), ["near", "near", AWKWARD, AWKWARD, "sky", "sky"]);
    assert_eq!(each(results, "mode"), ["traced", "flat"].repeat(3));
    assert_eq!(each(results, "against"), ["reference"; 6]);
    assert_eq!(
        json!([report["format"], report["size"], report["software"]]),
        json!([1, [48, 32], true])
    );
    assert!(report["command"].as_str().unwrap().starts_with("lamplight compare scene.toml"));
    results.as_array().unwrap().iter().for_each(|result| check_score(&folder, "out", result));

    let (traced, flat, far, sky) = (&results[0], &results[1], &results[3], &results[4]);
    assert!(number(&traced["flip_windows"]) < number(&flat["flip_windows"]));
    assert!(number(&flat["flip_windows"]) < number(&flat["flip_windows_p99"]));
    assert!(number(&far["flip_frame"]) < number(&far["flip_windows"]) / 4.0, "sky dilutes a mean");
    assert!((number(&traced["luminance_ratio"]) - 1.0).abs() < 0.15, "{traced}");
    let worst_error = (number(&flat["worst_room_ratio"]) - 1.0).abs();
    assert!((number(&flat["room_errors"]["max"]) - worst_error).abs() < 1e-9, "{flat}");
    assert!(sky["flip_windows"].is_null() && sky["flip_windows_p99"].is_null());

    let table = String::from_utf8(output.stdout).unwrap();
    assert!(table.contains(&format!("{:.4}", number(&flat["flip_windows"]))), "{table}");
    check_page(&folder, "out");
    assert_eq!(folder.names_in("out").len(), 6, "three shots, two reports and the manifest");

    let render = "render scene.toml -o own.png --mode reference --size 48x32 --samples 8";
    ended_with(0, &folder.run(render));
    let rendered = image::open(folder.path("own.png")).unwrap().into_rgb8();
    assert!(picture(&folder, "out", flat, "against") == rendered);
}

#[test]
fn a_camera_from_the_command_line_is_scored_once() {
    let folder = study();
    let options = "-o out --eye 0,1.5,9 --modes flat --against flat --size 48x32 --samples 1";
    ended_with(0, &compare(&folder, options));
    assert_eq!(each(&report(&folder, "out")["results"], "shot"), ["near"]);
}

#[test]
fn an_earlier_run_is_a_regression_gate() {
    let folder = study();
    let first = "-o first --shot near --modes flat --against flat --size 48x32 --samples 1";
    ended_with(0, &compare(&folder, first));
    let again = |more| compare(&folder, &format!("--against first {more}"));

    ended_with(0, &again("-o same --shot near --fail-above 0"));
    let same = &report(&folder, "same")["results"][0];
    assert_eq!(
        json!([same["mode"], same["against"], same["flip_frame"]]),
        json!(["flat", "first", 0.0])
    );
    assert!((number(&same["luminance_ratio"]) - 1.0).abs() < 1e-9);

    let messages = ended_with(1, &again("-o changed --shot near --exposure 0 --fail-above 0.01"));
    assert!(messages.contains("`near` in flat") && messages.contains("above 0.01"), "{messages}");
    check_score(&folder, "changed", &report(&folder, "changed")["results"][0]);

    for (status, arguments, cause) in [
        (1, "-o x --shot near --size 32x32", "--size 48x32"),
        (1, "-o x --shot sky", "has no shot `sky` in flat; it has shot `near` in flat"),
        (2, "-o ./first/ --shot near", "overwrite"),
    ] {
        let messages = ended_with(status, &again(arguments));
        assert!(messages.contains(cause), "{messages}");
    }
    fs::write(folder.path("first/shot-near/flat.png"), "damaged").unwrap();
    assert!(ended_with(1, &again("-o same --shot near")).contains("flat.png"));
    assert_eq!(&report(&folder, "same")["results"][0], same, "a failed run leaves the earlier one");
    check_score(&folder, "same", same);
    fs::write(folder.path("first/report.json"), r#"{"format": 2}"#).unwrap();
    assert!(ended_with(1, &again("-o x")).contains("format 2"));
}

#[test]
fn a_path_is_scored_frame_by_frame() {
    let folder = study();
    let path = "--path approach --frames 6 --size 48x32 --traced-above 6";
    let arguments = format!("-o out {path} --modes hybrid --against traced --fail-step-above 0");
    let messages = ended_with(1, &compare(&folder, &arguments));
    let result = &report(&folder, "out")["results"][0];
    let frames = result["frames"].as_array().unwrap();
    frames.iter().for_each(|frame| check_score(&folder, "out", frame));

    let errors: Vec<f64> = frames.iter().map(|frame| number(&frame["flip_windows"])).collect();
    let step = |frame: usize| (errors[frame] - errors[frame - 1]).abs();
    let largest = (1..6).max_by(|&a, &b| step(a).total_cmp(&step(b))).unwrap();
    assert_eq!(result["largest_step"]["frame"], largest);
    assert!((number(&result["largest_step"]["flip"]) - step(largest)).abs() < 1e-9);
    assert!(messages.contains(&format!("at frame {largest}")), "{messages}");
    assert_eq!([&frames[0]["tier_share"]["flat"], &frames[5]["tier_share"]["traced"]], [1.0; 2]);
    assert_eq!(each(&result["by_tier"], "tier"), ["traced", "parallax", "flat"]);
    assert!(number(&frames[0]["window_share"]) < number(&frames[5]["window_share"]));
    check_page(&folder, "out");

    // Each mode has a history of its own, so its frames are those that `render` draws.
    ended_with(0, &folder.run(&format!("render scene.toml -o own --bake-size 32 {path}")));
    let rendered = image::open(folder.path("own/00005.png")).unwrap().into_rgb8();
    assert!(picture(&folder, "out", &frames[5], "picture") == rendered);

    ended_with(0, &compare(&folder, &format!("-o again {path} --against out --fail-above 0")));
    let shorter = compare(&folder, "-o x --path approach --frames 5 --against out");
    assert!(ended_with(1, &shorter).contains("--frames 6"));
    // A warm-up leaves history in the first frame, and a later run takes it over.
    ended_with(
        1,
        &compare(&folder, &format!("-o warm {path} --warmup 3 --against out --fail-above 0")),
    );
    ended_with(0, &compare(&folder, &format!("-o x {path} --against warm --fail-above 0")));
}

#[test]
fn mistakes_are_named_before_anything_is_drawn() {
    let folder = study();
    for (status, arguments, cause) in [
        (2, "-o x --against refrence", "neither a folder nor"),
        (2, "-o x --fail-above NaN", "0 to 1"),
        (2, "-o x --fail-step-above 0.1", "--path"),
        (2, "-o x --modes hybrid,sharp", "sharp"),
        (1, "-o x --path retreat", "`approach`"),
        (1, "-o x --against .", "report.json"),
        (1, "-o scene.toml --size 8x8", "could not write in the folder scene.toml"),
    ] {
        let messages = ended_with(status, &compare(&folder, arguments));
        assert!(messages.contains(cause), "{arguments}: {messages}");
    }
    assert!(!folder.path("x").exists());
}
