//! Saving the view as a picture that `render` can make again.

use std::fs::File;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::files::Temporary;
use crate::scene::clock::{format_time, parse_time};
use crate::{Capture, Settings, Shot};

/// A picture, and all that went into it.
pub struct Exposure {
    pub capture: Capture,
    pub shot: Shot,
    pub settings: Settings,
    pub samples: u32,
}

/// A saved picture.
pub struct Photo {
    pub file: PathBuf,
    pub size: [u32; 2],
    pub shot: Shot,
    pub settings: Settings,
    pub samples: u32,
}

impl Photo {
    /// Where the printed command writes its copy of the photo in `file`.
    pub fn rendered_again(file: &Path) -> PathBuf {
        file.with_extension("render.png")
    }
}

/// The nearest shot that a command line can give exactly, in few digits.
pub fn rounded(shot: &Shot) -> Result<Shot> {
    let to_tenths_of_a_millimetre = |point: glam::DVec3| (point * 1e4).round() / 1e4;
    Ok(Shot {
        eye: to_tenths_of_a_millimetre(shot.eye),
        target: to_tenths_of_a_millimetre(shot.target),
        hour: parse_time(&format_time(shot.hour))?,
        // Sixteenths are exact in single precision too.
        seconds: (shot.seconds * 16.0).round() / 16.0,
        ..shot.clone()
    })
}

/// Saves in the current folder, under the first free name.
pub fn save(Exposure { capture, shot, settings, samples }: Exposure) -> Result<Photo> {
    let placeholder = claim_name(Path::new(""))?;
    let file = placeholder.path().to_owned();
    capture.save(&file)?;
    placeholder.keep();
    Ok(Photo { file, size: capture.display().dimensions().into(), shot, settings, samples })
}

/// Makes an empty file, so that no other window can choose the same name. The name that the printed
/// command writes to must be free as well.
fn claim_name(folder: &Path) -> Result<Temporary> {
    let mut number = 0;
    loop {
        number += 1;
        let file = folder.join(format!("lamplight-{number:03}.png"));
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
        let placeholder = claim_name(folder.path()).unwrap();
        assert!(placeholder.path().ends_with("lamplight-003.png") && placeholder.path().exists());
        drop(placeholder);
        assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 2);
    }
}
