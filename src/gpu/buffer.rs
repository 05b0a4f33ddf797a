//! Buffers, which shaders reach by address.

use std::sync::Arc;

use anyhow::{Context, Result};
use ash::vk;
use bytemuck::Pod;
use gpu_allocator::MemoryLocation;
use gpu_allocator::vulkan::Allocation;

use super::adapter::Backend;
use super::barriers::{ResourceId, resource_group};
use super::commands::Commands;
use super::device::Gpu;
use super::error::Checked;
use super::handle::Device;
use super::uploads::Upload;

/// Enough for any BLAS, TLAS, scratch space or shader binding table: Vulkan caps those alignments at 256.
const ALIGNMENT: u64 = 256;
/// Spare bytes on both sides of each buffer on a software driver. Mesa 26.2's lavapipe makes a uniform
/// load even where no thread is active, and so loads the record after a table's last, or that of the
/// index `NONE`, which is the one before its first. At either end of a block of memory, that would be a
/// segmentation fault.
const SOFTWARE_MARGIN: u64 = 2048;

/// A buffer that its owner must destroy: for what the [`Gpu`] itself holds.
#[derive(Default)]
pub(super) struct RawBuffer {
    pub raw: vk::Buffer,
    pub address: u64,
    allocation: Allocation,
    /// The bytes of that before the buffer.
    margin: u64,
}

impl RawBuffer {
    pub fn new(
        gpu: &Gpu,
        bytes: u64,
        usage: vk::BufferUsageFlags,
        location: MemoryLocation,
    ) -> Result<Self> {
        use vk::BufferUsageFlags as Usage;
        let usage =
            usage | Usage::SHADER_DEVICE_ADDRESS | Usage::TRANSFER_SRC | Usage::TRANSFER_DST;
        // Vulkan has no empty buffers.
        let info = vk::BufferCreateInfo::default().size(bytes.max(16)).usage(usage);
        let info =
            info.sharing_mode(gpu.sharing_mode()).queue_family_indices(&gpu.sharing_families);
        let device = &gpu.device;
        // SAFETY: the buffer is new, and is bound once to memory that meets its requirements.
        unsafe {
            let raw = device.create_buffer(&info, None).checked()?;
            let mut buffer = Self { raw, ..Self::default() };
            let mut needs = device.get_buffer_memory_requirements(raw);
            needs.alignment = needs.alignment.max(ALIGNMENT);
            if gpu.info().software {
                buffer.margin = SOFTWARE_MARGIN.next_multiple_of(needs.alignment);
            }
            needs.size += 2 * buffer.margin;
            let bound = gpu.allocate(needs, location, true).and_then(|allocation| {
                buffer.allocation = allocation;
                let offset = buffer.allocation.offset() + buffer.margin;
                device.bind_buffer_memory(raw, buffer.allocation.memory(), offset).checked()
            });
            bound.inspect_err(|_| buffer.destroy(gpu))?;
            buffer.address = device
                .get_buffer_device_address(&vk::BufferDeviceAddressInfo::default().buffer(raw));
            Ok(buffer)
        }
    }

    pub fn mapped(&mut self) -> Result<&mut [u8]> {
        let all = self.allocation.mapped_slice_mut();
        Ok(&mut all.context("the buffer is not visible to the CPU")?[self.margin as usize..])
    }

    /// # Safety
    /// The GPU must be past every use of the buffer.
    pub unsafe fn destroy(&mut self, gpu: &Gpu) {
        let Self { raw, allocation, .. } = std::mem::take(self);
        // SAFETY: the caller's promise. A null handle may be destroyed.
        unsafe { gpu.device.destroy_buffer(raw, None) };
        gpu.free(allocation);
    }
}

/// A buffer on the GPU.
pub struct Buffer {
    pub(crate) gpu: Arc<Gpu>,
    id: ResourceId,
    inner: RawBuffer,
    bytes: u64,
}

resource_group!(Buffer: id);

impl Buffer {
    /// Lends Lamplight a part of a host's buffer to read.
    ///
    /// # Safety
    ///
    /// `address` is a multiple of 4, and the device address of `bytes` bytes in a buffer of this
    /// device. That buffer outlives this value and all work that is recorded with it.
    pub unsafe fn wrap(device: &Device, address: vk::DeviceAddress, bytes: u64) -> Self {
        let inner = RawBuffer { address, ..RawBuffer::default() };
        Self { gpu: device.gpu.clone(), id: ResourceId::fresh(), inner, bytes }
    }

    /// Space for `count` values in the GPU's own memory, with undefined contents.
    pub(crate) fn new<T: Pod>(gpu: &Arc<Gpu>, count: usize) -> Result<Self> {
        use vk::BufferUsageFlags as Usage;
        let mut usage = Usage::STORAGE_BUFFER | Usage::INDIRECT_BUFFER;
        if gpu.backend() != Backend::Compute {
            usage |= Usage::ACCELERATION_STRUCTURE_STORAGE_KHR
                | Usage::ACCELERATION_STRUCTURE_BUILD_INPUT_READ_ONLY_KHR;
        }
        Self::create(gpu, (count * size_of::<T>()) as u64, usage, MemoryLocation::GpuOnly)
    }

    /// The values arrive with the next batch of uploads.
    pub(crate) fn with<T: Pod>(gpu: &Arc<Gpu>, values: &[T]) -> Result<Self> {
        let buffer = Self::new::<T>(gpu, values.len())?;
        if let bytes @ 1.. = buffer.bytes {
            let staging = Self::staging(gpu, bytemuck::cast_slice(values))?;
            gpu.upload(
                Upload::Buffer { staging: staging.raw(), target: buffer.raw(), bytes },
                bytes,
            )?;
        }
        Ok(buffer)
    }

    /// As [`Self::with`], for `count` zeroes.
    pub(crate) fn zeroed<T: Pod>(gpu: &Arc<Gpu>, count: usize) -> Result<Self> {
        let buffer = Self::new::<T>(gpu, count)?;
        gpu.upload(Upload::Zeroes(buffer.raw()), 0)?;
        Ok(buffer)
    }

    /// Makes space for `count` values. Returns whether it had to grow, which loses its contents.
    pub(crate) fn reserve<T: Pod>(&mut self, count: usize) -> Result<bool> {
        let must_grow = self.capacity::<T>() < count;
        if must_grow {
            *self = Self::new::<T>(&self.gpu, count)?;
        }
        Ok(must_grow)
    }

    /// Records a write of new contents, and returns their address. It grows ahead of need, so that
    /// a table that is made for every frame seldom needs a new buffer.
    pub(crate) fn replace<T: Pod>(&mut self, commands: &mut Commands, values: &[T]) -> Result<u64> {
        self.reserve::<T>(values.len().next_power_of_two())?;
        commands.write(self, 0, values)?;
        Ok(self.address())
    }

    /// The source of a copy from the CPU.
    pub(super) fn staging(gpu: &Arc<Gpu>, bytes: &[u8]) -> Result<Self> {
        let usage = vk::BufferUsageFlags::empty();
        let mut buffer = Self::create(gpu, bytes.len() as u64, usage, MemoryLocation::CpuToGpu)?;
        buffer.mapped()?.copy_from_slice(bytes);
        Ok(buffer)
    }

    pub(super) fn create(
        gpu: &Arc<Gpu>,
        bytes: u64,
        usage: vk::BufferUsageFlags,
        location: MemoryLocation,
    ) -> Result<Self> {
        let inner = RawBuffer::new(gpu, bytes, usage, location)?;
        Ok(Self { gpu: gpu.clone(), id: ResourceId::fresh(), inner, bytes })
    }

    pub(super) fn raw(&self) -> vk::Buffer {
        self.inner.raw
    }

    pub(super) fn mapped(&mut self) -> Result<&mut [u8]> {
        Ok(&mut self.inner.mapped()?[..self.bytes as usize])
    }

    /// Its device address.
    pub fn address(&self) -> vk::DeviceAddress {
        self.inner.address
    }

    /// Its size.
    pub fn bytes(&self) -> u64 {
        self.bytes
    }

    /// How many values it holds.
    pub(crate) fn capacity<T>(&self) -> usize {
        self.bytes as usize / size_of::<T>()
    }
}

impl Drop for Buffer {
    fn drop(&mut self) {
        let mut inner = std::mem::take(&mut self.inner);
        // SAFETY: `retire` waits until the GPU is past the buffer.
        self.gpu.retire(move |gpu| unsafe { inner.destroy(gpu) });
    }
}
