//! Dispatching compute shaders and tracing rays, over a one-dimensional range of threads.

use std::ops::Range;

use anyhow::Result;
use ash::vk::{self, PipelineStageFlags2 as Stage};
use bytemuck::{Pod, Zeroable};
use glam::UVec2;

use super::barriers::Access;
use super::bindless::PUSH_BYTES;
use super::buffer::Buffer;
use super::commands::Commands;
use super::layout::{GROUP_THREADS, ROW_GROUPS};
use super::pipeline::{ComputeShader, Pipeline, TracingShader};

/// The arguments of an indirect launch, as `store_launch_size` in `glsl/common/launch.glsl` writes
/// them: a `VkTraceRaysIndirectCommandKHR`, then a `VkDispatchIndirectCommand`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct LaunchSize {
    rays: [u32; 3],
    groups: [u32; 3],
}

/// A number of threads that a shader has written. Groups have 64 threads and lie in rows of 1,024,
/// as `main` in `glsl/common/launch.glsl` expects, and the last group may run past the count.
#[derive(Clone, Copy)]
pub struct IndirectLaunch<'a> {
    sizes: &'a Buffer,
    offset: u64,
}

impl<'a> IndirectLaunch<'a> {
    /// Entry `index` of a buffer of [`LaunchSize`].
    pub(crate) fn new(sizes: &'a Buffer, index: u32) -> Self {
        let offset = u64::from(index) * size_of::<LaunchSize>() as u64;
        assert!(offset < sizes.bytes(), "there is no launch size {index}");
        Self { sizes, offset }
    }

    /// The buffer and offset for `vkCmdDispatchIndirect`.
    pub fn for_dispatch(self) -> (vk::Buffer, vk::DeviceSize) {
        (self.sizes.raw(), self.offset + std::mem::offset_of!(LaunchSize, groups) as u64)
    }

    /// The address for `vkCmdTraceRaysIndirectKHR`.
    pub fn for_trace_rays(self) -> vk::DeviceAddress {
        self.sizes.address() + self.offset
    }
}

/// Which threads to run.
pub enum Threads<'a> {
    Range(Range<u32>),
    Indirect(IndirectLaunch<'a>),
}

impl<'a> From<IndirectLaunch<'a>> for Threads<'a> {
    fn from(launch: IndirectLaunch<'a>) -> Self {
        Self::Indirect(launch)
    }
}

impl Threads<'_> {
    /// Those that `pixel_of` in `glsl/common/launch.glsl` spreads over a picture.
    pub fn pixels(size: UVec2) -> Range<u32> {
        0..size.x.next_multiple_of(8) * size.y.next_multiple_of(8)
    }
}

impl From<Range<u32>> for Threads<'_> {
    fn from(range: Range<u32>) -> Self {
        Self::Range(range)
    }
}

impl Commands {
    /// `args` are the shader's push constants.
    pub(crate) fn compute<'a, A: Pod>(
        &mut self,
        shader: &ComputeShader,
        threads: impl Into<Threads<'a>>,
        args: &A,
        access: Access,
    ) -> Result<()> {
        let pipeline = self.gpu.compute_pipeline(shader.name, shader.spirv)?;
        self.launch(pipeline, threads.into(), args, &access);
        Ok(())
    }

    /// As [`Self::compute`], for a shader that traces rays on the device's back end.
    pub(crate) fn trace<'a, A: Pod>(
        &mut self,
        shader: &TracingShader,
        threads: impl Into<Threads<'a>>,
        args: &A,
        access: Access,
    ) -> Result<()> {
        let pipeline = self.gpu.tracing_pipeline(shader)?;
        self.launch(pipeline, threads.into(), args, &access);
        Ok(())
    }

    fn launch<A: Pod>(&mut self, pipeline: Pipeline, threads: Threads, args: &A, access: &Access) {
        let (range, indirect) = match threads {
            Threads::Range(range) if range.is_empty() => return,
            Threads::Range(range) => (range, None),
            Threads::Indirect(launch) => (0..u32::MAX, Some(launch)),
        };
        let (point, stage) = match pipeline.table {
            Some(_) => (vk::PipelineBindPoint::RAY_TRACING_KHR, Stage::RAY_TRACING_SHADER_KHR),
            None => (vk::PipelineBindPoint::COMPUTE, Stage::COMPUTE_SHADER),
        };
        self.declare(&[
            (stage, access),
            (stage, &self.constants_access()),
            (Stage::DRAW_INDIRECT, &Access::reading(&indirect.map(|launch| launch.sizes))),
        ]);
        self.bind(point, pipeline.raw);
        self.push(0, &[range.start, range.end]);
        self.push(8, args);

        let (device, rays, raw) = (&self.gpu.device, &self.gpu.ray_pipelines, self.raw);
        let (count, callable) = (range.len() as u32, &Default::default());
        // SAFETY: a pipeline of the matching kind was just bound, and the launch size exists.
        unsafe {
            match (&pipeline.table, indirect) {
                (Some([generation, miss, hit]), None) => {
                    rays.cmd_trace_rays(raw, generation, miss, hit, callable, count, 1, 1);
                }
                (Some([generation, miss, hit]), Some(launch)) => {
                    let size = launch.for_trace_rays();
                    rays.cmd_trace_rays_indirect(raw, generation, miss, hit, callable, size);
                }
                (None, None) => {
                    let groups = count.div_ceil(GROUP_THREADS);
                    device.cmd_dispatch(
                        raw,
                        groups.min(ROW_GROUPS),
                        groups.div_ceil(ROW_GROUPS),
                        1,
                    );
                }
                (None, Some(launch)) => {
                    let (sizes, offset) = launch.for_dispatch();
                    device.cmd_dispatch_indirect(raw, sizes, offset);
                }
            }
        }
    }

    /// Every shader may read the blocks of constants that are set.
    pub(super) fn constants_access(&self) -> Access {
        self.constants
            .iter()
            .flatten()
            .fold(Access::default(), |access, block| access.read(&block.id))
    }

    pub(super) fn bind(&mut self, point: vk::PipelineBindPoint, pipeline: vk::Pipeline) {
        let (device, bindless) = (&self.gpu.device, &self.gpu.bindless);
        let blocks = self.constants.iter().map(|block| block.map(|block| block.set));
        // SAFETY: every pipeline has this layout.
        unsafe {
            device.cmd_bind_pipeline(self.raw, point, pipeline);
            for (set, index) in std::iter::once(Some(bindless.set)).chain(blocks).zip(0..) {
                if let Some(set) = set {
                    device.cmd_bind_descriptor_sets(
                        self.raw,
                        point,
                        bindless.layout,
                        index,
                        &[set],
                        &[],
                    );
                }
            }
        }
    }

    pub(super) fn push<A: Pod>(&mut self, offset: u32, value: &A) {
        const { assert!(size_of::<A>() + 8 <= PUSH_BYTES as usize) };
        if size_of::<A>() > 0 {
            let (layout, stages) = (self.gpu.bindless.layout, vk::ShaderStageFlags::ALL);
            let bytes = bytemuck::bytes_of(value);
            // SAFETY: the value fits the layout's range, as checked above.
            unsafe { self.gpu.device.cmd_push_constants(self.raw, layout, stages, offset, bytes) };
        }
    }
}
