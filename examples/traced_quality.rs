//! Measures `traced` against the path tracer, and prints a table of window FLIP.
//!
//!     cargo run --release --example traced_quality
//!
//! Each room is seen head-on on the stand: at noon, at night, and with a low sun shining in.

mod stand;

use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::Parser;
use lamplight::{
    Aov, Device, DeviceOptions, Mode, Renderer, RendererOptions, Scene, Settings, flip,
};

/// A heading, the hour, and the sun's azimuth and elevation.
const CASES: [(&str, f32, Option<[f32; 2]>); 3] =
    [("noon", 12.0, None), ("night", 21.0, None), ("sun", 12.0, Some([25.0, 30.0]))];

type Row = [f64; CASES.len()];

#[derive(Parser)]
struct Arguments {
    /// Scenes that show a room on the stand; by default every built-in room.
    scenes: Vec<String>,
    /// Pixels across.
    #[arg(long, default_value_t = 384)]
    width: u32,
    #[arg(long, default_value_t = 32)]
    samples: u32,
    #[arg(long, default_value_t = 512)]
    reference_samples: u32,
    /// A folder for the pictures and their FLIP.
    #[arg(long)]
    pictures: Option<PathBuf>,
}

fn main() -> Result<()> {
    let arguments = Arguments::parse();
    let scenes = stand::scenes(&arguments.scenes)?;
    let device = Device::open(&DeviceOptions::default())?;
    println!("{}, {}\n", device.info().name, device.backend().name());
    let headings = CASES.map(|(case, ..)| case).join(" | ");
    println!("| room | {headings} |\n|---|{}", "---|".repeat(CASES.len()));
    let (mut sums, mut worst) = (Row::default(), Row::default());
    for name in &scenes {
        let errors = measure(&device, name, &arguments)?;
        print_row(name, errors);
        for (case, error) in errors.into_iter().enumerate() {
            (sums[case], worst[case]) = (sums[case] + error, worst[case].max(error));
        }
    }
    print_row("mean", sums.map(|sum| sum / scenes.len() as f64));
    print_row("worst", worst);
    Ok(())
}

fn measure(device: &Device, name: &str, arguments: &Arguments) -> Result<Row> {
    let scene = Scene::load(name, None)?;
    let mut renderer = Renderer::new(device, &scene, RendererOptions::default())?;
    let size = [arguments.width, arguments.width * 3 / 4];
    let mut errors = Row::default();
    for (error, (case, hour, sun)) in errors.iter_mut().zip(CASES) {
        let mut shot = scene.shots()[0].clone();
        (shot.hour, shot.sun) = (hour, sun);
        let mut draw = |mode, samples| {
            renderer.still(&shot, &Settings::default().with_mode(mode), size, samples)
        };
        let reference = draw(Mode::Reference, arguments.reference_samples)?;
        let traced = draw(Mode::Traced, arguments.samples)?;
        let map = flip(reference.display(), traced.display())?;
        *error = map
            .mean_where(&reference.aov(Aov::Mask)?.to_luma8())?
            .context("no window is in view")?;
        let Some(folder) = &arguments.pictures else { continue };
        let path = |what: &str| stand::picture_path(folder, name, &format!("{case}-{what}"));
        reference.save(path("reference")?)?;
        traced.save(path("traced")?)?;
        map.heat_map().save(path("flip")?)?;
    }
    Ok(errors)
}

fn print_row(name: &str, errors: Row) {
    println!("| {name} | {} |", errors.map(|error| format!("{error:.4}")).join(" | "));
}
