//! How different two pictures look: NVIDIA's FLIP (Andersson et al. 2020, "FLIP: A Difference
//! Evaluator for Alternating Images"), in its form for low dynamic range.

use std::sync::LazyLock;

use anyhow::{Result, ensure};
use image::{GenericImageView, ImageBuffer, Luma, Pixel, Rgb, RgbImage};
use nv_flip::FlipImageRgb8;
use rayon::prelude::*;

/// A 4K monitor 0.7 m wide, seen from 0.7 m.
pub const PIXELS_PER_DEGREE: f32 = 67.0;
/// The radius of FLIP's widest filter at that density.
const FILTER_ROWS: u32 = 10;
/// In a thinner strip, most of the work would go on its margins.
const LEAST_STRIP_ROWS: u32 = 32;

/// FLIP's own colours for errors from 0 to 1.
pub static MAGMA: LazyLock<Vec<[u8; 3]>> =
    LazyLock::new(|| nv_flip::magma_lut().to_vec().as_chunks().0.to_vec());

/// The error at each pixel, from 0 (the same) to 1.
#[derive(Clone, Debug)]
pub struct FlipMap {
    errors: ImageBuffer<Luma<f32>, Vec<f32>>,
}

/// NVIDIA's FLIP between two sRGB pictures, at 67 pixels per degree.
///
/// ```
/// let grey = image::RgbImage::from_pixel(8, 8, image::Rgb([128; 3]));
/// assert_eq!(lamplight::flip(&grey, &grey)?.mean(), 0.0);
/// # anyhow::Ok(())
/// ```
///
/// # Errors
///
/// If the pictures are empty or differ in size.
pub fn flip(reference: &RgbImage, test: &RgbImage) -> Result<FlipMap> {
    let (width, height) = reference.dimensions();
    check_size("picture", test.dimensions(), (width, height))?;
    ensure!(width > 0 && height > 0, "an empty picture cannot be compared");
    let rows = height.div_ceil(rayon::current_num_threads() as u32).max(LEAST_STRIP_ROWS);
    let errors = ImageBuffer::from_raw(width, height, in_strips(reference, test, rows));
    Ok(FlipMap { errors: errors.expect("the strips cover the picture") })
}

/// Each strip is filtered with a margin, so the result does not depend on `rows`.
fn in_strips(reference: &RgbImage, test: &RgbImage, rows: u32) -> Vec<f32> {
    let (width, height) = reference.dimensions();
    let pixels = |rows: u32| rows as usize * width as usize;
    let strip = |first: u32| {
        let end = (first + rows).min(height);
        let (top, bottom) = (first.saturating_sub(FILTER_ROWS), (end + FILTER_ROWS).min(height));
        let cut = |picture: &RgbImage| {
            FlipImageRgb8::with_data(width, bottom - top, &picture.as_raw()[3 * pixels(top)..])
        };
        let errors = nv_flip::flip(cut(reference), cut(test), PIXELS_PER_DEGREE).to_vec();
        errors[pixels(first - top)..pixels(end - top)].to_vec()
    };
    (0..height).into_par_iter().step_by(rows as usize).flat_map_iter(strip).collect()
}

fn check_size(what: &str, (width, height): (u32, u32), wanted: (u32, u32)) -> Result<()> {
    ensure!(
        (width, height) == wanted,
        "the {what} is {width}x{height}, and what it is compared with is {}x{}",
        wanted.0,
        wanted.1
    );
    Ok(())
}

impl FlipMap {
    /// The errors, row by row from the top left.
    pub fn errors(&self) -> &[f32] {
        self.errors.as_raw()
    }

    /// The mean over the whole picture.
    pub fn mean(&self) -> f64 {
        self.errors().iter().map(|&error| f64::from(error)).sum::<f64>() / self.errors.len() as f64
    }

    /// The mean where `mask` is white, such as a capture's `mask` AOV; `None` if it is all black.
    ///
    /// # Errors
    ///
    /// If the mask has another size.
    pub fn mean_where(
        &self,
        mask: &impl GenericImageView<Pixel: Pixel<Subpixel = u8>>,
    ) -> Result<Option<f64>> {
        let errors = self.errors_where(mask)?;
        Ok((!errors.is_empty()).then(|| errors.iter().sum::<f64>() / errors.len() as f64))
    }

    pub(crate) fn errors_where(
        &self,
        mask: &impl GenericImageView<Pixel: Pixel<Subpixel = u8>>,
    ) -> Result<Vec<f64>> {
        check_size("mask", mask.dimensions(), self.errors.dimensions())?;
        let white = mask.pixels().filter(|(_, _, pixel)| pixel.channels()[0] > 127);
        Ok(white.map(|(x, y, _)| f64::from(self.errors[(x, y)][0])).collect())
    }

    /// The errors in FLIP's own colours, on a fixed scale: black is 0 and pale yellow is 1.
    pub fn heat_map(&self) -> RgbImage {
        RgbImage::from_fn(self.errors.width(), self.errors.height(), |x, y| {
            Rgb(MAGMA[usize::from((self.errors[(x, y)][0] * 255.0).round() as u8)])
        })
    }
}

#[cfg(test)]
mod tests {
    use std::process::Command;

    use super::*;

    /// Edges, points, gradients and saturated colours, which `shift` moves and `gain` dims.
    fn pattern(shift: u32, gain: f32) -> RgbImage {
        RgbImage::from_fn(150, 110, |x, y| {
            let x = x + shift;
            let colour = match (x / 25 + y / 22) % 4 {
                0 => [x as u8, 2 * y as u8, 90],
                1 => [if (x * 7 + y * 13).is_multiple_of(31) { 255 } else { 10 }; 3],
                2 => [255, 0, 255 * (x / 3 % 2) as u8],
                _ => [240, 230, 200],
            };
            Rgb(colour.map(|part| (f32::from(part) * gain) as u8))
        })
    }

    fn nvidia_errors(reference: &RgbImage, test: &RgbImage) -> Vec<f32> {
        const PROGRAM: &str = "import sys, flip_evaluator as flip\n\
            errors = flip.evaluate(*sys.argv[1:], 'LDR', applyMagma=False, parameters={'ppd': 67.0})\n\
            print(errors[0].ravel().tolist())";
        let python = std::env::var_os("LAMPLIGHT_TEST_PYTHON")
            .expect("LAMPLIGHT_TEST_PYTHON names a Python with flip-evaluator; tools/test sets it");
        let folder = tempfile::tempdir().unwrap();
        let files = [("reference.png", reference), ("test.png", test)].map(|(name, picture)| {
            let file = folder.path().join(name);
            picture.save(&file).unwrap();
            file
        });
        let output = Command::new(python).args(["-c", PROGRAM]).args(files).output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        serde_json::from_slice(&output.stdout).unwrap()
    }

    #[test]
    fn every_pixel_equals_nvidias_evaluator() {
        let reference = pattern(0, 1.0);
        for test in [pattern(1, 1.0), pattern(0, 0.9), pattern(12, 0.4)] {
            let (ours, theirs) =
                (flip(&reference, &test).unwrap(), nvidia_errors(&reference, &test));
            assert_eq!(ours.errors().len(), theirs.len());
            let gaps =
                ours.errors().iter().zip(&theirs).map(|(ours, theirs)| (ours - theirs).abs());
            let widest = gaps.max_by(f32::total_cmp).unwrap();
            println!("mean {:.6}, widest gap at a pixel {widest:.6}", ours.mean());
            assert!(ours.mean() > 0.05 && widest < 0.001, "{widest} at a mean of {}", ours.mean());
        }
    }

    #[test]
    fn strips_leave_no_seam() {
        let (reference, test) = (pattern(0, 1.0), pattern(2, 0.8));
        assert!(in_strips(&reference, &test, 7) == in_strips(&reference, &test, 110));
    }

    #[test]
    fn a_mask_picks_the_pixels_of_the_mean() {
        let picture =
            |right| RgbImage::from_fn(80, 8, |x, _| Rgb([if x < 40 { 0 } else { right }; 3]));
        let map = flip(&picture(0), &picture(255)).unwrap();
        let columns = |columns: std::ops::Range<u32>| {
            let mask =
                RgbImage::from_fn(80, 8, |x, _| Rgb([255 * u8::from(columns.contains(&x)); 3]));
            map.mean_where(&mask).unwrap()
        };
        assert_eq!(
            [columns(0..0), columns(0..20), columns(0..80)],
            [None, Some(0.0), Some(map.mean())]
        );
        assert!(columns(60..80).unwrap() > 0.95);
        assert_eq!(map.heat_map()[(0, 0)].0, MAGMA[0]);
    }

    #[test]
    fn sizes_must_agree_and_may_be_tiny() {
        let black = RgbImage::new;
        let error = flip(&black(4, 3), &black(3, 4)).unwrap_err().to_string();
        assert!(error.contains("3x4") && error.contains("4x3"), "{error}");
        assert!(flip(&black(0, 3), &black(0, 3)).is_err());
        let single = flip(&black(1, 1), &black(1, 1)).unwrap();
        assert_eq!(single.mean(), 0.0);
        assert!(single.mean_where(&black(2, 1)).is_err());
    }
}
