//! A/B captures: each mode against another, against other settings, an earlier run or any picture.

mod earlier;
mod outcome;
mod outside;
mod report;
mod score;
mod sizes;
mod sources;
mod tables;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Result;
use image::RgbImage;
use rayon::prelude::*;
use serde::Serialize;

pub use earlier::Earlier;
pub use outcome::Limits;
pub use outside::Outside;
pub use report::Report;

use super::flip::PIXELS_PER_DEGREE;
use super::report::{Difference, Origin};
use super::subject::{Kind, Subject};
use crate::event::Listener;
use crate::outputs::layout::{PAGE, REPORT};
use crate::render::{Mode, Renderer, Settings};
use crate::scene::world::World;
use outcome::Outcome;
use outside::Contents;
use score::{Picture, Place, Score};
use sources::{Drawn, Source};

/// What the copy of an outside picture is called.
const OUTSIDE_LABEL: &str = "picture";

pub enum Against {
    Mode(Mode),
    /// Each mode against itself, with the options of the side `b`.
    OwnMode,
    /// Each mode against its own picture in that run.
    Earlier(Box<Earlier>),
    Picture(Outside),
}

/// What one side shows, and how it is drawn.
pub struct Side {
    /// All of one kind.
    pub subjects: Vec<Subject>,
    pub settings: Settings,
    pub quality: Quality,
}

/// What draws a side.
pub struct Rig {
    pub renderer: Renderer,
    pub origin: Origin,
}

/// What to compare.
pub struct Comparison {
    pub world: Arc<World>,
    pub own: Side,
    /// The other side, if it has further options, with those as they were typed. Its subjects match.
    pub b: Option<(Side, String)>,
    /// Each only once.
    pub modes: Vec<Mode>,
    pub against: Against,
    pub limits: Limits,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Quality {
    pub size: [u32; 2],
    pub samples: u32,
    pub reference_samples: u32,
    /// For the other side's frames on a path.
    pub converged_samples: u32,
    /// Unscored frames at the start of a path.
    pub warmup: u32,
}

impl Quality {
    /// From this many on, outdoor shadows are no longer filtered.
    pub const CONVERGED_SAMPLES: u32 = 64;
}

impl Comparison {
    /// The names of all the files that [`Self::run`] writes.
    pub fn files(&self) -> Vec<String> {
        let mut files = vec![REPORT.to_owned(), PAGE.to_owned()];
        let sources = self.sources();
        for place in self.places() {
            let copied = match self.against {
                Against::Earlier(_) => {
                    self.modes.iter().map(|&mode| place.earlier_stem(mode)).collect()
                }
                Against::Picture(_) => vec![place.stem(OUTSIDE_LABEL)],
                _ => Vec::new(),
            };
            let drawn = sources.iter().map(|source| place.stem(&source.label()));
            files.extend(drawn.chain(copied).flat_map(|stem| [stem.picture(), stem.mask()]));
            files.extend(self.modes.iter().map(|mode| place.stem(mode.name()).heat_map()));
        }
        files
    }

    /// The files that it reads for the other side.
    pub fn other_files(&self) -> Vec<PathBuf> {
        let earlier = match &self.against {
            Against::Earlier(earlier) => earlier,
            Against::Picture(outside) => return vec![outside.file.clone()],
            _ => return Vec::new(),
        };
        let stems = (self.places())
            .flat_map(|place| self.modes.iter().map(move |mode| place.stem(mode.name())));
        let names = stems.flat_map(|stem| [stem.picture(), stem.mask()]).chain([REPORT.to_owned()]);
        names.map(|name| earlier.folder().join(name)).collect()
    }

    fn places(&self) -> impl Iterator<Item = Place<'_>> {
        self.own.subjects.iter().flat_map(Place::all_of)
    }

    /// Draws and scores everything, and writes pictures and reports into `folder`. `rigs` has one for
    /// the measured side, and then one for `b` if there is that.
    pub fn run(&self, rigs: &mut [Rig], folder: &Path, listener: &Listener) -> Result<Report> {
        let (sources, size) = (self.sources(), self.own.quality.size);
        let view_for = |source: &Source| rigs[usize::from(source.is_b)].renderer.view(size);
        let mut views: Vec<_> = sources.iter().map(view_for).collect::<Result<_>>()?;
        let outside = self.outside_display(&rigs[0].renderer)?;
        let (mut results, mut done, total) = (Vec::new(), 0, self.places().count());
        listener.progress("comparing", done, total);
        for (index, subject) in self.own.subjects.iter().enumerate() {
            let mut scores = vec![Vec::new(); self.modes.len()];
            let places: Vec<_> = Place::all_of(subject).collect();
            for batch in places.chunks(self.frames_at_once()) {
                let mut drawn = Vec::new();
                for &place in batch {
                    let pictures = sources.iter().zip(&mut views).map(|(source, view)| {
                        let (side, rig) = (self.side(*source), &mut rigs[usize::from(source.is_b)]);
                        let place = Place { subject: &side.subjects[index], ..place };
                        source.draw(&mut rig.renderer, view, side, place)
                    });
                    drawn.push((pictures.collect::<Result<Vec<_>>>()?, place));
                }
                let scored = (drawn.par_iter())
                    .map(|(drawn, place)| self.score(drawn, outside.as_ref(), *place, folder));
                for frame in scored.collect::<Result<Vec<_>>>()? {
                    scores.iter_mut().zip(frame).for_each(|(scores, score)| scores.push(score));
                }
                done += batch.len();
                listener.progress("comparing", done, total);
            }
            let outcome =
                |(&mode, scores)| Outcome::new(subject, mode, self.against_name(mode), scores);
            results.extend(self.modes.iter().zip(scores).map(outcome));
        }
        let report = self.report(rigs, results);
        report.write(folder)?;
        Ok(report)
    }

    /// Scoring takes far longer than drawing, so each core gets a frame if memory allows.
    fn frames_at_once(&self) -> usize {
        const MOST_PIXELS: usize = 1 << 24;
        let [width, height] = self.own.quality.size.map(|side| side as usize);
        (MOST_PIXELS / (width * height * self.modes.len())).clamp(1, rayon::current_num_threads())
    }

    fn side(&self, source: Source) -> &Side {
        self.b.as_ref().filter(|_| source.is_b).map_or(&self.own, |(side, _)| side)
    }

    fn is_path(&self) -> bool {
        self.own.subjects[0].kind == Kind::Path
    }

    /// What is drawn for a mode's other side.
    fn other_source(&self, mode: Mode) -> Option<Source> {
        let mode = match self.against {
            Against::Mode(other) => other,
            Against::OwnMode => mode,
            Against::Earlier(_) | Against::Picture(_) => return None,
        };
        Some(Source::new(mode, self.b.is_some(), self.is_path()))
    }

    /// One for each of `modes`, and then those of the other side that are not among them.
    fn sources(&self) -> Vec<Source> {
        let mut sources: Vec<_> =
            self.modes.iter().map(|&mode| Source::new(mode, false, false)).collect();
        for other in self.modes.iter().filter_map(|&mode| self.other_source(mode)) {
            if !sources.contains(&other) {
                sources.push(other);
            }
        }
        sources
    }

    fn against_name(&self, mode: Mode) -> String {
        match &self.against {
            Against::Mode(other) => other.name().to_owned(),
            Against::OwnMode => mode.name().to_owned(),
            Against::Earlier(earlier) => earlier.folder().display().to_string(),
            Against::Picture(outside) => outside.file.display().to_string(),
        }
    }

    /// An outside picture as it is shown. Radiance gets the measured side's exposure, bloom and tone curve.
    fn outside_display(&self, renderer: &Renderer) -> Result<Option<RgbImage>> {
        let Against::Picture(outside) = &self.against else { return Ok(None) };
        let Side { subjects, settings, quality } = &self.own;
        Ok(Some(match &outside.contents {
            Contents::Display(display) => display.clone(),
            Contents::Radiance(radiance) => {
                let view = &mut renderer.view(quality.size)?;
                renderer
                    .develop(view, &subjects[0].frames[0], settings, Some(radiance))?
                    .wait()?
                    .display()
                    .clone()
            }
        }))
    }

    /// One score for each of `modes`. `drawn` has a picture for each source.
    fn score(
        &self,
        drawn: &[Drawn],
        outside: Option<&RgbImage>,
        place: Place,
        folder: &Path,
    ) -> Result<Vec<Score>> {
        let sources = self.sources();
        let pictures: Vec<Picture> = (drawn.par_iter().zip(&sources))
            .map(|(Drawn { capture, half }, source)| {
                Picture::of(capture, half.as_ref(), place.stem(&source.label()))?.saved_in(folder)
            })
            .collect::<Result<_>>()?;
        let outside = match (&self.against, outside) {
            (Against::Picture(file), Some(display)) => {
                // It has no mask of its own.
                let (stem, mask) = (place.stem(OUTSIDE_LABEL), pictures[0].mask.clone());
                let (display, radiance) = (display.clone(), file.radiance());
                Some(Picture { stem, display, mask, radiance, noise: None }.saved_in(folder)?)
            }
            _ => None,
        };
        let score = |(index, &mode): (usize, &Mode)| {
            let earlier = match &self.against {
                Against::Earlier(earlier) => Some(earlier.picture(place, mode)?.saved_in(folder)?),
                _ => None,
            };
            let other = sources.iter().position(|&source| Some(source) == self.other_source(mode));
            let other = other.map(|at| &pictures[at]).or(earlier.as_ref()).or(outside.as_ref());
            let other = other.expect("every mode has another side");
            Score::new(&drawn[index].capture, &pictures[index], other, (&self.world, place), folder)
        };
        self.modes.par_iter().enumerate().map(score).collect()
    }

    fn report(&self, rigs: &[Rig], results: Vec<Outcome>) -> Report {
        let (origin, own) = (&rigs[0].origin, Source::new(self.modes[0], false, false));
        let (other, samples) = (self.other_source(own.mode), own.samples(&self.own));
        let mut differences = Vec::new();
        let mut labels = [String::new(), String::new()];
        if let Some(other) = other {
            differences.extend(origin.differences(&rigs[rigs.len() - 1].origin));
            differences.extend(Difference::of("samples", samples, other.samples(self.side(other))));
            if self.is_path() && self.own.settings.taa {
                differences.extend(Difference::of("TAA", "on", "off"));
                labels[0] = "with TAA".to_owned();
            }
            let words = self.b.as_ref().map(|(_, words)| words.as_str());
            labels[1] =
                Vec::from_iter(words.into_iter().chain(other.is_converged.then_some("converged")))
                    .join(", ");
        } else if let Against::Earlier(earlier) = &self.against {
            differences.extend(origin.differences(earlier.origin()));
            differences.extend(Difference::of("samples", samples, earlier.quality().samples));
        }
        let has_radiance = match &self.against {
            Against::Picture(outside) => outside.radiance().is_some(),
            _ => other.is_some(),
        };
        Report {
            origin: origin.clone(),
            quality: self.own.quality,
            pixels_per_degree: PIXELS_PER_DEGREE,
            limits: self.limits,
            labels,
            differences,
            luminance_of: if has_radiance { "radiance" } else { "display" },
            results,
        }
    }
}
