//! The standard set of benchmarks, and its tables in Markdown.

use std::rc::Rc;

use anyhow::Result;

use super::frames::merged;
use super::outcome::Outcome;
use super::{Report, STEP_SECONDS, Variant, tables};
use crate::gpu::{Backend, Device};
use crate::measure::report::Difference;
use crate::measure::subject::{Kind, Subject};
use crate::measure::table::{Columns, Table};
use crate::render::{Mode, Settings};
use crate::scene::Scene;
use crate::scene::shot::CameraPath;
use crate::text::printable;

/// The name of the column that tells the parts apart.
pub const KEY: &str = "with";

const MODES: [Mode; 6] =
    [Mode::None, Mode::Hybrid, Mode::Traced, Mode::Raster, Mode::Parallax, Mode::Dual];

type Switch = fn(&mut Settings) -> &mut bool;

/// Each feature, and the built-in shot that shows most of it.
const FEATURES: [(&str, Switch, &str); 6] = [
    ("sun", |it| &mut it.sun_in_rooms, "sunlit"),
    ("see-through", |it| &mut it.see_through, "corner"),
    ("reflections", |it| &mut it.reflections, "close"),
    ("spill", |it| &mut it.spill, "night"),
    ("motion", |it| &mut it.motion, "night"),
    ("people", |it| &mut it.people, "night"),
];

/// The built-in city, which is timed beside the built-in street, and a small one with the same shots.
pub struct Cities {
    pub large: Scene,
    pub small: Scene,
}

/// The frames from the middle of a path that is drawn at its own pace: enough for a 99th percentile in one run.
const MOST_PACED_FRAMES: u32 = 120;

/// The frames in a run of a shot, and those that span a path. `None` lets a path keep its pace.
#[derive(Clone, Copy)]
pub struct Frames {
    pub shot: u32,
    pub path: Option<u32>,
}

/// `base` has the scene and all the options, and its subjects and modes are ignored. Parts that share
/// a renderer are neighbours.
pub fn variants(
    base: &Variant,
    cities: Option<Cities>,
    frames: Frames,
    device: &Device,
) -> Result<Vec<Variant>> {
    let shots = |scene: &Scene| -> Vec<_> {
        scene.shots().iter().map(|shot| Subject::held(shot, frames.shot, STEP_SECONDS)).collect()
    };
    let along = |path: &CameraPath| {
        let count = frames.path.map_or_else(|| path.frame_count(STEP_SECONDS), Ok)?;
        let taken = if frames.path.is_some() { count } else { count.min(MOST_PACED_FRAMES) };
        let middle = path.frames(count).skip((count - taken) as usize / 2).take(taken as usize);
        Ok(Subject { name: path.name.clone(), kind: Kind::Path, frames: middle.collect() })
    };
    let in_all_modes = |scene: &Rc<Scene>, paths: &[CameraPath]| -> Result<Variant> {
        let subjects = shots(scene).into_iter().map(Ok).chain(paths.iter().map(along));
        let (scene, subjects) = (scene.clone(), subjects.collect::<Result<_>>()?);
        Ok(Variant { scene, subjects, modes: MODES.into(), has_flip: true, ..base.clone() })
    };
    let in_hybrid = |scene: &Rc<Scene>, value: String| Variant {
        value: Some(value),
        scene: scene.clone(),
        subjects: shots(scene),
        modes: vec![Mode::Hybrid],
        has_flip: false,
        ..base.clone()
    };
    let size @ [width, height] = base.size.map(|side| 2 * side);
    let larger = |scene| Variant { size, ..in_hybrid(scene, format!("{width}x{height}")) };

    // The street's own path is for the hand-over, and says little about speed.
    let paths = if cities.is_some() { &[] } else { base.scene.paths() };
    let mut variants = vec![in_all_modes(&base.scene, paths)?, larger(&base.scene)];
    for (name, switch, shot) in FEATURES {
        let mut variant = in_hybrid(&base.scene, format!("no {name}"));
        *switch(&mut variant.settings) = false;
        let place = variant.subjects.iter().position(|subject| subject.name == shot);
        variant.subjects = vec![variant.subjects.swap_remove(place.unwrap_or(0))];
        variants.push(variant);
    }
    // Each back end has bakes of its own, which would take a software driver as long as all the rest.
    if device.backend() != Backend::Compute && !device.info().software {
        let mut variant = in_hybrid(&base.scene, "the compute back end".to_owned());
        variant.device.backend = Some(Backend::Compute);
        variants.push(variant);
    }
    if let Some(Cities { large, small }) = cities {
        let (large, windows) = (Rc::new(large), small.window_count());
        let mut fewer = in_hybrid(&Rc::new(small), format!("{windows} windows"));
        fewer.subjects.truncate(1);
        let mut at_larger_size = larger(&base.scene);
        (at_larger_size.scene, at_larger_size.subjects) = (large.clone(), shots(&large));
        variants.extend([in_all_modes(&large, large.paths())?, at_larger_size, fewer]);
    }
    Ok(variants)
}

pub(super) fn markdown(report: &Report) -> String {
    let (plain, varied): (Vec<&Outcome>, Vec<_>) =
        report.results.iter().partition(|it| it.sweep_value.is_none());
    let subjects: Vec<&[&Outcome]> = plain.chunks(MODES.len()).collect();
    let hybrid: Vec<&Outcome> =
        plain.iter().copied().filter(|it| it.mode == Mode::Hybrid).collect();
    let against = report.method.flip_against.name();
    let mut tables = vec![
        by_mode(
            &subjects,
            &MODES,
            "The whole frame, ms; = marks runs that overlap those of hybrid",
            |it| {
                let mark = if it.overlaps.contains(&Mode::Hybrid) { "= " } else { "" };
                Some((it.frame_ms.p50, format!("{mark}{:.2}", it.frame_ms.p50)))
            },
        ),
        by_mode(
            &subjects,
            &MODES[1..],
            "Interiors, ms, and in brackets GPU time less that of none",
            |it| {
                Some((
                    it.interior_ms.p50,
                    format!("{:.2} ({:.2})", it.interior_ms.p50, it.over_none_ms?),
                ))
            },
        ),
        by_mode(&subjects, &MODES, &format!("Window FLIP against {against}"), |it| {
            it.flip_windows.map(|flip| (flip, format!("{flip:.3}")))
        }),
        spread(&hybrid),
        passes(&hybrid),
        variations(&varied, &hybrid),
    ];
    tables
        .extend(tables::changes(report).into_iter().chain(Difference::table(&report.differences)));
    let ([width, height], runs) = (report.method.size, report.method.runs);
    let (caption, mark) = (report.origin.caption(), tables::software_mark(report));
    let heading = format!("{caption}, at {width}x{height}. Medians over {runs} runs{mark}.\n");
    Vec::from_iter([heading].into_iter().chain(tables.iter().map(Table::markdown))).join("\n")
}

fn by_mode(
    subjects: &[&[&Outcome]],
    modes: &[Mode],
    title: &str,
    cell: impl Fn(&Outcome) -> Option<(f64, String)>,
) -> Table {
    let mut columns = Columns::of(subjects).words("Shot or path", |rivals| &rivals[0].shot);
    for &mode in modes {
        columns =
            columns.labelled(mode.name(), |rivals| cell(rivals.iter().find(|it| it.mode == mode)?));
    }
    columns.titled(title)
}

fn spread(hybrid: &[&Outcome]) -> Table {
    Columns::of(hybrid)
        .words("Shot or path", |it| &it.shot)
        .figure("p50", 2, |it| it.frame_ms.p50)
        .figure("p99", 2, |it| it.tails()[1])
        .figure("max", 2, |it| it.frame_ms.max)
        .figure("CPU p50", 2, |it| it.cpu_ms.p50)
        .labelled("T/P/F %", |it| it.coverage.tier_share.cell())
        .figure("Late cells", 0, |it| f64::from(it.cells_missing))
        .figure("GPU MiB", 0, |it| it.gpu_memory_mib)
        .titled("Frames of hybrid, ms")
}

fn passes(hybrid: &[&Outcome]) -> Table {
    let names = merged(hybrid.iter().map(|result| result.passes.iter().map(|pass| pass.0)));
    let mut columns = Columns::of(&names).words("Pass", |name| name);
    for result in hybrid {
        columns =
            columns.figure(&printable(&result.shot), 2, |name| result.pass(name).map(|it| it.p50));
    }
    columns.titled("Passes of hybrid, ms")
}

fn variations(varied: &[&Outcome], hybrid: &[&Outcome]) -> Table {
    let usual =
        |one: &Outcome| hybrid.iter().find(|it| (&it.shot, it.kind) == (&one.shot, one.kind));
    Columns::of(varied)
        .words("With", |it| it.sweep_value.as_deref().unwrap_or_default())
        .words("Shot", |it| &it.shot)
        .figure("Frame", 2, |it| it.frame_ms.p50)
        .figure("Change", 2, |it| usual(it).map(|usual| it.frame_ms.p50 - usual.frame_ms.p50))
        .figure("GPU MiB", 0, |it| it.gpu_memory_mib)
        .titled("Hybrid with one thing changed, ms")
}
