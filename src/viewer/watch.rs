//! Noticing that files have changed. A scene has few, and looking at each by name works however
//! an editor saves and on any file system.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

/// When a file was written, and its length; `None` while it is missing.
type Stamp = Option<(SystemTime, u64)>;

#[derive(Default)]
pub struct Watch {
    stamps: BTreeMap<PathBuf, Stamp>,
    is_settling: bool,
}

impl Watch {
    /// Watches these alone from now on. What was already watched keeps its stamp, so that a save
    /// during a load is not missed.
    pub fn follow(&mut self, files: impl IntoIterator<Item = PathBuf>) {
        let stamped = files.into_iter().map(|file| {
            let stamp = self.stamps.get(&file).copied().unwrap_or_else(|| stamp(&file));
            (file, stamp)
        });
        self.stamps = stamped.collect();
    }

    /// Whether something changed, and has then stayed the same from one call to the next.
    pub fn has_settled_change(&mut self) -> bool {
        let mut has_changed = false;
        for (file, known) in &mut self.stamps {
            let now = stamp(file);
            has_changed |= std::mem::replace(known, now) != now;
        }
        std::mem::replace(&mut self.is_settling, has_changed) && !has_changed
    }
}

fn stamp(file: &Path) -> Stamp {
    let metadata = file.metadata().ok()?;
    Some((metadata.modified().ok()?, metadata.len()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_change_counts_once_and_only_when_the_writing_has_stopped() {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("scene.toml");
        let mut watch = Watch::default();
        watch.follow([file.clone()]);
        assert!(!watch.has_settled_change() && !watch.has_settled_change());
        for text in ["a", "ab", "abc"] {
            std::fs::write(&file, text).unwrap();
            assert!(!watch.has_settled_change());
        }
        assert!(watch.has_settled_change() && !watch.has_settled_change());

        std::fs::remove_file(&file).unwrap();
        watch.follow([file]);
        assert!(!watch.has_settled_change() && watch.has_settled_change());
    }
}
