//! A benchmark's figures as tables, each with a row for each result.

use super::Report;
use super::earlier::Change;
use super::frames::merged;
use super::outcome::Outcome;
use crate::measure::report::Difference;
use crate::measure::statistics::range;
use crate::measure::table::{Columns, Table};

pub fn of(report: &Report) -> Vec<Table> {
    let mut tables = vec![times(report), passes(report), contents(report)];
    tables.extend(changes(report).into_iter().chain(Difference::table(&report.differences)));
    tables
}

/// The columns that say which result a row is.
fn labels(report: &Report) -> Columns<'_, Outcome> {
    let kind = report.results.first().map_or("shot", |result| result.kind.name());
    let columns = Columns::of(&report.results)
        .words(kind, |result| &result.shot)
        .words("mode", |result| result.mode.name());
    match &report.method.sweep {
        Some(key) => columns.words(key, |result| result.sweep_value.as_deref().unwrap_or_default()),
        None => columns,
    }
}

fn times(report: &Report) -> Table {
    let mut columns = labels(report)
        .figure("frame p50", 3, |result| result.frame_ms.p50)
        .figure("p95", 3, |result| result.tails()[0])
        .figure("p99", 3, |result| result.tails()[1])
        .figure("max", 3, |result| result.frame_ms.max)
        .range("runs' p50", 3, |result| range(result.run_frame_ms.iter().copied()))
        .figure("GPU", 3, |result| result.gpu_ms.p50)
        .figure("interiors", 3, |result| result.interior_ms.p50);
    if report.results.iter().any(|result| result.over_none_ms.is_some()) {
        columns = columns.figure("over none", 3, |result| result.over_none_ms);
    }
    columns = columns.figure("CPU", 3, |result| result.cpu_ms.p50);
    if report.method.flip_samples.is_some() {
        columns = columns.figure("window FLIP", 4, |result| result.flip_windows);
    }
    columns
        .text("runs overlap", |result| {
            Vec::from_iter(result.overlaps.iter().map(|it| it.name())).join(", ")
        })
        .titled(format!("Frame times in ms{}", software_mark(report)))
}

pub(super) fn changes(report: &Report) -> Option<Table> {
    let measure = report.results.iter().find_map(|result| result.against.as_ref())?.measure;
    let verdict = |change: &Change| match change.percent > 0.0 {
        _ if change.runs_overlap => "runs overlap",
        true => "slower",
        false => "faster",
    };
    let columns = labels(report)
        .figure("p50", 3, |it| if measure == "gpu_ms" { it.gpu_ms.p50 } else { it.frame_ms.p50 })
        .figure("earlier", 3, |result| Some(result.against.as_ref()?.p50))
        .range("its runs' p50", 3, |result| result.against.as_ref()?.runs)
        .figure("change %", 1, |result| Some(result.against.as_ref()?.percent))
        .words("verdict", |result| result.against.as_ref().map_or("no counterpart", verdict));
    Some(columns.titled(format!("{measure} beside the earlier run's")))
}

fn passes(report: &Report) -> Table {
    let names = merged(report.results.iter().map(|result| result.passes.iter().map(|pass| pass.0)));
    let mut columns = labels(report);
    for name in names {
        columns = columns.figure(name, 3, |result| result.pass(name).map(|times| times.p50));
    }
    columns.titled(format!("Each pass's median in ms{}", software_mark(report)))
}

fn contents(report: &Report) -> Table {
    labels(report)
        .labelled("size", |&Outcome { size: [width, height], .. }| {
            Some((f64::from(width) * f64::from(height), format!("{width}x{height}")))
        })
        .figure("windows", 0, |result| result.windows as f64)
        .figure("glass %", 1, |result| 100.0 * result.coverage.window_share)
        .labelled("T/P/F %", |result| result.coverage.tier_share.cell())
        .figure("GPU MiB", 0, |result| result.gpu_memory_mib)
        .titled("What was drawn")
}

pub(super) fn software_mark(report: &Report) -> &'static str {
    if report.origin.is_software() { " (software driver: not a GPU's times)" } else { "" }
}
