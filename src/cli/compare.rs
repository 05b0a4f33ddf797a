//! `lamplight compare`.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::{Arg, value_parser};

use super::further::{self, Parsed};
use super::options::{self, GpuOptions, LookOptions, SceneOptions, ShotOptions};
use super::{measuring, messages, wrong_usage};
use crate::measure::compare::{
    Against, Comparison, Earlier, Limits, Outside, Quality, Report, Rig, Side,
};
use crate::outputs::{Command, Inputs, RunFolder};
use crate::render::capture::picture_format;
use crate::{Device, DeviceOptions, Mode, Renderer, Scene};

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
    /// A mode; a .png or .exr picture of one shot; or the folder of an earlier run, whose modes, size,
    /// samples and warm-up become the defaults [default: reference; with --b, each mode itself]
    #[arg(long, value_name = "MODE|PICTURE|DIR")]
    against: Option<PathBuf>,
    /// Further options for the other side: any of the camera, look or device, --mode, --samples or --seed.
    #[arg(long, value_name = "OPTIONS", allow_hyphen_values = true)]
    b: Option<String>,
    /// The pictures' size in pixels [default: 1280x720]
    #[arg(long, value_name = "WxH", value_parser = options::size)]
    size: Option<[u32; 2]>,
    /// Samples for each pixel; 1 is its centre [default: 16 for a still, 1 on a path]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    samples: Option<u32>,
    /// Samples for each pixel of the reference [default: 256, or --samples if that is more]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    reference_samples: Option<u32>,
    /// Samples for each pixel of the other side's frames on a path [default: --reference-samples if given, or 64]
    #[arg(long, value_name = "N", requires = "path", value_parser = value_parser!(u32).range(1..))]
    converged_samples: Option<u32>,
    /// Compare every frame of a path of the scene, or of a .toml file, with TAA, instead of the shots.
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

/// What `--b` makes of the command line.
struct B {
    parsed: Parsed<Arguments>,
    mode: Option<Mode>,
    /// If its seed differs.
    scene: Option<Scene>,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let b = arguments.b.as_deref().map(|text| arguments.b(text)).transpose()?;
    let against = arguments.other_side(b.as_ref())?;
    let scene = arguments.scene.load()?;
    let comparison = arguments.comparison(&scene, against, b.as_ref())?;
    let inputs = Inputs::new(scene.files().iter().chain(&comparison.other_files()));
    let folder =
        RunFolder::claim(&arguments.output, Command::Compare, comparison.files(), &inputs)?;
    arguments.gpu.with_options(|own| {
        let open =
            |options: &DeviceOptions| Device::open(options).inspect(options::announce_device);
        let device = open(own)?;
        let mut rigs = vec![rig(&further::parse(&[])?, &device, &scene)?];
        if let Some(B { parsed, scene: reseeded, .. }) = &b {
            let other = DeviceOptions {
                validation: own.validation.clone(),
                ..parsed.arguments.gpu.device_options()
            };
            let is_same = (&other.device, other.backend) == (&own.device, own.backend);
            let device = if is_same { device } else { open(&other)? };
            rigs.push(rig(parsed, &device, reseeded.as_ref().unwrap_or(&scene))?);
        }
        let report = comparison.run(&mut rigs, &folder.staging(), &messages::listener())?;
        folder.finish()?;
        measuring::announce(&report.origin, &report.tables(), &arguments.output)?;
        verdict(&report)
    })
}

fn rig(
    Parsed { arguments, options }: &Parsed<Arguments>,
    device: &Device,
    scene: &Scene,
) -> Result<Rig> {
    Ok(Rig {
        renderer: Renderer::new(device, scene, arguments.gpu.renderer_options())?,
        origin: measuring::origin(device, &arguments.scene.scene, options.clone())?,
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
    fn b(&self, text: &str) -> Result<B> {
        let own = ["samples", "reference-samples", "seed"].map(|name| Arg::new(name).long(name));
        let (words, matches) =
            further::words_of_b(text, [further::settings(), own.into()].concat())?;
        let parsed: Parsed<Self> =
            further::parse(&words).map_err(|error| wrong_usage(format_args!("in --b: {error}")))?;
        let scene = &parsed.arguments.scene;
        let scene = (scene.seed != self.scene.seed).then(|| scene.load()).transpose()?;
        Ok(B { parsed, mode: matches.get_one("mode").copied(), scene })
    }

    fn other_side(&self, b: Option<&B>) -> Result<Against> {
        let of_b = b.and_then(|b| b.mode).map(Against::Mode);
        let Some(word) = &self.against else {
            return Ok(
                of_b.unwrap_or(b.map_or(Against::Mode(Mode::Reference), |_| Against::OwnMode))
            );
        };
        if let Some(&mode) = Mode::ALL.iter().find(|mode| word.as_os_str() == mode.name()) {
            return Ok(of_b.unwrap_or(Against::Mode(mode)));
        }
        if !word.is_dir() && picture_format(word).is_err() {
            let modes: Vec<&str> = Mode::ALL.iter().map(|mode| mode.name()).collect();
            return Err(wrong_usage(format_args!(
                "--against `{}` is neither a folder nor a .png or .exr, nor one of the modes {}",
                word.display(),
                modes.join(", ")
            )));
        }
        if b.is_some() {
            return Err(wrong_usage("--b cannot change a picture or a run that is already drawn"));
        }
        if word.is_dir() {
            return Ok(Against::Earlier(Box::new(Earlier::open(word)?)));
        }
        if self.path.is_some() {
            return Err(wrong_usage("one picture cannot be the other side of a path"));
        }
        Outside::open(word).map(Against::Picture)
    }

    fn comparison(&self, scene: &Scene, against: Against, b: Option<&B>) -> Result<Comparison> {
        let usual_modes = match &against {
            Against::Earlier(earlier) => earlier.modes(),
            _ => MODES.to_vec(),
        };
        let modes =
            measuring::distinct(if self.modes.is_empty() { &usual_modes } else { &self.modes });
        let (path, frames) = (self.path.as_deref(), (self.frames, 1));
        let subjects = measuring::subjects(scene, path, &self.shot, frames, STEP_SECONDS)?;
        let side = |arguments: &Self| Side {
            subjects: measuring::with_overrides(&subjects, &arguments.shot),
            settings: arguments.look.settings(Mode::default()),
            quality: arguments.quality(&against),
        };
        let (own, b) = (side(self), b.map(|b| side(&b.parsed.arguments)).zip(self.b.clone()));
        match &against {
            Against::Earlier(earlier) => earlier.check(&subjects, &modes, own.quality.size)?,
            Against::Picture(outside) => {
                let (file, size @ [width, height]) = (outside.file.display(), outside.size());
                ensure!(
                    size == own.quality.size,
                    "{file} is {width}x{height}; pass --size {width}x{height}"
                );
                ensure!(
                    subjects.len() == 1,
                    "{file} is one picture, and the scene has {} shots; pass --shot",
                    subjects.len()
                );
            }
            _ => {}
        }
        let limits = Limits { fail_above: self.fail_above, fail_step_above: self.fail_step_above };
        Ok(Comparison { world: scene.world.clone(), own, b, modes, against, limits })
    }

    fn quality(&self, against: &Against) -> Quality {
        let plain = Quality {
            size: SIZE,
            samples: if self.path.is_some() { 1 } else { STILL_SAMPLES },
            reference_samples: REFERENCE_SAMPLES.max(self.samples.unwrap_or(0)),
            converged_samples: Quality::CONVERGED_SAMPLES.max(self.samples.unwrap_or(0)),
            warmup: 0,
        };
        let usual = match against {
            Against::Earlier(earlier) => earlier.quality(),
            Against::Picture(outside) => Quality { size: outside.size(), ..plain },
            _ => plain,
        };
        Quality {
            size: self.size.unwrap_or(usual.size),
            samples: self.samples.unwrap_or(usual.samples),
            reference_samples: self.reference_samples.unwrap_or(usual.reference_samples),
            converged_samples: (self.converged_samples.or(self.reference_samples))
                .unwrap_or(usual.converged_samples),
            warmup: self.warmup.unwrap_or(usual.warmup),
        }
    }
}
