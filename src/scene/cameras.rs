//! A scene's shots and paths, from its file's tables.

use anyhow::{Context, Result, ensure};
use glam::DVec3;

use crate::import::names;
use crate::scene::Scene;
use crate::scene::file::{PathEntry, SceneFile, ShotEntry, Stop};
use crate::scene::shot::{CameraPath, Shot};

impl Scene {
    /// Replaces the default shot with the file's, if it has any, and adds its paths.
    pub(crate) fn add_cameras(&mut self, file: &SceneFile) -> Result<()> {
        if !file.shots.is_empty() {
            let shot = |entry: &ShotEntry| {
                self.shot_from(entry)
                    .with_context(|| format!("{}: shot `{}`", file.place(entry.line), entry.name))
            };
            self.shots = file.shots.iter().map(shot).collect::<Result<_>>()?;
        }
        for entry in &file.paths {
            let path = self
                .path_from(entry)
                .with_context(|| format!("{}: path `{}`", file.place(entry.line), entry.name))?;
            self.paths.push(path);
        }
        Ok(())
    }

    fn path_from(&self, entry: &PathEntry) -> Result<CameraPath> {
        let resolve = |stop: &Stop| match stop {
            Stop::Named(name) => self.shot(name).cloned(),
            Stop::Inline(entry) => self.shot_from(entry),
        };
        let shots = match &entry.shots {
            Some(stops) => stops.iter().map(resolve).collect::<Result<_>>()?,
            None => self.shots.clone(),
        };
        let path = CameraPath::new(&entry.name, shots, entry.seconds)?;
        Ok(CameraPath { site: self.world.sky.site, ..path })
    }

    fn shot_from(&self, entry: &ShotEntry) -> Result<Shot> {
        let default = match &entry.camera {
            Some(name) => {
                ensure!(
                    entry.eye.is_none() && entry.target.is_none(),
                    "`camera` takes the place of `eye` and `target`, so give one or the others"
                );
                names::find("camera", name, &self.world.cameras, |camera| &camera.name)?
            }
            None => &self.shots[0],
        };
        let (eye, target) =
            (entry.eye.unwrap_or(default.eye), entry.target.unwrap_or(default.target));
        ensure!(!eye.abs_diff_eq(target, 1e-6), "`eye` and `target` are the same point");
        // The default shot's lens suits its own distance, so a new `eye` does not inherit it.
        let usual =
            if entry.eye.is_some() { &Shot::new("", DVec3::ZERO, DVec3::Z) } else { default };
        Ok(Shot {
            name: entry.name.clone(),
            eye,
            target,
            fov: entry.fov.unwrap_or(usual.fov),
            shift: entry.shift,
            roll: entry.roll.unwrap_or(usual.roll),
            ortho: entry.ortho.or(usual.ortho.filter(|_| entry.fov.is_none())),
            hour: entry.time.unwrap_or(usual.hour),
            sun: entry.sun,
            seconds: entry.seconds,
            brighten: entry.brighten.unwrap_or(0.0),
            wet: entry.wet,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::import::source::Source;
    use crate::scene::world::World;

    fn scene(path: &str) -> Result<Scene> {
        let text = format!("version = 1\n[[shot]]\nname = 'a'\n[[path]]\nname = 'p'\n{path}");
        let mut scene = Scene::new(World::default(), Shot::new("", DVec3::Z, DVec3::ZERO));
        scene.add_cameras(&SceneFile::parse(&text, &Source::disk("scene.toml"))?)?;
        Ok(scene)
    }

    #[test]
    fn a_path_may_give_shots_inline_and_they_are_not_the_scenes() {
        let loaded = scene("shots = ['a', { eye = [0, 0, 9], fov = 20 }]").unwrap();
        let end = loaded.paths[0].at(1.0);
        assert_eq!((loaded.shots.len(), end.eye.z, end.fov), (1, 9.0, 20.0));
        let error = format!("{:#}", scene("shots = ['a', { eyes = [0, 0, 9] }]").unwrap_err());
        assert!(error.contains("line 6") && error.contains("known key is `eye`"), "{error}");
    }
}
