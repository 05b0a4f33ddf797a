//! What `compare` and `bench` share.

use std::path::Path;

use anyhow::Result;

use super::messages::print;
use super::options::ShotOptions;
use crate::measure::report::Origin;
use crate::measure::subject::{Kind, Subject};
use crate::measure::table::Table;
use crate::{Device, Mode, Scene, Shot};

pub const MOST_FRAMES: u32 = 100_000;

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
    let steps = ((path.seconds / step_seconds).round() as u32).clamp(1, MOST_FRAMES - 1);
    let frames = path.frames(frames.unwrap_or(steps + 1)).map(|shot| options.applied_to(&shot));
    Ok(Subject { name: path.name.clone(), kind: Kind::Path, frames: frames.collect() })
}

/// In the order of their first mention.
pub fn distinct(modes: &[Mode]) -> Vec<Mode> {
    let firsts = modes.iter().enumerate().filter(|&(place, mode)| !modes[..place].contains(mode));
    firsts.map(|(_, &mode)| mode).collect()
}

pub fn origin(device: &Device, scene: &str) -> Result<Origin> {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let words: Vec<_> = arguments.iter().map(|argument| argument.to_string_lossy()).collect();
    let quoted = shlex::try_join(words.iter().map(AsRef::as_ref))?;
    Ok(Origin::new(device, scene, format!("lamplight {quoted}")))
}

pub fn announce(origin: &Origin, tables: &[Table], folder: &Path) -> Result<()> {
    print(format!("{}\n", origin.caption()))?;
    tables.iter().try_for_each(print)?;
    eprintln!("wrote {}", folder.join("index.html").display());
    Ok(())
}
