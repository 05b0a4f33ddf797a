//! Recognises an earlier run that has no manifest, as version 0.1.0 left them.
//!
//! A file counts only if both its name and its contents are what the command writes.

use std::collections::BTreeSet;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use serde_json::Value;

use super::Command;
use super::layout::{self, CONTACT_SHEET, FRAME_TIMES, PAGE, REPORT};
use super::staging::names_below;
use crate::export::Export;
use crate::render::Mode;
use crate::render::capture::Aov;

/// The files in `folder` that `command` wrote. `planned` are those that it is about to write.
pub fn files(folder: &Path, command: Command, planned: &[String]) -> Vec<String> {
    let mut names = match command {
        Command::Render => frames(folder),
        Command::Compare => comparison(folder, planned),
        Command::Bench => [reports(folder, "spin_up_seconds").0, vec![FRAME_TIMES.into()]].concat(),
        Command::Bake => bakes(folder, planned),
        Command::Export => Vec::new(),
    };
    names.retain(|name| has_our_contents(&folder.join(name)));
    names
}

/// A path's frames are numbered from 0 without a gap. A picture on its own is not taken for a path.
fn frames(folder: &Path) -> Vec<String> {
    let is_frame = |&index: &u32| has_our_contents(&folder.join(layout::frame(index)));
    let indices: Vec<u32> = (0..).take_while(is_frame).collect();
    if indices.len() < 2 {
        return Vec::new();
    }
    indices.into_iter().flat_map(|index| layout::frame_files(index, Aov::ALL)).collect()
}

fn comparison(folder: &Path, planned: &[String]) -> Vec<String> {
    let (mut names, results) = reports(folder, "pixels_per_degree");
    if names.is_empty() {
        return names;
    }
    // Runs before the last may have left other modes and more frames in these folders.
    let listed = results.iter().filter_map(|result| result["files"]["picture"].as_str());
    for subject in subfolders(listed, planned) {
        let pictures = names_below(&folder.join(&subject));
        let pictures = pictures.iter().filter(|name| is_comparison_picture(name));
        names.extend(pictures.map(|name| format!("{subject}/{name}")));
    }
    names
}

/// `MODE.png` or `MODE/00000.png`, or a mask or heat map beside one.
fn is_comparison_picture(name: &str) -> bool {
    let (stem, ending) = name.split_once('.').unwrap_or_default();
    let (label, frame) = stem.split_once('/').unwrap_or((stem, "00000"));
    let label = label.strip_prefix("earlier-").unwrap_or(label);
    Mode::ALL.iter().any(|mode| mode.name() == label)
        && frame.len() == 5
        && frame.bytes().all(|byte| byte.is_ascii_digit())
        && ["png", "mask.png", "flip.png"].contains(&ending)
}

/// `Rooms::bake` writes no report, so a room's folder is known by its contact sheet.
fn bakes(folder: &Path, planned: &[String]) -> Vec<String> {
    let (mut names, results) = reports(folder, "bake_size");
    let mut rooms = subfolders(results.iter().filter_map(|room| room["folder"].as_str()), planned);
    rooms.retain(|room| has_our_contents(&folder.join(room).join(CONTACT_SHEET)));
    if !rooms.is_empty() {
        let has_atlas = has_our_contents(&folder.join("atlas.json"));
        let exports = [Export::Cross, Export::Layers, Export::Atlas];
        names.extend(layout::bake_files(&rooms, &exports[..2 + usize::from(has_atlas)]));
    }
    names
}

/// The folders for shots, paths and rooms that these names start with.
fn subfolders<'a>(listed: impl Iterator<Item = &'a str>, planned: &'a [String]) -> Vec<String> {
    let names = listed.chain(planned.iter().map(String::as_str));
    let firsts: BTreeSet<&str> = names.filter_map(|name| name.split(['/', '\\']).next()).collect();
    let is_ours =
        |first: &&str| ["shot-", "path-", "room-"].iter().any(|start| first.starts_with(start));
    firsts.into_iter().filter(is_ours).map(str::to_owned).collect()
}

/// Which of the report and its page are there, and their results. Only this command's reports have
/// the field `own_field`.
fn reports(folder: &Path, own_field: &str) -> (Vec<String>, Vec<Value>) {
    let in_page = text_of(&folder.join(PAGE)).and_then(|page| {
        let (_, data) = page.split_once(r#"<script id="data" type="application/json">"#)?;
        let data: Value = serde_json::from_str(data.split_once("</script>")?.0).ok()?;
        data.get("report").cloned()
    });
    let (mut names, mut results) = (Vec::new(), Vec::new());
    for (name, report) in [(REPORT, json_of(&folder.join(REPORT))), (PAGE, in_page)] {
        if let Some(report) = report
            && ["format", "backend", own_field].iter().all(|field| report.get(field).is_some())
        {
            names.push(name.to_owned());
            results.extend(report["results"].as_array().into_iter().flatten().cloned());
        }
    }
    (names, results)
}

fn has_our_contents(file: &Path) -> bool {
    let Some(start) = start_of(file, 256) else { return false };
    match file.extension().and_then(|extension| extension.to_str()) {
        Some("png") => is_from_our_encoder(&start),
        Some("exr") => start.starts_with(b"\x76\x2f\x31\x01"),
        Some("ktx2") => start.starts_with(b"\xabKTX 20"),
        Some("html") => String::from_utf8_lossy(&start).contains("<title>Lamplight</title>"),
        Some("csv") => String::from_utf8_lossy(&start).contains(",gpu_ms,interior_ms,cpu_ms"),
        Some("json") => json_of(file).is_some_and(|json| {
            let has = |field: &str| json.get(field).is_some();
            has("version") && (has("results") || has("room") || has("tiles") && has("columns"))
        }),
        _ => false,
    }
}

/// The `png` crate's fast mode puts no chunk between the header and the pixels. Its zlib stream
/// starts with one fixed Huffman table, or with a stored block if that is smaller. Editors, other
/// renderers and video tools add chunks or use other tables.
fn is_from_our_encoder(png: &[u8]) -> bool {
    const SECOND_CHUNK_TYPE: usize = 37;
    let streams: [&[u8]; 3] = [b"\xed\xc0\x03\xa0\x24\x59\x96\xc6\xf1\xff", b"\x00", b"\x01"];
    let data = png.get(SECOND_CHUNK_TYPE..).and_then(|rest| rest.strip_prefix(b"IDAT\x78\x01"));
    data.is_some_and(|data| streams.iter().any(|stream| data.starts_with(stream)))
}

/// `None` unless it is an ordinary file: a link is the user's, and a pipe might never end.
fn start_of(file: &Path, most_bytes: u64) -> Option<Vec<u8>> {
    file.symlink_metadata().ok().filter(|metadata| metadata.is_file())?;
    let mut bytes = Vec::new();
    File::open(file).ok()?.take(most_bytes).read_to_end(&mut bytes).ok()?;
    Some(bytes)
}

fn text_of(file: &Path) -> Option<String> {
    String::from_utf8(start_of(file, crate::import::limits::FILE_BYTES)?).ok()
}

fn json_of(file: &Path) -> Option<Value> {
    serde_json::from_str(&text_of(file)?).ok()
}
