//! What a benchmark's frames show, found from stills outside the timed frames.

use anyhow::Result;

use super::{Method, Variant};
use crate::measure::flip::flip;
use crate::measure::statistics::mean;
use crate::measure::subject::{Kind, Subject};
use crate::measure::windows::{Coverage, mask_of};
use crate::render::{Mode, Renderer, View};

/// How many stills are taken along a path.
const PATH_STILLS: usize = 8;

pub struct Survey {
    pub coverage: Coverage,
    pub flip_windows: Option<f64>,
}

impl Survey {
    /// One for each of the variant's modes.
    pub fn of(
        renderer: &mut Renderer,
        view: &mut View,
        variant: &Variant,
        subject: &Subject,
        method: &Method,
    ) -> Result<Vec<Self>> {
        let mut found = vec![(Vec::new(), Vec::new()); variant.modes.len()];
        let flip_samples = method.flip_samples.filter(|_| variant.has_flip);
        for frame in sampled_frames(subject) {
            let mut still = |mode| {
                let (shot, settings) = (&subject.frames[frame], variant.settings.with_mode(mode));
                let wanted = |samples| {
                    if mode == Mode::Reference { method.reference_samples } else { samples }
                };
                renderer.still_in(view, shot, &settings, flip_samples.map_or(1, wanted))
            };
            let truth = flip_samples.map(|_| still(method.flip_against)).transpose()?;
            for (&mode, (coverages, errors)) in variant.modes.iter().zip(&mut found) {
                let drawn = truth.as_ref().filter(|_| mode == method.flip_against);
                let capture = drawn.cloned().map_or_else(|| still(mode), Ok)?;
                coverages.push(Coverage::of(&capture)?);
                if let Some(truth) = &truth {
                    errors.extend(
                        flip(truth.display(), capture.display())?.mean_where(&mask_of(truth)?)?,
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
