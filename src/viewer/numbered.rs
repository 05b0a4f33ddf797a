//! The numbered files that the viewer saves in the current folder.

use std::fs::File;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::Photo;
use crate::files::{Temporary, write_whole};

/// Writes `text` under the first free name with this extension.
pub fn write(extension: &str, text: &str) -> Result<PathBuf> {
    let placeholder = claim_name(Path::new(""), extension)?;
    let file = placeholder.path().to_owned();
    write_whole(&file, text.as_bytes())?;
    placeholder.keep();
    Ok(file)
}

/// Makes an empty file, so that no other window can choose the same name. The name that the printed
/// command writes to must be free as well.
pub fn claim_name(folder: &Path, extension: &str) -> Result<Temporary> {
    let mut number = 0;
    loop {
        number += 1;
        let file = folder.join(format!("lamplight-{number:03}.{extension}"));
        if Photo::rendered_again(&file).symlink_metadata().is_ok() {
            continue;
        }
        match Temporary::at(file.clone(), |at| File::create_new(at), |at| std::fs::remove_file(at))
        {
            Ok((placeholder, _)) => return Ok(placeholder),
            Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
            Err(error) => return Err(error).context(format!("could not write {}", file.display())),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn neither_a_photo_nor_its_command_takes_a_name_in_use() {
        let folder = tempfile::tempdir().unwrap();
        for name in ["lamplight-001.png", "lamplight-002.render.png"] {
            std::fs::write(folder.path().join(name), "taken").unwrap();
        }
        let placeholder = claim_name(folder.path(), "png").unwrap();
        assert!(placeholder.path().ends_with("lamplight-003.png") && placeholder.path().exists());
        drop(placeholder);
        assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 2);
    }
}
