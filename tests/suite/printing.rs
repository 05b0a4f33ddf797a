//! Names and paths with control characters, wherever a command prints them.

use std::fs;

use serde_json::Value;

use crate::support::model::{STUDY, block, furniture, paint};
use crate::support::reports::report;
use crate::support::{Folder, ended_with};

/// Escape sequences in 7 and 8 bits, a bell, a delete, line breaks, a quote and a bidi override.
const NAME: &str = "a\x1b[2J\u{9b}1m\x07\x7f\r\nforged\"\u{202e}z";
const IN_TOML: &str = r#""a\u001b[2J\u009b1m\u0007\u007f\r\nforged\"\u202ez""#;
const SPELT_OUT: &str = r#"a\u{1b}[2J\u{9b}1m\u{7}\u{7f}\r\nforged"\u{202e}z"#;

#[track_caller]
fn assert_harmless(text: &str) {
    let is_raw = |letter: char| letter.is_control() && letter != '\n' || letter == '\u{202e}';
    assert!(!text.contains(is_raw) && !text.contains("\nforged"), "{text:?}");
}

/// Returns standard output and standard error. `NAME` in an argument stands for [`NAME`].
#[track_caller]
fn run(folder: &Folder, status: i32, arguments: &str) -> [String; 2] {
    let words = arguments.split(' ').map(|word| word.replace("NAME", NAME));
    let output = folder.command().args(words).output().unwrap();
    let texts = [ended_with(status, &output), String::from_utf8(output.stdout).unwrap()];
    texts.iter().for_each(|text| assert_harmless(text));
    let [messages, results] = texts;
    [results, messages]
}

fn site() -> Folder {
    let folder = Folder::new();
    furniture().save(&folder.path("furniture.gltf"));
    let room = STUDY.replace("\"study\"", IN_TOML);
    // Without a lamp the room gets a warning, which names it.
    let (room, _) = room.split_once("lamp =").unwrap();
    folder.scene(&format!("{room}[[shot]]\nname = {IN_TOML}"));
    folder
}

#[test]
fn tables_warnings_and_frames_csv_spell_names_out() {
    let folder = site();
    let quickly = "scene.toml --size 8x8 --samples 1 --mode none";
    let [table, messages] = run(&folder, 0, &format!("bench {quickly} --frames 1 -o out"));
    assert!(table.contains(SPELT_OUT) && messages.contains(SPELT_OUT), "{table}{messages}");
    let csv = fs::read_to_string(folder.path("out/frames.csv")).unwrap();
    assert_harmless(&csv);
    let first_row = csv::Reader::from_reader(csv.as_bytes()).into_records().next().unwrap();
    assert_eq!(&first_row.unwrap()[0], SPELT_OUT);
    assert_eq!(report(&folder, "out")["results"][0]["shot"], NAME);

    #[cfg(unix)]
    {
        let [_, messages] = run(&folder, 0, &format!("render {quickly} -o NAME.png"));
        assert!(messages.contains(&format!("wrote {SPELT_OUT}.png")), "{messages}");
    }
}

#[test]
fn errors_spell_names_out() {
    let folder = site();
    fs::write(folder.path("raw.toml"), "version = 1\n'\u{9b}1m\u{202e}' = '\x1b[2J'").unwrap();
    run(&folder, 1, "inspect raw.toml");
    for (status, arguments) in [
        (1, "render scene.toml -o a.png --shot other"),
        (1, "render scene.toml -o a --path NAME"),
        (1, "bake scene.toml -o a --room other"),
        (1, "inspect NAME.toml"),
        (1, "inspect scene.toml --root NAME"),
        (2, "render scene.toml -o NAME"),
        (2, "render scene.toml -o a.png --mode NAME"),
        (2, "bench scene.toml -o a --sweep NAME=1"),
        (2, "compare scene.toml -o a --against NAME"),
        (2, "NAME"),
    ] {
        let [_, messages] = run(&folder, status, arguments);
        assert!(messages.contains(SPELT_OUT), "{arguments}: {messages}");
    }
}

#[test]
fn inspect_escapes_names_so_that_they_read_back_the_same() {
    let folder = site();
    run(&folder, 0, "inspect scene.toml");
    let [json, _] = run(&folder, 0, "inspect scene.toml --json");
    assert_eq!(serde_json::from_str::<Value>(&json).unwrap()["shots"][0], NAME);

    let glass = format!("glass {NAME}");
    let model = block().sheet(paint(&glass, [0.1; 3]), [-2.8, -1.2], [0.8, 2.6], 0.0);
    model.save(&folder.path("block.gltf"));
    run(&folder, 0, "inspect block.gltf");
    let [snippet, _] = run(&folder, 0, "inspect block.gltf --snippet");
    let scene: toml::Table = snippet.parse().unwrap();
    assert!(scene["building"][0]["glass"].as_array().unwrap().contains(&glass.into()), "{snippet}");
}

#[cfg(target_os = "linux")]
#[test]
fn a_result_that_cannot_be_printed_is_a_failure() {
    let (folder, full) = (site(), fs::File::options().write(true).open("/dev/full").unwrap());
    let output = folder.command().args(["inspect", "scene.toml"]).stdout(full).output().unwrap();
    assert!(ended_with(1, &output).contains("could not write to standard output"));
}
