//! Blocks of shader constants. Each belongs to one submission, so that neither a frame in flight
//! nor another thread's bake can overwrite it.

use anyhow::Result;
use ash::vk::{self, PipelineStageFlags2 as Stage};
use bytemuck::Pod;
use gpu_allocator::MemoryLocation;

use super::barriers::{Access, ResourceId};
use super::buffer::RawBuffer;
use super::commands::Commands;
use super::device::{Gpu, lock};
use super::error::Checked;

const BLOCK_BYTES: u64 = 4096;

/// The descriptor sets that hold a uniform block, at binding 0. Set 0 is the bindless one.
#[derive(Clone, Copy)]
pub enum ConstantsSet {
    /// Set 1, for the interiors and their bakes.
    Interiors,
    /// Set 2, for the renderer around them.
    Host,
}

/// A uniform buffer, and a descriptor set that points to it.
pub(super) struct ConstantBlock {
    buffer: RawBuffer,
    pool: vk::DescriptorPool,
    set: vk::DescriptorSet,
}

/// The block that a command buffer's next commands see.
#[derive(Clone, Copy)]
pub(super) struct BoundConstants {
    pub set: vk::DescriptorSet,
    pub id: ResourceId,
}

impl ConstantBlock {
    fn new(gpu: &Gpu) -> Result<Self> {
        let (device, kind) = (&gpu.device, vk::DescriptorType::UNIFORM_BUFFER);
        let usage = vk::BufferUsageFlags::UNIFORM_BUFFER;
        let buffer = RawBuffer::new(gpu, BLOCK_BYTES, usage, MemoryLocation::GpuOnly)?;
        let mut block = Self { buffer, pool: Default::default(), set: Default::default() };
        let sizes = [vk::DescriptorPoolSize { ty: kind, descriptor_count: 1 }];
        let pool_info = vk::DescriptorPoolCreateInfo::default().max_sets(1).pool_sizes(&sizes);
        let layouts = [gpu.bindless.constants_layout];
        // SAFETY: each call takes descriptions that outlive it, and objects made just before.
        unsafe {
            let allocated = device.create_descriptor_pool(&pool_info, None).and_then(|pool| {
                block.pool = pool;
                let info = vk::DescriptorSetAllocateInfo::default().descriptor_pool(pool);
                device.allocate_descriptor_sets(&info.set_layouts(&layouts))
            });
            block.set = allocated.inspect_err(|_| block.destroy(gpu)).checked()?[0];
            let range =
                [vk::DescriptorBufferInfo::default().buffer(block.buffer.raw).range(BLOCK_BYTES)];
            let write = vk::WriteDescriptorSet::default().dst_set(block.set).descriptor_type(kind);
            device.update_descriptor_sets(&[write.buffer_info(&range)], &[]);
        }
        Ok(block)
    }

    /// # Safety
    /// The GPU must be past every use of the block.
    pub unsafe fn destroy(&mut self, gpu: &Gpu) {
        // SAFETY: the caller's promise.
        unsafe {
            gpu.device.destroy_descriptor_pool(self.pool, None);
            self.buffer.destroy(gpu);
        }
    }
}

impl Commands {
    /// Gives the commands that follow a uniform block with these contents, in scalar layout.
    pub(crate) fn set_constants<T: Pod>(&mut self, set: ConstantsSet, constants: &T) -> Result<()> {
        const { assert!(size_of::<T>() as u64 <= BLOCK_BYTES) };
        let idle = lock(&self.gpu.idle_constants).pop();
        let block = idle.map_or_else(|| ConstantBlock::new(&self.gpu), Ok)?;
        let mut id = ResourceId::fresh();
        self.declare(&[(Stage::ALL_TRANSFER, &Access::writing(&mut id))]);
        let bytes = bytemuck::bytes_of(constants);
        // SAFETY: the block is large enough, as checked above.
        unsafe { self.gpu.device.cmd_update_buffer(self.raw, block.buffer.raw, 0, bytes) };
        self.constants[set as usize] = Some(BoundConstants { set: block.set, id });
        self.gpu.retire(|gpu| lock(&gpu.idle_constants).push(block));
        Ok(())
    }

    /// The id of the uniform block that is bound to `set`, if any.
    pub(crate) fn constants_id(&self, set: ConstantsSet) -> Option<ResourceId> {
        self.constants[set as usize].map(|block| block.id)
    }

    /// Descriptor sets 0 and 1 as `glsl/interiors/interiors.glsl` declares them, for a host's own
    /// pipelines. They hold from [`Interiors::begin`](crate::interiors::Interiors::begin) to the
    /// end of this command buffer, and are `None` before it.
    pub fn descriptor_sets(&self) -> Option<[vk::DescriptorSet; 2]> {
        let constants = self.constants[ConstantsSet::Interiors as usize]?;
        Some([self.gpu.bindless.set, constants.set])
    }
}
