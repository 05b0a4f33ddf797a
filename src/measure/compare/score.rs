//! One picture against another: the figures, and the files that show them.

use std::path::Path;

use anyhow::Result;
use image::{GrayImage, Rgb32FImage, RgbImage};
use serde::Serialize;

use super::sizes::Sizes;
use crate::measure::flip::flip;
use crate::measure::statistics::{Percentiles, farthest_from_one, mean};
use crate::measure::subject::{Kind, Subject};
use crate::measure::windows::{Coverage, linear, mask_of, mean_luminance, room_ratios};
use crate::render::Mode;
use crate::render::capture::{Aov, Capture, save_picture};
use crate::scene::shot::Shot;
use crate::scene::world::World;

/// One frame of a subject.
#[derive(Clone, Copy)]
pub struct Place<'a> {
    pub subject: &'a Subject,
    pub frame: usize,
}

impl<'a> Place<'a> {
    pub fn all_of(subject: &'a Subject) -> impl Iterator<Item = Self> {
        (0..subject.frames.len()).map(move |frame| Self { subject, frame })
    }

    pub fn shot(&self) -> &'a Shot {
        &self.subject.frames[self.frame]
    }

    pub fn stem(&self, label: &str) -> Stem {
        Stem(match self.subject.kind {
            Kind::Shot => format!("{}/{label}", self.subject.folder()),
            Kind::Path => format!("{}/{label}/{:05}", self.subject.folder(), self.frame),
        })
    }

    /// For the copy of an earlier run's picture.
    pub fn earlier_stem(&self, mode: Mode) -> Stem {
        self.stem(&format!("earlier-{}", mode.name()))
    }
}

/// What the names of one picture's files start with, from the report's folder.
pub struct Stem(String);

impl Stem {
    pub fn picture(&self) -> String {
        format!("{}.png", self.0)
    }

    pub fn mask(&self) -> String {
        format!("{}.mask.png", self.0)
    }

    pub fn heat_map(&self) -> String {
        format!("{}.flip.png", self.0)
    }
}

/// One side of a comparison. Its first parts are stored in a report's folder.
pub struct Picture<'a> {
    pub stem: Stem,
    pub display: RgbImage,
    pub mask: GrayImage,
    /// In cd/m², where that is known.
    pub radiance: Option<&'a Rgb32FImage>,
    /// The mean FLIP within `mask` that its own noise would give.
    pub noise: Option<f64>,
}

impl<'a> Picture<'a> {
    /// `half` is as [`Renderer::still_and_half`](crate::Renderer::still_and_half) gives it.
    pub fn of(capture: &'a Capture, half: Option<&RgbImage>, stem: Stem) -> Result<Self> {
        let (display, mask) = (capture.display().clone(), mask_of(capture)?);
        let noise = half.map(|half| flip(&display, half)?.mean_where(&mask)).transpose()?.flatten();
        Ok(Self { stem, display, mask, radiance: Some(capture.radiance()), noise })
    }

    pub fn saved_in(self, folder: &Path) -> Result<Self> {
        save_picture(&self.display.clone().into(), &folder.join(self.stem.picture()))?;
        save_picture(&self.mask.clone().into(), &folder.join(self.stem.mask()))?;
        Ok(self)
    }
}

#[derive(Clone, Debug, Default, Serialize)]
pub struct Files {
    picture: String,
    against: String,
    heat_map: String,
    /// The mask of `against`, which chooses the window pixels.
    mask: String,
}

/// A figure is `None` without window pixels.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Score {
    pub flip_frame: f64,
    pub flip_windows: Option<f64>,
    pub flip_windows_p99: Option<f64>,
    /// Against `reference`: the window FLIP that its own noise would give.
    pub noise_windows: Option<f64>,
    pub window_luminance: Option<f64>,
    pub luminance_ratio: Option<f64>,
    pub worst_room_ratio: Option<f64>,
    /// Percentiles of how far each room's luminance ratio is from 1.
    pub room_errors: Option<Percentiles>,
    #[serde(flatten)]
    pub coverage: Coverage,
    pub files: Files,
    #[serde(skip)]
    pub sizes: Sizes,
}

impl Score {
    /// Scores `picture`, which is of `capture`, and writes its heat map.
    pub fn new(
        capture: &Capture,
        picture: &Picture,
        against: &Picture,
        (world, place): (&World, Place),
        folder: &Path,
    ) -> Result<Self> {
        let (map, mask) = (flip(&against.display, &picture.display)?, &against.mask);
        save_picture(&map.heat_map().into(), &folder.join(picture.stem.heat_map()))?;
        // Luminance comes from the pixels of both sides, in the best form that both have.
        let displays =
            against.radiance.is_none().then(|| [picture, against].map(|it| linear(&it.display)));
        let sides = match (&displays, against.radiance) {
            (Some(displays), _) => displays.each_ref(),
            (None, other) => [capture.radiance(), other.expect("it has radiance")],
        };
        let [own, other] = sides.map(|side| mean_luminance(side, mask));
        let ratios = room_ratios(sides, &capture.aov(Aov::Room)?.into_rgb8(), mask);
        Ok(Self {
            flip_frame: map.mean(),
            flip_windows: map.mean_where(mask)?,
            flip_windows_p99: Percentiles::of(map.errors_where(mask)?).map(|all| all.p99),
            noise_windows: against.noise,
            window_luminance: mean_luminance(capture.radiance(), &picture.mask),
            luminance_ratio: own.zip(other.filter(|&it| it > 0.0)).map(|(own, other)| own / other),
            room_errors: Percentiles::of(ratios.iter().map(|ratio| (ratio - 1.0).abs())),
            worst_room_ratio: farthest_from_one(ratios),
            sizes: Sizes::of(capture, &map, mask, world, place.shot())?,
            coverage: Coverage::of(capture)?,
            files: Files {
                picture: picture.stem.picture(),
                against: against.stem.picture(),
                heat_map: picture.stem.heat_map(),
                mask: against.stem.mask(),
            },
        })
    }

    /// Means over `frames`, with the worst room of any, and the rooms' errors and files of the worst frame.
    pub fn overall(frames: &[Self]) -> Self {
        let mean_of = |figure: fn(&Self) -> Option<f64>| mean(frames.iter().filter_map(figure));
        let error = |frame: &Self| frame.flip_windows.unwrap_or(-1.0);
        let worst = frames.iter().max_by(|a, b| error(a).total_cmp(&error(b)));
        let coverages: Vec<Coverage> = frames.iter().map(|frame| frame.coverage).collect();
        Self {
            flip_frame: mean_of(|frame| Some(frame.flip_frame)).unwrap_or(0.0),
            flip_windows: mean_of(|frame| frame.flip_windows),
            flip_windows_p99: mean_of(|frame| frame.flip_windows_p99),
            noise_windows: mean_of(|frame| frame.noise_windows),
            sizes: Sizes::pooled(frames.iter().map(|frame| &frame.sizes)),
            window_luminance: mean_of(|frame| frame.window_luminance),
            luminance_ratio: mean_of(|frame| frame.luminance_ratio),
            worst_room_ratio: farthest_from_one(
                frames.iter().filter_map(|frame| frame.worst_room_ratio),
            ),
            room_errors: worst.and_then(|frame| frame.room_errors),
            coverage: Coverage::pooled(&coverages),
            files: worst.map(|frame| frame.files.clone()).unwrap_or_default(),
        }
    }
}
