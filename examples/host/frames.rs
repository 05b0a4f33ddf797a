//! The host's frames in flight, and the picture that each sends back in place of a swapchain.

use anyhow::{Context, Result, anyhow};
use half::f16;
use lamplight::ash::vk::{self, AccessFlags2 as Access, PipelineStageFlags2 as Stage};
use lamplight::glam::{UVec2, Vec3, Vec4, vec3};
use lamplight::image::{Rgb, RgbImage};

use super::camera::Camera;
use super::memory::{Mapped, Target};
use super::raster::{RasterPass, Vertex};
use super::town::{GROUND, WALL};
use super::vulkan::Vulkan;

pub const FRAMES_IN_FLIGHT: usize = 2;
const VERTEX_BYTES: usize = 1 << 20;

/// What one frame has to itself until its fence is signalled.
struct Slot<'a> {
    commands: vk::CommandBuffer,
    fence: vk::Fence,
    vertices: Mapped<'a>,
    /// Copies of the two images.
    ids: Mapped<'a>,
    radiance: Mapped<'a>,
}

pub struct Frames<'a> {
    vulkan: &'a Vulkan<'a>,
    size: UVec2,
    pub window_ids: Target<'a>,
    pub radiance: Target<'a>,
    depth: Target<'a>,
    raster: RasterPass<'a>,
    pool: vk::CommandPool,
    slots: Vec<Slot<'a>>,
    current: usize,
}

impl<'a> Frames<'a> {
    pub fn new(vulkan: &'a Vulkan, size: UVec2) -> Result<Self> {
        let (device, pixels) = (&vulkan.device, size.element_product() as usize);
        let pool = vk::CommandPoolCreateInfo::default()
            .queue_family_index(vulkan.instance.queue_family)
            .flags(vk::CommandPoolCreateFlags::RESET_COMMAND_BUFFER);
        let signalled = vk::FenceCreateInfo::default().flags(vk::FenceCreateFlags::SIGNALED);
        // SAFETY: the descriptions are valid.
        unsafe {
            let pool = device.create_command_pool(&pool, None)?;
            let buffers = vk::CommandBufferAllocateInfo::default()
                .command_pool(pool)
                .command_buffer_count(FRAMES_IN_FLIGHT as u32);
            let slot = |commands| {
                Ok(Slot {
                    commands,
                    fence: device.create_fence(&signalled, None)?,
                    vertices: Mapped::new(
                        vulkan,
                        VERTEX_BYTES,
                        vk::BufferUsageFlags::VERTEX_BUFFER,
                    )?,
                    ids: Mapped::new(vulkan, 4 * pixels, vk::BufferUsageFlags::TRANSFER_DST)?,
                    radiance: Mapped::new(vulkan, 8 * pixels, vk::BufferUsageFlags::TRANSFER_DST)?,
                })
            };
            Ok(Self {
                vulkan,
                size,
                window_ids: Target::new(vulkan, size, vk::Format::R32_UINT)?,
                radiance: Target::new(vulkan, size, vk::Format::R16G16B16A16_SFLOAT)?,
                depth: Target::new(vulkan, size, vk::Format::D32_SFLOAT)?,
                raster: RasterPass::new(device, size)?,
                pool,
                slots: device
                    .allocate_command_buffers(&buffers)?
                    .into_iter()
                    .map(slot)
                    .collect::<Result<_>>()?,
                current: 0,
            })
        }
    }

    /// Waits for the frame before the last, and starts recording into its command buffer.
    pub fn begin(&mut self, number: usize) -> Result<vk::CommandBuffer> {
        self.current = number % FRAMES_IN_FLIGHT;
        let (device, slot) = (&self.vulkan.device, &self.slots[self.current]);
        let discard = [&self.window_ids, &self.radiance, &self.depth].map(|target| {
            vk::ImageMemoryBarrier2::default()
                .src_stage_mask(Stage::ALL_COMMANDS)
                .src_access_mask(Access::MEMORY_WRITE)
                .dst_stage_mask(Stage::ALL_COMMANDS)
                .dst_access_mask(Access::MEMORY_READ | Access::MEMORY_WRITE)
                .new_layout(vk::ImageLayout::GENERAL)
                .image(target.image)
                .subresource_range(target.range)
        });
        // SAFETY: once its fence is signalled, the command buffer is not in use.
        unsafe {
            device.wait_for_fences(&[slot.fence], true, u64::MAX)?;
            device.begin_command_buffer(slot.commands, &Default::default())?;
            device.cmd_pipeline_barrier2(
                slot.commands,
                &vk::DependencyInfo::default().image_memory_barriers(&discard),
            );
        }
        Ok(slot.commands)
    }

    pub fn rasterize(&mut self, camera: &Camera, vertices: &[Vertex]) -> Result<()> {
        let (slot, bytes) = (&mut self.slots[self.current], bytemuck::cast_slice(vertices));
        slot.vertices
            .contents()
            .get_mut(..bytes.len())
            .context("there are too many vertices")?
            .copy_from_slice(bytes);
        let matrix = camera.clip_from_view() * camera.view_from_world().as_mat4();
        let (targets, count) = ([&self.window_ids, &self.depth], vertices.len() as u32);
        // SAFETY: `begin` has started the command buffer and set the layouts.
        unsafe { self.raster.record(slot.commands, targets, matrix, slot.vertices.buffer, count) };
        Ok(())
    }

    /// Copies the images for the CPU, and submits the frame without waiting for it.
    pub fn submit(&mut self) -> Result<()> {
        let (device, slot) = (&self.vulkan.device, &self.slots[self.current]);
        let region = vk::BufferImageCopy::default()
            .image_subresource(
                vk::ImageSubresourceLayers::default()
                    .aspect_mask(vk::ImageAspectFlags::COLOR)
                    .layer_count(1),
            )
            .image_extent(vk::Extent3D { width: self.size.x, height: self.size.y, depth: 1 });
        let to_host = [vk::MemoryBarrier2::default()
            .src_stage_mask(Stage::COPY)
            .src_access_mask(Access::TRANSFER_WRITE)
            .dst_stage_mask(Stage::HOST)
            .dst_access_mask(Access::HOST_READ)];
        let queue =
            self.vulkan.queue.lock().map_err(|_| anyhow!("a thread panicked with the queue"))?;
        // SAFETY: the command buffer is recording, and the queue is locked.
        unsafe {
            for (target, copy) in [(&self.window_ids, &slot.ids), (&self.radiance, &slot.radiance)]
            {
                device.cmd_copy_image_to_buffer(
                    slot.commands,
                    target.image,
                    vk::ImageLayout::GENERAL,
                    copy.buffer,
                    &[region],
                );
            }
            device.cmd_pipeline_barrier2(
                slot.commands,
                &vk::DependencyInfo::default().memory_barriers(&to_host),
            );
            device.end_command_buffer(slot.commands)?;
            device.reset_fences(&[slot.fence])?;
            Ok(device.queue_submit(
                *queue,
                &[vk::SubmitInfo::default().command_buffers(&[slot.commands])],
                slot.fence,
            )?)
        }
    }

    pub fn latest_picture(&mut self) -> Result<Picture> {
        let slot = &mut self.slots[self.current];
        // SAFETY: the fence is this device's.
        unsafe { self.vulkan.device.wait_for_fences(&[slot.fence], true, u64::MAX) }?;
        let texels: Vec<[f16; 4]> = bytemuck::pod_collect_to_vec(slot.radiance.contents());
        let radiance = texels.iter().map(|texel| texel.map(f32::from).into()).collect();
        Ok(Picture {
            size: self.size,
            ids: bytemuck::pod_collect_to_vec(slot.ids.contents()),
            radiance,
        })
    }
}

impl Drop for Frames<'_> {
    fn drop(&mut self) {
        let device = &self.vulkan.device;
        // SAFETY: no other thread uses the queue, and after the wait nothing is in use.
        unsafe {
            let _ = device.device_wait_idle();
            self.slots.iter().for_each(|slot| device.destroy_fence(slot.fence, None));
            device.destroy_command_pool(self.pool, None);
        }
    }
}

/// A frame's two images, row by row.
pub struct Picture {
    pub size: UVec2,
    pub ids: Vec<u32>,
    /// What Lamplight wrote: exposed radiance, with an alpha of 1 on windows.
    pub radiance: Vec<Vec4>,
}

impl Picture {
    /// The windows over plain walls, ground and sky.
    pub fn tone_mapped(&self) -> RgbImage {
        RgbImage::from_fn(self.size.x, self.size.y, |x, y| {
            let index = (y * self.size.x + x) as usize;
            let behind = match self.ids[index] {
                WALL => vec3(0.03, 0.02, 0.017),
                GROUND => Vec3::splat(0.008),
                _ => vec3(0.012, 0.024, 0.07),
            };
            let colour = self.radiance[index].truncate() + behind * (1.0 - self.radiance[index].w);
            Rgb(((colour / (colour + Vec3::ONE)).powf(1.0 / 2.2) * 255.0).as_u8vec3().to_array())
        })
    }
}
