//! A command buffer while it is recorded: its passes, barriers and transfers.

use std::ffi::CString;
use std::sync::Arc;
use std::sync::atomic::Ordering;

use anyhow::{Result, ensure};
use ash::vk::{self, PipelineStageFlags2 as Stage};
use bytemuck::Pod;

use super::barriers::{Access, Hazards, memory_barrier};
use super::buffer::Buffer;
use super::constants::BoundConstants;
use super::device::Gpu;
use super::garbage::Ticket;
use super::handle::Device;
use super::submission::Recorder;

/// Vulkan lets a write of this size travel in the command buffer, which spares a staging buffer.
const MOST_INLINE_BYTES: u64 = 1 << 16;

/// A command buffer that Lamplight records into.
pub struct Commands {
    pub(crate) gpu: Arc<Gpu>,
    pub(super) raw: vk::CommandBuffer,
    /// `None` for a host's command buffer, which is neither timed nor submitted here.
    pub(super) recorder: Option<Recorder>,
    pub(super) ticket: Ticket,
    pub(super) constants: [Option<BoundConstants>; 2],
    hazards: Hazards,
    is_in_pass: bool,
}

/// Keeps alive all that a host's command buffer uses, even what is dropped or removed meanwhile.
/// Drop it once the GPU has finished that command buffer, and no sooner.
#[must_use = "keep this until the GPU has finished the command buffer"]
pub struct InFlight {
    _ticket: Ticket,
}

impl Commands {
    /// Records into a host's command buffer, until [`Self::finish`]. It starts with a barrier, so
    /// it sees whatever the host has recorded or submitted before.
    ///
    /// # Safety
    ///
    /// - `command_buffer` is a primary one of this device and of the queue family that it was
    ///   given. It is recording, outside a render pass, and no other thread uses it meanwhile.
    /// - It is submitted exactly once, to the queue that the device was given, and in the order in
    ///   which such command buffers were recorded. If recording fails it is submitted all the same,
    ///   or else the `Interiors` that recorded into it is not used again.
    /// - What [`Self::finish`] returns is kept until the GPU has finished the command buffer.
    pub unsafe fn wrap(device: &Device, command_buffer: vk::CommandBuffer) -> Self {
        device.gpu.collect_garbage();
        Self::new(&device.gpu, command_buffer, None)
    }

    /// Ends with a barrier, so that the host's next commands see all that was written. The bound
    /// pipelines, descriptor sets and push constants are undefined afterwards.
    pub fn finish(mut self) -> InFlight {
        self.end_pass();
        let stages = self.hazards.clear();
        self.barrier([stages, Stage::ALL_COMMANDS]);
        InFlight { _ticket: self.ticket }
    }

    /// Records the barrier that the host's next command needs, if its shaders run at `stages` and
    /// have this access. Later commands then wait for it in turn.
    pub fn prepare(&mut self, stages: vk::PipelineStageFlags2, access: &Access) {
        self.declare(&[(stages, access), (stages, &self.constants_access())]);
    }

    /// Orders all that came before and all that follows.
    pub fn full_barrier(&mut self) {
        self.hazards.clear();
        self.barrier([Stage::ALL_COMMANDS; 2]);
    }

    pub(super) fn new(gpu: &Arc<Gpu>, raw: vk::CommandBuffer, recorder: Option<Recorder>) -> Self {
        let mut commands = Self {
            gpu: gpu.clone(),
            raw,
            recorder,
            ticket: Ticket::new(gpu),
            constants: [None; 2],
            hazards: Hazards::default(),
            is_in_pass: false,
        };
        commands.full_barrier();
        commands
    }

    /// Ends the open pass and begins another. Passes are labelled and timed, and imply no barrier.
    pub(crate) fn pass(&mut self, name: &'static str) {
        self.end_pass();
        self.mark_time(Some(name));
        self.is_in_pass = true;
        if let (Some(labels), Ok(name)) = (&self.gpu.labels, CString::new(name)) {
            let label = vk::DebugUtilsLabelEXT::default().label_name(&name);
            // SAFETY: the buffer is recording.
            unsafe { labels.cmd_begin_debug_utils_label(self.raw, &label) };
        }
    }

    pub(super) fn end_pass(&mut self) {
        if let (true, Some(labels)) = (std::mem::take(&mut self.is_in_pass), &self.gpu.labels) {
            // SAFETY: the buffer is recording, and a label is open.
            unsafe { labels.cmd_end_debug_utils_label(self.raw) };
        }
    }

    /// Records the barrier that the next command needs, given what it accesses at each stage.
    pub(super) fn declare(&mut self, accesses: &[(Stage, &Access)]) {
        if self.gpu.serializes_passes.load(Ordering::Relaxed) {
            self.full_barrier();
        }
        if let Some(stages) = self.hazards.add(accesses) {
            self.barrier(stages);
        }
    }

    pub(super) fn barrier(&mut self, stages: [Stage; 2]) {
        let barriers = [memory_barrier(stages)];
        let dependency = vk::DependencyInfo::default().memory_barriers(&barriers);
        // SAFETY: the buffer is recording.
        unsafe { self.gpu.device.cmd_pipeline_barrier2(self.raw, &dependency) };
    }

    /// Changes the layout of images, between the given source and destination stages.
    pub(super) fn transition(
        &mut self,
        images: impl IntoIterator<Item = (vk::Image, vk::ImageSubresourceRange)>,
        [from, to]: [vk::ImageLayout; 2],
        stages: [Stage; 2],
    ) {
        let scopes = memory_barrier(stages);
        let barriers = images.into_iter().map(|(image, range)| {
            vk::ImageMemoryBarrier2::default()
                .src_stage_mask(scopes.src_stage_mask)
                .src_access_mask(scopes.src_access_mask)
                .dst_stage_mask(scopes.dst_stage_mask)
                .dst_access_mask(scopes.dst_access_mask)
                .old_layout(from)
                .new_layout(to)
                .image(image)
                .subresource_range(range)
        });
        let barriers: Vec<_> = barriers.collect();
        let dependency = vk::DependencyInfo::default().image_memory_barriers(&barriers);
        // SAFETY: the buffer is recording, and its ticket keeps the images alive.
        unsafe { self.gpu.device.cmd_pipeline_barrier2(self.raw, &dependency) };
    }

    /// Overwrites the values of `buffer` from index `first` on.
    pub(crate) fn write<T: Pod>(
        &mut self,
        buffer: &mut Buffer,
        first: usize,
        values: &[T],
    ) -> Result<()> {
        let (offset, size) = ((first * size_of::<T>()) as u64, size_of_val(values) as u64);
        ensure!(offset + size <= buffer.bytes(), "a write passes the end of its buffer");
        let bytes = bytemuck::cast_slice(values);
        if (1..=MOST_INLINE_BYTES).contains(&size) && (offset | size) % 4 == 0 {
            self.declare(&[(Stage::ALL_TRANSFER, &Access::writing(buffer))]);
            // SAFETY: the range is inside the buffer, aligned, and short enough.
            unsafe { self.gpu.device.cmd_update_buffer(self.raw, buffer.raw(), offset, bytes) };
        } else if size > 0 {
            self.copy(&Buffer::staging(&self.gpu, bytes)?, buffer, offset);
        }
        Ok(())
    }

    /// Copies all of `source` to `offset` bytes into `target`.
    pub(crate) fn copy(&mut self, source: &Buffer, target: &mut Buffer, offset: u64) {
        let region = [vk::BufferCopy { src_offset: 0, dst_offset: offset, size: source.bytes() }];
        assert!(offset + source.bytes() <= target.bytes(), "a copy passes the end of its buffer");
        if source.bytes() > 0 {
            self.declare(&[(Stage::ALL_TRANSFER, &Access::reading(source).write(target))]);
            // SAFETY: the region is inside both buffers, as checked above.
            unsafe {
                self.gpu.device.cmd_copy_buffer(self.raw, source.raw(), target.raw(), &region)
            };
        }
    }

    pub(crate) fn fill(&mut self, buffer: &mut Buffer, word: u32) {
        self.declare(&[(Stage::ALL_TRANSFER, &Access::writing(buffer))]);
        // SAFETY: the buffer is recording.
        unsafe { self.gpu.device.cmd_fill_buffer(self.raw, buffer.raw(), 0, vk::WHOLE_SIZE, word) };
    }
}
