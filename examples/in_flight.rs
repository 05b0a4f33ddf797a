//! Checks the barriers on a real GPU: draws `drive` with frames in flight, and again with a full
//! barrier before every command and a wait after every submission. The bytes must be the same.
//!
//!     cargo run --release --example in_flight
//!
//! The validation layer cannot see accesses through buffer addresses, and a software driver runs
//! one pass at a time, so neither would show a missing barrier.
//!
//! Two views of one renderer take turns, so that they share every BLAS and TLAS. A driver's rays
//! may still differ in a few pixels from run to run. `--control` shows whether they do, and
//! `--compute` traces with Lamplight's own BVH, whose rays do not.

use anyhow::{Result, ensure};
use clap::Parser;
use lamplight::{
    Aov, Backend, Device, DeviceOptions, ParallaxStage, PendingCapture, Renderer, RendererOptions,
    Scene, Settings, Shot,
};
use rayon::prelude::*;

/// The frames that a view draws in one turn. In these the camera enters one new cell at most.
const TURN: usize = 20;

#[derive(Parser)]
struct Arguments {
    #[arg(long, default_value_t = 1280)]
    width: u32,
    #[arg(long, default_value_t = 1000)]
    frames: u32,
    /// In place of the path's own.
    #[arg(long)]
    hour: Option<f32>,
    /// Runs the parallax tier in a fragment shader, and gathers the lamps AOV.
    #[arg(long)]
    other_passes: bool,
    /// Traces rays in compute shaders.
    #[arg(long)]
    compute: bool,
    /// Gives both views full barriers, which shows whether the driver repeats itself at all.
    #[arg(long)]
    control: bool,
}

fn main() -> Result<()> {
    let (arguments, scene) = (Arguments::parse(), Scene::load("city", None)?);
    let (mut options, mut settings) = (DeviceOptions::default(), Settings::default());
    options.backend = arguments.compute.then_some(Backend::Compute);
    if arguments.other_passes {
        (settings.parallax_stage, settings.lamps_aov) = (ParallaxStage::Fragment, true);
    }
    let device = Device::open(&options)?;
    let mut renderer = Renderer::new(&device, &scene, RendererOptions::default())?;
    let size = [arguments.width, arguments.width * 9 / 16];
    let mut views = [(renderer.view(size)?, arguments.control), (renderer.view(size)?, true)];
    let mut shots: Vec<Shot> = scene.path("drive")?.frames(arguments.frames).collect();
    shots.iter_mut().for_each(|shot| shot.hour = arguments.hour.unwrap_or(shot.hour));

    let mut hashes = [Vec::new(), Vec::new()];
    for turn in shots.chunks(TURN) {
        for ((view, is_serialized), hashes) in views.iter_mut().zip(&mut hashes) {
            device.serialize_passes(*is_serialized);
            let mut captures = Vec::new();
            for shot in turn {
                renderer.submit(view, shot, &settings, 1)?;
                captures.push(renderer.start_capture(view)?);
            }
            let hashed = captures.into_par_iter().map(|capture| hash(capture, settings.lamps_aov));
            hashes.extend(hashed.collect::<Result<Vec<_>>>()?);
        }
    }
    let [overlapped, serialized] = hashes;
    let differing: Vec<_> =
        (0..shots.len()).filter(|&frame| overlapped[frame] != serialized[frame]).collect();
    ensure!(
        differing.is_empty(),
        "{} frames differ, from frame {} on",
        differing.len(),
        differing[0]
    );
    println!(
        "{}, {}: all {} frames have the same bytes",
        device.info().name,
        device.backend().name(),
        shots.len()
    );
    Ok(())
}

fn hash(capture: PendingCapture, has_lamps: bool) -> Result<blake3::Hash> {
    let (capture, mut hasher) = (capture.wait()?, blake3::Hasher::new());
    hasher.update(capture.display()).update(bytemuck::cast_slice(capture.radiance()));
    for &aov in Aov::ALL.iter().filter(|&&aov| aov != Aov::Lamps || has_lamps) {
        hasher.update(capture.aov(aov)?.as_bytes());
    }
    Ok(hasher.finalize())
}
