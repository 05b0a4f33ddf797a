//! The scene's pictures: one, or one for each side of a split.

use anyhow::{Context, Result};
use glam::UVec2;

use super::controls::Controls;
use super::photo::{Exposure, rounded};
use super::screen::Strip;
use super::timings::Timings;
use crate::{Mode, Renderer, Settings, Shot, View};

/// After so many frames of the same thing a picture gets no better, and the GPU may rest.
const SETTLED_FRAMES: u32 = 48;
const SETTLED_REFERENCE_SAMPLES: u32 = 16_384;
/// Frames that take longer than this would make the pointer's work in the panel jerky.
const SLOW_FRAME_MS: f64 = 40.0;
/// A greater change from one frame to the next is a cut, which TAA must not blend.
const CUT_HOURS: f32 = 0.2;
const PHOTO_SAMPLES: u32 = 4;

pub struct Stage {
    renderer: Renderer,
    sides: Vec<Side>,
}

pub struct Side {
    pub view: View,
    pub timings: Timings,
    /// How many frames in a row have shown the same thing: in `reference`, the samples.
    pub repeats: u32,
    drawn: Option<(Shot, Settings)>,
}

impl Stage {
    pub fn new(renderer: Renderer) -> Self {
        Self { renderer, sides: Vec::new() }
    }

    /// From the left; none before the first frame.
    pub fn sides(&self) -> &[Side] {
        &self.sides
    }

    /// Draws each side that needs it, and returns whether another frame would add anything. While
    /// the panel `is_in_use`, a slow device draws only what the user changes.
    pub fn draw(
        &mut self,
        controls: &mut Controls,
        window_size: UVec2,
        is_in_use: bool,
    ) -> Result<bool> {
        let size =
            (window_size.as_vec2() * controls.scale).round().as_uvec2().max(UVec2::ONE).to_array();
        let wanted = controls.sides();
        self.sides.retain(|side| side.view.size() == size);
        self.sides.truncate(wanted.len());
        while self.sides.len() < wanted.len() {
            let view = self.renderer.view(size)?.live();
            self.sides.push(Side { view, timings: Timings::default(), repeats: 0, drawn: None });
        }
        let frame_ms: f64 = self.sides.iter().map(|side| side.timings.mean().gpu_ms()).sum();
        let gives_way = is_in_use && frame_ms > SLOW_FRAME_MS;
        let has_cut = std::mem::take(&mut controls.has_cut);
        for (side, settings) in self.sides.iter_mut().zip(&wanted) {
            if !(gives_way && side.shows_but_for_clock(&controls.shot, settings)) {
                side.draw(&mut self.renderer, &controls.shot, settings, has_cut)?;
            }
        }
        Ok(!self.sides.iter().all(Side::is_settled))
    }

    /// `share` is where the split stands, if there is one.
    pub fn strips(&self, share: f32) -> Vec<Strip<'_>> {
        let Some(first) = self.sides.first() else { return Vec::new() };
        let width = first.view.size()[0];
        let split =
            if self.sides.len() > 1 { (share * width as f32).round() as u32 } else { width };
        let sides = self.sides.iter().zip([0..split, split..width]);
        sides.map(|(side, columns)| Strip { view: &side.view, columns }).collect()
    }

    /// A side's view drawn afresh as a still of the window's size, or, in `reference`, the samples
    /// that it has gathered.
    pub fn expose(&mut self, side: usize, window_size: UVec2) -> Result<Exposure> {
        let side = &mut self.sides[side];
        let (shot, settings) = side.drawn.clone().context("nothing has been drawn yet")?;
        let shot = rounded(&shot)?;
        let (capture, samples) = match settings.mode {
            Mode::Reference => (self.renderer.capture(&mut side.view)?, side.repeats),
            _ => (
                self.renderer.still(&shot, &settings, window_size.to_array(), PHOTO_SAMPLES)?,
                PHOTO_SAMPLES,
            ),
        };
        Ok(Exposure { capture, shot, settings, samples })
    }
}

impl Side {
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

    fn draw(
        &mut self,
        renderer: &mut Renderer,
        shot: &Shot,
        settings: &Settings,
        has_cut: bool,
    ) -> Result<()> {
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
        if !self.is_settled() {
            self.repeats += 1;
            let mut finished = if is_reference {
                renderer.refine(&mut self.view, shot, settings)?
            } else {
                renderer.submit(&mut self.view, shot, settings, 1)?
            };
            // On a slow device a second frame in flight would only add lag. No time is known at first.
            let frame_ms = self.timings.mean().gpu_ms();
            if frame_ms == 0.0 || frame_ms > SLOW_FRAME_MS {
                finished.extend(self.view.finish()?);
            }
            finished.into_iter().for_each(|times| self.timings.add(times));
        }
        Ok(())
    }
}
