//! Saving the view as a picture that `render` can make again.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::numbered::claim_name;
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
    /// As a command line names it.
    pub scene: String,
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
pub fn save(Exposure { capture, shot, settings, samples }: Exposure, scene: &str) -> Result<Photo> {
    let placeholder = claim_name(Path::new(""), "png")?;
    let file = placeholder.path().to_owned();
    capture.save(&file)?;
    placeholder.keep();
    Ok(Photo {
        scene: scene.to_owned(),
        file,
        size: capture.display().dimensions().into(),
        shot,
        settings,
        samples,
    })
}
