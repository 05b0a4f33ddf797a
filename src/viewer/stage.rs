//! The scene's pictures: one, or one for each side of a split. All this runs on the render thread.

use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use glam::{UVec2, Vec2};

use super::fit::Fit;
use super::live_flip::{LiveFlip, Reading};
use super::photo::{self, Exposure, Photo, rounded};
use super::sighting::Sighting;
use super::timings::Timings;
use crate::gpu::shader_folder;
use crate::interiors::bake::KindBake;
use crate::scene::world::World;
use crate::{DeviceError, FrameTimes, Image, Mode, PendingCapture, Renderer, Settings, Shot, View};

/// After so many frames of the same thing a picture gets no better, and the GPU may rest.
const SETTLED_FRAMES: u32 = 48;
const SETTLED_REFERENCE_SAMPLES: u32 = 16_384;
/// Frames that take longer than this would make the pointer's work in the panel jerky.
const SLOW_FRAME_MS: f64 = 40.0;
/// A greater change from one frame to the next is a cut, which TAA must not blend.
const CUT_HOURS: f32 = 0.2;
const PHOTO_SAMPLES: u32 = 4;

/// What the window wants to show.
#[derive(Clone, PartialEq)]
pub struct Wanted {
    pub shot: Shot,
    /// From the left.
    pub sides: Vec<Settings>,
    pub size: UVec2,
}

/// Something to be done once, after the frame.
pub enum Task {
    /// At this size.
    SavePictures(UVec2),
    /// `place` is in shares of the picture.
    Pick {
        side: usize,
        place: Vec2,
    },
    ReloadShaders,
}

/// What has come of a task. The window survives its failure.
pub enum Finding {
    Saved(Photo),
    Picked(Option<Sighting>),
    /// For want of memory, the pictures have this share of the size that was wanted.
    Shrunk(f32),
    /// How many differ from the build's.
    Shaders(Result<usize>),
}

/// One turn's work.
pub struct Order {
    pub wanted: Wanted,
    pub has_cut: bool,
    /// Whether the panel is in use. A slow device then draws only what the user changes.
    pub is_in_use: bool,
    pub tasks: Vec<Task>,
    /// Pictures that are no longer shown.
    pub spares: Vec<Image>,
    /// Those that have been made since the last order.
    pub bakes: Option<Vec<KindBake>>,
}

/// What the meter shows of a side.
#[derive(Clone)]
pub struct Summary {
    pub mode: Mode,
    pub mean: FrameTimes,
    /// In `reference`, the samples.
    pub repeats: u32,
}

pub struct Delivery {
    /// For each side, its new picture if it was drawn.
    pub pictures: Vec<Option<Image>>,
    pub summaries: Vec<Summary>,
    /// Of the latest finished frame of each side, summed.
    pub gpu_ms: f64,
    pub flip: Option<Reading>,
    pub findings: Vec<Result<Finding>>,
    /// Whether another frame would add anything.
    pub is_lively: bool,
}

pub struct Stage {
    flip: LiveFlip,
    renderer: Renderer,
    world: Arc<World>,
    scene_name: String,
    sides: Vec<Side>,
    fit: Fit,
}

struct Side {
    view: View,
    timings: Timings,
    /// How many frames in a row have shown the same thing.
    repeats: u32,
    drawn: Option<(Shot, Settings)>,
}

impl Stage {
    pub fn new(renderer: Renderer, world: Arc<World>, scene_name: String) -> Self {
        let (flip, sides, fit) = Default::default();
        Self { flip, renderer, world, scene_name, sides, fit }
    }

    /// Draws each side that needs it, and then does the tasks.
    pub fn fulfil(&mut self, mut order: Order) -> Result<Delivery> {
        if let Some(bakes) = order.bakes.take() {
            self.renderer.accept_bakes(bakes)?;
            self.sides.iter_mut().for_each(Side::start_afresh);
        }
        let mut is_refitted =
            self.fit.follow(&order.wanted, || self.renderer.device().gpu.spare_bytes());
        let pictures = loop {
            match self.draw(&mut order) {
                Err(error)
                    if error.downcast_ref() == Some(&DeviceError::OutOfMemory)
                        && self.fit.halve() =>
                {
                    is_refitted = true;
                }
                outcome => break outcome?,
            }
        };
        let shortfall =
            self.fit.shortfall().filter(|_| is_refitted).map(|it| Ok(Finding::Shrunk(it)));
        let of_tasks = order.tasks.iter().flat_map(|task| self.attend_to(task));
        let findings = shortfall.into_iter().chain(of_tasks).collect();
        let summary = |(side, settings): (&Side, &Settings)| Summary {
            mode: settings.mode,
            mean: side.timings.mean().clone(),
            repeats: side.repeats,
        };
        Ok(Delivery {
            pictures,
            summaries: self.sides.iter().zip(&order.wanted.sides).map(summary).collect(),
            gpu_ms: self.sides.iter().map(|side| side.timings.latest_ms()).sum(),
            flip: self.flip.reading,
            findings,
            is_lively: self.flip.is_pending() || !self.sides.iter().all(Side::is_settled),
        })
    }

    /// Returns each side's new picture, if it has one.
    fn draw(&mut self, order: &mut Order) -> Result<Vec<Option<Image>>> {
        let (Wanted { shot, sides: wanted, .. }, size) = (&order.wanted, self.fit.size.to_array());
        self.sides.retain(|side| side.view.size() == size);
        self.sides.truncate(wanted.len());
        while self.sides.len() < wanted.len() {
            // The memory of the views that were dropped is free once their frames have finished.
            self.renderer.device().gpu.wait_idle()?;
            let view = self.renderer.view(size)?.live();
            self.sides.push(Side { view, timings: Timings::default(), repeats: 0, drawn: None });
        }
        let frame_ms: f64 = self.sides.iter().map(|side| side.timings.mean().gpu_ms()).sum();
        let gives_way = order.is_in_use && frame_ms > SLOW_FRAME_MS;
        let mut pictures = Vec::new();
        for (side, settings) in self.sides.iter_mut().zip(wanted) {
            // The street is shown while the rooms cannot be.
            let is_ready = self.renderer.can_draw_at_once(shot, settings);
            let settings = &settings.with_mode(if is_ready { settings.mode } else { Mode::None });
            let is_drawn = !(gives_way && side.shows_but_for_clock(shot, settings))
                && side.draw(&mut self.renderer, shot, settings, order.has_cut)?;
            pictures
                .push(is_drawn.then(|| side.view.take_display(order.spares.pop())).transpose()?);
        }
        if let [left, right] = &mut self.sides[..] {
            self.flip.is_stale |= pictures.iter().any(Option::is_some);
            self.flip
                .follow(|| Ok([left.develop(&self.renderer)?, right.develop(&self.renderer)?]))?;
        } else {
            self.flip = LiveFlip::default();
        }
        Ok(pictures)
    }

    fn attend_to(&mut self, task: &Task) -> Vec<Result<Finding>> {
        match *task {
            Task::SavePictures(size) => (0..self.sides.len())
                .map(|side| {
                    photo::save(self.expose(side, size)?, &self.scene_name).map(Finding::Saved)
                })
                .collect(),
            Task::Pick { side, place } => vec![self.pick(side, place).map(Finding::Picked)],
            Task::ReloadShaders => vec![Ok(Finding::Shaders(self.reload_shaders()))],
        }
    }

    /// A side's view drawn afresh as a still of the window's size, or, in `reference`, the samples
    /// that it has gathered.
    fn expose(&mut self, side: usize, window_size: UVec2) -> Result<Exposure> {
        ensure!(self.renderer.is_baked(), "there is no picture to save until the rooms are baked");
        let side = &mut self.sides[side];
        let (shot, settings) = side.drawn.clone().context("nothing has been drawn yet")?;
        let shot = rounded(&shot)?;
        let (capture, samples) = match settings.mode {
            Mode::Reference => (side.develop(&self.renderer)?.wait()?, side.repeats),
            _ => (
                self.renderer.still(&shot, &settings, window_size.to_array(), PHOTO_SAMPLES)?,
                PHOTO_SAMPLES,
            ),
        };
        Ok(Exposure { capture, shot, settings, samples })
    }

    fn pick(&mut self, side: usize, place: Vec2) -> Result<Option<Sighting>> {
        let Some(Side { view, drawn: Some((shot, settings)), .. }) = self.sides.get_mut(side)
        else {
            return Ok(None);
        };
        let size = UVec2::from(view.size());
        let pixel = (place * size.as_vec2()).as_uvec2().min(size - 1);
        Sighting::at(pixel, &self.renderer.capture(view)?, &self.world, shot, settings)
    }

    fn reload_shaders(&mut self) -> Result<usize> {
        let folder = shader_folder().context("only a development build can reload its shaders")?;
        let count = self.renderer.device().reload_shaders(&folder)?;
        self.sides.iter_mut().for_each(Side::start_afresh);
        Ok(count)
    }
}

impl Side {
    fn start_afresh(&mut self) {
        self.view.drop_history();
        self.repeats = 0;
    }

    fn shows_but_for_clock(&self, shot: &Shot, settings: &Settings) -> bool {
        self.drawn.as_ref().is_some_and(|(drawn, drawn_with)| {
            drawn_with == settings && *drawn == Shot { seconds: drawn.seconds, ..shot.clone() }
        })
    }

    fn is_settled(&self) -> bool {
        let is_reference =
            self.drawn.as_ref().is_some_and(|(_, settings)| settings.mode == Mode::Reference);
        self.repeats >= if is_reference { SETTLED_REFERENCE_SAMPLES } else { SETTLED_FRAMES }
    }

    /// Its latest picture, which the window has taken, made again for the CPU.
    fn develop(&mut self, renderer: &Renderer) -> Result<PendingCapture> {
        let (shot, settings) = self.drawn.as_ref().context("nothing has been drawn yet")?;
        renderer.develop(&mut self.view, shot, settings, None)
    }

    /// Returns whether it needed another frame.
    fn draw(
        &mut self,
        renderer: &mut Renderer,
        shot: &Shot,
        settings: &Settings,
        has_cut: bool,
    ) -> Result<bool> {
        let is_reference = settings.mode == Mode::Reference;
        if let Some((old_shot, old_settings)) = self.drawn.replace((shot.clone(), settings.clone()))
            && (old_shot != *shot || old_settings != *settings)
        {
            self.repeats = 0;
            let has_cut = has_cut || (old_shot.hour - shot.hour).abs() > CUT_HOURS;
            if has_cut || is_reference || old_settings != *settings {
                self.view.drop_history();
            }
            if old_settings.mode != settings.mode {
                self.view.finish()?;
                self.timings = Timings::default();
            }
        }
        let is_due = !self.is_settled();
        if is_due {
            self.repeats += 1;
            let mut finished = if is_reference {
                renderer.refine(&mut self.view, shot, settings)?
            } else {
                self.view.overlap_passes(!self.timings.wants_passes());
                renderer.submit(&mut self.view, shot, settings, 1)?
            };
            // On a slow device a second frame in flight would only add lag. No time is known at first.
            let frame_ms = self.timings.mean().gpu_ms();
            if frame_ms == 0.0 || frame_ms > SLOW_FRAME_MS {
                finished.extend(self.view.finish()?);
            }
            finished.into_iter().for_each(|times| self.timings.add(times));
        }
        Ok(is_due)
    }
}
