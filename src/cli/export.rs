//! `lamplight export`.

use std::path::PathBuf;

use anyhow::Result;

use super::messages;
use super::options::{GpuOptions, SceneOptions, within};
use crate::export::scene;
use crate::outputs::{Command, Inputs, RunFolder};
use crate::{Renderer, Settings};

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    scene: SceneOptions,
    /// The folder for the glTF, the rooms' data, the shaders and index.html.
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
    /// Raise reflections at grazing angles: 0 is real glass, 1 the most.
    #[arg(long, value_name = "SHARE", value_parser = within(0.0, 1.0), default_value_t = Settings::default().grazing_boost)]
    grazing_boost: f32,
    /// Raise daylight behind small windows: 0 is physical, 1 as if the whole front were glass.
    #[arg(long, value_name = "POWER", value_parser = within(0.0, 2.0), default_value_t = Settings::default().daylight_lift)]
    daylight_lift: f32,
    #[command(flatten)]
    gpu: GpuOptions,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let &Arguments { grazing_boost, daylight_lift, ref output, .. } = arguments;
    let load = || {
        let scene = arguments.scene.load()?;
        scene::check_size(&scene)?;
        let inputs = Inputs::new(scene.files());
        Ok((RunFolder::claim(output, Command::Export, scene::file_names(), &inputs)?, scene))
    };
    arguments.gpu.with_device_after(load, |device, (folder, scene)| {
        let mut renderer = Renderer::new(device, &scene, arguments.gpu.renderer_options())?;
        let settings = Settings { grazing_boost, daylight_lift, ..Settings::default() };
        scene::write(&scene, &mut renderer, &settings, &folder.staging())?;
        folder.finish()?;
        messages::wrote(&output.join(scene::PAGE));
        messages::note(
            "to see it, run `python3 -m http.server` in that folder and open http://localhost:8000",
        );
        Ok(())
    })
}
