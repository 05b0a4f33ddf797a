//! Frame times: modes interleaved over several runs, at one setting or along a sweep.

mod frames;
mod outcome;
mod survey;
mod sweep;
mod tables;

use std::path::Path;
use std::rc::Rc;
use std::time::Instant;

use anyhow::Result;
use serde::Serialize;

pub use sweep::Sweep;

use super::page;
use super::report::{self, Origin};
use super::subject::Subject;
use super::table::Table;
use crate::gpu::Device;
use crate::outputs::layout::{FRAME_TIMES, PAGE, REPORT};
use crate::render::{FrameTimes, Renderer, RendererOptions, View};
use crate::render::{Mode, Settings};
use crate::scene::Scene;
use outcome::Outcome;
use survey::Survey;

/// The clock's step on a shot, and by default on a path.
pub const STEP_SECONDS: f64 = 1.0 / 60.0;

/// A spin-up ends after this many times its length by the wall clock, even if frames were so light
/// that the device mostly waited.
const SPIN_UP_PATIENCE: f64 = 10.0;

/// All that a sweep can change.
#[derive(Clone)]
pub struct Variant {
    /// The sweep's value, as it is written on the command line.
    pub value: Option<String>,
    pub scene: Rc<Scene>,
    pub options: RendererOptions,
    pub settings: Settings,
    pub size: [u32; 2],
}

/// What to time.
pub struct Benchmark {
    /// One for each value of the sweep, or a single one if there is no sweep.
    pub variants: Vec<Variant>,
    pub subjects: Vec<Subject>,
    pub modes: Vec<Mode>,
    pub method: Method,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Method {
    /// The picture size, unless a sweep changes it.
    pub size: [u32; 2],
    pub runs: u32,
    /// Untimed frames before each run of each mode.
    pub warmup: u32,
    /// Seconds of untimed GPU work whenever the device has been idle, to raise its clock.
    pub spin_up_seconds: f32,
    pub samples: u32,
    /// The swept setting's name.
    pub sweep: Option<&'static str>,
    /// For the stills that a sweep's FLIP comes from.
    pub flip_samples: Option<u32>,
}

/// One variant, subject and mode, and what is known of it so far.
struct Case<'a> {
    variant: &'a Variant,
    subject: &'a Subject,
    mode: Mode,
    survey: Survey,
    runs: Vec<Run>,
}

struct Run {
    /// Its place among the runs of all cases, in the order drawn.
    turn: usize,
    frames: Vec<FrameTimes>,
    allocated_bytes: u64,
}

#[derive(Serialize)]
pub struct Report {
    #[serde(flatten)]
    pub origin: Origin,
    #[serde(flatten)]
    method: Method,
    results: Vec<Outcome>,
}

/// Keeps one renderer at a time, so that the device's memory is that of the variant in hand.
struct Stage<'a> {
    device: &'a Device,
    current: Option<(&'a Variant, Renderer)>,
}

impl<'a> Stage<'a> {
    fn has_renderer_for(&self, variant: &Variant) -> bool {
        self.current.as_ref().is_some_and(|(held, _)| {
            Rc::ptr_eq(&held.scene, &variant.scene)
                && held.options.bake_size == variant.options.bake_size
        })
    }

    fn renderer(&mut self, variant: &'a Variant) -> Result<&mut Renderer> {
        if !self.has_renderer_for(variant) {
            self.current = None;
        }
        let renderer = match self.current.take() {
            Some((_, renderer)) => renderer,
            None => Renderer::new(self.device, &variant.scene, variant.options.clone())?,
        };
        Ok(&mut self.current.insert((variant, renderer)).1)
    }
}

impl Benchmark {
    /// The names of all the files that [`Self::run`] writes.
    pub fn files() -> Vec<String> {
        [REPORT, PAGE, FRAME_TIMES].map(String::from).into()
    }

    /// Times everything, and writes the reports into `folder`.
    pub fn run(&self, device: &Device, origin: Origin, folder: &Path) -> Result<Report> {
        let mut stage = Stage { device, current: None };
        let mut cases = self.survey(&mut stage)?;
        self.time(&mut stage, &mut cases)?;
        frames::write_csv(folder, &cases, self.method.sweep, origin.is_software())?;
        let results = cases.iter().map(Outcome::of).collect();
        let report = Report { origin, method: self.method, results };
        report.write(folder, &cases)?;
        Ok(report)
    }

    /// All the untimed drawing comes first, and with it baking and the compiling of pipelines.
    fn survey<'a>(&'a self, stage: &mut Stage<'a>) -> Result<Vec<Case<'a>>> {
        let mut cases = Vec::new();
        let total = self.variants.len() * self.subjects.len() * self.modes.len();
        for variant in &self.variants {
            for subject in &self.subjects {
                variant.options.listener.progress("surveying", cases.len(), total);
                let renderer = stage.renderer(variant)?;
                let surveys =
                    Survey::of(renderer, variant, subject, &self.modes, self.method.flip_samples)?;
                let case =
                    |(&mode, survey)| Case { variant, subject, mode, survey, runs: Vec::new() };
                cases.extend(self.modes.iter().zip(surveys).map(case));
            }
        }
        self.variants[0].options.listener.progress("surveying", total, total);
        Ok(cases)
    }

    /// Every case runs once before any runs again, and another mode leads each time, so that a
    /// device that warms up or slows down favours none.
    fn time<'a>(&self, stage: &mut Stage<'a>, cases: &mut [Case<'a>]) -> Result<()> {
        let (runs, mut turn) = (self.method.runs as usize, 0);
        let (listener, total) = (&self.variants[0].options.listener, runs * cases.len());
        for run in 0..runs {
            for rivals in cases.chunks_mut(self.modes.len()) {
                // The device idles while the CPU surveys or loads.
                let was_idle = turn == 0 || !stage.has_renderer_for(rivals[0].variant);
                let renderer = stage.renderer(rivals[0].variant)?;
                let mut view = renderer.view(rivals[0].variant.size)?.live();
                if was_idle {
                    self.spin_up(renderer, &mut view, rivals)?;
                }
                for place in 0..rivals.len() {
                    listener.progress("timing", turn, total);
                    let case = &mut rivals[(run + place) % self.modes.len()];
                    let frames = self.draw(renderer, &mut view, case)?;
                    let allocated_bytes = renderer.device().allocated_bytes();
                    case.runs.push(Run { turn, frames, allocated_bytes });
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
            worked += renderer.frame(view, shot, &settings, self.method.samples)?.gpu_ms() / 1000.0;
        }
        Ok(())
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
        for shot in std::iter::repeat_n(&shots[0], warmup).chain(shots) {
            times.extend(renderer.submit(view, shot, &settings, self.method.samples)?);
        }
        times.extend(view.finish()?);
        Ok(times.split_off(warmup))
    }
}

impl Report {
    pub fn tables(&self) -> Vec<Table> {
        tables::of(self)
    }

    fn write(&self, folder: &Path, cases: &[Case]) -> Result<()> {
        #[derive(Serialize)]
        struct Page<'a> {
            report: &'a Report,
            tables: Vec<Table>,
            /// By result, run and frame.
            gpu_ms: Vec<Vec<Vec<f32>>>,
        }
        let series = |run: &Run| run.frames.iter().map(|frame| frame.gpu_ms() as f32).collect();
        let gpu_ms = cases.iter().map(|case| case.runs.iter().map(series).collect()).collect();
        page::write(folder, page::BENCH, &Page { report: self, tables: self.tables(), gpu_ms })?;
        report::write_json(folder, self)
    }
}
