//! The files that a command reads, and so must not write.

use std::collections::HashMap;
use std::fmt;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

/// A file's length and the time of its last change, which are the same under each of its names.
type Stamp = (u64, Option<SystemTime>);

/// The files of a scene, and any others that a command reads. They are grouped by their stamps, so
/// that an output is compared with few of them.
#[derive(Default)]
pub struct Inputs(HashMap<Stamp, Vec<PathBuf>>);

/// The error for an output that is also an input.
#[derive(Debug)]
pub struct OverwritesInput {
    output: PathBuf,
    input: PathBuf,
}

impl Inputs {
    pub fn new<'a>(files: impl IntoIterator<Item = &'a PathBuf>) -> Self {
        let mut inputs = Self::default();
        for file in files {
            if let Some(stamp) = stamp(file) {
                inputs.0.entry(stamp).or_default().push(file.clone());
            }
        }
        inputs
    }

    /// Fails if `output` is an input under any name: through `..`, a symbolic link or a hard link.
    /// The folders on the way to `output` must exist.
    pub(super) fn protect(&self, output: &Path) -> Result<(), OverwritesInput> {
        let candidates = stamp(output).and_then(|stamp| self.0.get(&stamp));
        let is_output = |input: &&PathBuf| same_file::is_same_file(input, output).unwrap_or(false);
        match candidates.into_iter().flatten().find(is_output) {
            Some(input) => Err(OverwritesInput { output: output.into(), input: input.clone() }),
            None => Ok(()),
        }
    }
}

/// `None` unless `path` leads to an ordinary file.
fn stamp(path: &Path) -> Option<Stamp> {
    let metadata = path.metadata().ok().filter(|metadata| metadata.is_file())?;
    Some((metadata.len(), metadata.modified().ok()))
}

impl fmt::Display for OverwritesInput {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "the output would overwrite {}", self.output.display())?;
        if self.input == self.output {
            write!(formatter, ", which is an input")?;
        } else {
            write!(formatter, ", which is the input {}", self.input.display())?;
        }
        write!(formatter, "; choose another output")
    }
}

impl std::error::Error for OverwritesInput {}
