//! Recording work, in named passes that are fenced off, labelled and timed.

use std::ffi::CString;
use std::ops::Range;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use ash::vk;
use bytemuck::{Pod, Zeroable};

use super::bindless::{CONSTANT_BYTES, PUSH_BYTES};
use super::buffer::Buffer;
use super::device::{Gpu, lock};
use super::pipeline::{ComputeShader, Pipeline, TracingShader};

/// Threads in a work group, and groups in a row of a dispatch; as in `glsl/bound/launch.glsl`.
const GROUP_THREADS: u32 = 64;
const ROW_GROUPS: u32 = 1024;
const MAX_TIMESTAMPS: u32 = 64;
/// Vulkan lets a write of this size travel in the command buffer, which spares making a buffer for it.
const MOST_INLINE_BYTES: u64 = 1 << 16;

/// The GPU time of one named pass.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct PassTime {
    /// The pass.
    pub name: &'static str,
    /// From timestamps on the GPU.
    pub milliseconds: f64,
}

/// What a submission cost.
#[derive(Clone, Debug, Default)]
pub struct Spent {
    pub passes: Vec<PassTime>,
    /// Milliseconds for which the CPU did nothing but wait.
    pub waited: f64,
}

/// How many threads to launch, as a shader writes it for a later pass.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct LaunchSize {
    rays: [u32; 3],
    groups: [u32; 3],
}

pub(super) struct Recorder {
    pool: vk::CommandPool,
    commands: vk::CommandBuffer,
    timestamps: vk::QueryPool,
    done: vk::Fence,
}

impl Recorder {
    fn new(gpu: &Gpu) -> Result<Self> {
        let device = &gpu.device;
        let pool_info =
            vk::CommandPoolCreateInfo::default().queue_family_index(gpu.adapter.queue_family);
        let query_info = vk::QueryPoolCreateInfo::default()
            .query_type(vk::QueryType::TIMESTAMP)
            .query_count(MAX_TIMESTAMPS);
        // SAFETY: the descriptions are complete and valid.
        unsafe {
            let pool = device.create_command_pool(&pool_info, None)?;
            let info =
                vk::CommandBufferAllocateInfo::default().command_pool(pool).command_buffer_count(1);
            Ok(Self {
                pool,
                commands: device.allocate_command_buffers(&info)?[0],
                timestamps: device.create_query_pool(&query_info, None)?,
                done: device.create_fence(&Default::default(), None)?,
            })
        }
    }

    /// # Safety
    /// Its work must have finished.
    pub unsafe fn destroy(self, device: &ash::Device) {
        // SAFETY: the caller's promise.
        unsafe {
            device.destroy_fence(self.done, None);
            device.destroy_query_pool(self.timestamps, None);
            device.destroy_command_pool(self.pool, None);
        }
    }
}

pub struct Commands<'a> {
    pub(super) gpu: &'a Arc<Gpu>,
    recorder: &'a Recorder,
    passes: Vec<&'static str>,
    waited: Duration,
    /// Staging and scratch buffers, which must last until the work is done.
    pub(super) temporaries: Vec<Buffer>,
    /// Semaphores that the submission waits for and signals.
    pub(super) waits: Vec<vk::Semaphore>,
    pub(super) signals: Vec<vk::Semaphore>,
}

impl Gpu {
    /// Records work, submits it and waits for it. It sees all that earlier work wrote.
    pub fn run(
        self: &Arc<Self>,
        record: impl FnOnce(&mut Commands) -> Result<()>,
    ) -> Result<Spent> {
        let idle = lock(&self.idle_recorders).pop();
        let recorder = idle.map_or_else(|| Recorder::new(self), Ok)?;
        let spent = Commands::begin(self, &recorder).and_then(|mut commands| {
            record(&mut commands)?;
            commands.finish().context("the GPU could not finish its work")
        });
        lock(&self.idle_recorders).push(recorder);
        spent
    }
}

impl<'a> Commands<'a> {
    fn begin(gpu: &'a Arc<Gpu>, recorder: &'a Recorder) -> Result<Self> {
        let (passes, waited, temporaries, waits, signals) = Default::default();
        let mut commands = Self { gpu, recorder, passes, waited, temporaries, waits, signals };
        commands.start_recording()?;
        Ok(commands)
    }

    fn start_recording(&mut self) -> Result<()> {
        let (gpu, recorder) = (self.gpu, self.recorder);
        let info = vk::CommandBufferBeginInfo::default()
            .flags(vk::CommandBufferUsageFlags::ONE_TIME_SUBMIT);
        // SAFETY: the recorder is idle and ours alone.
        unsafe {
            gpu.device.reset_command_pool(recorder.pool, Default::default())?;
            gpu.device.begin_command_buffer(recorder.commands, &info)?;
        }
        self.barrier();
        Ok(())
    }

    pub(super) fn raw(&self) -> vk::CommandBuffer {
        self.recorder.commands
    }

    /// Ends the open pass and begins one that sees all it wrote.
    pub fn pass(&mut self, name: &'static str) {
        assert!(
            self.passes.len() + 1 < MAX_TIMESTAMPS as usize,
            "too many passes in one submission"
        );
        self.end_pass();
        self.passes.push(name);
        if let (Some(labels), Ok(name)) = (&self.gpu.labels, CString::new(name)) {
            let label = vk::DebugUtilsLabelEXT::default().label_name(&name);
            // SAFETY: the buffer is recording.
            unsafe { labels.cmd_begin_debug_utils_label(self.raw(), &label) };
        }
    }

    fn end_pass(&mut self) {
        self.barrier();
        let (device, timestamps) = (&self.gpu.device, self.recorder.timestamps);
        // SAFETY: the buffer is recording, and `pass` keeps the index inside the pool.
        unsafe {
            if self.passes.is_empty() {
                device.cmd_reset_query_pool(self.raw(), timestamps, 0, MAX_TIMESTAMPS);
            } else if let Some(labels) = &self.gpu.labels {
                labels.cmd_end_debug_utils_label(self.raw());
            }
            let stage = vk::PipelineStageFlags2::ALL_COMMANDS;
            device.cmd_write_timestamp2(self.raw(), stage, timestamps, self.passes.len() as u32);
        }
        // Lavapipe reads the clock at the next barrier, which would charge each pass to the one before.
        if self.gpu.info().software {
            self.barrier();
        }
    }

    /// Lets what follows, and the CPU, see all that came before.
    pub fn barrier(&mut self) {
        use vk::{AccessFlags2 as Access, PipelineStageFlags2 as Stage};
        let barriers = [vk::MemoryBarrier2::default()
            .src_stage_mask(Stage::ALL_COMMANDS)
            .src_access_mask(Access::MEMORY_WRITE)
            .dst_stage_mask(Stage::ALL_COMMANDS | Stage::HOST)
            .dst_access_mask(Access::MEMORY_READ | Access::MEMORY_WRITE)];
        let dependency = vk::DependencyInfo::default().memory_barriers(&barriers);
        // SAFETY: the buffer is recording.
        unsafe { self.gpu.device.cmd_pipeline_barrier2(self.raw(), &dependency) };
    }

    pub(super) fn transition(
        &mut self,
        image: vk::Image,
        range: vk::ImageSubresourceRange,
        from: vk::ImageLayout,
        to: vk::ImageLayout,
    ) {
        use vk::{AccessFlags2 as Access, PipelineStageFlags2 as Stage};
        let barriers = [vk::ImageMemoryBarrier2::default()
            .src_stage_mask(Stage::ALL_COMMANDS)
            .src_access_mask(Access::MEMORY_WRITE)
            .dst_stage_mask(Stage::ALL_COMMANDS)
            .dst_access_mask(Access::MEMORY_READ | Access::MEMORY_WRITE)
            .old_layout(from)
            .new_layout(to)
            .image(image)
            .subresource_range(range)];
        let dependency = vk::DependencyInfo::default().image_memory_barriers(&barriers);
        // SAFETY: the buffer is recording, and the caller's image outlives the work.
        unsafe { self.gpu.device.cmd_pipeline_barrier2(self.raw(), &dependency) };
    }

    /// Sets the block of constants that every shader sees.
    pub fn set_constants<T: Pod>(&mut self, constants: &T) {
        const { assert!(size_of::<T>() as u64 <= CONSTANT_BYTES) };
        let (block, bytes) = (self.gpu.bindless.constants.raw, bytemuck::bytes_of(constants));
        // SAFETY: the block is large enough, as checked above.
        unsafe { self.gpu.device.cmd_update_buffer(self.raw(), block, 0, bytes) };
    }

    /// Overwrites the values of `buffer` from index `first` on.
    pub fn write<T: Pod>(&mut self, buffer: &Buffer, first: usize, values: &[T]) -> Result<()> {
        let (offset, size) = ((first * size_of::<T>()) as u64, size_of_val(values) as u64);
        ensure!(offset + size <= buffer.bytes(), "a write passes the end of its buffer");
        if (1..=MOST_INLINE_BYTES).contains(&size) && (offset | size) % 4 == 0 {
            let bytes = bytemuck::cast_slice(values);
            // SAFETY: the range is inside the buffer, aligned, and short enough.
            unsafe {
                self.gpu.device.cmd_update_buffer(self.raw(), buffer.inner.raw, offset, bytes)
            };
        } else if size > 0 {
            let staging = Buffer::staging(self.gpu, bytemuck::cast_slice(values))?;
            self.copy(&staging, buffer, offset);
            self.temporaries.push(staging);
        }
        Ok(())
    }

    /// Copies all of `source`, which must last until the work is done, to `offset` bytes into `target`.
    pub fn copy(&mut self, source: &Buffer, target: &Buffer, offset: u64) {
        let region = [vk::BufferCopy { src_offset: 0, dst_offset: offset, size: source.bytes() }];
        assert!(offset + source.bytes() <= target.bytes(), "a copy passes the end of its buffer");
        if source.bytes() > 0 {
            let (from, to) = (source.inner.raw, target.inner.raw);
            // SAFETY: the region is inside both buffers, as checked above.
            unsafe { self.gpu.device.cmd_copy_buffer(self.raw(), from, to, &region) };
        }
    }

    /// Uploads values for this submission alone, and returns their address.
    pub fn temporary<T: Pod>(&mut self, values: &[T]) -> Result<u64> {
        let buffer = Buffer::new::<T>(self.gpu, values.len())?;
        self.write(&buffer, 0, values)?;
        let address = buffer.address();
        self.temporaries.push(buffer);
        Ok(address)
    }

    pub fn fill(&mut self, buffer: &Buffer, word: u32) {
        // SAFETY: the buffer is recording.
        unsafe {
            self.gpu.device.cmd_fill_buffer(self.raw(), buffer.inner.raw, 0, vk::WHOLE_SIZE, word)
        };
    }

    /// Runs one thread for each index in `threads`.
    pub fn compute<A: Pod>(
        &mut self,
        shader: &ComputeShader,
        threads: Range<u32>,
        args: &A,
    ) -> Result<()> {
        let pipeline = self.gpu.compute_pipeline(shader.name, shader.spirv)?;
        self.launch(pipeline, threads, args);
        Ok(())
    }

    /// As [`Self::compute`], for a shader that traces rays.
    pub fn trace<A: Pod>(
        &mut self,
        shader: &TracingShader,
        threads: Range<u32>,
        args: &A,
    ) -> Result<()> {
        let pipeline = self.gpu.tracing_pipeline(shader)?;
        self.launch(pipeline, threads, args);
        Ok(())
    }

    /// Runs at least as many threads as entry `index` of a buffer of [`LaunchSize`] says.
    pub fn compute_counted<A: Pod>(
        &mut self,
        shader: &ComputeShader,
        sizes: &Buffer,
        index: u32,
        args: &A,
    ) -> Result<()> {
        let pipeline = self.gpu.compute_pipeline(shader.name, shader.spirv)?;
        self.launch_counted(pipeline, sizes, index, args);
        Ok(())
    }

    /// As [`Self::compute_counted`], for a shader that traces rays.
    pub fn trace_counted<A: Pod>(
        &mut self,
        shader: &TracingShader,
        sizes: &Buffer,
        index: u32,
        args: &A,
    ) -> Result<()> {
        let pipeline = self.gpu.tracing_pipeline(shader)?;
        self.launch_counted(pipeline, sizes, index, args);
        Ok(())
    }

    fn launch<A: Pod>(&mut self, pipeline: Pipeline, threads: Range<u32>, args: &A) {
        let count = threads.len() as u32;
        if count == 0 {
            return;
        }
        self.bind_launch(pipeline, threads, args);
        let groups = count.div_ceil(GROUP_THREADS);
        // SAFETY: a pipeline of the matching kind was just bound.
        unsafe {
            match &pipeline.table {
                Some([generation, miss, hit]) => {
                    let none = Default::default();
                    self.gpu.ray_pipelines.cmd_trace_rays(
                        self.raw(),
                        generation,
                        miss,
                        hit,
                        &none,
                        count,
                        1,
                        1,
                    );
                }
                None => self.gpu.device.cmd_dispatch(
                    self.raw(),
                    groups.min(ROW_GROUPS),
                    groups.div_ceil(ROW_GROUPS),
                    1,
                ),
            }
        }
    }

    fn launch_counted<A: Pod>(&mut self, pipeline: Pipeline, sizes: &Buffer, index: u32, args: &A) {
        self.bind_launch(pipeline, 0..u32::MAX, args);
        let offset = u64::from(index) * size_of::<LaunchSize>() as u64;
        assert!(offset < sizes.bytes(), "there is no launch size {index}");
        // SAFETY: a pipeline of the matching kind was just bound, and the entry exists.
        unsafe {
            match &pipeline.table {
                Some([generation, miss, hit]) => {
                    let (none, size) = (Default::default(), sizes.address() + offset);
                    self.gpu.ray_pipelines.cmd_trace_rays_indirect(
                        self.raw(),
                        generation,
                        miss,
                        hit,
                        &none,
                        size,
                    );
                }
                None => {
                    let offset = offset + std::mem::offset_of!(LaunchSize, groups) as u64;
                    self.gpu.device.cmd_dispatch_indirect(self.raw(), sizes.inner.raw, offset);
                }
            }
        }
    }

    fn bind_launch<A: Pod>(&mut self, pipeline: Pipeline, threads: Range<u32>, args: &A) {
        let point = match pipeline.table {
            Some(_) => vk::PipelineBindPoint::RAY_TRACING_KHR,
            None => vk::PipelineBindPoint::COMPUTE,
        };
        self.bind(point, pipeline.raw);
        self.push(0, &[threads.start, threads.end]);
        self.push(8, args);
    }

    pub(super) fn bind(&mut self, point: vk::PipelineBindPoint, pipeline: vk::Pipeline) {
        let (device, bindless) = (&self.gpu.device, &self.gpu.bindless);
        // SAFETY: every pipeline has this layout.
        unsafe {
            device.cmd_bind_pipeline(self.raw(), point, pipeline);
            device.cmd_bind_descriptor_sets(
                self.raw(),
                point,
                bindless.layout,
                0,
                &[bindless.set],
                &[],
            );
        }
    }

    pub(super) fn push<A: Pod>(&mut self, offset: u32, value: &A) {
        const { assert!(size_of::<A>() + 8 <= PUSH_BYTES as usize) };
        if size_of::<A>() > 0 {
            let (layout, stages) = (self.gpu.bindless.layout, vk::ShaderStageFlags::ALL);
            // SAFETY: the value fits the layout's range, as checked above.
            unsafe {
                self.gpu.device.cmd_push_constants(
                    self.raw(),
                    layout,
                    stages,
                    offset,
                    bytemuck::bytes_of(value),
                )
            };
        }
    }

    /// Launches `threads` at most `most` at a time, each piece in a submission of its own, so that
    /// long work does not trip a desktop's GPU watchdog.
    pub fn in_pieces(
        &mut self,
        threads: Range<u32>,
        most: u32,
        mut launch: impl FnMut(&mut Self, Range<u32>) -> Result<()>,
    ) -> Result<()> {
        for first in threads.clone().step_by(most as usize) {
            if first != threads.start {
                self.submit()?;
                self.start_recording()?;
            }
            launch(self, first..threads.end.min(first.saturating_add(most)))?;
        }
        Ok(())
    }

    fn submit(&mut self) -> Result<()> {
        let (device, recorder) = (&self.gpu.device, self.recorder);
        let buffers = [recorder.commands];
        let stages = vec![vk::PipelineStageFlags::ALL_COMMANDS; self.waits.len()];
        let submit = vk::SubmitInfo::default()
            .command_buffers(&buffers)
            .wait_semaphores(&self.waits)
            .wait_dst_stage_mask(&stages)
            .signal_semaphores(&self.signals);
        // SAFETY: the queue is locked for the submission, and nothing is freed before the fence.
        unsafe {
            device.end_command_buffer(recorder.commands)?;
            device.reset_fences(&[recorder.done])?;
            device.queue_submit(*lock(&self.gpu.queue), &[submit], recorder.done)?;
            let submitted = Instant::now();
            device.wait_for_fences(&[recorder.done], true, u64::MAX)?;
            self.waited += submitted.elapsed();
        }
        self.waits.clear();
        self.signals.clear();
        Ok(())
    }

    fn finish(mut self) -> Result<Spent> {
        if self.passes.is_empty() {
            self.barrier()
        } else {
            self.end_pass()
        }
        self.submit()?;
        let mut ticks = vec![0_u64; self.passes.len() + 1];
        if !self.passes.is_empty() {
            let flags = vk::QueryResultFlags::TYPE_64 | vk::QueryResultFlags::WAIT;
            // SAFETY: the work that wrote these timestamps is done.
            unsafe {
                self.gpu.device.get_query_pool_results(
                    self.recorder.timestamps,
                    0,
                    &mut ticks,
                    flags,
                )
            }?;
        }
        let tick_milliseconds = f64::from(self.gpu.adapter.limits.timestamp_period) * 1e-6;
        let passes = self.passes.iter().zip(ticks.windows(2)).map(|(&name, span)| PassTime {
            name,
            milliseconds: span[1].saturating_sub(span[0]) as f64 * tick_milliseconds,
        });
        Ok(Spent { passes: passes.collect(), waited: self.waited.as_secs_f64() * 1e3 })
    }
}
