//! The pictures that a comparison draws at each place, and how each is drawn.

use anyhow::Result;
use image::RgbImage;

use super::Side;
use super::score::Place;
use crate::measure::subject::Kind;
use crate::render::capture::Capture;
use crate::render::{Mode, Renderer, View};

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Source {
    pub mode: Mode,
    /// Whether it has the further options of `--b`.
    pub is_b: bool,
    /// Whether each frame of a path is a still of many samples, which shares no history with any other.
    pub is_converged: bool,
}

pub struct Drawn {
    pub capture: Capture,
    /// The picture of half of the samples, for a path tracer.
    pub half: Option<RgbImage>,
}

impl Source {
    /// The path tracer has no TAA in any case.
    pub fn new(mode: Mode, is_b: bool, is_converged: bool) -> Self {
        Self { mode, is_b, is_converged: is_converged && mode != Mode::Reference }
    }

    /// What its files' names start with.
    pub fn label(self) -> String {
        let prefix = if self.is_b {
            "b-"
        } else if self.is_converged {
            "converged-"
        } else {
            ""
        };
        format!("{prefix}{}", self.mode.name())
    }

    pub fn samples(self, side: &Side) -> u32 {
        match self.mode {
            Mode::Reference => side.quality.reference_samples,
            _ if self.is_converged => side.quality.converged_samples,
            _ => side.quality.samples,
        }
    }

    pub fn draw(
        self,
        renderer: &mut Renderer,
        view: &mut View,
        side: &Side,
        place: Place,
    ) -> Result<Drawn> {
        let (shot, settings) = (place.shot(), &side.settings.with_mode(self.mode));
        let samples = self.samples(side);
        if self.mode == Mode::Reference {
            let (capture, half) = renderer.still_and_half(view, shot, settings, samples)?;
            return Ok(Drawn { capture, half });
        }
        if place.subject.kind == Kind::Shot || self.is_converged {
            return Ok(Drawn {
                capture: renderer.still_in(view, shot, settings, samples)?,
                half: None,
            });
        }
        if place.frame == 0 {
            view.drop_history();
            for _ in 0..side.quality.warmup {
                renderer.submit(view, shot, settings, samples)?;
            }
        }
        renderer.submit(view, shot, settings, samples)?;
        Ok(Drawn { capture: renderer.capture(view)?, half: None })
    }
}
