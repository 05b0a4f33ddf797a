//! Measures rooms on the stand, and prints the table of `docs/figures.md`.
//!
//!     cargo run --release --example room_quality -- room:living room:office
//!
//! Each room is seen from 15 m in eight directions, at 21:00, and then head-on against the path tracer.

use anyhow::{Context, Result};
use clap::Parser;
use lamplight::glam::DVec3;
use lamplight::{
    Aov, Capture, Device, DeviceOptions, Mode, Renderer, RendererOptions, Scene, Settings, Shot,
    flip,
};

/// Degrees to the side and above.
const VIEWS: [(f64, f64); 8] =
    [(0., 0.), (15., 0.), (30., 0.), (45., 0.), (60., 0.), (75., 0.), (0., 30.), (0., -30.)];
const FAR_MODES: [Mode; 4] = [Mode::Parallax, Mode::Dual, Mode::Single, Mode::Classic];

#[derive(Parser)]
struct Arguments {
    /// Scenes that show a room on the stand.
    #[arg(required = true)]
    scenes: Vec<String>,
    #[arg(long, default_value_t = 64)]
    samples: u32,
    /// 0 leaves the path tracer out.
    #[arg(long, default_value_t = 1024)]
    reference_samples: u32,
}

fn main() -> Result<()> {
    let arguments = Arguments::parse();
    let device = Device::open(&DeviceOptions::default())?;
    println!("{}, {}", device.info().name, device.backend().name());
    println!(
        "| room | within 5 cm | of furniture | 64 px: parallax | dual | single | classic | 256 px: parallax | dual | single | classic | traced, noon | night |"
    );
    let mut rows = Vec::new();
    for name in &arguments.scenes {
        rows.push(measure(&device, name, &arguments)?);
        print_row(name, &rows[rows.len() - 1]);
    }
    print_row("mean", &means(&rows));
    Ok(())
}

fn measure(device: &Device, name: &str, arguments: &Arguments) -> Result<Vec<f64>> {
    let scene = Scene::load(name, None)?;
    let size =
        DVec3::from(scene.room_sizes().next().context("the scene has no room")?.map(f64::from));
    let mut renderer = Renderer::new(device, &scene, RendererOptions::default())?;
    let mut draw = |(shot, picture): &(Shot, [u32; 2]), mode, samples| {
        renderer.still(shot, &Settings::default().with_mode(mode), *picture, samples)
    };
    let mut views = Vec::new();
    for angles in VIEWS {
        let view = view_of(size, angles, 256.0);
        let (far, traced) = (draw(&view, Mode::Parallax, 1)?, draw(&view, Mode::Traced, 1)?);
        let mut row = vec![
            within_5_cm(&far, &traced, Aov::Mask)?,
            within_5_cm(&far, &traced, Aov::Furniture)?,
        ];
        for view in [view_of(size, angles, 64.0), view] {
            let traced = draw(&view, Mode::Traced, arguments.samples)?;
            for mode in FAR_MODES {
                row.push(window_flip(&draw(&view, mode, arguments.samples)?, &traced)?);
            }
        }
        views.push(row);
    }
    let mut row = means(&views);
    for hour in [12.0, 21.0].into_iter().filter(|_| arguments.reference_samples > 0) {
        let mut view = (scene.shots()[0].clone(), [384, 256]);
        view.0.hour = hour;
        let reference = draw(&view, Mode::Reference, arguments.reference_samples)?;
        row.push(window_flip(&draw(&view, Mode::Traced, arguments.samples)?, &reference)?);
    }
    Ok(row)
}

/// With the room `pixels` wide when seen head-on, and a picture that just holds it.
fn view_of(size: DVec3, (side, above): (f64, f64), pixels: f64) -> (Shot, [u32; 2]) {
    let (target, side, above) = (DVec3::Y * size.y / 2.0, side.to_radians(), above.to_radians());
    let eye =
        target + 15.0 * DVec3::new(side.sin() * above.cos(), above.sin(), side.cos() * above.cos());
    let picture = [pixels * (side.cos() + 0.2), pixels * size.y / size.x * 1.3].map(f64::ceil);
    let mut shot = Shot::new("view", eye, target);
    shot.fov = 2.0 * (picture[1] / pixels * size.x / 30.0).atan().to_degrees() as f32;
    (shot, picture.map(|side| side as u32))
}

fn window_flip(capture: &Capture, against: &Capture) -> Result<f64> {
    let mask = against.aov(Aov::Mask)?.to_luma8();
    flip(against.display(), capture.display())?.mean_where(&mask)?.context("no window is in view")
}

/// Not a number where `among` is black throughout.
fn within_5_cm(far: &Capture, traced: &Capture, among: Aov) -> Result<f64> {
    let (far, exact, among) = (
        far.aov(Aov::Depth)?.to_rgb32f(),
        traced.aov(Aov::Depth)?.to_rgb32f(),
        traced.aov(among)?.to_luma8(),
    );
    let counted = far.pixels().zip(exact.pixels()).zip(among.iter()).filter(|(_, flag)| **flag > 0);
    let errors: Vec<f32> = counted.map(|((far, exact), _)| (far[0] - exact[0]).abs()).collect();
    Ok(errors.iter().filter(|&&error| error <= 0.05).count() as f64 / errors.len() as f64)
}

/// Of each column, over the rows that have a number there.
fn means(rows: &[Vec<f64>]) -> Vec<f64> {
    let mean = |column: usize| {
        let values: Vec<f64> =
            rows.iter().map(|row| row[column]).filter(|value| !value.is_nan()).collect();
        values.iter().sum::<f64>() / values.len() as f64
    };
    (0..rows[0].len()).map(mean).collect()
}

fn print_row(name: &str, row: &[f64]) {
    let cells: Vec<String> = row.iter().map(|value| format!("{value:.3}")).collect();
    println!("| {name} | {} |", cells.join(" | "));
}
