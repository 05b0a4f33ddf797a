//! `lamplight compare`.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::value_parser;

use super::options::{self, GpuOptions, LookOptions, SceneOptions, ShotOptions};
use super::{measuring, messages, wrong_usage};
use crate::measure::compare::{Against, Comparison, Earlier, Limits, Quality, Report};
use crate::measure::subject::Subject;
use crate::outputs::{Command, Inputs, RunFolder};
use crate::{Mode, Renderer, Scene};

const MODES: [Mode; 3] = [Mode::Hybrid, Mode::Traced, Mode::Parallax];
const SIZE: [u32; 2] = [1280, 720];
/// With fewer, aliasing outweighs the error of a mode.
const STILL_SAMPLES: u32 = 16;
const REFERENCE_SAMPLES: u32 = 256;
const STEP_SECONDS: f64 = 1.0 / 30.0;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    scene: SceneOptions,
    /// The folder for index.html, report.json and the pictures.
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
    /// The modes to measure [default: hybrid,traced,parallax]
    #[arg(long, alias = "mode", value_name = "a,b,..", value_delimiter = ',', value_parser = options::mode())]
    modes: Vec<Mode>,
    /// A mode, or the folder of an earlier run, whose modes, size, samples and warm-up become the defaults.
    #[arg(long, value_name = "MODE|DIR", default_value = "reference")]
    against: PathBuf,
    /// The pictures' size in pixels [default: 1280x720]
    #[arg(long, value_name = "WxH", value_parser = options::size)]
    size: Option<[u32; 2]>,
    /// Samples for each pixel; 1 is its centre [default: 16 for a still, 1 on a path]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    samples: Option<u32>,
    /// Samples for each pixel of the reference [default: 256, or --samples if that is more]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    reference_samples: Option<u32>,
    /// Compare every frame of a path, with TAA, instead of the shots.
    #[arg(long, value_name = "NAME", conflicts_with = "shot")]
    path: Option<String>,
    /// How many frames span the path, both ends included [default: 30 a second]
    #[arg(long, value_name = "N", requires = "path", value_parser = options::frame_count(1))]
    frames: Option<u32>,
    /// Unscored frames at the path's start, to let TAA settle [default: 0]
    #[arg(long, value_name = "N", requires = "path", value_parser = options::frame_count(0))]
    warmup: Option<u32>,
    /// End in status 1 if any still or frame has a higher window FLIP.
    #[arg(long, value_name = "FLIP", value_parser = flip_limit, allow_negative_numbers = true)]
    fail_above: Option<f64>,
    /// End in status 1 if window FLIP changes by more from one frame of the path to the next.
    #[arg(long, value_name = "FLIP", requires = "path", value_parser = flip_limit, allow_negative_numbers = true)]
    fail_step_above: Option<f64>,
    #[command(flatten)]
    shot: ShotOptions,
    #[command(flatten)]
    look: LookOptions,
    #[command(flatten)]
    gpu: GpuOptions,
}

fn flip_limit(text: &str) -> Result<f64> {
    let limit = text.parse()?;
    ensure!((0.0..=1.0).contains(&limit), "FLIP runs from 0 to 1");
    Ok(limit)
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let against = arguments.other_side()?;
    let scene = arguments.scene.load()?;
    let comparison = arguments.comparison(&scene, against)?;
    let inputs = Inputs::new(scene.files().iter().chain(&comparison.earlier_files()));
    let folder =
        RunFolder::claim(&arguments.output, Command::Compare, comparison.files(), &inputs)?;
    arguments.gpu.with_device(|device| {
        let options = arguments.gpu.renderer_options();
        let listener = options.listener.clone();
        let mut renderer = Renderer::new(device, &scene, options)?;
        let origin = measuring::origin(device, &arguments.scene.scene)?;
        let report = comparison.run(&mut renderer, origin, &folder.staging(), &listener)?;
        folder.finish()?;
        measuring::announce(&report.origin, &report.tables(), &arguments.output)?;
        verdict(&report)
    })
}

fn verdict(report: &Report) -> Result<()> {
    if !report.has_windows() {
        messages::warn("no picture shows a window, so there is no window FLIP");
    }
    let failures = report.failures();
    ensure!(failures.is_empty(), "a limit was passed\n  {}", failures.join("\n  "));
    Ok(())
}

impl Arguments {
    fn other_side(&self) -> Result<Against> {
        let word = &self.against;
        if let Some(&mode) = Mode::ALL.iter().find(|mode| word.as_os_str() == mode.name()) {
            return Ok(Against::Mode(mode));
        }
        if !word.is_dir() {
            let modes: Vec<&str> = Mode::ALL.iter().map(|mode| mode.name()).collect();
            return Err(wrong_usage(format_args!(
                "--against `{}` is neither a folder nor one of the modes {}",
                word.display(),
                modes.join(", ")
            )));
        }
        Earlier::open(word).map(Against::Earlier)
    }

    fn comparison(&self, scene: &Scene, against: Against) -> Result<Comparison> {
        let earlier = match &against {
            Against::Earlier(earlier) => Some(earlier),
            Against::Mode(_) => None,
        };
        let usual_modes = earlier.map_or(MODES.to_vec(), Earlier::modes);
        let modes =
            measuring::distinct(if self.modes.is_empty() { &usual_modes } else { &self.modes });
        let quality = self.quality(earlier.map(Earlier::quality));
        let subjects = self.subjects(scene)?;
        if let Some(earlier) = earlier {
            earlier.check(&subjects, &modes, quality.size)?;
        }
        let limits = Limits { fail_above: self.fail_above, fail_step_above: self.fail_step_above };
        let settings = self.look.settings(Mode::default());
        Ok(Comparison { subjects, modes, against, settings, quality, limits })
    }

    fn quality(&self, earlier: Option<Quality>) -> Quality {
        let usual = earlier.unwrap_or(Quality {
            size: SIZE,
            samples: if self.path.is_some() { 1 } else { STILL_SAMPLES },
            reference_samples: REFERENCE_SAMPLES.max(self.samples.unwrap_or(0)),
            warmup: 0,
        });
        Quality {
            size: self.size.unwrap_or(usual.size),
            samples: self.samples.unwrap_or(usual.samples),
            reference_samples: self.reference_samples.unwrap_or(usual.reference_samples),
            warmup: self.warmup.unwrap_or(usual.warmup),
        }
    }

    fn subjects(&self, scene: &Scene) -> Result<Vec<Subject>> {
        if let Some(name) = &self.path {
            return Ok(vec![measuring::path(scene, name, self.frames, STEP_SECONDS, &self.shot)?]);
        }
        let shots = measuring::shots(scene, &self.shot)?;
        Ok(shots.iter().map(|shot| Subject::held(shot, 1, STEP_SECONDS)).collect())
    }
}
