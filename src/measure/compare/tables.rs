//! A comparison's figures as tables. The first has a row for each result.

use super::Report;
use super::outcome::{AlongPath, Outcome, Peak, Stretch};
use crate::measure::report::Difference;
use crate::measure::table::{Columns, Table};
use crate::text::printable;

pub fn of(report: &Report) -> Vec<Table> {
    let results = &report.results;
    let paths: Vec<(&Outcome, &AlongPath)> =
        results.iter().filter_map(|result| Some((result, result.path.as_ref()?))).collect();
    let mut tables = vec![overview(report)];
    tables.extend(Difference::table(&report.differences));
    if !paths.is_empty() {
        tables.extend([steps(&paths), by_tier(&paths)]);
    }
    tables
}

fn overview(report: &Report) -> Table {
    let (results, [width, height]) = (&report.results, report.quality.size);
    let label = Some(&report.labels[1]).filter(|label| !label.is_empty());
    let against =
        label.map_or("against".to_owned(), |label| format!("against ({})", printable(label)));
    Columns::of(results)
        .words(results.first().map_or("shot", |result| result.kind.name()), |result| &result.shot)
        .words("mode", |result| result.mode.name())
        .words(&against, |result| &result.against)
        .figure("windows", 4, |result| result.score.flip_windows)
        .figure("its noise", 4, |result| result.score.noise_windows)
        .figure("windows p99", 4, |result| result.score.flip_windows_p99)
        .figure("frame", 4, |result| result.score.flip_frame)
        .figure("luminance", 3, |result| result.score.luminance_ratio)
        .figure("worst room", 3, |result| result.score.worst_room_ratio)
        .figure("glass %", 1, |result| 100.0 * result.score.coverage.window_share)
        .labelled("T/P/F %", |result| result.score.coverage.tier_share.cell())
        .titled(format!("FLIP and luminance ratios at {width}x{height}"))
}

fn steps(paths: &[(&Outcome, &AlongPath)]) -> Table {
    let cell = |Peak { frame, flip }| (flip, format!("{flip:.4} at {frame}"));
    Columns::of(paths)
        .words("mode", |(result, _)| result.mode.name())
        .figure("frames", 0, |(_, path)| path.frames.len() as f64)
        .labelled("worst frame", |(_, path)| path.worst_frame.map(cell))
        .labelled("largest step", |(_, path)| path.largest_step.map(cell))
        .titled("Window FLIP from frame to frame")
}

fn by_tier(paths: &[(&Outcome, &AlongPath)]) -> Table {
    let rows: Vec<(&Outcome, &Stretch)> = paths
        .iter()
        .flat_map(|&(result, path)| path.by_tier.iter().map(move |stretch| (result, stretch)))
        .collect();
    Columns::of(&rows)
        .words("mode", |(result, _)| result.mode.name())
        .words("tier", |(_, stretch)| stretch.tier)
        .figure("frames", 0, |(_, stretch)| stretch.frames as f64)
        .figure("windows", 4, |(_, stretch)| stretch.mean_flip_windows)
        .range("luminance", 3, |(_, stretch)| stretch.luminance_ratio_range)
        .figure("worst room", 3, |(_, stretch)| stretch.worst_room_ratio)
        .titled("Frames by their heaviest tier")
}
