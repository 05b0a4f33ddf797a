//! A frame of the built-in street in each mode, by the GPU's own clock.

use std::time::Duration;

use anyhow::Result;
use criterion::{BenchmarkId, Criterion, SamplingMode};
use lamplight::{Device, DeviceOptions, Mode, Renderer, RendererOptions, Scene, Settings};

const MODES: [Mode; 4] = [Mode::Hybrid, Mode::Traced, Mode::Parallax, Mode::Flat];
const STEP_SECONDS: f64 = 1.0 / 60.0;

fn main() -> Result<()> {
    let mut criterion = Criterion::default().sample_size(20).configure_from_args();
    let scene = Scene::load("street", None)?;
    let device = Device::open(&DeviceOptions::default())?;
    let mut renderer = Renderer::new(&device, &scene, RendererOptions::default())?;
    // A software driver would take seconds over each full-size frame.
    let size @ [width, height] = if device.info().software { [320, 180] } else { [1920, 1080] };
    let mut view = renderer.view(size)?;

    // Criterion compares a run with the last of the same name, which must be like for like.
    let (name, backend) = (&device.info().name, device.backend().name());
    let mut group = criterion.benchmark_group(format!("frame {width}x{height} {backend} {name}"));
    group.sampling_mode(SamplingMode::Flat);
    for shot in scene.shots() {
        for mode in MODES {
            let (mut shot, settings) = (shot.clone(), Settings::default().with_mode(mode));
            view.drop_history();
            group.bench_function(BenchmarkId::new(&shot.name, mode.name()), |bencher| {
                let mut frame = |_| {
                    shot.seconds += STEP_SECONDS;
                    let times = renderer.frame(&mut view, &shot, &settings, 1);
                    Duration::from_secs_f64(times.expect("the frame is drawn").gpu_ms() / 1e3)
                };
                bencher.iter_custom(|frames| (0..frames).map(&mut frame).sum());
            });
        }
    }
    group.finish();
    criterion.final_summary();
    Ok(())
}
