//! Measures rooms on the stand, and prints the tables of `docs/figures.md`.
//!
//!     cargo run --release --example room_quality
//!
//! Each figure is a mean over eight views from 15 m, against `traced` and at 21:00 unless it says
//! otherwise. `traced_quality` measures `traced` itself.

mod stand;

use std::path::PathBuf;
use std::time::Instant;

use anyhow::{Context, Result};
use clap::{Parser, ValueEnum};
use lamplight::glam::{DVec3, Vec3};
use lamplight::{
    Aov, Capture, Device, DeviceOptions, Mode, Renderer, RendererOptions, Scene, Settings, Shot,
    flip,
};

/// Degrees to the side and above.
const VIEWS: [(f64, f64); 8] =
    [(0., 0.), (15., 0.), (30., 0.), (45., 0.), (60., 0.), (75., 0.), (0., 30.), (0., -30.)];
const BASELINES: [Mode; 3] = [Mode::Dual, Mode::Single, Mode::Classic];
/// The side at which `dual`'s pictures take at least as much memory as `parallax`'s bake.
const LARGE_BASELINE: u32 = 512;
/// The sun's azimuth and elevation, where it is to shine in.
const SUN: [f32; 2] = [25.0, 35.0];

#[derive(Parser)]
struct Arguments {
    /// Scenes that show a room on the stand; by default every built-in room.
    scenes: Vec<String>,
    #[arg(long, default_value_t = 64)]
    samples: u32,
    /// The room's width in pixels, seen head-on. Depth, luminance and sun are measured at the last.
    #[arg(long, value_delimiter = ',', default_value = "64,256")]
    widths: Vec<u32>,
    /// Measures to leave out.
    #[arg(long, value_delimiter = ',')]
    skip: Vec<Measure>,
    /// A folder for the pictures of `parallax` and `traced`, and the FLIP between them.
    #[arg(long)]
    pictures: Option<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Measure {
    Baselines,
    Sun,
    Luminance,
}

/// Figures with their headings.
type Row = Vec<(String, f64)>;
type View = (Shot, [u32; 2]);

fn main() -> Result<()> {
    let arguments = Arguments::parse();
    let device = Device::open(&DeviceOptions::default())?;
    println!("{}, {}\n", device.info().name, device.backend().name());
    let mut rows = Vec::new();
    for name in &stand::scenes(&arguments.scenes)? {
        let row = measure(&device, name, &arguments)?;
        if rows.is_empty() {
            let headings: Vec<&str> = row.iter().map(|(heading, _)| heading.as_str()).collect();
            println!("| room | {} |\n|{}", headings.join(" | "), "---|".repeat(row.len() + 1));
        }
        print_row(name, &row);
        rows.push(row);
    }
    print_row("mean", &means(&rows));
    Ok(())
}

fn measure(device: &Device, name: &str, arguments: &Arguments) -> Result<Row> {
    let scene = Scene::load(name, None)?;
    let size = Vec3::from(scene.room_sizes().next().context("the scene has no room")?).as_dvec3();
    let mut options = RendererOptions::default();
    options.cache = None;
    let mut renderer = Renderer::new(device, &scene, options.clone())?;
    let (start, before) = (Instant::now(), device.allocated_bytes());
    renderer.bake()?;
    let mut row = vec![
        ("bake s".to_owned(), start.elapsed().as_secs_f64()),
        ("MiB".to_owned(), (device.allocated_bytes() - before) as f64 / f64::from(1 << 20)),
    ];
    options.baseline_size = Some(LARGE_BASELINE);
    let large = Renderer::new(device, &scene, options)?;
    let mut stand = Stand { renderer, large, name, size, arguments };
    let views = VIEWS.iter().map(|&angles| stand.measure_view(angles));
    row.extend(means(&views.collect::<Result<Vec<_>>>()?));
    Ok(row)
}

struct Stand<'a> {
    renderer: Renderer,
    /// Its baselines have the side `LARGE_BASELINE`.
    large: Renderer,
    name: &'a str,
    size: DVec3,
    arguments: &'a Arguments,
}

impl Stand<'_> {
    fn wants(&self, measure: Measure) -> bool {
        !self.arguments.skip.contains(&measure)
    }

    fn draw(&mut self, (shot, picture): &View, mode: Mode, samples: u32) -> Result<Capture> {
        self.renderer.still(shot, &Settings::default().with_mode(mode), *picture, samples)
    }

    fn measure_view(&mut self, angles: (f64, f64)) -> Result<Row> {
        let (mut row, samples) = (Row::new(), self.arguments.samples);
        let last = *self.arguments.widths.last().context("no width is given")?;
        let at_night = self.arguments.widths.iter().map(|&pixels| (pixels, false));
        for (pixels, is_sunny) in at_night.chain(self.wants(Measure::Sun).then_some((last, true))) {
            let mut view = view_of(self.size, angles, pixels.into());
            if is_sunny {
                (view.0.hour, view.0.sun) = (12.0, Some(SUN));
            }
            let case = if is_sunny { "sun".to_owned() } else { format!("{pixels} px") };
            let traced = self.draw(&view, Mode::Traced, samples)?;
            let parallax = self.draw(&view, Mode::Parallax, samples)?;
            self.save(&format!("{case}-{}-{}", angles.0, angles.1), &parallax, &traced)?;
            row.push((format!("{case}: parallax"), window_flip(&parallax, &traced)?));
            if !is_sunny && self.wants(Measure::Baselines) {
                let dual = Settings::default().with_mode(Mode::Dual);
                let large = self.large.still(&view.0, &dual, view.1, samples)?;
                row.push((format!("dual at {LARGE_BASELINE}"), window_flip(&large, &traced)?));
                for mode in BASELINES {
                    let error = window_flip(&self.draw(&view, mode, samples)?, &traced)?;
                    row.push((mode.name().to_owned(), error));
                }
            }
            if pixels != last {
                continue;
            }
            if !is_sunny {
                row.push(("within 5 cm".into(), within_5_cm(&parallax, &traced, Aov::Mask)?));
                row.push(("of furniture".into(), within_5_cm(&parallax, &traced, Aov::Furniture)?));
            }
            if self.wants(Measure::Luminance) {
                let flat = self.draw(&view, Mode::Flat, 1)?;
                for (heading, far) in [("luminance error: parallax", parallax), ("flat", flat)] {
                    let ratio = window_luminance(&far)? / window_luminance(&traced)?;
                    row.push((heading.to_owned(), (ratio - 1.0).abs()));
                }
            }
        }
        Ok(row)
    }

    fn save(&self, case: &str, parallax: &Capture, traced: &Capture) -> Result<()> {
        let Some(folder) = &self.arguments.pictures else { return Ok(()) };
        let path = |what: &str| stand::picture_path(folder, self.name, &format!("{case}-{what}"));
        parallax.save(path("parallax")?)?;
        traced.save(path("traced")?)?;
        Ok(flip(traced.display(), parallax.display())?.heat_map().save(path("flip")?)?)
    }
}

/// With the room `pixels` wide when seen head-on, and a picture that just holds it.
fn view_of(size: DVec3, (side, above): (f64, f64), pixels: f64) -> View {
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

/// Summed over the pixels that look through glass, with Rec. 709's weights.
fn window_luminance(capture: &Capture) -> Result<f64> {
    let mask = capture.aov(Aov::Mask)?.to_luma8();
    let through_glass = capture.radiance().pixels().zip(mask.iter()).filter(|(_, flag)| **flag > 0);
    let sum: DVec3 = through_glass.map(|(pixel, _)| Vec3::from(pixel.0).as_dvec3()).sum();
    Ok(sum.dot(DVec3::new(0.2126, 0.7152, 0.0722)))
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
fn means(rows: &[Row]) -> Row {
    let mean = |column: usize| {
        let values: Vec<f64> =
            rows.iter().map(|row| row[column].1).filter(|value| !value.is_nan()).collect();
        (rows[0][column].0.clone(), values.iter().sum::<f64>() / values.len() as f64)
    };
    (0..rows[0].len()).map(mean).collect()
}

fn print_row(name: &str, row: &Row) {
    let cells: Vec<String> = row.iter().map(|(_, value)| format!("{value:.4}")).collect();
    println!("| {name} | {} |", cells.join(" | "));
}
