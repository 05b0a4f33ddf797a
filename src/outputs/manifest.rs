//! The record of what a command wrote in a folder.
//!
//! Each line is a BLAKE3 hash, two spaces and a file's name, as `b3sum` prints them. With the hash,
//! a file that the user has since edited or replaced is known to be the user's.

use std::collections::BTreeSet;
use std::fs::File;
use std::io::{self, Write};
use std::path::{Component, Path};

/// Names relative to the folder, each with a hash in hexadecimal. A name has two entries while one
/// run replaces another.
#[derive(Clone, Default)]
pub struct Manifest(BTreeSet<(String, String)>);

impl Manifest {
    /// Records these files of `folder` as they are now.
    pub fn of(folder: &Path, names: &[String]) -> io::Result<Self> {
        let entry = |name: &String| Ok((name.clone(), hash(&folder.join(name))?));
        names.iter().map(entry).collect::<io::Result<_>>().map(Self)
    }

    /// Lines that are damaged, or that name something outside the folder, are skipped.
    pub fn read(file: &Path) -> io::Result<Self> {
        let entry = |line: &str| {
            let (hash, name) = line.split_once("  ")?;
            let is_inside =
                Path::new(name).components().all(|part| matches!(part, Component::Normal(_)));
            is_inside.then(|| (name.to_owned(), hash.to_owned()))
        };
        let bytes = std::fs::read(file)?;
        Ok(Self(String::from_utf8_lossy(&bytes).lines().filter_map(entry).collect()))
    }

    pub fn text(&self) -> String {
        self.0.iter().map(|(name, hash)| format!("{hash}  {name}\n")).collect()
    }

    pub fn append_to(&self, file: &Path) -> io::Result<()> {
        File::options().create(true).append(true).open(file)?.write_all(self.text().as_bytes())
    }

    pub fn extend(&mut self, other: Self) {
        self.0.extend(other.0);
    }

    pub fn names(&self) -> BTreeSet<&str> {
        self.0.iter().map(|(name, _)| name.as_str()).collect()
    }

    /// Whether the file called `name` in `folder` still holds what was recorded.
    pub fn matches(&self, folder: &Path, name: &str) -> bool {
        hash(&folder.join(name)).is_ok_and(|hash| self.0.contains(&(name.to_owned(), hash)))
    }
}

fn hash(file: &Path) -> io::Result<String> {
    Ok(blake3::Hasher::new().update_reader(File::open(file)?)?.finalize().to_string())
}
