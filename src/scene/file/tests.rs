//! Scene files, clean and not.

use super::*;
use crate::interiors::Curtain;

const CLEAN: &str = r##"version = 1
seed = 7

[city]
blocks = [8, 2]
outage = [{ near = [1.0, 0.0, 1.0] }]

[[room]]
name = "lounge"
size = [4.0, 2.7, 4.0]
wall = "#ff8000"
floor = { texture = "oak.png", tile = 0.5 }
lamp = [{ position = [0.0, 2.3, -2.0], angle = 30.0 }]

[[building]]
model = "tower.glb"
glass = ["pane"]
scale = [2.0, 2.0, 2.0]
curtains = "lace"

[[shot]]
name = "morning"
time = "09:05"
"##;

fn parse(text: &str) -> Result<SceneFile> {
    SceneFile::parse(text, &Source::disk("scene.toml"))
}

#[track_caller]
fn assert_refused(from: &str, to: &str, words: &[&str]) {
    assert!(CLEAN.contains(from));
    let message = format!("{:#}", parse(&CLEAN.replacen(from, to, 1)).unwrap_err());
    assert!(words.iter().chain(&["scene.toml"]).all(|word| message.contains(word)), "{message}");
}

#[test]
fn values_are_read_with_their_lines_and_defaults() {
    let file = parse(CLEAN).unwrap();
    let (room, building) = (&file.rooms[0], &file.buildings[0]);
    assert_eq!((file.seed, room.line, building.line), (7, 8, 15));
    assert!(room.wall.as_ref().unwrap().colour.abs_diff_eq(Vec3::new(1.0, 0.2159, 0.0), 1e-4));
    assert_eq!(room.lamps[0].light().spot.unwrap().direction, Vec3::NEG_Y);
    assert_eq!((building.curtains, building.power), (Some(Some(Curtain::Lace)), true));
    assert_eq!(parse(&CLEAN.replace("lace", "mixed")).unwrap().buildings[0].curtains, Some(None));
}

#[test]
fn files_as_people_save_them_read_like_the_clean_one() {
    for text in [
        format!("\u{feff}{CLEAN}"),
        CLEAN.replace('\n', "\r\n"),
        CLEAN.replace(".0", ""),
        CLEAN.replace("09:05", "9:05"),
        CLEAN.replace("\"09:05\"", "09:05:00"),
        CLEAN.replace("[8, 2]", "[8.0, 2.0]"),
        CLEAN.replace("[2.0, 2.0, 2.0]", "2"),
        CLEAN.replace("[\"pane\"]", "\"pane\""),
    ] {
        assert_eq!(parse(&text).unwrap(), parse(CLEAN).unwrap(), "{text}");
    }
}

#[test]
fn utf_16_with_a_byte_order_mark_reads_like_utf_8() {
    let folder = tempfile::tempdir().unwrap();
    let read = |bytes: Vec<u8>| {
        std::fs::write(folder.path().join("scene.toml"), bytes).unwrap();
        SceneFile::read(&Source::disk(folder.path().join("scene.toml")))
    };
    let text = CLEAN.replace("lounge", "séjour 🛋").replace('\n', "\r\n");
    let clean = read(text.clone().into_bytes()).unwrap();
    for order in [u16::to_le_bytes, u16::to_be_bytes] {
        let marked = format!("\u{feff}{text}");
        assert_eq!(read(marked.encode_utf16().flat_map(order).collect()).unwrap(), clean);
        let unmarked = read(CLEAN.encode_utf16().flat_map(order).collect()).unwrap_err();
        assert!(unmarked.to_string().contains("byte order mark"), "{unmarked}");
    }
}

#[test]
fn an_unknown_key_gets_its_line_and_the_nearest_known_one() {
    assert_refused("glass =", "glas =", &["line 17", "unknown key `glas`", "`glass`"]);
    assert_refused("[[shot]]", "[[shots]]", &["line 21", "`shots`", "nearest known key is `shot`"]);
    assert_refused("tile =", "tiles =", &["line 12", "nearest known key is `tile`"]);
    assert_refused("angle", "angel", &["line 13", "nearest known key is `angle`"]);
}

#[test]
fn what_pasting_leaves_behind_is_named() {
    assert_refused("seed = 7", "seed =\u{a0}7", &["line 2", "non-breaking"]);
    assert_refused("\"lounge\"", "“lounge”", &["line 9", "curly quotes"]);
    assert_refused("version", "```toml\nversion", &["line 1", "Markdown"]);
}

#[test]
fn wrong_values_get_their_line_and_what_was_expected() {
    assert_refused("version = 1\n", "", &["version = 1"]);
    assert_refused("version = 1", "version = 2", &["line 1", "version 1, not 2"]);
    assert_refused("2.7", "nan", &["line 10", "a number"]);
    assert_refused("2.7", "-1", &["line 10", "above 0"]);
    assert_refused("2.7", "2,7", &["line 10", "three numbers"]);
    assert_refused("[8, 2]", "[8, 100000]", &["line 5", "from 1 to 256"]);
    assert_refused("[2.0, 2.0, 2.0]", "0", &["line 18", "cannot be 0"]);
    assert_refused("lace", "silk", &["line 19", "`velvet`", "`mixed`"]);
    assert_refused("09:05", "25:00", &["line 23", "HH:MM"]);
    assert_refused("[[room]]", "[room]", &["line 8", "double brackets"]);
    assert_refused("size = [4.0, 2.7, 4.0]", "", &["line 8", "`model` or a `size`"]);
    assert_refused("model = \"tower.glb\"", "", &["line 15", "missing key `model`"]);
    assert_refused(
        "time = \"09:05\"",
        "[[shot]]\nname = \"morning\"",
        &["line 23", "already", "line 21"],
    );
}

#[test]
fn windows_paths_work_in_either_kind_of_quotes() {
    let model = |written: &str| {
        let file = parse(&CLEAN.replace("\"tower.glb\"", written)).unwrap();
        file.source.sibling(&file.buildings[0].model)
    };
    for written in [r"'models\tower.glb'", r#""models\\tower.glb""#, r#""models\tower.glb""#] {
        assert_eq!(model(written), Source::disk("models/tower.glb"), "{written}");
    }
    assert_eq!(
        model(r#""..\models\new house.glb" # a\b"#),
        Source::disk("../models/new house.glb")
    );
    assert_eq!(model(r#""caf\u00e9\ruin.glb""#), Source::disk("café/ruin.glb"));
}
