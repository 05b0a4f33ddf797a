//! An earlier benchmark, from this device or another, and how a result differs from its own.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use serde::{Deserialize, Serialize};

use super::Variant;
use super::outcome::Outcome;
use crate::measure::report::{Difference, Origin, read_json};
use crate::measure::statistics::{overlap, range};
use crate::measure::subject::Kind;
use crate::render::Mode;
use crate::text::printable;

pub struct Earlier {
    pub folder: PathBuf,
    pub origin: Origin,
    pub size: [u32; 2],
    pub samples: u32,
    results: Vec<Entry>,
}

#[derive(Deserialize)]
struct Entry {
    shot: String,
    kind: Kind,
    mode: Mode,
    sweep_value: Option<String>,
    gpu_ms: Median,
    run_gpu_ms: Vec<f64>,
    /// A report of version 0.1.0 has neither of these.
    frame_ms: Option<Median>,
    run_frame_ms: Option<Vec<f64>>,
}

#[derive(Clone, Copy, Deserialize)]
struct Median {
    p50: f64,
}

/// A result beside its counterpart.
#[derive(Debug, Serialize)]
pub struct Change {
    /// The field that is compared: `frame_ms`, or `gpu_ms` if the earlier run has only that.
    pub measure: &'static str,
    /// The earlier median, and the range of the earlier runs' medians.
    pub p50: f64,
    pub runs: Option<[f64; 2]>,
    /// By which the median has grown.
    pub percent: f64,
    pub runs_overlap: bool,
}

impl Earlier {
    pub fn open(folder: &Path) -> Result<Self> {
        #[derive(Deserialize)]
        struct Report {
            #[serde(flatten)]
            origin: Origin,
            size: [u32; 2],
            samples: u32,
            results: Vec<Entry>,
        }
        let Report { origin, size, samples, results } = read_json(folder, "bench")?;
        let is_timed = |it: &Entry| it.frame_ms.unwrap_or(it.gpu_ms).p50 > 0.0;
        ensure!(
            !results.is_empty() && results.iter().all(is_timed),
            "the report in {} has no times",
            folder.display()
        );
        Ok(Self { folder: folder.to_owned(), origin, size, samples, results })
    }

    /// The mode of each result.
    pub fn modes(&self) -> Vec<Mode> {
        self.results.iter().map(|entry| entry.mode).collect()
    }

    /// Finds out, before anything is drawn, whether any result will have a counterpart. A gate
    /// `needs_all`, or it would pass what it has not looked at.
    pub fn check(&self, variants: &[Variant], needs_all: bool) -> Result<()> {
        let mut missing = Vec::new();
        let mut has_any = false;
        for variant in variants {
            for subject in &variant.subjects {
                for &mode in &variant.modes {
                    match self.entry(&subject.name, subject.kind, mode, &variant.value) {
                        Some(_) => has_any = true,
                        None => missing.push(describe(
                            &subject.name,
                            subject.kind,
                            mode,
                            &variant.value,
                        )),
                    }
                }
            }
        }
        if let Some(wanted) = missing.first().filter(|_| needs_all || !has_any) {
            let held =
                self.results.iter().map(|it| describe(&it.shot, it.kind, it.mode, &it.sweep_value));
            bail!(
                "{} has no {wanted}; it has {}",
                self.folder.display(),
                Vec::from_iter(held).join(", ")
            );
        }
        Ok(())
    }

    pub(super) fn change(&self, now: &Outcome) -> Option<Change> {
        let then = self.entry(&now.shot, now.kind, now.mode, &now.sweep_value)?;
        let (measure, p50, runs, own_p50, own_runs) = match then
            .frame_ms
            .zip(then.run_frame_ms.as_ref())
        {
            Some((times, runs)) => {
                ("frame_ms", times.p50, runs, now.frame_ms.p50, &now.run_frame_ms)
            }
            None => ("gpu_ms", then.gpu_ms.p50, &then.run_gpu_ms, now.gpu_ms.p50, &now.run_gpu_ms),
        };
        Some(Change {
            measure,
            p50,
            runs: range(runs.iter().copied()),
            percent: 100.0 * (own_p50 / p50 - 1.0),
            runs_overlap: overlap(runs, own_runs),
        })
    }

    pub(super) fn differences(
        &self,
        origin: &Origin,
        size: [u32; 2],
        samples: u32,
    ) -> Vec<Difference> {
        let [size, earlier_size] =
            [size, self.size].map(|[width, height]| format!("{width}x{height}"));
        let mut differences = origin.differences(&self.origin);
        differences.extend(Difference::of("size", size, earlier_size));
        differences.extend(Difference::of("samples", samples, self.samples));
        differences
    }

    fn entry(&self, shot: &str, kind: Kind, mode: Mode, value: &Option<String>) -> Option<&Entry> {
        self.results
            .iter()
            .find(|it| (&*it.shot, it.kind, it.mode, &it.sweep_value) == (shot, kind, mode, value))
    }
}

pub(super) fn describe(shot: &str, kind: Kind, mode: Mode, value: &Option<String>) -> String {
    let at = value.as_ref().map(|value| format!(" at {}", printable(value))).unwrap_or_default();
    format!("{} `{}` in {}{at}", kind.name(), printable(shot), mode.name())
}
