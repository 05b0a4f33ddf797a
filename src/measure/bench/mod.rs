//! Frame times: modes interleaved over several runs, at one setting, along a sweep or over the suite.

mod earlier;
mod frames;
mod outcome;
mod report;
mod stage;
pub mod suite;
mod survey;
mod tables;
mod trace;

use std::path::Path;
use std::rc::Rc;
use std::time::Instant;

use anyhow::Result;
use serde::Serialize;

pub use earlier::Earlier;
pub use report::Report;

use super::report::Origin;
use super::subject::Subject;
use crate::gpu::{Device, DeviceOptions};
use crate::outputs::layout::{FRAME_TIMES, PAGE, REPORT, SUITE, TRACE};
use crate::render::{FrameTimes, Mode, Renderer, RendererOptions, Settings, View};
use crate::scene::Scene;
use outcome::Outcome;
use stage::Stage;
use survey::Survey;

/// The clock's step on a shot, and by default on a path.
pub const STEP_SECONDS: f64 = 1.0 / 60.0;

/// A spin-up ends after this many times its length by the wall clock, even if frames were so light
/// that the device mostly waited.
const SPIN_UP_PATIENCE: f64 = 10.0;

/// One value of a sweep, or one part of the suite.
#[derive(Clone)]
pub struct Variant {
    /// The sweep's value, as it is written on the command line, or how the part differs from the defaults.
    pub value: Option<String>,
    pub scene: Rc<Scene>,
    pub device: DeviceOptions,
    pub options: RendererOptions,
    pub settings: Settings,
    pub size: [u32; 2],
    pub samples: u32,
    pub subjects: Vec<Subject>,
    pub modes: Vec<Mode>,
    /// Whether its window FLIP is measured too.
    pub has_flip: bool,
}

/// What to time.
pub struct Benchmark {
    /// The options of the device that [`Self::run`] is given.
    pub device: DeviceOptions,
    pub variants: Vec<Variant>,
    pub method: Method,
    pub earlier: Option<Earlier>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Method {
    /// The picture size, unless a variant changes it.
    pub size: [u32; 2],
    pub runs: u32,
    /// Untimed frames before each run of each mode.
    pub warmup: u32,
    /// Seconds of untimed GPU work whenever the device has been idle, to raise its clock.
    pub spin_up_seconds: f32,
    pub samples: u32,
    /// The swept option's name.
    pub sweep: Option<String>,
    pub suite: bool,
    /// For the stills that FLIP comes from.
    pub flip_samples: Option<u32>,
    pub flip_against: Mode,
    pub reference_samples: u32,
    /// The percentage by which a median may grow over the earlier run's.
    pub fail_slower: Option<f64>,
}

/// One variant, subject and mode, and what is known of it so far.
struct Case<'a> {
    variant: &'a Variant,
    subject: &'a Subject,
    mode: Mode,
    survey: Survey,
    device: Device,
    runs: Vec<Run>,
}

struct Run {
    /// Its place among the runs of all cases, in the order drawn.
    turn: usize,
    frames: Vec<FrameTimes>,
    allocated_bytes: u64,
}

/// Every run, with its case and its number in that.
fn in_order_drawn<'a>(cases: &'a [Case<'a>]) -> Vec<(&'a Case<'a>, usize, &'a Run)> {
    let mut runs: Vec<_> = cases
        .iter()
        .flat_map(|case| case.runs.iter().enumerate().map(move |(number, run)| (case, number, run)))
        .collect();
    runs.sort_by_key(|(_, _, run)| run.turn);
    runs
}

/// Whether two cases differ in their mode alone.
fn are_rivals(one: &Case, other: &Case) -> bool {
    std::ptr::eq(one.subject, other.subject)
}

impl Benchmark {
    /// The names of all the files that [`Self::run`] writes.
    pub fn files(is_suite: bool) -> Vec<String> {
        let names = [REPORT, PAGE, FRAME_TIMES, TRACE].into_iter().chain(is_suite.then_some(SUITE));
        names.map(String::from).collect()
    }

    /// Times everything, and writes the reports into `folder`.
    pub fn run(&self, device: &Device, origin: Origin, folder: &Path) -> Result<Report> {
        let (mut stage, method) = (Stage::new(&self.device, device), self.method.clone());
        // A device that cannot be opened is named before anything is drawn.
        self.variants.iter().try_for_each(|variant| stage.device(&variant.device).map(|_| ()))?;
        // A sweep's values are rivals, so they take turns. The suite's scenes are not, and each is loaded once.
        let mut cases = Vec::new();
        for variants in
            self.variants.chunk_by(|a, b| !method.suite || stage::share_a_renderer(a, b))
        {
            let mut more = self.survey(&mut stage, variants)?;
            self.time(&mut stage, &mut more, cases.len() * method.runs as usize)?;
            cases.append(&mut more);
        }
        frames::write_csv(folder, &cases, method.sweep.as_deref())?;
        trace::write(folder, &cases)?;
        let earlier = self.earlier.as_ref();
        let results =
            cases.chunk_by(are_rivals).flat_map(|rivals| Outcome::all_of(rivals, earlier));
        let differences = earlier.map(|it| it.differences(&origin, method.size, method.samples));
        let report = Report {
            origin,
            method,
            against: earlier.map(|earlier| earlier.folder.display().to_string()),
            differences: differences.unwrap_or_default(),
            results: results.collect(),
        };
        report.write(folder, &cases)?;
        Ok(report)
    }

    /// All the untimed drawing comes first, and with it baking and the compiling of pipelines.
    fn survey<'a>(&self, stage: &mut Stage<'a>, variants: &'a [Variant]) -> Result<Vec<Case<'a>>> {
        let mut cases = Vec::new();
        let total = variants.iter().map(|it| it.subjects.len() * it.modes.len()).sum();
        for variant in variants {
            let renderer = stage.renderer(variant)?;
            let mut view = renderer.view(variant.size)?;
            for subject in &variant.subjects {
                variant.options.listener.progress("surveying", cases.len(), total);
                let surveys = Survey::of(renderer, &mut view, variant, subject, &self.method)?;
                cases.extend(variant.modes.iter().zip(surveys).map(|(&mode, survey)| {
                    let device = renderer.device().clone();
                    Case { variant, subject, mode, survey, device, runs: Vec::new() }
                }));
            }
        }
        self.variants[0].options.listener.progress("surveying", total, total);
        Ok(cases)
    }

    /// Every case runs once before any runs again, and another mode leads each time, so that a
    /// device that warms up or slows down favours none.
    fn time<'a>(
        &self,
        stage: &mut Stage<'a>,
        cases: &mut [Case<'a>],
        earlier_turns: usize,
    ) -> Result<()> {
        let (runs, mut turn) = (self.method.runs as usize, 0);
        let (listener, total) = (&self.variants[0].options.listener, runs * cases.len());
        for run in 0..runs {
            for rivals in cases.chunk_by_mut(are_rivals) {
                // The device idles while the CPU surveys or loads.
                let was_idle = turn == 0 || !stage.has_renderer_for(rivals[0].variant);
                let renderer = stage.renderer(rivals[0].variant)?;
                let mut view = renderer.view(rivals[0].variant.size)?.live();
                if was_idle {
                    self.spin_up(renderer, &mut view, rivals)?;
                }
                for place in 0..rivals.len() {
                    listener.progress("timing", turn, total);
                    let case = &mut rivals[(run + place) % rivals.len()];
                    let frames = self.draw_twice(renderer, &mut view, case)?;
                    let allocated_bytes = renderer.device().allocated_bytes();
                    case.runs.push(Run { turn: earlier_turns + turn, frames, allocated_bytes });
                    turn += 1;
                }
            }
        }
        listener.progress("timing", total, total);
        Ok(())
    }

    /// A GPU takes some tenths of a second of work to reach its full clock, however many frames that is.
    fn spin_up(&self, renderer: &mut Renderer, view: &mut View, rivals: &[Case]) -> Result<()> {
        let (start, wanted) = (Instant::now(), f64::from(self.method.spin_up_seconds));
        let mut worked = 0.0;
        for case in rivals.iter().cycle() {
            if worked >= wanted || start.elapsed().as_secs_f64() >= SPIN_UP_PATIENCE * wanted {
                break;
            }
            let (shot, settings) =
                (&case.subject.frames[0], case.variant.settings.with_mode(case.mode));
            worked +=
                renderer.frame(view, shot, &settings, case.variant.samples)?.gpu_ms() / 1000.0;
        }
        Ok(())
    }

    /// A GPU draws each frame with its passes apart, for their times, and again with them
    /// overlapping, for its own. On a software driver nothing overlaps.
    fn draw_twice(
        &self,
        renderer: &mut Renderer,
        view: &mut View,
        case: &Case,
    ) -> Result<Vec<FrameTimes>> {
        let mut frames = self.draw(renderer, view, case)?;
        if !renderer.device().info().software {
            view.overlap_passes(true);
            for (frame, overlapped) in frames.iter_mut().zip(self.draw(renderer, view, case)?) {
                *frame = FrameTimes { passes: std::mem::take(&mut frame.passes), ..overlapped };
            }
            view.overlap_passes(false);
        }
        Ok(frames)
    }

    fn draw(
        &self,
        renderer: &mut Renderer,
        view: &mut View,
        case: &Case,
    ) -> Result<Vec<FrameTimes>> {
        let (settings, shots) = (case.variant.settings.with_mode(case.mode), &case.subject.frames);
        view.drop_history();
        let (warmup, mut times) = (self.method.warmup as usize, Vec::new());
        // One more frame follows, or the last would be seen to finish together with the one before it.
        for shot in std::iter::repeat_n(&shots[0], warmup).chain(shots).chain(shots.last()) {
            times.extend(renderer.submit(view, shot, &settings, case.variant.samples)?);
        }
        times.extend(view.finish()?);
        Ok(times.drain(warmup..warmup + shots.len()).collect())
    }
}
