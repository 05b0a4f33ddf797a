//! `lamplight view`.

use anyhow::{Result, ensure};

use super::messages::{self, print};
use super::options::{self, GpuOptions, LookOptions, SceneOptions, ShotOptions};
use super::recipe::Recipe;
use crate::Mode;
use crate::viewer::{Display, Report, Request, SCALES};

const LONGEST_SIDE: u32 = 8192;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    scene: SceneOptions,
    /// How rooms are drawn.
    #[arg(long, default_value = "hybrid", value_parser = options::mode())]
    mode: Mode,
    /// Split the window, with this mode on the right.
    #[arg(long, value_name = "MODE", value_parser = options::mode())]
    split: Option<Mode>,
    /// The window's size in pixels [default: 1280x720, times the desktop's scaling]
    #[arg(long, value_name = "WxH", value_parser = window_size)]
    size: Option<[u32; 2]>,
    /// Draw at this share of the window's size [default: 1, or less on a software driver]
    #[arg(long, value_name = "SHARE", value_parser = options::within(*SCALES.start(), *SCALES.end()))]
    scale: Option<f32>,
    #[command(flatten)]
    shot: ShotOptions,
    #[command(flatten)]
    look: LookOptions,
    #[command(flatten)]
    gpu: GpuOptions,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let display = Display::connect()?;
    let scene = arguments.scene.load()?;
    let (shot, renderer) = (arguments.shot.shot_of(&scene)?, arguments.gpu.renderer_options());
    arguments.gpu.with_options(|device| {
        let recipe = Recipe { scene: &arguments.scene, device, bake_size: renderer.bake_size };
        display.view(Request {
            scene,
            scene_name: arguments.scene.scene.clone(),
            load_options: arguments.scene.load_options(),
            shot,
            settings: arguments.look.settings(arguments.mode),
            split: arguments.split,
            size: arguments.size,
            scale: arguments.scale,
            device: device.clone(),
            renderer,
            report: &|report| tell(report, &recipe),
        })
    })
}

fn tell(report: Report, recipe: &Recipe) -> Result<()> {
    match report {
        Report::Opened(device) => options::announce_device(device),
        Report::Reloaded { warnings } => {
            warnings.iter().for_each(messages::warn);
            messages::note(format_args!("reloaded {}", recipe.scene.scene));
        }
        Report::Saved(photo) => {
            messages::wrote(&photo.file);
            print(recipe.command_for(photo)?)?;
        }
        Report::Failed(error) => messages::error(error),
    }
    Ok(())
}

fn window_size(text: &str) -> Result<[u32; 2]> {
    let size = options::size(text)?;
    ensure!(
        size.iter().all(|&side| side <= LONGEST_SIDE),
        "a window's side may be at most {LONGEST_SIDE}"
    );
    Ok(size)
}
