//! `lamplight render`.

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::messages;
use super::options::{self, GpuOptions, LookOptions, SceneOptions, ShotOptions};
use super::video::{self, Video};
use super::wrong_usage;
use crate::outputs::{Command, Inputs, NewFolders, RunFolder, claim_files, layout};
use crate::render::capture::picture_format;
use crate::render::film::Film;
use crate::{Aov, CameraPath, Capture, Mode, Renderer, Scene, Settings, Shot};

const STILL_SAMPLES: u32 = 4;
const REFERENCE_SAMPLES: u32 = 256;
const STEP_SECONDS: f64 = 1.0 / 30.0;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    scene: SceneOptions,
    /// A .png (tone-mapped) or .exr (cd/m²) file; with --path, a folder or an .mp4.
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
    /// Draw only these frames, both included and counted from 0, and leave the folder's others alone.
    #[arg(long, value_name = "FIRST..LAST", requires = "path", conflicts_with = "ray_budget", value_parser = frame_range)]
    range: Option<RangeInclusive<u32>>,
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
    Path(Stretch, Box<Sink>),
}

/// Some of the `count` frames that span a path.
struct Stretch {
    path: CameraPath,
    count: u32,
    frames: RangeInclusive<u32>,
}

enum Sink {
    Folder(RunFolder),
    Video(Video, NewFolders),
}

fn frame_range(text: &str) -> Result<RangeInclusive<u32>> {
    let ends = text.split_once("..").and_then(|(first, last)| {
        Some(first.trim().parse().ok()?..=last.trim_start_matches('=').trim().parse().ok()?)
    });
    ends.filter(|ends| !ends.is_empty())
        .context("write the first and the last frame, such as 0..99")
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let settings = Settings {
        lamps_aov: arguments.aov.contains(&Aov::Lamps),
        ..arguments.look.settings(arguments.mode)
    };
    match (&arguments.path, video::container(&arguments.output)) {
        (None, Some(_)) => {
            return Err(wrong_usage("a video needs --path; a still is a .png or .exr"));
        }
        (None, None) => drop(picture_format(&arguments.output).map_err(wrong_usage)?),
        (Some(_), Some(_)) if settings.transparent || !arguments.aov.is_empty() => {
            return Err(wrong_usage(
                "a video cannot hold --transparent or --aov; give a folder for the frames",
            ));
        }
        _ => {}
    }
    let load = || {
        let scene = arguments.scene.load()?;
        Ok((arguments.job(&scene)?, scene))
    };
    arguments.gpu.with_device_after(load, |device, (job, scene)| {
        let mut renderer = Renderer::new(device, &scene, arguments.gpu.renderer_options())?;
        match job {
            Job::Path(stretch, sink) => {
                arguments.render_path(&mut renderer, stretch, &settings, *sink)?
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
        let frames = self.range.clone().unwrap_or(0..=count - 1);
        if *frames.end() >= count {
            return Err(wrong_usage(format!(
                "--range ends at {}, and the path's frames are 0..{}",
                frames.end(),
                count - 1
            )));
        }
        let sink = if video::container(output).is_some() {
            let new_folders = claim_files(output, &[], &inputs)?;
            // Any number of frames keeps the path's pace.
            let rate = self
                .frames
                .map_or(STEP_SECONDS.recip(), |_| f64::from(count.max(2) - 1) / path.seconds);
            Sink::Video(Video::start(output, self.size, rate)?, new_folders)
        } else {
            let files =
                frames.clone().flat_map(|index| layout::frame_files(index, &self.aov)).collect();
            let claim = if self.range.is_some() { RunFolder::claim_part } else { RunFolder::claim };
            Sink::Folder(claim(output, Command::Render, files, &inputs)?)
        };
        Ok(Job::Path(Stretch { path, count, frames }, Box::new(sink)))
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
        Stretch { path, count, frames }: Stretch,
        settings: &Settings,
        mut sink: Sink,
    ) -> Result<()> {
        let (listener, first, total) =
            (messages::listener(), *frames.start(), frames.clone().count());
        let film = Film {
            shot_at: &|index| self.shot.applied_to(&path.frame(index, count)),
            settings,
            size: self.size,
            samples: self.samples_or(1),
            has_aovs: !self.aov.is_empty(),
        };
        film.draw(renderer, frames, |index, capture| {
            match &mut sink {
                Sink::Video(video, _) => video.add(capture.display())?,
                Sink::Folder(folder) => {
                    self.save(&capture, &folder.staging().join(layout::frame(index)))?;
                    folder.publish_if_first()?;
                }
            }
            listener.progress("frames", (index - first) as usize + 1, total);
            Ok(())
        })?;
        match sink {
            Sink::Folder(folder) => folder.finish(),
            Sink::Video(video, new_folders) => video.finish().map(|()| new_folders.keep()),
        }
    }

    fn save(&self, capture: &Capture, path: &Path) -> Result<()> {
        capture.save(path)?;
        self.aov.iter().try_for_each(|&aov| capture.save_aov(aov, path))
    }
}
