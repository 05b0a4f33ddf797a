//! The one descriptor set: a block of constants, every texture and every storage image.

use std::sync::{Arc, Mutex};

use anyhow::{Context, Result};
use ash::vk;
use gpu_allocator::MemoryLocation;
use gpu_allocator::vulkan::Allocator;

use super::buffer::RawBuffer;
use super::device::{Gpu, lock};

pub(super) const CONSTANT_BYTES: u64 = 4096;
/// The least that Vulkan guarantees.
pub(super) const PUSH_BYTES: u32 = 128;

const TYPES: [vk::DescriptorType; 3] = [
    vk::DescriptorType::UNIFORM_BUFFER,
    vk::DescriptorType::COMBINED_IMAGE_SAMPLER,
    vk::DescriptorType::STORAGE_IMAGE,
];
const COUNTS: [u32; 3] = [1, 8192, 256];
const TEXTURES: usize = 1;
const STORAGE_IMAGES: usize = 2;

/// What a texture does beyond its edge.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Addressing {
    Repeat,
    Mirror,
    Clamp,
}

pub(super) struct Bindless {
    pub set: vk::DescriptorSet,
    pub layout: vk::PipelineLayout,
    pub constants: RawBuffer,
    set_layout: vk::DescriptorSetLayout,
    pool: vk::DescriptorPool,
    /// Trilinear, one for each pair of [`Addressing`]; then the same with nearest magnification.
    samplers: Vec<vk::Sampler>,
    /// For each binding.
    free_indices: Mutex<[Vec<u32>; 3]>,
}

impl Bindless {
    pub fn new(device: &ash::Device, allocator: &mut Allocator) -> Result<Self> {
        use vk::DescriptorBindingFlags as Flags;
        let bindings = [0, 1, 2].map(|index| {
            vk::DescriptorSetLayoutBinding::default()
                .binding(index as u32)
                .descriptor_type(TYPES[index])
                .descriptor_count(COUNTS[index])
                .stage_flags(vk::ShaderStageFlags::ALL)
        });
        let array =
            Flags::PARTIALLY_BOUND | Flags::UPDATE_AFTER_BIND | Flags::UPDATE_UNUSED_WHILE_PENDING;
        let flags = [Flags::empty(), array, array];
        let mut flags =
            vk::DescriptorSetLayoutBindingFlagsCreateInfo::default().binding_flags(&flags);
        let set_info = vk::DescriptorSetLayoutCreateInfo::default()
            .flags(vk::DescriptorSetLayoutCreateFlags::UPDATE_AFTER_BIND_POOL)
            .bindings(&bindings)
            .push_next(&mut flags);
        let sizes = [0, 1, 2].map(|index| vk::DescriptorPoolSize {
            ty: TYPES[index],
            descriptor_count: COUNTS[index],
        });
        let pool_info = vk::DescriptorPoolCreateInfo::default()
            .flags(vk::DescriptorPoolCreateFlags::UPDATE_AFTER_BIND)
            .max_sets(1)
            .pool_sizes(&sizes);
        let push = [vk::PushConstantRange::default()
            .stage_flags(vk::ShaderStageFlags::ALL)
            .size(PUSH_BYTES)];
        let usage = vk::BufferUsageFlags::UNIFORM_BUFFER;
        let constants =
            RawBuffer::new(device, allocator, CONSTANT_BYTES, usage, MemoryLocation::GpuOnly)?;
        // SAFETY: each call takes descriptions that outlive it, and objects made just before.
        unsafe {
            let set_layouts = [device.create_descriptor_set_layout(&set_info, None)?];
            let pool = device.create_descriptor_pool(&pool_info, None)?;
            let set = device.allocate_descriptor_sets(
                &vk::DescriptorSetAllocateInfo::default()
                    .descriptor_pool(pool)
                    .set_layouts(&set_layouts),
            )?[0];
            let layout_info = vk::PipelineLayoutCreateInfo::default()
                .set_layouts(&set_layouts)
                .push_constant_ranges(&push);
            let block =
                [vk::DescriptorBufferInfo::default().buffer(constants.raw).range(CONSTANT_BYTES)];
            let write = vk::WriteDescriptorSet::default()
                .dst_set(set)
                .descriptor_type(TYPES[0])
                .buffer_info(&block);
            device.update_descriptor_sets(&[write], &[]);
            Ok(Self {
                set,
                layout: device.create_pipeline_layout(&layout_info, None)?,
                constants,
                set_layout: set_layouts[0],
                pool,
                samplers: create_samplers(device)?,
                free_indices: Mutex::new(COUNTS.map(|count| (0..count).rev().collect())),
            })
        }
    }

    /// # Safety
    /// The device must be idle, and this not used again.
    pub unsafe fn destroy(&mut self, device: &ash::Device, allocator: &mut Allocator) {
        // SAFETY: the caller's promise.
        unsafe {
            self.samplers.iter().for_each(|&sampler| device.destroy_sampler(sampler, None));
            device.destroy_pipeline_layout(self.layout, None);
            device.destroy_descriptor_pool(self.pool, None);
            device.destroy_descriptor_set_layout(self.set_layout, None);
            self.constants.destroy(device, allocator);
        }
    }
}

fn create_samplers(device: &ash::Device) -> Result<Vec<vk::Sampler>> {
    use vk::SamplerAddressMode as Mode;
    let modes = [Mode::REPEAT, Mode::MIRRORED_REPEAT, Mode::CLAMP_TO_EDGE];
    (0..18)
        .map(|index| {
            let info = vk::SamplerCreateInfo::default()
                .mag_filter(if index < 9 { vk::Filter::LINEAR } else { vk::Filter::NEAREST })
                .min_filter(vk::Filter::LINEAR)
                .mipmap_mode(vk::SamplerMipmapMode::LINEAR)
                .address_mode_u(modes[index / 3 % 3])
                .address_mode_v(modes[index % 3])
                .address_mode_w(Mode::CLAMP_TO_EDGE)
                .max_lod(vk::LOD_CLAMP_NONE);
            // SAFETY: the description is complete and valid.
            Ok(unsafe { device.create_sampler(&info, None) }?)
        })
        .collect()
}

/// An image's place in the set, which shaders index. Keep it no longer than the image.
pub struct Slot {
    gpu: Arc<Gpu>,
    binding: usize,
    index: u32,
}

impl Slot {
    pub(super) fn texture(
        gpu: &Arc<Gpu>,
        view: vk::ImageView,
        [u, v]: [Addressing; 2],
        nearest: bool,
    ) -> Result<Self> {
        Self::new(
            gpu,
            TEXTURES,
            view,
            gpu.bindless.samplers[usize::from(nearest) * 9 + u as usize * 3 + v as usize],
        )
    }

    pub(super) fn storage(gpu: &Arc<Gpu>, view: vk::ImageView) -> Result<Self> {
        Self::new(gpu, STORAGE_IMAGES, view, vk::Sampler::null())
    }

    fn new(
        gpu: &Arc<Gpu>,
        binding: usize,
        view: vk::ImageView,
        sampler: vk::Sampler,
    ) -> Result<Self> {
        // The lock also keeps two threads from updating the set at once.
        let mut free_indices = lock(&gpu.bindless.free_indices);
        let index = free_indices[binding]
            .pop()
            .with_context(|| format!("more than {} textures are in use", COUNTS[binding]))?;
        let image = [vk::DescriptorImageInfo {
            sampler,
            image_view: view,
            image_layout: vk::ImageLayout::GENERAL,
        }];
        let write = vk::WriteDescriptorSet::default()
            .dst_set(gpu.bindless.set)
            .dst_binding(binding as u32)
            .dst_array_element(index)
            .descriptor_type(TYPES[binding])
            .image_info(&image);
        // SAFETY: the index was free, so no running work reads it.
        unsafe { gpu.device.update_descriptor_sets(&[write], &[]) };
        Ok(Self { gpu: gpu.clone(), binding, index })
    }

    pub fn index(&self) -> u32 {
        self.index
    }
}

impl Drop for Slot {
    fn drop(&mut self) {
        lock(&self.gpu.bindless.free_indices)[self.binding].push(self.index);
    }
}
