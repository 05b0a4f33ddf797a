//! Where commands may write, so that nothing of the user's is overwritten.
//!
//! A command claims its output before it draws: [`claim_files`] for files that the user named, and
//! [`RunFolder`] for a folder. Neither accepts an output that is one of the command's [`Inputs`].

mod folder;
mod inputs;
pub mod layout;
mod manifest;
mod staging;
#[cfg(test)]
mod tests;
mod unlisted;

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

pub use folder::RunFolder;
pub use inputs::{Inputs, OverwritesInput};
pub use staging::NewFolders;
use staging::Staging;

/// A command that writes a folder. Each replaces only its own runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    Render,
    Compare,
    Bench,
    Bake,
    Export,
}

impl Command {
    fn name(self) -> &'static str {
        match self {
            Self::Render => "render",
            Self::Compare => "compare",
            Self::Bench => "bench",
            Self::Bake => "bake",
            Self::Export => "export",
        }
    }
}

/// Checks that `file`, and the files `beside` it in the same folder, can be written and are not
/// inputs. The user named them, so any other file under these names may be replaced.
pub fn claim_files(file: &Path, beside: &[PathBuf], inputs: &Inputs) -> Result<NewFolders> {
    let failure = |file: &Path| format!("could not write {}", file.display());
    let folder = file.parent().unwrap_or(Path::new(""));
    let new_folders = NewFolders::make(folder).with_context(|| failure(file))?;
    for file in std::iter::once(file).chain(beside.iter().map(PathBuf::as_path)) {
        inputs.protect(file)?;
        check_replaceable(file).with_context(|| failure(file))?;
    }
    // Making something in the folder is the only sure test that it can be written to.
    Staging::new(folder).with_context(|| failure(file))?;
    Ok(new_folders)
}

fn check_replaceable(file: &Path) -> Result<()> {
    let metadata = match file.metadata() {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(()),
        metadata => metadata?,
    };
    ensure!(metadata.is_file(), "it exists, and is not an ordinary file");
    // A rename would replace it in spite of its permissions.
    ensure!(!metadata.permissions().readonly(), "it is read-only");
    Ok(())
}
