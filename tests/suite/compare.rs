//! `compare`, as a script would use it.

use std::fs;
use std::process::{Command, Output};

use lamplight::flip;
use serde_json::{Value, json};

use crate::support::reports::{AWKWARD, check_page, each, number, report, study};
use crate::support::unoptimised::UNOPTIMISED;
use crate::support::{Folder, copy_shaders, ended_with};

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
    let options = "-o out --eye 0,1.5,9 --modes none --against none --size 48x32 --samples 1";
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
    let path = "--path approach --frames 6 --size 48x32 --traced-above 6 --flat-below 1.5";
    let arguments = format!(
        "-o out {path} --modes hybrid --against traced --converged-samples 4 --fail-step-above 0"
    );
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
fn a_path_against_itself_finds_history_that_is_never_dropped() {
    let (folder, shaders) = (study(), Folder::new());
    let taa = copy_shaders(&shaders).join("render/passes/taa.comp");
    let error = |mut command: Command| {
        let options = "--path approach --frames 6 --size 48x32 --modes flat --against flat --converged-samples 8";
        command.args(format!("compare scene.toml --bake-size 32 -o out {options}").split(' '));
        ended_with(0, &command.output().unwrap());
        number(&report(&folder, "out")["results"][0]["flip_frame"])
    };
    let sound = error(folder.command());
    assert_eq!(each(&report(&folder, "out")["differences"], "what"), ["samples", "TAA"]);

    let text = fs::read_to_string(&taa).unwrap();
    let (blend, smear) = (
        "vec4(colour, label > 0.0 ? label : -samples.least)",
        "vec4(args.has_history != 0u ? mix(read_history(centre), samples.colour, 0.1) : colour, 0.0)",
    );
    assert!(text.contains(blend));
    fs::write(&taa, text.replace(blend, smear)).unwrap();
    let mut faulty = folder.command();
    faulty.env("LAMPLIGHT_GLSL", shaders.path(""));
    let smeared = error(faulty);
    println!("FLIP {sound:.4}, and {smeared:.4} with history that is never dropped");
    assert!(sound > 0.001 && smeared > 2.0 * sound);
}

#[test]
fn the_noise_of_the_reference_is_its_distance_from_a_converged_one() {
    let folder = study();
    let options = "--shot near --size 48x32 --time 12:00 --modes reference";
    let scored = |arguments: &[&str]| {
        let mut command = folder.command();
        command.args(format!("compare scene.toml -o out {options}").split(' ')).args(arguments);
        ended_with(0, &command.output().unwrap());
        report(&folder, "out")["results"][0].clone()
    };
    let estimate = number(&scored(&["--reference-samples", "8"])["noise_windows"]);
    let truth = scored(&["--reference-samples", "8", "--b", "--reference-samples 256"]);
    let (found, converged) = (number(&truth["flip_windows"]), number(&truth["noise_windows"]));
    println!(
        "noise {estimate:.4} as estimated and {found:.4} as found; {converged:.4} when converged"
    );
    assert!((0.7..1.4).contains(&(estimate / found)) && converged < 0.5 * estimate);
}

#[test]
fn a_darkened_picture_from_outside_or_in_an_earlier_run_shows_in_the_luminance() {
    let folder = study();
    let options = "--shot near --mode flat --samples 1";
    for name in ["own.png", "own.exr"] {
        ended_with(
            0,
            &folder
                .run(&format!("render scene.toml --bake-size 32 --size 48x32 {options} -o {name}")),
        );
    }
    let against = |other: &str| {
        ended_with(0, &compare(&folder, &format!("{options} -o out --against {other}")));
        let result = &report(&folder, "out")["results"][0];
        check_score(&folder, "out", result);
        ["flip_frame", "luminance_ratio", "worst_room_ratio"].map(|field| number(&result[field]))
    };
    for name in ["own.png", "own.exr"] {
        let [flip, ratio, _] = against(name);
        assert!(flip < 1e-3 && (ratio - 1.0).abs() < 1e-3, "{name}: {flip}, {ratio}");
    }

    let mut radiance = image::open(folder.path("own.exr")).unwrap().into_rgb32f();
    radiance.iter_mut().for_each(|value| *value /= 2.0);
    radiance.save(folder.path("dark.exr")).unwrap();
    // Half the light, by the sRGB curve.
    let mut display = image::open(folder.path("own.png")).unwrap().into_rgb8();
    let halved = |level: f64| ((level + 0.055) * 0.5_f64.powf(1.0 / 2.4) - 0.055).max(level / 2.0);
    display
        .iter_mut()
        .for_each(|level| *level = (255.0 * halved(f64::from(*level) / 255.0)).round() as u8);
    display.save(folder.path("dark.png")).unwrap();
    ended_with(0, &compare(&folder, &format!("{options} --size 48x32 -o run --against flat")));
    display.save(folder.path("run/shot-near/flat.png")).unwrap();
    for name in ["dark.exr", "dark.png", "run"] {
        let [flip, ratio, room] = against(name);
        assert!(
            flip > 0.1 && (ratio - 2.0).abs() < 0.03 && (room - 2.0).abs() < 0.03,
            "{name}: {ratio}"
        );
    }
    fs::write(folder.path("cut.png"), "damaged").unwrap();
    for (status, arguments, cause) in [
        (1, "--against own.png", "pass --shot"),
        (1, "--against own.png --shot near --size 8x8", "--size 48x32"),
        (1, "--against cut.png --shot near", "cut.png"),
        (2, "--against own.png --path approach", "path"),
        (2, "--against own.png --b=--bloom=0", "--b cannot"),
    ] {
        let messages = ended_with(status, &compare(&folder, &format!("-o x {arguments}")));
        assert!(messages.contains(cause), "{arguments}: {messages}");
    }
}

#[test]
fn two_settings_are_labelled_and_their_differences_listed() {
    let folder = study();
    let mut command = folder.command();
    let own =
        "compare scene.toml -o out --shot near --size 48x32 --samples 1 --modes none --fov 30";
    let b = "--backend compute --grazing-boost 1 --fov 35";
    let output =
        command.args(own.split(' ')).args(["--b", b]).envs([UNOPTIMISED]).output().unwrap();
    ended_with(0, &output);
    let report = report(&folder, "out");
    assert_eq!(each(&report["differences"], "what"), ["back end", "fov", "grazing-boost"]);
    assert_eq!(
        report["differences"][0],
        json!({"what": "back end", "own": "ray-query", "other": "compute"})
    );
    let result = &report["results"][0];
    assert!(result["against"] == "none" && number(&result["flip_frame"]) > 0.001);
    check_score(&folder, "out", result);
    assert!(report["labels"][1] == b && String::from_utf8(output.stdout).unwrap().contains(b));
}

#[test]
fn error_is_sorted_by_each_rooms_size_on_screen() {
    let folder = study();
    let options = "-o out --eye 0,1,8 --target 0,1,0 --fov 28.0725 --size 96x64 --samples 1";
    ended_with(0, &compare(&folder, &format!("{options} --modes parallax,flat --against traced")));
    for result in report(&folder, "out")["results"].as_array().unwrap() {
        // The focal length is 128 pixels.
        let pixels = (number(&result["window_share"]) * 96.0 * 64.0).round() as u64;
        let bin = &result["by_size"][0];
        assert_eq!(
            json!([bin["tier"], bin["pixels_per_metre"], bin["pixels"]]),
            json!([result["mode"], 16.0, pixels])
        );
        assert!((number(&bin["flip"]) - number(&result["flip_windows"])).abs() < 1e-9);
    }
}

#[test]
fn mistakes_are_named_before_anything_is_drawn() {
    let folder = study();
    for (status, arguments, cause) in [
        (2, "-o x --against refrence", "neither a folder nor"),
        (2, "-o x --b=--size=8x8", "in --b"),
        (2, "-o x --b=--samples=0", "in --b"),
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
