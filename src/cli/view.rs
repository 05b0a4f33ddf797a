//! `lamplight view`.

use anyhow::{Result, ensure};
use clap::Args;

use super::further;
use super::messages::{self, print};
use super::options::{self, GpuOptions, LookOptions, SceneOptions, ShotOptions};
use super::recipe::Recipe;
use crate::viewer::{Display, Report, Request, SCALES, Sighting};
use crate::{Mode, Settings};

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
    /// Split the window, with these further options of the look, or --mode, on the right.
    #[arg(long, value_name = "OPTIONS", allow_hyphen_values = true)]
    b: Option<String>,
    /// Show each frame as soon as it is ready.
    #[arg(long)]
    no_vsync: bool,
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
    let right = arguments.b.as_deref().map(|text| right_side(arguments, text)).transpose()?;
    let display = Display::connect()?;
    let scene = arguments.scene.load()?;
    let (shot, renderer) = (arguments.shot.shot_of(&scene)?, arguments.gpu.renderer_options());
    arguments.gpu.with_options(|device| {
        let recipe = Recipe { scene: &arguments.scene, device, renderer: &renderer };
        display.view(Request {
            scene,
            scene_name: arguments.scene.scene.clone(),
            load_options: arguments.scene.load_options(),
            shot,
            settings: arguments.look.settings(arguments.mode),
            split: right.as_ref().map(|settings| settings.mode).or(arguments.split),
            right_settings: right,
            has_vsync: !arguments.no_vsync,
            size: arguments.size,
            scale: arguments.scale,
            device: device.clone(),
            renderer: renderer.clone(),
            report: &|report| tell(report, &recipe),
        })
    })
}

fn right_side(arguments: &Arguments, text: &str) -> Result<Settings> {
    let look = LookOptions::augment_args(clap::Command::new(""));
    let (words, matches) = further::words_of_b(text, look.get_arguments().cloned().collect())?;
    let mode = matches.get_one("mode").copied().or(arguments.split).unwrap_or(arguments.mode);
    Ok(further::parse::<Arguments>(&words)?.arguments.look.settings(mode))
}

fn tell(report: Report, recipe: &Recipe) -> Result<()> {
    match report {
        Report::Opened(device) => options::announce_device(device),
        Report::Reloaded { name, warnings } => {
            warnings.iter().for_each(messages::warn);
            messages::note(format_args!("reloaded {name}"));
        }
        Report::Saved(photo) => {
            messages::wrote(&photo.file);
            print(recipe.command_for(photo)?)?;
        }
        Report::Recorded(file) => messages::wrote(file),
        Report::Picked(Sighting { room, facts, snippet }) => {
            let facts = Vec::from_iter(facts.iter().map(|(name, fact)| format!("{name}: {fact}")));
            messages::note(format_args!("`{room}`. {}.", facts.join(". ")));
            snippet.iter().try_for_each(print)?;
        }
        Report::Shaders(count) => {
            messages::note(format_args!("shaders changed since the build: {count}"))
        }
        Report::Warning(text) => messages::warn(text),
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
