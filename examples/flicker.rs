//! Measures how much distant windows flicker along `drive`, and prints a table.
//!
//!     cargo run --release --example flicker
//!
//! Flicker is how far a pixel lies from the mean of its neighbours in time, which is nothing for a
//! steady change. A window that moves has some of that however well it is drawn, so the same frames
//! are also drawn with many samples. Distant windows are those that the flat tier has a share in.

use anyhow::{Context, Result};
use clap::Parser;
use lamplight::image::{DynamicImage, GrayImage};
use lamplight::{Aov, Device, DeviceOptions, Renderer, RendererOptions, Scene, Settings, Shot};

/// 60 a second.
const PATH_FRAMES: u32 = 601;
/// Frames that only let TAA settle.
const WARM_UP: usize = 16;

#[derive(Parser)]
struct Arguments {
    #[arg(long, default_value_t = 1920)]
    width: u32,
    /// Measured at each of three places along the path.
    #[arg(long, default_value_t = 12)]
    frames: usize,
}

struct Frame {
    levels: GrayImage,
    is_distant: Vec<bool>,
}

fn main() -> Result<()> {
    let Arguments { width, frames } = Arguments::parse();
    let device = Device::open(&DeviceOptions::default())?;
    let scene = Scene::load("city", None)?;
    let mut renderer = Renderer::new(&device, &scene, RendererOptions::default())?;
    let shots: Vec<Shot> = scene.path("drive")?.frames(PATH_FRAMES).collect();
    println!("{}, {}\n", device.info().name, device.backend().name());
    println!("| From frame | 1 sample, levels of 255 | 16 samples |\n|---|---|---|");
    for start in [100, 280, 460] {
        let stretch =
            shots.get(start - WARM_UP..start + frames).context("the path is too short")?;
        let [usual, smooth] = [1, 16].map(|samples| {
            draw(&mut renderer, stretch, [width, width * 9 / 16], samples).map(|all| flicker(&all))
        });
        println!("| {start} | {:.2} | {:.2} |", usual?, smooth?);
    }
    Ok(())
}

fn draw(
    renderer: &mut Renderer,
    shots: &[Shot],
    size: [u32; 2],
    samples: u32,
) -> Result<Vec<Frame>> {
    let (mut view, mut frames) = (renderer.view(size)?, Vec::new());
    for (index, shot) in shots.iter().enumerate() {
        renderer.frame(&mut view, shot, &Settings::default(), samples)?;
        if index >= WARM_UP {
            let capture = renderer.capture(&mut view)?;
            let tiers = capture.aov(Aov::Tier)?.into_rgb8();
            frames.push(Frame {
                levels: DynamicImage::from(capture.display().clone()).into_luma8(),
                is_distant: tiers.pixels().map(|weights| weights[2] > 0).collect(),
            });
        }
    }
    Ok(frames)
}

/// The root of the mean square.
fn flicker(frames: &[Frame]) -> f64 {
    let (mut squares, mut count) = (0.0, 0_u32);
    for three in frames.windows(3) {
        for (pixel, _) in three[1].is_distant.iter().enumerate().filter(|(_, flag)| **flag) {
            let level = |frame: usize| f64::from(three[frame].levels.as_raw()[pixel]);
            squares += (level(1) - (level(0) + level(2)) / 2.0).powi(2);
            count += 1;
        }
    }
    (squares / f64::from(count)).sqrt()
}
