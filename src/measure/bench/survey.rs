//! What a benchmark's frames show, found from stills outside the timed frames.

use anyhow::Result;

use super::Variant;
use crate::measure::flip::flip;
use crate::measure::statistics::mean;
use crate::measure::subject::{Kind, Subject};
use crate::measure::windows::{Coverage, mask_of};
use crate::render::Mode;
use crate::render::Renderer;

/// How many stills are taken along a path.
const PATH_STILLS: usize = 8;

pub struct Survey {
    pub coverage: Coverage,
    /// Against `traced`.
    pub flip_windows: Option<f64>,
}

impl Survey {
    /// One for each mode. FLIP is measured only with `flip_samples`.
    pub fn of(
        renderer: &mut Renderer,
        variant: &Variant,
        subject: &Subject,
        modes: &[Mode],
        flip_samples: Option<u32>,
    ) -> Result<Vec<Self>> {
        let mut found = vec![(Vec::new(), Vec::new()); modes.len()];
        for frame in sampled_frames(subject) {
            let mut still = |mode| {
                let (shot, settings) = (&subject.frames[frame], variant.settings.with_mode(mode));
                renderer.still(shot, &settings, variant.size, flip_samples.unwrap_or(1))
            };
            let traced = flip_samples.map(|_| still(Mode::Traced)).transpose()?;
            for (&mode, (coverages, errors)) in modes.iter().zip(&mut found) {
                let drawn = traced.as_ref().filter(|_| mode == Mode::Traced);
                let capture = drawn.cloned().map_or_else(|| still(mode), Ok)?;
                coverages.push(Coverage::of(&capture)?);
                if let Some(traced) = &traced {
                    errors.extend(
                        flip(traced.display(), capture.display())?.mean_where(&mask_of(traced)?)?,
                    );
                }
            }
        }
        let survey = |(coverages, errors): (Vec<_>, Vec<_>)| Self {
            coverage: Coverage::pooled(&coverages),
            flip_windows: mean(errors),
        };
        Ok(found.into_iter().map(survey).collect())
    }
}

/// The middle frames of equal stretches of a path, or a shot's first.
fn sampled_frames(subject: &Subject) -> Vec<usize> {
    let frames = subject.frames.len();
    let count = frames.min(PATH_STILLS);
    match subject.kind {
        Kind::Shot => vec![0],
        Kind::Path => (0..count).map(|stretch| (2 * stretch + 1) * frames / (2 * count)).collect(),
    }
}
