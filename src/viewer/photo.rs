//! Saving the view as a picture that `render` can make again.

use std::fs::File;
use std::io::ErrorKind;
use std::path::PathBuf;

use anyhow::{Context, Result};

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
    let file = claim_name()?;
    capture.save(&file).inspect_err(|_| drop(std::fs::remove_file(&file)))?;
    Ok(Photo { file, size: capture.display().dimensions().into(), shot, settings, samples })
}

/// Makes the file, so that no other window can choose the same.
fn claim_name() -> Result<PathBuf> {
    let mut number = 1;
    loop {
        let file = PathBuf::from(format!("lamplight-{number:03}.png"));
        match File::create_new(&file) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => number += 1,
            made => {
                made.with_context(|| format!("could not write {}", file.display()))?;
                return Ok(file);
            }
        }
    }
}
