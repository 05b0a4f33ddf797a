//! `lamplight render`.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::messages;
use super::options::{self, GpuOptions, LookOptions, SceneOptions, ShotOptions};
use super::wrong_usage;
use crate::outputs::{Command, Inputs, NewFolders, RunFolder, claim_files, layout};
use crate::render::capture::{PendingCapture, picture_format};
use crate::{Aov, CameraPath, Capture, Mode, Renderer, Scene, Settings, Shot};

const STILL_SAMPLES: u32 = 4;
const REFERENCE_SAMPLES: u32 = 256;
const STEP_SECONDS: f64 = 1.0 / 30.0;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    scene: SceneOptions,
    /// A .png (tone-mapped) or .exr (cd/m²) file; with --path, a folder.
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// How rooms are drawn.
    #[arg(long, default_value = "hybrid", value_parser = options::mode())]
    mode: Mode,
    /// The picture's size in pixels.
    #[arg(long, value_name = "WxH", default_value = "1280x720", value_parser = options::size)]
    size: [u32; 2],
    /// Samples for each pixel; 1 is its centre [default: 4 for a still, 1 on a path, 256 in reference]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    samples: Option<u32>,
    /// Extra pictures beside the output, named out.NAME.png or out.NAME.exr.
    #[arg(long, value_name = "a,b,..", value_delimiter = ',', value_parser = options::named(Aov::ALL, Aov::name))]
    aov: Vec<Aov>,
    /// Render a path of the scene, or of a .toml file, with TAA, as 00000.png onwards.
    #[arg(long, value_name = "NAME", conflicts_with = "shot")]
    path: Option<String>,
    /// How many frames span the path, both ends included [default: 30 a second]
    #[arg(long, value_name = "N", requires = "path", value_parser = options::frame_count(1))]
    frames: Option<u32>,
    #[command(flatten)]
    shot: ShotOptions,
    #[command(flatten)]
    look: LookOptions,
    #[command(flatten)]
    gpu: GpuOptions,
}

/// What to draw, with the claim on its output.
enum Job {
    Still(Shot, NewFolders),
    /// With the number of frames.
    Path(CameraPath, u32, Box<RunFolder>),
}

pub fn run(arguments: &Arguments) -> Result<()> {
    if arguments.path.is_none() {
        picture_format(&arguments.output).map_err(wrong_usage)?;
    }
    let load = || {
        let scene = arguments.scene.load()?;
        Ok((arguments.job(&scene)?, scene))
    };
    let settings = Settings {
        lamps_aov: arguments.aov.contains(&Aov::Lamps),
        ..arguments.look.settings(arguments.mode)
    };
    arguments.gpu.with_device_after(load, |device, (job, scene)| {
        let mut renderer = Renderer::new(device, &scene, arguments.gpu.renderer_options())?;
        match job {
            Job::Path(path, count, mut folder) => {
                arguments.render_path(&mut renderer, &path, count, &settings, &mut folder)?;
                folder.finish()?;
            }
            Job::Still(shot, new_folders) => {
                let capture = renderer.still(
                    &shot,
                    &settings,
                    arguments.size,
                    arguments.samples_or(STILL_SAMPLES),
                )?;
                arguments.save(&capture, &arguments.output)?;
                new_folders.keep();
            }
        }
        messages::wrote(&arguments.output);
        Ok(())
    })
}

impl Arguments {
    fn job(&self, scene: &Scene) -> Result<Job> {
        let (inputs, output) = (Inputs::new(scene.files()), &self.output);
        let Some(name) = &self.path else {
            let shot = self.shot.shot_of(scene)?;
            let beside: Vec<_> = self.aov.iter().map(|aov| aov.path_beside(output)).collect();
            return Ok(Job::Still(shot, claim_files(output, &beside, &inputs)?));
        };
        let path = scene.path_or_file(name)?;
        let count = options::frames_of(&path, self.frames, STEP_SECONDS)?;
        let files = (0..count).flat_map(|index| layout::frame_files(index, &self.aov)).collect();
        let folder = RunFolder::claim(output, Command::Render, files, &inputs)?;
        Ok(Job::Path(path, count, Box::new(folder)))
    }

    fn samples_or(&self, default: u32) -> u32 {
        self.samples.unwrap_or(if self.mode == Mode::Reference {
            REFERENCE_SAMPLES
        } else {
            default
        })
    }

    fn render_path(
        &self,
        renderer: &mut Renderer,
        path: &CameraPath,
        count: u32,
        settings: &Settings,
        folder: &mut RunFolder,
    ) -> Result<()> {
        let listener = messages::listener();
        let mut view = renderer.view(self.size)?;
        let mut save = |(index, capture): (u32, PendingCapture)| -> Result<()> {
            self.save(&capture.wait()?, &folder.staging().join(layout::frame(index)))?;
            folder.publish_if_first()?;
            listener.progress("frames", index as usize + 1, count as usize);
            Ok(())
        };
        // Each frame is saved while the GPU draws the next.
        let mut unsaved = None;
        for (index, shot) in (0..).zip(path.frames(count)) {
            renderer.submit(
                &mut view,
                &self.shot.applied_to(&shot),
                settings,
                self.samples_or(1),
            )?;
            unsaved
                .replace((index, renderer.start_capture(&mut view)?))
                .map(&mut save)
                .transpose()?;
        }
        unsaved.map_or(Ok(()), save)
    }

    fn save(&self, capture: &Capture, path: &Path) -> Result<()> {
        capture.save(path)?;
        self.aov.iter().try_for_each(|&aov| capture.save_aov(aov, path))
    }
}
