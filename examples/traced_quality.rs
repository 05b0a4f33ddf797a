//! Measures `traced` against the path tracer, and prints a table of window FLIP.
//!
//!     cargo run --release --example traced_quality
//!
//! Each room is seen head-on on the stand: at noon, at night, and with a low sun shining in.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::Parser;
use lamplight::{
    Aov, Device, DeviceOptions, Mode, Renderer, RendererOptions, Scene, Settings, Shot, flip,
};

const TARGET: f64 = 0.10;
/// A heading, the hour, and the sun's azimuth and elevation.
const CASES: [(&str, f32, Option<[f32; 2]>); 3] =
    [("noon", 12.0, None), ("night", 21.0, None), ("sun", 12.0, Some([25.0, 30.0]))];

#[derive(Parser)]
struct Arguments {
    /// Scenes that show a room on the stand; by default every built-in room.
    scenes: Vec<String>,
    /// Pixels across.
    #[arg(long, default_value_t = 384)]
    width: u32,
    #[arg(long, default_value_t = 64)]
    samples: u32,
    #[arg(long, default_value_t = 1024)]
    reference_samples: u32,
    /// Gloss grows from this many pixels per metre to twice as many. Lower it to see in a small
    /// picture what a large one shows.
    #[arg(long, default_value_t = Settings::default().traced_above)]
    traced_above: f32,
    /// A folder for both pictures, and the FLIP between them.
    #[arg(long)]
    pictures: Option<PathBuf>,
}

fn main() -> Result<()> {
    let arguments = Arguments::parse();
    let scenes =
        if arguments.scenes.is_empty() { built_in_rooms()? } else { arguments.scenes.clone() };
    let device = Device::open(&DeviceOptions::default())?;
    println!("{}, {}\n", device.info().name, device.backend().name());
    println!("| room | {} |\n|---|---|---|---|", CASES.map(|case| case.0).join(" | "));
    let (mut sums, mut worst) = ([0.0; 3], [0.0_f64; 3]);
    for name in &scenes {
        let errors = measure(&device, name, &arguments)?;
        print_row(name, errors);
        for (case, error) in errors.into_iter().enumerate() {
            (sums[case], worst[case]) = (sums[case] + error, worst[case].max(error));
        }
    }
    print_row("mean", sums.map(|sum| sum / scenes.len() as f64));
    print_row("worst", worst);
    ensure!(worst.iter().all(|&error| error <= TARGET), "a room is over the target of {TARGET}");
    Ok(())
}

fn built_in_rooms() -> Result<Vec<String>> {
    let file: toml::Table = include_str!("../assets/rooms.toml").parse()?;
    let rooms = file["room"].as_array().context("no rooms are listed")?;
    Ok(rooms.iter().filter_map(|room| Some(format!("room:{}", room["name"].as_str()?))).collect())
}

fn measure(device: &Device, name: &str, arguments: &Arguments) -> Result<[f64; 3]> {
    let scene = Scene::load(name, None)?;
    let mut renderer = Renderer::new(device, &scene, RendererOptions::default())?;
    let size = [arguments.width, arguments.width * 3 / 4];
    let mut settings = Settings::default();
    settings.traced_above = arguments.traced_above;
    let mut draw =
        |shot: &Shot, mode, samples| renderer.still(shot, &settings.with_mode(mode), size, samples);
    let mut errors = [0.0; 3];
    for (error, (case, hour, sun)) in errors.iter_mut().zip(CASES) {
        let mut shot = scene.shots()[0].clone();
        (shot.hour, shot.sun) = (hour, sun);
        let reference = draw(&shot, Mode::Reference, arguments.reference_samples)?;
        let traced = draw(&shot, Mode::Traced, arguments.samples)?;
        let map = flip(reference.display(), traced.display())?;
        let mask = reference.aov(Aov::Mask)?.to_luma8();
        *error = map.mean_where(&mask)?.context("no window is in view")?;
        if let Some(folder) = &arguments.pictures {
            std::fs::create_dir_all(folder)?;
            let room = name.rsplit([':', '/', '\\']).next().unwrap_or_default();
            let path = |what: &str| folder.join(format!("{room}-{case}-{what}.png"));
            reference.save(path("reference"))?;
            traced.save(path("traced"))?;
            map.heat_map().save(path("flip"))?;
        }
    }
    Ok(errors)
}

fn print_row(name: &str, errors: [f64; 3]) {
    println!("| {name} | {} |", errors.map(|error| format!("{error:.4}")).join(" | "));
}
