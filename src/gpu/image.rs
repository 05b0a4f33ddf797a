//! Textures and render targets.

use std::sync::Arc;

use anyhow::{Result, ensure};
use ash::vk;
use glam::{UVec2, UVec3};
use gpu_allocator::MemoryLocation;
use gpu_allocator::vulkan::Allocation;

use super::barriers::{ResourceId, resource_group};
use super::bindless::{Addressing, Slot};
use super::buffer::Buffer;
use super::device::{Gpu, lock};
use super::error::Checked;
use super::garbage::Destructor;
use super::handle::Device;
use super::uploads::Upload;

/// The dimensions of an image.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ImageShape {
    /// A 2D image of this width and height.
    Flat(UVec2),
    /// The size of a layer, and how many there are.
    Array(UVec2, u32),
    /// A 3D image of this width, height and depth.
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

    /// With the width and height rounded up to whole blocks of this side.
    fn texels(self, level: u32, block: u32) -> u64 {
        let vk::Extent3D { width, height, depth } = self.extent(level);
        let [width, height] = [width, height].map(|side| side.next_multiple_of(block));
        [width, height, depth, self.layers()].map(u64::from).iter().product()
    }
}

/// An image on the GPU, in the GENERAL layout.
pub struct Image {
    pub(crate) gpu: Arc<Gpu>,
    pub(super) id: ResourceId,
    /// Null for a host's image, whose view is the host's too.
    pub(super) raw: vk::Image,
    pub(super) view: vk::ImageView,
    format: vk::Format,
    allocation: Allocation,
    shape: ImageShape,
    levels: u32,
    /// Filtered, and clamped at the edges. Formats that may lack a linear filter have none.
    texture: Option<Slot>,
    storage: Option<Slot>,
}

resource_group!(Image: id);

impl Image {
    /// Lends Lamplight a host's image. Wrap each image once, and not for every frame.
    ///
    /// # Errors
    ///
    /// If about a thousand images are already lent or in use as targets.
    ///
    /// # Safety
    ///
    /// `view` is a 2D view of this device, with this size and format, of an image with `STORAGE`
    /// usage and one sample. It outlives this value and all work that is recorded with it, and the
    /// image is in the GENERAL layout during that work.
    pub unsafe fn wrap(
        device: &Device,
        view: vk::ImageView,
        size: UVec2,
        format: vk::Format,
    ) -> Result<Self> {
        let mut image = Self::unbound(&device.gpu, ImageShape::Flat(size), 1, format);
        (image.view, image.storage) = (view, Some(Slot::storage(&device.gpu, view)?));
        Ok(image)
    }

    /// Something to draw or store to, and to read in later passes.
    pub(crate) fn target(gpu: &Arc<Gpu>, size: UVec2, format: vk::Format) -> Result<Self> {
        use vk::ImageUsageFlags as Usage;
        let shape = ImageShape::Flat(size);
        let usage = match format {
            vk::Format::D32_SFLOAT => Usage::DEPTH_STENCIL_ATTACHMENT | Usage::SAMPLED,
            vk::Format::R32_UINT | vk::Format::R32_SFLOAT => {
                Usage::COLOR_ATTACHMENT | Usage::STORAGE
            }
            _ => Usage::COLOR_ATTACHMENT | Usage::STORAGE | Usage::SAMPLED,
        };
        Self::new(gpu, shape, 1, format, usage)
    }

    /// `texels` holds the largest mip level first, each with all its layers. The format is one that
    /// [`texel_bytes`] knows.
    pub(crate) fn texture(
        gpu: &Arc<Gpu>,
        shape: ImageShape,
        levels: u32,
        format: vk::Format,
        texels: &[u8],
    ) -> Result<Self> {
        let image = Self::new(gpu, shape, levels, format, vk::ImageUsageFlags::SAMPLED)?;
        image.with_texels(texels)
    }

    /// Gives a new image its first contents, laid out as for [`Self::texture`].
    pub(crate) fn with_texels(self, texels: &[u8]) -> Result<Self> {
        let (mut regions, mut end) = (Vec::new(), 0);
        for level in 0..self.levels {
            regions.push(self.region(level).buffer_offset(end));
            end += self.level_bytes(level);
        }
        ensure!(texels.len() as u64 == end, "a texture needs {end} bytes and has {}", texels.len());
        let staging = Buffer::staging(&self.gpu, texels)?;
        self.gpu
            .upload(Upload::Image { staging: staging.raw(), target: self.raw, regions }, end)?;
        Ok(self)
    }

    fn unbound(gpu: &Arc<Gpu>, shape: ImageShape, levels: u32, format: vk::Format) -> Self {
        let (raw, view, allocation, texture, storage) = Default::default();
        let (gpu, id) = (gpu.clone(), ResourceId::fresh());
        Self { gpu, id, raw, view, format, allocation, shape, levels, texture, storage }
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
        // Sharing can turn off a depth buffer's compression, and the compute queue reads none.
        let is_depth = usage.contains(vk::ImageUsageFlags::DEPTH_STENCIL_ATTACHMENT);
        let shared =
            info.sharing_mode(gpu.sharing_mode()).queue_family_indices(&gpu.sharing_families);
        let info = if is_depth { info } else { shared };
        let (device, mut image) = (&gpu.device, Self::unbound(gpu, shape, levels, format));
        // SAFETY: the image is new, and is bound once to memory that meets its requirements.
        unsafe {
            image.raw = device.create_image(&info, None).checked()?;
            let needs = device.get_image_memory_requirements(image.raw);
            image.allocation = gpu.allocate(needs, MemoryLocation::GpuOnly, false)?;
            device
                .bind_image_memory(image.raw, image.allocation.memory(), image.allocation.offset())
                .checked()?;
            let view_info = vk::ImageViewCreateInfo::default()
                .image(image.raw)
                .view_type(view_type)
                .format(format)
                .subresource_range(image.range());
            image.view = device.create_image_view(&view_info, None).checked()?;
        }
        gpu.upload(Upload::Layout(image.raw, image.range()), 0)?;
        if usage.contains(vk::ImageUsageFlags::SAMPLED) {
            image.texture = Some(image.sampled([Addressing::Clamp; 2], false)?);
        }
        if usage.contains(vk::ImageUsageFlags::STORAGE) {
            image.storage = Some(Slot::storage(gpu, image.view)?);
        }
        Ok(image)
    }

    /// A further place in the bindless set, with other addressing. With `nearest`, magnified texels
    /// stay sharp.
    pub(crate) fn sampled(&self, addressing: [Addressing; 2], nearest: bool) -> Result<Slot> {
        Slot::texture(&self.gpu, self.view, addressing, nearest)
    }

    /// Its bindless index as a texture, which is clamped at the edges.
    pub(crate) fn texture_index(&self) -> u32 {
        self.texture.as_ref().expect("this image is not sampled").index()
    }

    /// Its bindless index as a storage image.
    pub(crate) fn storage_index(&self) -> u32 {
        self.storage.as_ref().expect("only colour targets are stored to").index()
    }

    /// Its width and height.
    pub fn size(&self) -> UVec2 {
        let extent = self.shape.extent(0);
        UVec2::new(extent.width, extent.height)
    }

    /// The format of its texels.
    pub fn format(&self) -> vk::Format {
        self.format
    }

    /// Its view, which lives as long as it does.
    pub fn view(&self) -> vk::ImageView {
        self.view
    }

    /// Its size in GPU memory, with the driver's padding.
    pub(crate) fn allocated_bytes(&self) -> u64 {
        self.allocation.size()
    }

    pub(super) fn level_bytes(&self, level: u32) -> u64 {
        let block = if BLOCK_FORMATS.contains(&self.format) { 4 } else { 1 };
        self.shape.texels(level, block) * texel_bytes(self.format) as u64
    }

    fn range(&self) -> vk::ImageSubresourceRange {
        let aspect = match self.format {
            vk::Format::D32_SFLOAT => vk::ImageAspectFlags::DEPTH,
            _ => vk::ImageAspectFlags::COLOR,
        };
        vk::ImageSubresourceRange::default()
            .aspect_mask(aspect)
            .level_count(self.levels)
            .layer_count(self.shape.layers())
    }

    pub(super) fn region(&self, level: u32) -> vk::BufferImageCopy {
        let layers = vk::ImageSubresourceLayers::default()
            .aspect_mask(vk::ImageAspectFlags::COLOR)
            .mip_level(level)
            .layer_count(self.shape.layers());
        vk::BufferImageCopy::default()
            .image_subresource(layers)
            .image_extent(self.shape.extent(level))
    }
}

/// Those with 16 bytes for each 4 x 4 texels.
const BLOCK_FORMATS: [vk::Format; 3] =
    [vk::Format::BC6H_UFLOAT_BLOCK, vk::Format::BC7_SRGB_BLOCK, vk::Format::BC7_UNORM_BLOCK];

/// For the formats that Lamplight makes images of.
pub fn texel_bytes(format: vk::Format) -> usize {
    match format {
        vk::Format::R16G16B16A16_SFLOAT => 8,
        vk::Format::R16_SFLOAT => 2,
        _ if BLOCK_FORMATS.contains(&format) => 1,
        _ => 4,
    }
}

impl Image {
    /// Fills index 0 of the bindless arrays for the device's whole life, so it must be the first image.
    ///
    /// A record names that index for an image that it lacks. With NVIDIA's driver 580, the GPU hangs if the image
    /// there has been freed, most likely because the compiler hoists a fetch out of the branch that guards it.
    pub(super) fn keep_blank(gpu: &Arc<Gpu>) -> Result<()> {
        let mut blank = Self::target(gpu, UVec2::ONE, vk::Format::R16G16B16A16_SFLOAT)?;
        *lock(&gpu.blank_image) = blank.take_destructor();
        Ok(())
    }

    /// Gives up the Vulkan objects, if they are its own.
    fn take_destructor(&mut self) -> Option<Destructor> {
        let raw = Some(std::mem::take(&mut self.raw)).filter(|&raw| raw != vk::Image::null())?;
        let (view, allocation) = (self.view, std::mem::take(&mut self.allocation));
        Some(Box::new(move |gpu| {
            // SAFETY: a destructor runs once the GPU is past the image.
            unsafe {
                gpu.device.destroy_image_view(view, None);
                gpu.device.destroy_image(raw, None);
            }
            gpu.free(allocation);
        }))
    }
}

impl Drop for Image {
    fn drop(&mut self) {
        if let Some(destructor) = self.take_destructor() {
            self.gpu.retire(destructor);
        }
    }
}
