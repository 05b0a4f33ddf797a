//! Measures of captures.

use image::{Rgb, Rgb32FImage, RgbImage};
use lamplight::glam::Vec3;
use lamplight::{Aov, Capture, flip};

pub fn colours(picture: &Rgb32FImage) -> Vec<Vec3> {
    picture.pixels().map(|pixel| Vec3::from(pixel.0)).collect()
}

pub fn aov(capture: &Capture, aov: Aov) -> Vec<Vec3> {
    colours(&capture.aov(aov).unwrap().to_rgb32f())
}

pub fn depths(capture: &Capture) -> Vec<f32> {
    aov(capture, Aov::Depth).iter().map(|depth| depth.x).collect()
}

/// For `Mask` and `Furniture`.
pub fn flags(capture: &Capture, which: Aov) -> Vec<bool> {
    aov(capture, which).iter().map(|colour| colour.x > 0.5).collect()
}

/// The share of true values; there must be some values.
pub fn share(flags: impl IntoIterator<Item = bool>) -> f64 {
    let (set, all) =
        flags.into_iter().fold((0, 0), |(set, all), flag| (set + usize::from(flag), all + 1));
    assert!(all > 0, "there is nothing to take a share of");
    set as f64 / all as f64
}

/// The values whose flag is set.
pub fn selected<'a, T: 'a>(
    values: impl IntoIterator<Item = T> + 'a,
    flags: &'a [bool],
) -> impl Iterator<Item = T> + 'a {
    values.into_iter().zip(flags).filter(|(_, flag)| **flag).map(|(value, _)| value)
}

pub fn mean(colours: impl IntoIterator<Item = Vec3>) -> Vec3 {
    let colours: Vec<_> = colours.into_iter().map(Vec3::as_dvec3).collect();
    assert!(!colours.is_empty(), "there is nothing to average");
    (colours.iter().sum::<lamplight::glam::DVec3>() / colours.len() as f64).as_vec3()
}

pub fn luminance(colour: Vec3) -> f32 {
    colour.dot(Vec3::new(0.2126, 0.7152, 0.0722))
}

/// The mean cd/m² of the pixels that look through glass.
pub fn window_luminance(capture: &Capture) -> f32 {
    luminance(mean(selected(colours(capture.radiance()), &flags(capture, Aov::Mask))))
}

#[track_caller]
pub fn assert_near(found: f32, expected: f32, share: f32, what: &str) {
    assert!(
        (found - expected).abs() <= share * expected.abs(),
        "{what}: {found} is not within {share} of {expected}"
    );
}

/// The mean FLIP against one of Cycles' pictures: both are scaled by 0.3 over the truth's mean, and
/// put through x / (1 + x) and a gamma of 2.2. Blocks of `shrink` pixels a side are averaged first.
pub fn flip_as_defined_for_cycles(truth: &str, ours: &[Vec3], shrink: u32) -> f64 {
    let truth = image::open(truth).unwrap().to_rgb32f();
    let ((width, height), truth) = (truth.dimensions(), colours(&truth));
    let scale = 0.9 / mean(truth.clone()).element_sum();
    let mapped = |picture: &[Vec3]| {
        RgbImage::from_fn(width / shrink, height / shrink, |x, y| {
            let block = (0..shrink * shrink)
                .map(|at| (y * shrink + at / shrink) * width + x * shrink + at % shrink);
            let colour = mean(block.map(|at| picture[at as usize])).max(Vec3::ZERO) * scale;
            Rgb(((colour / (colour + 1.0)).powf(1.0 / 2.2) * 255.0).round().as_u8vec3().to_array())
        })
    };
    flip(&mapped(&truth), &mapped(ours)).unwrap().mean()
}
