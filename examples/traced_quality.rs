//! Measures `traced` against the path tracer, and prints a table of window FLIP.
//!
//!     cargo run --release --example traced_quality
//!
//! Each room is seen head-on on the stand: at noon, at night, and with a low sun shining in. Gloss
//! fades out of small pictures, so each case is also drawn with the gloss that it has at 1080 lines.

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

/// For each case, as the picture is and with the gloss of a large one.
type Row = [f64; 2 * CASES.len()];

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
    let headings = CASES.map(|(case, ..)| format!("{case} | with gloss")).join(" | ");
    println!("| room | {headings} |\n|---|{}", "---|---|".repeat(CASES.len()));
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
    let as_it_is = Settings::default().with_mode(Mode::Traced);
    let mut as_if_large = as_it_is.clone();
    as_if_large.traced_above *= size[1] as f32 / 1080.0;
    let mut errors = Row::default();
    for (errors, (case, hour, sun)) in errors.chunks_mut(2).zip(CASES) {
        let mut shot = scene.shots()[0].clone();
        (shot.hour, shot.sun) = (hour, sun);
        let by_paths = as_it_is.with_mode(Mode::Reference);
        let reference = renderer.still(&shot, &by_paths, size, arguments.reference_samples)?;
        let mask = reference.aov(Aov::Mask)?.to_luma8();
        let variants = [("traced", &as_it_is), ("glossy", &as_if_large)];
        for (error, (variant, settings)) in errors.iter_mut().zip(variants) {
            let traced = renderer.still(&shot, settings, size, arguments.samples)?;
            let map = flip(reference.display(), traced.display())?;
            *error = map.mean_where(&mask)?.context("no window is in view")?;
            let Some(folder) = &arguments.pictures else { continue };
            let path = |what: &str| stand::picture_path(folder, name, &format!("{case}-{what}"));
            reference.save(path("reference")?)?;
            traced.save(path(variant)?)?;
            map.heat_map().save(path(&format!("{variant}-flip"))?)?;
        }
    }
    Ok(errors)
}

fn print_row(name: &str, errors: Row) {
    println!("| {name} | {} |", errors.map(|error| format!("{error:.4}")).join(" | "));
}
