//! Loads a scene, renders its first shot and saves the picture.
//!
//!     cargo run --release --example still -- room:living living.png

use anyhow::{Context, Result};
use lamplight::{Device, DeviceOptions, Renderer, RendererOptions, Scene, Settings};

fn main() -> Result<()> {
    let mut arguments = std::env::args().skip(1);
    let (source, output) =
        arguments.next().zip(arguments.next()).context("usage: still SCENE PICTURE.png")?;

    let scene = Scene::load(&source, None)?;
    scene.warnings().iter().for_each(|warning| eprintln!("warning: {warning}"));
    let device = Device::open(&DeviceOptions::default())?;
    let mut renderer = Renderer::new(&device, &scene, RendererOptions::default())?;
    let picture = renderer.still(&scene.shots()[0], &Settings::default(), [1280, 720], 4)?;
    picture.save(output)
}
