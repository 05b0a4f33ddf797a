//! The samples of one view that the GPU may not have finished.

use std::collections::VecDeque;
use std::time::Instant;

use anyhow::Result;

use super::layout::GpuDraw;
use super::times::FrameTimes;
use crate::gpu::{Buffer, Commands, FRAMES_IN_FLIGHT, Readback, Submission};

/// What a sample adds to the times of its frame.
pub struct Account {
    /// All but the passes, which are timed on the GPU.
    pub times: FrameTimes,
    /// The submission that built a new district, if this sample is the first to show it.
    pub streaming: Option<Submission>,
    /// When the CPU began to record it.
    pub began: Instant,
    pub ends_frame: bool,
    /// The milliseconds that the traced tier was to be held to.
    pub ray_budget: Option<f32>,
}

/// What the CPU learns from a sample.
pub struct Counts {
    draws: Readback,
    kind_sizes: Readback,
    has_sizes: bool,
}

impl Counts {
    /// Records a copy of the interiors' `kind_sizes` too.
    pub fn add_sizes(&mut self, commands: &mut Commands, kind_sizes: &Buffer) {
        self.kind_sizes.copy_from(commands, kind_sizes);
        self.has_sizes = true;
    }
}

struct Submitted {
    submission: Submission,
    counts: Counts,
    account: Option<Account>,
}

/// What has become known of the samples that have finished.
#[derive(Default)]
pub struct Finished {
    /// The most triangles that any of them drew.
    pub triangles: u32,
    /// For each of them, as [`interiors::View::kind_sizes`](crate::interiors::View::kind_sizes).
    pub kind_sizes: Vec<Vec<f32>>,
    /// Each with its ray budget.
    pub frames: Vec<(FrameTimes, Option<f32>)>,
}

#[derive(Default)]
pub struct InFlightSamples {
    queue: VecDeque<Submitted>,
    /// These are used again, so that a frame makes no buffer.
    idle_counts: Vec<Counts>,
    /// The times of the finished samples of a frame that has more to come.
    open_frame: FrameTimes,
    /// When the latest sample of a frame was seen to have finished.
    last_finish: Option<Instant>,
}

impl InFlightSamples {
    /// Records a copy of the indirect `draws` for the CPU.
    pub fn read_back(
        &mut self,
        commands: &mut Commands,
        draws: &Buffer,
        kinds: usize,
    ) -> Result<Counts> {
        let readback = |bytes| Readback::new(&commands.gpu, bytes);
        let new = || {
            let kind_sizes = readback((kinds * size_of::<f32>()) as u64)?;
            anyhow::Ok(Counts { draws: readback(draws.bytes())?, kind_sizes, has_sizes: false })
        };
        let mut counts = self.idle_counts.pop().map_or_else(new, Ok)?;
        counts.draws.copy_from(commands, draws);
        Ok(Counts { has_sizes: false, ..counts })
    }

    /// `counts` is what [`Self::read_back`] gave, and `account` is `None` for work outside any frame.
    pub fn push(&mut self, submission: Submission, counts: Counts, account: Option<Account>) {
        self.queue.push_back(Submitted { submission, counts, account });
    }

    /// Waits until another sample may be submitted. It collects only the samples that it had to
    /// wait for, even if more have finished, so that no picture depends on timing.
    pub fn make_room(&mut self) -> Result<Finished> {
        self.wait_until(FRAMES_IN_FLIGHT - 1)
    }

    /// How many whole frames are among them.
    pub fn frames(&self) -> usize {
        self.queue
            .iter()
            .flat_map(|sample| &sample.account)
            .filter(|account| account.ends_frame)
            .count()
    }

    pub fn finish(&mut self) -> Result<Finished> {
        self.wait_until(0)
    }

    fn wait_until(&mut self, left: usize) -> Result<Finished> {
        let mut finished = Finished::default();
        for Submitted { submission, mut counts, account } in
            self.queue.drain(..self.queue.len().saturating_sub(left))
        {
            let passes = submission.wait()?;
            let triangles =
                counts.draws.contents::<GpuDraw>()?.iter().map(|draw| draw.vertex_count / 3).sum();
            finished.triangles = finished.triangles.max(triangles);
            if counts.has_sizes {
                finished.kind_sizes.push(counts.kind_sizes.contents()?);
            }
            self.idle_counts.push(counts);
            let Some(Account { mut times, streaming, began, ends_frame, ray_budget }) = account
            else {
                continue;
            };
            let now = Instant::now();
            let since = self.last_finish.replace(now).map_or(began, |last| last.max(began));
            times.frame_ms = (now - since).as_secs_f64() * 1e3;
            times.passes = streaming.as_ref().map_or(Ok(Vec::new()), Submission::wait)?;
            times.passes.extend(passes);
            self.open_frame.add(times);
            if ends_frame {
                finished.frames.push((std::mem::take(&mut self.open_frame), ray_budget));
            }
        }
        Ok(finished)
    }
}
