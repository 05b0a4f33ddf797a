//! One picture against another: the figures, and the files that show them.

use std::path::Path;

use anyhow::Result;
use image::{GrayImage, RgbImage};
use serde::Serialize;

use crate::measure::flip::flip;
use crate::measure::statistics::{Percentiles, farthest_from_one, mean};
use crate::measure::subject::{Kind, Subject};
use crate::measure::windows::{Coverage, mask_of, mean_luminance, room_ratios};
use crate::render::Mode;
use crate::render::capture::{Capture, save_picture};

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

/// The parts of a capture that are stored in a report's folder.
pub struct Picture {
    pub stem: Stem,
    pub display: RgbImage,
    pub mask: GrayImage,
    /// The mean cd/m² within `mask`.
    pub window_luminance: Option<f64>,
}

impl Picture {
    pub fn of(capture: &Capture, stem: Stem) -> Result<Self> {
        let mask = mask_of(capture)?;
        let window_luminance = mean_luminance(capture.radiance(), &mask);
        Ok(Self { stem, display: capture.display().clone(), mask, window_luminance })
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
    pub window_luminance: Option<f64>,
    pub luminance_ratio: Option<f64>,
    pub worst_room_ratio: Option<f64>,
    /// Percentiles of how far each room's luminance ratio is from 1.
    pub room_errors: Option<Percentiles>,
    #[serde(flatten)]
    pub coverage: Coverage,
    pub files: Files,
}

impl Score {
    /// Scores `picture`, which is of `capture`, and writes its heat map.
    pub fn new(
        capture: &Capture,
        picture: &Picture,
        against: &Picture,
        folder: &Path,
    ) -> Result<Self> {
        let map = flip(&against.display, &picture.display)?;
        save_picture(&map.heat_map().into(), &folder.join(picture.stem.heat_map()))?;
        let luminances = mean_luminance(capture.radiance(), &against.mask)
            .zip(against.window_luminance.filter(|&luminance| luminance > 0.0));
        Ok(Self {
            flip_frame: map.mean(),
            flip_windows: map.mean_where(&against.mask)?,
            flip_windows_p99: Percentiles::of(map.errors_where(&against.mask)?).map(|all| all.p99),
            window_luminance: picture.window_luminance,
            luminance_ratio: luminances.map(|(test, against)| test / against),
            worst_room_ratio: None,
            room_errors: None,
            coverage: Coverage::of(capture)?,
            files: Files {
                picture: picture.stem.picture(),
                against: against.stem.picture(),
                heat_map: picture.stem.heat_map(),
                mask: against.stem.mask(),
            },
        })
    }

    /// Adds what needs the radiance of both sides, which an earlier run's folder lacks.
    pub fn with_rooms(self, capture: &Capture, against: &Capture) -> Result<Self> {
        let ratios = room_ratios(capture, against)?;
        let room_errors = Percentiles::of(ratios.iter().map(|ratio| (ratio - 1.0).abs()));
        Ok(Self { worst_room_ratio: farthest_from_one(ratios), room_errors, ..self })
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
