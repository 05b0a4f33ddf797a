//! The image that a window shows next, and how pictures are put on it.

use std::ops::Range;
use std::sync::Arc;

use anyhow::Result;
use ash::vk::{self, PipelineStageFlags2 as Stage};
use glam::UVec2;

use super::barriers::{Access, ResourceId, resource_group};
use super::commands::Commands;
use super::device::Gpu;
use super::image::Image;
use super::readback::Readback;

pub(super) const COLOUR: vk::ImageSubresourceRange = vk::ImageSubresourceRange {
    aspect_mask: vk::ImageAspectFlags::COLOR,
    base_mip_level: 0,
    level_count: 1,
    base_array_layer: 0,
    layer_count: 1,
};

/// While it is being filled it is in the GENERAL layout.
pub struct Canvas {
    pub(super) id: ResourceId,
    pub(super) raw: vk::Image,
    pub(super) view: vk::ImageView,
    pub(super) extent: vk::Extent2D,
    /// In a swapchain, this is signalled when the image is ready to present. Each image has its own,
    /// since only acquiring it again shows that the present's wait is over.
    pub(super) filled: vk::Semaphore,
}

resource_group!(Canvas: id);

impl Canvas {
    /// That of [`Self::read_back`].
    pub const READ_BACK_FORMAT: vk::Format = vk::Format::R8G8B8A8_UNORM;

    /// Lets `fill` record a canvas that is in no swapchain, waits for it, and returns its pixels.
    pub fn read_back(
        gpu: &Arc<Gpu>,
        size: UVec2,
        fill: impl FnOnce(&mut Commands, &mut Self) -> Result<()>,
    ) -> Result<Vec<[u8; 4]>> {
        let image = Image::target(gpu, size, Self::READ_BACK_FORMAT)?;
        let (extent, filled) = (vk::Extent2D { width: size.x, height: size.y }, Default::default());
        let mut commands = gpu.record()?;
        fill(
            &mut commands,
            &mut Self { id: image.id, raw: image.raw, view: image.view, extent, filled },
        )?;
        let mut pixels = Readback::of_image(&mut commands, &image)?;
        commands.submit()?.wait()?;
        pixels.contents()
    }
}

impl Commands {
    /// Makes a canvas opaque black.
    pub(crate) fn clear(&mut self, canvas: &mut Canvas) {
        self.declare(&[(Stage::ALL_TRANSFER, &Access::writing(canvas))]);
        let (layout, black) =
            (vk::ImageLayout::GENERAL, vk::ClearColorValue { float32: [0.0, 0.0, 0.0, 1.0] });
        // SAFETY: the buffer is recording, and the canvas is in that layout.
        unsafe {
            self.gpu.device.cmd_clear_color_image(self.raw, canvas.raw, layout, &black, &[COLOUR])
        };
    }

    /// Copies some columns of a picture to where they would lie if it were stretched over the canvas.
    pub(crate) fn stretch(&mut self, picture: &Image, columns: Range<u32>, canvas: &mut Canvas) {
        let (size, extent) = (picture.size(), canvas.extent);
        let columns = [columns.start, columns.end].map(|column| column.min(size.x));
        let stretched = columns.map(|column| (column * extent.width + size.x / 2) / size.x);
        if stretched[0] >= stretched[1] {
            return;
        }
        let corners = |[left, right]: [u32; 2], height: u32| {
            [
                vk::Offset3D { x: left as i32, y: 0, z: 0 },
                vk::Offset3D { x: right as i32, y: height as i32, z: 1 },
            ]
        };
        let layers =
            vk::ImageSubresourceLayers::default().aspect_mask(COLOUR.aspect_mask).layer_count(1);
        let regions = [vk::ImageBlit {
            src_subresource: layers,
            src_offsets: corners(columns, size.y),
            dst_subresource: layers,
            dst_offsets: corners(stretched, extent.height),
        }];
        self.declare(&[(Stage::ALL_TRANSFER, &Access::reading(picture).write(canvas))]);
        let (layout, filter) = (vk::ImageLayout::GENERAL, vk::Filter::LINEAR);
        // SAFETY: the region lies inside both images, which are in that layout.
        unsafe {
            self.gpu.device.cmd_blit_image(
                self.raw,
                picture.raw,
                layout,
                canvas.raw,
                layout,
                &regions,
                filter,
            );
        }
    }
}
