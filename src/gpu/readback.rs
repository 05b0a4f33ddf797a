//! Copying buffers and images to the CPU.

use std::sync::Arc;

use anyhow::{Result, ensure};
use ash::vk::{self, PipelineStageFlags2 as Stage};
use bytemuck::Pod;
use gpu_allocator::MemoryLocation;

use super::barriers::Access;
use super::buffer::Buffer;
use super::commands::Commands;
use super::device::Gpu;
use super::image::Image;

/// A buffer that the CPU can read, once the submission that filled it has finished.
pub struct Readback(Buffer);

impl Readback {
    pub fn new(gpu: &Arc<Gpu>, bytes: u64) -> Result<Self> {
        Buffer::create(gpu, bytes, vk::BufferUsageFlags::empty(), MemoryLocation::GpuToCpu)
            .map(Self)
    }

    pub fn of_buffer(commands: &mut Commands, source: &Buffer) -> Result<Self> {
        let mut readback = Self::new(&commands.gpu, source.bytes())?;
        readback.copy_from(commands, source);
        Ok(readback)
    }

    /// Records a copy of an image's largest mip level.
    pub fn of_image(commands: &mut Commands, source: &Image) -> Result<Self> {
        let mut readback = Self::new(&commands.gpu, source.level_bytes(0))?;
        commands.declare(&[(Stage::ALL_TRANSFER, &Access::reading(source).write(&mut readback.0))]);
        let (layout, target) = (vk::ImageLayout::GENERAL, readback.0.raw());
        // SAFETY: the buffer holds the whole level.
        unsafe {
            let device = &commands.gpu.device;
            device.cmd_copy_image_to_buffer(
                commands.raw,
                source.raw,
                layout,
                target,
                &[source.region(0)],
            );
        }
        commands.barrier([Stage::ALL_TRANSFER, Stage::HOST]);
        Ok(readback)
    }

    pub fn copy_from(&mut self, commands: &mut Commands, source: &Buffer) {
        commands.copy(source, &mut self.0, 0);
        commands.barrier([Stage::ALL_TRANSFER, Stage::HOST]);
    }

    pub fn contents<T: Pod>(&mut self) -> Result<Vec<T>> {
        Ok(bytemuck::pod_collect_to_vec(self.0.mapped()?))
    }
}

impl Buffer {
    /// Waits for all that has been submitted, and returns the contents.
    pub(crate) fn read<T: Pod>(&self) -> Result<Vec<T>> {
        let mut commands = self.gpu.record()?;
        let mut readback = Readback::of_buffer(&mut commands, self)?;
        commands.submit()?.wait()?;
        readback.contents()
    }

    /// As [`Self::read`], for only the values with these indices.
    pub(crate) fn read_at<T: Pod>(&self, indices: &[u32]) -> Result<Vec<T>> {
        let size = size_of::<T>() as u64;
        ensure!(
            indices.iter().all(|&index| (u64::from(index) + 1) * size <= self.bytes()),
            "an index is past the end of its buffer"
        );
        if indices.is_empty() {
            return Ok(Vec::new());
        }
        let region = |(place, &index): (u64, &u32)| vk::BufferCopy {
            src_offset: u64::from(index) * size,
            dst_offset: place * size,
            size,
        };
        let regions = Vec::from_iter((0..).zip(indices).map(region));
        let mut commands = self.gpu.record()?;
        let mut readback = Readback::new(&self.gpu, regions.len() as u64 * size)?;
        commands.declare(&[(Stage::ALL_TRANSFER, &Access::reading(self).write(&mut readback.0))]);
        // SAFETY: the regions are inside both buffers, as checked above.
        unsafe {
            self.gpu.device.cmd_copy_buffer(commands.raw, self.raw(), readback.0.raw(), &regions);
        }
        commands.barrier([Stage::ALL_TRANSFER, Stage::HOST]);
        commands.submit()?.wait()?;
        readback.contents()
    }
}
