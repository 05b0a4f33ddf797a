//! Copying buffers and images to the CPU.

use std::sync::Arc;

use anyhow::Result;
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
}
