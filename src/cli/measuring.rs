//! What `compare` and `bench` share.

use std::path::Path;

use anyhow::Result;

use super::messages::{self, print};
use super::options::{ShotOptions, frames_of};
use super::recipe::shell_command;
use crate::measure::report::Origin;
use crate::measure::subject::{Kind, Subject};
use crate::measure::table::Table;
use crate::outputs::layout::PAGE;
use crate::{Device, Mode, Scene, Shot};

/// The chosen view or else all shots, with the overrides.
pub fn shots(scene: &Scene, options: &ShotOptions) -> Result<Vec<Shot>> {
    if options.picks_a_view() {
        return Ok(vec![options.shot_of(scene)?]);
    }
    Ok(scene.shots().iter().map(|shot| options.applied_to(shot)).collect())
}

/// Without `frames`, the path gets one every `step_seconds`.
pub fn path(
    scene: &Scene,
    name: &str,
    frames: Option<u32>,
    step_seconds: f64,
    options: &ShotOptions,
) -> Result<Subject> {
    let path = scene.path(name)?;
    let count = frames_of(path, frames, step_seconds)?;
    let frames = path.frames(count).map(|shot| options.applied_to(&shot));
    Ok(Subject { name: path.name.clone(), kind: Kind::Path, frames: frames.collect() })
}

/// In the order of their first mention.
pub fn distinct(modes: &[Mode]) -> Vec<Mode> {
    let firsts = modes.iter().enumerate().filter(|&(place, mode)| !modes[..place].contains(mode));
    firsts.map(|(_, &mode)| mode).collect()
}

pub fn origin(device: &Device, scene: &str) -> Result<Origin> {
    let words = std::env::args_os().skip(1).map(|word| word.to_string_lossy().into_owned());
    Ok(Origin::new(device, scene, format!("lamplight {}", shell_command(words)?)))
}

pub fn announce(origin: &Origin, tables: &[Table], folder: &Path) -> Result<()> {
    print(format!("{}\n", origin.caption()))?;
    tables.iter().try_for_each(print)?;
    messages::wrote(&folder.join(PAGE));
    Ok(())
}
