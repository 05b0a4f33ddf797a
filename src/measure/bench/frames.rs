//! Single frames' times, and `frames.csv`, which lists them in the order drawn.

use std::path::Path;

use anyhow::Result;

use super::{Case, in_order_drawn};
use crate::files::write_whole;
use crate::outputs::layout::FRAME_TIMES;
use crate::render::FrameTimes;
use crate::text::printable;

/// 0 if the pass did not run in this frame.
pub fn pass_ms(frame: &FrameTimes, name: &str) -> f64 {
    frame.passes.iter().find(|pass| pass.name == name).map_or(0.0, |pass| pass.milliseconds)
}

/// Every name in some lists of passes, each after the one that it follows where it first appears.
pub fn merged(
    lists: impl Iterator<Item = impl Iterator<Item = &'static str>>,
) -> Vec<&'static str> {
    let mut names = Vec::new();
    for list in lists {
        let mut next = 0;
        for name in list {
            let place = names.iter().position(|&known| known == name).unwrap_or_else(|| {
                names.insert(next, name);
                next
            });
            next = place + 1;
        }
    }
    names
}

pub fn pass_names<'a>(frames: impl Iterator<Item = &'a FrameTimes>) -> Vec<&'static str> {
    merged(frames.map(|frame| frame.passes.iter().map(|pass| pass.name)))
}

pub fn write_csv(folder: &Path, cases: &[Case], sweep: Option<&str>) -> Result<()> {
    let runs = in_order_drawn(cases);
    let passes = pass_names(runs.iter().flat_map(|(_, _, run)| &run.frames));
    let times = ["gpu", "interior", "cpu"]
        .iter()
        .chain(&passes)
        .chain(&["frame"])
        .map(|name| format!("{name}_ms"));
    let labels =
        ["shot", "mode"].into_iter().chain(sweep).chain(["software", "run", "frame", "seconds"]);
    let mut writer = csv::Writer::from_writer(Vec::new());
    writer.write_record(labels.map(String::from).chain(times))?;
    for (case, number, run) in runs {
        for (index, (frame, shot)) in run.frames.iter().zip(&case.subject.frames).enumerate() {
            let names = [as_text(&case.subject.name), case.mode.name().to_owned()];
            let place =
                [case.device.info().software.to_string(), number.to_string(), index.to_string()];
            let figures = [shot.seconds, frame.gpu_ms(), frame.interior_ms(), frame.cpu_ms]
                .into_iter()
                .chain(passes.iter().map(|name| pass_ms(frame, name)))
                .chain([frame.frame_ms])
                // Adding zero turns the negative zero of an empty sum positive.
                .map(|figure| format!("{:.6}", figure + 0.0));
            let value = sweep.map(|_| as_value(case.variant.value.as_deref().unwrap_or_default()));
            writer.write_record(names.into_iter().chain(value).chain(place).chain(figures))?;
        }
    }
    write_whole(&folder.join(FRAME_TIMES), &writer.into_inner()?)
}

/// A negative number stays a number.
fn as_value(value: &str) -> String {
    if value.parse::<f64>().is_ok() { value.to_owned() } else { as_text(value) }
}

/// Control characters are spelt out. A spreadsheet runs a cell that starts like a formula, unless
/// an apostrophe comes first.
fn as_text(name: &str) -> String {
    let is_formula =
        name.starts_with(['\t', '\r', '\n']) || name.trim_start().starts_with(['=', '+', '-', '@']);
    format!("{}{}", if is_formula { "'" } else { "" }, printable(name))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_formulas_and_control_characters_are_changed() {
        for name in ["=1+1", "+1", "-1", "@SUM(A1)", " =1"] {
            assert_eq!(as_text(name), format!("'{name}"));
        }
        assert_eq!(as_text("\tx"), r"'\tx");
        assert_eq!(as_text("a\x1b[2J\r\n\u{202e}"), r"a\u{1b}[2J\r\n\u{202e}");
        for name in ["curtain-wall", "<b>&\"", "a=b"] {
            assert_eq!(as_text(name), name);
        }
    }

    #[test]
    fn passes_keep_their_order_in_the_frame() {
        let lists = [&["classify", "traced", "taa"][..], &["update", "classify", "flat", "taa"]];
        let names = merged(lists.iter().map(|list| list.iter().copied()));
        assert_eq!(names, ["update", "classify", "flat", "traced", "taa"]);
    }
}
