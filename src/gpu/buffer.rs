//! Buffers, which shaders reach by address.

use std::sync::Arc;

use anyhow::{Context, Result};
use ash::vk;
use bytemuck::Pod;
use gpu_allocator::MemoryLocation;
use gpu_allocator::vulkan::{Allocation, Allocator};

use super::adapter::Backend;
use super::commands::Commands;
use super::device::{Gpu, allocate, lock};

/// Enough for any structure, scratch space or shader table: Vulkan caps those alignments at 256.
const ALIGNMENT: u64 = 256;

/// A buffer that its owner must destroy: for what the [`Gpu`] itself holds.
#[derive(Default)]
pub(super) struct RawBuffer {
    pub raw: vk::Buffer,
    pub address: u64,
    allocation: Allocation,
}

impl RawBuffer {
    pub fn new(
        device: &ash::Device,
        allocator: &mut Allocator,
        bytes: u64,
        usage: vk::BufferUsageFlags,
        location: MemoryLocation,
    ) -> Result<Self> {
        use vk::BufferUsageFlags as Usage;
        let usage =
            usage | Usage::SHADER_DEVICE_ADDRESS | Usage::TRANSFER_SRC | Usage::TRANSFER_DST;
        // Vulkan has no empty buffers.
        let info = vk::BufferCreateInfo::default().size(bytes.max(16)).usage(usage);
        // SAFETY: the buffer is new, and is bound once to memory that meets its requirements.
        unsafe {
            let raw = device.create_buffer(&info, None)?;
            let mut needs = device.get_buffer_memory_requirements(raw);
            needs.alignment = needs.alignment.max(ALIGNMENT);
            let allocation = allocate(allocator, needs, location, true)
                .inspect_err(|_| device.destroy_buffer(raw, None))?;
            device.bind_buffer_memory(raw, allocation.memory(), allocation.offset())?;
            let address = device
                .get_buffer_device_address(&vk::BufferDeviceAddressInfo::default().buffer(raw));
            Ok(Self { raw, address, allocation })
        }
    }

    pub fn mapped(&mut self) -> Result<&mut [u8]> {
        self.allocation.mapped_slice_mut().context("the buffer is not visible to the CPU")
    }

    /// # Safety
    /// The GPU must be past every use of the buffer.
    pub unsafe fn destroy(&mut self, device: &ash::Device, allocator: &mut Allocator) {
        let Self { raw, allocation, .. } = std::mem::take(self);
        // SAFETY: the caller's promise.
        unsafe { device.destroy_buffer(raw, None) };
        let _ = allocator.free(allocation);
    }
}

pub struct Buffer {
    gpu: Arc<Gpu>,
    pub(super) inner: RawBuffer,
    bytes: u64,
}

impl Buffer {
    /// Room for `count` values in the GPU's own memory, with undefined contents.
    pub fn new<T: Pod>(gpu: &Arc<Gpu>, count: usize) -> Result<Self> {
        use vk::BufferUsageFlags as Usage;
        let mut usage = Usage::STORAGE_BUFFER | Usage::INDIRECT_BUFFER;
        if gpu.backend() != Backend::Compute {
            usage |= Usage::ACCELERATION_STRUCTURE_STORAGE_KHR
                | Usage::ACCELERATION_STRUCTURE_BUILD_INPUT_READ_ONLY_KHR;
        }
        Self::create(gpu, (count * size_of::<T>()) as u64, usage, MemoryLocation::GpuOnly)
    }

    pub fn with<T: Pod>(gpu: &Arc<Gpu>, values: &[T]) -> Result<Self> {
        let buffer = Self::new::<T>(gpu, values.len())?;
        gpu.run(|commands| commands.write(&buffer, 0, values))?;
        Ok(buffer)
    }

    /// As [`Self::with`], but filled when `commands` are submitted, which it must outlive.
    pub fn recorded<T: Pod>(commands: &mut Commands, values: &[T]) -> Result<Self> {
        let buffer = Self::new::<T>(commands.gpu, values.len())?;
        commands.write(&buffer, 0, values)?;
        Ok(buffer)
    }

    /// As [`Self::new`], and filled with zeroes.
    pub fn zeroed<T: Pod>(gpu: &Arc<Gpu>, count: usize) -> Result<Self> {
        let buffer = Self::new::<T>(gpu, count)?;
        gpu.run(|commands| {
            commands.fill(&buffer, 0);
            Ok(())
        })?;
        Ok(buffer)
    }

    /// Makes room for `count` values. If it has to grow, it loses its contents.
    pub fn reserve<T: Pod>(&mut self, gpu: &Arc<Gpu>, count: usize) -> Result<()> {
        if self.bytes < (count * size_of::<T>()) as u64 {
            *self = Self::new::<T>(gpu, count)?;
        }
        Ok(())
    }

    /// Gives it new contents when `commands` are submitted, and returns their address. It grows
    /// ahead of need, so that a table that is made for every frame seldom needs a new buffer.
    pub fn replace<T: Pod>(&mut self, commands: &mut Commands, values: &[T]) -> Result<u64> {
        self.reserve::<T>(commands.gpu, values.len().next_power_of_two())?;
        commands.write(self, 0, values)?;
        Ok(self.address())
    }

    /// The source of an upload.
    pub(super) fn staging(gpu: &Arc<Gpu>, bytes: &[u8]) -> Result<Self> {
        let usage = vk::BufferUsageFlags::empty();
        let mut buffer = Self::create(gpu, bytes.len() as u64, usage, MemoryLocation::CpuToGpu)?;
        buffer.inner.mapped()?[..bytes.len()].copy_from_slice(bytes);
        Ok(buffer)
    }

    /// Lets `copy` fill a buffer of `bytes` that the CPU can see, and returns its contents.
    pub(super) fn download<T: Pod>(
        gpu: &Arc<Gpu>,
        bytes: u64,
        copy: impl FnOnce(vk::CommandBuffer, vk::Buffer),
    ) -> Result<Vec<T>> {
        if bytes == 0 {
            return Ok(Vec::new());
        }
        let usage = vk::BufferUsageFlags::empty();
        let mut buffer = Self::create(gpu, bytes, usage, MemoryLocation::GpuToCpu)?;
        gpu.run(|commands| {
            copy(commands.raw(), buffer.inner.raw);
            Ok(())
        })?;
        Ok(bytemuck::pod_collect_to_vec(&buffer.inner.mapped()?[..bytes as usize]))
    }

    fn create(
        gpu: &Arc<Gpu>,
        bytes: u64,
        usage: vk::BufferUsageFlags,
        location: MemoryLocation,
    ) -> Result<Self> {
        let inner = RawBuffer::new(&gpu.device, &mut lock(&gpu.allocator), bytes, usage, location)?;
        Ok(Self { gpu: gpu.clone(), inner, bytes })
    }

    pub fn address(&self) -> u64 {
        self.inner.address
    }

    pub fn bytes(&self) -> u64 {
        self.bytes
    }

    pub fn read<T: Pod>(&self) -> Result<Vec<T>> {
        Self::download(&self.gpu, self.bytes, |commands, target| {
            let region = [vk::BufferCopy::default().size(self.bytes)];
            // SAFETY: both buffers hold that many bytes.
            unsafe { self.gpu.device.cmd_copy_buffer(commands, self.inner.raw, target, &region) };
        })
    }
}

/// The CPU's copy of a small buffer, which costs no submission of its own.
pub struct Mirror(Buffer);

impl Mirror {
    pub fn of(source: &Buffer) -> Result<Self> {
        let usage = vk::BufferUsageFlags::empty();
        Buffer::create(&source.gpu, source.bytes, usage, MemoryLocation::GpuToCpu).map(Self)
    }

    /// The copy is there once `commands` have been submitted.
    pub fn update(&mut self, commands: &mut Commands, source: &Buffer) {
        commands.copy(source, &self.0, 0);
    }

    pub fn read<T: Pod>(&mut self) -> Result<Vec<T>> {
        Ok(bytemuck::pod_collect_to_vec(&self.0.inner.mapped()?[..self.0.bytes as usize]))
    }
}

impl Drop for Buffer {
    fn drop(&mut self) {
        // SAFETY: `Gpu::run` waits for its work, so the GPU is past the buffer.
        unsafe { self.inner.destroy(&self.gpu.device, &mut lock(&self.gpu.allocator)) };
    }
}
