//! The result for one subject and mode, and the limits that it is held to.

use serde::Serialize;

use super::score::Score;
use super::sizes::SizeBin;
use crate::measure::statistics::{farthest_from_one, mean, range};
use crate::measure::subject::{Kind, Subject};
use crate::measure::windows::TIERS;
use crate::render::Mode;
use crate::text::printable;

#[derive(Debug, Serialize)]
pub struct Outcome {
    pub shot: String,
    pub kind: Kind,
    pub mode: Mode,
    pub against: String,
    #[serde(flatten)]
    pub score: Score,
    pub by_size: Vec<SizeBin>,
    #[serde(flatten)]
    pub path: Option<AlongPath>,
}

#[derive(Debug, Serialize)]
pub struct AlongPath {
    /// The highest window FLIP.
    pub worst_frame: Option<Peak>,
    /// The largest change of window FLIP, up or down, into a frame from the one before.
    pub largest_step: Option<Peak>,
    pub by_tier: Vec<Stretch>,
    pub frames: Vec<Score>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Peak {
    pub frame: usize,
    pub flip: f64,
}

/// The frames in which one tier has the largest share.
#[derive(Debug, Serialize)]
pub struct Stretch {
    pub tier: &'static str,
    pub frames: usize,
    pub mean_flip_windows: Option<f64>,
    pub luminance_ratio_range: Option<[f64; 2]>,
    pub worst_room_ratio: Option<f64>,
}

impl Outcome {
    pub fn new(subject: &Subject, mode: Mode, against: String, frames: Vec<Score>) -> Self {
        let score = Score::overall(&frames);
        let path = (subject.kind == Kind::Path).then(|| AlongPath::new(frames));
        Self {
            shot: subject.name.clone(),
            kind: subject.kind,
            mode,
            against,
            by_size: score.sizes.bins(),
            score,
            path,
        }
    }
}

impl AlongPath {
    fn new(frames: Vec<Score>) -> Self {
        let step = |pair: &[Score]| Some((pair[1].flip_windows? - pair[0].flip_windows?).abs());
        Self {
            worst_frame: peak(frames.iter().map(|frame| frame.flip_windows)),
            largest_step: peak(std::iter::once(None).chain(frames.windows(2).map(step))),
            by_tier: TIERS.into_iter().filter_map(|tier| Stretch::of(tier, &frames)).collect(),
            frames,
        }
    }
}

fn peak(figures: impl Iterator<Item = Option<f64>>) -> Option<Peak> {
    let peaks = figures.enumerate().filter_map(|(frame, flip)| Some(Peak { frame, flip: flip? }));
    peaks.max_by(|a, b| a.flip.total_cmp(&b.flip))
}

impl Stretch {
    fn of(tier: &'static str, frames: &[Score]) -> Option<Self> {
        let own = frames.iter().filter(|frame| frame.coverage.tier_share.heaviest() == Some(tier));
        let figures = |figure: fn(&Score) -> Option<f64>| own.clone().filter_map(figure);
        let stretch = Self {
            tier,
            frames: own.clone().count(),
            mean_flip_windows: mean(figures(|frame| frame.flip_windows)),
            luminance_ratio_range: range(figures(|frame| frame.luminance_ratio)),
            worst_room_ratio: farthest_from_one(figures(|frame| frame.worst_room_ratio)),
        };
        (stretch.frames > 0).then_some(stretch)
    }
}

#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Limits {
    /// For the window FLIP of every still, and of every frame of a path.
    pub fail_above: Option<f64>,
    /// For its change from one frame to the next.
    pub fail_step_above: Option<f64>,
}

impl Limits {
    pub(super) fn failures(self, result: &Outcome) -> impl Iterator<Item = String> {
        let in_frame = |peak: Peak| (peak.flip, format!(" at frame {}", peak.frame));
        let (level, step) = match &result.path {
            Some(path) => (path.worst_frame.map(in_frame), path.largest_step.map(in_frame)),
            None => (result.score.flip_windows.map(|flip| (flip, String::new())), None),
        };
        let checks = [("is", level, self.fail_above), ("changes by", step, self.fail_step_above)];
        checks.into_iter().filter_map(|(verb, figure, limit)| {
            let ((flip, place), limit) =
                figure.zip(limit).filter(|((flip, _), limit)| flip > limit)?;
            let (name, mode) = (printable(&result.shot), result.mode.name());
            Some(format!("`{name}` in {mode}: window FLIP {verb} {flip:.4}{place}, above {limit}"))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn path(errors: &[Option<f64>]) -> Outcome {
        let frames = errors.iter().map(|&flip_windows| Score { flip_windows, ..Score::default() });
        let subject = Subject { name: "drive".into(), kind: Kind::Path, frames: Vec::new() };
        Outcome::new(&subject, Mode::Hybrid, "traced".into(), frames.collect())
    }

    #[test]
    fn a_step_is_between_neighbours_that_both_have_windows() {
        let result = path(&[Some(0.0), None, Some(0.75), Some(0.25), Some(0.5)]);
        let along = result.path.unwrap();
        assert_eq!(along.largest_step, Some(Peak { frame: 3, flip: 0.5 }));
        assert_eq!(along.worst_frame, Some(Peak { frame: 2, flip: 0.75 }));
        assert_eq!(result.score.flip_windows, Some(0.375));
        assert_eq!(path(&[Some(0.5)]).path.unwrap().largest_step, None);
    }

    #[test]
    fn one_bad_frame_fails_a_path_and_the_limit_itself_passes() {
        let result = path(&[Some(0.0), Some(0.0), Some(0.5), Some(0.25)]);
        let failures = |fail_above, fail_step_above| {
            Limits { fail_above, fail_step_above }.failures(&result).collect::<Vec<_>>()
        };
        assert_eq!(
            failures(Some(0.4), None),
            ["`drive` in hybrid: window FLIP is 0.5000 at frame 2, above 0.4"]
        );
        assert_eq!(failures(Some(0.4), Some(0.4)).len(), 2);
        assert!(failures(Some(0.5), Some(0.5)).is_empty() && failures(None, None).is_empty());
    }
}
