//! Where a file is: on disk, or among the assets in the binary.

use std::borrow::Cow;
use std::cell::RefCell;
use std::fmt;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use include_dir::{Dir, include_dir};

use crate::import::limits;

static ASSETS: Dir<'static> = include_dir!("$CARGO_MANIFEST_DIR/assets");

thread_local! {
    static TRIED: RefCell<Option<Vec<PathBuf>>> = const { RefCell::new(None) };
}

/// Runs `load`, and lists each file that it tried to read on this thread, even if it failed.
pub fn noting_files<T>(load: impl FnOnce() -> T) -> (T, Vec<PathBuf>) {
    TRIED.set(Some(Vec::new()));
    (load(), TRIED.take().unwrap_or_default())
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Source {
    Disk(PathBuf),
    /// A path below `assets/`, with forward slashes.
    Asset(String),
}

impl Source {
    pub fn disk(path: impl Into<PathBuf>) -> Self {
        Self::Disk(path.into())
    }

    /// A built-in file, such as `kit/terrace.glb`.
    pub fn asset(path: &str) -> Self {
        Self::Asset(path.to_owned())
    }

    /// The file that this one means by `relative`, in which either kind of slash separates folders.
    pub fn sibling(&self, relative: &str) -> Self {
        let relative = relative.replace('\\', "/");
        match self {
            Self::Disk(path) => Self::Disk(path.parent().unwrap_or(Path::new("")).join(relative)),
            Self::Asset(path) => {
                let mut parts: Vec<&str> = path.split('/').collect();
                parts.pop();
                for part in relative.split('/') {
                    match part {
                        "" | "." => {}
                        ".." => drop(parts.pop()),
                        name => parts.push(name),
                    }
                }
                Self::Asset(parts.join("/"))
            }
        }
    }

    /// Its path, if it is on disk.
    pub fn path(&self) -> Option<&Path> {
        match self {
            Self::Disk(path) => Some(path),
            Self::Asset(_) => None,
        }
    }

    pub fn read(&self) -> Result<Cow<'static, [u8]>> {
        self.read_at_most(limits::FILE_BYTES)
    }

    pub fn read_at_most(&self, limit: u64) -> Result<Cow<'static, [u8]>> {
        match self {
            Self::Disk(path) => read_file(path, limit).map(Cow::Owned),
            Self::Asset(path) => ASSETS
                .get_file(path)
                .map(|file| Cow::Borrowed(file.contents()))
                .context("there is no such file"),
        }
        .with_context(|| format!("cannot read {self}"))
    }
}

fn read_file(path: &Path, limit: u64) -> Result<Vec<u8>> {
    TRIED.with_borrow_mut(|tried| tried.as_mut().map(|tried| tried.push(path.to_owned())));
    let metadata = std::fs::metadata(path)?;
    // A pipe or a device has no length, and reading it may never end.
    ensure!(metadata.is_file(), "it is not an ordinary file");
    ensure!(
        metadata.len() <= limit,
        "it has {} MiB, and the limit is {} MiB",
        metadata.len() >> 20,
        limit >> 20
    );
    Ok(std::fs::read(path)?)
}

impl fmt::Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Disk(path) => path.display().fmt(f),
            Self::Asset(path) => write!(f, "built-in {path}"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn siblings_follow_dots_and_windows_separators() {
        assert_eq!(
            Source::asset("scenes/street.toml").sibling(r"..\kit/./a.glb"),
            Source::asset("kit/a.glb")
        );
        assert_eq!(
            Source::disk("a/scene.toml").sibling(r"models\b.glb"),
            Source::disk("a/models/b.glb")
        );
    }

    #[test]
    fn folders_and_files_past_the_limit_are_refused() {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("big.bin");
        std::fs::File::create(&file).unwrap().set_len(3 << 20).unwrap();
        let error = format!("{:#}", Source::disk(file).read_at_most(1 << 20).unwrap_err());
        assert!(error.contains("big.bin") && error.contains("limit is 1 MiB"), "{error}");
        assert!(
            format!("{:#}", Source::disk(folder.path()).read().unwrap_err())
                .contains("not an ordinary file")
        );
    }
}
