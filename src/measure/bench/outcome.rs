//! The result for one variant, subject and mode.

use serde::{Serialize, Serializer};

use super::earlier::{Change, Earlier};
use super::frames::{pass_ms, pass_names};
use super::{Case, Run};
use crate::measure::statistics::{Percentiles, overlap};
use crate::measure::subject::Kind;
use crate::measure::windows::Coverage;
use crate::render::FrameTimes;
use crate::render::Mode;

const BYTES_IN_MIB: f64 = (1 << 20) as f64;

/// Percentiles are over the frames of all runs.
#[derive(Debug, Serialize)]
pub struct Outcome {
    pub shot: String,
    pub kind: Kind,
    pub mode: Mode,
    pub sweep_value: Option<String>,
    pub size: [u32; 2],
    /// In each run.
    pub frames: usize,
    pub windows: usize,
    pub device: String,
    pub backend: &'static str,
    pub frame_ms: Percentiles,
    /// Each run's median.
    pub run_frame_ms: Vec<f64>,
    /// The other modes whose runs' medians overlap its own, so that the difference is noise.
    pub overlaps: Vec<Mode>,
    pub gpu_ms: Percentiles,
    /// Each run's median.
    pub run_gpu_ms: Vec<f64>,
    pub cpu_ms: Percentiles,
    pub interior_ms: Percentiles,
    /// The median GPU time less that of the mode `none`, if that was timed too.
    pub over_none_ms: Option<f64>,
    #[serde(serialize_with = "as_map")]
    pub passes: Vec<(&'static str, Percentiles)>,
    #[serde(flatten)]
    pub coverage: Coverage,
    pub cells_missing: u32,
    pub gpu_memory_mib: f64,
    pub flip_windows: Option<f64>,
    pub against: Option<Change>,
}

impl Outcome {
    /// `rivals` differ in their mode alone.
    pub(super) fn all_of(rivals: &[Case], earlier: Option<&Earlier>) -> Vec<Self> {
        let mut all: Vec<Self> = rivals.iter().map(Self::of).collect();
        let none = all.iter().find(|it| it.mode == Mode::None).map(|it| it.gpu_ms.p50);
        let runs: Vec<_> = all.iter().map(|it| (it.mode, it.run_frame_ms.clone())).collect();
        for one in &mut all {
            let near = runs
                .iter()
                .filter(|(mode, runs)| *mode != one.mode && overlap(runs, &one.run_frame_ms));
            one.overlaps = near.map(|&(mode, _)| mode).collect();
            one.over_none_ms = none.map(|none| one.gpu_ms.p50 - none);
            one.against = earlier.and_then(|earlier| earlier.change(one));
        }
        all
    }

    fn of(case: &Case) -> Self {
        let frames = || case.runs.iter().flat_map(|run| &run.frames);
        let over_all = |time: &dyn Fn(&FrameTimes) -> f64| {
            Percentiles::of(frames().map(time)).unwrap_or_default()
        };
        let medians = |time: fn(&FrameTimes) -> f64| {
            let median = |run: &Run| Some(Percentiles::of(run.frames.iter().map(time))?.p50);
            case.runs.iter().filter_map(median).collect()
        };
        let pass = |name| (name, over_all(&|frame| pass_ms(frame, name)));
        let bytes = case.runs.iter().map(|run| run.allocated_bytes).max().unwrap_or(0);
        Self {
            shot: case.subject.name.clone(),
            kind: case.subject.kind,
            mode: case.mode,
            sweep_value: case.variant.value.clone(),
            size: case.variant.size,
            frames: case.subject.frames.len(),
            windows: case.variant.scene.window_count(),
            device: case.device.info().name.clone(),
            backend: case.device.backend().name(),
            frame_ms: over_all(&|frame| frame.frame_ms),
            run_frame_ms: medians(|frame| frame.frame_ms),
            overlaps: Vec::new(),
            over_none_ms: None,
            against: None,
            gpu_ms: over_all(&FrameTimes::gpu_ms),
            run_gpu_ms: medians(FrameTimes::gpu_ms),
            cpu_ms: over_all(&|frame| frame.cpu_ms),
            interior_ms: over_all(&|frame| frame.interior_ms() + 0.0),
            passes: pass_names(frames()).into_iter().map(pass).collect(),
            coverage: case.survey.coverage,
            cells_missing: frames().map(|frame| frame.cells_missing).max().unwrap_or(0),
            gpu_memory_mib: bytes as f64 / BYTES_IN_MIB,
            flip_windows: case.survey.flip_windows,
        }
    }

    /// The 95th and the 99th percentile of `frame_ms`, where there are enough frames for them.
    pub fn tails(&self) -> [Option<f64>; 2] {
        self.frame_ms.tails(self.frames * self.run_frame_ms.len())
    }

    pub fn pass(&self, name: &str) -> Option<Percentiles> {
        self.passes.iter().find(|(known, _)| *known == name).map(|&(_, times)| times)
    }
}

fn as_map<S: Serializer>(passes: &[(&str, Percentiles)], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(passes.iter().copied())
}
