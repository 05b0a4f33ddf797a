//! A scene's shots and paths, from its file's tables.

use anyhow::{Context, Result, ensure};
use glam::DVec3;

use super::Scene;
use super::file::{PathEntry, SceneFile, ShotEntry};
use super::shot::{CameraPath, Shot};

impl Scene {
    /// Replaces the default shot with the file's, if it has any, and adds its paths.
    pub(crate) fn add_cameras(&mut self, file: &SceneFile) -> Result<()> {
        if !file.shots.is_empty() {
            let shot = |entry: &ShotEntry| {
                shot(entry, &self.shots[0])
                    .with_context(|| format!("{}: shot `{}`", file.place(entry.line), entry.name))
            };
            self.shots = file.shots.iter().map(shot).collect::<Result<_>>()?;
        }
        for entry in &file.paths {
            let path = self
                .follow(entry)
                .with_context(|| format!("{}: path `{}`", file.place(entry.line), entry.name))?;
            self.paths.push(path);
        }
        Ok(())
    }

    fn follow(&self, entry: &PathEntry) -> Result<CameraPath> {
        let shots = match &entry.shots {
            Some(names) => {
                names.iter().map(|name| self.shot(name).cloned()).collect::<Result<_>>()?
            }
            None => self.shots.clone(),
        };
        CameraPath::new(&entry.name, shots, entry.seconds)
    }
}

fn shot(entry: &ShotEntry, default: &Shot) -> Result<Shot> {
    let (eye, target) = (entry.eye.unwrap_or(default.eye), entry.target.unwrap_or(default.target));
    ensure!(!eye.abs_diff_eq(target, 1e-6), "`eye` and `target` are the same point");
    // The default shot's field of view goes with its distance.
    let usual = if entry.eye.is_some() { &Shot::new("", DVec3::ZERO, DVec3::Z) } else { default };
    Ok(Shot {
        name: entry.name.clone(),
        eye,
        target,
        fov: entry.fov.unwrap_or(usual.fov),
        hour: entry.time.unwrap_or(usual.hour),
        sun: entry.sun,
        seconds: entry.seconds,
    })
}
