//! What is measured: a shot or a path, and its name in files.

use serde::{Deserialize, Serialize};

use crate::scene::shot::Shot;

/// Characters of a name that its folder keeps.
const LONGEST_STEM: usize = 40;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    Shot,
    Path,
}

impl Kind {
    pub fn name(self) -> &'static str {
        match self {
            Self::Shot => "shot",
            Self::Path => "path",
        }
    }
}

#[derive(Clone, Debug)]
pub struct Subject {
    pub name: String,
    pub kind: Kind,
    /// At least one.
    pub frames: Vec<Shot>,
}

impl Subject {
    /// A shot that is held for `frames` steps of the clock.
    pub fn held(shot: &Shot, frames: u32, step_seconds: f64) -> Self {
        let frame = |index| Shot {
            seconds: shot.seconds + f64::from(index) * step_seconds,
            ..shot.clone()
        };
        Self { name: shot.name.clone(), kind: Kind::Shot, frames: (0..frames).map(frame).collect() }
    }

    pub fn folder(&self) -> String {
        safe_folder(self.kind.name(), &self.name)
    }
}

/// A folder's name that is safe on any file system and in a URL. It differs from that for any
/// other `name`, even where case is ignored, and is the same in every run.
pub fn safe_folder(prefix: &str, name: &str) -> String {
    let safe = |letter: char| match letter.to_ascii_lowercase() {
        letter @ ('a'..='z' | '0'..='9' | '-') => letter,
        _ => '_',
    };
    let stem: String = name.chars().take(LONGEST_STEM).map(safe).collect();
    if stem == name {
        return format!("{prefix}-{stem}");
    }
    format!("{prefix}-{stem}.{:.12}", blake3::hash(name.as_bytes()).to_hex())
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    fn folder(name: &str, kind: Kind) -> String {
        Subject { name: name.to_owned(), kind, frames: Vec::new() }.folder()
    }

    #[test]
    fn folders_are_safe_and_distinct() {
        let (long, longer) = ("x".repeat(300), "x".repeat(301));
        let names = [
            "dusk", "Dusk", "a b", "a/b", "a\\b", "a_b", "..", "../up", "/root", "con", "-rf",
            "<b>&\"", "夜", "昼", "a\nb", "a#b", "a%20b", "dusk.", &long, &longer,
        ];
        let folders: HashSet<String> = [Kind::Shot, Kind::Path]
            .iter()
            .flat_map(|&kind| names.map(|name| folder(name, kind)))
            .collect();
        assert_eq!(folders.len(), 2 * names.len());
        for folder in &folders {
            let is_safe = |byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-' | b'_' | b'.');
            assert!(folder.len() < 64 && folder.bytes().all(is_safe), "{folder}");
        }
        assert_eq!(folder("curtain-wall", Kind::Shot), "shot-curtain-wall");
    }
}
