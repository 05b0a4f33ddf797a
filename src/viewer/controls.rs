//! All that the user can set, and how it moves on with time.

use glam::{UVec2, Vec2};

use super::Request;
use super::flight::Flight;
use super::recorder::Recorder;
use super::stage::Wanted;
use super::walls::Walls;
use crate::interiors::DebugView;
use crate::scene::sky::Sky;
use crate::{CameraPath, Mode, Scene, Settings, Shot};

/// After a longer frame the scene falls behind the wall clock, rather than leaping.
const LONGEST_STEP_SECONDS: f32 = 0.5;
/// How many pixels a software driver draws unless told otherwise.
const SOFTWARE_PIXELS: f32 = 512.0 * 288.0;
/// In a time lapse.
const HOURS_A_SECOND: f32 = 0.1;

/// Something asked for that is not a setting.
#[derive(Clone, Debug, PartialEq)]
pub enum Errand {
    SavePicture,
    /// At this place, in shares of the window from its top left.
    Pick(Vec2),
    /// Starts recording the camera, or ends and saves that.
    Record,
    /// A scene or a model.
    Open(String),
    ReloadShaders,
    Reload,
    FullScreen,
    Quit,
}

#[derive(Clone, Copy)]
pub struct Playback {
    /// Which of the scene's.
    pub path: usize,
    /// Of the way along it.
    pub share: f64,
}

pub struct Controls {
    /// The camera, the hour and the clock. Its name is that of the scene's shot that it began as.
    pub shot: Shot,
    pub flight: Flight,
    /// There are none until a scene is ready.
    pub walls: Option<Walls>,
    pub passes_walls: bool,
    /// Of the whole picture, or of the left of a split.
    pub settings: Settings,
    pub is_split: bool,
    pub right_mode: Mode,
    /// The other settings of the right, if they are its own.
    pub right_settings: Option<Settings>,
    /// Whether the panel shows those.
    pub edits_right: bool,
    pub has_vsync: bool,
    pub recorder: Option<Recorder>,
    /// What has been typed so far, while a file's name is asked for.
    pub typed_name: Option<String>,
    /// Of the window's width, from the left.
    pub split_share: f32,
    /// The picture's size as a share of the window's.
    pub scale: f32,
    /// Whether the scale follows the window's size, to keep a software driver's work the same.
    pub is_scale_fitted: bool,
    pub is_paused: bool,
    pub is_time_lapse: bool,
    pub shows_panels: bool,
    pub shots: Vec<Shot>,
    pub paths: Vec<CameraPath>,
    pub sky: Sky,
    pub playback: Option<Playback>,
    /// Whether the camera has jumped since the last frame.
    pub has_cut: bool,
    pub errands: Vec<Errand>,
}

impl Controls {
    pub fn new(request: &Request, is_software: bool) -> Self {
        Self {
            shot: request.shot.clone(),
            flight: Flight::suiting(&request.shot),
            walls: None,
            passes_walls: false,
            settings: request.settings.clone(),
            is_split: request.split.is_some(),
            right_mode: request.split.unwrap_or(Mode::Classic),
            right_settings: request.right_settings.clone(),
            edits_right: false,
            has_vsync: request.has_vsync,
            recorder: None,
            typed_name: None,
            split_share: 0.5,
            scale: request.scale.unwrap_or(1.0),
            is_scale_fitted: is_software && request.scale.is_none(),
            is_paused: false,
            is_time_lapse: false,
            shows_panels: true,
            shots: request.scene.shots.clone(),
            paths: request.scene.paths.clone(),
            sky: request.scene.world.sky.clone(),
            playback: None,
            has_cut: false,
            errands: Vec::new(),
        }
    }

    /// Takes a reloaded scene's shots and paths. A camera that stands at a shot follows its edits.
    pub fn adopt(&mut self, scene: &Scene) {
        let edited = self.shot_in_view().and_then(|index| {
            let old = &self.shots[index];
            scene.shots.iter().position(|new| new.name == old.name && new != old)
        });
        (self.shots, self.paths) = (scene.shots.clone(), scene.paths.clone());
        self.sky = scene.world.sky.clone();
        self.playback.take_if(|playback| playback.path >= scene.paths.len());
        if let Some(index) = edited {
            self.go_to(index);
        }
    }

    /// The scene's shot at which the camera stands.
    pub fn shot_in_view(&self) -> Option<usize> {
        let Shot { name, eye, target, .. } = &self.shot;
        self.shots
            .iter()
            .position(|shot| (&shot.name, &shot.eye, &shot.target) == (name, eye, target))
    }

    pub fn go_to(&mut self, shot: usize) {
        self.shot = Shot { seconds: self.shot.seconds, ..self.shots[shot].clone() };
        self.flight = Flight::suiting(&self.shot);
        (self.playback, self.has_cut) = (None, true);
    }

    pub fn go_to_next_shot(&mut self) {
        let current = self.shots.iter().position(|shot| shot.name == self.shot.name);
        self.go_to(current.map_or(0, |index| (index + 1) % self.shots.len()));
    }

    /// Starts a path from its beginning, or stops it if it is playing.
    pub fn toggle_path(&mut self, path: usize) {
        let was_playing = self.playback.take().is_some_and(|playback| playback.path == path);
        if !was_playing && path < self.paths.len() {
            self.playback = Some(Playback { path, share: 0.0 });
            (self.is_paused, self.has_cut) = (false, true);
        }
    }

    /// Another hour moves the sun, even where the shot had fixed it.
    pub fn set_hour(&mut self, hour: f32) {
        (self.shot.hour, self.shot.sun) = (hour.rem_euclid(24.0), None);
    }

    pub fn fit_scale_to(&mut self, window_size: UVec2) {
        if self.is_scale_fitted {
            self.scale =
                (SOFTWARE_PIXELS / window_size.as_vec2().element_product()).sqrt().min(1.0);
        }
    }

    /// The settings of each side, from the left.
    pub fn sides(&self) -> Vec<Settings> {
        let right = self.is_split.then(|| {
            self.right_settings.as_ref().unwrap_or(&self.settings).with_mode(self.right_mode)
        });
        let possible = |settings: Settings| match settings.mode {
            Mode::Reference => Settings { debug_view: DebugView::Off, ..settings },
            _ => settings,
        };
        std::iter::once(self.settings.clone()).chain(right).map(possible).collect()
    }

    /// The settings that the panel and the keys change.
    pub fn edited(&mut self) -> &mut Settings {
        let is_right = self.is_split && self.edits_right;
        self.right_settings.as_mut().filter(|_| is_right).unwrap_or(&mut self.settings)
    }

    pub fn step_debug_view(&mut self, is_backwards: bool) {
        let (view, count) = (&mut self.edited().debug_view, DebugView::ALL.len());
        let place = DebugView::ALL.iter().position(|one| one == view).unwrap_or(0);
        *view = DebugView::ALL[(place + if is_backwards { count - 1 } else { 1 }) % count];
    }

    pub fn wanted(&self, window_size: UVec2) -> Wanted {
        let size = (window_size.as_vec2() * self.scale).round().as_uvec2().max(UVec2::ONE);
        Wanted { shot: self.shot.clone(), sides: self.sides(), size }
    }

    /// `reference` can only gather samples of a scene that stands still.
    pub fn is_clock_held(&self) -> bool {
        self.sides().iter().any(|settings| settings.mode == Mode::Reference)
    }

    /// Moves everything on by `seconds`, and returns whether anything is still moving.
    pub fn advance(&mut self, seconds: f32) -> bool {
        let (seconds, before) = (seconds.min(LONGEST_STEP_SECONDS), self.shot.clone());
        let is_flying = self.flight.steer(&mut self.shot, seconds);
        if is_flying {
            self.playback = None;
        }
        if let Some(walls) = self.walls.as_mut().filter(|_| !self.passes_walls) {
            let step = self.shot.eye - before.eye;
            let held_back = walls.step(before.eye, step) - self.shot.eye;
            (self.shot.eye, self.shot.target) =
                (self.shot.eye + held_back, self.shot.target + held_back);
        }
        if !self.is_paused {
            self.follow_path(seconds.into());
            if self.is_time_lapse {
                self.set_hour(self.shot.hour + HOURS_A_SECOND * seconds);
            }
            if !self.is_clock_held() {
                self.shot.seconds += f64::from(seconds);
            }
        }
        if let Some(recorder) = &mut self.recorder {
            recorder.add(seconds.into(), &self.shot);
        }
        is_flying || self.shot != before || self.recorder.is_some()
    }

    fn follow_path(&mut self, seconds: f64) {
        let Some(playback) = &mut self.playback else { return };
        let path = &self.paths[playback.path];
        playback.share = (playback.share + seconds / path.seconds).min(1.0);
        self.shot = Shot { seconds: self.shot.seconds, ..path.at(playback.share) };
        self.playback.take_if(|playback| playback.share >= 1.0);
    }
}
