//! Drawing indexed triangles. Vertex shaders fetch their own vertices, and depth is reversed.

use std::ops::Range;

use anyhow::Result;
use ash::vk;
use bytemuck::Pod;

use super::buffer::Buffer;
use super::commands::Commands;
use super::device::Gpu;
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
    /// Premultiplied colour over the target, whose alpha is kept.
    Over,
}

/// Which triangles are drawn, by their winding on screen.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Faces {
    CounterClockwise,
    Clockwise,
    Both,
}

pub struct Draw<'a, A> {
    pub shader: &'a RasterShader,
    pub indices: &'a Buffer,
    pub triangles: Range<u32>,
    pub instances: Range<u32>,
    pub faces: Faces,
    pub args: A,
}

impl Commands<'_> {
    /// Draws to `colour` and `depth`, which are first cleared to zero if `clear` is set.
    pub fn draw<'d, A: Pod>(
        &mut self,
        colour: &Image,
        depth: &Image,
        clear: bool,
        draws: impl IntoIterator<Item = Draw<'d, A>>,
    ) -> Result<()> {
        let gpu = self.gpu;
        let size = colour.size();
        let area = vk::Rect2D::from(vk::Extent2D { width: size.x, height: size.y });
        let viewport =
            vk::Viewport::default().width(size.x as f32).height(size.y as f32).max_depth(1.0);
        let attachment = |image: &Image| {
            vk::RenderingAttachmentInfo::default()
                .image_view(image.view)
                .image_layout(vk::ImageLayout::GENERAL)
                .load_op(if clear {
                    vk::AttachmentLoadOp::CLEAR
                } else {
                    vk::AttachmentLoadOp::LOAD
                })
        };
        let (colours, depth_attachment) = ([attachment(colour)], attachment(depth));
        let info = vk::RenderingInfo::default()
            .render_area(area)
            .layer_count(1)
            .color_attachments(&colours)
            .depth_attachment(&depth_attachment);
        // SAFETY: the buffer is recording, and the images outlive the work.
        unsafe {
            gpu.device.cmd_begin_rendering(self.raw(), &info);
            gpu.device.cmd_set_viewport(self.raw(), 0, &[viewport]);
            gpu.device.cmd_set_scissor(self.raw(), 0, &[area]);
        }
        let mut bound = "";
        for draw in draws.into_iter().filter(|draw| !draw.triangles.is_empty()) {
            if bound != draw.shader.name {
                bound = draw.shader.name;
                let pipeline = gpu.raster_pipeline(draw.shader, colour.format)?;
                self.bind(vk::PipelineBindPoint::GRAPHICS, pipeline.raw);
            }
            self.draw_one(&draw);
        }
        // SAFETY: rendering was begun above.
        unsafe { gpu.device.cmd_end_rendering(self.raw()) };
        Ok(())
    }

    fn draw_one<A: Pod>(&mut self, draw: &Draw<A>) {
        assert!(u64::from(draw.triangles.end) * 12 <= draw.indices.bytes(), "too few indices");
        self.push(0, &draw.args);
        let culled = match draw.faces {
            Faces::CounterClockwise => vk::CullModeFlags::BACK,
            Faces::Clockwise => vk::CullModeFlags::FRONT,
            Faces::Both => vk::CullModeFlags::NONE,
        };
        let device = &self.gpu.device;
        // SAFETY: a pipeline is bound, and the indices exist, as checked above.
        unsafe {
            device.cmd_set_cull_mode(self.raw(), culled);
            device.cmd_bind_index_buffer(
                self.raw(),
                draw.indices.inner.raw,
                0,
                vk::IndexType::UINT32,
            );
            let (indices, instances) =
                (3 * draw.triangles.len() as u32, draw.instances.len() as u32);
            device.cmd_draw_indexed(
                self.raw(),
                indices,
                instances,
                3 * draw.triangles.start,
                0,
                draw.instances.start,
            );
        }
    }
}

impl Gpu {
    fn raster_pipeline(&self, shader: &RasterShader, format: vk::Format) -> Result<Pipeline> {
        self.cached_pipeline(shader.name, |_| {
            let vertex = Module::new(&self.device, shader.vertex)?;
            let fragment = Module::new(&self.device, shader.fragment)?;
            let stages = [
                vertex.stage(vk::ShaderStageFlags::VERTEX),
                fragment.stage(vk::ShaderStageFlags::FRAGMENT),
            ];
            let input = vk::PipelineVertexInputStateCreateInfo::default();
            let assembly = vk::PipelineInputAssemblyStateCreateInfo::default()
                .topology(vk::PrimitiveTopology::TRIANGLE_LIST);
            let viewport =
                vk::PipelineViewportStateCreateInfo::default().viewport_count(1).scissor_count(1);
            let raster = vk::PipelineRasterizationStateCreateInfo::default()
                .front_face(vk::FrontFace::COUNTER_CLOCKWISE)
                .line_width(1.0);
            let samples = vk::PipelineMultisampleStateCreateInfo::default()
                .rasterization_samples(vk::SampleCountFlags::TYPE_1);
            let depth = vk::PipelineDepthStencilStateCreateInfo::default()
                .depth_test_enable(true)
                .depth_write_enable(shader.depth == DepthUse::Write)
                .depth_compare_op(vk::CompareOp::GREATER_OR_EQUAL);
            let blends = [blend_state(shader.blend)];
            let blend = vk::PipelineColorBlendStateCreateInfo::default().attachments(&blends);
            let dynamic = [
                vk::DynamicState::VIEWPORT,
                vk::DynamicState::SCISSOR,
                vk::DynamicState::CULL_MODE,
            ];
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
                self.device.create_graphics_pipelines(self.pipeline_cache, &[info], None)
            };
            Ok(Pipeline { raw: made.map_err(|(_, error)| error)?[0], table: None })
        })
    }
}

fn blend_state(blend: Blend) -> vk::PipelineColorBlendAttachmentState {
    use vk::BlendFactor as Factor;
    vk::PipelineColorBlendAttachmentState::default()
        .color_write_mask(vk::ColorComponentFlags::RGBA)
        .blend_enable(blend != Blend::Replace)
        .src_color_blend_factor(Factor::ONE)
        .dst_color_blend_factor(if blend == Blend::Over {
            Factor::ONE_MINUS_SRC_ALPHA
        } else {
            Factor::ONE
        })
        .src_alpha_blend_factor(Factor::ZERO)
        .dst_alpha_blend_factor(Factor::ONE)
}
