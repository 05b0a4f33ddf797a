//! Textures and render targets.

use std::sync::Arc;

use anyhow::{Result, ensure};
use ash::vk;
use bytemuck::Pod;
use glam::{UVec2, UVec3};
use gpu_allocator::MemoryLocation;
use gpu_allocator::vulkan::Allocation;

use super::bindless::{Addressing, Slot};
use super::buffer::Buffer;
use super::device::Gpu;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ImageShape {
    Flat(UVec2),
    /// The size of a layer, and how many there are.
    Array(UVec2, u32),
    Volume(UVec3),
}

impl ImageShape {
    fn extent(self, level: u32) -> vk::Extent3D {
        let size = match self {
            Self::Flat(size) | Self::Array(size, _) => size.extend(1),
            Self::Volume(size) => size,
        };
        let size = (size >> level).max(UVec3::ONE);
        vk::Extent3D { width: size.x, height: size.y, depth: size.z }
    }

    fn layers(self) -> u32 {
        if let Self::Array(_, layers) = self { layers } else { 1 }
    }

    fn texels(self, level: u32) -> u64 {
        let vk::Extent3D { width, height, depth } = self.extent(level);
        [width, height, depth, self.layers()].map(u64::from).iter().product()
    }
}

pub struct Image {
    gpu: Arc<Gpu>,
    pub(super) raw: vk::Image,
    pub(super) view: vk::ImageView,
    pub(super) format: vk::Format,
    allocation: Allocation,
    shape: ImageShape,
    levels: u32,
    /// Clamped at the edges, and filled for all but images of integers.
    texture: Option<Slot>,
    storage: Option<Slot>,
}

impl Image {
    /// Something to draw or store to, and to read in later passes.
    pub fn target(gpu: &Arc<Gpu>, size: UVec2, format: vk::Format) -> Result<Self> {
        use vk::ImageUsageFlags as Usage;
        let shape = ImageShape::Flat(size);
        if format == vk::Format::D32_SFLOAT {
            return Self::new(
                gpu,
                shape,
                1,
                format,
                Usage::DEPTH_STENCIL_ATTACHMENT | Usage::SAMPLED,
            );
        }
        let usage = Usage::COLOR_ATTACHMENT | Usage::STORAGE | Usage::SAMPLED;
        let mut image = Self::new(gpu, shape, 1, format, usage)?;
        image.storage = Some(Slot::storage(gpu, image.view)?);
        Ok(image)
    }

    /// `texels` holds the largest mip level first, each with all its layers. The format has four
    /// bytes a texel, or is RGBA in half precision, or BC6H with sides that are multiples of four.
    pub fn texture(
        gpu: &Arc<Gpu>,
        shape: ImageShape,
        levels: u32,
        format: vk::Format,
        texels: &[u8],
    ) -> Result<Self> {
        let image = Self::new(gpu, shape, levels, format, vk::ImageUsageFlags::SAMPLED)?;
        let mut end = 0;
        let regions: Vec<_> = (0..levels)
            .map(|level| {
                let start = end;
                end += shape.texels(level) * texel_bytes(format) as u64;
                image.region(level).buffer_offset(start)
            })
            .collect();
        ensure!(texels.len() as u64 == end, "a texture needs {end} bytes and has {}", texels.len());
        let staging = Buffer::staging(gpu, texels)?;
        gpu.run(|commands| {
            let (source, layout) = (staging.inner.raw, vk::ImageLayout::GENERAL);
            // SAFETY: the regions cover the staging buffer exactly, as checked above.
            unsafe {
                gpu.device.cmd_copy_buffer_to_image(
                    commands.raw(),
                    source,
                    image.raw,
                    layout,
                    &regions,
                );
            }
            Ok(())
        })?;
        Ok(image)
    }

    fn new(
        gpu: &Arc<Gpu>,
        shape: ImageShape,
        levels: u32,
        format: vk::Format,
        usage: vk::ImageUsageFlags,
    ) -> Result<Self> {
        let (image_type, view_type) = match shape {
            ImageShape::Flat(_) => (vk::ImageType::TYPE_2D, vk::ImageViewType::TYPE_2D),
            ImageShape::Array(..) => (vk::ImageType::TYPE_2D, vk::ImageViewType::TYPE_2D_ARRAY),
            ImageShape::Volume(_) => (vk::ImageType::TYPE_3D, vk::ImageViewType::TYPE_3D),
        };
        let info = vk::ImageCreateInfo::default()
            .image_type(image_type)
            .format(format)
            .extent(shape.extent(0))
            .mip_levels(levels)
            .array_layers(shape.layers())
            .samples(vk::SampleCountFlags::TYPE_1)
            .usage(usage | vk::ImageUsageFlags::TRANSFER_SRC | vk::ImageUsageFlags::TRANSFER_DST);
        let device = &gpu.device;
        let mut image = Self {
            gpu: gpu.clone(),
            // SAFETY: the description is complete and valid.
            raw: unsafe { device.create_image(&info, None) }?,
            view: vk::ImageView::null(),
            format,
            allocation: Allocation::default(),
            shape,
            levels,
            texture: None,
            storage: None,
        };
        let view_info = vk::ImageViewCreateInfo::default()
            .image(image.raw)
            .view_type(view_type)
            .format(format)
            .subresource_range(image.range());
        // SAFETY: the image is new, and is bound once to memory that meets its requirements.
        unsafe {
            let needs = device.get_image_memory_requirements(image.raw);
            image.allocation = gpu.allocate(needs, MemoryLocation::GpuOnly, false)?;
            device.bind_image_memory(
                image.raw,
                image.allocation.memory(),
                image.allocation.offset(),
            )?;
            image.view = device.create_image_view(&view_info, None)?;
        }
        gpu.run(|commands| {
            let (from, to) = (vk::ImageLayout::UNDEFINED, vk::ImageLayout::GENERAL);
            commands.transition(image.raw, image.range(), from, to);
            Ok(())
        })?;
        if usage.contains(vk::ImageUsageFlags::SAMPLED) && format != vk::Format::R32_UINT {
            image.texture = Some(image.sampled([Addressing::Clamp; 2], false)?);
        }
        Ok(image)
    }

    /// A further place in the bindless set, with other addressing. With `nearest`, magnified texels stay sharp.
    pub fn sampled(&self, addressing: [Addressing; 2], nearest: bool) -> Result<Slot> {
        Slot::texture(&self.gpu, self.view, addressing, nearest)
    }

    /// Where shaders sample it, clamped at the edges.
    pub fn texture_index(&self) -> u32 {
        self.texture.as_ref().expect("images of integers are not sampled").index()
    }

    /// Where shaders load from and store to it.
    pub fn storage_index(&self) -> u32 {
        self.storage.as_ref().expect("only colour targets are stored to").index()
    }

    pub fn size(&self) -> UVec2 {
        let extent = self.shape.extent(0);
        UVec2::new(extent.width, extent.height)
    }

    /// The largest level, with one `T` for each texel.
    pub fn read<T: Pod>(&self) -> Result<Vec<T>> {
        let bytes = self.shape.texels(0) * size_of::<T>() as u64;
        assert_eq!(size_of::<T>(), texel_bytes(self.format), "the type must be one texel");
        Buffer::download(&self.gpu, bytes, |commands, target| {
            let (layout, regions) = (vk::ImageLayout::GENERAL, [self.region(0)]);
            // SAFETY: the buffer holds the whole level, as checked above.
            unsafe {
                self.gpu
                    .device
                    .cmd_copy_image_to_buffer(commands, self.raw, layout, target, &regions)
            };
        })
    }

    pub(super) fn range(&self) -> vk::ImageSubresourceRange {
        let aspect = match self.format {
            vk::Format::D32_SFLOAT => vk::ImageAspectFlags::DEPTH,
            _ => vk::ImageAspectFlags::COLOR,
        };
        vk::ImageSubresourceRange::default()
            .aspect_mask(aspect)
            .level_count(self.levels)
            .layer_count(self.shape.layers())
    }

    fn region(&self, level: u32) -> vk::BufferImageCopy {
        let layers = vk::ImageSubresourceLayers::default()
            .aspect_mask(vk::ImageAspectFlags::COLOR)
            .mip_level(level)
            .layer_count(self.shape.layers());
        vk::BufferImageCopy::default()
            .image_subresource(layers)
            .image_extent(self.shape.extent(level))
    }
}

pub fn texel_bytes(format: vk::Format) -> usize {
    match format {
        vk::Format::R16G16B16A16_SFLOAT => 8,
        vk::Format::R16_SFLOAT => 2,
        vk::Format::BC6H_UFLOAT_BLOCK => 1,
        _ => 4,
    }
}

impl Drop for Image {
    fn drop(&mut self) {
        // SAFETY: `Gpu::run` waits for its work, so the GPU is past the image.
        unsafe {
            self.gpu.device.destroy_image_view(self.view, None);
            self.gpu.device.destroy_image(self.raw, None);
        }
        self.gpu.free(std::mem::take(&mut self.allocation));
    }
}
