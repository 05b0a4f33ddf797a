//! `lamplight render`.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::options::{self, GpuOptions, LookOptions, SceneOptions, ShotOptions};
use super::wrong_usage;
use crate::render::capture::picture_format;
use crate::{Aov, CameraPath, Capture, Mode, Renderer, Settings};

const STILL_SAMPLES: u32 = 4;
const REFERENCE_SAMPLES: u32 = 256;
const FRAMES_A_SECOND: f64 = 30.0;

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
    /// Render a path of the scene, with TAA, as 00000.png onwards.
    #[arg(long, value_name = "NAME", conflicts_with = "shot")]
    path: Option<String>,
    /// How many frames span the path, both ends included [default: 30 a second]
    #[arg(long, value_name = "N", requires = "path", value_parser = clap::value_parser!(u32).range(1..=100_000))]
    frames: Option<u32>,
    #[command(flatten)]
    shot: ShotOptions,
    #[command(flatten)]
    look: LookOptions,
    #[command(flatten)]
    gpu: GpuOptions,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    if arguments.path.is_none() {
        picture_format(&arguments.output).map_err(wrong_usage)?;
    }
    let load = || {
        let scene = arguments.scene.load()?;
        let path = arguments.path.as_ref().map(|name| scene.path(name).cloned()).transpose()?;
        Ok((arguments.shot.shot_of(&scene)?, path, scene))
    };
    let settings = Settings {
        lamps_aov: arguments.aov.contains(&Aov::Lamps),
        ..arguments.look.settings(arguments.mode)
    };
    arguments.gpu.with_device_after(load, |device, (shot, path, scene)| {
        let mut renderer = Renderer::new(device, &scene, arguments.gpu.renderer_options())?;
        match path {
            Some(path) => arguments.render_path(&mut renderer, &path, &settings)?,
            None => {
                let capture = renderer.still(
                    &shot,
                    &settings,
                    arguments.size,
                    arguments.samples_or(STILL_SAMPLES),
                )?;
                arguments.save(&capture, &arguments.output)?;
            }
        }
        eprintln!("wrote {}", arguments.output.display());
        Ok(())
    })
}

impl Arguments {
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
        settings: &Settings,
    ) -> Result<()> {
        let count = self.frames.unwrap_or((path.seconds * FRAMES_A_SECOND).round() as u32 + 1);
        let listener = super::messages::listener();
        let mut view = renderer.view(self.size)?;
        for (index, shot) in path.frames(count).enumerate() {
            renderer.frame(
                &mut view,
                &self.shot.applied_to(&shot),
                settings,
                self.samples_or(1),
            )?;
            self.save(&renderer.capture(&mut view)?, &self.output.join(format!("{index:05}.png")))?;
            listener.progress("frames", index + 1, count as usize);
        }
        Ok(())
    }

    fn save(&self, capture: &Capture, path: &Path) -> Result<()> {
        capture.save(path)?;
        self.aov.iter().try_for_each(|&aov| capture.save_aov(aov, path))
    }
}
