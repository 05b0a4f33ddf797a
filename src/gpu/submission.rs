//! Lamplight's own command buffers: beginning, timing, submitting and awaiting them.

use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};

use anyhow::Result;
use ash::vk::{self, PipelineStageFlags2 as Stage};

use super::commands::Commands;
use super::device::{Gpu, lock};
use super::error::Checked;
use super::queue::{Batch, Lane};

const MOST_TIMESTAMPS: u32 = 256;

/// The GPU time of one named pass.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct PassTime {
    /// The pass.
    pub name: &'static str,
    /// From timestamps on the GPU.
    pub milliseconds: f64,
}

#[derive(Default)]
struct CommandPool {
    raw: vk::CommandPool,
    buffers: Vec<vk::CommandBuffer>,
    /// How many of those have been begun since it was last reset.
    used: usize,
}

impl CommandPool {
    fn begin_buffer(&mut self, device: &ash::Device, family: u32) -> Result<vk::CommandBuffer> {
        let pool_info = vk::CommandPoolCreateInfo::default().queue_family_index(family);
        let once = vk::CommandBufferBeginInfo::default()
            .flags(vk::CommandBufferUsageFlags::ONE_TIME_SUBMIT);
        // SAFETY: the pool is ours alone, and has no work running when its first buffer is begun.
        unsafe {
            if self.raw == vk::CommandPool::null() {
                self.raw = device.create_command_pool(&pool_info, None).checked()?;
            } else if self.used == 0 {
                device.reset_command_pool(self.raw, Default::default()).checked()?;
            }
            if self.used == self.buffers.len() {
                let one = vk::CommandBufferAllocateInfo::default().command_pool(self.raw);
                let one = one.command_buffer_count(1);
                self.buffers.extend(device.allocate_command_buffers(&one).checked()?);
            }
            device.begin_command_buffer(self.buffers[self.used], &once).checked()?;
        }
        self.used += 1;
        Ok(self.buffers[self.used - 1])
    }
}

/// The Vulkan objects behind a recording, which are used again once its work has finished.
#[derive(Default)]
pub(super) struct Pools {
    graphics: CommandPool,
    compute: CommandPool,
    timestamps: vk::QueryPool,
}

impl Pools {
    /// # Safety
    /// Their work must have finished.
    pub unsafe fn destroy(self, device: &ash::Device) {
        // SAFETY: the caller's promise. Null handles may be destroyed.
        unsafe {
            device.destroy_query_pool(self.timestamps, None);
            device.destroy_command_pool(self.graphics.raw, None);
            device.destroy_command_pool(self.compute.raw, None);
        }
    }
}

pub(super) struct Recorder {
    gpu: Arc<Gpu>,
    pools: Pools,
    /// That of the command buffer which is recording, and the earlier ones of its batch.
    lane: Lane,
    parts: Vec<(Lane, vk::CommandBuffer)>,
    /// The passes' names. Pass i runs from timestamp i to timestamp i + 1.
    passes: Vec<&'static str>,
    /// Whether later passes count as part of the latest.
    is_timed_as_one: bool,
    waited: Duration,
}

impl Recorder {
    fn new(gpu: &Arc<Gpu>) -> Result<Self> {
        let mut recorder = Self {
            gpu: gpu.clone(),
            pools: lock(&gpu.idle_pools).pop().unwrap_or_default(),
            lane: Lane::Graphics,
            parts: Vec::new(),
            passes: Vec::new(),
            is_timed_as_one: false,
            waited: Duration::ZERO,
        };
        let pools = &mut recorder.pools;
        (pools.graphics.used, pools.compute.used) = (0, 0);
        if pools.timestamps == vk::QueryPool::null() {
            let info = vk::QueryPoolCreateInfo::default().query_type(vk::QueryType::TIMESTAMP);
            // SAFETY: the description is complete and valid.
            let made =
                unsafe { gpu.device.create_query_pool(&info.query_count(MOST_TIMESTAMPS), None) };
            pools.timestamps = made.checked()?;
        }
        Ok(recorder)
    }

    fn begin_buffer(&mut self) -> Result<vk::CommandBuffer> {
        let Gpu { device, adapter, .. } = &*self.gpu;
        match (self.lane, adapter.compute_queues) {
            (Lane::Left | Lane::Right | Lane::Joined, Some((family, _))) => {
                self.pools.compute.begin_buffer(device, family)
            }
            _ => self.pools.graphics.begin_buffer(device, adapter.queue_family),
        }
    }
}

impl Drop for Recorder {
    fn drop(&mut self) {
        let pools = std::mem::take(&mut self.pools);
        self.gpu.retire(|gpu| lock(&gpu.idle_pools).push(pools));
    }
}

/// Work that has been submitted. It runs to its end whether or not this is kept.
pub struct Submission {
    recorder: Recorder,
    pub(super) value: u64,
}

impl Submission {
    /// How long the recording stood still between its [pieces](Commands::in_pieces).
    pub fn waited(&self) -> Duration {
        self.recorder.waited
    }

    /// Waits for the work, and gives the time of each of its passes.
    pub fn wait(&self) -> Result<Vec<PassTime>> {
        let Recorder { gpu, pools, passes, .. } = &self.recorder;
        gpu.wait_for(self.value)?;
        let mut ticks = vec![0_u64; passes.len() + 1];
        if !passes.is_empty() {
            let flags = vk::QueryResultFlags::TYPE_64 | vk::QueryResultFlags::WAIT;
            // SAFETY: the work that wrote these timestamps has finished.
            unsafe { gpu.device.get_query_pool_results(pools.timestamps, 0, &mut ticks, flags) }
                .checked()?;
        }
        let tick_milliseconds = f64::from(gpu.adapter.limits.timestamp_period) * 1e-6;
        let times = passes.iter().zip(ticks.windows(2)).map(|(&name, span)| PassTime {
            name,
            milliseconds: span[1].saturating_sub(span[0]) as f64 * tick_milliseconds,
        });
        Ok(times.collect())
    }
}

impl Gpu {
    /// A new command buffer. It sees every upload that is made before it is submitted, and all that
    /// earlier submissions wrote.
    pub fn record(self: &Arc<Self>) -> Result<Commands> {
        self.collect_garbage();
        let mut recorder = Recorder::new(self)?;
        Ok(Commands::new(self, recorder.begin_buffer()?, Some(recorder)))
    }

    /// Records work and submits it, without waiting for it.
    pub fn submit(
        self: &Arc<Self>,
        record: impl FnOnce(&mut Commands) -> Result<()>,
    ) -> Result<Submission> {
        let mut commands = self.record()?;
        record(&mut commands)?;
        commands.submit()
    }

    pub(super) fn wait_for(&self, value: u64) -> Result<()> {
        self.queue.wait(&self.device, value)?;
        self.collect_garbage();
        Ok(())
    }

    /// Waits for all that has been uploaded or submitted so far.
    pub fn wait_idle(self: &Arc<Self>) -> Result<()> {
        self.flush_uploads()?;
        self.wait_for(self.queue.submitted())
    }
}

const OWN: &str = "a host submits its own command buffers";

impl Commands {
    pub(crate) fn submit(self) -> Result<Submission> {
        self.gpu.flush_uploads()?;
        self.submit_between(None, None)
    }

    /// Submits with a swapchain image's semaphores, and leaves the pending uploads alone.
    pub(super) fn submit_between(
        mut self,
        wait: Option<vk::Semaphore>,
        signal: Option<vk::Semaphore>,
    ) -> Result<Submission> {
        self.end_pass();
        self.mark_time(None);
        let value = self.send(wait, signal)?;
        Ok(Submission { recorder: self.recorder.expect(OWN), value })
    }

    fn send(&mut self, wait: Option<vk::Semaphore>, signal: Option<vk::Semaphore>) -> Result<u64> {
        self.end_buffer()?;
        let parts = std::mem::take(&mut self.recorder.as_mut().expect(OWN).parts);
        let (gpu, batch) = (&self.gpu, Batch { parts, wait, signal });
        self.ticket.submitted = gpu.queue.submit(&gpu.device, batch)?;
        if gpu.serializes_passes.load(Ordering::Relaxed) {
            gpu.wait_for(self.ticket.submitted)?;
        }
        Ok(self.ticket.submitted)
    }

    fn end_buffer(&mut self) -> Result<()> {
        let recorder = self.recorder.as_mut().expect(OWN);
        recorder.parts.push((recorder.lane, self.raw));
        // SAFETY: the buffer is recording.
        unsafe { self.gpu.device.end_command_buffer(self.raw) }.checked()
    }

    /// Spreads new commands over the device's queues. They start in [`Lane::Ahead`], which is not timed,
    /// and must go on in each later lane. The rest is [timed as one](Self::time_as_one).
    pub(crate) fn spread(&mut self) {
        let recorder = self.recorder.as_mut().expect(OWN);
        (recorder.lane, recorder.is_timed_as_one) = (Lane::Ahead, true);
    }

    /// It does nothing unless the commands were [spread](Self::spread). No compute queue can draw.
    pub(crate) fn go_on_in(&mut self, lane: Lane) -> Result<()> {
        if self.recorder.as_ref().is_none_or(|it| it.parts.is_empty() && it.lane != Lane::Ahead) {
            return Ok(());
        }
        self.end_pass();
        self.end_buffer()?;
        let recorder = self.recorder.as_mut().expect(OWN);
        recorder.lane = lane;
        recorder.is_timed_as_one &= lane != Lane::Graphics;
        self.raw = recorder.begin_buffer()?;
        self.full_barrier();
        self.time_as_one();
        Ok(())
    }

    /// Launches `threads` at most `most` at a time, each piece in a submission of its own, so that
    /// long work neither trips a desktop's GPU watchdog nor holds up another thread's frames.
    pub(crate) fn in_pieces(
        &mut self,
        threads: Range<u32>,
        most: u32,
        mut launch: impl FnMut(&mut Self, Range<u32>) -> Result<()>,
    ) -> Result<()> {
        for first in threads.clone().step_by(most as usize) {
            if first != threads.start {
                self.gpu.flush_uploads()?;
                let previous = self.ticket.submitted;
                self.send(None, None)?;
                let (start, recorder) = (Instant::now(), self.recorder.as_mut().expect(OWN));
                self.gpu.wait_for(previous)?;
                recorder.waited += start.elapsed();
                self.raw = recorder.begin_buffer()?;
                self.full_barrier();
            }
            launch(self, first..threads.end.min(first.saturating_add(most)))?;
        }
        Ok(())
    }

    /// Times all that follows as the one pass `frame`. A timestamp waits for the work before it, so passes can
    /// overlap only without them.
    pub(crate) fn time_as_one(&mut self) {
        self.mark_time(Some("frame"));
        self.recorder.as_mut().expect(OWN).is_timed_as_one = true;
    }

    /// Writes the timestamp that ends the open pass, and that begins the `next` if there is one.
    pub(super) fn mark_time(&mut self, next: Option<&'static str>) {
        let Some(Recorder { pools, passes, is_timed_as_one, .. }) = &mut self.recorder else {
            return;
        };
        if *is_timed_as_one && next.is_some() {
            return;
        }
        let (timestamps, index) = (pools.timestamps, passes.len() as u32);
        passes.extend(next);
        if passes.is_empty() {
            return;
        }
        assert!(index < MOST_TIMESTAMPS, "too many passes in one submission");
        // Lavapipe reads the clock at a barrier. These have no stages, and so order nothing.
        let settle = |commands: &mut Self| {
            if commands.gpu.info().software {
                commands.barrier([Stage::NONE; 2]);
            }
        };
        settle(self);
        // SAFETY: the buffer is recording, and the index is inside the pool.
        unsafe {
            if index == 0 {
                self.gpu.device.cmd_reset_query_pool(self.raw, timestamps, 0, MOST_TIMESTAMPS);
            }
            self.gpu.device.cmd_write_timestamp2(self.raw, Stage::ALL_COMMANDS, timestamps, index);
        }
        settle(self);
    }
}
