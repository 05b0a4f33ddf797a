//! `lamplight bench`.

use std::path::PathBuf;
use std::rc::Rc;

use anyhow::{Context, Result, bail};
use clap::value_parser;

use super::options::{self, GpuOptions, LookOptions, SceneOptions, ShotOptions};
use super::{measuring, messages, wrong_usage};
use crate::import::limits::BLOCKS;
use crate::measure::bench::{Benchmark, Method, STEP_SECONDS, Sweep, Variant};
use crate::measure::subject::Subject;
use crate::outputs::{Command, Inputs, RunFolder};
use crate::{Mode, Scene};

const SHOT_FRAMES: u32 = 120;
/// One round of TAA's jitter.
const WARMUP_FRAMES: u32 = 16;
const SPIN_UP_SECONDS: f32 = 1.0;
/// With fewer, one disturbed run cannot be told from the others.
const RUNS: u32 = 3;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    scene: SceneOptions,
    /// The folder for index.html, report.json and frames.csv.
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
    /// The modes to time.
    #[arg(long, alias = "mode", value_name = "a,b,..", value_delimiter = ',', default_value = "hybrid,traced,parallax", value_parser = options::mode())]
    modes: Vec<Mode>,
    /// The picture's size in pixels.
    #[arg(long, value_name = "WxH", default_value = "1280x720", value_parser = options::size)]
    size: [u32; 2],
    /// Samples for each pixel in a timed frame.
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u32).range(1..))]
    samples: u32,
    /// Time a path instead of the shots.
    #[arg(long, value_name = "NAME", conflicts_with = "shot")]
    path: Option<String>,
    /// Timed frames in a run; they span a path [default: 120, or 60 a second on a path]
    #[arg(long, value_name = "N", value_parser = options::frame_count(1))]
    frames: Option<u32>,
    /// How many times each mode is timed, in turn with the others.
    #[arg(long, value_name = "N", default_value_t = RUNS, value_parser = value_parser!(u32).range(1..=1000))]
    runs: u32,
    /// Untimed frames before each run [default: 16, or --frames if that is fewer]
    #[arg(long, value_name = "N", value_parser = options::frame_count(0))]
    warmup: Option<u32>,
    /// Seconds of untimed GPU work before the first run and after any reloading, to raise the
    /// device's clock [default: 1, or 0 on a software driver]
    #[arg(long, value_name = "S", value_parser = options::within(0.0, 600.0))]
    spin_up: Option<f32>,
    /// Time each value of a setting, and measure its window FLIP against traced. The keys are
    /// traced-above and flat-below (pixels per metre), bake-size, blocks (the city's: 4 or 4x2)
    /// and size (WxH).
    #[arg(long, value_name = "KEY=a,b,..", value_parser = sweep)]
    sweep: Option<Sweep>,
    /// Samples for each pixel in the stills that a sweep's FLIP comes from.
    #[arg(long, value_name = "N", default_value_t = 16, requires = "sweep", value_parser = value_parser!(u32).range(1..))]
    flip_samples: u32,
    #[command(flatten)]
    shot: ShotOptions,
    #[command(flatten)]
    look: LookOptions,
    #[command(flatten)]
    gpu: GpuOptions,
}

fn sweep(text: &str) -> Result<Sweep> {
    const KEYS: &str = "traced-above, flat-below, bake-size, blocks and size";
    let (key, list) =
        text.split_once('=').with_context(|| format!("write KEY=a,b,..; the keys are {KEYS}"))?;
    let threshold = options::within(0.0, 1e6);
    Ok(match key.trim() {
        "traced-above" => Sweep::TracedAbove(values(list, threshold)?),
        "flat-below" => Sweep::FlatBelow(values(list, threshold)?),
        "bake-size" => Sweep::BakeSize(values(list, options::bake_size)?),
        "blocks" => Sweep::Blocks(values(list, blocks)?),
        "size" => Sweep::Size(values(list, options::size)?),
        _ => bail!("there is no key `{key}`; the keys are {KEYS}"),
    })
}

fn values<T: PartialEq>(list: &str, parse: impl Fn(&str) -> Result<T>) -> Result<Vec<T>> {
    let mut values = Vec::new();
    for text in list.split(',').map(str::trim) {
        match parse(text) {
            Ok(value) if values.contains(&value) => bail!("`{text}` is there twice"),
            Ok(value) => values.push(value),
            Err(error) => bail!("`{text}`: {error}"),
        }
    }
    Ok(values)
}

fn blocks(text: &str) -> Result<[u32; 2]> {
    let sides = text.parse().map(|side| [side; 2]).ok().or_else(|| options::size(text).ok());
    sides
        .filter(|sides| sides.iter().all(|side| (1..=BLOCKS).contains(side)))
        .with_context(|| format!("write 1 to {BLOCKS} blocks along each side, such as 4 or 4x2"))
}

pub fn run(arguments: &Arguments) -> Result<()> {
    if arguments.gpu.validate {
        return Err(wrong_usage("`bench` refuses --validate, since validation distorts the times"));
    }
    if arguments.runs < RUNS {
        messages::warn(format_args!("fewer than {RUNS} runs say little about the spread"));
    }
    let scene = arguments.scene.load()?;
    let inputs = Inputs::new(scene.files());
    let mut benchmark = arguments.benchmark(scene)?;
    let folder = RunFolder::claim(&arguments.output, Command::Bench, Benchmark::files(), &inputs)?;
    arguments.gpu.with_device(|device| {
        let origin = measuring::origin(device, &arguments.scene.scene)?;
        if origin.is_software() && arguments.spin_up.is_none() {
            benchmark.method.spin_up_seconds = 0.0;
        }
        let report = benchmark.run(device, origin, &folder.staging())?;
        folder.finish()?;
        measuring::announce(&report.origin, &report.tables(), &arguments.output)
    })
}

impl Arguments {
    fn benchmark(&self, scene: Scene) -> Result<Benchmark> {
        let method = Method {
            size: self.size,
            runs: self.runs,
            warmup: self.warmup.unwrap_or(WARMUP_FRAMES.min(self.frames.unwrap_or(u32::MAX))),
            spin_up_seconds: self.spin_up.unwrap_or(SPIN_UP_SECONDS),
            samples: self.samples,
            sweep: self.sweep.as_ref().map(Sweep::key),
            flip_samples: self.sweep.is_some().then_some(self.flip_samples),
        };
        let (subjects, modes) = (self.subjects(&scene)?, measuring::distinct(&self.modes));
        Ok(Benchmark { variants: self.variants(scene)?, subjects, modes, method })
    }

    fn subjects(&self, scene: &Scene) -> Result<Vec<Subject>> {
        if let Some(name) = &self.path {
            return Ok(vec![measuring::path(scene, name, self.frames, STEP_SECONDS, &self.shot)?]);
        }
        let held = |shot| Subject::held(shot, self.frames.unwrap_or(SHOT_FRAMES), STEP_SECONDS);
        Ok(measuring::shots(scene, &self.shot)?.iter().map(held).collect())
    }

    fn variants(&self, scene: Scene) -> Result<Vec<Variant>> {
        let base = Variant {
            value: None,
            scene: Rc::new(scene),
            options: self.gpu.renderer_options(),
            settings: self.look.settings(Mode::default()),
            size: self.size,
        };
        let Some(sweep) = &self.sweep else { return Ok(vec![base]) };
        let file = self.scene.load_options().read_scene_file(&self.scene.scene)?;
        sweep.variants(&base, &file)
    }
}
