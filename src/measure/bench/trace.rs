//! `trace.json`: every timed frame and its passes, in the Trace Event format that Perfetto opens.
//!
//! Durations are measured. The GPU's clock is not tied to the CPU's, so a frame's passes are placed to
//! end as the frame does, and runs follow each other with the untimed work between them left out.

use std::path::Path;

use anyhow::Result;
use serde::Serialize;

use super::{Case, in_order_drawn};
use crate::files::write_whole;
use crate::outputs::layout::TRACE;
use crate::render::is_interior_pass;

const TRACKS: [&str; 4] = ["Runs", "Frames (wall clock)", "GPU passes", "CPU"];
const RUNS: usize = 0;
const FRAMES: usize = 1;
const GPU: usize = 2;
const CPU: usize = 3;

/// Times are in microseconds.
#[derive(Serialize)]
#[serde(tag = "ph")]
enum Event {
    #[serde(rename = "M")]
    Track { name: &'static str, pid: u32, tid: usize, args: Named },
    #[serde(rename = "X")]
    Slice { name: String, cat: &'static str, pid: u32, tid: usize, ts: f64, dur: f64 },
}

#[derive(Serialize)]
struct Named {
    name: &'static str,
}

#[derive(Default)]
struct Timeline {
    events: Vec<Event>,
    /// The nanosecond at which each track is free. Slices on a track must not overlap, even by rounding.
    ends: [u64; TRACKS.len()],
}

fn nanoseconds(milliseconds: f64) -> u64 {
    (milliseconds * 1e6) as u64
}

impl Timeline {
    /// It starts at `earliest`, or as soon after that as its track is free.
    fn add(&mut self, track: usize, name: String, cat: &'static str, earliest: u64, length: u64) {
        let start = earliest.max(self.ends[track]);
        self.ends[track] = start + length + 1;
        let [ts, dur] = [start, length].map(|time| time as f64 / 1e3);
        self.events.push(Event::Slice { name, cat, pid: 1, tid: track + 1, ts, dur });
    }
}

pub fn write(folder: &Path, cases: &[Case]) -> Result<()> {
    #[derive(Serialize)]
    #[serde(rename_all = "camelCase")]
    struct Trace {
        trace_events: Vec<Event>,
    }
    let mut timeline = Timeline::default();
    for (tid, name) in (1..).zip(TRACKS) {
        timeline.events.push(Event::Track {
            name: "thread_name",
            pid: 1,
            tid,
            args: Named { name },
        });
    }
    for (case, number, run) in in_order_drawn(cases) {
        let start = timeline.ends.into_iter().max().unwrap_or(0);
        for (index, frame) in run.frames.iter().enumerate() {
            let (began, name) = (timeline.ends[FRAMES].max(start), format!("frame {index}"));
            timeline.add(CPU, name.clone(), "cpu", began, nanoseconds(frame.cpu_ms));
            timeline.add(FRAMES, name, "frame", began, nanoseconds(frame.frame_ms));
            let first =
                timeline.ends[FRAMES].saturating_sub(nanoseconds(frame.gpu_ms())).max(start);
            for pass in &frame.passes {
                let category = if is_interior_pass(pass.name) { "interiors" } else { "renderer" };
                timeline.add(
                    GPU,
                    pass.name.to_owned(),
                    category,
                    first,
                    nanoseconds(pass.milliseconds),
                );
            }
        }
        let value =
            case.variant.value.as_ref().map(|value| format!(", {value}")).unwrap_or_default();
        let name = format!("{}, {}{value}, run {number}", case.subject.name, case.mode.name());
        let end = timeline.ends.into_iter().max().unwrap_or(start);
        timeline.add(RUNS, name, "run", start, end - start);
    }
    write_whole(&folder.join(TRACE), &serde_json::to_vec(&Trace { trace_events: timeline.events })?)
}
