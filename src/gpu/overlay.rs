//! egui's triangles, drawn over a window's image.

use std::sync::Arc;

use anyhow::Result;
use ash::vk::{self, PipelineStageFlags2 as Stage};
use egui::epaint::ImageDelta;
use egui::{ClippedPrimitive, ColorImage, TextureId, TextureOptions};
use egui_ash_renderer::allocator::GpuAllocator;
use egui_ash_renderer::{DynamicRendering, Options, RenderMode, Renderer};

use super::FRAMES_IN_FLIGHT;
use super::barriers::Access;
use super::canvas::Canvas;
use super::commands::Commands;
use super::device::{Gpu, lock};
use super::error::Checked;

pub struct Overlay {
    /// Before `gpu`, so that it drops first: it holds the allocator too.
    renderer: Renderer<GpuAllocator>,
    uploads: vk::CommandPool,
    gpu: Arc<Gpu>,
}

impl Overlay {
    /// `format` is that of the canvases.
    pub fn new(gpu: &Arc<Gpu>, format: vk::Format) -> Result<Self> {
        let mode = RenderMode::DynamicRendering(DynamicRendering {
            color_attachment_format: format,
            depth_attachment_format: None,
            stencil_attachment_format: None,
        });
        let allocator = Arc::clone(&gpu.allocator);
        let options = Options { in_flight_frames: FRAMES_IN_FLIGHT, ..Options::default() };
        let renderer = Renderer::with_gpu_allocator(allocator, gpu.device.clone(), mode, options)?;
        let info =
            vk::CommandPoolCreateInfo::default().queue_family_index(gpu.adapter.queue_family);
        // SAFETY: the description is complete and valid.
        let uploads = unsafe { gpu.device.create_command_pool(&info, None) }.checked()?;
        Ok(Self { renderer, uploads, gpu: gpu.clone() })
    }

    /// Replaces the font atlas. It goes whole, because the renderer patches a texture by way of
    /// the UNDEFINED layout, which lets a driver discard the rest of it.
    pub fn set_fonts(&mut self, atlas: ColorImage) -> Result<()> {
        // The renderer destroys the old atlas at once, though frames in flight read it.
        self.gpu.wait_idle()?;
        let (whole, queue) =
            (ImageDelta::full(atlas, TextureOptions::LINEAR), lock(&self.gpu.queue.raw));
        Ok(self.renderer.set_texture(*queue, self.uploads, TextureId::default(), &whole)?)
    }

    pub fn draw(
        &mut self,
        commands: &mut Commands,
        canvas: &mut Canvas,
        primitives: &[ClippedPrimitive],
        pixels_per_point: f32,
    ) -> Result<()> {
        commands.declare(&[(Stage::COLOR_ATTACHMENT_OUTPUT, &Access::writing(canvas))]);
        let colours = [vk::RenderingAttachmentInfo::default()
            .image_view(canvas.view)
            .image_layout(vk::ImageLayout::GENERAL)
            .load_op(vk::AttachmentLoadOp::LOAD)];
        let info = vk::RenderingInfo::default()
            .render_area(canvas.extent.into())
            .layer_count(1)
            .color_attachments(&colours);
        // SAFETY: the buffer is recording, and the canvas outlives the work.
        unsafe { self.gpu.device.cmd_begin_rendering(commands.raw, &info) };
        let drawn =
            self.renderer.cmd_draw(commands.raw, canvas.extent, pixels_per_point, primitives);
        // SAFETY: rendering was begun above.
        unsafe { self.gpu.device.cmd_end_rendering(commands.raw) };
        Ok(drawn?)
    }
}

impl Drop for Overlay {
    fn drop(&mut self) {
        // The renderer, which is dropped next, destroys its buffers at once.
        let _ = self.gpu.wait_idle();
        // SAFETY: each upload waits for its work.
        unsafe { self.gpu.device.destroy_command_pool(self.uploads, None) };
    }
}
