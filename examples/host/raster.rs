//! The host's raster pass, which draws an id at each pixel.

use std::io::{Cursor, Write};
use std::process::{Command, Stdio};

use anyhow::{Context, Result};
use bytemuck::{Pod, Zeroable};
use lamplight::ash::{self, vk};
use lamplight::glam::{Mat4, UVec2, Vec3};
use lamplight::interiors::NO_WINDOW;

use super::memory::Target;

const VERTEX_SHADER: &str = "#version 460
#pragma shader_stage(vertex)
layout(push_constant) uniform Push { mat4 clip_from_world; };
layout(location = 0) in vec3 position;
layout(location = 1) in uint vertex_id;
layout(location = 0) flat out uint id;
void main() { id = vertex_id; gl_Position = clip_from_world * vec4(position, 1.0); }";

const FRAGMENT_SHADER: &str = "#version 460
#pragma shader_stage(fragment)
layout(location = 0) flat in uint id;
layout(location = 0) out uint pixel_id;
void main() { pixel_id = id; }";

fn compile(source: &str) -> Result<Vec<u32>> {
    let mut glslc = Command::new("glslc");
    glslc.args(["-o-", "-"]).stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut glslc =
        glslc.spawn().context("could not run `glslc`, which comes with the Vulkan SDK")?;
    glslc.stdin.take().context("it has no input")?.write_all(source.as_bytes())?;
    Ok(ash::util::read_spv(&mut Cursor::new(glslc.wait_with_output()?.stdout))?)
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Vertex {
    pub position: Vec3,
    pub id: u32,
}

pub struct RasterPass<'a> {
    device: &'a ash::Device,
    layout: vk::PipelineLayout,
    pipeline: vk::Pipeline,
    area: vk::Rect2D,
}

impl<'a> RasterPass<'a> {
    pub fn new(device: &'a ash::Device, size: UVec2) -> Result<Self> {
        let stage = |source, stage| -> Result<_> {
            let spirv = compile(source)?;
            // SAFETY: the compiler's output is valid SPIR-V.
            let module = unsafe {
                device
                    .create_shader_module(&vk::ShaderModuleCreateInfo::default().code(&spirv), None)
            }?;
            Ok(vk::PipelineShaderStageCreateInfo::default()
                .stage(stage)
                .module(module)
                .name(c"main"))
        };
        let stages = [
            stage(VERTEX_SHADER, vk::ShaderStageFlags::VERTEX)?,
            stage(FRAGMENT_SHADER, vk::ShaderStageFlags::FRAGMENT)?,
        ];
        let bindings =
            [vk::VertexInputBindingDescription::default().stride(size_of::<Vertex>() as u32)];
        let attributes = [
            vk::VertexInputAttributeDescription::default().format(vk::Format::R32G32B32_SFLOAT),
            vk::VertexInputAttributeDescription::default()
                .location(1)
                .format(vk::Format::R32_UINT)
                .offset(12),
        ];
        let input = vk::PipelineVertexInputStateCreateInfo::default()
            .vertex_binding_descriptions(&bindings)
            .vertex_attribute_descriptions(&attributes);
        let assembly = vk::PipelineInputAssemblyStateCreateInfo::default()
            .topology(vk::PrimitiveTopology::TRIANGLE_LIST);
        let areas = [vk::Rect2D::from(vk::Extent2D { width: size.x, height: size.y })];
        let viewports =
            [vk::Viewport::default().width(size.x as f32).height(size.y as f32).max_depth(1.0)];
        let viewport =
            vk::PipelineViewportStateCreateInfo::default().viewports(&viewports).scissors(&areas);
        let raster = vk::PipelineRasterizationStateCreateInfo::default().line_width(1.0);
        let samples = vk::PipelineMultisampleStateCreateInfo::default()
            .rasterization_samples(vk::SampleCountFlags::TYPE_1);
        let depth = vk::PipelineDepthStencilStateCreateInfo::default()
            .depth_test_enable(true)
            .depth_write_enable(true)
            .depth_compare_op(vk::CompareOp::GREATER);
        let blends = [vk::PipelineColorBlendAttachmentState::default()
            .color_write_mask(vk::ColorComponentFlags::R)];
        let blend = vk::PipelineColorBlendStateCreateInfo::default().attachments(&blends);
        let mut formats = vk::PipelineRenderingCreateInfo::default()
            .color_attachment_formats(&[vk::Format::R32_UINT])
            .depth_attachment_format(vk::Format::D32_SFLOAT);
        let push =
            [vk::PushConstantRange::default().stage_flags(vk::ShaderStageFlags::VERTEX).size(64)];
        let info = vk::GraphicsPipelineCreateInfo::default()
            .stages(&stages)
            .vertex_input_state(&input)
            .input_assembly_state(&assembly)
            .viewport_state(&viewport)
            .rasterization_state(&raster)
            .multisample_state(&samples)
            .depth_stencil_state(&depth)
            .color_blend_state(&blend)
            .push_next(&mut formats);
        // SAFETY: all that the descriptions point to outlives the calls.
        unsafe {
            let layout = device.create_pipeline_layout(
                &vk::PipelineLayoutCreateInfo::default().push_constant_ranges(&push),
                None,
            )?;
            let made = device.create_graphics_pipelines(
                vk::PipelineCache::null(),
                &[info.layout(layout)],
                None,
            );
            stages.iter().for_each(|stage| device.destroy_shader_module(stage.module, None));
            Ok(Self {
                device,
                layout,
                pipeline: made.map_err(|(_, error)| error)?[0],
                area: areas[0],
            })
        }
    }

    /// # Safety
    ///
    /// The command buffer is recording, the targets are in the GENERAL layout, and `vertices` holds
    /// `count` of them.
    pub unsafe fn record(
        &self,
        commands: vk::CommandBuffer,
        [ids, depth]: [&Target; 2],
        clip_from_world: Mat4,
        vertices: vk::Buffer,
        count: u32,
    ) {
        let attachment = |target: &Target, clear| {
            vk::RenderingAttachmentInfo::default()
                .image_view(target.view)
                .image_layout(vk::ImageLayout::GENERAL)
                .load_op(vk::AttachmentLoadOp::CLEAR)
                .clear_value(clear)
        };
        let colours = [attachment(
            ids,
            vk::ClearValue { color: vk::ClearColorValue { uint32: [NO_WINDOW; 4] } },
        )];
        let depth = attachment(depth, vk::ClearValue::default());
        let info = vk::RenderingInfo::default()
            .render_area(self.area)
            .layer_count(1)
            .color_attachments(&colours)
            .depth_attachment(&depth);
        let (device, push) = (self.device, bytemuck::bytes_of(&clip_from_world));
        // SAFETY: the caller's promise.
        unsafe {
            device.cmd_begin_rendering(commands, &info);
            device.cmd_bind_pipeline(commands, vk::PipelineBindPoint::GRAPHICS, self.pipeline);
            device.cmd_push_constants(commands, self.layout, vk::ShaderStageFlags::VERTEX, 0, push);
            device.cmd_bind_vertex_buffers(commands, 0, &[vertices], &[0]);
            device.cmd_draw(commands, count, 1, 0, 0);
            device.cmd_end_rendering(commands);
        }
    }
}

impl Drop for RasterPass<'_> {
    fn drop(&mut self) {
        // SAFETY: its owner has waited for the GPU.
        unsafe {
            self.device.destroy_pipeline(self.pipeline, None);
            self.device.destroy_pipeline_layout(self.layout, None);
        }
    }
}
