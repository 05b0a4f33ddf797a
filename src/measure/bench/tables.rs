//! A benchmark's figures as tables, each with a row for each result.

use super::Report;
use super::frames::merged;
use super::outcome::Outcome;
use crate::measure::statistics::range;
use crate::measure::table::{Columns, Table};

pub fn of(report: &Report) -> Vec<Table> {
    vec![times(report), passes(report), contents(report)]
}

/// The columns that say which result a row is.
fn labels(report: &Report) -> Columns<'_, Outcome> {
    let kind = report.results.first().map_or("shot", |result| result.kind.name());
    let columns = Columns::of(&report.results)
        .words(kind, |result| &result.shot)
        .words("mode", |result| result.mode.name());
    match report.method.sweep {
        Some(key) => columns.words(key, |result| result.sweep_value.as_deref().unwrap_or_default()),
        None => columns,
    }
}

fn times(report: &Report) -> Table {
    let mut columns = labels(report)
        .figure("GPU p50", 3, |result| result.gpu_ms.p50)
        .figure("p95", 3, |result| result.gpu_ms.p95)
        .figure("p99", 3, |result| result.gpu_ms.p99)
        .figure("max", 3, |result| result.gpu_ms.max)
        .range("runs' p50", 3, |result| range(result.run_gpu_ms.iter().copied()))
        .figure("interiors p50", 3, |result| result.interior_ms.p50)
        .figure("CPU p50", 3, |result| result.cpu_ms.p50);
    if report.method.sweep.is_some() {
        columns = columns.figure("window FLIP", 4, |result| result.flip_windows);
    }
    columns.titled(format!("Frame times in ms{}", software_mark(report)))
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

fn software_mark(report: &Report) -> &'static str {
    if report.origin.is_software() { " (software driver: not a GPU's times)" } else { "" }
}
