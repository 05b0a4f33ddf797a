//! The extensions and features that a device must be created with.

use std::ffi::CStr;

use anyhow::Result;
use ash::{khr, vk};

use super::adapter::{Adapter, Backend};

/// What Lamplight needs of one physical device, for a host that creates the logical device itself.
/// The instance must be of Vulkan 1.3 or later, and the queue must do graphics and compute.
#[derive(Clone, Copy, Debug)]
pub struct Requirements {
    backend: Backend,
    block_textures: bool,
    portability_subset: bool,
}

impl Requirements {
    /// For the named back end, or else the best that the device has.
    ///
    /// # Errors
    ///
    /// If the device cannot run it. The message names what is missing.
    ///
    /// # Safety
    ///
    /// `physical_device` belongs to `instance`, which is alive.
    pub unsafe fn of(
        instance: &ash::Instance,
        physical_device: vk::PhysicalDevice,
        backend: Option<Backend>,
    ) -> Result<Self> {
        Self::of_adapter(&Adapter::describe(instance, physical_device)?, backend)
    }

    pub(super) fn of_adapter(adapter: &Adapter, backend: Option<Backend>) -> Result<Self> {
        Ok(Self {
            backend: adapter.backend(backend)?,
            block_textures: adapter.has_block_textures,
            portability_subset: adapter.is_portability_subset,
        })
    }

    /// The back end that will trace the rays.
    pub fn backend(&self) -> Backend {
        self.backend
    }

    /// The device extensions to enable.
    pub fn extensions(&self) -> Vec<&'static CStr> {
        let mut extensions = self.backend.extensions();
        extensions.extend(self.portability_subset.then_some(khr::portability_subset::NAME));
        extensions
    }

    /// The features to enable.
    pub fn features(&self) -> Features {
        let mut features = Features::default();
        features.core_flags().into_iter().for_each(|(_, flag)| *flag = vk::TRUE);
        features.core.texture_compression_bc = self.block_textures.into();
        features.acceleration_structure = (self.backend != Backend::Compute).then(|| {
            vk::PhysicalDeviceAccelerationStructureFeaturesKHR::default()
                .acceleration_structure(true)
        });
        features.ray_query = (self.backend == Backend::RayQuery)
            .then(|| vk::PhysicalDeviceRayQueryFeaturesKHR::default().ray_query(true));
        features.ray_pipeline = (self.backend == Backend::RayPipeline).then(|| {
            vk::PhysicalDeviceRayTracingPipelineFeaturesKHR::default()
                .ray_tracing_pipeline(true)
                .ray_tracing_pipeline_trace_rays_indirect(true)
        });
        features
    }
}

/// Vulkan's feature structures, with what Lamplight needs switched on. A host may switch on more.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Features {
    /// Those of Vulkan 1.0.
    pub core: vk::PhysicalDeviceFeatures,
    /// Those of Vulkan 1.2.
    pub core_12: vk::PhysicalDeviceVulkan12Features<'static>,
    /// Those of Vulkan 1.3.
    pub core_13: vk::PhysicalDeviceVulkan13Features<'static>,
    /// For all back ends but [`Backend::Compute`].
    pub acceleration_structure: Option<vk::PhysicalDeviceAccelerationStructureFeaturesKHR<'static>>,
    /// For [`Backend::RayQuery`].
    pub ray_query: Option<vk::PhysicalDeviceRayQueryFeaturesKHR<'static>>,
    /// For [`Backend::RayPipeline`].
    pub ray_pipeline: Option<vk::PhysicalDeviceRayTracingPipelineFeaturesKHR<'static>>,
}

impl Features {
    /// Chains them all to `info`. Call it once for each value.
    pub fn enable<'a>(&'a mut self, info: vk::DeviceCreateInfo<'a>) -> vk::DeviceCreateInfo<'a> {
        let mut info = info
            .enabled_features(&self.core)
            .push_next(&mut self.core_12)
            .push_next(&mut self.core_13);
        if let Some(features) = &mut self.acceleration_structure {
            info = info.push_next(features);
        }
        if let Some(features) = &mut self.ray_query {
            info = info.push_next(features);
        }
        if let Some(features) = &mut self.ray_pipeline {
            info = info.push_next(features);
        }
        info
    }

    /// The core features that every back end needs, with their names.
    fn core_flags(&mut self) -> Vec<(&'static str, &mut vk::Bool32)> {
        macro_rules! flags {
            ($($version:ident.$name:ident,)*) => { vec![$((stringify!($name), &mut self.$version.$name)),*] };
        }
        flags![
            core.fragment_stores_and_atomics,
            core.shader_int64,
            core.shader_sampled_image_array_dynamic_indexing,
            core.shader_storage_image_array_dynamic_indexing,
            core.shader_storage_image_extended_formats,
            core_12.buffer_device_address,
            core_12.scalar_block_layout,
            core_12.runtime_descriptor_array,
            core_12.descriptor_binding_partially_bound,
            core_12.descriptor_binding_sampled_image_update_after_bind,
            core_12.descriptor_binding_storage_image_update_after_bind,
            core_12.descriptor_binding_update_unused_while_pending,
            core_12.shader_sampled_image_array_non_uniform_indexing,
            core_12.timeline_semaphore,
            core_13.dynamic_rendering,
            core_13.synchronization2,
            core_13.maintenance4,
            core_13.shader_demote_to_helper_invocation,
            core_13.shader_terminate_invocation,
        ]
    }

    /// The names of the needed core features that a Vulkan 1.3 device lacks.
    pub(super) fn lacking(
        instance: &ash::Instance,
        device: vk::PhysicalDevice,
    ) -> Vec<&'static str> {
        let mut offered = Self::default();
        let mut chain = vk::PhysicalDeviceFeatures2::default()
            .push_next(&mut offered.core_12)
            .push_next(&mut offered.core_13);
        // SAFETY: the device came from this instance, and the call only reads.
        unsafe { instance.get_physical_device_features2(device, &mut chain) };
        offered.core = chain.features;
        let lacking = offered.core_flags().into_iter().filter(|(_, flag)| **flag == vk::FALSE);
        lacking.map(|(name, _)| name).collect()
    }
}
