//! What a comparison has found, as JSON, tables and a page.

use std::path::Path;

use anyhow::Result;
use serde::Serialize;

use super::outcome::{Limits, Outcome};
use super::{Quality, tables};
use crate::measure::flip::MAGMA;
use crate::measure::page;
use crate::measure::report::{self, Difference, Origin};
use crate::measure::table::Table;

#[derive(Serialize)]
pub struct Report {
    #[serde(flatten)]
    pub origin: Origin,
    #[serde(flatten)]
    pub(super) quality: Quality,
    pub(super) pixels_per_degree: f32,
    #[serde(flatten)]
    pub(super) limits: Limits,
    /// What follows the mode in the name of the measured side, and of the other.
    pub(super) labels: [String; 2],
    pub(super) differences: Vec<Difference>,
    /// `radiance`, or `display` if the other side has only tone-mapped pixels.
    pub(super) luminance_of: &'static str,
    pub(super) results: Vec<Outcome>,
}

impl Report {
    pub fn tables(&self) -> Vec<Table> {
        tables::of(self)
    }

    /// A sentence for each result that is over a limit.
    pub fn failures(&self) -> Vec<String> {
        self.results.iter().flat_map(|result| self.limits.failures(result)).collect()
    }

    pub fn has_windows(&self) -> bool {
        self.results.iter().any(|result| result.score.flip_windows.is_some())
    }

    pub(super) fn write(&self, folder: &Path) -> Result<()> {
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
