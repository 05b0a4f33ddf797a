//! The host's images and buffers, each in an allocation of its own. Their owner waits for the GPU
//! before it drops them.

use anyhow::{Context, Result};
use lamplight::ash::{self, vk};
use lamplight::glam::UVec2;

use super::vulkan::Vulkan;

pub struct Target<'a> {
    device: &'a ash::Device,
    pub image: vk::Image,
    pub view: vk::ImageView,
    pub format: vk::Format,
    pub range: vk::ImageSubresourceRange,
    memory: vk::DeviceMemory,
}

impl<'a> Target<'a> {
    pub fn new(vulkan: &'a Vulkan, size: UVec2, format: vk::Format) -> Result<Self> {
        use vk::ImageUsageFlags as Usage;
        let (usage, aspect) = match format {
            vk::Format::D32_SFLOAT => {
                (Usage::DEPTH_STENCIL_ATTACHMENT, vk::ImageAspectFlags::DEPTH)
            }
            _ => (
                Usage::COLOR_ATTACHMENT | Usage::STORAGE | Usage::TRANSFER_SRC,
                vk::ImageAspectFlags::COLOR,
            ),
        };
        let info = vk::ImageCreateInfo::default()
            .image_type(vk::ImageType::TYPE_2D)
            .format(format)
            .extent(vk::Extent3D { width: size.x, height: size.y, depth: 1 })
            .mip_levels(1)
            .array_layers(1)
            .samples(vk::SampleCountFlags::TYPE_1)
            .usage(usage);
        let range =
            vk::ImageSubresourceRange::default().aspect_mask(aspect).level_count(1).layer_count(1);
        let view =
            vk::ImageViewCreateInfo::default().view_type(vk::ImageViewType::TYPE_2D).format(format);
        let device = &vulkan.device;
        // SAFETY: the image is new, and is bound once to memory that suits it.
        unsafe {
            let image = device.create_image(&info, None)?;
            let memory = allocate(
                vulkan,
                device.get_image_memory_requirements(image),
                vk::MemoryPropertyFlags::DEVICE_LOCAL,
            )?;
            device.bind_image_memory(image, memory, 0)?;
            let view =
                device.create_image_view(&view.image(image).subresource_range(range), None)?;
            Ok(Self { device, image, view, format, range, memory })
        }
    }
}

impl Drop for Target<'_> {
    fn drop(&mut self) {
        // SAFETY: the GPU has finished with them.
        unsafe {
            self.device.destroy_image_view(self.view, None);
            self.device.destroy_image(self.image, None);
            self.device.free_memory(self.memory, None);
        }
    }
}

/// A buffer that the CPU reads or writes while the GPU does not.
pub struct Mapped<'a> {
    device: &'a ash::Device,
    pub buffer: vk::Buffer,
    memory: vk::DeviceMemory,
    contents: *mut [u8],
}

impl<'a> Mapped<'a> {
    pub fn new(vulkan: &'a Vulkan, bytes: usize, usage: vk::BufferUsageFlags) -> Result<Self> {
        let (device, info) =
            (&vulkan.device, vk::BufferCreateInfo::default().size(bytes as u64).usage(usage));
        let visible =
            vk::MemoryPropertyFlags::HOST_VISIBLE | vk::MemoryPropertyFlags::HOST_COHERENT;
        // SAFETY: the buffer is new, and is bound once to memory that suits it and can be mapped.
        unsafe {
            let buffer = device.create_buffer(&info, None)?;
            let memory = allocate(vulkan, device.get_buffer_memory_requirements(buffer), visible)?;
            device.bind_buffer_memory(buffer, memory, 0)?;
            let start = device.map_memory(memory, 0, vk::WHOLE_SIZE, Default::default())?;
            Ok(Self {
                device,
                buffer,
                memory,
                contents: std::ptr::slice_from_raw_parts_mut(start.cast(), bytes),
            })
        }
    }

    pub fn contents(&mut self) -> &mut [u8] {
        // SAFETY: the memory stays mapped for as long as `self` lives.
        unsafe { &mut *self.contents }
    }
}

impl Drop for Mapped<'_> {
    fn drop(&mut self) {
        // SAFETY: the GPU has finished with them.
        unsafe {
            self.device.destroy_buffer(self.buffer, None);
            self.device.free_memory(self.memory, None);
        }
    }
}

fn allocate(
    vulkan: &Vulkan,
    needs: vk::MemoryRequirements,
    flags: vk::MemoryPropertyFlags,
) -> Result<vk::DeviceMemory> {
    let instance = vulkan.instance;
    // SAFETY: the physical device is the instance's.
    let types =
        unsafe { instance.raw.get_physical_device_memory_properties(instance.physical_device) };
    let suits = |&index: &u32| {
        needs.memory_type_bits >> index & 1 == 1
            && types.memory_types[index as usize].property_flags.contains(flags)
    };
    let index = (0..types.memory_type_count).find(suits).context("no type of memory suits")?;
    let info =
        vk::MemoryAllocateInfo::default().allocation_size(needs.size).memory_type_index(index);
    // SAFETY: the type exists.
    Ok(unsafe { vulkan.device.allocate_memory(&info, None) }?)
}
