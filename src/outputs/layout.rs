//! The names of the files in output folders, which must be known before anything is drawn.

use std::path::Path;

use crate::export::Export;
use crate::render::capture::Aov;

pub const REPORT: &str = "report.json";
pub const PAGE: &str = "index.html";
pub const FRAME_TIMES: &str = "frames.csv";
pub const TRACE: &str = "trace.json";
pub const SUITE: &str = "suite.md";
pub const CONTACT_SHEET: &str = "contact-sheet.png";

/// The stems of the pictures in each room's folder of `bake`.
const ROOM_PICTURES: &str = "contact-sheet parallax traced flip shell-lamps shell-albedo \
    shell-daylight bricks-front bricks-rear tiles-lamps tiles-albedo tiles-normal";
/// The stems of the KTX2 files of [`Export::Layers`].
const LAYERS: &str = "cells runs bricks depths panels fine coarse normals gloss per-tile flat lamp-map \
    shell-light light sun sides probe";

/// A frame of `render --path`.
pub fn frame(index: u32) -> String {
    format!("{index:05}.png")
}

/// A frame, and the AOVs beside it.
pub fn frame_files(index: u32, aovs: &[Aov]) -> Vec<String> {
    let picture = frame(index);
    let beside = aovs.iter().map(|aov| aov.path_beside(Path::new(&picture)).display().to_string());
    std::iter::once(picture.clone()).chain(beside).collect()
}

/// All that `bake` writes but its report, for the rooms with these folders.
pub fn bake_files(room_folders: &[String], exports: &[Export]) -> Vec<String> {
    let named = |stems: &str, extension: &str| -> Vec<String> {
        stems.split(' ').map(|stem| format!("{stem}.{extension}")).collect()
    };
    let (mut files, mut in_rooms) = (vec![CONTACT_SHEET.to_owned()], named(ROOM_PICTURES, "png"));
    for export in exports {
        let (place, data) = match export {
            Export::Atlas => (&mut files, named("atlas atlas-lamps", "png")),
            Export::Cross => (&mut in_rooms, named("cross cross-lamps", "exr")),
            Export::CrossPng => (&mut in_rooms, named("cross cross-lamps", "png")),
            Export::Cubemap => (
                &mut in_rooms,
                ["png", "dds"].map(|it| named("cubemap cubemap-lamps", it)).concat(),
            ),
            Export::Layers => (&mut in_rooms, named(LAYERS, "ktx2")),
        };
        place.extend(data.into_iter().chain(named(export.name(), "json")));
    }
    for room in room_folders {
        files.extend(in_rooms.iter().map(|name| format!("{room}/{name}")));
    }
    files
}
