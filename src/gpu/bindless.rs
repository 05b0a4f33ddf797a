//! The bindless descriptor set, with every texture and storage image, and the one pipeline layout.

use std::sync::{Arc, Mutex};

use anyhow::{Context, Result};
use ash::vk;

use super::device::{Gpu, lock};
use super::error::Checked;

/// The size of the push constants, which is the least that Vulkan guarantees.
pub(super) const PUSH_BYTES: u32 = 128;

/// By binding, as in `glsl/common/bindings.glsl`.
const TYPES: [vk::DescriptorType; 2] =
    [vk::DescriptorType::COMBINED_IMAGE_SAMPLER, vk::DescriptorType::STORAGE_IMAGE];
pub(super) const COUNTS: [u32; 2] = [8192, 1024];
/// The sets that follow the bindless one, each with a uniform block.
pub(super) const CONSTANT_SETS: u32 = 2;
const TEXTURES: usize = 0;
const STORAGE_IMAGES: usize = 1;
/// The index of the device's blank image in both, which is never freed.
const BLANK: u32 = 0;

/// What a texture does beyond its edge.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Addressing {
    Repeat,
    Mirror,
    Clamp,
}

pub(super) struct Bindless {
    pub set: vk::DescriptorSet,
    pub set_layout: vk::DescriptorSetLayout,
    /// The layout of sets 1 and 2, each of which holds one uniform block.
    pub constants_layout: vk::DescriptorSetLayout,
    pub layout: vk::PipelineLayout,
    pool: vk::DescriptorPool,
    /// Trilinear, one for each pair of [`Addressing`]; then the same with nearest magnification.
    samplers: Vec<vk::Sampler>,
    /// The unused array indices of each binding.
    free_indices: Mutex<[Vec<u32>; 2]>,
}

impl Bindless {
    pub fn new(device: &ash::Device) -> Result<Self> {
        use vk::DescriptorBindingFlags as Flags;
        let binding = |index: usize, kind, count| {
            vk::DescriptorSetLayoutBinding::default()
                .binding(index as u32)
                .descriptor_type(kind)
                .descriptor_count(count)
                .stage_flags(vk::ShaderStageFlags::ALL)
        };
        let arrays = [0, 1].map(|index| binding(index, TYPES[index], COUNTS[index]));
        let flags = [Flags::PARTIALLY_BOUND
            | Flags::UPDATE_AFTER_BIND
            | Flags::UPDATE_UNUSED_WHILE_PENDING; 2];
        let mut flags =
            vk::DescriptorSetLayoutBindingFlagsCreateInfo::default().binding_flags(&flags);
        let set_info = vk::DescriptorSetLayoutCreateInfo::default()
            .flags(vk::DescriptorSetLayoutCreateFlags::UPDATE_AFTER_BIND_POOL)
            .bindings(&arrays)
            .push_next(&mut flags);
        let block = [binding(0, vk::DescriptorType::UNIFORM_BUFFER, 1)];
        let constants_info = vk::DescriptorSetLayoutCreateInfo::default().bindings(&block);
        let sizes = [0, 1].map(|index| vk::DescriptorPoolSize {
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
        // SAFETY: each call takes descriptions that outlive it, and objects made just before.
        unsafe {
            let set_layout = device.create_descriptor_set_layout(&set_info, None).checked()?;
            let constants_layout =
                device.create_descriptor_set_layout(&constants_info, None).checked()?;
            let pool = device.create_descriptor_pool(&pool_info, None).checked()?;
            let sets = [set_layout, constants_layout, constants_layout];
            let allocation = vk::DescriptorSetAllocateInfo::default()
                .descriptor_pool(pool)
                .set_layouts(&sets[..1]);
            let layout_info = vk::PipelineLayoutCreateInfo::default()
                .set_layouts(&sets)
                .push_constant_ranges(&push);
            Ok(Self {
                set: device.allocate_descriptor_sets(&allocation).checked()?[0],
                set_layout,
                constants_layout,
                layout: device.create_pipeline_layout(&layout_info, None).checked()?,
                pool,
                samplers: create_samplers(device)?,
                free_indices: Mutex::new(COUNTS.map(|count| (0..count).rev().collect())),
            })
        }
    }

    /// # Safety
    /// The device must be idle, and this not used again.
    pub unsafe fn destroy(&self, device: &ash::Device) {
        // SAFETY: the caller's promise.
        unsafe {
            self.samplers.iter().for_each(|&sampler| device.destroy_sampler(sampler, None));
            device.destroy_pipeline_layout(self.layout, None);
            device.destroy_descriptor_pool(self.pool, None);
            device.destroy_descriptor_set_layout(self.constants_layout, None);
            device.destroy_descriptor_set_layout(self.set_layout, None);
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
            unsafe { device.create_sampler(&info, None) }.checked()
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
        let (binding, index) = (self.binding, self.index);
        if index != BLANK {
            self.gpu.retire(move |gpu| lock(&gpu.bindless.free_indices)[binding].push(index));
        }
    }
}
