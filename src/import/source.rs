//! Where a file is: on disk, or among the assets in the binary.

use std::borrow::Cow;
use std::cell::RefCell;
use std::fmt;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use include_dir::{Dir, include_dir};
use unicode_normalization::UnicodeNormalization;

use crate::import::limits;

static ASSETS: Dir<'static> = include_dir!("$CARGO_MANIFEST_DIR/assets");

/// How many spellings of a folder are searched for a missing file.
const MOST_SPELLINGS: usize = 8;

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

    /// Whether it is in the binary. Those models are made to be drawn as they are, so the repairs
    /// that other models get, which take time, are left out.
    pub fn is_built_in(&self) -> bool {
        matches!(self, Self::Asset(_))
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
    if let Some(other) = misspelt(path) {
        bail!(
            "there is no such file, but there is {}, which differs only in {}",
            other.display(),
            if composed(path).eq(composed(&other)) {
                "how its accents are encoded"
            } else {
                "case"
            }
        );
    }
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

/// If `path` is missing, one that exists and differs from it only in case or in the Unicode form
/// of its accents. Windows and macOS take such names for the same, so files made there have them.
pub fn misspelt(path: &Path) -> Option<PathBuf> {
    if path.exists() {
        return None;
    }
    let key = |name: &Path| composed(name).flat_map(char::to_lowercase).collect::<String>();
    // Several folders may match, such as `Textures` and `textures`, and only one hold the file.
    let mut found = vec![PathBuf::new()];
    for component in path.components() {
        let wanted = key(component.as_ref());
        let matches = |folder: &PathBuf| -> Vec<PathBuf> {
            let entries = Path::new(".").join(folder).read_dir().into_iter().flatten().flatten();
            let alike =
                entries.map(|entry| entry.file_name()).filter(|name| key(name.as_ref()) == wanted);
            let names = alike.chain([component.as_os_str().to_owned()]);
            names.map(|name| folder.join(name)).filter(|path| path.exists()).collect()
        };
        found = found.iter().flat_map(matches).collect();
        found.sort_unstable();
        found.dedup();
        found.truncate(MOST_SPELLINGS);
    }
    found.into_iter().next()
}

/// In Unicode's normalisation form C.
fn composed(path: &Path) -> impl Iterator<Item = char> + use<> {
    path.to_string_lossy().nfc().collect::<Vec<_>>().into_iter()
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

    /// Other systems open the misspelt names.
    #[cfg(target_os = "linux")]
    #[test]
    fn a_file_that_differs_only_in_case_or_accent_form_is_named() {
        let folder = tempfile::tempdir().unwrap();
        std::fs::create_dir(folder.path().join("maps")).unwrap();
        std::fs::create_dir(folder.path().join("Maps")).unwrap();
        let real = folder.path().join("Maps/Cafe\u{301}.PNG");
        std::fs::write(&real, "").unwrap();
        let error =
            |name| format!("{:#}", Source::disk(folder.path().join(name)).read().unwrap_err());
        for (name, cause) in [
            ("Maps/Cafe\u{301}.png", "case"),
            ("maps/Cafe\u{301}.PNG", "case"),
            ("Maps/Caf\u{e9}.PNG", "accents"),
            ("MAPS/CAF\u{c9}.png", "case"),
        ] {
            let error = error(name);
            assert!(error.contains(real.to_str().unwrap()) && error.contains(cause), "{error}");
        }
        assert!(!error("Maps/Cafe.PNG").contains("differs"));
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
