//! What `compare` and `bench` share.

use std::path::Path;

use anyhow::Result;

use super::messages::{self, print};
use super::options::{ShotOptions, frames_of};
use super::recipe::shell_command;
use crate::measure::report::{Options, Origin};
use crate::measure::subject::{Kind, Subject};
use crate::measure::table::Table;
use crate::outputs::layout::PAGE;
use crate::{Device, Mode, Scene};

/// What to measure, without the camera's overrides: a path, the chosen view, or else all shots.
/// Without `frames`, a path gets one every `step_seconds`, and a shot is held for `held`.
pub fn subjects(
    scene: &Scene,
    path: Option<&str>,
    options: &ShotOptions,
    (frames, held): (Option<u32>, u32),
    step_seconds: f64,
) -> Result<Vec<Subject>> {
    if let Some(name) = path {
        let path = scene.path_or_file(name)?;
        let frames = path.frames(frames_of(&path, frames, step_seconds)?).collect();
        return Ok(vec![Subject { name: path.name, kind: Kind::Path, frames }]);
    }
    let chosen = options.picks_a_view().then(|| options.named_shot(scene)).transpose()?;
    let shots = chosen.map_or(scene.shots(), std::slice::from_ref);
    Ok(shots.iter().map(|shot| Subject::held(shot, frames.unwrap_or(held), step_seconds)).collect())
}

pub fn with_overrides(subjects: &[Subject], options: &ShotOptions) -> Vec<Subject> {
    let changed = |subject: &Subject| Subject {
        name: subject.name.clone(),
        kind: subject.kind,
        frames: subject.frames.iter().map(|shot| options.applied_to(shot)).collect(),
    };
    subjects.iter().map(changed).collect()
}

/// In the order of their first mention.
pub fn distinct(modes: &[Mode]) -> Vec<Mode> {
    let firsts = modes.iter().enumerate().filter(|&(place, mode)| !modes[..place].contains(mode));
    firsts.map(|(_, &mode)| mode).collect()
}

pub fn origin(device: &Device, scene: &str, options: Options) -> Result<Origin> {
    let words = std::env::args_os().skip(1).map(|word| word.to_string_lossy().into_owned());
    Ok(Origin::new(device, scene, format!("lamplight {}", shell_command(words)?), options))
}

pub fn announce(origin: &Origin, tables: &[Table], folder: &Path) -> Result<()> {
    print(format!("{}\n", origin.caption()))?;
    tables.iter().try_for_each(print)?;
    messages::wrote(&folder.join(PAGE));
    Ok(())
}
