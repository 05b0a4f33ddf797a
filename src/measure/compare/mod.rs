//! A/B captures: each mode against another, or against an earlier run.

mod earlier;
mod outcome;
mod score;
mod tables;

use std::path::{Path, PathBuf};

use anyhow::Result;
use rayon::prelude::*;
use serde::Serialize;

pub use earlier::Earlier;
pub use outcome::Limits;

use super::flip::{MAGMA, PIXELS_PER_DEGREE};
use super::page;
use super::report::{self, Origin};
use super::subject::{Kind, Subject};
use super::table::Table;
use crate::event::Listener;
use crate::outputs::layout::{PAGE, REPORT};
use crate::render::capture::Capture;
use crate::render::{Mode, Settings};
use crate::render::{Renderer, View};
use outcome::Outcome;
use score::{Picture, Place, Score};

pub enum Against {
    Mode(Mode),
    /// Each mode against its own picture in that run.
    Earlier(Earlier),
}

/// What to compare.
pub struct Comparison {
    pub subjects: Vec<Subject>,
    /// Each only once.
    pub modes: Vec<Mode>,
    pub against: Against,
    pub settings: Settings,
    pub quality: Quality,
    pub limits: Limits,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Quality {
    pub size: [u32; 2],
    pub samples: u32,
    pub reference_samples: u32,
    /// Unscored frames at the start of a path.
    pub warmup: u32,
}

#[derive(Serialize)]
pub struct Report {
    #[serde(flatten)]
    pub origin: Origin,
    #[serde(flatten)]
    quality: Quality,
    pixels_per_degree: f32,
    #[serde(flatten)]
    limits: Limits,
    results: Vec<Outcome>,
}

impl Comparison {
    /// The names of all the files that [`Self::run`] writes.
    pub fn files(&self) -> Vec<String> {
        let mut files = vec![REPORT.to_owned(), PAGE.to_owned()];
        for place in self.places() {
            let drawn = self.modes_to_draw().map(|mode| place.stem(mode.name()));
            let is_copied = matches!(self.against, Against::Earlier(_));
            let copied =
                self.modes.iter().filter(|_| is_copied).map(|&mode| place.earlier_stem(mode));
            files.extend(drawn.chain(copied).flat_map(|stem| [stem.picture(), stem.mask()]));
            files.extend(self.modes.iter().map(|mode| place.stem(mode.name()).heat_map()));
        }
        files
    }

    /// The files that it reads from an earlier run's folder.
    pub fn earlier_files(&self) -> Vec<PathBuf> {
        let Against::Earlier(earlier) = &self.against else { return Vec::new() };
        let stems = (self.places())
            .flat_map(|place| self.modes.iter().map(move |mode| place.stem(mode.name())));
        let names = stems.flat_map(|stem| [stem.picture(), stem.mask()]).chain([REPORT.to_owned()]);
        names.map(|name| earlier.folder().join(name)).collect()
    }

    fn places(&self) -> impl Iterator<Item = Place<'_>> {
        self.subjects.iter().flat_map(Place::all_of)
    }

    /// Draws and scores everything, and writes pictures and reports into `folder`.
    pub fn run(
        &self,
        renderer: &mut Renderer,
        origin: Origin,
        folder: &Path,
        listener: &Listener,
    ) -> Result<Report> {
        let mut views: Vec<(Mode, View)> = self
            .modes_to_draw()
            .map(|mode| Ok((mode, renderer.view(self.quality.size)?)))
            .collect::<Result<_>>()?;
        let total = self.subjects.iter().map(|subject| subject.frames.len()).sum();
        let (mut results, mut done) = (Vec::new(), 0);
        listener.progress("comparing", done, total);
        for subject in &self.subjects {
            let mut scores = vec![Vec::new(); self.modes.len()];
            let places: Vec<_> = Place::all_of(subject).collect();
            for batch in places.chunks(self.frames_at_once()) {
                let mut drawn = Vec::new();
                for &place in batch {
                    let captures = views
                        .iter_mut()
                        .map(|(mode, view)| Ok((*mode, self.draw(renderer, view, *mode, place)?)));
                    drawn.push((captures.collect::<Result<Vec<_>>>()?, place));
                }
                let scored =
                    drawn.par_iter().map(|(captures, place)| self.score(captures, *place, folder));
                for frame in scored.collect::<Result<Vec<_>>>()? {
                    scores.iter_mut().zip(frame).for_each(|(scores, score)| scores.push(score));
                }
                done += batch.len();
                listener.progress("comparing", done, total);
            }
            let outcome =
                |(&mode, scores)| Outcome::new(subject, mode, self.against_name(), scores);
            results.extend(self.modes.iter().zip(scores).map(outcome));
        }
        let (quality, limits) = (self.quality, self.limits);
        let report =
            Report { origin, quality, pixels_per_degree: PIXELS_PER_DEGREE, limits, results };
        report.write(folder)?;
        Ok(report)
    }

    /// Scoring takes far longer than drawing, so each core gets a frame if memory allows.
    fn frames_at_once(&self) -> usize {
        const MOST_PIXELS: usize = 1 << 24;
        let [width, height] = self.quality.size.map(|side| side as usize);
        (MOST_PIXELS / (width * height * self.modes.len())).clamp(1, rayon::current_num_threads())
    }

    /// `modes`, and last the one that they are compared against, if it is not among them.
    fn modes_to_draw(&self) -> impl Iterator<Item = Mode> {
        let other = match self.against {
            Against::Mode(mode) if !self.modes.contains(&mode) => Some(mode),
            _ => None,
        };
        self.modes.iter().copied().chain(other)
    }

    fn against_name(&self) -> String {
        match &self.against {
            Against::Mode(mode) => mode.name().to_owned(),
            Against::Earlier(earlier) => earlier.folder().display().to_string(),
        }
    }

    fn draw(
        &self,
        renderer: &mut Renderer,
        view: &mut View,
        mode: Mode,
        Place { subject, frame }: Place,
    ) -> Result<Capture> {
        let Quality { size, samples, reference_samples, warmup } = self.quality;
        let samples = if mode == Mode::Reference { reference_samples } else { samples };
        let (shot, settings) = (&subject.frames[frame], &self.settings.with_mode(mode));
        if subject.kind == Kind::Shot {
            return renderer.still(shot, settings, size, samples);
        }
        if frame == 0 {
            view.drop_history();
            // The reference has no history to settle.
            for _ in (0..warmup).filter(|_| mode != Mode::Reference) {
                renderer.submit(view, shot, settings, samples)?;
            }
        }
        renderer.submit(view, shot, settings, samples)?;
        renderer.capture(view)
    }

    /// One score for each of `modes`.
    fn score(
        &self,
        captures: &[(Mode, Capture)],
        place: Place,
        folder: &Path,
    ) -> Result<Vec<Score>> {
        let pictures: Vec<Picture> = captures
            .par_iter()
            .map(|(mode, capture)| Picture::of(capture, place.stem(mode.name()))?.saved_in(folder))
            .collect::<Result<_>>()?;
        let score = |((mode, capture), picture): (&(Mode, Capture), &Picture)| match &self.against {
            Against::Mode(against) => {
                let index = captures.iter().position(|(drawn, _)| drawn == against);
                let index = index.expect("the mode compared against is drawn");
                Score::new(capture, picture, &pictures[index], folder)?
                    .with_rooms(capture, &captures[index].1)
            }
            Against::Earlier(earlier) => {
                let before = earlier.picture(place, *mode)?.saved_in(folder)?;
                Score::new(capture, picture, &before, folder)
            }
        };
        captures[..self.modes.len()].par_iter().zip(&pictures).map(score).collect()
    }
}

impl Report {
    pub fn tables(&self) -> Vec<Table> {
        tables::of(&self.results, self.quality)
    }

    /// A sentence for each result that is over a limit.
    pub fn failures(&self) -> Vec<String> {
        self.results.iter().flat_map(|result| self.limits.failures(result)).collect()
    }

    pub fn has_windows(&self) -> bool {
        self.results.iter().any(|result| result.score.flip_windows.is_some())
    }

    fn write(&self, folder: &Path) -> Result<()> {
        #[derive(Serialize)]
        struct Page<'a> {
            report: &'a Report,
            tables: Vec<Table>,
            failures: Vec<String>,
            heat_colours: &'a [[u8; 3]],
        }
        let data = Page {
            report: self,
            tables: self.tables(),
            failures: self.failures(),
            heat_colours: &MAGMA,
        };
        page::write(folder, page::COMPARE, &data)?;
        report::write_json(folder, self)
    }
}
