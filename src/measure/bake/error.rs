//! How far `parallax` is from `traced`, for a room on the stand.

use anyhow::{Context, Result};
use glam::DVec3;
use image::RgbImage;

use crate::measure::flip::flip;
use crate::measure::statistics::mean;
use crate::measure::windows::mask_of;
use crate::render::Renderer;
use crate::render::capture::{Aov, Capture};
use crate::render::{Mode, Settings};
use crate::scene::shot::Shot;

/// Degrees to the side and above.
const VIEWS: [[f64; 2]; 8] =
    [[0., 0.], [15., 0.], [30., 0.], [45., 0.], [60., 0.], [75., 0.], [0., 30.], [0., -30.]];
const PORTRAIT_VIEW: [f64; 2] = [12.0, 3.0];
const METRES_AWAY: f64 = 15.0;
/// Pixels along the front's longer side. A room of 4 m is drawn by parallax alone up to this size.
const MEASURED_PIXELS: f64 = 128.0;
const PORTRAIT_PIXELS: f64 = 256.0;
const SAMPLES: u32 = 4;
const CLOSE_METRES: f32 = 0.05;

/// Means over the views.
pub struct Error {
    pub within_5_cm: f64,
    pub furniture_within_5_cm: Option<f64>,
    pub flip: f64,
}

pub fn measure(renderer: &mut Renderer, size: DVec3) -> Result<Error> {
    let (mut windows, mut furniture, mut flips) = (Vec::new(), Vec::new(), Vec::new());
    for angles in VIEWS {
        let [parallax, traced] = draw_both(renderer, size, angles, MEASURED_PIXELS)?;
        windows.extend(share_close(&parallax, &traced, Aov::Mask)?);
        furniture.extend(share_close(&parallax, &traced, Aov::Furniture)?);
        flips.extend(flip(traced.display(), parallax.display())?.mean_where(&mask_of(&traced)?)?);
    }
    let (within_5_cm, flip) =
        mean(windows).zip(mean(flips)).context("its front is too thin to see")?;
    Ok(Error { within_5_cm, furniture_within_5_cm: mean(furniture), flip })
}

/// `parallax` first, then `traced` and the FLIP between them, each with its file's stem.
pub fn portraits(renderer: &mut Renderer, size: DVec3) -> Result<Vec<(String, RgbImage)>> {
    let [parallax, traced] = draw_both(renderer, size, PORTRAIT_VIEW, PORTRAIT_PIXELS)?;
    Ok(vec![
        ("parallax".into(), parallax.display().clone()),
        ("traced".into(), traced.display().clone()),
        ("flip".into(), flip(traced.display(), parallax.display())?.heat_map()),
    ])
}

/// In a picture that just holds the front.
fn draw_both(
    renderer: &mut Renderer,
    size: DVec3,
    angles: [f64; 2],
    pixels: f64,
) -> Result<[Capture; 2]> {
    let [side, above] = angles.map(f64::to_radians);
    let longer = size.x.max(size.y);
    // A hall is seen from further off, to keep its near corner in the picture.
    let distance = METRES_AWAY.max(2.5 * longer);
    let target = DVec3::Y * size.y / 2.0;
    let away = DVec3::new(side.sin() * above.cos(), above.sin(), side.cos() * above.cos());
    let nearest = distance - 0.5 * (size.x * side.sin().abs() + size.y * above.sin().abs());
    let pixels_per_metre = pixels / longer;
    let picture = [size.x * side.cos(), size.y * above.cos()]
        .map(|metres| (metres * pixels_per_metre * distance / nearest).ceil() + 4.0);
    let mut shot = Shot::new("bake", target + distance * away, target);
    shot.fov = 2.0 * (0.5 * picture[1] / pixels_per_metre / distance).atan().to_degrees() as f32;
    let mut draw = |mode| {
        let settings = Settings::default().with_mode(mode);
        renderer.still(&shot, &settings, picture.map(|side| side as u32), SAMPLES)
    };
    Ok([draw(Mode::Parallax)?, draw(Mode::Traced)?])
}

/// Among the pixels where that AOV of `traced` is white; `None` if there are none.
fn share_close(parallax: &Capture, traced: &Capture, among: Aov) -> Result<Option<f64>> {
    let found = parallax.aov(Aov::Depth)?.into_rgb32f();
    let (exact, among) = (traced.aov(Aov::Depth)?.into_rgb32f(), traced.aov(among)?.into_luma8());
    let counted =
        found.pixels().zip(exact.pixels()).zip(among.iter()).filter(|(_, flag)| **flag > 0);
    Ok(mean(
        counted.map(|((found, exact), _)| f64::from((found[0] - exact[0]).abs() <= CLOSE_METRES)),
    ))
}
