//! `lamplight bench`.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use anyhow::{Context, Result, ensure};
use clap::value_parser;

use super::further::{self, Parsed};
use super::options::{self, GpuOptions, LookOptions, SceneOptions, ShotOptions};
use super::sweep::{Step, Sweep};
use super::{measuring, messages, wrong_usage};
use crate::measure::bench::suite::{self, Cities, Frames};
use crate::measure::bench::{Benchmark, Earlier, Method, STEP_SECONDS, Variant};
use crate::measure::subject::Subject;
use crate::outputs::layout::{PAGE, REPORT};
use crate::outputs::{Command, Inputs, RunFolder};
use crate::{Device, LoadOptions, Mode, Scene};

const MODES: [Mode; 3] = [Mode::Hybrid, Mode::Traced, Mode::Parallax];
const SIZE: [u32; 2] = [1280, 720];
const SHOT_FRAMES: u32 = 120;
/// One round of TAA's jitter.
const WARMUP_FRAMES: u32 = 16;
const SPIN_UP_SECONDS: f32 = 1.0;
/// With fewer, one disturbed run cannot be told from the others.
const RUNS: u32 = 3;

/// The suite's size and frames. A software driver gets far less, so that it too takes minutes.
const SUITE_ON_GPU: ([u32; 2], Frames) = ([1920, 1080], Frames { shot: 12, path: None });
const SUITE_IN_SOFTWARE: ([u32; 2], Frames) = ([320, 180], Frames { shot: 3, path: Some(6) });
/// For the stills that FLIP comes from.
const SWEEP_FLIP_SAMPLES: u32 = 16;
const SUITE_FLIP_SAMPLES: u32 = 4;
const SMALL_CITY_BLOCKS: [u32; 2] = [5, 5];

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    scene: SceneOptions,
    /// The folder for index.html, report.json, frames.csv and trace.json [default with --suite: suite]
    #[arg(short, long, value_name = "DIR", required_unless_present = "suite")]
    output: Option<PathBuf>,
    /// The modes to time [default: hybrid,traced,parallax]
    #[arg(long, alias = "mode", value_name = "a,b,..", value_delimiter = ',', value_parser = options::mode())]
    modes: Vec<Mode>,
    /// The picture's size in pixels [default: 1280x720; with --suite 1920x1080, or 320x180 on a software driver]
    #[arg(long, value_name = "WxH", value_parser = options::size)]
    size: Option<[u32; 2]>,
    /// Samples for each pixel in a timed frame [default: 1]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    samples: Option<u32>,
    /// Time a path of the scene, or of a .toml file, instead of the shots.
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
    /// Time each value of an option, and measure its window FLIP. A key is any option of the camera,
    /// look or device, or size, samples, seed, blocks (the city's: 4 or 4x2) or copies (of each kind of room).
    /// Write + for a comma within a value, as in without=nothing,sun+spill.
    #[arg(long, value_name = "KEY=a,b,..", value_parser = Sweep::parse)]
    sweep: Option<Sweep>,
    /// Samples for each pixel in the stills that FLIP comes from [default: 16 in a sweep, 4 in the suite]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    flip_samples: Option<u32>,
    /// The mode that this FLIP is against.
    #[arg(long, value_name = "MODE", default_value = "traced", value_parser = options::mode())]
    flip_against: Mode,
    /// Samples for each pixel of those stills in the mode reference.
    #[arg(long, value_name = "N", default_value_t = 256, value_parser = value_parser!(u32).range(1..))]
    reference_samples: u32,
    /// The folder of an earlier run, from any device; its modes, size and samples become the defaults.
    #[arg(long, value_name = "DIR")]
    against: Option<PathBuf>,
    /// End in status 1 where the median frame is so much slower than that run's, and the runs do not overlap.
    #[arg(long, value_name = "PERCENT", requires = "against", value_parser = options::within(0.0, 1e6), allow_negative_numbers = true)]
    fail_slower: Option<f32>,
    /// Run the standard set of benchmarks, and print its tables as Markdown.
    #[arg(long, conflicts_with_all = ["modes", "path", "sweep", "shot", "eye", "target", "fov", "shift", "roll", "ortho", "time", "sun", "clock", "brighten"])]
    suite: bool,
    #[command(flatten)]
    shot: ShotOptions,
    #[command(flatten)]
    look: LookOptions,
    #[command(flatten)]
    gpu: GpuOptions,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    if arguments.gpu.validate {
        return Err(wrong_usage("`bench` refuses --validate, since validation distorts the times"));
    }
    if arguments.runs < RUNS {
        messages::warn(format_args!("fewer than {RUNS} runs say little about the spread"));
    }
    let steps = arguments.steps()?;
    let earlier = arguments.against.as_deref().map(Earlier::open).transpose()?;
    let scene = arguments.scene.load()?;
    let report_file = arguments.against.as_ref().map(|folder| folder.join(REPORT));
    let inputs = Inputs::new(scene.files().iter().chain(&report_file));
    let mut benchmark = arguments.benchmark(scene, &steps, earlier)?;
    let output = arguments.output.as_deref().unwrap_or(Path::new("suite"));
    let folder =
        RunFolder::claim(output, Command::Bench, Benchmark::files(arguments.suite), &inputs)?;
    arguments.gpu.with_device(|device| {
        let options = further::parse::<Arguments>(&[])?.options;
        let origin = measuring::origin(device, &arguments.scene.scene, options)?;
        if origin.is_software() && arguments.spin_up.is_none() {
            benchmark.method.spin_up_seconds = 0.0;
        }
        if arguments.suite {
            arguments.make_suite(&mut benchmark, device)?;
        }
        if let Some(earlier) = &benchmark.earlier {
            earlier.check(&benchmark.variants, arguments.fail_slower.is_some())?;
        }
        let report = benchmark.run(device, origin, &folder.staging())?;
        folder.finish()?;
        if let Some(markdown) = report.markdown() {
            messages::print(markdown)?;
            messages::wrote(&output.join(PAGE));
        } else {
            measuring::announce(&report.origin, &report.tables(), output)?;
        }
        let failures = report.failures();
        ensure!(failures.is_empty(), "a limit was passed\n  {}", failures.join("\n  "));
        Ok(())
    })
}

impl Arguments {
    /// Each value of the sweep, with the arguments that it stands for.
    fn steps(&self) -> Result<Vec<(&Step, Self)>> {
        let steps = self.sweep.iter().flat_map(|sweep| &sweep.steps);
        steps
            .map(|step| match further::parse(&step.words) {
                Ok(Parsed { arguments, .. }) => Ok((step, arguments)),
                Err(error) => {
                    Err(wrong_usage(format_args!("in --sweep, `{}`: {error}", step.value)))
                }
            })
            .collect()
    }

    fn warmup(&self, frames: Option<u32>) -> u32 {
        self.warmup.unwrap_or(WARMUP_FRAMES.min(frames.unwrap_or(u32::MAX)))
    }

    fn benchmark(
        &self,
        scene: Scene,
        steps: &[(&Step, Self)],
        earlier: Option<Earlier>,
    ) -> Result<Benchmark> {
        let (scene, frames) = (Rc::new(scene), (self.frames, SHOT_FRAMES));
        let subjects =
            measuring::subjects(&scene, self.path.as_deref(), &self.shot, frames, STEP_SECONDS)?;
        let base = self.variant(scene.clone(), &subjects, earlier.as_ref());
        let method = Method {
            size: base.size,
            runs: self.runs,
            warmup: self.warmup(self.frames),
            spin_up_seconds: self.spin_up.unwrap_or(SPIN_UP_SECONDS),
            samples: base.samples,
            sweep: self.sweep.as_ref().map(|sweep| sweep.key.clone()),
            suite: self.suite,
            flip_samples: (self.sweep.is_some() || self.suite).then_some(
                self.flip_samples.unwrap_or(if self.suite {
                    SUITE_FLIP_SAMPLES
                } else {
                    SWEEP_FLIP_SAMPLES
                }),
            ),
            flip_against: self.flip_against,
            reference_samples: self.reference_samples,
            fail_slower: self.fail_slower.map(f64::from),
        };
        let at_step = |(step, changed): &(&Step, Self)| {
            let SceneOptions { scene: name, seed, .. } = &changed.scene;
            let scene = match step.blocks {
                Some(blocks) => Rc::new(with_blocks(name, &changed.scene.load_options(), blocks)?),
                None if *seed != self.scene.seed => Rc::new(changed.scene.load()?),
                None => {
                    step.copies.map_or(scene.clone(), |count| Rc::new(scene.with_copies(count)))
                }
            };
            let value = Some(step.value.clone());
            Ok(Variant { value, ..changed.variant(scene, &subjects, earlier.as_ref()) })
        };
        let swept = steps.iter().map(at_step).collect::<Result<Vec<_>>>()?;
        let variants = if swept.is_empty() { vec![base] } else { swept };
        Ok(Benchmark { device: self.gpu.device_options(), variants, method, earlier })
    }

    fn variant(
        &self,
        scene: Rc<Scene>,
        subjects: &[Subject],
        earlier: Option<&Earlier>,
    ) -> Variant {
        let usual_modes = earlier.map_or(MODES.to_vec(), Earlier::modes);
        Variant {
            value: None,
            scene,
            device: self.gpu.device_options(),
            options: self.gpu.renderer_options(),
            settings: self.look.settings(Mode::default()),
            size: self.size.or(earlier.map(|it| it.size)).unwrap_or(SIZE),
            samples: self.samples.or(earlier.map(|it| it.samples)).unwrap_or(1),
            subjects: measuring::with_overrides(subjects, &self.shot),
            modes: measuring::distinct(if self.modes.is_empty() {
                &usual_modes
            } else {
                &self.modes
            }),
            has_flip: true,
        }
    }

    /// Turns a plain benchmark into the suite, whose size depends on the device.
    fn make_suite(&self, benchmark: &mut Benchmark, device: &Device) -> Result<()> {
        let (size, usual) = if device.info().software { SUITE_IN_SOFTWARE } else { SUITE_ON_GPU };
        let frames =
            Frames { shot: self.frames.unwrap_or(usual.shot), path: self.frames.or(usual.path) };
        let size = self.size.or(benchmark.earlier.as_ref().map(|it| it.size)).unwrap_or(size);
        let options = self.scene.load_options();
        let cities = (self.scene.scene == "street").then(|| {
            let small = with_blocks("city", &options, SMALL_CITY_BLOCKS)?;
            anyhow::Ok(Cities { large: Scene::load_with("city", &options)?, small })
        });
        let base = Variant { size, ..benchmark.variants[0].clone() };
        benchmark.variants = suite::variants(&base, cities.transpose()?, frames, device)?;
        let method = &mut benchmark.method;
        (method.size, method.warmup) = (size, self.warmup(Some(frames.shot.div_ceil(2))));
        method.sweep = Some(suite::KEY.to_owned());
        Ok(())
    }
}

fn with_blocks(scene: &str, options: &LoadOptions, blocks: [u32; 2]) -> Result<Scene> {
    let mut file = options.read_scene_file(scene)?;
    let missing = format!("{} has no [city], so its blocks cannot be swept", file.source);
    file.city.as_mut().context(missing)?.blocks = blocks;
    Scene::expand(&file)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn more_blocks_have_more_windows() {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("town.toml");
        std::fs::write(&file, "version = 1\n[city]\n[[room]]\nname = 'bare'\nsize = [4, 2.7, 4]")
            .unwrap();
        let scene = |blocks| with_blocks(file.to_str().unwrap(), &LoadOptions::default(), blocks);
        let [fewer, more] = [[1, 1], [2, 2]].map(|blocks| scene(blocks).unwrap().window_count());
        assert!(0 < fewer && fewer < more);
    }
}
