//! Drawing triangles. Vertex shaders fetch their own vertices, and depth is reversed.

use anyhow::Result;
use ash::vk::{self, PipelineStageFlags2 as Stage};
use bytemuck::Pod;

use super::barriers::Access;
use super::buffer::Buffer;
use super::commands::Commands;
use super::device::Gpu;
use super::error::Checked;
use super::image::Image;
use super::pipeline::{Module, Pipeline};

/// A raster pipeline. It is kept by name, and always draws to the same format.
pub struct RasterShader {
    pub name: &'static str,
    pub vertex: &'static [u8],
    pub fragment: &'static [u8],
    pub depth: DepthUse,
    pub blend: Blend,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum DepthUse {
    Write,
    /// Passes where the fragment is at the stored depth or nearer.
    Test,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Blend {
    Replace,
    Add,
}

/// The size of a `VkDrawIndirectCommand`.
const DRAW_BYTES: u64 = 16;

/// Draws both faces of the triangles that entry `index` of the indirect commands names.
pub struct Draw<'a, A> {
    pub shader: &'a RasterShader,
    pub index: u32,
    pub args: A,
}

pub struct Attachments<'a> {
    pub colour: &'a mut Image,
    pub depth: &'a mut Image,
    pub clears_depth: bool,
}

impl Commands {
    /// One render pass. `indirect` holds the draws' commands, and `access` is that of their shaders.
    pub(crate) fn draw<'d, A: Pod>(
        &mut self,
        Attachments { colour, depth, clears_depth }: Attachments,
        indirect: &Buffer,
        draws: impl IntoIterator<Item = Draw<'d, A>>,
        access: Access,
    ) -> Result<()> {
        let shaders = Stage::VERTEX_SHADER | Stage::FRAGMENT_SHADER;
        self.declare(&[
            (shaders, &access),
            (shaders, &self.constants_access()),
            (Stage::DRAW_INDIRECT, &Access::reading(indirect)),
            (Stage::EARLY_FRAGMENT_TESTS | Stage::LATE_FRAGMENT_TESTS, &Access::writing(depth)),
            (Stage::COLOR_ATTACHMENT_OUTPUT, &Access::writing(colour)),
        ]);
        let (gpu, size) = (self.gpu.clone(), colour.size());
        let area = vk::Rect2D::from(vk::Extent2D { width: size.x, height: size.y });
        let viewport =
            vk::Viewport::default().width(size.x as f32).height(size.y as f32).max_depth(1.0);
        let attachment = |image: &Image, clear: bool| {
            vk::RenderingAttachmentInfo::default()
                .image_view(image.view)
                .image_layout(vk::ImageLayout::GENERAL)
                .load_op(if clear {
                    vk::AttachmentLoadOp::CLEAR
                } else {
                    vk::AttachmentLoadOp::LOAD
                })
        };
        let (colours, depth_attachment) =
            ([attachment(colour, false)], attachment(depth, clears_depth));
        let info = vk::RenderingInfo::default()
            .render_area(area)
            .layer_count(1)
            .color_attachments(&colours)
            .depth_attachment(&depth_attachment);
        // SAFETY: the buffer is recording, and its ticket keeps the images alive.
        unsafe {
            gpu.device.cmd_begin_rendering(self.raw, &info);
            gpu.device.cmd_set_viewport(self.raw, 0, &[viewport]);
            gpu.device.cmd_set_scissor(self.raw, 0, &[area]);
        }
        for Draw { shader, index, args } in draws {
            let pipeline = gpu.raster_pipeline(shader, colour.format())?;
            self.bind(vk::PipelineBindPoint::GRAPHICS, pipeline.raw);
            self.push(0, &args);
            let offset = u64::from(index) * DRAW_BYTES;
            assert!(offset + DRAW_BYTES <= indirect.bytes(), "there is no draw {index}");
            // SAFETY: a pipeline is bound, and the entry exists.
            unsafe { gpu.device.cmd_draw_indirect(self.raw, indirect.raw(), offset, 1, 0) };
        }
        // SAFETY: rendering was begun above.
        unsafe { gpu.device.cmd_end_rendering(self.raw) };
        Ok(())
    }
}

impl Gpu {
    fn raster_pipeline(&self, shader: &RasterShader, format: vk::Format) -> Result<Pipeline> {
        self.cached_pipeline(shader.name, || {
            let vertex = Module::new(self, shader.vertex)?;
            let fragment = Module::new(self, shader.fragment)?;
            let stages = [
                vertex.stage(vk::ShaderStageFlags::VERTEX),
                fragment.stage(vk::ShaderStageFlags::FRAGMENT),
            ];
            let input = vk::PipelineVertexInputStateCreateInfo::default();
            let assembly = vk::PipelineInputAssemblyStateCreateInfo::default()
                .topology(vk::PrimitiveTopology::TRIANGLE_LIST);
            let viewport =
                vk::PipelineViewportStateCreateInfo::default().viewport_count(1).scissor_count(1);
            let raster = vk::PipelineRasterizationStateCreateInfo::default().line_width(1.0);
            let samples = vk::PipelineMultisampleStateCreateInfo::default()
                .rasterization_samples(vk::SampleCountFlags::TYPE_1);
            let depth = vk::PipelineDepthStencilStateCreateInfo::default()
                .depth_test_enable(true)
                .depth_write_enable(shader.depth == DepthUse::Write)
                .depth_compare_op(vk::CompareOp::GREATER_OR_EQUAL);
            let blends = [blend_state(shader.blend)];
            let blend = vk::PipelineColorBlendStateCreateInfo::default().attachments(&blends);
            let dynamic = [vk::DynamicState::VIEWPORT, vk::DynamicState::SCISSOR];
            let dynamic = vk::PipelineDynamicStateCreateInfo::default().dynamic_states(&dynamic);
            let formats = [format];
            let mut targets = vk::PipelineRenderingCreateInfo::default()
                .color_attachment_formats(&formats)
                .depth_attachment_format(vk::Format::D32_SFLOAT);
            let info = vk::GraphicsPipelineCreateInfo::default()
                .stages(&stages)
                .vertex_input_state(&input)
                .input_assembly_state(&assembly)
                .viewport_state(&viewport)
                .rasterization_state(&raster)
                .multisample_state(&samples)
                .depth_stencil_state(&depth)
                .color_blend_state(&blend)
                .dynamic_state(&dynamic)
                .layout(self.bindless.layout)
                .push_next(&mut targets);
            // SAFETY: everything that `info` points to outlives the call.
            let made = unsafe {
                self.device.create_graphics_pipelines(self.pipeline_cache.raw, &[info], None)
            };
            Ok(Pipeline { raw: made.map_err(|(_, error)| error).checked()?[0], table: None })
        })
    }
}

fn blend_state(blend: Blend) -> vk::PipelineColorBlendAttachmentState {
    use vk::BlendFactor as Factor;
    vk::PipelineColorBlendAttachmentState::default()
        .color_write_mask(vk::ColorComponentFlags::RGBA)
        .blend_enable(blend != Blend::Replace)
        .src_color_blend_factor(Factor::ONE)
        .dst_color_blend_factor(Factor::ONE)
        .src_alpha_blend_factor(Factor::ZERO)
        .dst_alpha_blend_factor(Factor::ONE)
}
