//! Compute and ray-tracing pipelines, made on first use and kept by name.

use std::collections::HashMap;
use std::io::Cursor;

use anyhow::{Context, Result};
use ash::vk;
use gpu_allocator::MemoryLocation;
use rayon::prelude::*;

use super::adapter::Backend;
use super::buffer::RawBuffer;
use super::device::{Gpu, lock};
use super::error::Checked;
use super::shader_list::unoptimised;

pub struct ComputeShader {
    pub name: &'static str,
    pub spirv: &'static [u8],
}

/// One source, compiled for each back end.
pub struct TracingShader {
    pub name: &'static str,
    pub ray_query: &'static [u8],
    pub compute: &'static [u8],
    /// Ray generation, miss, closest hit and any hit.
    pub ray_pipeline: [&'static [u8]; 4],
}

#[derive(Clone, Copy)]
pub enum Shader {
    Compute(&'static ComputeShader),
    Tracing(&'static TracingShader),
}

impl Shader {
    fn name(self) -> &'static str {
        match self {
            Self::Compute(shader) => shader.name,
            Self::Tracing(shader) => shader.name,
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Pipeline {
    pub raw: vk::Pipeline,
    /// For a ray-tracing pipeline, where its generation, miss and hit groups are.
    pub table: Option<[vk::StridedDeviceAddressRegionKHR; 3]>,
}

#[derive(Default)]
pub(super) struct Pipelines {
    by_name: HashMap<&'static str, Pipeline>,
    /// The shader binding tables of the ray-tracing pipelines.
    tables: Vec<RawBuffer>,
    /// SPIR-V that has been compiled again since the build, by the hash of what it replaces.
    replacements: HashMap<blake3::Hash, Vec<u8>>,
}

impl Pipelines {
    /// # Safety
    /// The device must be idle.
    pub unsafe fn destroy(&mut self, gpu: &Gpu) {
        // SAFETY: the caller's promise.
        unsafe {
            self.by_name
                .drain()
                .for_each(|(_, pipeline)| gpu.device.destroy_pipeline(pipeline.raw, None));
            self.tables.drain(..).for_each(|mut table| table.destroy(gpu));
        }
    }
}

pub(super) struct Module<'a> {
    device: &'a ash::Device,
    raw: vk::ShaderModule,
}

impl<'a> Module<'a> {
    pub fn new(gpu: &'a Gpu, spirv: &[u8]) -> Result<Self> {
        let hash = blake3::hash(spirv);
        let replacement = lock(&gpu.pipelines).replacements.get(&hash).cloned();
        let plain = gpu.adapter.is_radv.then(|| unoptimised(&hash)).flatten();
        let spirv = replacement.as_deref().or(plain).unwrap_or(spirv);
        let words = ash::util::read_spv(&mut Cursor::new(spirv))?;
        let device = &gpu.device;
        let info = vk::ShaderModuleCreateInfo::default().code(&words);
        // SAFETY: the words come from the shader compiler.
        Ok(Self { device, raw: unsafe { device.create_shader_module(&info, None) }.checked()? })
    }

    pub fn stage(&self, stage: vk::ShaderStageFlags) -> vk::PipelineShaderStageCreateInfo<'static> {
        vk::PipelineShaderStageCreateInfo::default().stage(stage).module(self.raw).name(c"main")
    }
}

impl Drop for Module<'_> {
    fn drop(&mut self) {
        // SAFETY: a pipeline does not need its modules once it is made.
        unsafe { self.device.destroy_shader_module(self.raw, None) };
    }
}

impl Gpu {
    /// No lock is held while `create` compiles, so that a bake's shaders do not stall a frame.
    pub(super) fn cached_pipeline(
        &self,
        name: &'static str,
        create: impl FnOnce() -> Result<Pipeline>,
    ) -> Result<Pipeline> {
        if let Some(&pipeline) = lock(&self.pipelines).by_name.get(name) {
            return Ok(pipeline);
        }
        let made = create()
            .with_context(|| format!("the driver could not compile the `{name}` shader"))?;
        let kept = *lock(&self.pipelines).by_name.entry(name).or_insert(made);
        if kept.raw != made.raw {
            // SAFETY: another thread was quicker, so this copy has never been used.
            unsafe { self.device.destroy_pipeline(made.raw, None) };
        }
        // A failed save only makes the next start slower.
        let _ = self.pipeline_cache.save(&self.device);
        Ok(kept)
    }

    /// Compiles on all cores the shaders whose file stems are `wanted`, so that none has to wait for
    /// its first use. A software driver takes too long over those that would never be used, so it
    /// gets none.
    pub fn compile_ahead(&self, shaders: &[Shader], wanted: impl Fn(&str) -> bool) -> Result<()> {
        let is_missing = |shader: &&Shader| {
            let stem = shader.name().rsplit('/').next().unwrap_or_default();
            wanted(stem) && !lock(&self.pipelines).by_name.contains_key(shader.name())
        };
        if self.info().software {
            return Ok(());
        }
        let missing: Vec<_> = shaders.iter().filter(is_missing).collect();
        missing.into_par_iter().with_max_len(1).try_for_each(|shader| {
            match shader {
                Shader::Compute(shader) => self.compute_pipeline(shader.name, shader.spirv),
                Shader::Tracing(shader) => self.tracing_pipeline(shader),
            }
            .map(drop)
        })
    }

    /// From now on, pipelines are made with these in the place of the build's own shaders.
    pub(super) fn replace_shaders(&self, replacements: HashMap<blake3::Hash, Vec<u8>>) {
        let mut pipelines = lock(&self.pipelines);
        pipelines.replacements = replacements;
        let old: Vec<_> = pipelines.by_name.drain().map(|(_, pipeline)| pipeline.raw).collect();
        drop(pipelines);
        // SAFETY: all the work that could use them has finished by then.
        let destroy = |gpu: &Gpu, raw| unsafe { gpu.device.destroy_pipeline(raw, None) };
        self.retire(move |gpu| old.into_iter().for_each(|raw| destroy(gpu, raw)));
    }

    pub(super) fn compute_pipeline(&self, name: &'static str, spirv: &[u8]) -> Result<Pipeline> {
        self.cached_pipeline(name, || {
            let module = Module::new(self, spirv)?;
            let info = vk::ComputePipelineCreateInfo::default()
                .stage(module.stage(vk::ShaderStageFlags::COMPUTE))
                .layout(self.bindless.layout);
            // SAFETY: the module and the layout outlive the call.
            let made = unsafe {
                self.device.create_compute_pipelines(self.pipeline_cache.raw, &[info], None)
            };
            Ok(Pipeline { raw: made.map_err(|(_, error)| error).checked()?[0], table: None })
        })
    }

    pub(super) fn tracing_pipeline(&self, shader: &TracingShader) -> Result<Pipeline> {
        match self.backend() {
            Backend::RayQuery => self.compute_pipeline(shader.name, shader.ray_query),
            Backend::Compute => self.compute_pipeline(shader.name, shader.compute),
            Backend::RayPipeline => self.cached_pipeline(shader.name, || {
                let raw = self.create_ray_pipeline(shader)?;
                // SAFETY: without its table the pipeline has never been used.
                let destroy = |_: &_| unsafe { self.device.destroy_pipeline(raw, None) };
                Ok(Pipeline {
                    raw,
                    table: Some(self.create_shader_table(raw).inspect_err(destroy)?),
                })
            }),
        }
    }

    fn create_ray_pipeline(&self, shader: &TracingShader) -> Result<vk::Pipeline> {
        use vk::{RayTracingShaderGroupTypeKHR as Group, ShaderStageFlags as Stage};
        let modules = shader.ray_pipeline.iter().map(|spirv| Module::new(self, spirv));
        let modules = modules.collect::<Result<Vec<_>>>()?;
        let kinds =
            [Stage::RAYGEN_KHR, Stage::MISS_KHR, Stage::CLOSEST_HIT_KHR, Stage::ANY_HIT_KHR];
        let stages: Vec<_> =
            modules.iter().zip(kinds).map(|(module, kind)| module.stage(kind)).collect();
        let group = vk::RayTracingShaderGroupCreateInfoKHR::default()
            .ty(Group::GENERAL)
            .general_shader(vk::SHADER_UNUSED_KHR)
            .closest_hit_shader(vk::SHADER_UNUSED_KHR)
            .any_hit_shader(vk::SHADER_UNUSED_KHR)
            .intersection_shader(vk::SHADER_UNUSED_KHR);
        let groups = [
            group.general_shader(0),
            group.general_shader(1),
            group.ty(Group::TRIANGLES_HIT_GROUP).closest_hit_shader(2).any_hit_shader(3),
        ];
        let info = vk::RayTracingPipelineCreateInfoKHR::default()
            .stages(&stages)
            .groups(&groups)
            .max_pipeline_ray_recursion_depth(1)
            .layout(self.bindless.layout);
        // SAFETY: this back end enabled the extension, and the modules outlive the call.
        let made = unsafe {
            let (deferred, cache) = (Default::default(), self.pipeline_cache.raw);
            self.ray_pipelines.create_ray_tracing_pipelines(deferred, cache, &[info], None)
        };
        Ok(made.map_err(|(_, error)| error).checked()?[0])
    }

    fn create_shader_table(
        &self,
        pipeline: vk::Pipeline,
    ) -> Result<[vk::StridedDeviceAddressRegionKHR; 3]> {
        let handle_size = self.ray_limits.handle_size as usize;
        let stride = self.ray_limits.handle_size.next_multiple_of(self.ray_limits.table_alignment);
        // SAFETY: the pipeline has three groups.
        let handles = unsafe {
            self.ray_pipelines.get_ray_tracing_shader_group_handles(pipeline, 0, 3, 3 * handle_size)
        }
        .checked()?;
        let mut table = RawBuffer::new(
            self,
            4 * stride,
            vk::BufferUsageFlags::SHADER_BINDING_TABLE_KHR,
            MemoryLocation::CpuToGpu,
        )?;
        let start = table.address.next_multiple_of(self.ray_limits.table_alignment);
        let skipped = (start - table.address) as usize;
        let entries = table.mapped()?[skipped..].chunks_mut(stride as usize);
        for (entry, handle) in entries.zip(handles.chunks(handle_size)) {
            entry[..handle_size].copy_from_slice(handle);
        }
        lock(&self.pipelines).tables.push(table);
        Ok([0, 1, 2].map(|group| vk::StridedDeviceAddressRegionKHR {
            device_address: start + group * stride,
            stride,
            size: stride,
        }))
    }
}
