//! Recording the camera as a `[[path]]` of a scene file.

use std::fmt::Write;
use std::path::PathBuf;

use anyhow::Result;
use glam::DVec3;

use super::numbered;
use super::photo::rounded;
use crate::Shot;
use crate::scene::clock::format_time;

/// A path passes its shots at even steps of time, which are about this long.
const STEP_SECONDS: f64 = 0.2;

pub struct Recorder {
    /// Each frame's camera, with the seconds since the first.
    frames: Vec<(f64, Shot)>,
}

impl Recorder {
    pub fn starting_at(shot: &Shot) -> Self {
        Self { frames: vec![(0.0, shot.clone())] }
    }

    pub fn seconds(&self) -> f64 {
        self.frames.last().map_or(0.0, |frame| frame.0)
    }

    /// `step` is the seconds since the last.
    pub fn add(&mut self, step: f64, shot: &Shot) {
        self.frames.push((self.seconds() + step, shot.clone()));
    }

    /// Saves in the current folder, under the first free name.
    pub fn save(&self) -> Result<PathBuf> {
        numbered::write("toml", &self.toml()?)
    }

    fn toml(&self) -> Result<String> {
        let seconds = self.seconds().max(STEP_SECONDS);
        let steps = (seconds / STEP_SECONDS).round() as u32;
        let mut text = format!(
            "# Pass this file to --path, or copy its [[path]] into the scene file.\nversion = 1\n\n\
             [[path]]\nname = \"recorded\"\nseconds = {seconds:.3}\nshots = [\n"
        );
        for step in 0..=steps {
            let shot = rounded(&self.at(seconds * f64::from(step) / f64::from(steps)))?;
            let [eye, target] =
                [shot.eye, shot.target].map(|DVec3 { x, y, z }| format!("[{x}, {y}, {z}]"));
            let (fov, time) = (shot.fov, format_time(shot.hour));
            write!(text, "    {{ eye = {eye}, target = {target}, fov = {fov}, time = \"{time}\"")?;
            if let Some([azimuth, elevation]) = shot.sun {
                write!(text, ", sun = [{azimuth}, {elevation}]")?;
            }
            if shot.shift != [0.0; 2] {
                write!(text, ", shift = {:?}", shot.shift)?;
            }
            let ortho = shot.ortho.unwrap_or(0.0);
            for (key, value) in [
                ("roll", shot.roll),
                ("ortho", ortho),
                ("brighten", shot.brighten),
                ("wet", shot.wet),
            ] {
                if value != 0.0 {
                    write!(text, ", {key} = {value}")?;
                }
            }
            if step == 0 {
                write!(text, ", seconds = {}", shot.seconds)?;
            }
            text += " },\n";
        }
        Ok(text + "]\n")
    }

    /// Between two frames the camera moves in a straight line.
    fn at(&self, seconds: f64) -> Shot {
        let next =
            self.frames.partition_point(|frame| frame.0 < seconds).min(self.frames.len() - 1);
        let ((start, from), (end, to)) = (&self.frames[next.saturating_sub(1)], &self.frames[next]);
        let share = if end > start { ((seconds - start) / (end - start)).min(1.0) } else { 1.0 };
        Shot {
            eye: from.eye.lerp(to.eye, share),
            target: from.target.lerp(to.target, share),
            ..to.clone()
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Scene;
    use crate::scene::world::World;

    #[test]
    fn uneven_frames_play_back_where_and_when_they_were() {
        let at = |seconds: f64| {
            let eye = DVec3::new(3.0 * seconds, 1.7, -20.0);
            Shot {
                sun: Some([10.0, 5.5]),
                brighten: 1.0,
                seconds: 8.0 + seconds,
                ..Shot::new("", eye, eye + DVec3::Z)
            }
        };
        let mut recorder = Recorder::starting_at(&at(0.0));
        for step in [0.01, 0.5, 0.02, 0.47, 0.5] {
            recorder.add(step, &at(recorder.seconds() + step));
        }
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("flight.toml");
        std::fs::write(&file, recorder.toml().unwrap()).unwrap();
        let path =
            Scene::new(World::default(), at(0.0)).path_or_file(file.to_str().unwrap()).unwrap();
        let (played, flown) = (path.at(0.4), at(0.6));
        assert!(path.seconds == 1.5 && played.eye.abs_diff_eq(flown.eye, 1e-3), "{played:?}");
        assert_eq!((played.sun, played.brighten, played.seconds), (flown.sun, 1.0, 8.6));
    }
}
