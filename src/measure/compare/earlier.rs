//! The folder of an earlier comparison, as something to compare against.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use image::DynamicImage;
use serde::Deserialize;
use serde::de::IgnoredAny;

use super::Quality;
use super::score::{Picture, Place};
use crate::measure::report::{Origin, read_json};
use crate::measure::subject::{Kind, Subject};
use crate::outputs::layout::REPORT;
use crate::render::Mode;
use crate::scene::shot::CameraPath;
use crate::text::printable;

pub struct Earlier {
    folder: PathBuf,
    report: Report,
}

/// The part of `report.json` that is read back. Files' names are worked out, not read.
#[derive(Deserialize)]
struct Report {
    #[serde(flatten)]
    origin: Origin,
    size: [u32; 2],
    samples: u32,
    reference_samples: u32,
    warmup: u32,
    results: Vec<Entry>,
}

#[derive(Deserialize)]
struct Entry {
    shot: String,
    kind: Kind,
    mode: Mode,
    /// Empty for a shot.
    #[serde(default)]
    frames: Vec<IgnoredAny>,
}

impl Earlier {
    pub fn open(folder: &Path) -> Result<Self> {
        let (report, file): (Report, _) = (read_json(folder, "compare")?, folder.join(REPORT));
        ensure!(!report.results.is_empty(), "{} has no results", file.display());
        let (warmup, most) = (report.warmup, CameraPath::MOST_FRAMES);
        ensure!(
            warmup <= most,
            "the warm-up in {} has {warmup} frames, and the limit is {most}",
            file.display()
        );
        Ok(Self { folder: folder.to_owned(), report })
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    pub fn origin(&self) -> &Origin {
        &self.report.origin
    }

    pub fn quality(&self) -> Quality {
        let Report { size, samples, reference_samples, warmup, .. } = self.report;
        Quality {
            size,
            samples,
            reference_samples,
            warmup,
            converged_samples: Quality::CONVERGED_SAMPLES,
        }
    }

    /// The mode of each result.
    pub fn modes(&self) -> Vec<Mode> {
        self.report.results.iter().map(|entry| entry.mode).collect()
    }

    /// Finds out, before anything is drawn, whether it has a counterpart for every picture.
    pub fn check(&self, subjects: &[Subject], modes: &[Mode], size: [u32; 2]) -> Result<()> {
        let (folder, [width, height]) = (self.folder.display(), self.report.size);
        ensure!(
            size == self.report.size,
            "the pictures in {folder} are {width}x{height}; pass --size {width}x{height}"
        );
        for subject in subjects {
            for &mode in modes {
                let frames = self.entry(subject, mode)?.frames.len().max(1);
                ensure!(
                    frames == subject.frames.len(),
                    "the path in {folder} has {frames} frames; pass --frames {frames}"
                );
            }
        }
        Ok(())
    }

    /// Its picture of `place` in `mode`, under the name that the copy gets in the new report's folder.
    pub(super) fn picture(&self, place: Place, mode: Mode) -> Result<Picture<'static>> {
        let stem = place.stem(mode.name());
        Ok(Picture {
            stem: place.earlier_stem(mode),
            display: self.read(&stem.picture())?.into_rgb8(),
            mask: self.read(&stem.mask())?.into_luma8(),
            radiance: None,
            noise: None,
        })
    }

    fn entry(&self, subject: &Subject, mode: Mode) -> Result<&Entry> {
        let is_wanted = |entry: &&Entry| {
            (&entry.shot, entry.kind, entry.mode) == (&subject.name, subject.kind, mode)
        };
        let describe = |kind: Kind, name: &str, mode: Mode| {
            format!("{} `{}` in {}", kind.name(), printable(name), mode.name())
        };
        let entries = &self.report.results;
        entries.iter().find(is_wanted).with_context(|| {
            let held: Vec<String> =
                entries.iter().map(|entry| describe(entry.kind, &entry.shot, entry.mode)).collect();
            let wanted = describe(subject.kind, &subject.name, mode);
            format!("{} has no {wanted}; it has {}", self.folder.display(), held.join(", "))
        })
    }

    fn read(&self, name: &str) -> Result<DynamicImage> {
        let file = self.folder.join(name);
        let picture =
            image::open(&file).with_context(|| format!("could not read {}", file.display()))?;
        let [width, height] = self.report.size;
        ensure!(
            [picture.width(), picture.height()] == self.report.size,
            "{} is not {width}x{height}, as its report says",
            file.display()
        );
        Ok(picture)
    }
}
