//! Writing files so that no reader, and no crash, ever finds half of one.

use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result};

/// Writes beside `path` and then renames. Missing folders are made.
pub fn write_whole(path: &Path, bytes: &[u8]) -> Result<()> {
    let write = || -> Result<()> {
        let folder =
            path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        std::fs::create_dir_all(folder)?;
        // Made by `File::create_new`, so that it gets the permissions of any other new file.
        let mut file =
            tempfile::Builder::new().make_in(folder, |name| std::fs::File::create_new(name))?;
        file.write_all(bytes)?;
        file.persist(path).map_err(|failure| failure.error)?;
        Ok(())
    };
    write().with_context(|| format!("could not write {}", path.display()))
}
