//! What a benchmark has found, as JSON, tables and a page.

use std::path::Path;

use anyhow::Result;
use serde::Serialize;

use super::earlier::describe;
use super::outcome::Outcome;
use super::{Case, Method, Run, suite, tables};
use crate::files::write_whole;
use crate::measure::page;
use crate::measure::report::{self, Difference, Origin};
use crate::measure::table::Table;
use crate::outputs::layout::SUITE;

#[derive(Serialize)]
pub struct Report {
    #[serde(flatten)]
    pub origin: Origin,
    #[serde(flatten)]
    pub(super) method: Method,
    /// The folder of the earlier run.
    pub(super) against: Option<String>,
    pub(super) differences: Vec<Difference>,
    pub(super) results: Vec<Outcome>,
}

impl Report {
    pub fn tables(&self) -> Vec<Table> {
        tables::of(self)
    }

    /// The suite's tables, if this is the suite.
    pub fn markdown(&self) -> Option<String> {
        self.method.suite.then(|| suite::markdown(self))
    }

    /// A sentence for each result that has slowed down by more than the limit and the noise.
    pub fn failures(&self) -> Vec<String> {
        let failure = |result: &Outcome| {
            let (change, limit) = (result.against.as_ref()?, self.method.fail_slower?);
            let name = describe(&result.shot, result.kind, result.mode, &result.sweep_value);
            (change.percent > limit && !change.runs_overlap).then(|| {
                format!(
                    "{name}: `{}` is {:.1}% slower, and the limit is {limit}%",
                    change.measure, change.percent
                )
            })
        };
        self.results.iter().filter_map(failure).collect()
    }

    pub(super) fn write(&self, folder: &Path, cases: &[Case]) -> Result<()> {
        #[derive(Serialize)]
        struct Page<'a> {
            report: &'a Report,
            tables: Vec<Table>,
            failures: Vec<String>,
            /// By result, run and frame.
            frame_ms: Vec<Vec<Vec<f32>>>,
        }
        let series = |run: &Run| run.frames.iter().map(|frame| frame.frame_ms as f32).collect();
        let frame_ms = cases.iter().map(|case| case.runs.iter().map(series).collect()).collect();
        let data =
            Page { report: self, tables: self.tables(), failures: self.failures(), frame_ms };
        page::write(folder, page::BENCH, &data)?;
        if let Some(markdown) = self.markdown() {
            write_whole(&folder.join(SUITE), markdown.as_bytes())?;
        }
        report::write_json(folder, self)
    }
}
